// All the JavaScript that leans on what Bokeh does not promise to keep; hosts/internals.py is the rest.

const quietly = {sync: false}

class Plot {
  static async embed(figure, host) {
    const views = await Bokeh.embed.embed_item(figure, host)
    return new Plot(views.roots.find(view => view.model.name === "plot"))
  }

  constructor(view) {
    this.view = view
    view.canvas_view.events_el.tabIndex = -1 // it has no keys of its own
  }

  remove() {
    Bokeh.documents.splice(Bokeh.documents.indexOf(this.view.model.document), 1)
    this.view.remove()
  }

  setRange([left, right, bottom, top]) {
    this.view.model.x_range.setv({start: left, end: right}, quietly)
    this.view.model.y_range.setv({start: bottom, end: top}, quietly)
  }

  setPoints(layer, x, y) {
    this.source(layer).setv({data: {x, y}}, {...quietly, check_eq: false})
  }

  source(layer) {
    return this.view.model.document.get_model_by_name(layer)
  }

  // Pixels count from the plot's top left corner.
  valuesAt(left, top) {
    return {x: this.view.frame.x_scale.invert(left), y: this.view.frame.y_scale.invert(top)}
  }

  pixelsOf(layer) {
    const {x, y} = this.source(layer).data
    const {x_scale, y_scale} = this.view.frame
    return Array.from(x, (_, index) => ({left: x_scale.compute(x[index]), top: y_scale.compute(y[index])}))
  }
}

// All the JavaScript that leans on what Bokeh does not promise to keep; hosts/internals.py is the rest.

const quietly = {sync: false}

let isTrimmed = false

// Two chores take half of Bokeh's time here, and the page has no use for either.
function trimBokeh() {
  if (isTrimmed) return
  isTrimmed = true

  // It asks the style sheets about every colour and width at every paint. Ours never set any.
  Bokeh.require("core/visuals/visual").VisualProperties.prototype._get_css_value = () => ""

  // Beside each glyph it keeps four more up to date, for selecting and muting. One idle glyph stands in for them.
  const renderer = Bokeh.require("models/renderers/glyph_renderer").GlyphRendererView.prototype
  const build = renderer.build_glyph_view
  const idle = {set_data() {}, set_visuals() {}, after_visuals() {}, map_data() {}}
  renderer.build_glyph_view = async function (glyph) {
    if (glyph === this.model.glyph) return build.call(this, glyph)
    return (this.standIn ??= Object.assign(await build.call(this, glyph), idle))
  }
}

class Plot {
  static async embed(figure, host) {
    trimBokeh()
    const views = await Bokeh.embed.embed_item(figure, host)
    return new Plot(views.roots.find(view => view.model.name === "plot"))
  }

  constructor(view) {
    this.view = view
    view.model.setv({hold_render: false}, quietly)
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

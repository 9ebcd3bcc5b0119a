// What a pointer does on a chart. Python says what can be tapped or dragged, and which setting that changes.

const BACKGROUND = ""
const REACH_PIXELS = {finger: 30, mouse: 14, crowd: 6} // a crowd of points must leave room to hold the background
const TAP_PIXELS = 6
const KEY_SHARE = 0.04 // of the chart's width, for one press of an arrow key
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]}

// Pixels count from the chart's top left corner.
function placeOf({target, clientX, clientY}) {
  const host = target.closest("[data-chart]")
  const chart = host && charts.get(host.dataset.chart)
  if (!chart?.plot) return null
  const {left, top} = host.getBoundingClientRect()
  return {chart, left: clientX - left, top: clientY - top}
}

function nearest({chart, left, top}, layers) {
  let best = {distance: Infinity}
  for (const layer of layers) {
    const points = chart.plot.pixelsOf(layer)
    points.forEach((point, index) => {
      const distance = Math.hypot(point.left - left, point.top - top)
      if (distance < best.distance) best = {layer, index, distance, isAlone: points.length === 1}
    })
  }
  return best
}

// The point that a pointer takes hold of, if any. A finger is too wide to take one out of a crowd.
function heldPoint(place, isFinger) {
  const layers = [place.chart.host.dataset.handle, ...Object.keys(place.chart.grips)].filter(Boolean)
  const points = layers.map(layer => nearest(place, [layer])).sort((first, second) => first.distance - second.distance)
  return points.find(({isAlone, distance}) => isAlone && distance < REACH_PIXELS[isFinger ? "finger" : "mouse"])
    ?? points.find(({distance}) => !isFinger && distance < REACH_PIXELS.crowd)
}

class Gesture {
  constructor(start, isFinger) {
    this.start = start
    this.chart = start.chart
    this.held = heldPoint(start, isFinger)
    this.grips = this.chart.grips[this.held?.layer ?? BACKGROUND] ?? []
    this.taps = JSON.parse(this.chart.host.dataset.taps ?? "{}")
    this.hasMoved = false
  }

  move({clientX, clientY}) {
    const place = placeOf({target: this.chart.host, clientX, clientY})
    if (!place) return
    pick(place)
    if (!this.hasMoved && Math.hypot(place.left - this.start.left, place.top - this.start.top) < TAP_PIXELS) return
    if (!this.hasMoved && this.held) this.choose(this.held)
    this.hasMoved = true
    drag(this.grips, this.start, place)
  }

  end() {
    if (this.hasMoved || !this.chart.host.isConnected) return
    const point = nearest(this.start, Object.keys(this.taps))
    if (point.distance < REACH_PIXELS.finger) this.choose(point)
  }

  choose({layer, index}) {
    if (layer in this.taps) request({do: "set", name: this.taps[layer], value: index})
  }
}

function pick({chart, left, top}) {
  const values = chart.plot.valuesAt(left, top)
  const picks = Object.entries(JSON.parse(chart.host.dataset.picks ?? "{}"))
  for (const [axis, name] of picks) request({do: "pick", name, value: values[axis]})
}

function drag(grips, ...places) {
  const [from, to] = places.map(({chart, left, top}) => chart.plot.valuesAt(left, top))
  for (const [name, start, perX, perY] of grips) {
    request({do: "pick", name, value: start + perX * (to.x - from.x) + perY * (to.y - from.y)})
  }
}

lab.addEventListener("keydown", event => {
  const chart = charts.get(event.target.dataset.chart)
  if (!chart?.plot || !(event.key in ARROWS)) return
  event.preventDefault()
  const [left, top] = ARROWS[event.key].map(step => step * KEY_SHARE * chart.host.clientWidth)
  drag(chart.grips[BACKGROUND] ?? [], {chart, left: 0, top: 0}, {chart, left, top})
})

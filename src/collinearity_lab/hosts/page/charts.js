// Charts in sight are built and painted at once. The others wait until they come into sight, or the student rests.

const REST_MS = 400
const charts = new Map() // name → {figure, host, plot, grips, and the range and layers that are yet to be painted}
let restTimer

const sight = new IntersectionObserver(entries => {
  for (const {target, isIntersecting} of entries) {
    const chart = charts.get(target.dataset.chart)
    if (chart?.host === target) chart.inSight = isIntersecting
  }
  refreshCharts()
}, {rootMargin: "40px"})

function replaceCharts(figures) {
  charts.forEach(chart => chart.plot?.remove())
  charts.clear()
  for (const [name, figure] of Object.entries(figures)) {
    charts.set(name, {figure, host: document.querySelector(`[data-chart="${name}"]`), grips: {}, layers: new Map()})
  }
  if (window.Bokeh) watchCharts()
}

function watchCharts() {
  sight.disconnect()
  for (const {host} of charts.values()) sight.observe(host)
}

function updateCharts({ranges, layers, grips}) {
  for (const [name, byLayer] of Object.entries(grips)) charts.get(name).grips = byLayer
  for (const [name, range] of Object.entries(ranges)) charts.get(name).range = range
  for (const [key, points] of Object.entries(layers)) {
    const [chart, layer] = key.split(".")
    charts.get(chart).layers.set(layer, points)
  }
  refreshCharts()
}

function refreshCharts() {
  if (!window.Bokeh) return
  const refresh = chart => (chart.figure ? embed(chart) : paint(chart))
  for (const chart of charts.values()) if (chart.inSight) refresh(chart)
  clearTimeout(restTimer)
  restTimer = setTimeout(() => charts.forEach(chart => chart.host.offsetParent && refresh(chart)), REST_MS)
}

async function embed(chart) {
  const {figure, host} = chart
  chart.figure = null
  try {
    chart.plot = await Plot.embed(figure, host)
  } catch (error) {
    if (host.isConnected) throw error // otherwise the student has already left for another view
  }
  if (host.isConnected) paint(chart)
  else chart.plot?.remove()
}

function paint(chart) {
  if (!chart.plot) return
  if (chart.range) chart.plot.setRange(chart.range)
  for (const [name, encoded] of chart.layers) {
    const text = atob(encoded)
    const bytes = new Uint8Array(text.length)
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index)
    const points = new Float64Array(bytes.buffer)
    chart.plot.setPoints(name, points.subarray(0, points.length / 2), points.subarray(points.length / 2))
  }
  chart.range = null
  chart.layers.clear()
}

// Shows the server's messages. Every number, word and coordinate is made in Python.

const root = document.documentElement
const lab = document.getElementById("lab")
const charts = new Map() // name → {figure, range, layers, view}
const locks = new Set()
const quietly = {sync: false}
let query = ""
let addressTimer
let restTimer

function show(message, isEdited) {
  const focused = document.activeElement?.id
  if (message.figures) replaceLayout(message)
  if (root.className !== message.modes.join(" ")) root.className = message.modes.join(" ")
  for (const [name, html] of Object.entries(message.slots)) fillSlot(name, html)
  for (const [name, state] of Object.entries(message.controls)) if (!isEdited(name)) setControl(name, state)
  for (const box of lab.querySelectorAll("[data-locked-with]")) box.disabled = locks.has(box.dataset.lockedWith)
  for (const [name, range] of Object.entries(message.ranges)) charts.get(name).range = range
  for (const [key, points] of Object.entries(message.layers)) {
    const [chart, layer] = key.split(".")
    charts.get(chart).layers.set(layer, points)
    lab.querySelector(`[data-key="${key}"]`)?.toggleAttribute("hidden", !points)
  }
  refreshCharts()
  if (focused && document.activeElement === document.body) document.getElementById(focused)?.focus({preventScroll: true})
  showProgress(message.progress)
  setAddress(message.query, message.navigated)
  if (message.reveal) reveal(message.reveal)
  if (message.download) download(message.download)
  document.dispatchEvent(new CustomEvent("lab:shown", {detail: message}))
}

function replaceLayout({layout, figures, title}) {
  charts.forEach(discard)
  charts.clear()
  if (layout) lab.innerHTML = layout
  document.title = title
  for (const [name, figure] of Object.entries(figures)) {
    charts.set(name, {figure, host: lab.querySelector(`[data-chart="${name}"]`), layers: new Map()})
  }
  if (window.Bokeh) embedCharts()
}

// Charts in sight are built and painted at once. The others wait until they come into sight, or the student rests.
const REST_MS = 400
const sight = new IntersectionObserver(entries => {
  for (const {target, isIntersecting} of entries) {
    const chart = charts.get(target.dataset.chart)
    if (chart?.host === target) chart.inSight = isIntersecting
  }
  refreshCharts()
}, {rootMargin: "40px"})

function refreshCharts() {
  if (!window.Bokeh) return
  const refresh = chart => (chart.figure ? embed(chart) : paint(chart))
  for (const chart of charts.values()) if (chart.inSight) refresh(chart)
  clearTimeout(restTimer)
  restTimer = setTimeout(() => charts.forEach(chart => chart.host.offsetParent && refresh(chart)), REST_MS)
}

function embedCharts() {
  sight.disconnect()
  for (const {host} of charts.values()) sight.observe(host)
}

async function embed(chart) {
  const {figure, host} = chart
  chart.figure = null
  try {
    const views = await Bokeh.embed.embed_item(figure, host)
    chart.view = views.roots.find(view => view.model.name === "plot")
  } catch (error) {
    if (host.isConnected) throw error // otherwise the student has already left for another view
  }
  if (host.isConnected) paint(chart)
  else discard(chart)
}

function discard({view}) {
  if (!view) return
  Bokeh.documents.splice(Bokeh.documents.indexOf(view.model.document), 1)
  view.remove()
}

function paint(chart) {
  if (!chart.view) return
  const plot = chart.view.model
  if (chart.range) {
    const [left, right, bottom, top] = chart.range
    plot.x_range.setv({start: left, end: right}, quietly)
    plot.y_range.setv({start: bottom, end: top}, quietly)
    chart.range = null
  }
  for (const [name, encoded] of chart.layers) {
    const text = atob(encoded)
    const bytes = new Uint8Array(text.length)
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index)
    const points = new Float64Array(bytes.buffer)
    const data = {x: points.subarray(0, points.length / 2), y: points.subarray(points.length / 2)}
    plot.document.get_model_by_name(name).setv({data}, {...quietly, check_eq: false})
  }
  chart.layers.clear()
}

function fillSlot(name, html) {
  const slot = lab.querySelector(`[data-slot="${name}"]`)
  if (!slot) return
  const opened = [...slot.querySelectorAll("details[id][open]")].map(details => details.id)
  const scrolled = [...slot.querySelectorAll(".scroll")].map(box => [box.scrollLeft, box.scrollTop])
  slot.innerHTML = html
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "")
  slot.querySelectorAll(".scroll").forEach((box, index) => scrolled[index]?.some(Boolean) && box.scrollTo(...scrolled[index]))
}

function setControl(name, {text, position, locked, hidden}) {
  if (locked) locks.add(name)
  else locks.delete(name)
  const control = lab.querySelector(`[data-control="${name}"]`)
  if (!control) return
  control.disabled = locked
  control.hidden = hidden
  for (const input of control.querySelectorAll("[data-set], [data-slide]")) {
    if (input.type === "range") {
      input.value = position
      input.setAttribute("aria-valuetext", text)
    } else if (input.type === "radio") input.checked = input.value === text
    else if (input.type === "checkbox") input.checked = text === "true"
    else input.value = text
  }
}

function showProgress(fraction) {
  const bar = document.getElementById("progress")
  if (bar.hidden && fraction === null) return
  bar.hidden = fraction === null
  lab.ariaBusy = fraction !== null
  if (fraction) bar.value = fraction
  else bar.removeAttribute("value")
}

function reveal(name) {
  const part = lab.querySelector(`[data-block="${name}"], [data-control="${name}"], [data-slot="${name}"]`)
  part?.closest("details")?.setAttribute("open", "")
  part?.scrollIntoView({block: "center"})
}

function address() {
  return `${location.origin}${location.pathname}?${query}`
}

// Browsers refuse more than a few history changes a second, so a drag writes the address only now and then.
function setAddress(newQuery, navigated) {
  const changed = query !== newQuery
  if (navigated && changed) history.replaceState(null, "", address())
  query = newQuery
  document.getElementById("link").value = address()
  if (navigated) {
    if (changed) history.pushState(null, "", address())
    scrollTo(0, 0)
  } else if (changed && !addressTimer) keepAddress()
}

function keepAddress() {
  addressTimer = null
  if (location.href === address()) return
  history.replaceState(null, "", address())
  addressTimer = setTimeout(keepAddress, 320)
}

function download({name, text}) {
  const link = Object.assign(document.createElement("a"), {href: URL.createObjectURL(new Blob([text])), download: name})
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}

show(JSON.parse(document.getElementById("first-message").textContent), () => false)

// The line to the server. One batch is in flight at a time; meanwhile each control keeps only its latest value.

const PATIENCE_MS = 10_000
const SLOWEST_BYTES_PER_MS = 20
const waiting = new Map()
const ownFiles = {} // kept in memory, to bring back after a lost connection
let line = null
let inFlight = null
let watchdog

function request(details) {
  const key = `${details.do} ${details.name}`
  waiting.delete(key)
  waiting.set(key, details)
  if (line) root.dataset.state = "busy"
  flush()
}

function flush() {
  if (!line || inFlight || !waiting.size) return
  inFlight = [...waiting.values()]
  waiting.clear()
  const batch = JSON.stringify(inFlight)
  line.send_msg(batch)
  expectWord(PATIENCE_MS + batch.length / SLOWEST_BYTES_PER_MS)
}

function expectWord(milliseconds) {
  clearTimeout(watchdog)
  watchdog = setTimeout(recover, milliseconds)
}

function receive(message) {
  if (message.answers) {
    const file = inFlight?.findLast(sent => sent.do === message.accepted)
    if (file) ownFiles[file.do] = {...file, view: lab.querySelector("main").dataset.view}
    inFlight = null
    clearTimeout(watchdog)
    document.getElementById("offline").hidden = true
    flush()
  }
  show(message, name => inFlight?.some(sent => sent.name === name))
  root.dataset.state = inFlight || message.progress !== null ? "busy" : "ready"
}

// Asks for the page again, and takes from it only the new connection. What is on screen stays.
async function recover() {
  const unanswered = [...(inFlight ?? []), ...waiting.values()].filter(sent => sent.do !== "resume")
  line = inFlight = null
  root.dataset.state = "offline"
  document.getElementById("offline").hidden = false
  waiting.clear()
  request({do: "resume", value: query, files: Object.values(ownFiles)})
  unanswered.forEach(request)
  clearTimeout(watchdog)
  try {
    const response = await fetch(address(), {signal: AbortSignal.timeout(PATIENCE_MS)})
    const page = new DOMParser().parseFromString(await response.text(), "text/html")
    const connection = document.createRange().createContextualFragment(page.getElementById("line").innerHTML)
    document.getElementById("line").replaceChildren(connection)
    expectWord(PATIENCE_MS)
  } catch {
    expectWord(1000 + 1000 * Math.random()) // a whole class must not come back in the same instant
  }
}

function bundlesLoaded() {
  embedCharts()
  expectWord(PATIENCE_MS)
}

window.lab = {
  connect(model) {
    line = model
    model.on("msg:custom", text => line === model && receive(JSON.parse(text)))
    model.document.on_event("connection_lost", () => line === model && recover())
    request({do: "ping"})
  },
}

// A phone that slept may hold a dead connection that still looks open.
document.addEventListener("visibilitychange", () => document.hidden || request({do: "ping"}))
addEventListener("pageshow", event => event.persisted && recover())

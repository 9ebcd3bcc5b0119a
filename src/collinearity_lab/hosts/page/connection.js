// One batch of requests is in flight at a time; meanwhile each control keeps only its latest value.
// A request is kept until it is answered, so neither a lost connection nor a reload loses it.

const PATIENCE_MS = 10_000
const LOST = "Connection lost. Reconnecting; your work is safe."
const PIECE_BYTES = 500_000
const SLOWEST_BYTES_PER_MS = 20
const WORK = ["set", "draft", "slide", "pick", "answer", "upload"]
const waiting = new Map()
let inFlight = []
let channel = null
let isLayoutFromAnotherSession = false
let isClearing = false
let isBehindOtherTabs = false
let watchdog

function request(details) {
  if (isBehindOtherTabs) refresh()
  details = {at: onScreen.desk, ...details}
  const key = details.do === "press" ? Symbol() : [details.do, details.name, details.at].join() // every press counts
  waiting.delete(key)
  waiting.set(key, details)
  if (channel) root.dataset.state = "busy"
  flush()
  keepUnsent()
}

function refresh() {
  isBehindOtherTabs = false
  request({do: "refresh", browser: stores.browser.read()})
}

function unanswered() {
  return [...inFlight, ...waiting.values()].filter(sent => !["start", "refresh"].includes(sent.do))
}

function keepUnsent(requests = unanswered()) {
  const record = {[entryId]: requests.length ? JSON.stringify(requests) : null}
  stores.unsent.write(record)
  if (window === top) stores.left.write(record)
}

function flush() {
  if (!channel || inFlight.length || !waiting.size) return
  inFlight = [...waiting.values()]
  waiting.clear()
  send(inFlight)
}

function send(message) {
  const text = JSON.stringify(message)
  channel.send(text)
  expectWord(PATIENCE_MS + text.length / SLOWEST_BYTES_PER_MS)
}

function expectWord(milliseconds) {
  clearTimeout(watchdog)
  watchdog = setTimeout(reconnect, milliseconds)
}

// Every connection starts from what the browser has stored, so it needs nothing from the one before.
function start(opened) {
  const stored = {browser: stores.browser.read(), tab: stores.tab.read(), entry: presentEntry()}
  const layout = isLayoutFromAnotherSession ? onScreen.layout : null
  inFlight = [{do: "start", link: query, stored, layout, cleared: isClearing}, ...unanswered()]
  waiting.clear()
  channel = opened
  root.dataset.state = "busy"
  send(inFlight)
}

function receive(message) {
  document.getElementById("offline").hidden = true
  if (isClearing && !message.starts) return // it is about the work that has just been cleared
  isClearing = false
  if (message.fetch) return sendPiece(message.fetch)
  showProgress(message.progress, message.status)
  if (message.answers) inFlight = []
  if (inFlight.length) expectWord(PATIENCE_MS)
  else clearTimeout(watchdog)
  if (!message.history) return

  keepUnsent([])
  stores.browser.write(message.browser)
  stores.tab.write(message.tab)
  if (!unanswered().some(sent => sent.do === "back")) keepHistory(message.history) // else the entry is another's by now
  flush()
  keepUnsent()
  show(message, name => unanswered().some(sent => sent.name === name && sent.at === message.at))
  root.dataset.state = inFlight.length || message.progress !== null ? "busy" : "ready"
}

async function sendPiece({file: id, offset}) {
  const asking = channel
  const file = await findFile(id)
  const reader = new FileReader()
  reader.readAsDataURL(new Blob([file?.content.slice(offset, offset + PIECE_BYTES) ?? ""]))
  await new Promise(resolve => (reader.onload = resolve))
  if (channel !== asking) return
  if (!file) return send({file: id})
  showProgress(offset / (file.content.byteLength || 1))
  send({file: id, name: file.name, size: file.content.byteLength, content: reader.result.split("base64,")[1] ?? ""})
}

function goOffline(reason) {
  channel = null
  isLayoutFromAnotherSession = true
  root.dataset.state = "offline"
  const notice = document.getElementById("offline")
  Object.assign(notice, {textContent: reason || (notice.hidden ? LOST : notice.textContent), hidden: false})
}

function connectionLost(reason) {
  const wasConnected = inFlight.every(sent => sent.do !== "start") && channel
  goOffline(reason)
  expectWord(wasConnected ? 0 : 1000 + 1000 * Math.random()) // a whole class must not keep knocking in the same instant
}

// Each host gives the page its own `requestChannel`, which ends in `start` or in `connectionLost`.
function reconnect() {
  goOffline()
  expectWord(PATIENCE_MS)
  requestChannel()
}

function clearWork() {
  otherTabs.postMessage("clear")
  startAfresh()
}

// Every tab clears for itself, since it may not yet see what another has removed.
async function startAfresh() {
  await forgetFiles()
  query = root.classList.contains("embed") ? openedWith : "" // a frame starts again from its course page's link
  inFlight = []
  waiting.clear()
  forgetRecords()
  isClearing = true
  if (channel) start(channel)
}

const otherTabs = new BroadcastChannel(PREFIX)
otherTabs.onmessage = startAfresh

const ownUnsent = JSON.parse(stores.unsent.get(entryId) ?? "[]")

// Of a tab that was closed while offline, the work is sent from here, but not its moves from place to place.
for (const [id, requests] of Object.entries(window === top ? stores.left.read() : {})) {
  stores.left.write({[id]: null})
  if (id !== entryId) JSON.parse(requests).filter(details => WORK.includes(details.do)).forEach(request)
}
ownUnsent.forEach(request)

addEventListener("storage", ({key}) => {
  if (key?.startsWith(`${stores.browser.prefix}answer/`)) refresh()
  else if (key?.startsWith(stores.browser.prefix)) isBehindOtherTabs = true
})

// This also finds a dead connection that still looks open, as after a phone has slept.
document.addEventListener("visibilitychange", () => document.hidden || refresh())
addEventListener("focus", () => isBehindOtherTabs && refresh())
addEventListener("pageshow", event => event.persisted && reconnect())

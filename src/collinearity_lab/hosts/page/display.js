// Shows the server's messages. Every number, word and coordinate is made in Python.

const root = document.documentElement
const lab = document.getElementById("lab")
const locks = new Set()
const onScreen = {layout: null, desk: null}

function show(message, isEdited) {
  const focused = document.activeElement?.id
  onScreen.desk = message.at
  if (message.layout) replaceLayout(message.layout)
  if (root.className !== message.modes.join(" ")) root.className = message.modes.join(" ")
  for (const [name, html] of Object.entries(message.slots)) fillSlot(name, html)
  for (const [name, state] of Object.entries(message.controls)) setControl(name, state, isEdited(name))
  for (const box of lab.querySelectorAll("[data-locked-with]")) box.disabled = locks.has(box.dataset.lockedWith)
  markNamed(message.named)
  updateCharts(message)
  if (focused && document.activeElement === document.body) document.getElementById(focused)?.focus({preventScroll: true})
  if (message.scroll_to) reveal(message.scroll_to)
  else if (message.scroll_to === "") scrollTo(0, 0)
  message.saved?.forEach(download)
  document.dispatchEvent(new CustomEvent("lab:shown", {detail: message}))
}

function replaceLayout({name, title, html, figures}) {
  onScreen.layout = name
  document.title = title
  if (html) lab.innerHTML = html
  replaceCharts(figures)
}

function fillSlot(name, html) {
  const slot = lab.querySelector(`[data-slot="${name}"]`)
  if (!slot) return
  if (!/data-do=|<input|<select/.test(html)) return copyChanges(Object.assign(document.createElement("template"), {innerHTML: html}).content, slot)
  const opened = [...slot.querySelectorAll("details[id][open]")].map(details => details.id)
  const scrolled = [...slot.querySelectorAll(".scroll")].map(box => [box.scrollLeft, box.scrollTop])
  slot.innerHTML = html
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "")
  slot.querySelectorAll(".scroll").forEach((box, index) => scrolled[index]?.some(Boolean) && box.scrollTo(...scrolled[index]))
}

// Mostly only some digits differ. Changing just those spares the browser from styling the rest again.
function copyChanges(from, to) {
  const [wanted, present] = [[...from.childNodes], [...to.childNodes]]
  const isAlike = wanted.length === present.length && wanted.every((node, index) => node.nodeName === present[index].nodeName)
  if (!isAlike) return to.replaceChildren(...wanted)
  wanted.forEach((node, index) => {
    const old = present[index]
    if (node.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== node.data) old.data = node.data
    } else if (!old.isEqualNode(node)) {
      for (const name of old.getAttributeNames()) if (name !== "open" && !node.hasAttribute(name)) old.removeAttribute(name)
      for (const {name, value} of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value)
      copyChanges(node, old)
    }
  })
}

// A value that the student has changed since must not be written over.
function setControl(name, {text, position, status, locked, hidden}, isEdited) {
  if (locked) locks.add(name)
  else locks.delete(name)
  const control = lab.querySelector(`[data-control="${name}"]`)
  if (!control) return
  Object.assign(control, {disabled: locked, hidden})
  control.querySelector(".status")?.replaceChildren(status ?? "")
  for (const input of isEdited ? [] : control.querySelectorAll("[data-set], [data-slide]")) {
    if (input.type === "range") {
      input.value = position
      input.setAttribute("aria-valuetext", text)
    } else if (input.type === "radio") input.checked = input.value === text
    else if (input.type === "checkbox") input.checked = text === "true"
    else if (input.value !== text) input.value = text
  }
}

function showProgress(fraction, words) {
  const waiting = document.getElementById("waiting")
  if (waiting.textContent !== (words ?? "")) Object.assign(waiting, {textContent: words ?? "", hidden: !words})
  const bar = document.getElementById("progress")
  if (bar.hidden && fraction === null) return
  bar.hidden = fraction === null
  lab.ariaBusy = fraction !== null
  if (fraction) bar.value = fraction
  else bar.removeAttribute("value")
}

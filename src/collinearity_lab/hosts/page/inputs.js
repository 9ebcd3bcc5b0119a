// Turns what the student does into requests. Elements say what they ask for in their data attributes.

const DOUBLE_TAP_MS = 400
const DOUBLE_TAP_PIXELS = 30
let lastTap = null

lab.addEventListener("input", ({target}) => {
  if (target.dataset.slide && !heldBack(target)) slide(target)
  if ("drafts" in target.dataset) request({do: "draft", name: target.dataset.set, value: target.value})
})

lab.addEventListener("change", ({target}) => {
  const {set, tick, file} = target.dataset
  if (set) apply(target)
  if (tick) {
    const ticked = lab.querySelectorAll(`[data-tick="${tick}"]:checked`)
    request({do: "set", name: tick, value: [...ticked].map(box => box.value)})
  }
  if (file && target.files.length) offerFile(target)
})

lab.addEventListener("click", event => {
  const {target} = event
  if (isStrayTap(event)) return event.preventDefault()
  if (target.id === "copy-link") return copyLink(target)
  if (target.dataset.applies) return apply(document.getElementById(target.dataset.applies))
  if (target.matches(".clear-work")) return confirmClearing()
  if (target.id === "more-settings") return openDock(target.getAttribute("aria-expanded") === "false")
  if (target.id === "views") return toggleViews(target)
  if (target.matches(".undo")) return history.back()
  const pointer = target.closest('a[href^="#"]')
  if (pointer) {
    event.preventDefault()
    return reveal(pointer.hash.slice(1))
  }
  const element = target.closest("[data-do]")
  if (element || !target.closest(".menu")) closeMenus()
  else showViews(false)
  if (!element || event.ctrlKey || event.metaKey || event.shiftKey) return
  event.preventDefault()
  for (const other of element.parentElement.children) other.classList.toggle("waiting", other === element && !channel)
  request({value: element.getAttribute("href") ?? undefined, ...element.dataset})
})

lab.addEventListener("keydown", event => {
  // A draft that came back after a reload has not changed, as far as the browser knows.
  if (event.key === "Enter" && event.target.matches("input[data-drafts]")) apply(event.target)
  if (event.key !== "Escape") return
  event.target.closest(".menu")?.querySelector("summary").focus()
  closeMenus()
})

function slide(slider) {
  request({do: "slide", name: slider.dataset.slide, value: slider.valueAsNumber})
}

function apply(field) {
  request({do: "set", name: field.dataset.set, value: field.type === "checkbox" ? field.checked : field.value})
}

// The second half of a double tap lands on whatever the first has brought under the finger, which nobody has read.
function isStrayTap({target, detail, timeStamp, clientX, clientY}) {
  const action = JSON.stringify(target.closest("[data-do]")?.dataset)
  const isSecond = lastTap && detail > 0 && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS
    && Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < DOUBLE_TAP_PIXELS
  if (isSecond && !lastTap.target.isConnected && action !== lastTap.action) return true
  lastTap = action && detail > 0 ? {target, action, timeStamp, clientX, clientY} : null
  return false
}

function closeMenus() {
  for (const menu of lab.querySelectorAll(".menu[open]")) menu.open = false
  showViews(false)
}

function showViews(isShown) {
  document.getElementById("views").setAttribute("aria-expanded", isShown)
}

function toggleViews(button) {
  const wasShown = button.getAttribute("aria-expanded") === "true"
  closeMenus()
  showViews(!wasShown)
}

async function offerFile(input) {
  const [file] = input.files
  const {file: action, limit} = input.dataset
  const at = onScreen.desk
  closeMenus()
  if (file.size > limit) request({do: "too_large", name: file.name, limit})
  else {
    root.dataset.state = "busy"
    request({do: action, at, file: await keepFile(file).catch(() => "")})
  }
  input.value = "" // so that choosing the same file again, once mended, counts as a change
}

function confirmClearing() {
  closeMenus()
  const question = "Remove all your settings, answers and files from this browser? This cannot be undone."
  if (confirm(`${question} Addresses, which hold settings too, stay in the browser's own history.`)) clearWork()
}

// navigator.clipboard needs HTTPS, which a classroom's network does not have.
function copyLink(button) {
  document.getElementById("link").select()
  if (!document.execCommand("copy")) return
  const label = button.textContent
  button.textContent = "Copied"
  if (label !== "Copied") setTimeout(() => (button.textContent = label), 1500)
}

document.addEventListener("lab:shown", () => (document.getElementById("link").value = address()))

// Turns what the student does into requests. Elements say what they ask for in their data attributes.

lab.addEventListener("input", ({target}) => {
  if (target.dataset.slide) request({do: "slide", name: target.dataset.slide, value: target.valueAsNumber})
})

lab.addEventListener("change", ({target}) => {
  const {set, tick, file} = target.dataset
  if (set) request({do: "set", name: set, value: target.type === "checkbox" ? target.checked : target.value})
  if (tick) {
    const ticked = lab.querySelectorAll(`[data-tick="${tick}"]:checked`)
    request({do: "set", name: tick, value: [...ticked].map(box => box.value)})
  }
  if (file && target.files.length) sendFile(target)
})

lab.addEventListener("click", event => {
  if (event.target.id === "copy-link") return copyLink(event.target)
  const pointer = event.target.closest('a[href^="#"]')
  if (pointer) {
    event.preventDefault()
    return reveal(pointer.hash.slice(1))
  }
  const element = event.target.closest("[data-do]")
  if (element || !event.target.closest(".menu")) closeMenus()
  if (!element || event.ctrlKey || event.metaKey || event.shiftKey) return
  event.preventDefault()
  request({value: element.getAttribute("href") ?? undefined, ...element.dataset})
})

lab.addEventListener("keydown", event => {
  if (event.key !== "Escape") return
  event.target.closest(".menu")?.querySelector("summary").focus()
  closeMenus()
})

for (const kind of ["pointerdown", "pointermove"]) lab.addEventListener(kind, pick)
addEventListener("popstate", () => {
  clearTimeout(addressTimer)
  addressTimer = null
  request({do: "back", value: location.search})
})

function closeMenus() {
  for (const menu of lab.querySelectorAll(".menu[open]")) menu.open = false
}

function pick(event) {
  const host = event.buttons === 1 && event.target.closest("[data-picks]")
  const view = host && charts.get(host.dataset.chart).view
  if (!view) return
  const {left, top} = host.getBoundingClientRect()
  const place = {x: view.frame.x_scale.invert(event.clientX - left), y: view.frame.y_scale.invert(event.clientY - top)}
  for (const [axis, name] of Object.entries(JSON.parse(host.dataset.picks))) request({do: "pick", name, value: place[axis]})
}

function sendFile(input) {
  const [file] = input.files
  const {file: action, limit} = input.dataset
  input.value = "" // so that choosing the same file again, once mended, counts as a change
  closeMenus()
  if (file.size > limit) return request({do: "too_large", name: file.name, value: limit})
  showProgress(0)
  const reader = new FileReader()
  reader.onload = () => request({do: action, name: file.name, value: reader.result.split("base64,")[1] ?? ""})
  reader.readAsDataURL(file)
}

// navigator.clipboard needs HTTPS, which a classroom's network does not have.
function copyLink(button) {
  document.getElementById("link").select()
  if (!document.execCommand("copy")) return
  const label = button.textContent
  button.textContent = "Copied"
  if (label !== "Copied") setTimeout(() => (button.textContent = label), 1500)
}

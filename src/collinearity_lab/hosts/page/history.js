// The address and the Back button. Each entry of the history has an id, under which its records are stored.

// A course page that is reloaded opens its frames afresh, so there the link itself names the entry.
let entryId = history.state ?? (window === top ? entryBeforeReload() ?? newId() : `frame${location.search}`)
const openedWith = location.search.slice(1)
let query = openedWith
let addressTimer

function address() {
  return `${location.origin}${location.pathname}?${query}`
}

// A browser forgets the entry's id when a reload finds no server, or crosses with a change of the address.
function entryBeforeReload() {
  const [id, left] = JSON.parse(stores.entries.get("left") ?? "[]")
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload"
  return isReload || left === location.href ? id : null
}

addEventListener("pagehide", () => window === top && stores.entries.write({left: JSON.stringify([entryId, location.href])}))

function presentEntry() {
  return JSON.parse(stores.entries.get(entryId) ?? "{}")
}

// All but the last of the entries are left behind, for Back.
function keepHistory(entries) {
  entries.forEach(({link, entry}, index) => {
    query = link
    if (index > 0) history.pushState((entryId = newId()), "", address())
    else if (entries.length > 1) history.replaceState(entryId, "", address())
    stores.entries.write({[entryId]: JSON.stringify(entry)})
  })
  if (!addressTimer) keepAddress()
}

// Browsers refuse more than a few changes of address a second, so a drag writes it only now and then.
function keepAddress() {
  addressTimer = null
  if (location.href === address() && history.state === entryId) return
  history.replaceState(entryId, "", address())
  addressTimer = setTimeout(keepAddress, 320)
}

addEventListener("popstate", () => {
  entryId = history.state ?? newId()
  const wasCleared = history.state && !stores.entries.get(entryId)
  query = wasCleared ? "" : location.search.slice(1)
  request({do: "back", link: query, entry: presentEntry()})
})

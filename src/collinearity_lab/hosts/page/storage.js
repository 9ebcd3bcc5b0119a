// Keeps the student's work. The records are written and read in Python; here they are only text.

const PREFIX = `collinearity-lab:${location.pathname}:`
const SPARE_FILES = 5 // files that no record names any more, kept for Back

// Where the browser refuses to store, as in some frames, the page's memory still gets it through a reconnect.
class Store {
  constructor(area, name) {
    this.area = area
    this.prefix = `${PREFIX}${name}:`
    this.unstored = {}
  }

  read() {
    const stored = this.attempt(area => Object.entries(area)) ?? []
    const own = stored.filter(([key]) => key.startsWith(this.prefix)).map(([key, text]) => [key.slice(this.prefix.length), text])
    return Object.fromEntries(Object.entries({...Object.fromEntries(own), ...this.unstored}).filter(([, text]) => text !== null))
  }

  get(name) {
    return this.unstored[name] ?? this.attempt(area => area.getItem(this.prefix + name))
  }

  // null removes a record.
  write(records) {
    for (const [name, text] of Object.entries(records)) {
      this.unstored[name] = text
      this.attempt(area => {
        if (text === null) area.removeItem(this.prefix + name)
        else area.setItem(this.prefix + name, text)
        delete this.unstored[name]
      })
    }
  }

  clear() {
    this.write(Object.fromEntries(Object.keys(this.read()).map(name => [name, null])))
  }

  attempt(use) {
    try {
      return use(window[this.area])
    } catch {
      cannotKeep()
    }
  }
}

const stores = {
  browser: new Store("localStorage", "browser"),
  tab: new Store("sessionStorage", "tab"),
  entries: new Store("sessionStorage", "entry"),
  unsent: new Store("sessionStorage", "unsent"),
  left: new Store("localStorage", "unsent"), // the same, in case this tab is closed
}

function cannotKeep() {
  document.getElementById("not-kept").hidden = false
}

function newId() {
  return [...crypto.getRandomValues(new Uint8Array(6))].map(byte => byte.toString(16).padStart(2, "0")).join("")
}

const filesInMemory = new Map()
let database

// Resolves to the result of the request that `use` makes, once it is safely stored.
async function withFiles(use) {
  try {
    database ??= await new Promise((resolve, reject) => {
      const opening = indexedDB.open(PREFIX + "files", 1)
      opening.onupgradeneeded = () => opening.result.createObjectStore("files", {keyPath: "id"})
      Object.assign(opening, {onsuccess: () => resolve(opening.result), onerror: reject})
    })
    const transaction = database.transaction("files", "readwrite")
    const request = use(transaction.objectStore("files"))
    await new Promise((resolve, reject) => Object.assign(transaction, {oncomplete: resolve, onabort: reject}))
    return request.result
  } catch {
    cannotKeep()
  }
}

// A copy is kept, since the file on disk may change or go.
async function keepFile(chosen) {
  const file = {id: newId(), name: chosen.name, time: Date.now(), content: await chosen.arrayBuffer()}
  filesInMemory.set(file.id, file)
  await withFiles(files => files.put(file))
  forgetOldFiles()
  return file.id
}

async function findFile(id) {
  if (!filesInMemory.has(id)) filesInMemory.set(id, await withFiles(files => files.get(id)))
  return filesInMemory.get(id)
}

async function forgetOldFiles() {
  const records = JSON.stringify([stores.browser.read(), stores.tab.read(), stores.unsent.read(), stores.left.read()])
  const unnamed = ((await withFiles(files => files.getAll())) ?? []).filter(({id}) => !records.includes(id))
  for (const {id} of unnamed.sort((first, second) => second.time - first.time).slice(SPARE_FILES)) {
    filesInMemory.delete(id)
    withFiles(files => files.delete(id))
  }
}

function forgetRecords() {
  for (const store of Object.values(stores)) store.clear()
}

async function forgetFiles() {
  filesInMemory.clear()
  await withFiles(files => files.clear())
}

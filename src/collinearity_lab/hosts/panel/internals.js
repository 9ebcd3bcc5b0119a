// The page's channel under `panel serve`.

// Panel calls this with the page's one component, on every new connection.
window.lab = {
  connect(model) {
    const opened = {send: text => model.send_msg(text)}
    model.on("msg:custom", text => channel === opened && receive(JSON.parse(text)))
    model.document.on_event("connection_lost", () => channel === opened && connectionLost())
    start(opened)
  },
}

// Asks for the page again, and takes from it only the scripts that connect. What is on screen stays.
async function requestChannel() {
  try {
    const response = await fetch(location.href, {signal: AbortSignal.timeout(PATIENCE_MS)})
    const page = new DOMParser().parseFromString(await response.text(), "text/html")
    const scripts = document.createRange().createContextualFragment(page.getElementById("channel").innerHTML)
    document.getElementById("channel").replaceChildren(scripts)
  } catch {
    connectionLost()
  }
}

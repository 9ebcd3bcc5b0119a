// The page's channel to the lab's own server.

const LOAD_AGAIN_MS = 2000
let socket

function requestChannel() {
  socket?.close()
  const opened = (socket = new WebSocket(new URL("ws", location.href.replace(/^http/, "ws"))))
  opened.onopen = () => start(opened)
  opened.onmessage = ({data}) => channel === opened && receive(JSON.parse(data))
  opened.onclose = ({reason}) => socket === opened && connectionLost(reason)
}

// On a crowded network, the script of the charts may not arrive at the first try.
function loadAgain({src, onload, onerror}) {
  setTimeout(() => document.body.append(Object.assign(document.createElement("script"), {src, onload, onerror})), LOAD_AGAIN_MS)
}

isLayoutFromAnotherSession = true
requestChannel()
expectWord(PATIENCE_MS)

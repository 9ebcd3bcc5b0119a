// The page's channel to the lab's own server.

const LOAD_AGAIN_MS = 2000

function requestChannel() {
  socket.close()
  listenTo((socket = newSocket()))
}

function listenTo(opened) {
  opened.onopen = () => channel !== opened && start(opened)
  opened.onmessage = ({data}) => channel === opened && receive(JSON.parse(data))
  opened.onclose = ({reason}) => socket === opened && connectionLost(reason)
}

// On a crowded network, the script of the charts may not arrive at the first try.
function loadAgain({src, onload, onerror}) {
  setTimeout(() => document.body.append(Object.assign(document.createElement("script"), {src, onload, onerror})), LOAD_AGAIN_MS)
}

isLayoutFromAnotherSession = true
if (!isTooOld) {
  listenTo(socket)
  expectWord(PATIENCE_MS)
  if (socket.readyState === WebSocket.OPEN) start(socket)
  else if (socket.readyState !== WebSocket.CONNECTING) requestChannel()
}

// A button such as Play goes on pressing itself, as fast as its presses are answered and no faster than the eye can follow.

const FRAME_MS = 25
const CALM_FRAME_MS = 1500 // for those who have asked their device for less motion
let playing = null // {button, desk, timer}

lab.addEventListener("click", ({target}) => {
  const wasPlaying = playing?.button === target
  const isNeighbour = target.matches("button") && target.parentElement === playing?.button.parentElement
  if (target.dataset.repeats || isNeighbour) stopPlaying()
  if (target.dataset.repeats && !wasPlaying) startPlaying(target)
})

document.addEventListener("lab:shown", ({detail}) => {
  const hasLeft = !playing?.button.offsetParent || onScreen.desk !== playing.desk
  if (hasLeft || detail.slots.notices?.trim()) stopPlaying()
})

document.addEventListener("visibilitychange", stopPlaying)

function startPlaying(button) {
  const wantsCalm = matchMedia("(prefers-reduced-motion: reduce)").matches
  playing = {button, desk: onScreen.desk, timer: setInterval(pressAgain, wantsCalm ? CALM_FRAME_MS : FRAME_MS)}
  swapLabel(button)
  pressAgain()
}

// One press may wait behind the batch in flight, so that the server works while the page paints.
function pressAgain() {
  const isBehind = !channel || lab.ariaBusy === "true" || [...waiting.values()].some(sent => sent.do === "press")
  if (!isBehind) request({do: "press", name: playing.button.dataset.repeats})
}

function stopPlaying() {
  if (!playing) return
  clearInterval(playing.timer)
  swapLabel(playing.button)
  playing = null
}

function swapLabel(button) {
  const label = button.textContent
  button.textContent = button.dataset.otherLabel
  button.dataset.otherLabel = label
}

// A button such as Play presses itself again each time that its last press has been shown.

const FRAME_MS = 25
const CALM_FRAME_MS = 1500 // for those who have asked their device for less motion
const wantsCalm = matchMedia("(prefers-reduced-motion: reduce)")
let playing = null // {button, desk, pressedAt, timer}

lab.addEventListener("click", ({target}) => {
  const wasPlaying = playing?.button === target
  if (target.dataset.repeats || target.parentElement?.contains(playing?.button) && target.matches("button")) stopPlaying()
  if (!target.dataset.repeats || wasPlaying) return
  playing = {button: target, desk: onScreen.desk}
  swapLabel(target)
  pressAgain()
})

document.addEventListener("lab:shown", ({detail}) => {
  if (!playing) return
  if (!playing.button.offsetParent || onScreen.desk !== playing.desk || detail.slots.notices?.trim()) return stopPlaying()
  if (unanswered().some(sent => sent.do === "press") || detail.progress !== null) return
  clearTimeout(playing.timer)
  const due = playing.pressedAt + (wantsCalm.matches ? CALM_FRAME_MS : FRAME_MS)
  playing.timer = setTimeout(pressAgain, due - performance.now())
})

document.addEventListener("visibilitychange", stopPlaying)

function pressAgain() {
  playing.pressedAt = performance.now()
  request({do: "press", name: playing.button.dataset.repeats})
}

function stopPlaying() {
  if (!playing) return
  clearTimeout(playing.timer)
  swapLabel(playing.button)
  playing = null
}

function swapLabel(button) {
  const label = button.textContent
  button.textContent = button.dataset.otherLabel
  button.dataset.otherLabel = label
}

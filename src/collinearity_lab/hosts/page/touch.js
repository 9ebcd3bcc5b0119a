// A finger that lands on a slider or a chart may only mean to scroll. It sets nothing until it taps, or moves sideways.

const SIDEWAYS_PIXELS = 8
const GLIDING_MS = 60
const AFTER_TOUCH_MS = 400
let finger = null // {target, x, y, intent: "unknown", "set" or "scroll"; for a slider, its position and the wanted one}
let gesture = null
let scrolledAt = -Infinity

addEventListener("scroll", event => (scrolledAt = event.timeStamp), {passive: true, capture: true})

lab.addEventListener("pointerdown", event => {
  const {target, clientX: x, clientY: y} = event
  const place = event.button === 0 && placeOf(event)
  finger = event.pointerType === "mouse" ? null : {target, x, y, intent: "unknown", position: target.value}
  gesture = place ? new Gesture(place, Boolean(finger)) : null
  if (!finger) gesture?.move(event)
  else if (event.timeStamp - scrolledAt < GLIDING_MS) finger.intent = "scroll" // it only stops the page
  else if (gesture?.held) finger.intent = "set"
})

// On the window, since a drag may leave its chart.
addEventListener("pointermove", event => {
  if (finger?.intent === "unknown") {
    const [across, down] = [Math.abs(event.clientX - finger.x), Math.abs(event.clientY - finger.y)]
    if (Math.max(across, down) > SIDEWAYS_PIXELS) decide(across > down ? "set" : "scroll")
  }
  if (event.buttons === 1 && (!finger || finger.intent === "set")) gesture?.move(event)
})

addEventListener("pointercancel", () => {
  if (finger?.intent === "unknown") decide("scroll")
  gesture = null
})

addEventListener("pointerup", () => {
  if (finger?.intent === "unknown") {
    decide("set")
    if (gesture) pick(gesture.start)
  }
  if (finger?.intent !== "scroll") gesture?.end()
  gesture = null
})

// The finger is soon forgotten, since a keyboard or a screen reader moves a slider without one.
lab.addEventListener("touchend", () => {
  const lifted = finger
  setTimeout(() => finger === lifted && (finger = null), AFTER_TOUCH_MS)
})

// Holding a chart's own point must move it up and down too, and not the page.
lab.addEventListener("touchstart", event => finger?.intent === "set" && event.cancelable && event.preventDefault(), {passive: false})

function decide(intent) {
  finger.intent = intent
  if (intent !== "set" || finger.wanted === undefined) return
  finger.target.value = finger.wanted
  slide(finger.target)
}

// The browser moves a slider to the finger at once. Until the finger's intent is known, that is put back.
function heldBack(slider) {
  if (finger?.target !== slider || finger.intent === "set") return false
  finger.wanted = slider.value
  slider.value = finger.position
  return true
}

// Brings parts of the page into sight. On a small screen the settings stand in a dock, which covers its foot.

const MARGIN_PIXELS = 8

function partsNamed(name) {
  return lab.querySelectorAll(`[data-block="${name}"], [data-control="${name}"], .side [data-slot="${name}"]`)
}

// The style sheet moves up the parts that a lesson's step names.
function markNamed(names) {
  const named = names.flatMap(name => [...partsNamed(name)])
  for (const part of lab.querySelectorAll(".named")) if (!named.includes(part)) part.classList.remove("named")
  for (const part of named) {
    if (part.matches(".named")) continue
    part.classList.add("named")
    part.closest("details")?.setAttribute("open", "")
  }
}

function reveal(name) {
  if (name === "(feedback)") return showFeedback()
  const [part] = partsNamed(name)
  if (!part) return scrollTo(0, 0)
  part.closest("details")?.setAttribute("open", "")
  if (!part.closest(".side")) return scrollToSee(part)
  if (!part.offsetParent) openDock(true)
  part.scrollIntoView({block: "nearest"})
}

// All of the feedback, and as much as then fits of what the step is about.
function showFeedback() {
  const feedback = document.activeElement.closest(".question")?.querySelector(".feedback") ?? lab.querySelector(".guide .feedback")
  if (!feedback) return
  const wanted = [feedback, ...(feedback.closest(".guide") ? lab.querySelectorAll(".block.named") : [])]
  const hidden = Math.max(...wanted.map(part => part.getBoundingClientRect().bottom)) - roomAboveTheDock()
  if (hidden > 0) scrollBy(0, Math.min(hidden + MARGIN_PIXELS, feedback.getBoundingClientRect().top - MARGIN_PIXELS))
}

function roomAboveTheDock() {
  const isDocked = document.getElementById("more-settings").offsetParent
  return isDocked ? innerHeight - lab.querySelector(".side").offsetHeight - lessonBarHeight() : innerHeight
}

function scrollToSee(part) {
  const room = roomAboveTheDock()
  const {top, bottom, height} = part.getBoundingClientRect()
  if (top >= 0 && bottom <= room) return
  if (scrollY + bottom <= room) scrollTo(0, 0)
  else scrollBy(0, top - Math.max((room - height) / 2, MARGIN_PIXELS))
}

function lessonBarHeight() {
  return parseFloat(getComputedStyle(lab.querySelector(".side")).bottom)
}

function openDock(isOpen) {
  document.getElementById("more-settings").setAttribute("aria-expanded", isOpen)
  const lead = lab.querySelector(".lead")
  if (isOpen && lead.offsetParent && lead.getBoundingClientRect().top > 0) scrollToSee(lead)
}

// A tap on a term shows its entry in the glossary, right beside it.

const TIP_GAP = 8
const tip = document.getElementById("tip")

lab.addEventListener("click", ({target}) => (target.dataset.term ? explain(target) : hideTip()))

lab.addEventListener("keydown", event => {
  if (event.target.dataset.term && ["Enter", " "].includes(event.key)) {
    event.preventDefault()
    explain(event.target)
  } else hideTip()
})

tip.addEventListener("click", hideTip)
addEventListener("popstate", hideTip)

function explain(term) {
  const wasShown = !tip.hidden && tip.dataset.of === term.dataset.term
  tip.hidden = wasShown
  tip.dataset.of = term.dataset.term
  tip.innerHTML = document.getElementById(`term-${term.dataset.term}`).innerHTML
  const {left, top, bottom} = term.getBoundingClientRect()
  const fitsBelow = bottom + TIP_GAP + tip.offsetHeight < innerHeight
  tip.style.left = `${Math.max(Math.min(left, root.clientWidth - tip.offsetWidth - TIP_GAP), TIP_GAP)}px`
  tip.style.top = `${scrollY + (fitsBelow ? bottom + TIP_GAP : top - TIP_GAP - tip.offsetHeight)}px`
}

function hideTip() {
  tip.hidden = true
}

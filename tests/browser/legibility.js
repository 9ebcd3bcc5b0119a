// Returns what is wrong with the page's text: too small, cut off, or printed over other text.
least => {
  const faults = []
  const lines = []
  const walker = document.createTreeWalker(document.getElementById("lab"), NodeFilter.SHOW_TEXT)
  while (walker.nextNode()) {
    const node = walker.currentNode
    const element = node.parentElement
    const text = node.textContent.trim()
    if (!text || element.closest("option, textarea") || !element.checkVisibility({visibilityProperty: true, contentVisibilityAuto: true})) continue
    if (parseFloat(getComputedStyle(element).fontSize) < least) faults.push(`small: ${text}`)
    const range = document.createRange()
    range.selectNodeContents(node)
    const card = element.closest(".cards > div, .chart, .pane, .guide .about, .side, .y-label, button, body").getBoundingClientRect()
    for (const box of range.getClientRects()) {
      const [start, end] = element.closest(".y-label") ? ["top", "bottom"] : ["left", "right"]
      if (box[start] < card[start] - 1 || box[end] > card[end] + 1) faults.push(`cut: ${text}`)
      if (!element.closest("math")) lines.push({box, text, layer: element.closest(".side")}) // a hat is meant to overlap
    }
  }
  for (const box of document.querySelectorAll("html, #lab .scroll, #lab input[type=text], #lab .side")) {
    if (box.checkVisibility() && box.scrollWidth > box.clientWidth + 1) faults.push(`scrolls sideways: ${box.ariaLabel ?? box.tagName}`)
  }
  lines.forEach((first, index) => {
    for (const second of lines.slice(index + 1)) {
      const across = Math.min(first.box.right, second.box.right) - Math.max(first.box.left, second.box.left)
      const down = Math.min(first.box.bottom, second.box.bottom) - Math.max(first.box.top, second.box.top)
      // A line's box is taller than its letters. The page scrolls under the dock.
      if (across > 1 && down > 4 && first.layer === second.layer) faults.push(`overlap: ${first.text} | ${second.text}`)
    }
  })
  return [...new Set(faults)]
}

// Hands over the files that Python made.

const PNG_SCALE = 3 // sharp in print

async function download({name, text, as_png}) {
  const href = URL.createObjectURL(as_png ? await painted(text) : new Blob([text]))
  Object.assign(document.createElement("a"), {href, download: name}).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

async function painted(svg) {
  const image = Object.assign(new Image(), {src: URL.createObjectURL(new Blob([svg], {type: "image/svg+xml"}))})
  await image.decode()
  const size = {width: PNG_SCALE * image.width, height: PNG_SCALE * image.height}
  const canvas = Object.assign(document.createElement("canvas"), size)
  canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height)
  URL.revokeObjectURL(image.src)
  return new Promise(resolve => canvas.toBlob(resolve))
}

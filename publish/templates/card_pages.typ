// Nine cards to a page, edge to edge, so that one cut serves two.

#import "face.typ": *

#set document(title: given.name)
#set page(paper: given.paper, margin: 0pt)
#set text(font: fonts)

#let (width, height) = (3 * card-width, 3 * card-height)
#let mark(x, y, angle, length) = place(top + left, line(start: (x, y), angle: angle, length: length, stroke: 0.3pt + luma(90)))

#let cut-marks = for n in range(4) {
  let (x, y) = (n * card-width, n * card-height)
  mark(x, -1mm, -90deg, 5mm)
  mark(x, height + 1mm, 90deg, 5mm)
  mark(-1mm, y, 180deg, 5mm)
  mark(width + 1mm, y, 0deg, 5mm)
  for m in range(4) {
    mark(x - 1mm, m * card-height, 0deg, 2mm)
    mark(x, m * card-height - 1mm, 90deg, 2mm)
  }
}

// The backs run from right to left, to meet their fronts when the leaf is turned on its long edge.
#let leaf(cards, is-back: false) = page(place(center + horizon, box(width: width, height: height, {
  for (n, card) in cards.enumerate() {
    let column = if is-back { 2 - calc.rem(n, 3) } else { calc.rem(n, 3) }
    place(top + left, dx: column * card-width, dy: calc.quo(n, 3) * card-height, card)
  }
  if not is-back { cut-marks }
})))

#for faces in given.faces.chunks(9) {
  leaf(faces.map(front))
  if given.backs { leaf(faces.map(_ => back(given.name, rgb(given.back_colour))), is-back: true) }
}

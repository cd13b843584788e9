// A grid of cards with no gaps, at one pixel to the point. Its last cell holds the back.

#import "face.typ": *

#let (width, height) = given.cell.map(pixels => pixels * 1pt)
#set page(width: given.columns * width, height: given.rows * height, margin: 0pt, fill: white)

#let cell(n, card) = place(
  dx: calc.rem(n, given.columns) * width,
  dy: calc.quo(n, given.columns) * height,
  scale(x: width / card-width * 100%, y: height / card-height * 100%, origin: top + left, card),
)

#for (n, face) in given.faces.enumerate() { cell(n, front(face)) }
#cell(given.columns * given.rows - 1, back(given.name, rgb(given.back_colour)))

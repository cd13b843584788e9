// What the cards and the rulebook share.
// All of a ruleset's text comes in `given`, as strings, in which Typst reads no markup.

#let given = json(bytes(sys.inputs.given))
#let fonts = json(bytes(sys.inputs.fonts))
#let ink = rgb("#1d1e24")
#let gilt = rgb("#b8923a")

#let is-pale(colour) = oklab(colour).components().first() > 70%
#let against(colour) = if is-pale(colour) { ink } else { white }
#let on-white(colour) = if is-pale(colour) { colour.darken(40%) } else { colour }
#let tint(colour, strength) = color.mix((colour, strength), (rgb("#fffdf8"), 100% - strength), space: rgb)

// Centres `body` on a point.
#let at(x, y, body) = place(top + left, dx: x - 50mm, dy: y - 50mm, {
  block(width: 100mm, height: 100mm, place(center + horizon, body))
})

// A sign scaled by its own outline, since signs from different fonts differ in size.
#let sign(characters, height, width: auto) = context {
  let drawn(size) = text(size: size, top-edge: "bounds", bottom-edge: "bounds", characters)
  let natural = measure(drawn(100pt))
  let room = if width == auto { height * 1.25 } else { width }
  let size = 100pt * calc.min(height / calc.max(natural.height, 30pt), room / calc.max(natural.width, 1pt))
  let outline = measure(drawn(size))
  block(width: outline.width + 0.01pt, height: outline.height, place(top + left, drawn(size)))
}

#let diamond(size, fill) = box(polygon(fill: fill, (size / 2, 0pt), (size, size / 2), (size / 2, size), (0pt, size / 2)))

#let divider(width, colour) = box(width: width, height: 1.6mm, {
  for side in (left, right) { place(side + horizon, line(length: width / 2 - 2mm, stroke: 0.4pt + colour)) }
  place(center + horizon, diamond(1.6mm, colour))
})

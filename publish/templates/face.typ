// One card, 63 by 88 mm. Its edge is white, so that a cut may stray.

#import "style.typ": *

#let (card-width, card-height) = (63mm, 88mm)
#let smallest = 6pt
#let unbreakable = regex("[^\\s\\-\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Thai}]+")

#let word-list(words) = words.matches(unbreakable).map(found => found.text).dedup().join("\n")

// Sets `body` as large as fits, and gives it with its height. `rigid` is what no line break can narrow.
// What fits at no size is cut off and reported, as the `part` of the card.
#let fitted(face, part, body, rigid, width, height, largest) = {
  let widest = measure({ set text(size: 10pt); rigid }).width
  let sized(size) = block(width: width, { set text(size: size); body })
  let size = calc.min(largest, 10pt * (width / calc.max(widest * 1.01, 1pt)))
  while size > smallest and measure(sized(size)).height > height { size = calc.max(smallest, size * 0.94) }
  let needed = measure(sized(calc.max(size, smallest))).height
  if size >= smallest and needed <= height { return (body: sized(size), height: needed) }
  let cut = block(width: width, height: height, clip: true, align(top, sized(smallest)))
  (body: [#metadata((card: face.name, part: part))<overflow>#cut], height: height)
}

// A few words in bold, such as a title.
#let lettering(face, part, words, width, height, largest, style: it => it) = {
  let styled(words) = { set par(leading: 0.3em); text(weight: "bold", style([#words])) }
  fitted(face, part, styled(words), styled(word-list(words)), width, height, largest)
}

#let rays(width, height, colour) = {
  let reach = width + height
  let towards(angle) = (width / 2 + reach * calc.cos(angle), height / 2 + reach * calc.sin(angle))
  for ray in range(24) {
    let angle = ray * 15deg - 3.75deg
    place(top + left, polygon(fill: colour, (width / 2, height / 2), towards(angle), towards(angle + 7.5deg)))
  }
}

#let medallion(characters, radius, colour) = box(width: 2 * radius, height: 2 * radius, {
  at(radius, radius, circle(radius: radius, fill: white, stroke: 1.1pt + colour))
  at(radius, radius, circle(radius: radius - 0.9mm, stroke: 0.4pt + gilt))
  at(radius, radius, text(fill: colour, sign(characters, radius * 1.02, width: radius * 1.35)))
})

// For each number of pips, their places across and down, from 0 to 1.
#let pip-places = {
  let sides(..rows) = rows.pos().map(y => ((0, y), (1, y))).join()
  let middle(..rows) = rows.pos().map(y => (0.5, y))
  (
    middle(0.5), middle(0, 1), middle(0, 0.5, 1), sides(0, 1), sides(0, 1) + middle(0.5), sides(0, 0.5, 1),
    sides(0, 0.5, 1) + middle(0.25), sides(0, 0.5, 1) + middle(0.25, 0.75),
    sides(0, 1 / 3, 2 / 3, 1) + middle(0.5), sides(0, 1 / 3, 2 / 3, 1) + middle(1 / 6, 5 / 6),
  )
}

#let pips(face, width, height) = {
  let size = calc.min(height / 6.1, 11mm)
  for (x, y) in pip-places.at(face.pips - 1) {
    let pip = rotate(if y > 0.5 and face.title == "" { 180deg } else { 0deg }, sign(face.emblem, size))
    at(size / 2 + (width - size) * x, size / 2 + (height - size) * y, pip)
  }
}

#let window(width, height, colour, body) = {
  let glow = if oklch(colour).components().at(1) < 0.07 { gilt } else { colour } // a tint of black is drab
  box(width: width, height: height, radius: 1.5mm, clip: true, fill: tint(glow, 8%), stroke: 0.7pt + colour, {
    rays(width, height, tint(glow, 17%))
    body
  })
}

// With no title to tell which way is up, the figure stands both ways.
#let court(face, width, height, colour) = window(width, height, colour, {
  let is-doubled = face.title == ""
  let half = box(width: width, height: height, {
    let (y, size) = if is-doubled { (0.225, 0.31) } else { (0.39, 0.42) }
    at(width / 2, height * y, sign(face.figure, height * size, width: width * 0.8))
  })
  place(top + left, half)
  if is-doubled {
    place(top + left, rotate(180deg, half))
    at(width / 2, height / 2, rect(width: width, height: 2.4mm, fill: colour, stroke: (y: 0.6pt + gilt)))
  }
  at(width / 2, height * if is-doubled { 0.5 } else { 0.8 }, medallion(face.emblem, height * 0.085, colour))
})

#let least-picture = 13mm

// It fills what the text leaves. A card with no emblem shows its initial.
#let picture(face, width, height, colour) = box(width: width, height: height, {
  set text(fill: colour)
  let initial = upper(face.name.clusters().at(0, default: ""))
  let face = if face.emblem == "" { face + (emblem: initial) } else { face }
  if face.figure != "" {
    court(face, width, height, colour)
  } else if face.pips > 1 {
    let span = calc.min(width - 2mm, height * 0.62)
    place(center + horizon, box(width: span, height: height - 1mm, pips(face, span, height - 1mm)))
  } else if face.index != "" and face.title == "" {
    at(width / 2, height / 2, sign(face.emblem, calc.min(26mm, height * 0.8)))
  } else {
    let radius = calc.min(height * 0.39, width * 0.38, 15mm)
    window(width, height, colour, at(width / 2, height / 2, medallion(face.emblem, radius, colour)))
  }
})

#let is-short((label, cell)) = cell != "" and cell.clusters().len() <= 10 and label.clusters().len() <= 12

// The body, and under it the details that are too long for a badge.
#let prose(face, colour) = {
  let paragraphs = face.body.split("\n").filter(line => line.trim() != "")
  for (label, cell) in face.details.filter(detail => not is-short(detail)) {
    paragraphs.push(text(size: 0.9em, [#text(fill: colour, weight: "bold", label) #emph(cell)]))
  }
  paragraphs.map(par).join()
}

#let badges(face, colour, width, height) = {
  let short = face.details.filter(is-short)
  let line-of(height, size, body) = block(height: height, align(bottom, text(size, weight: "bold", body)))
  let badge((label, cell)) = pad(x: 0.25em, stack(
    spacing: 0.32em,
    line-of(0.5em, if label.clusters().len() == 1 { 0.9em } else { 0.62em }, text(fill: colour, upper(label))),
    line-of(0.85em, if cell.match(regex("[\\p{L}/]")) == none { 1.3em } else { 0.95em }, cell),
  ))
  let rows = short.map(badge).chunks(calc.ceil(short.len() / calc.ceil(short.len() / 4)))
  let strip(row) = block(spacing: 0.2em, width: 100%, radius: 1.2mm, fill: tint(colour, 13%), inset: (y: 0.42em), {
    let between = line(angle: 90deg, length: 1.7em, stroke: 0.4pt + tint(colour, 45%))
    stack(dir: ltr, 1fr, ..row.map(each => (each,)).join((1fr, between, 1fr)), 1fr)
  })
  fitted(face, "details", rows.map(strip).join(), stack(..rows.map(row => stack(dir: ltr, ..row))), width, height, 11pt)
}

// Shares a room between the picture, a caption, the prose and the badges.
#let middle(face, width, height, colour, has-caption: false) = {
  let gap = 2.4mm
  let left(parts) = height - parts.map(part => part.height + gap).sum(default: 0mm)
  let (head, words, foot) = ((), (), ())
  if has-caption {
    head.push(lettering(face, "title", face.title, width, 5mm, 12pt, style: it => text(fill: colour, smallcaps(it))))
  }
  if face.details.any(is-short) { foot.push(badges(face, colour, width, height * 0.5)) }
  if prose(face, colour) != none {
    // A picture of the designer's own is not crowded out.
    let room = left(head + foot) - if face.emblem + face.figure == "" and face.pips == 1 { 1mm } else { least-picture + gap }
    let long = face.details.filter(detail => not is-short(detail)).flatten().join(" ", default: "")
    let rigid = [#word-list(face.body) \ #text(0.9em, weight: "bold", [#word-list(long)])]
    words.push(fitted(face, "text", prose(face, colour), rigid, width, room, 11.5pt))
  }
  let spare = left(head + words + foot)
  let tall = if words == () { spare } else { calc.max(calc.min(spare - 6mm, height * 0.52), least-picture) }
  box(width: width, height: height, {
    if spare >= least-picture - 0.01mm { block(spacing: 0pt, picture(face, width, tall, colour)) }
    for part in head + words { v(1fr); block(spacing: 0pt, part.body) }
    if words != () or foot != () { v(1fr) }
    for part in foot { block(spacing: 0pt, part.body) }
  })
}

// A word before a number, as in "Cost 3", is its label.
#let roundel(face, words, colour) = if words != "" {
  let labelled = words.match(regex("^(\\p{L}{1,6}):? ([-+]?\\d{1,2})$"))
  box(width: 10mm, height: 10mm, radius: 5mm, fill: white, stroke: 0.9pt + gilt, {
    set text(fill: colour)
    place(center + horizon, if labelled == none { lettering(face, "corner", words, 8mm, 6mm, 17pt).body } else {
      let (label, number) = labelled.captures
      stack(spacing: 0.7mm, text(6pt, weight: "bold", label), text(15pt, weight: "bold", number))
    })
  })
}

#let corners(face, colour) = for (characters, (x, y)) in face.corners.zip(((0, 0), (1, 0), (0, 1), (1, 1))) {
  at(9.5mm + x * (card-width - 19mm), 9.5mm + y * (card-height - 19mm), roundel(face, characters, colour))
}

#let playing-card(face, colour) = {
  let index = box(width: card-width, height: card-height, place(top + left, dx: 2.9mm, dy: 4.6mm, {
    text(fill: colour, lettering(face, "index", face.index.split().join("\n"), 7.6mm, 30mm, 22pt).body)
  }))
  place(index)
  place(rotate(180deg, index))
  let height = if face.corners.any(corner => corner != "") { 57mm } else if face.title == "" { 68mm } else { 73mm }
  place(center + horizon, middle(face, 38mm, height, colour, has-caption: face.title != ""))
}

#let titled-card(face, colour) = {
  let paint = rgb(face.colour)
  let (width, height) = (card-width - 5mm, card-height - 5mm)
  let (top-left, top-right, bottom-left, bottom-right) = face.corners.map(corner => corner != "")
  at(card-width / 2, card-height / 2, rect(width: width, height: height, radius: 3mm, fill: paint))
  place(top + center, dy: 16.5mm, rect(width: width - 2.4mm, height: height - 15.2mm, radius: 2mm, fill: tint(paint, 2%)))

  let (start, end) = (if top-left { 15.5mm } else { 5.5mm }, card-width - if top-right { 15.5mm } else { 5.5mm })
  at((start + end) / 2, 9.6mm, {
    text(fill: against(paint), lettering(face, "title", face.title, end - start, 9mm, 16pt).body)
  })
  let foot = if bottom-left or bottom-right { 15.5mm } else { 5.7mm }
  let rest = face
  if (bottom-left or bottom-right) and face.details.filter(is-short).len() in (1, 2) {
    at(card-width / 2, card-height - 9.5mm, badges(face, colour, 31mm, 10mm).body)
    rest.details = face.details.filter(detail => not is-short(detail))
  }
  place(top + center, dy: 18.5mm, middle(rest, width - 6.4mm, card-height - 18.5mm - foot, colour))
}

#let card(body) = box(width: card-width, height: card-height, {
  set text(font: fonts, fill: ink, hyphenate: false, overhang: false)
  set par(leading: 0.5em, spacing: 0.85em)
  set align(center)
  body
})

#let front(face) = card(context {
  let colour = on-white(rgb(face.colour))
  if face.index == "" { titled-card(face, colour) } else { playing-card(face, colour) }
  corners(face, colour)
})

#let back(name, colour) = card(context {
  let (width, height) = (card-width - 8mm, card-height - 8mm)
  let centred(body) = at(card-width / 2, card-height / 2, body)
  centred(box(width: width, height: height, radius: 2.5mm, fill: colour))
  centred(box(width: width - 4mm, height: height - 4mm, radius: 1.2mm, clip: true, stroke: 0.7pt + gilt, {
    let (x, y) = (width / 2 - 2mm, height / 2 - 2mm)
    for step in range(-14, 15) {
      for slope in (-1, 1) {
        let (start, end) = ((x + step * 5mm - slope * y * 0.7, 0mm), (x + step * 5mm + slope * y * 0.7, 2 * y))
        place(top + left, line(start: start, end: end, stroke: 0.4pt + tint(colour, 68%)))
      }
    }
  }))
  centred(circle(radius: 19mm, fill: colour, stroke: 1pt + gilt))
  centred(circle(radius: 17.8mm, stroke: 0.35pt + gilt))
  centred(text(fill: white, lettering((name: name), "back", name, 28mm, 18mm, 18pt).body))
  for side in (-1, 1) { at(card-width / 2, card-height / 2 + side * 13mm, diamond(2.2mm, gilt)) }
})

// A rulebook: a title with a fan of cards, and then each section with its heading in the margin.

#import "face.typ": *

#let (opening, ..sections) = given.sections
#let accent = rgb("#22335a")
#let side = 34mm

#set document(title: opening.title)
#set text(font: fonts, size: 11pt, fill: ink)
#set par(leading: 0.6em, spacing: 0.9em)
#set page(paper: given.paper, margin: (x: 20mm, top: 20mm, bottom: 22mm), footer: context {
  set text(size: 8.5pt, fill: luma(110))
  grid(columns: (1fr, auto), gutter: 1em, smallcaps(opening.title), counter(page).display())
})
#show heading: set text(fill: accent)
#show heading.where(level: 1): set text(size: 12.5pt)
#show heading.where(level: 2): set text(size: 11pt)
#show heading.where(level: 2): set block(above: 1.25em, below: 0.65em)

#show " × ": "\u{a0}×\u{a0}"

// A line may break inside a word that is too long for any.
#show regex("\\S{28,}"): word => word.text.clusters().map(box).join(sym.zws)

#let points(items) = for (depth, mark, words) in items {
  let mark = if mark == "-" { if depth == 0 { text(fill: gilt, size: 0.6em, baseline: -0.15em, "◆") } else { "–" } } else { strong(mark) }
  block(spacing: 0.7em, inset: (left: calc.min(depth, 8) * 1.5em), grid(columns: (1.5em, 1fr), text(fill: accent, mark), words))
}

#let is-number(cell) = cell.match(regex("^[-\\d.,/ ]*$")) != none

// A table of many columns is set in parts, each with the first column.
#let most-columns = 9
#let tabulated(rows) = {
  let count = rows.first().len()
  if count > most-columns {
    let part = calc.ceil((count - 1) / calc.ceil((count - 1) / (most-columns - 1)))
    return range(1, count).chunks(part).map(some => tabulated(rows.map(row => (0, ..some).map(n => row.at(n))))).join()
  }
  let columns = range(count).map(n => rows.slice(1).map(row => row.at(n)))
  let longest = columns.map(cells => calc.max(0, ..cells.map(cell => cell.clusters().len())))
  set text(size: 9.5pt)
  show table.cell.where(x: 0): set text(weight: "bold")
  table(
    columns: longest.map(length => if length > 30 { calc.min(length, 100) * 1fr } else { auto }),
    align: columns.map(cells => if cells.all(is-number) { center } else { left }),
    inset: (x: 0.6em, y: 0.45em),
    stroke: none,
    fill: (x, y) => if y == 0 { accent } else if calc.even(y) { tint(gilt, 10%) },
    table.header(..rows.first().map(cell => text(fill: white, weight: "bold", cell))),
    ..rows.slice(1).flatten().map(cell => table.cell(breakable: cell.len() > 600, cell)),
    table.hline(stroke: 0.5pt + accent),
  )
}

#let is-wide(rows) = {
  let widths = range(rows.first().len()).map(n => calc.max(..rows.map(row => row.at(n).clusters().len())) + 3)
  widths.sum() > 78
}

#let set-block(each, indent: 0pt) = {
  if each.kind == "paragraph" {
    each.text.split("\n").filter(line => line.trim() != "").map(par).join()
  } else if each.kind == "heading" {
    heading(level: 2, each.text)
  } else if each.kind == "points" {
    points(each.items)
  } else if each.kind == "table" {
    let is-long = each.rows.len() > 12 or each.rows.first().len() > most-columns or each.rows.flatten().join().len() > 1000
    block(breakable: is-long, width: 100%, pad(left: if is-wide(each.rows) { -indent } else { 0pt }, tabulated(each.rows)))
  } else {
    set text(font: ("DejaVu Sans Mono", ..fonts), size: 8pt)
    block(width: 100%, inset: 2.4mm, radius: 1mm, fill: tint(gilt, 10%), breakable: each.text.len() > 1500, each.text)
  }
}

#let fan(faces) = box(width: 66mm, height: 48mm, for (n, face) in faces.enumerate() {
  let lean = n - (faces.len() - 1) / 2
  let card = box(fill: white, radius: 3.5mm, stroke: 1pt + luma(150), front(face))
  at(33mm + lean * 9.5mm, 23mm + lean * lean * 0.9mm, rotate(lean * 10deg, scale(45%, card)))
})

#grid(columns: (1fr, auto), gutter: 5mm, align: horizon, {
  block(below: 5mm, { set par(leading: 0.35em); text(size: 28pt, weight: "bold", fill: accent, opening.title) })
  let (..about, players) = opening.blocks
  for each in about { text(size: 13pt, style: "italic", set-block(each)) }
  text(size: 10pt, fill: luma(80), set-block(players))
}, fan(given.faces))

// What leads up to a list or a table stays on its page.
#let set-blocks(blocks, indent) = for (n, each) in blocks.enumerate() {
  let next = blocks.at(n + 1, default: each).kind
  let leads = each.kind == "paragraph" and next not in ("paragraph", "heading") and each.text.len() < 600
  if leads { block(sticky: true, set-block(each)) } else { set-block(each, indent: indent) }
}

#for section in sections {
  let opening = section.blocks.slice(0, calc.min(2, section.blocks.len()))
  let title = heading(level: 1, section.title)
  block(above: 1.3em, below: 0.9em, sticky: true, line(length: 100%, stroke: 0.4pt + gilt))
  if opening.any(each => each.kind == "table" and is-wide(each.rows)) {
    block(below: 0.8em, sticky: true, title)
    set-blocks(section.blocks, 0pt)
  } else {
    grid(columns: (side - 4mm, 1fr), column-gutter: 4mm, move(dy: -0.08em, title), set-blocks(section.blocks, side))
  }
}

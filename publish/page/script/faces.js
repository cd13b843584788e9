// A card's face, laid out as it is printed. Its sizes are in style/cards.css, and follow the card's width.

import { make, styled } from "page/dom.js";

/** @param {...number} rows */
const sides = (...rows) => rows.flatMap((y) => [0, 1].map((x) => [x, y]));
/** @param {...number} rows */
const middle = (...rows) => rows.map((y) => [0.5, y]);

/** For each number of pips from two, their places across and down. */
const PIPS = [
  middle(0, 1),
  middle(0, 0.5, 1),
  sides(0, 1),
  [...sides(0, 1), ...middle(0.5)],
  sides(0, 0.5, 1),
  [...sides(0, 0.5, 1), ...middle(0.25)],
  [...sides(0, 0.5, 1), ...middle(0.25, 0.75)],
  [...sides(0, 1 / 3, 2 / 3, 1), ...middle(0.5)],
  [...sides(0, 1 / 3, 2 / 3, 1), ...middle(1 / 6, 5 / 6)],
];

/** @param {Labelled} detail */
const isShort = ([label, cell]) => cell !== "" && cell.length <= 10 && label.length <= 12;

/** @param {string} colour */
function isPale(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 150;
}

/** The style sheet shrinks it by these measures. @param {string} shape @param {string} text */
function fitted(shape, text) {
  const longest = Math.max(...text.split(/\s+/).map((word) => word.length));
  return text !== "" && styled(make(shape, text), { letters: text.length, longest });
}

/** Each word has a size of its own, so that the 3 of "Cost 3" can be read from afar. @param {string} text */
const cornerWords = (text) => text.split(/\s+/).map((word) => fitted("span", word));

/** @param {Card} card */
function picture({ face, name }) {
  if (face.figure)
    return make("span.picture.window", make("span.figure", face.figure), make("span.suit", face.emblem));
  if (face.pips > 1) {
    const pips = PIPS[face.pips - 2].map(([x, y]) => styled(make("span", face.emblem), { x, y }));
    return make("span.picture", make("span.pips", pips));
  }
  const sign = face.emblem || [...name.toUpperCase()][0];
  if (face.index && !face.title) return make("span.picture", make("span.sole", sign));
  return make("span.picture.window", fitted("span.medallion", sign));
}

/** @param {Card} card */
export function drawFace(card) {
  const { face } = card;
  const long = face.details.filter((detail) => !isShort(detail)).map((detail) => detail.join(" ").trim());
  const prose = [face.body, ...long].filter(Boolean).join("\n");
  const badges = face.details
    .filter(isShort)
    .map(([label, cell]) => make("span", make("small", label), cell));
  const index = () => fitted("span.index", face.index.split(/\s+/).join("\n"));
  const drawn = make(
    face.index ? "span.face.playing" : "span.face.titled",
    face.index ? [index(), index()] : fitted("span.title", face.title),
    make(
      "span.middle",
      picture(card),
      face.index && fitted("span.caption", face.title),
      fitted("span.prose", prose),
      badges.length > 0 && styled(make("span.badges", badges), { count: badges.length }),
    ),
    face.corners.map((text, place) => text !== "" && make(`span.corner.corner-${place}`, cornerWords(text))),
  );
  drawn.classList.toggle("pale", isPale(face.colour));
  drawn.classList.toggle("reversed", card.isReversed);
  return styled(drawn, { colour: face.colour });
}

/** All that a card shows, for those who do not see it. @param {Card} card */
export function describe(card) {
  const { face } = card;
  return [
    card.name + (card.copies > 1 ? `, ${card.copies} copies` : ""),
    card.isReversed && "reversed",
    ...face.corners,
    face.body,
    ...[...face.details, ...card.values].map((detail) => detail.join(" ")),
    card.playedBy && `from Seat ${card.playedBy}`,
  ]
    .filter(Boolean)
    .join(". ");
}

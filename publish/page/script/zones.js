// A zone and the cards in it.

import { button, byId, fill, having, make, openSheet, styled } from "page/dom.js";
import { describe, drawFace } from "page/faces.js";

const MOST_FANNED = 15;
const MOST_TAGGED = 6;

/** @param {number} seat */
export function seatDisc(seat) {
  return styled(make("span.disc", String(seat)), { seat });
}

/** @param {Card} card */
function tags(card) {
  return make(
    "span.tags",
    card.isReversed && make("span", "reversed"),
    card.values.map((value) => make("span", value.join(" "))),
  );
}

/** @param {Card} card */
function enlarged(card) {
  const copies = card.copies > 1 && make("span.copies", `×${card.copies}`);
  const drawn = make("span.card.large", drawFace(card), tags(card), copies);
  return having(drawn, { role: "img", "aria-label": describe(card) });
}

/** @param {Card} card */
export function showCard(card) {
  const isLong = card.face.body.length > 200;
  openSheet(card.name, make("div.gallery", enlarged(card)), isLong && make("p", card.face.body));
}

/** @param {Zone} zone */
function showZone(zone) {
  const open = zone.cards.flatMap((card) => (card.face ? [card] : [])).reverse();
  const hidden = zone.count - open.reduce((sum, card) => sum + card.copies, 0);
  const rest = hidden > 0 ? `${hidden} face down.` : zone.count === 0 && "It is empty.";
  openSheet(zone.name, make("div.gallery.many", open.map(enlarged)), rest && make("p", rest));
}

/** @param {Card} card @param {Zone} zone @param {Hands} hands */
function drawCard(card, zone, hands) {
  const hasCopies = card.copies > 1 && zone.lie !== "pile";
  const isTagged = zone.lie !== "pile" && zone.count <= MOST_TAGGED;
  const drawn = button(
    ".card",
    () => hands.card(card, zone),
    drawFace(card),
    tags(card),
    hasCopies && make("span.copies", `×${card.copies}`),
    isTagged && card.playedBy !== null && seatDisc(card.playedBy),
  );
  drawn.classList.toggle("target", card.isTarget);
  drawn.classList.toggle("chosen", card.isChosen);
  drawn.classList.toggle("stack", card.copies > 1);
  drawn.tabIndex = card.isTarget ? 0 : -1;
  drawn.onpointerenter = ({ pointerType }) => pointerType === "mouse" && fill(byId("peek"), enlarged(card));
  drawn.onpointerleave = () => fill(byId("peek"));
  /** @param {Event} event */
  const read = (event) => {
    event.preventDefault();
    showCard(card);
  };
  drawn.oncontextmenu = read;
  drawn.onkeyup = (event) => event.key === " " && read(event);
  const state = card.isChosen ? ". Chosen" : card.isTarget ? ". Can be chosen" : "";
  return having(drawn, { "aria-label": describe(card) + state });
}

/** A long fan is parted evenly. @param {HTMLElement[]} cards @param {Zone} zone */
function inLines(cards, zone) {
  const count = zone.lie === "fan" ? Math.ceil(cards.length / MOST_FANNED) : 1;
  const each = Math.ceil(cards.length / count);
  return Array.from({ length: count }, (_, line) => cards.slice(line * each, (line + 1) * each));
}

/** @param {Zone} zone @param {Hands} hands */
export function drawZone(zone, hands) {
  const shown = zone.lie === "pile" ? zone.cards.slice(-1) : zone.cards;
  const backs = (/** @type {number} */ count) => (zone.lie === "pile" ? 1 : Math.min(count, MOST_FANNED));
  const cards = shown.flatMap((card) =>
    card.face
      ? [drawCard(card, zone, hands)]
      : Array.from({ length: backs(card.copies) }, () => make("span.card.back")),
  );
  if (zone.lie === "pile" && zone.count > 1) cards[0].classList.add("stack");
  const act = () => (zone.isTarget ? hands.zone(zone) : showZone(zone));
  const name = button(
    ".name",
    act,
    zone.name.startsWith(zone.family)
      ? [make("span", zone.family), zone.name.slice(zone.family.length)]
      : zone.name,
    zone.count > 1 && make("b", String(zone.count)),
  );
  const count = `${zone.count} card${zone.count === 1 ? "" : "s"}`;
  having(name, { "aria-label": `${zone.name}, ${count}${zone.isTarget ? ". Can be chosen" : ""}` });
  const lines = inLines(cards.length ? cards : [make("span.card.empty")], zone).map((line) => {
    const laid = styled(make(`div.cards.${zone.lie}`, line), { count: line.length });
    laid.classList.toggle(
      "blind",
      shown.every((card) => !card.face),
    );
    laid.classList.toggle(
      "live",
      shown.some((card) => card.face && card.isTarget),
    );
    laid.onclick = ({ target }) => /** @type {Element} */ (target).matches(".back, .empty") && act();
    return laid;
  });
  const drawn = make("div.zone", name, lines);
  drawn.classList.toggle("target", zone.isTarget);
  drawn.classList.toggle("bare", zone.count === 0);
  return having(drawn, { role: "group", "aria-label": zone.name });
}

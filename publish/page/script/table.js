// The whole table: the other seats, what is shared, and the viewer's own seat.

import { byId, fill, having, make, styled } from "page/dom.js";
import { drawMap } from "page/map.js";
import { drawZone, seatDisc } from "page/zones.js";

const ZOOMS = [1.2, 1.1, 1, 0.92, 0.84, 0.76];
let size = 0;

/** @param {Seat} seat @param {Hands} hands @param {boolean} isAlone */
function drawSeat(seat, hands, isAlone) {
  if (isAlone && !seat.zones.length && !seat.values.length && (seat.score ?? "0") === "0") return null;
  const state = seat.isWinner ? "wins" : seat.isToMove && !isAlone && "to move";
  const plate = make(
    "h2.plate",
    having(seatDisc(seat.number), { "aria-hidden": "true" }),
    make("span.who", `Seat ${seat.number} `),
    make("small", seat.role),
    seat.score !== null && make("span.score", make("small", " Score "), seat.score),
    state && make("span.state", ` ${state}`),
  );
  const values = seat.values.map(([label, value]) => make("li", `${label} `, make("b", value)));
  const zones = seat.zones.map((zone) => drawZone(zone, hands));
  const drawn = make(
    "section.seat",
    make("div.head", plate, values.length > 0 && make("ul.values", values)),
    make("div.zones", zones),
  );
  drawn.classList.toggle("own", seat.isViewer);
  drawn.classList.toggle("to-move", Boolean(state));
  return styled(drawn, { seat: seat.number });
}

/** @param {Scene | undefined} scene @param {Hands} hands */
export function drawTable(scene, hands) {
  const table = byId("table");
  fill(byId("peek"));
  fill(
    byId("captions"),
    scene?.captions.map((text) => make("li", text)),
  );
  table.classList.toggle("mapped", Boolean(scene?.spots.length));
  if (!scene)
    return fill(
      table,
      make("div.curtain", make("span.card.back"), make("span.card.back"), make("span.card.back")),
    );
  const own = scene.seats.findIndex((seat) => seat.isViewer);
  const seats = scene.seats.map((seat) => drawSeat(seat, hands, scene.seats.length === 1));
  const others = own < 0 ? seats : [...seats.slice(own + 1), ...seats.slice(0, own)];
  const families = scene.shared.map((zones) =>
    styled(
      make(
        zones.length > 1 ? "div.family.many" : "div.family",
        zones.length > 1 && make("h3", zones[0].family),
        zones.map((zone) => drawZone(zone, hands)),
      ),
      { zones: zones.length },
    ),
  );
  return fill(
    table,
    others.length > 0 && make("div.others", others),
    scene.spots.length > 0 && drawMap(scene, hands),
    make("section.shared", make("h2.unseen", "In the middle"), families),
    seats[own],
  );
}

/** Makes the cards as large as lets all of the table show. Unless `afresh`, they only ever shrink. */
export function fitTable(/** @type {boolean} */ afresh) {
  const table = byId("table");
  if (afresh) size = 0;
  styled(table, { zoom: ZOOMS[size] });
  while (size < ZOOMS.length - 1 && table.scrollHeight > table.clientHeight)
    styled(table, { zoom: ZOOMS[++size] });
  byId("news").scrollTop = byId("news").scrollHeight;
}

/** Arrow keys go through all that is on the table, where Tab stops only at what matters. @param {KeyboardEvent} event */
export function followArrows(event) {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!step || event.altKey) return;
  event.preventDefault();
  const buttons = [...byId("table").querySelectorAll("button")].filter((each) => each.offsetParent);
  buttons
    .at((buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step) % buttons.length)
    ?.focus();
}

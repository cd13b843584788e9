// The map of a ruleset's `layout`: its spots, the lines between them and the markers on them.

import { having, make, styled } from "page/dom.js";
import { drawZone, seatDisc } from "page/zones.js";

/** How far down each row lies. Rows with no column in common interlock, as in a honeycomb. @param {Spot[]} spots */
function depths(spots) {
  const columns = (/** @type {number} */ row) => spots.filter((s) => s.row === row).map((s) => s.column);
  const found = [0];
  for (let row = 1; row <= Math.max(...spots.map((spot) => spot.row)); row++) {
    const [above, here] = [columns(row - 1), columns(row)];
    const beyond = columns(row - 2).some((column) => here.includes(column)) ? found[row - 2] + 1 : 0;
    const step = above.some((column) => here.includes(column)) ? 1 : 0.5;
    found.push(Math.max(found[row - 1] + step, beyond));
  }
  return found;
}

/** @param {Spot} spot */
const isMarked = (spot) => spot.markers.some((marker) => marker.isMain);

/** @param {Spot} spot @param {Hands} hands */
function drawSpot(spot, hands) {
  const markers = spot.markers.map(({ name, seat, isMain }) => {
    const marker = make("span.marker", seat !== null && seatDisc(seat), (seat === null || !isMain) && name);
    marker.classList.toggle("bare", seat !== null && isMain);
    return having(marker, { role: "img", "aria-label": seat === null ? name : `Seat ${seat}: ${name}` });
  });
  const zones = spot.zones.map((zone) => drawZone(zone, hands));
  const drawn = make(
    "div.spot",
    !spot.isZone && make("span.word", spot.word.replaceAll("_", " ")),
    zones,
    make("span.markers", markers),
  );
  drawn.classList.toggle("marked", isMarked(spot));
  drawn.classList.toggle("named", spot.isZone);
  return having(drawn, { role: "group", "aria-label": `Place ${spot.word}` });
}

/** @param {Scene} scene @param {Hands} hands */
export function drawMap({ spots, links }, hands) {
  const rows = depths(spots);
  const across = Math.max(...spots.map((spot) => spot.column)) + 1;
  const down = Math.max(...rows) + 1;
  const at = new Map(
    spots.map((s) => [s.word, { x: (s.column + 0.5) / across, y: (rows[s.row] + 0.5) / down }]),
  );
  const marked = new Set(spots.filter(isMarked).map((spot) => spot.word));
  const svg = (/** @type {string} */ tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const lines = having(svg("svg"), { "aria-hidden": "true" });
  const middles = new Set();
  const labels = links.map(({ start, end, label }) => {
    const [from, to] = [start, end].map((word) => at.get(word) ?? { x: 0, y: 0 });
    const isLit = marked.has(start) || marked.has(end);
    const [x1, y1, x2, y2] = [from.x, from.y, to.x, to.y].map((share) => `${share * 100}%`);
    lines.append(having(svg("line"), { x1, y1, x2, y2, class: isLit ? "lit" : "" }));
    const along = (/** @type {number} */ share) => ({
      x: from.x + (to.x - from.x) * share,
      y: from.y + (to.y - from.y) * share,
    });
    // Where two lines cross at their middles, the second's label stands aside.
    const middle = Object.values(along(0.5))
      .map((share) => share.toFixed(2))
      .join();
    const place = along(middles.has(middle) ? 0.8 : 0.5);
    middles.add(middle);
    const ends = make("span.unseen", `, from ${start} to ${end}`);
    return label !== "" && styled(make(isLit ? "span.path.lit" : "span.path", label, ends), place);
  });
  const drawn = make(
    spots.some((spot) => spot.zones.length > 0) ? "div.map.with-cards" : "div.map",
    lines,
    spots.map((spot) => styled(drawSpot(spot, hands), { ...at.get(spot.word) })),
    labels,
  );
  return having(styled(drawn, { across, down }), { role: "group", "aria-label": "The map" });
}

// What is asked of the player, the buttons that answer it, and the news.

import { button, byId, fill, having, make, paragraphs } from "page/dom.js";

const MOST_NEWS = 60;

/** @param {Choices} choices @param {(order: Order) => void} give */
function choiceButtons({ buttons, barred, canGoBack }, give) {
  return [
    ...buttons.map(({ number, label, note, about, isLastResort }) =>
      having(
        button(
          isLastResort ? ".resort" : ".move",
          () => give({ do: "press", number }),
          label,
          note && make("small", ` ${note}`),
        ),
        { title: about },
      ),
    ),
    ...barred.map(({ action, label }) =>
      having(
        button(".barred", () => give({ do: "explain", action }), label),
        { "aria-label": `${label}: not now. Ask why` },
      ),
    ),
    canGoBack && button(".back", () => give({ do: "back" }), "Back"),
  ];
}

/** @param {Reply} reply @param {(order: Order) => void} give @returns {[string, (HTMLElement | false)[]]} */
function prompt({ turn, choices, result, scene }, give) {
  if (choices) return [choices.question, choiceButtons(choices, give)];
  if (turn?.kind === "bot" && scene?.seats[turn.seat - 1].isViewer) return ["You have no choice…", []];
  if (turn?.kind === "bot") return [`Seat ${turn.seat} is thinking…`, []];
  if (turn) {
    const ready = button(".move", () => give({ do: "ready" }), `I am Seat ${turn.seat}: show my cards`);
    return [`Pass the screen to Seat ${turn.seat}.`, [ready]];
  }
  const buttons = [
    button(".ending", () => byId("download").click(), "Download my game"),
    button("", () => byId("show-notes").click(), "Leave a note"),
    button("", () => byId("new-game").click(), "New game"),
  ];
  return [result ?? "The game cannot go on.", buttons];
}

/** @param {Reply} reply @param {(order: Order) => void} give */
export function drawDock(reply, give) {
  const [question, buttons] = prompt(reply, give);
  fill(byId("question"), question);
  fill(byId("buttons"), buttons);
  byId("typing").hidden = !reply.choices?.more;
  fill(byId("typing-label"), reply.choices?.more);
  byId("dock").dataset.turn = reply.turn?.kind ?? "over";
}

/** @param {Reply} reply @param {boolean} isOwnDoing Whether the player has seen all the news before this. */
export function tellNews({ news = [], isWiped }, isOwnDoing) {
  const feed = byId("news");
  if (isWiped) fill(feed);
  if (news.length === 0) return;
  for (const [place, told] of [...feed.children].reverse().entries()) {
    if (place >= MOST_NEWS) told.remove();
    else if (isOwnDoing) told.classList.add("old");
  }
  feed.append(make("div", paragraphs(news)));
}

/** It stays until it is dismissed. @param {string} text @param {...HTMLElement} extras */
export function warn(text, ...extras) {
  const warning = make(
    "p",
    make("span", text),
    extras,
    button("", () => warning.remove(), "Dismiss"),
  );
  byId("warnings").append(warning);
}

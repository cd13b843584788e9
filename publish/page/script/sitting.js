// One game at this screen: it gives the worker each order, and shows and keeps what comes back.

import { drawDock, tellNews, warn } from "page/dock.js";
import { button, byId, fill, make, openSheet, paragraphs } from "page/dom.js";
import { send } from "page/engine.js";
import { download, keep, recall } from "page/storage.js";
import { drawTable, fitTable } from "page/table.js";
import { showCard } from "page/zones.js";

const BOT_PAUSE = 700;
const NOT_KEPT = "This browser will not keep your game. Download it before you leave or reload the page.";

export class Sitting {
  /** @type {Reply} */
  shown = {};
  save = "";
  /** @type {Promise<unknown> | null} */
  #underWay = null;
  #isKept = true;
  #botTimer = 0;

  /** @param {GameData} game */
  constructor(game) {
    this.game = game;
  }

  /** Gives whether a game was under way. */
  async open() {
    await send({ game: this.game });
    const save = recall(this.game.key);
    const reply = await send({ order: { do: "open", save } });
    this.#record(reply);
    if (save && reply.isSaveRefused) {
      const rescue = button("", () => download(this.game.name, save), "Download it");
      warn("The game that this browser kept cannot be opened, so this is a new one.", rescue);
    }
    this.#follow(reply, true);
    this.#setUnderWay(null);
    return Boolean(reply.canUndo);
  }

  /** Gives nothing while another order is under way, since it was aimed at a table that is about to change. */
  async give(/** @type {Order} */ order) {
    if (this.#underWay) return;
    clearTimeout(this.#botTimer);
    if (order.do === "hint") fill(byId("said"), "Thinking…");
    const asked = this.ask(order);
    this.#setUnderWay(asked);
    const reply = await asked;
    this.#setUnderWay(null);
    if (reply) this.#follow(reply, order.do !== "advance");
    return reply;
  }

  /** For what holds good whatever a bot is about to do. @param {Order} order */
  async interrupt(order) {
    await this.#underWay;
    await this.give(order);
  }

  /** For what moves nothing, and so may wait its turn behind a bot. @param {Order} order */
  async ask(order) {
    try {
      const reply = await send({ order });
      this.#record(reply);
      return reply;
    } catch (error) {
      warn(`Something went wrong in Cardwright. Your game is kept: reload the page to go on. (${error})`);
    }
  }

  /** @param {"why" | "log" | "look"} command @param {string} title */
  async explain(command, title) {
    const reply = await this.ask({ do: command });
    if (reply?.said) openSheet(title, make(`div.told.${command}`, paragraphs(reply.said)));
  }

  /** @param {string} text */
  async note(text) {
    const reply = await this.ask({ do: "note", text });
    const lines = [...(reply?.notes ?? []), ...(reply?.said ?? []).map((line) => line.text)];
    fill(
      byId("note-list"),
      lines.map((line) => make("li", line)),
    );
    return reply?.said?.length === 0;
  }

  /** Lets a bot move, if it is one's turn and the table is in view. */
  goOn() {
    clearTimeout(this.#botTimer);
    if (this.shown.turn?.kind !== "bot" || document.body.classList.contains("reading")) return;
    this.#botTimer = setTimeout(() => this.give({ do: "advance" }), byId("quick").checked ? 0 : BOT_PAUSE);
  }

  /** @param {Promise<unknown> | null} asked */
  #setUnderWay(asked) {
    this.#underWay = asked;
    byId("table").setAttribute("aria-busy", String(asked !== null));
  }

  /** @param {Reply} reply */
  #record({ save, failure }) {
    if (failure) warn("A rule failed. Please send your game to the designer.", make("pre", failure));
    if (!save) return;
    this.save = save;
    const isKept = keep(this.game.key, save);
    if (this.#isKept && !isKept) warn(NOT_KEPT);
    this.#isKept = isKept;
  }

  /** @param {Reply} reply @param {boolean} isOwnDoing */
  #follow(reply, isOwnDoing) {
    fill(byId("said"), paragraphs(reply.said ?? []));
    if (reply.news) this.#draw(reply, isOwnDoing);
    this.goOn();
  }

  /** @param {Reply} reply @param {boolean} isOwnDoing */
  #draw(reply, isOwnDoing) {
    const hadFocus = Boolean(document.activeElement?.closest("#table, #dock"));
    this.shown = reply;
    if (reply.isWiped) for (const id of ["sheet-title", "sheet-body", "note-list"]) fill(byId(id));
    if (reply.isWiped) byId("sheet").close();
    drawTable(reply.scene, {
      card: (card, zone) => this.#touch(card, zone),
      zone: ({ number }) => this.give({ do: "point", kind: "zone", number }),
    });
    drawDock(reply, (order) => this.give(order));
    tellNews(reply, isOwnDoing);
    fitTable(Boolean(reply.isWiped));
    byId("undo").disabled = !reply.canUndo;
    byId("hint").disabled = !reply.choices;
    for (const id of ["why", "log", "show-notes", "as-text"])
      byId(id).disabled = reply.turn?.kind === "hand-over";
    if (hadFocus) this.focus();
    if (!document.querySelector("#table .chosen"))
      document.querySelector(".live")?.scrollIntoView({ block: "nearest" });
  }

  /** Puts the keyboard on the first thing that can be chosen. */
  focus() {
    const ways = ["#table .card.target", "#buttons .move", "#question"];
    const first = ways.map((way) => document.querySelector(way)).find(Boolean);
    /** @type {HTMLElement} */ (first).focus({ preventScroll: true });
  }

  /** @param {Card} card @param {Zone} zone */
  async #touch(card, zone) {
    if (!this.shown.choices) return showCard(card);
    if (zone.isTarget && !card.isTarget) return this.give({ do: "point", kind: "zone", number: zone.number });
    if (card.isChosen) return this.give({ do: "back" });
    const reply = await this.give({ do: "point", kind: "card", number: card.number });
    if (reply?.said?.length === 0) showCard(card);
    else if (reply?.said) byId("said").append(button("", () => showCard(card), "Read the card"));
  }
}

// The buttons around the table.

import { byId } from "page/dom.js";
import { Sitting } from "page/sitting.js";
import { download, keep, recall } from "page/storage.js";
import { fitTable, followArrows } from "page/table.js";

/** Sets the table for a game, once the engine has started. @param {GameData} game */
export async function sitDown(game) {
  const sitting = new Sitting(game);
  const isUnderWay = await sitting.open();

  /** @param {boolean} isReading */
  function read(isReading) {
    document.body.classList.toggle("reading", isReading);
    if (isReading) byId("rules-title").focus();
    else {
      fitTable(true);
      sitting.focus();
    }
    sitting.goOn();
  }

  const clicks = {
    play: () => read(false),
    "show-rules": () => read(true),
    why: () => sitting.explain("why", "Why"),
    log: () => sitting.explain("log", "The game so far"),
    hint: () => sitting.give({ do: "hint" }),
    undo: () => sitting.interrupt({ do: "undo" }),
    "show-more": () => byId("more").showModal(),
    "show-notes": () => {
      byId("notes").showModal();
      byId("note").focus();
      sitting.note("");
    },
    "keep-note": async () => {
      if (await sitting.note(byId("note").value)) byId("note").value = "";
    },
    download: () => download(game.name, sitting.save),
    "as-text": () => sitting.explain("look", "The table as text"),
    "new-game": () => {
      if (
        sitting.shown.canUndo &&
        !confirm("Start a new game? Unless you have downloaded this one, it is lost.")
      )
        return;
      byId("more").close();
      sitting.interrupt({ do: "open", save: null });
    },
    quick: () => void keep("quick", String(byId("quick").checked)),
  };
  for (const [id, onClick] of Object.entries(clicks)) byId(id).onclick = onClick;
  window.onresize = () => fitTable(true);
  byId("table").onkeydown = followArrows;
  byId("typing").onsubmit = (event) => {
    event.preventDefault();
    sitting.give({ do: "type", text: byId("typed").value });
    byId("typed").value = "";
  };
  byId("quick").checked = recall("quick") === "true";
  byId("loading").textContent = "The table is ready.";
  byId("play").disabled = false;
  if (isUnderWay) read(false);
}

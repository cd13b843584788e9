// Keeping a game in the browser, and handing it over as a file.

import { having, make } from "page/dom.js";

/** Each tab keeps its own game, and a new tab takes up the latest. */
const STORES = /** @type {const} */ (["sessionStorage", "localStorage"]);

/** @param {string} key */
export function recall(key) {
  for (const store of STORES) {
    try {
      const text = window[store].getItem(`cardwright/${key}`);
      if (text !== null) return text;
    } catch {
      // `keep` will find the same, and the player is told then.
    }
  }
  return null;
}

/** Gives whether it is kept everywhere. @param {string} key @param {string} text */
export function keep(key, text) {
  const outcomes = STORES.map((store) => {
    try {
      window[store].setItem(`cardwright/${key}`, text);
      return true;
    } catch {
      return false;
    }
  });
  return outcomes.every(Boolean);
}

/** @param {string} name @param {string} save */
export function download(name, save) {
  const href = URL.createObjectURL(new Blob([save], { type: "application/json" }));
  const day = new Date().toISOString().slice(0, 10);
  const stem = name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  having(make("a"), { href, download: `${stem.slice(0, 60)}-${day}.json` }).click();
}

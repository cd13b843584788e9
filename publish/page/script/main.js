// Starts the page. Until this is done, the rules are there to read.

import { sitDown } from "page/controls.js";
import { byId } from "page/dom.js";
import { startEngine } from "page/engine.js";

try {
  await startEngine();
  await sitDown(JSON.parse(byId("game").textContent ?? ""));
} catch (error) {
  byId("loading").textContent = `The game could not start here. Try an up-to-date browser. (${error})`;
}

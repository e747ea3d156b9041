// The frame of a game's lab. What is in it comes from games/<id>/lab.js.

import { fetchGame } from "../connection/api.js";
import { findPreset, loadGame } from "../game-view/load.js";
import { stylesheetsLoaded } from "../parts/stylesheet.js";
import { Problem } from "../protocol/problem.js";
import { el } from "../shell/dom.js";
import { lettering } from "../shell/lettering.js";
import { gameUrl, labPage, linkButton } from "../shell/links.js";

/** @import { OpenLab } from "../games/game.js" */
/** @import { GameInfo } from "../protocol/messages.js" */

/** @type {import("../shell/page.js").OpenPage} */
export async function open(id, query) {
  const info = await fetchGame(id);
  if (!info.lab || !labPage(info)) {
    const elsewhere = info.lab ? ` Run “tickproof lab ${info.id}” on the command line.` : "";
    throw new Problem("not_found", `${info.title} has no lab in the browser.${elsewhere}`);
  }
  const [game, openLab] = await Promise.all([loadGame(info), loadLab(info)]);
  await stylesheetsLoaded();
  const { title, about } = info.lab;
  const content = el(
    "div",
    { class: "lab" },
    el(
      "div",
      { class: "page-head" },
      el("h1", {}, lettering(title)),
      el("p", {}, about),
      linkButton(`Play ${info.title}`, gameUrl("play", info)),
    ),
    openLab(info, game, query),
  );
  content.style.setProperty("--game", game.colour(findPreset(info, null).config));
  return { title: `${title}: ${info.title}`, content };
}

/**
 * @param {GameInfo} info
 * @returns {Promise<OpenLab>}
 */
async function loadLab(info) {
  try {
    return (await import(`../games/${info.id}/lab.js`)).default;
  } catch (error) {
    const cause = Problem.from(error).message;
    throw new Problem("game_missing", `The lab of ${info.title} did not load. ${cause}`);
  }
}

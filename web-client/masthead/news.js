// Tells the player, under the masthead, of a change to their account that they may not expect.

import { loadStylesheet } from "../parts/stylesheet.js";
import { button, el, fill } from "../shell/dom.js";

/** @import { Identity, News } from "../identity/player.js" */

const styled = loadStylesheet(new URL("news.css", import.meta.url));

/** @type {Record<News, [beforeName: string, afterName: string]>} */
const WORDS = {
  sign_in_name: ["Your name is now ", ". Use it when you sign in: the old one no longer works."],
  renamed: ["Your name was changed to ", ", by a moderator or on another device."],
  replaced: ["The account that this browser had no longer exists. You now play as ", "."],
};

/**
 * @param {HTMLElement} holder
 * @param {Identity & {news: News}} player
 * @param {() => void} dismiss
 */
export async function showNews(holder, { news, name }, dismiss) {
  await styled;
  const [before, after] = WORDS[news];
  const text = el("p", {}, before, el("strong", {}, el("bdi", {}, name)), after);
  fill(holder, el("div", { class: "name-news" }, text, button({ class: "button" }, dismiss, "OK")));
}

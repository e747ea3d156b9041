import { fetchGame } from "../connection/api.js";
import { findPreset } from "../game-view/load.js";
import { presetLinks } from "../levels/pickers.js";
import { copyMomentButton } from "../replay/moment-link.js";
import { openViewer } from "../replay/viewer.js";
import { el } from "../shell/dom.js";
import { gameUrl } from "../shell/links.js";

/** @type {import("../shell/page.js").OpenPage} */
export async function open(id, query) {
  const info = await fetchGame(id);
  const preset = findPreset(info, query.get("preset"));
  const tabs = presetLinks(info, info.presets, preset.id, (each) => gameUrl("demo", info, each));
  const play = gameUrl("play", info, preset.id);

  const content = await openViewer(info, { demo: { game: id, preset: preset.id } }, query, {
    kind: "The bot",
    intro: [
      el("p", {}, "The built-in bot sees only what a player sees. Speed it up to the finish."),
    ],
    options: [
      el("div", {}, tabs, el("p", { class: "footnote" }, preset.about)),
      el(
        "div",
        { class: "actions" },
        el("a", { class: "button primary", href: play }, `Play ${info.title}`),
        copyMomentButton(),
      ),
    ],
    side: ownBot(id, preset.id),
  });
  return { title: `The bot plays ${info.title}`, content };
}

/**
 * @param {string} game
 * @param {string} preset
 */
function ownBot(game, preset) {
  const steps = [
    ["Record a run like this", `tickproof bot ${game} --preset ${preset} --out run.json`],
    ["Check its score", "tickproof verify run.json"],
    ["Drive the game from your own program", `tickproof play ${game}`],
  ].flatMap(([does, command]) => [el("dt", {}, does), el("dd", {}, el("code", {}, command))]);
  return el(
    "section",
    { class: "proof panel" },
    el("h2", { class: "eyebrow" }, "From the command line"),
    el("dl", {}, ...steps),
  );
}

import { fetchGame, fetchRun, replayUrl } from "../connection/api.js";
import { Problem } from "../connection/problem.js";
import { findPreset } from "../games/game.js";
import { urlOfRequest } from "../play/run-request.js";
import { openViewer } from "../replay/viewer.js";
import { copyButton } from "../shell/copy-button.js";
import { el } from "../shell/dom.js";
import { dateText, scoreWithUnit } from "../shell/figures.js";
import { icon } from "../shell/icons.js";
import { gameUrl } from "../shell/links.js";

/** @import { GameInfo, StoredRun } from "../connection/messages.js" */

/** @type {import("../shell/app.js").OpenPage} */
export async function open(id, query) {
  const run = await fetchRun(id);
  if (run.state !== "ended") throw new Problem("sealed", "Its replay opens here when it ends.");
  const info = await fetchGame(run.game);
  // A stored run outlives its preset.
  const preset = info.presets.find((each) => each.id === run.preset);
  const score = scoreWithUnit(run.scores[0], info.score);
  const kind = run.kind === "practice" ? "practice, not ranked" : "played live";
  /** @type {(label: string, href: string, look?: string) => HTMLElement} */
  const link = (label, href, look = "") => el("a", { class: `button ${look}`, href }, label);

  const content = await openViewer(info, { run: run.id }, query, {
    kind: "Replay",
    intro: [
      el("p", { class: "replay-claim" }, el("bdi", {}, run.player.name), " ", el("b", {}, score)),
      el(
        "p",
        {},
        `${preset?.title ?? run.preset}, ${kind}, `,
        el("time", { datetime: run.finished_at }, dateText(run.finished_at)),
      ),
    ],
    options: [
      el(
        "div",
        { class: "actions" },
        link(`Play ${info.title}`, gameUrl("play", info, preset?.id), "primary"),
        link("Leaderboard", gameUrl("boards", info, preset?.id)),
        link("Practise this seed", practiceUrl(info, run, preset?.id ?? null)),
        copyButton("Copy link", () => location.href),
      ),
    ],
    side: proof(run),
  });
  return { title: `${run.player.name}: ${score} in ${info.title}`, content };
}

/**
 * The same seed deals the same game only under the same rules, so those go along too.
 * @param {GameInfo} info
 * @param {StoredRun} run
 * @param {string | null} presetId
 */
function practiceUrl(info, { seed, config }, presetId) {
  const preset = findPreset(info, presetId);
  const changes = info.ranges
    .filter(({ key }) => key in config && config[key] !== preset.config[key])
    .map(({ key }) => [key, config[key]]);
  const request = { game: info.id, preset: preset.id, seed, config: Object.fromEntries(changes) };
  return urlOfRequest(info, request);
}

/** @param {StoredRun} run */
function proof(run) {
  const file = `tickproof-${run.id}.json`;
  const command = `tickproof verify ${file}`;
  /** @type {(term: string, note: string, value: string) => HTMLElement[]} */
  const fact = (term, note, value) => [
    el("dt", {}, term, " ", el("small", {}, note)),
    el("dd", {}, el("code", {}, value)),
  ];
  return el(
    "section",
    { class: "proof panel" },
    el("h2", { class: "eyebrow" }, "The proof"),
    el(
      "dl",
      {},
      ...fact("Commitment", "The seed’s SHA-256, sent before the first move.", run.commitment),
      ...fact("Seed", "Decided all that was random.", run.seed),
      ...fact("Check it", "Plays the file again, with no server.", command),
    ),
    el(
      "div",
      { class: "actions" },
      el(
        "a",
        { class: "button", href: replayUrl(run.id), download: file },
        icon("download"),
        "Download replay",
      ),
      copyButton("Copy command", () => command),
    ),
    el("p", { class: "footnote" }, "A replay proves a run was legal, not that a human played it."),
  );
}

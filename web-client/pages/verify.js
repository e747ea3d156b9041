import { fetchGames } from "../connection/api.js";
import { Problem } from "../connection/problem.js";
import { verifyReplay } from "../connection/replays.js";
import { createDropZone } from "../files/drop-zone.js";
import { FileQueue } from "../files/file-queue.js";
import { pageHead } from "../files/page-head.js";
import { refusal } from "../files/refusals.js";
import { Screening } from "../files/screening.js";
import { playedOn } from "../files/settings.js";
import { checkSendable } from "../files/text.js";
import { LIMIT_OF_PROOF } from "../replay/proof.js";
import { button, el } from "../shell/dom.js";
import { clockText, scoreWithUnit } from "../shell/figures.js";
import { icon } from "../shell/icons.js";

/** @import { Job } from "../files/file-queue.js" */

/** Leaves the page some of the browser's six connections for watching. */
const AT_ONCE = 3;
const ENDS = { finished: "Finished", quit: "Quit", limit: "Stopped at a limit" };

/** @type {import("../shell/app.js").OpenPage} */
export async function open() {
  const games = await fetchGames();
  const page = el("div", { class: "files" });
  const screening = new Screening(page);

  /** @type {Job["work"]} */
  async function work(file, progress) {
    await checkSendable(file);
    const verdict = await verifyReplay(file, progress);
    const info = games.find(({ id }) => id === verdict.game);
    if (!info) throw new Problem("game_missing", "The server has a new game. Reload this page.");
    const setting = await playedOn(file, info);
    const watch = () => screening.show({ file, info, verdict, setting });
    const name = el("span", { class: "unseen" }, ` ${file.name}`);
    return {
      tone: "good",
      label: "Valid",
      headline: `${scoreWithUnit(verdict.scores[0], info.score)} in ${setting}`,
      notes: [`${ENDS[verdict.reason]} after ${clockText(verdict.end)}.`],
      actions: [button({ class: "button" }, watch, icon("play"), "Watch", name)],
    };
  }
  /** @type {Job["explain"]} */
  const explain = (problem) => refusal(problem, "Invalid");
  const queue = new FileQueue({ title: "Verdicts", atOnce: AT_ONCE, work, explain });

  page.append(
    pageHead(
      "Verify",
      "Replay files",
      "The server plays each file again from its seed and inputs, and says whether it gets the ",
      "same score. Nothing is stored, and you need no account.",
    ),
    createDropZone("Drop replay files anywhere", "One or many, up to 32 MiB each.", (files) => {
      screening.close();
      queue.add(files);
    }),
    queue.element,
    el(
      "p",
      { class: "footnote" },
      `${LIMIT_OF_PROOF} With no server, `,
      el("code", {}, "tickproof verify FILE"),
      " gives the same verdict. To put a run on a board, ",
      el("a", { href: "/submit" }, "hand it in on a ticket"),
      ".",
    ),
  );
  return { title: "Verify replays", content: el("div", {}, page, screening.element) };
}

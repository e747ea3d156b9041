// Plays a recorded run through its game's own renderer.

import { stretchesOf } from "../connection/replays.js";
import { loadGame } from "../game-view/load.js";
import { el } from "../shell/dom.js";
import { onEveryFrame, reducedMotion } from "../shell/motion.js";
import { loading, problemNotice, retryButton } from "../shell/notice.js";
import { Playback } from "../timeline/playback.js";
import { createStepper } from "./following.js";
import { InputList } from "./input-list.js";
import { keepInAddress, linkTo } from "./moment-link.js";
import { Playhead } from "./playhead.js";
import { attachShortcuts } from "./shortcuts.js";
import { Transport } from "./transport.js";
import { ViewerLayout } from "./viewer-layout.js";

/** @import { Source } from "../connection/replays.js" */
/** @import { GameInfo } from "../protocol/messages.js" */
/** @import { ViewerPage } from "./viewer-layout.js" */

/** Any faster, and the sounds run together into noise. */
const FASTEST_AUDIBLE = 2;
const LONGEST_RUN_MS = 365 * 24 * 3_600_000;

/**
 * @param {GameInfo & {seats?: number}} info
 * @param {Source} source
 * @param {URLSearchParams | null} query `t` opens the run paused at that game time, and follows
 *   the playhead; null for a run that has no address
 * @param {ViewerPage} page what goes around it
 * @param {AbortSignal} [signal] for a page that outlives its viewer
 */
export async function openViewer(info, source, query, page, signal) {
  const asked = query?.get("t") ?? "";
  const startMs = /^\d+$/.test(asked) ? Math.min(Number(asked), LONGEST_RUN_MS) : null;
  const game = await loadGame(info);
  const playback = await Playback.open(stretchesOf(source), game.folding, startMs ?? 0);
  const turnBased = info.real_time === false;
  playback.finishesMoves = turnBased;
  // A duel between two sides has no inputs, as it follows from its setup alone.
  const hasInputs = !page.names;
  const skipping = el("input", { type: "checkbox", checked: turnBased && hasInputs });
  const pauseSwitch = el(
    "label",
    { class: "replay-switch" },
    skipping,
    "Skip the pauses between moves",
  );
  playback.prefetch();

  const playing = startMs === null && !reducedMotion.matches;
  const playhead = new Playhead(playback, playing, query ? keepInAddress : () => {});
  if (query) linkTo(playback);
  const transport = new Transport(playhead, info.score);
  const inputs = new InputList(playhead, info.seats ?? 1, game);
  const layout = new ViewerLayout(info, game, playback.config, {
    ...page,
    label: `Replay of ${info.title}`,
    bar: transport.element,
    inputs: hasInputs ? inputs.element : undefined,
    options: [turnBased && hasInputs && pauseSwitch, ...page.options],
  });
  layout.canvas.addEventListener("click", () => playhead.toggle());
  layout.tools.append(...attachShortcuts(playhead, { mute: () => layout.mute.click(), signal }));

  const holdUp = () =>
    playback.problem ? problemNotice("h2", playback.problem, retryButton(retry)) : loading();
  const retry = () => playback.seek(playback.t);
  const step = createStepper(playback, game);
  onEveryFrame((now, elapsedMs) => {
    const scene = step(playhead.gameTimeFor(elapsedMs), skipping.checked);
    const over = playhead.atEnd && !playback.waiting;
    layout.draw(scene, now, { audible: playhead.speed <= FASTEST_AUDIBLE, over });
    layout.cover(playback.problem ?? playback.waiting, holdUp);
    transport.refresh();
    inputs.refresh();
  }, signal);
  return layout.element;
}

// The address of what the page's viewer is showing.

import { copyButton } from "../shell/copy-button.js";

/** @import { Playback } from "../timeline/playback.js" */

/** @type {Playback | null} a page has one address, so one viewer at most is named by it */
let shown = null;

/** @param {Playback} playback */
export function linkTo(playback) {
  shown = playback;
}

/** @param {number | null} t */
function urlAt(t) {
  const url = new URL(location.href);
  if (t === null) url.searchParams.delete("t");
  else url.searchParams.set("t", String(t));
  return url.href;
}

/** @param {number | null} t where the playhead rests, or null while it plays */
export const keepInAddress = (t) => history.replaceState(null, "", urlAt(t));

/**
 * The "Copy link" button. The link has the playhead's time, unless the run has played to its end.
 */
export const copyMomentButton = () =>
  copyButton("Copy link", () =>
    shown && shown.t < shown.end ? urlAt(Math.floor(shown.t) || null) : location.href,
  );

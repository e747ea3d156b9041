// The question before a hint in a ranked run. It is loaded when it is first asked.

import { rankWords } from "../parts/rank-words.js";
import { focusStage } from "../parts/stage.js";
import { openDialog } from "../shell/dialog.js";
import { el } from "../shell/dom.js";
import { submitButton } from "../shell/form.js";

/**
 * @param {string | undefined} terms what else there is to know before taking one
 * @param {() => void} take
 */
export function askForHint(terms, take) {
  // A dialog is open already if Hint was pressed twice while this module was loading.
  if (document.querySelector("dialog[open]")) return;
  const dialog = openDialog(
    {
      title: ["Take a hint?"],
      submit: submitButton("Show the hint", "primary"),
      send: async () => take(),
    },
    el("p", {}, `This run then becomes practice, and ${rankWords.loss}.`),
    terms && el("p", {}, terms),
  );
  // Focus would go back to the button, which would swallow the game's Space and Enter.
  dialog.addEventListener("close", focusStage);
}

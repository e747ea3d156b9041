// The "Check it yourself" button. The code of the check is loaded only when it is pressed.

import { Problem } from "../protocol/problem.js";
import { button, el } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { openPanel } from "../shell/modal.js";
import { problemNotice } from "../shell/notice.js";

/** @import { Check } from "./dialog.js" */

const LABEL = "Check it yourself";

/**
 * The error for a failed import. It advises a reload, since a browser may remember the failure
 * until then.
 */
export const codeMissing = () =>
  Promise.reject(
    new Problem(Problem.unreachable().code, "The checker did not load. Reload this page."),
  );

/** @param {() => Promise<Check>} load */
export function checkButton(load) {
  let loading = false;
  async function open() {
    if (loading) return;
    loading = true;
    try {
      const parts = Promise.all([import("./dialog.js"), load()]);
      const [{ openCheck }, check] = await parts.catch(codeMissing);
      openCheck(el("h2", {}, LABEL), check);
    } catch (error) {
      const reload = button({ class: "button primary" }, () => location.reload(), "Reload");
      openPanel(el("h2", {}, LABEL), problemNotice("h3", Problem.from(error), reload));
    }
    loading = false;
  }
  return button({ class: "button check-button" }, open, icon("shield"), LABEL);
}

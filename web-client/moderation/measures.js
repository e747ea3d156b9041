// What a moderator can do to a run or a player, as buttons that ask for a reason first.

import { openDialog } from "../shell/dialog.js";
import { button, el, fill } from "../shell/dom.js";
import { field, submitButton } from "../shell/form.js";
import { icon } from "../shell/icons.js";
import { announce, callAsModerator } from "./moderator.js";

/** @import { Account, Entry, Measure, Player, StoredRun } from "../connection/messages.js" */
/** @typedef {{player: Player, run?: string | null, name?: string | null}} Subject */

/** @type {Record<Measure, {label: string, does: string}>} */
const MEASURES = {
  void: {
    label: "Void run",
    does: "The run leaves every board, and the player’s next best takes its place. It still plays.",
  },
  restore: { label: "Restore run", does: "The run counts on its boards again." },
  rename: { label: "Rename", does: "The new name shows everywhere at once." },
  ban: {
    label: "Ban",
    does: "The player leaves every board, and can neither play nor hand in scores. Runs are kept.",
  },
  unban: { label: "Unban", does: "The player and their runs return to the boards." },
  "clear-password": {
    label: "Clear password",
    does: "The player can set a new one where they are still signed in. There is no undo.",
  },
};

/**
 * @param {Measure} measure
 * @param {Subject} subject
 * @param {string} [label]
 */
export function measureButton(measure, subject, label = MEASURES[measure].label) {
  // A button that turns into its opposite is another button, as its listener differs.
  const key = [measure, subject.player.id, subject.player.name, subject.run].join();
  return button({ class: "button", "data-key": key }, () => ask([measure], subject), label);
}

/** @param {StoredRun} run */
export const runButton = ({ id, player, voided }) =>
  measureButton(voided ? "restore" : "void", { player, run: id }, voided ? "Restore" : "Void");

/** @param {Player & Partial<Account>} player A profile does not say whether it has a password. */
export const playerButtons = (player) => [
  measureButton("rename", { player }),
  measureButton(player.banned ? "unban" : "ban", { player }),
  player.has_password !== false && measureButton("clear-password", { player }),
];

/** @param {Entry} entry */
export function entryTool({ player, run }) {
  const label = `Moderate ${player.name}`;
  return button(
    { class: "tool", "aria-label": label, title: "Moderate", "data-key": `${run} ${player.name}` },
    () => ask(["void", "rename", "ban"], { player, run }),
    icon("shield"),
  );
}

/**
 * @param {Measure[]} measures to choose from
 * @param {Subject} subject
 */
function ask(measures, { player, run, name: proposed }) {
  let [measure] = measures;
  const does = el("p");
  const name = field("New name", { value: proposed }, "Leave it empty for a made-up one.");
  const reason = field(
    "Reason",
    { autocapitalize: "sentences", maxlength: 300 },
    "Only moderators see it.",
  );
  const submit = submitButton("", "primary");

  /** @param {Measure} chosen */
  function choose(chosen) {
    measure = chosen;
    fill(does, MEASURES[measure].does);
    fill(submit, MEASURES[measure].label);
    name.element.hidden = measure !== "rename";
  }

  async function send() {
    const ofRun = measure === "void" || measure === "restore";
    const path = ofRun ? `/runs/${run}` : `/players/${player.id}`;
    await callAsModerator("POST", `${path}/${measure}`, {
      reason: reason.input.value.trim() || undefined,
      name: (measure === "rename" && name.input.value.trim()) || undefined,
    });
    announce();
  }

  choose(measure);
  const title = [measures.length > 1 ? "Moderate" : MEASURES[measure].label, ": "];
  openDialog(
    {
      title: [...title, el("bdi", {}, player.name)],
      submit,
      send,
      blame: { name_taken: name.input, bad_name: name.input },
    },
    measures.length > 1 && choices(measures, choose),
    does,
    name.element,
    reason.element,
  );
}

/**
 * @param {Measure[]} measures
 * @param {(measure: Measure) => void} choose
 */
function choices(measures, choose) {
  const options = measures.map((measure, index) => {
    const radio = el("input", { type: "radio", name: "measure", checked: index === 0 });
    radio.addEventListener("change", () => choose(measure));
    return el("label", { class: "choice" }, radio, MEASURES[measure].label);
  });
  return el("div", { class: "choices", role: "radiogroup", "aria-label": "Action" }, ...options);
}

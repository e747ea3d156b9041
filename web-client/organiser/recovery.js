// The link that makes another browser an organiser. The server shows its key only once.

import { Problem } from "../protocol/problem.js";
import { copyButton } from "../shell/copy-button.js";
import { openDialog } from "../shell/dialog.js";
import { button, el, fill } from "../shell/dom.js";
import { submitButton } from "../shell/form.js";
import { openPanel } from "../shell/modal.js";
import { recall, remember } from "../storage/web-storage.js";
import { recoverTournament, replaceRecoveryKey } from "../tournaments/api.js";

/** @import { Listed } from "../protocol/tournament-shapes.js" */
/** @import { TournamentPageState } from "../tournaments/page-state.js" */

/** @type {(tournament: Listed, key: string) => unknown} by code, as a series has one key */
export const keepRecoveryKey = ({ code }, key) => remember(`recovery.${code}`, key);

/**
 * The link is hidden until asked for, as the screen may be on a wall.
 * @param {Listed} tournament
 */
export function recoveryLink({ code, link }) {
  const key = recall(`recovery.${code}`);
  if (!key) return [el("p", {}, "This browser does not have the link, but can make a new one.")];
  const value = `${link}#recover=${key}`;
  const text = el("code", { class: "token", hidden: true }, value);
  const reveal = button({ class: "button" }, toggle, "Show it");
  function toggle() {
    text.hidden = !text.hidden;
    reveal.textContent = text.hidden ? "Show it" : "Hide it";
  }
  const copy = copyButton("Copy the recovery link", () => value);
  return [
    el("p", {}, "Whoever opens it becomes an organiser. Keep it safe, and off the projector."),
    el("div", { class: "actions rulings" }, copy, reveal),
    text,
  ];
}

/** @param {TournamentPageState} pageState */
export function openRecovery(pageState) {
  const body = el("div", { class: "form" }, ...recoveryLink(pageState.tournament));
  async function send() {
    const keyed = await replaceRecoveryKey(pageState.id);
    keepRecoveryKey(keyed, keyed.recovery_key);
    const done = el("p", { class: "form-done", role: "status" }, "This is the new link.");
    fill(body, ...recoveryLink(keyed), done);
  }
  const replace = () =>
    openDialog(
      { title: ["Make a new recovery link?"], submit: submitButton("Make it", "danger"), send },
      el("p", {}, "The old link stops working. Whoever is an organiser already stays one."),
    );
  openPanel(
    el("h2", {}, "Recovery link"),
    body,
    el("p", {}, "Only the newest link works, whichever device made it."),
    button({ class: "button" }, replace, "Make a new link"),
  );
}

/**
 * Uses a key that is in the address, now or later, and says how that went.
 * @param {TournamentPageState} pageState
 */
export function recoveryNotice(pageState) {
  const notice = el("div", { class: "event-notice", role: "status" });

  /** @param {string} key */
  async function recover(key) {
    try {
      await pageState.after(recoverTournament(pageState.id, key));
      keepRecoveryKey(pageState.tournament, key);
      fill(notice, el("p", { class: "callout" }, "You are now an organiser on this device."));
    } catch (error) {
      const { code, message } = Problem.from(error);
      const wrong = code === "wrong_code";
      const why = wrong ? "It may be cut short, or a newer one has replaced it." : `${message} `;
      const retry = !wrong && button({ class: "button" }, () => recover(key), "Try again");
      const text = `The recovery link did not work. ${why}`;
      fill(notice, el("p", { class: "callout alarm" }, text, retry));
    }
  }

  function check() {
    const key = new URLSearchParams(location.hash.slice(1)).get("recover");
    if (key === null) return;
    // The key is taken out of the address first, so that it is not on show while the server
    // answers.
    history.replaceState(null, "", location.pathname);
    recover(key);
  }
  addEventListener("hashchange", check);
  check();
  return notice;
}

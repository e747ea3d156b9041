// Signing out, and deleting the account. Whatever cannot be undone asks first.

import { Problem } from "../protocol/problem.js";
import { openDialog } from "../shell/dialog.js";
import { button, el } from "../shell/dom.js";
import { card, createForm, field, submitButton } from "../shell/form.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function signOutForm(session) {
  async function send() {
    // The account is read again, as a moderator may have cleared its password meanwhile.
    await session.read();
    if (session.account?.has_password) await session.signOut();
    else confirmSignOut(session);
  }
  return createForm({ send }, submitButton("Sign out"));
}

/** @param {Session} session */
function confirmSignOut(session) {
  openDialog(
    {
      title: ["Sign out for good?"],
      submit: submitButton("Sign out for good", "danger"),
      send: () => session.signOut(),
    },
    el(
      "p",
      {},
      "This account has no password, so you could never sign in to it again. Its name and ",
      "scores would stay on the boards, and you could not delete them. Set a password first to ",
      "keep it.",
    ),
  );
}

/** @param {Session} session */
export function deleteCard(session) {
  return card(
    "Delete",
    el("p", {}, "Removes your account, with all its runs, scores and tickets, for good."),
    el(
      "div",
      { class: "actions" },
      button({ class: "button danger" }, () => confirmDeletion(session), "Delete my account…"),
    ),
  );
}

/** @param {string} name is normalised, because the same name can be typed in several ways */
const plain = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** @param {Session} session */
function confirmDeletion(session) {
  const name = session.account?.name ?? "";
  const typed = field("Type your name to confirm", { required: true });
  async function send() {
    if (plain(typed.input.value) !== plain(name)) {
      throw new Problem("other_name", "That is not this account’s name. Nothing was deleted.");
    }
    await session.deleteAccount();
  }
  openDialog(
    {
      title: ["Delete your account?"],
      submit: submitButton("Delete for good", "danger"),
      send,
      blame: { other_name: typed.input },
    },
    el(
      "p",
      { class: "sentence" },
      "Every run of ",
      el("strong", {}, el("bdi", {}, name)),
      " leaves the boards, and links to them stop working. Nobody can undo this.",
    ),
    typed.element,
  );
}

// The ways into an account: with its password, or by making one.

import { call, createPlayer } from "../connection/api.js";
import { keepPlayer } from "../identity/player.js";
import { el, fill } from "../shell/dom.js";
import { card, createForm, field, submitButton } from "../shell/form.js";

/** @import { Session } from "./session.js" */

/** @param {Session} [session] the account that is signed in now, which signing in would leave */
export function signInCard(session) {
  const name = field("Name", { name: "username", autocomplete: "username", required: true });
  const password = field("Password", {
    name: "password",
    type: "password",
    autocomplete: "current-password",
    required: true,
  });
  const warning = el("p", { class: "callout sentence", hidden: !session });
  const submit = submitButton(session ? "Leave it and sign in" : "Sign in", "primary");

  async function send() {
    const body = { name: name.input.value, password: password.input.value };
    keepPlayer(await call("POST", "/sessions", body));
  }

  const element = card(
    session ? "Sign in to another account" : "Sign in",
    !session && el("p", {}, "For an account that has a password."),
    warning,
    createForm(
      { send, blame: { wrong_password: password.input } },
      name.element,
      password.element,
      submit,
    ),
  );
  session?.watch((account) => {
    // With a password, signing out is safe, and is the way to another account.
    element.hidden = account.has_password;
    fill(
      warning,
      el("strong", {}, el("bdi", {}, account.name)),
      " has no password. Sign in to another account, and this device cannot get back to it. ",
      "Set a password first to keep it.",
    );
  });
  return element;
}

export function newPlayerCard() {
  const name = field(
    "Name to play under",
    { name: "nickname", autocomplete: "nickname" },
    "Leave it empty for a made-up one.",
  );
  const send = async () =>
    void keepPlayer(await createPlayer(name.input.value.trim() || undefined));
  return card(
    "New here?",
    el(
      "p",
      {},
      "There is no need to sign up: ",
      el("a", { href: "/" }, "open a game"),
      " and you get an account. Make one now to pick a name first, or to get a token for a bot.",
    ),
    createForm(
      { send, blame: { name_taken: name.input, bad_name: name.input } },
      name.element,
      submitButton("Make an account"),
    ),
  );
}

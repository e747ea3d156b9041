// The player's name in the masthead, which turns into a field when pressed, and the way to their
// account.

import { keepPlayer, knownPlayer, onPlayerChange, rename } from "../identity/player.js";
import { focusStage } from "../parts/stage.js";
import { Problem } from "../protocol/problem.js";
import { button, el, fill } from "../shell/dom.js";
import { icon } from "../shell/icons.js";

/** @type {string | undefined} */
let alias;
let aliasChanged = () => {};

/** @param {string | undefined} name in a tournament, which stands in for the account's */
export function appearAs(name) {
  if (name === alias) return;
  alias = name;
  aliasChanged();
}

export function createNameTag() {
  const fixed = el("span", { class: "name-tag", title: "Your name in this tournament" });
  const tag = button({ class: "name-tag", title: "Change your name" }, edit);
  const account = el("a", { class: "name-account", href: "/account" });
  const field = el("input", {
    "aria-label": "Your name",
    "aria-describedby": "name-problem",
    autocomplete: "nickname",
    spellcheck: "false",
    enterkeyhint: "done",
  });
  const problem = el("p", { id: "name-problem", class: "name-problem", role: "alert" });
  const news = el("div", { "aria-live": "polite" });
  const form = el(
    "form",
    { class: "name-form", hidden: true },
    field,
    el("button", { class: "button primary" }, "Save"),
    button({ class: "tool", "aria-label": "Cancel" }, finish, icon("close")),
    problem,
  );

  function show() {
    const name = knownPlayer()?.name;
    tag.hidden = !name || !form.hidden;
    fill(tag, el("span", { class: "unseen" }, "Change your name: "), el("bdi", {}, name));
    tag.append(icon("edit"));
    fixed.hidden = !form.hidden;
    fill(fixed, el("bdi", {}, alias));
    if (alias) tag.replaceWith(fixed);
    else fixed.replaceWith(tag);
    account.hidden = !form.hidden;
    account.title = name ? "Your account" : "";
    const label = el("span", { class: name && "unseen" }, name ? "Your account" : "Sign in");
    fill(account, icon("person"), label);
    tellNews();
  }

  function tellNews() {
    const player = knownPlayer();
    // In a tournament the account's name is not in use, and the screen may be a projector.
    news.hidden =
      !player?.news || !form.hidden || Boolean(alias) || /^\/t\//.test(location.pathname);
    if (news.hidden || !player?.news) return;
    const told = { ...player, news: player.news };
    const dismiss = () => {
      keepPlayer(player);
      finish();
    };
    import("./news.js").then(({ showNews }) => showNews(news, told, dismiss)).catch(() => {});
  }

  /** @param {string} text */
  function complain(text) {
    problem.textContent = text;
    field.setAttribute("aria-invalid", String(text !== ""));
  }

  function edit() {
    form.hidden = false;
    field.value = knownPlayer()?.name ?? "";
    complain("");
    show();
    field.focus();
    field.select();
  }

  function finish() {
    form.hidden = true;
    show();
    // On a game's page the next Space is meant for the game, not for this button.
    if (!focusStage()) tag.focus();
  }

  form.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key === "Escape") finish();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    rename(field.value).then(finish, (error) => {
      complain(Problem.from(error).message);
      field.focus();
    });
  });
  onPlayerChange(show);
  aliasChanged = show;
  show();
  return el("div", { class: "name" }, tag, account, form, news);
}

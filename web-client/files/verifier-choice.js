// Whether the server or this browser checks the files. The address keeps the choice.

import { button, el } from "../shell/dom.js";

const ON_SERVER = "Replays are uploaded, and the server gives the verdicts. Exports stay here.";
const HERE =
  "Nothing is uploaded: your browser plays the files itself. This page and the module that " +
  "does so still come from this server.";

/** @param {URLSearchParams} query */
export function verifierChoice(query) {
  let here = query.get("in") === "browser";
  const server = button({}, () => choose(false), "Ask the server");
  const browser = button({}, () => choose(true), "Check it yourself");
  const meaning = el("p", { "aria-live": "polite" });

  function draw() {
    server.setAttribute("aria-pressed", String(!here));
    browser.setAttribute("aria-pressed", String(here));
    meaning.textContent = here ? HERE : ON_SERVER;
  }

  /** @param {boolean} chosen */
  function choose(chosen) {
    here = chosen;
    history.replaceState(null, "", here ? "?in=browser" : location.pathname);
    draw();
  }

  draw();
  const group = { class: "tabs", role: "group", "aria-label": "Who checks" };
  const element = el("div", { class: "judge-choice" }, el("div", group, server, browser), meaning);
  return { element, here: () => here };
}

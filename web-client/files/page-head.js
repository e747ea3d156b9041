import { el } from "../shell/dom.js";
import { lettering } from "../shell/lettering.js";

/**
 * @param {string} title
 * @param {string} subject
 * @param {import("../shell/dom.js").Child[]} lead
 */
export const pageHead = (title, subject, ...lead) =>
  el(
    "div",
    { class: "files-head" },
    el("h1", {}, lettering(title), " ", el("span", { class: "eyebrow" }, subject)),
    el("p", {}, ...lead),
  );

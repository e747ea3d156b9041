import { el } from "../shell/dom.js";

/** @param {string} command it wraps only before an option, which so keeps its dashes and value */
export const commandLine = (command) =>
  el(
    "code",
    {},
    ...command.split(/ (?=--)/).flatMap((part, index) => [index > 0 && " ", el("span", {}, part)]),
  );

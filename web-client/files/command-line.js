import { el } from "../shell/dom.js";

/** @param {string} command is wrapped only before an option, so that none is split */
export const commandLine = (command) =>
  el(
    "code",
    {},
    ...command.split(/ (?=--)/).flatMap((part, index) => [index > 0 && " ", el("span", {}, part)]),
  );

// Who can join a new tournament, and under what name.

import { rosterField } from "../roster/field.js";
import { checkbox, fold, numberIn, radios } from "../shell/form-controls.js";
import { field } from "../shell/form.js";

export function entryPart() {
  const names = radios("Names", [
    ["nickname", "Nicknames", "Players type their own."],
    ["generated", "Generated names", "Nothing rude, and nothing personal."],
    ["roster", "A roster", "Players pick their name from your list, so nobody enters twice."],
  ]);
  const roster = rosterField("Names on the roster");
  const visibility = radios("Who can find it", [
    ["code", "By code", "On no public list or board."],
    ["public", "Public", "Listed on this server for all to see."],
  ]);
  const cap = field(
    "Most players",
    { type: "number", min: 1 },
    "Leave it empty for the most allowed.",
  );
  const bots = checkbox("Bots may join", true);
  const parts = [names, roster, visibility, cap, bots].map(({ element }) => element);
  const players = fold("Players", ...parts);

  return {
    fold: players.element,
    names,
    bots,
    controls: {
      names: names.element,
      roster: roster.element,
      visibility: visibility.element,
      cap: cap.element,
      bots: bots.element,
    },

    sync() {
      roster.element.hidden = names.value !== "roster";
      players.say(
        names.title,
        visibility.title,
        cap.input.value !== "" && `At most ${cap.input.value}`,
        bots.input.checked ? "Bots allowed" : "No bots",
      );
    },

    options: () => ({
      names: names.value,
      roster: names.value === "roster" ? roster.names() : undefined,
      visibility: visibility.value,
      cap: cap.input.value ? numberIn(cap.input) : undefined,
      bots: bots.input.checked,
    }),
  };
}

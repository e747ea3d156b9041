// How to enter a tournament of submitted play from the command line.

import { commandLine } from "../files/command-line.js";
import { copyButton } from "../shell/copy-button.js";
import { el } from "../shell/dom.js";
import { card } from "../shell/form.js";
import { disciplineTitle, isOver } from "../tournaments/wording.js";

/** @import { Discipline, Tournament } from "../protocol/tournament-shapes.js" */
/** @import { TournamentPageState } from "../tournaments/page-state.js" */

/**
 * @param {Tournament} tournament
 * @param {Discipline} discipline
 */
function commands({ link, code, bots }, { game, preset }) {
  const server = `--server ${new URL(link).origin}`;
  // `--name` signs up a bot, so where bots are barred the player's own token is needed.
  const who = bots ? '--name "My Bot"' : "--token YOUR_TOKEN";
  return [
    `tickproof ticket ${game} --preset ${preset} --tournament ${code} ${server} ${who} ` +
      "--out ticket.json",
    `tickproof ${bots ? "bot" : "play"} ${game} --ticket ticket.json --out run.json`,
    `tickproof submit run.json --ticket ticket.json${bots ? "" : ` ${server} ${who}`}`,
  ];
}

/** @param {TournamentPageState} pageState */
export function commandsCard(pageState) {
  const { tournament, games } = pageState;
  if (tournament.play !== "submitted") return null;
  const blocks = tournament.games.map((discipline) => {
    const lines = commands(tournament, discipline);
    return el(
      "div",
      { class: "commands" },
      tournament.games.length > 1 && el("h3", {}, disciplineTitle(games, discipline)),
      el("div", { class: "command-lines" }, ...lines.map(commandLine)),
      copyButton("Copy the commands", () => `${lines.join("\n")}\n`),
    );
  });
  const account = el("a", { href: "/account" }, "your account page");
  const element = card(
    "Play from the command line",
    el(
      "p",
      {},
      "Take a ticket, play it, and hand in the replay. Each ticket uses one attempt. Your own " +
        "program can take the place of the second command.",
      tournament.pace_required &&
        " Runs must be paced: played in real time, and handed in as soon as they end.",
    ),
    ...blocks,
    tournament.bots
      ? el(
          "p",
          {},
          tournament.names === "roster" && "The name must be one on the roster. ",
          "The first command joins for you. If you joined on this page, give ",
          el("code", {}, "--token"),
          " in place of ",
          el("code", {}, "--name"),
          ", and give submit that and the server too. The token is on ",
          account,
          ".",
        )
      : el("p", {}, "Join on this page first. Your token is on ", account, "."),
  );
  pageState.show((now) => {
    element.hidden = isOver(now);
  });
  return element;
}

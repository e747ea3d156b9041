// The duel of one pairing of a tournament, in the viewer.

import { checkButton } from "../checks/button.js";
import { fetchGame } from "../connection/api.js";
import { follow } from "../connection/changes.js";
import { appearAs } from "../masthead/name-tag.js";
import { copyMomentButton } from "../replay/moment-link.js";
import { proofPanel } from "../replay/proof.js";
import { openViewer } from "../replay/viewer.js";
import { el } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { linkButton, replayBlobUrl } from "../shell/links.js";
import { LiveView } from "../shell/live-view.js";
import { fetchDuel, fetchRounds, fetchTournament, topicOf } from "../tournaments/api.js";
import { roundTitle } from "../tournaments/bracket.js";
import { countdown } from "../tournaments/countdown.js";
import { playUrl, tournamentUrl } from "../tournaments/links.js";
import { nameIn } from "../tournaments/wording.js";

/** @import { Pairing, Tournament } from "../protocol/tournament-shapes.js" */
/** @typedef {{replay: object, seed: string, unit: string}} Duel */

/** @type {Record<string, string>} how a knockout settles a dead heat */
const TIE_BREAKS = {
  earlier_setup: "It was a dead heat, and theirs was the setup that was sealed first.",
  bracket_order:
    "It was a dead heat and neither setup was sealed earlier, so the upper place goes on.",
};

/** @type {import("../shell/page.js").OpenPage} */
export async function open(id, query) {
  const name = location.pathname.split("/").filter(Boolean).at(-1) ?? "";
  const tournament = await fetchTournament(id);
  appearAs(nameIn(tournament));
  const number = Number(/^(\d{1,4})-\d+$/.exec(name)?.[1]);
  const fought = number >= 1 && number <= tournament.rounds_played;
  const [round] = fought ? await fetchRounds(tournament.id, number) : [];
  const pairing = round?.pairings.find(({ duel }) => duel === name);
  if (!pairing) return noSuchDuel(tournament);

  const [duel, info] = await Promise.all([
    fetchDuel(tournament.id, name),
    fetchGame(tournament.games[0].game),
  ]);
  const replayText = JSON.stringify(duel.replay);
  const names = pairing.players.map((player) => player.name);
  const stage = pairing.third_place ? "Third place" : roundTitle(tournament, number);
  const result = resultOf(pairing, duel);
  // Those who fought it see the duel before they are told how it went.
  result.open = !pairing.players.some((player) => player.id === tournament.me?.id);

  const check = checkButton(async () => {
    const { duelCheck } = await import("../checks/run.js");
    return duelCheck(info, { tournament, pairing, duel, replayText });
  });
  const content = await openViewer(info, { replayText }, query, {
    kind: `Duel · ${stage}`,
    names,
    heading: el(
      "p",
      { class: "versus" },
      el("bdi", {}, names[0]),
      el("small", {}, " against "),
      el("bdi", {}, names[1]),
    ),
    intro: [
      el(
        "p",
        { class: "sentence" },
        el("a", { href: tournamentUrl(tournament.id) }, el("bdi", {}, tournament.name)),
      ),
    ],
    options: [result, waysOn(tournament)],
    side: proofOf(duel, replayText, `tickproof-${tournament.code}-${name}.json`, check),
    ended: () => (result.open = true),
  });
  content.classList.add("duel");
  return { title: `${names.join(" against ")} · ${tournament.name}`, content };
}

/** @param {Tournament} tournament */
function noSuchDuel({ id }) {
  const content = el(
    "div",
    { class: "notice", role: "alert" },
    el("h1", {}, "No such duel"),
    el("p", {}, "Its round may not have been played yet. A bye or a forfeit has no duel."),
    linkButton("Back to the tournament", tournamentUrl(id)),
  );
  return { title: "No such duel", content };
}

/**
 * @param {Pairing} pairing
 * @param {Duel} duel
 */
function resultOf({ players, winner, scores, decided_by: by, handed_in: handedIn }, { unit }) {
  const who = (/** @type {number} */ side) => el("bdi", {}, players[side].name);
  const first = winner ?? 0;
  const tally = `${scores?.[first]} ${unit} to ${scores?.[1 - first]}`;
  const level = winner !== null && scores?.[0] === scores?.[1];
  const how = TIE_BREAKS[by ?? ""] ?? (level && `It was decided by ${by?.replaceAll("_", " ")}.`);
  const verdict = winner === null ? ["A dead heat"] : [el("strong", {}, who(winner), " won")];
  return el(
    "details",
    { class: "duel-result panel sentence" },
    el("summary", { class: "eyebrow" }, "The result"),
    el("p", {}, ...verdict, `, ${tally}. `, how),
    ...players.map(
      (_, side) =>
        !handedIn[side] &&
        el("p", { class: "footnote" }, who(side), " sealed no setup, so a default one fought."),
    ),
  );
}

/**
 * The buttons under a duel. They show the next round's clock, which runs while this is watched.
 * @param {Tournament} first
 */
function waysOn(first) {
  const element = el("div", { class: "actions" });
  /** @param {Tournament} tournament */
  const draw = ({ id, me, state, games, deadline, rounds_played: played }) => [
    state === "running" &&
      me?.rival &&
      el(
        "a",
        {
          class: me.ready ? "button" : "button primary",
          href: playUrl(id, games[0]),
          "data-key": "on",
        },
        me.ready ? `Ready for round ${played + 1} · ` : `Prepare round ${played + 1} · `,
        deadline && countdown(deadline),
      ),
    linkButton("Back to the tournament", tournamentUrl(id)),
    copyMomentButton(),
  ];
  const view = new LiveView(element, { read: () => fetchTournament(first.id), draw });
  view.show(first);
  follow([topicOf(first.id)], () => view.refresh());
  return element;
}

/** @type {(duel: Duel, text: string, file: string, check: HTMLElement) => HTMLElement} */
function proofOf({ seed }, text, file, check) {
  const href = replayBlobUrl(text);
  return proofPanel(
    "The server fought this duel from the two sealed setups. The file holds both.",
    [
      ["Seed", "Dealt both sides the same start.", seed],
      ["Command", "Fights it again, with no server.", `tickproof verify ${file}`],
    ],
    el(
      "div",
      { class: "actions" },
      check,
      el("a", { class: "button", href, download: file }, icon("download"), "Download replay"),
    ),
  );
}

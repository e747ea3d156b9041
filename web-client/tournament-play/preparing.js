// The game page in a head-to-head round, where a free run prepares the player's side.

import { button, el } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { linkButton } from "../shell/links.js";
import { countdown } from "../tournaments/countdown.js";
import { duelUrl, tournamentUrl } from "../tournaments/links.js";
import { roundText } from "../tournaments/wording.js";
import { barrier, line, mainLink, troubleCard, wayBack } from "./cards.js";

/** @import { Phase } from "../play/phase.js" */
/** @import { Tournament } from "../protocol/tournament-shapes.js" */
/** @import { Card } from "./cards.js" */
/** @import { LastRound } from "./feed.js" */
/** @import { EntryContext, Mode } from "./page.js" */

/** These refusals get no card of their own, since the tournament's state explains them better. */
const SEEN_IN_THE_TOURNAMENT = ["round_over", "not_paired", "not_running"];

/** @implements {Mode} */
export class Preparing {
  costsAttempt = false;
  #context;
  /** The round that the page is about. It stays when that is played, until the player goes on. */
  #round;
  #begun = false;

  /** @param {EntryContext} context */
  constructor(context) {
    this.#context = context;
    this.#round = this.#tournament.rounds_played + 1;
  }

  get #tournament() {
    return this.#context.feed.tournament;
  }

  get #mayPrepare() {
    const { info, discipline } = this.#context;
    return !barrier(this.#tournament, discipline, info) && Boolean(this.#tournament.me?.rival);
  }

  get names() {
    const { me } = this.#tournament;
    return me?.rival && !this.spoils(this.#tournament) ? [me.name, me.rival.name] : undefined;
  }

  /** @param {Tournament} tournament */
  spoils = ({ rounds_played: played }) => played >= this.#round;

  /** @param {Phase} phase */
  entered(phase) {
    if (phase.name === "ready") this.#round = phase.seat.round ?? this.#round;
  }

  heard() {
    const { flow } = this.#context;
    const overtaken = this.spoils(this.#tournament) || !this.#mayPrepare;
    if (overtaken && flow.underWay && flow.phase.name !== "opening") flow.rest();
    if (this.#begun || overtaken) return;
    this.#begun = true;
    if (!flow.carryOn(this.#round) && !this.#tournament.me?.setup) flow.restart();
  }

  #prepare() {
    this.#begun = true;
    this.#round = this.#tournament.rounds_played + 1;
    this.#context.flow.restart();
  }

  status() {
    const { me, state } = this.#tournament;
    // In a knockout, having a next rival would give the last duel away.
    if (state !== "running" || this.spoils(this.#tournament)) return [];
    return [
      roundText(this.#tournament),
      ...(me?.rival ? [" against ", el("bdi", {}, me.rival.name)] : []),
    ];
  }

  links() {
    const { feed, flow, guard } = this.#context;
    const startOver = () => guard.restart(() => this.#prepare());
    const duel = feed.last?.pairing?.duel;
    const earlier = flow.underWay && this.#tournament.me?.setup;
    return [
      earlier && el("p", { class: "footnote" }, "Your sealed setup stands until you seal another."),
      flow.phase.name === "playing" &&
        button({ class: "button" }, startOver, icon("again"), "Start over"),
      duel &&
        linkButton(`Your duel of round ${feed.last?.round}`, duelUrl(this.#tournament.id, duel)),
    ];
  }

  /**
   * @param {Phase} phase
   * @returns {Card}
   */
  card(phase) {
    const { info, discipline, feed } = this.#context;
    const tournament = this.#tournament;
    const { me, deadline } = tournament;
    const out = tournament.state === "cancelled" || me?.status !== "in";
    if (!out && feed.last?.pairing && this.spoils(tournament)) return this.#played(feed.last);
    const barred = barrier(tournament, discipline, info);
    if (barred) return barred;
    const back = mainLink("Back to the tournament", tournamentUrl(tournament.id));
    if (!me?.rival) {
      const knockedOut = tournament.format === "elimination" && tournament.rounds_played > 0;
      const why = knockedOut
        ? "You are out of the knockout, and can watch the rest."
        : "You have a bye.";
      return {
        key: "unpaired",
        title: "You have no duel in this round",
        body: [line(why)],
        main: back,
      };
    }
    if (phase.name === "failed" && !SEEN_IN_THE_TOURNAMENT.includes(phase.problem.code)) {
      return troubleCard(phase.problem, this.#button("Try again", true), wayBack(tournament));
    }
    const rival = el("bdi", {}, me.rival.name);
    const clock = deadline && countdown(deadline);
    if (!me.setup && !(phase.name === "result" && phase.ended.setup)) {
      return {
        key: "unsealed",
        title: "Nothing is sealed yet",
        body: [line("You meet ", rival, " in ", clock, ". With no setup, a default one fights.")],
        main: this.#button("Prepare your setup", true),
        ways: [wayBack(tournament)],
      };
    }
    return {
      key: "sealed",
      title: "Your setup is sealed",
      body: [
        el("p", { class: "entry-clock" }, clock),
        line(
          "You meet ",
          rival,
          " then, or as soon as everybody is ready. Stay here for the duel.",
        ),
      ],
      ways: [this.#button("Prepare again"), linkButton("Tournament", tournamentUrl(tournament.id))],
    };
  }

  /**
   * The card for a round that has been played. It does not say who won, so as not to spoil the
   * duel.
   * @param {LastRound} last
   * @returns {Card}
   */
  #played({ round, pairing }) {
    const { id, me, state } = this.#tournament;
    const side = pairing?.players.findIndex((player) => player.id === me?.id) ?? 0;
    const rival = pairing?.players[1 - side];
    const duel = pairing?.duel;
    const told = duel
      ? ["Your duel with ", el("bdi", {}, rival?.name), " is ready. "]
      : [rival ? "There was a forfeit, and so no duel." : "You had a bye."];
    const late =
      duel && !pairing.handed_in[side] && "You had sealed no setup, so a default one fought.";
    const next = this.#mayPrepare && this.#button(`Prepare round ${round + 1}`, !duel);
    const back = state === "finished" ? "See the results" : "Tournament";
    return {
      key: `played ${round}`,
      title: `Round ${round} has been played`,
      body: [line(...told, late)],
      main: duel ? mainLink("Watch your duel", duelUrl(id, duel)) : next,
      ways: [duel && next, linkButton(back, tournamentUrl(id))],
    };
  }

  /** @type {(label: string, main?: boolean) => HTMLElement} */
  #button = (label, main) =>
    button({ class: main ? "button primary large" : "button" }, () => this.#prepare(), label);
}

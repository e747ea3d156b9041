// Tournaments on a real server, made and played through the clients that check all traffic.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { ADMIN_TOKEN, httpClient, openSocket } from "./checked-traffic.js";
import { outputOf, tickproof } from "./command.js";
import { startServer } from "./server.js";

/** A board that the built-in bot fills in no time. */
export const SMALL_SNAKE = { game: "snake", config: { width: 5, height: 5 } };

const anHourOn = () => new Date(Date.now() + 3_600_000).toISOString();

/** The options of a tournament that is running as soon as it is made. */
export const byScore = (more) => ({
  name: "A test",
  games: [SMALL_SNAKE],
  ends_at: anHourOn(),
  ...more,
});

/** The options of one that waits to be started. */
export const headToHead = (format, more) => ({
  name: "A test",
  games: [{ game: "blackpowder" }],
  format,
  round_seconds: 3600,
  ...more,
});

/** The built-in bot's run on a ticket. */
export function botRunOn({ game, preset, seed, config }) {
  const settings = Object.entries(config).map(
    ([key, value]) => `--set=${key}=${JSON.stringify(value)}`,
  );
  const flags = ["--preset", preset, "--seed", seed, ...settings, "--out", "-"];
  const { status, stdout, stderr } = tickproof(["bot", game, ...flags]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

/** Gives a finished tournament's export, which must pass the audit. */
export async function auditedExport(http, id) {
  const file = await http.ok(`GET tournaments/${id}/export`);
  assert.match(outputOf(["audit", "-"], { input: JSON.stringify(file) }), /^valid/);
  return file;
}

/** A client for one tournament, whose routes are written as `POST join`, or `GET` for itself. */
export function clientWithin(http, id) {
  const full = (route) => {
    const [method, rest] = route.split(" ");
    return `${method} tournaments/${id}${rest ? `/${rest}` : ""}`;
  };
  return {
    ok: (route, options) => http.ok(full(route), options),
    refused: (code, route, options) => http.refused(code, full(route), options),
    invalid: (code, route, options) => http.invalid(code, full(route), options),
  };
}

/** Makes a tournament, and gives a client for it. */
export async function organise(http, options) {
  const { token: organiser } = await http.ok("POST players");
  const made = await http.ok("POST tournaments", { token: organiser, body: options });
  const client = clientWithin(http, made.id);
  const { game } = made.games[0];
  const takeTicket = ({ token }, more) =>
    http.ok("POST tickets", { token, body: { game, tournament: made.code, ...more } });

  return {
    ...client,
    made,
    organiser,
    takeTicket,

    /** Does something as its organiser. */
    order: (route, body) => client.ok(route, { token: organiser, body }),

    cannotOrder: (code, route, body) => client.refused(code, route, { token: organiser, body }),

    /** Joins on a new account. Gives the entrant, and the account's `token`. */
    async enter(name, account) {
      const { token } = await http.ok("POST players", { body: account });
      return { ...(await client.ok("POST join", { token, body: { name } })).me, token };
    },

    /** Uses an attempt for a run by the built-in bot, and gives the receipt. */
    async submit(player, more) {
      const issued = await takeTicket(player, more);
      const body = { ticket: issued.ticket, replay: botRunOn(issued) };
      return http.ok("POST scores", { token: player.token, body });
    },

    /** Seals a setup for the open round, and gives the tournament. */
    async handIn({ token }, range = "far") {
      const { round, view } = await client.ok("GET setup", { token });
      const setup = { gunhands: [view.offer[0]], swaps: [], range };
      return client.ok("PUT setup", { token, body: { round, setup } });
    },

    /** The message that opens a player's run in it. */
    start: ({ token }, more) => ({ type: "start", game, token, tournament: made.code, ...more }),
  };
}

/** Runs a server for the suite that calls it. `url` and `http` are there once its tests run. */
export function useArcade() {
  let server;
  const arcade = {
    organise: (options) => organise(arcade.http, options),
    signUp: (body) => arcade.http.ok("POST players", { body }),
    connect: (t) => openSocket(t, arcade.url),
    ban: ({ id }) => arcade.http.ok(`POST admin/players/${id}/ban`, { token: ADMIN_TOKEN }),
  };
  before(async () => {
    const env = { TICKPROOF_ADMIN_TOKEN: ADMIN_TOKEN };
    server = await startServer({ args: ["--no-rate-limits"], env });
    Object.assign(arcade, { url: server.url, http: httpClient(server.url) });
  });
  after(() => server.stop());
  return arcade;
}

import assert from "node:assert/strict";
import { Blob } from "node:buffer";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { kindOf } from "../../web-client/files/file-kind.js";

const fileOf = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const START = { game: "snake", rules: 1, config: {}, seed: "ab" };
const REPLAY = { format: 1, ...START, inputs: [], end: 0, scores: [0] };
const TICKET = { ticket: "t", player: { id: "p" }, ...START };
const EXPORT = { format: 1, tournament: { name: "Cup", games: [] }, standings: [], runs: [REPLAY] };

const SAMPLES = {
  replay: [REPLAY, { ...REPLAY, ticket: "t", tournament: "c", players: 1 }, START, "", "hello"],
  ticket: [TICKET, { ...TICKET, tournament: "c", attempt: 1 }],
  export: [EXPORT, JSON.stringify(EXPORT).slice(0, 40)],
  receipt: [{ run: "r", game: "snake", paced: true, tournament: "c" }],
  verdict: [
    { valid: true, game: "snake", scores: [3] },
    { valid: true, entrants: 3 },
  ],
  tournament: [
    { name: "Cup", games: [] },
    { name: "Cup", games: [], rounds: 3 },
  ],
  accounts: [{ players: [{ token: "secret" }] }],
  game: [fileOf("sim/games/snake/snake.json"), { config: {}, look: {} }],
  standings: ["rank,name,player\r\n", "rank;name;player\r\n"],
  page: [fileOf("web-client/export/page.html")],
};

test("each kind of file is known, in every encoding that a replay may have", async () => {
  for (const [kind, samples] of Object.entries(SAMPLES)) {
    for (const sample of samples) {
      const text = typeof sample === "string" ? sample : JSON.stringify(sample, null, 2);
      const wide = () => Buffer.from(`\ufeff${text}`, "utf16le");
      for (const bytes of [text, `\ufeff${text}`, wide(), wide().swap16()]) {
        assert.equal(await kindOf(new Blob([bytes])), kind, text.slice(0, 200));
      }
    }
  }
});

test("a database and an archive are known by their first bytes", async () => {
  assert.equal(await kindOf(new Blob(["SQLite format 3\0"])), "database");
  assert.equal(await kindOf(new Blob(["PK\x03\x04"])), "archive");
  assert.equal(await kindOf(new Blob([gzipSync(JSON.stringify(REPLAY))])), "archive");
});

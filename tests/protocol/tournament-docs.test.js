// The docs of tournaments, held to the OpenAPI file and the schemas.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { assertCovered } from "../support/checked-traffic.js";
import {
  allows,
  assertDescribed,
  operations,
  problemStatuses,
  schemas,
} from "../support/contract.js";
import { page, quoted, sorted } from "../support/documents.js";

/** The words in code in one column of a table, without its headings. */
const column = (text, index) =>
  [...text.matchAll(/^\|.*/gm)]
    .map(([row]) => row.split("|")[index + 1])
    .filter((cell) => !cell.includes("**"))
    .flatMap(quoted);

const keysOf = (name) => sorted(Object.keys(schemas[`schemas/${name}.json`].properties));

describe("docs/tournament-api.md", () => {
  const { section, exampleUnder, codesUnder } = page("docs/tournament-api.md");

  it("has examples that the schemas describe", () => {
    for (const [heading, schema] of Object.entries({
      "A tournament": "tournament",
      "An entrant": "entrant",
      Standings: "standings",
      Rounds: "rounds#/$defs/round",
    })) {
      assertDescribed(schema, exampleUnder(heading));
    }
  });

  it("has examples that the schemas refuse once they are spoiled", () => {
    const [tournament, entrant, standings] = ["A tournament", "An entrant", "Standings"].map(
      (heading) => exampleUnder(heading),
    );
    const [played, open] = entrant.attempts;
    for (const [schema, value] of [
      ["tournament", { ...tournament, state: "over" }],
      ["tournament#/$defs/withRecoveryKey", tournament],
      ["tournament#/$defs/card", { ...tournament, secret: "abc" }],
      ["entrant", { ...entrant, attempts: [{ ...open, progress: "played" }] }],
      ["entrant", { ...entrant, attempts: [{ ...played, voided: true }] }],
      ["standings", { ...standings, entries: [{ ...standings.entries[0], run: null }] }],
      ["export#/properties/tournament", tournament],
    ]) {
      assert.ok(!allows(schema, value), JSON.stringify(value));
    }
    assert.throws(() => assertDescribed("tournament", { ...tournament, recovery_key: "leaked" }));
  });

  it("has the options that a request may have", () => {
    assert.deepEqual(sorted(column(section("Options"), 0)), keysOf("tournament-request"));
  });

  it("gives each refusal its status, and has all that only tournaments give", () => {
    const refusals = codesUnder("Refusals");
    for (const [code, status] of refusals) assert.equal(problemStatuses[code], status, code);

    const listed = new Set([...refusals, ...page("docs/protocol.md").codesUnder("Errors")].flat());
    const given = operations
      .filter(({ path }) => path.includes("/tournaments"))
      .flatMap(({ responses }) => Object.values(responses))
      .flatMap(({ content }) => content?.["application/problem+json"]?.schema ?? [])
      .flatMap(({ properties }) => properties.code.enum);
    assertCovered(given, listed);
  });
});

describe("docs/audit.md", () => {
  const { section } = page("docs/audit.md");

  it("has the keys of an export", () => {
    assert.deepEqual(sorted(column(section("The file"), 0)), keysOf("export"));
  });

  it("has failures that the audit's schema allows", () => {
    const codes = column(section("Auditing a tournament"), 1);
    assert.ok(codes.includes("wrong_standings"));
    for (const code of codes) assertDescribed("audit", { valid: false, code, detail: "" });
  });
});

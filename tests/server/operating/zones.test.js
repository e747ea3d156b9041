import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { it } from "node:test";
import { ownServer } from "../../support/checked-server.js";
import { byScore, organise } from "../../support/checked-tournaments.js";
import { temporaryFile, temporaryPath } from "../../support/server.js";

/** As Debian 13 has them: slim files, whose footer alone gives today's rules, and no old names. */
const ZONES = `
Rule EU 1981 max - Mar lastSun 1:00u 1:00 S
Rule EU 1996 max - Oct lastSun 1:00u 0 -
Zone Europe/Kyiv 2:00 - EET 1997
  2:00 EU EE%sT
Zone Asia/Kolkata 5:30 - IST
`;

it("knows a zone by its old name, and from a slim file", async (t) => {
  const TZDIR = temporaryPath("");
  execFileSync("/usr/sbin/zic", ["-b", "slim", "-d", TZDIR, temporaryFile("zones", ZONES)]);
  const { http } = await ownServer(t, { env: { TZDIR } });
  // A day of the next summer, since a start must be within a year.
  const now = new Date();
  const year = now.getUTCFullYear();
  const day = now.getUTCMonth() < 6 ? `${year}-07-15` : `${year + 1}-06-15`;
  for (const [zone, utc] of [
    ["Asia/Calcutta", "06:30"],
    ["Europe/Kiev", "09:00"],
  ]) {
    const { made } = await organise(http, {
      ...byScore(),
      zone,
      starts_at: `${day}T12:00`,
      ends_at: undefined,
      duration_seconds: 60,
    });
    assert.equal(made.starts_at, `${day}T${utc}:00.000Z`);
  }
});

import { describe } from "node:test";
import { launchFirefox } from "./firefox.js";
import { testGames } from "./games.js";
import { testMishaps } from "./mishaps.js";
import { testPages } from "./pages.js";
import { testScripts } from "./scripts.js";
import { openSite } from "./site.js";

describe("in Firefox", () => {
  const site = openSite(launchFirefox);
  testPages(site);
  testMishaps(site);
  testGames(site);
  testScripts(site);
});

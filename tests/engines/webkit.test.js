import { describe } from "node:test";
import { launchWebKit } from "./webkit.js";
import { testGames } from "./games.js";
import { testMishaps } from "./mishaps.js";
import { testPages } from "./pages.js";
import { testScripts } from "./scripts.js";
import { openSite } from "./site.js";

describe("in WebKit", () => {
  const site = openSite(launchWebKit);
  testPages(site);
  testMishaps(site);
  testGames(site);
  testScripts(site);
});

import { describe } from "node:test";
import { SCRIPTED_CONTENT, testAgreement } from "../engines/scripts.js";
import { openArcade } from "../support/browser.js";

describe("scripted games in Chromium", () => {
  const arcade = openArcade({ flags: () => ["--content", SCRIPTED_CONTENT] });
  testAgreement(async (path) => (await arcade.visit(path)).page);
});

// One tab of a browser, with the same few verbs whichever engine is behind it.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { temporaryFile } from "../support/server.js";
import { until } from "../support/until.js";

/**
 * @typedef {object} Driver
 * @property {(url: string) => Promise<unknown>} goto
 * @property {(code: string) => Promise<string>} evaluate awaits an expression that gives a string
 * @property {(actions: object[]) => Promise<unknown>} perform WebDriver's input actions
 * @property {() => Promise<string[]>} takeConsole what was logged since the last call
 * @property {string} [pageScript] must run first in each page, for `takeConsole` to work
 */

/** WebDriver's code points for the keys that type no character. */
const KEYS = {
  Escape: "\uE00C",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
};

export class Tab {
  #driver;
  #gateway;

  /** @param {Driver} driver */
  constructor(driver, gateway) {
    this.#driver = driver;
    this.#gateway = gateway;
  }

  async open(path, selector) {
    await this.#driver.goto(this.#gateway.url + path);
    await this.waitFor(selector);
  }

  /** Opens a page from disk. Its security policy must allow inline scripts. */
  async openFile(html, selector) {
    const { pageScript } = this.#driver;
    const page = pageScript ? html.replace("<title>", `<script>${pageScript}</script>$&`) : html;
    await this.#driver.goto(pathToFileURL(temporaryFile("page.html", page)).href);
    await this.waitFor(selector);
  }

  /** Leaves the page, which would otherwise go on drawing, and forgets what it did. */
  async leave() {
    await this.#driver.goto("about:blank");
    await this.complaints();
  }

  /** Calls a function in the page. Its arguments and result travel as JSON. */
  async evaluate(action, ...args) {
    const call = `(async () => JSON.stringify([await (${action})(...${JSON.stringify(args)})]))()`;
    return JSON.parse(await this.#driver.evaluate(call))[0];
  }

  has(selector) {
    return this.evaluate((wanted) => document.querySelector(wanted) !== null, selector);
  }

  /** Fails at once if the page gives up and shows a notice in its place. */
  waitFor(selector) {
    const look = (wanted) => [
      document.querySelector(wanted) !== null,
      document.querySelector("main > .notice")?.textContent,
    ];
    return until(`the page has ${selector}`, async () => {
      const [found, notice] = await this.evaluate(look, selector);
      assert.ok(found || !notice, notice);
      return found;
    });
  }

  /** Where an element is, once it has been scrolled into sight. */
  async boxOf(selector) {
    await this.waitFor(selector);
    return this.evaluate((wanted) => {
      const element = document.querySelector(wanted);
      element.scrollIntoView({ block: "nearest" });
      return element.getBoundingClientRect();
    }, selector);
  }

  press(key) {
    const value = KEYS[key] ?? key;
    const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
    return this.#driver.perform([{ type: "key", id: "keyboard", actions }]);
  }

  /** Presses the mouse at the first point, and lets go at the last. */
  drag(...points) {
    const [first, ...rest] = points.map(([x, y]) => ({
      type: "pointerMove",
      x: Math.round(x),
      y: Math.round(y),
      duration: 0,
    }));
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const mouse = { type: "pointer", id: "mouse", parameters: { pointerType: "mouse" } };
    return this.#driver.perform([{ ...mouse, actions: [first, down, ...rest, up] }]);
  }

  async click(selector) {
    const { x, y, width, height } = await this.boxOf(selector);
    await this.drag([x + width / 2, y + height / 2]);
  }

  /** The console's messages and the failed loads since the last call. */
  async complaints() {
    return [...(await this.#driver.takeConsole()), ...this.#gateway.failures.splice(0)];
  }
}

// Game pages whose runs are played in a worker.

import { readFileSync } from "node:fs";
import { outputOf } from "./command.js";

/**
 * A page script. It lists what the worker says in `heard`. While `hunger` is above the score
 * it steers Snake to the food, by the keyboard.
 */
export function watchWorker() {
  const KEYS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
  globalThis.heard = [];
  globalThis.hunger = 0;

  function steer({ body: [[x, y], neck], food, score }) {
    if (score >= globalThis.hunger) return;
    const distance = ([, [dx, dy]]) => Math.abs(x + dx - food[0]) + Math.abs(y + dy - food[1]);
    const [[code]] = Object.entries(KEYS)
      .filter(([, [dx, dy]]) => x + dx !== neck[0] || y + dy !== neck[1])
      .sort((a, b) => distance(a) - distance(b));
    globalThis.dispatchEvent(new globalThis.KeyboardEvent("keydown", { code }));
  }

  globalThis.Worker = class extends globalThis.Worker {
    constructor(...args) {
      super(...args);
      globalThis.worker = this;
      this.addEventListener("message", ({ data }) => {
        globalThis.heard.push(data);
        if (data.view?.food && data.events?.some(([, name]) => name === "moved")) steer(data.view);
      });
    }

    postMessage(message, ...rest) {
      const seats = message.type === "start" || message.type === "resume";
      super.postMessage(seats ? { ...message, views: true } : message, ...rest);
    }
  };
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const says = (page, words) =>
  page.locator("main").getByText(words).filter({ visible: true }).first().waitFor();

/**
 * Waits until the worker has said something of this type, with these fields, and gives the latest.
 * What it said of earlier runs does not count.
 */
export async function heard(page, type, fields = {}) {
  function latest(wanted) {
    const opened = globalThis.heard.findLastIndex((message) => message.type === "opening");
    const fits = (message) => Object.keys(wanted).every((key) => message[key] === wanted[key]);
    return globalThis.heard.slice(Math.max(opened, 0)).findLast(fits);
  }
  return (await page.waitForFunction(latest, { type, ...fields })).jsonValue();
}

export async function pressKeys(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export const arrowsOf = (verbs) =>
  verbs.map((verb) => `Arrow${verb[0].toUpperCase()}${verb.slice(1)}`);

/** Plays these keys, and ends the run. Gives the worker's `ended`. */
export async function playBriefly(visitor, ...keys) {
  await visitor.phase("ready");
  await pressKeys(visitor.page, ...keys, "Escape");
  await visitor.phase("result");
  return heard(visitor.page, "ended");
}

/** The result takes no click from a player who has only just stopped pressing keys. */
export async function pressOnResult(page, name) {
  await page.locator(".result").getByRole("button", { name }).dispatchEvent("click");
}

/** Saves the replay of the newest kept run, which must verify. */
export async function newestReplay(page, ...flags) {
  await page.getByRole("button", { name: "Kept runs" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("dialog").getByRole("button", { name: "Download replay" }).first().click(),
  ]);
  await press(page, "Close");
  const path = await download.path();
  const verdict = JSON.parse(outputOf(["verify", path, "--json", ...flags]));
  const replay = JSON.parse(readFileSync(path, "utf8"));
  return { ...replay, verdict, verbs: replay.inputs.map(([, , verb]) => verb) };
}

/** All that a page wrote to its console, but for the browser's notes on requests that failed. */
export const faultsOf = ({ complaints }) =>
  complaints.filter((text) => !/^Failed to load resource|^WebSocket connection to/.test(text));

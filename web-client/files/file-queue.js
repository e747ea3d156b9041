// The files that a page has been given, each worked on in its turn, with what came of it.

import { Problem } from "../protocol/problem.js";
import { button, el, fill, svg } from "../shell/dom.js";

/** @import { Progress } from "../connection/replays.js" */
/** @import { Child } from "../shell/dom.js" */

/**
 * @typedef {object} FileResult
 * @property {keyof typeof MARKS} tone
 * @property {string} label a word or two, by which the summary counts
 * @property {string} headline
 * @property {Child[]} notes
 * @property {Child[]} [more] lists, after the notes
 * @property {Child[]} [actions]
 * @property {boolean} [retry] whether trying again can help
 */

/** @typedef {{file: File, element: HTMLElement, outcome: FileResult | null}} Row */

/**
 * For work that may take long: replaces the row's progress bar with a meter and a Cancel button.
 * @typedef {(meter: HTMLElement) => AbortSignal} OfferCancel
 */

/**
 * @typedef {object} Job
 * @property {string} title
 * @property {number} atOnce
 * @property {(file: File, progress: Progress, cancel: OfferCancel) => Promise<FileResult>} work
 * @property {(problem: Problem) => FileResult} explain
 */

const MARKS = {
  good: "M5 12.5l5 5L19 7",
  bad: "M6 6l12 12M18 6L6 18",
  unsure: "M12 5v9M12 18.9v.2",
  plain: "M6 12h12",
};

/** @param {FileResult["tone"]} tone */
export const toneMark = (tone) =>
  el("span", { class: "file-mark" }, svg("icon", "0 0 24 24", MARKS[tone]));

export class FileQueue {
  #job;
  /** @type {Map<string, Row>} */
  #rows = new Map();
  /** @type {Row[]} */
  #waiting = [];
  #working = 0;
  #list = el("ul", {});
  #summary = el("p", { role: "status" });
  #progress = el("progress", { "aria-label": "Files done" });
  #retryAll = button({ class: "button" }, () => this.retry(), "Try all again");
  #clear = button({ class: "button quiet" }, () => this.#empty(), "Clear");

  /** @param {Job} job */
  constructor(job) {
    this.#job = job;
    const title = el("h2", { class: "eyebrow" }, job.title);
    const head = el("div", {}, title, this.#summary);
    this.element = el(
      "section",
      { class: "file-list panel", "aria-label": job.title, tabindex: -1, hidden: true },
      el("div", { class: "file-list-head" }, head, this.#retryAll, this.#clear),
      this.#progress,
      this.#list,
    );
  }

  /**
   * The newest batch goes on top. A file that is given again takes the place of its old row.
   * @param {File[]} files
   */
  add(files) {
    const batch = document.createDocumentFragment();
    const seen = new Set();
    for (const file of files) {
      // Two files of one batch can have the same name, size and date, and each needs its own row.
      let key = `${file.name}/${file.size}/${file.lastModified}`;
      while (seen.has(key)) key += "+";
      seen.add(key);
      const old = this.#rows.get(key);
      const row = old ?? { file, element: el("li", { tabindex: -1 }), outcome: null };
      batch.append(row.element);
      this.#rows.set(key, row);
      if (!old || old.outcome) this.#enqueue(Object.assign(row, { file }));
    }
    this.#list.prepend(batch);
    this.#advance();
    this.element.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  /** Queues again every file for which another try may help. */
  retry() {
    if (document.activeElement === this.#retryAll) this.element.focus({ preventScroll: true });
    for (const row of this.#rows.values()) if (row.outcome?.retry) this.#enqueue(row);
    this.#advance();
  }

  #empty() {
    this.#rows.clear();
    fill(this.#list);
    this.#advance();
  }

  /** @param {Row} row */
  #enqueue(row) {
    row.outcome = null;
    this.#waiting.push(row);
    draw(row, "plain", "Waiting");
  }

  #advance() {
    while (this.#working < this.#job.atOnce && this.#waiting.length > 0) {
      this.#run(this.#waiting.splice(0, 1)[0]);
    }
    const outcomes = [...this.#rows.values()].flatMap(({ outcome }) => outcome ?? []);
    const total = this.#rows.size;
    const busy = outcomes.length < total;
    this.element.hidden = total === 0;
    this.#progress.hidden = !busy;
    this.#progress.max = total || 1;
    this.#progress.value = outcomes.length;
    this.#clear.hidden = busy;
    this.#retryAll.hidden = busy || outcomes.filter(({ retry }) => retry).length < 2;
    // While `aria-busy` is set, a screen reader waits and reads only the final count.
    this.#summary.setAttribute("aria-busy", String(busy));
    this.#summary.textContent = busy ? `${outcomes.length} of ${total} done…` : tally(outcomes);
  }

  /** @param {Row} row */
  async #run(row) {
    this.#working++;
    const bar = el("progress", { "aria-label": "Upload" });
    draw(row, "plain", "Working", [bar]);
    /** @type {Progress} once all is sent, nothing says how long the server will take */
    const progress = (share) => {
      if (share < 1) bar.value = share;
      else bar.removeAttribute("value");
    };
    /** @type {OfferCancel} */
    const offerCancel = (meter) => {
      const working = new AbortController();
      const cancel = button({ class: "button" }, () => working.abort(), "Cancel");
      draw(row, "plain", "Working", [meter], [cancel]);
      return working.signal;
    };
    const outcome = await this.#job
      .work(row.file, progress, offerCancel)
      .catch((error) => this.#job.explain(Problem.from(error)));

    const again = () => {
      this.#enqueue(row);
      this.#advance();
    };
    const { tone, label, headline, notes, more = [], actions = [], retry } = outcome;
    const words = notes.map((note) => note && el("p", {}, note));
    const controls = [retry && button({ class: "button" }, again, "Try again"), ...actions];
    const title = el("p", { class: "file-headline" }, headline);
    draw(row, tone, label, [title, ...words, ...more], controls);
    row.outcome = outcome;
    this.#working--;
    this.#advance();
  }
}

/**
 * @param {Row} row
 * @param {FileResult["tone"]} tone
 * @param {string} label
 * @param {Child[]} [body]
 * @param {Child[]} [actions]
 */
function draw({ element, file }, tone, label, body = [], actions = []) {
  element.dataset.tone = tone;
  // The row takes the focus, because the button that has it is about to be replaced.
  if (element.contains(document.activeElement)) element.focus({ preventScroll: true });
  fill(
    element,
    toneMark(tone),
    el(
      "div",
      { class: "file-body" },
      el("h3", {}, el("bdi", {}, file.name), " ", el("span", { class: "file-label" }, label)),
      ...body,
    ),
    actions.some(Boolean) && el("div", { class: "actions" }, ...actions),
  );
}

/**
 * As "5 files: 3 valid, 2 invalid".
 * @param {FileResult[]} outcomes
 */
function tally(outcomes) {
  const order = Object.keys(MARKS);
  /** @type {Map<string, number>} */
  const counts = new Map();
  outcomes.sort((a, b) => order.indexOf(a.tone) - order.indexOf(b.tone));
  for (const { label } of outcomes) counts.set(label, (counts.get(label) ?? 0) + 1);
  const parts = [...counts].map(([label, count]) => `${count} ${label.toLowerCase()}`);
  return `${outcomes.length} ${outcomes.length === 1 ? "file" : "files"}: ${parts.join(", ")}`;
}

/**
 * @typedef {object} WorkerLease
 * @property {(message: object) => void} post
 * @property {() => void} end Quits the run, if it is going. What that leads to is still heard.
 */

/**
 * Lends one worker to each run in turn. It is reused because a new one could not be started
 * offline.
 */
export class WorkerQueue {
  #start;
  /** @type {Promise<Worker> | null} */
  #worker = null;
  #vacant = Promise.resolve();

  /** @param {() => Promise<Worker>} start gives one that has loaded the module */
  constructor(start) {
    this.#start = start;
  }

  ready() {
    this.#worker ??= this.#start().catch((error) => {
      this.#worker = null;
      throw error;
    });
    return this.#worker;
  }

  /**
   * @param {(message: any) => void} hear
   * @returns {Promise<WorkerLease>}
   */
  async take(hear) {
    const before = this.#vacant;
    let vacate = () => {};
    this.#vacant = new Promise((resolve) => (vacate = resolve));
    await before;
    const worker = await this.ready().catch((error) => {
      vacate();
      throw error;
    });
    worker.onmessage = ({ data }) => {
      if (data.type === "crashed") this.#worker = null;
      if (data.type === "crashed" || data.type === "left") vacate();
      if (data.type !== "left") hear(data);
    };
    let over = false;
    return {
      post: (message) => void (over || worker.postMessage(message)),
      end() {
        if (over) return;
        over = true;
        worker.postMessage({ type: "leave" });
      },
    };
  }
}

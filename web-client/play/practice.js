// The game page's label on a run that does not rank, with the way to one that does.

import { practiceWords } from "../boards/unranked.js";
import { rankWords } from "../parts/rank-words.js";
import { button, el, fill } from "../shell/dom.js";

/** @import { Campaign } from "../levels/campaign.js" */
/** @import { RunFlow } from "./run-flow.js" */

/** @param {() => void} leave */
function createLabel(leave) {
  const [reason, wayOut] = [el("strong"), button({}, leave)];
  const element = el("p", { class: "practice", hidden: true }, reason, wayOut);
  /** @type {(practice: boolean, why?: string, way?: string) => void} */
  const show = (practice, why = practiceWords(), way = rankWords.play) => {
    element.hidden = !practice;
    fill(reason, why);
    fill(wayOut, way);
  };
  return { element, show };
}

export class Practice {
  #flow;
  #campaign;
  /** @type {unknown} the run that the labels speak of */
  #labelled = null;

  /**
   * @param {RunFlow} flow
   * @param {Campaign | null} campaign
   * @param {(promised: boolean) => void} leave `promised` if the label offered a ranked run
   */
  constructor(flow, campaign, leave) {
    this.#flow = flow;
    this.#campaign = campaign;
    const pressed = () => leave(this.#words.way === undefined);
    this.above = createLabel(pressed);
    // Under a briefing the stage has no room to spare: a new label in mid-run would shrink it.
    this.below = campaign && createLabel(pressed);
  }

  /** Why the run is practice, if there is more to say. */
  get why() {
    return this.#words.why;
  }

  get #words() {
    const { run, hinted } = this.#flow;
    const [why = run?.seat?.why, way] = this.#campaign?.practiceWords(hinted) ?? [];
    return { why, way };
  }

  /** @param {boolean} practice whether the run on screen is */
  show(practice) {
    const { above, below } = this;
    const { phase, run, hinted } = this.#flow;
    const { why, way } = this.#words;
    // A run that is taken up again starts at `playing`.
    if (["ready", "playing"].includes(phase.name) && run !== this.#labelled) {
      this.#labelled = run;
      above.show(practice && !(below && hinted), why, way);
      below?.show(false);
    }
    if (phase.name !== "playing") return;
    if (!below) above.show(practice, why, way);
    else if (above.element.hidden) below.show(practice, why, way);
  }
}

// What a run's config says about its tokens, ranges and gunhands, put into words.

import { DUST, firstBeatOf, GUNS, RANGES, sum, TOKENS, WHISKEY } from "./model.js";
import { capitalised, themeOf } from "./theme.js";

/** @import { Config } from "../../connection/messages.js" */
/** @import { Gang } from "./model.js" */
/** @import { Costume } from "./theme.js" */

/** @typedef {{about: string, brief: string, token?: number}} Perk `brief` follows the token */
/** @typedef {Costume & {about: string, perks: Perk[], adds: Record<string, number>}} Gunhand */

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export class Lore {
  #gunhands;

  /** @param {Config} config */
  constructor(config) {
    this.config = config;
    this.theme = themeOf(config);
    /** @type {{id: string}[]} */
    const listed = config.gunhands;
    this.#gunhands = listed.map((entry) => ({ id: entry.id, ...this.#describe(entry) }));
  }

  /**
   * @param {Gang} gang
   * @returns {Gunhand[]}
   */
  members(gang) {
    return gang.map(
      (who) =>
        this.#gunhands.find(({ id }, place) => who === id || who === place) ??
        this.#describe({ id: String(who) }),
    );
  }

  /** @param {number} kind */
  tokenName(kind) {
    return this.theme.tokens[kind].name.toLowerCase();
  }

  /**
   * What a gang's gunhands add to one of the config's numbers.
   * @param {Gang} gang
   * @param {string} key
   */
  bonus(gang, key) {
    return sum(this.members(gang).map(({ adds }) => adds[key] ?? 0));
  }

  /**
   * The figure on the range cards: one token of a gun, in this gang's hands.
   * @param {Gang} gang
   * @param {number} gun
   * @param {number} range
   */
  worth(gang, gun, range) {
    return this.config[`${TOKENS[gun]}_${RANGES[range]}`] + this.bonus(gang, TOKENS[gun]);
  }

  /**
   * @param {Gang} gang
   * @param {number} kind
   */
  aboutToken(gang, kind) {
    const { name } = this.theme.tokens[kind];
    /** @param {string} key */
    const figure = (key) => this.config[key] + this.bonus(gang, key);
    if (kind === WHISKEY) return `${name} restores ${figure("whiskey")} nerve a token.`;
    if (kind === DUST)
      return `${name} halves hits on you for ${counted(figure("dust_beats"), "beat")}.`;
    const figures = RANGES.map((title, range) => `${this.worth(gang, kind, range)} ${title}`);
    return `${name} damage: ${figures.join(", ")}.`;
  }

  /**
   * What a token is good for, in two words.
   * @param {number} kind
   */
  useOf(kind) {
    if (kind === WHISKEY) return "heals nerve";
    if (kind === DUST) return "gives cover";
    const worths = RANGES.map((_, range) => this.worth([], kind, range));
    return `best ${RANGES[worths.indexOf(Math.max(...worths))]}`;
  }

  /** @param {number} range */
  aboutRange(range) {
    const opening = `${capitalised(RANGES[range])}: open fire on beat ${firstBeatOf(range)}.`;
    return range === 0
      ? `${opening} You get more shots but no cover, and a rival who waits takes half damage.`
      : `${opening} Until then you hold your fire in cover, and take half damage.`;
  }

  /**
   * @param {any} adds an entry of the config's `gunhands`
   * @returns {Gunhand}
   */
  #describe(adds) {
    const perks = this.#perksOf(adds);
    return {
      ...this.theme.costumeOf(adds.id),
      adds,
      about: perks.map(({ about }) => about).join(" ") || "Just comes along.",
      perks,
    };
  }

  /**
   * @param {Record<string, number>} adds
   * @returns {Perk[]}
   */
  #perksOf(adds) {
    const { whiskey, dust_beats: dustBeats, swaps, top_multiplier: top } = this.config;
    const [drink, dust] = [this.tokenName(WHISKEY), this.tokenName(DUST)];
    const longer = counted(dustBeats + adds.dust_beats, "beat");
    const ambush = Math.min(1 + adds.ambush, top);
    const reloads = adds.kept_reloads === 1 ? "reload keeps" : `${adds.kept_reloads} reloads keep`;
    /** @type {Record<string, Perk>} */
    const perks = {
      whiskey: {
        about: `Each ${drink} restores ${whiskey + adds.whiskey} nerve, not ${whiskey}.`,
        brief: `+${adds.whiskey}`,
        token: WHISKEY,
      },
      dust_beats: {
        about: `${capitalised(dust)} covers ${longer}, not ${dustBeats}.`,
        brief: `lasts +${adds.dust_beats}`,
        token: DUST,
      },
      ignores_dust: {
        about: `Hits in full through the other gang’s ${dust}.`,
        brief: `ignores ${dust}`,
      },
      swaps: {
        about: `Pack with ${counted(swaps + adds.swaps, "swap")}, not ${swaps}.`,
        brief: `+${counted(adds.swaps, "swap")}`,
      },
      kept_reloads: {
        about: `First ${reloads} the chain going.`,
        brief: counted(adds.kept_reloads, "safe reload"),
      },
      ambush: {
        about: `After a beat in cover, a chain’s first volley is ×${ambush}.`,
        brief: `ambush ×${ambush}`,
      },
    };
    for (const gun of GUNS) {
      const [name, more] = [this.tokenName(gun), adds[TOKENS[gun]]];
      const about = `+${more} damage per ${name}.`;
      perks[TOKENS[gun]] = { about, brief: `+${more}`, token: gun };
    }
    return Object.keys(perks).flatMap((key) => (adds[key] ? [perks[key]] : []));
  }
}

// What a run's config says about its tokens, ranges and gunhands, put into words.

import { capitalised, counted } from "../../format/figures.js";
import { DUST, firstBeatOf, GUNS, RANGES, sum, TOKENS, WHISKEY } from "./model.js";
import { themeOf } from "./theme.js";

/** @import { Config } from "../../protocol/messages.js" */
/** @import { Costume } from "./theme.js" */
/** @import { Gang } from "./types.js" */

/** @typedef {{about: string, brief: string, token?: number}} Perk `brief` follows the token */
/** @typedef {Costume & {about: string, perks: Perk[], adds: Record<string, number>}} Gunhand */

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
    const { whiskey, dust_beats: beats, swaps, top_multiplier: top } = this.config;
    const [drink, dust] = [this.tokenName(WHISKEY), this.tokenName(DUST)];
    /** @type {Record<string, (more: number) => Perk>} */
    const perks = {
      whiskey: (more) => ({
        about: `Each ${drink} restores ${whiskey + more} nerve, not ${whiskey}.`,
        brief: `+${more}`,
        token: WHISKEY,
      }),
      dust_beats: (more) => ({
        about: `${capitalised(dust)} covers ${counted(beats + more, "beat")}, not ${beats}.`,
        brief: `lasts +${more}`,
        token: DUST,
      }),
      ignores_dust: () => ({
        about: `Hits in full through the other gang’s ${dust}.`,
        brief: `ignores ${dust}`,
      }),
      swaps: (more) => ({
        about: `Pack with ${counted(swaps + more, "swap")}, not ${swaps}.`,
        brief: `+${counted(more, "swap")}`,
      }),
      kept_reloads: (more) => ({
        about: `First ${more === 1 ? "reload keeps" : `${more} reloads keep`} the chain going.`,
        brief: counted(more, "safe reload"),
      }),
      ambush: (more) => ({
        about: `After a beat in cover, a chain’s first volley is ×${Math.min(1 + more, top)}.`,
        brief: `ambush ×${Math.min(1 + more, top)}`,
      }),
    };
    for (const gun of GUNS) {
      perks[TOKENS[gun]] = (more) => ({
        about: `+${more} damage per ${this.tokenName(gun)}.`,
        brief: `+${more}`,
        token: gun,
      });
    }
    return Object.entries(perks).flatMap(([key, perk]) => (adds[key] ? [perk(adds[key])] : []));
  }
}

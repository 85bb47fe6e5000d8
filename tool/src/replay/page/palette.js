// The style sheet's colours, and how each look is painted with them.

import { numberOf } from "./timeline.js";

const TINTS = 6;
/** The larger a number, the deeper its shade. */
const SHADES = 64;

/**
 * @typedef {object} Paint
 * @property {string} text
 * @property {number} height
 * @property {Kind} kind
 * @property {number} symbol Which shape and tint tell a word from the others.
 * @property {string} fill
 * @property {number} pixel As RGBA, for a cell so small that its colour is all there is to see.
 */

/**
 * @param {string} base A colour as `#rrggbb`.
 * @param {string} tint
 * @param {number} share How much of `tint`, from 0 to 1.
 */
function mixed(base, tint, share) {
  const channels = [1, 3, 5].map((at) => {
    const [from, to] = [base, tint].map((hex) => Number.parseInt(hex.slice(at, at + 2), 16));
    return Math.round(from + (to - from) * share)
      .toString(16)
      .padStart(2, "0");
  });
  return `#${channels.join("")}`;
}

export class Palette {
  /** @type {Map<string, string>} */
  #colours = new Map();
  /** @type {Paint[]} */
  #paints = [];
  /** @type {Paint[]} */
  #shades = [];
  #looks;
  #words;
  #numbers;

  /**
   * @param {Look[]} looks
   * @param {{ lowest: number, highest: number }} numbers
   */
  constructor(looks, numbers) {
    this.#looks = looks;
    this.#numbers = numbers;
    const words = looks.filter((look) => look[2] === "word").map((look) => look[0]);
    // With more words than symbols, each is written out.
    this.#words = words.length <= TINTS ? words.sort() : [];
  }

  /** @param {string} name A custom property of the style sheet, without its dashes. */
  colour(name) {
    const colour =
      this.#colours.get(name) ??
      getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
    this.#colours.set(name, colour);
    return colour;
  }

  /**
   * @param {number} id
   * @returns {Paint}
   */
  paint(id) {
    return id & 1 ? { ...this.#shade(id), text: `${numberOf(id)}` } : this.#look(id);
  }

  /** @param {number} id */
  pixel(id) {
    return (id & 1 ? this.#shade(id) : this.#look(id)).pixel;
  }

  /** @param {number} id */
  #look(id) {
    this.#paints[id >>> 1] ??= this.#choose(this.#looks[id >>> 1]);
    return this.#paints[id >>> 1];
  }

  /** @param {number} id */
  #shade(id) {
    const { lowest, highest } = this.#numbers;
    const shade = Math.ceil((SHADES * (numberOf(id) - lowest)) / (highest - lowest || 1));
    this.#shades[shade] ??= {
      text: "",
      height: 0,
      kind: "text",
      symbol: 0,
      ...this.#tinted("tint-4", shade / SHADES),
    };
    return this.#shades[shade];
  }

  /**
   * @param {Look} look
   * @returns {Paint}
   */
  #choose([text, height, given]) {
    const word = this.#words.indexOf(text);
    const kind = given === "word" && word < 0 ? "text" : given;
    const checksum = [...text].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
    const symbol = kind === "word" ? word : checksum % TINTS;
    const colours =
      kind === "wall"
        ? this.#tinted("wall", Infinity)
        : this.#tinted(`tint-${symbol}`, kind === "blank" ? 0 : 1);
    if (height > 0) colours.fill = this.colour("floor");
    return { text, height, kind, symbol, ...colours };
  }

  /**
   * @param {string} name Of the colour that is mixed into the floor's.
   * @param {number} strength 1 still leaves text on it legible.
   */
  #tinted(name, strength) {
    const [fill, tiny] = [0.24, 0.6].map((share) =>
      mixed(this.colour("floor"), this.colour(name), Math.min(1, share * strength)),
    );
    return { fill, pixel: Number.parseInt(`${tiny.slice(1)}ff`, 16) };
  }
}

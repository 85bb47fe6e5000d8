// The style sheet's colours, and how each look is painted with them.

const TINTS = 6;

/**
 * @typedef {object} Paint
 * @property {string} text
 * @property {number} height
 * @property {Kind} kind
 * @property {number} symbol Which shape and tint tell a word from the others.
 * @property {string} fill
 * @property {string} tinyFill For a cell so small that its colour is all there is to see.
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

/** @param {Look} look */
function numberIn([text, height, kind]) {
  return kind === "text" && height === 0 ? Number(text) : Number.NaN;
}

export class Palette {
  /** @type {Map<string, string>} */
  #colours = new Map();
  /** @type {Paint[]} */
  #paints = [];
  #looks;
  #words;
  #lowest = Infinity;
  #highest = -Infinity;

  /** @param {Look[]} looks */
  constructor(looks) {
    this.#looks = looks;
    const words = looks.filter((look) => look[2] === "word").map((look) => look[0]);
    // With more words than symbols, each is written out.
    this.#words = words.length <= TINTS ? words.sort() : [];
    for (const number of looks.map(numberIn).filter(Number.isFinite)) {
      this.#lowest = Math.min(this.#lowest, number);
      this.#highest = Math.max(this.#highest, number);
    }
  }

  /** @param {string} name A custom property of the style sheet, without its dashes. */
  colour(name) {
    const colour =
      this.#colours.get(name) ??
      getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
    this.#colours.set(name, colour);
    return colour;
  }

  /** @param {number} look */
  paint(look) {
    this.#paints[look] ??= this.#choose(this.#looks[look]);
    return this.#paints[look];
  }

  /**
   * @param {Look} look
   * @returns {Paint}
   */
  #choose(look) {
    const [text, height] = look;
    const word = this.#words.indexOf(text);
    const kind = look[2] === "word" && word < 0 ? "text" : look[2];
    const symbol =
      kind === "word" ? word : [...text].reduce((sum, c) => sum + c.charCodeAt(0), 0) % TINTS;
    const floor = this.colour("floor");
    let [tint, strength] = [this.colour(`tint-${symbol}`), kind === "blank" ? 0 : 1];
    if (Number.isFinite(numberIn(look))) {
      // The larger a number, the deeper its shade.
      tint = this.colour("tint-4");
      strength = (numberIn(look) - this.#lowest) / (this.#highest - this.#lowest || 1);
    }
    const wall = kind === "wall" && this.colour("wall");
    const fill = wall || mixed(floor, tint, height > 0 ? 0 : 0.24 * strength);
    return {
      text,
      height,
      kind,
      symbol,
      fill,
      tinyFill: wall || mixed(floor, tint, 0.5 * strength),
    };
  }
}

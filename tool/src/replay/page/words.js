// Small helpers for the page's text.

const HEADINGS = ["north", "east", "south", "west"];
const THINGS_DESCRIBED = 3;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * Sets an element's text, which is never read as markup.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  element(id, HTMLElement).textContent = text;
}

/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

/**
 * @param {number} number
 * @param {number} low
 * @param {number} high
 */
export function clamp(number, low, high) {
  return Math.max(low, Math.min(high, number));
}

/**
 * @param {Place} place
 * @param {number} countFrom
 */
export function describePlace([row, col], countFrom) {
  return `row ${row + countFrom}, column ${col + countFrom}`;
}

/**
 * What the drawing shows of a frame's things, in words.
 * @param {Frame} things
 * @param {number} countFrom
 */
export function describeThings({ robots = [], dice = [], lines = [], thingsLeftOut }, countFrom) {
  /** @type {(row: number, col: number) => string} */
  const at = (row, col) => describePlace([row, col], countFrom);
  const sentences = [
    ...robots.map(([row, col, heading], index) => {
      const name = robots.length > 1 ? `Robot ${index + 1}` : "Robot";
      return `${name} at ${at(row, col)}${heading === null ? "" : `, facing ${HEADINGS[heading]}`}`;
    }),
    ...dice.map(([row, col, faces]) => {
      const [up, south, east, west, north, down] = faces;
      const sides = `north ${north}, east ${east}, south ${south}, west ${west}`;
      return `Die at ${at(row, col)}: top ${up}, ${sides}, bottom ${down}`;
    }),
    // Beside a robot or a die, a line only repeats where that is going.
    ...(robots.length + dice.length ? [] : lines).map(
      ([fromRow, fromCol, row, col]) => `Line from ${at(fromRow, fromCol)} to ${at(row, col)}`,
    ),
  ];
  const more = sentences.splice(THINGS_DESCRIBED).length;
  if (more) sentences.push(`and ${grouped(more)} more`);
  if (thingsLeftOut) sentences.push(`${grouped(thingsLeftOut)} things are left out`);
  return sentences.join(" · ");
}

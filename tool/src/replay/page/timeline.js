// One dataset's frames, and the board as it stands at any of them.

/** @type {Shape} */
const NO_BOARD = [0, 0, 0, 0, false, false];
const [CAPITAL_A, SMALL_A] = [65, 97];

/**
 * Calls `visit` for each run of changed cells. `Frame::runs` in the tool describes the encoding.
 * @param {string} changes
 * @param {(start: number, end: number, id: number) => void} visit
 */
function forEachRun(changes, visit) {
  let at = 0;
  const nextNumber = () => {
    let number = 0;
    while (changes.charCodeAt(at) < SMALL_A) {
      number = number * 26 + changes.charCodeAt(at++) - CAPITAL_A;
    }
    return number * 26 + changes.charCodeAt(at++) - SMALL_A;
  };
  for (let end = 0, id = 0; at < changes.length; ) {
    const first = nextNumber();
    const start = end + (first % 2 ? nextNumber() : 0);
    end = start + (first % 2 ? nextNumber() : 1);
    id += unfolded(Math.floor(first / 2));
    visit(start, end, id);
  }
}

/** @param {number} number */
function unfolded(number) {
  return number % 2 ? -(number + 1) / 2 : number / 2;
}

/**
 * The number that a cell shows. Only odd ids stand for one.
 * @param {number} id
 */
export function numberOf(id) {
  return unfolded(id >>> 1);
}

/**
 * The smallest rectangle round every board and thing, so that the view need never move.
 * @param {Frame[]} frames
 * @returns {Bounds}
 */
function boundsOf(frames) {
  let [top, left, bottom, right] = [Infinity, Infinity, -Infinity, -Infinity];
  /** @type {(row: number, col: number) => void} */
  const include = (row, col) => {
    [top, bottom] = [Math.min(top, row), Math.max(bottom, row + 1)];
    [left, right] = [Math.min(left, col), Math.max(right, col + 1)];
  };
  for (const { shape = NO_BOARD, robots = [], dice = [], lines = [], marks = [] } of frames) {
    const [row, col, height, width] = shape;
    if (height > 0) {
      include(row, col);
      include(row + height - 1, col + width - 1);
    }
    for (const thing of [...robots, ...dice, ...lines, ...marks]) include(thing[0], thing[1]);
    for (const line of lines) include(line[2], line[3]);
  }
  return top < bottom ? { top, left, bottom, right } : { top: 0, left: 0, bottom: 0, right: 0 };
}

export class Timeline {
  shape = NO_BOARD;
  /** Each cell's id, in reading order. */
  cells = new Uint32Array();
  index = -1;
  /** @type {Frame[]} For each frame, the one that holds its things. */
  #things = [];

  /** @param {Dataset} dataset */
  constructor(dataset) {
    this.dataset = dataset;
    this.frames = dataset.frames;
    this.bounds = boundsOf(this.frames);
    /** @type {Set<number>} The ids that any frame shows, but for those of numbers. */
    this.ids = new Set();
    this.numbers = { lowest: Infinity, highest: -Infinity };
    /** @type {Map<string, Move>} Each different move. */
    const trail = new Map();
    this.frames.forEach((frame, index) => {
      this.#things.push(frame.sameThings ? (this.#things[index - 1] ?? frame) : frame);
      forEachRun(frame.changes ?? "", (_start, _end, id) => this.#notice(id));
      for (const move of this.movesInto(index)) {
        const key = `${move.line} ${move.backward}`;
        if (!trail.has(key)) trail.set(key, move);
      }
    });
    this.trail = [...trail.values()];
    this.seek(0);
  }

  /** @param {number} id */
  #notice(id) {
    if (id % 2 === 0) {
      this.ids.add(id);
    } else {
      this.numbers.lowest = Math.min(this.numbers.lowest, numberOf(id));
      this.numbers.highest = Math.max(this.numbers.highest, numberOf(id));
    }
  }

  get frame() {
    return this.frames[this.index];
  }

  get things() {
    return this.#things[this.index];
  }

  /** @returns {Place | undefined} Where the action is. */
  get focus() {
    const { robots, dice, marks } = this.things;
    const thing = (robots ?? dice ?? marks)?.[0];
    return thing && [thing[0], thing[1]];
  }

  /**
   * How many frames are left out just before this one.
   * @param {number} index
   */
  gapBefore(index) {
    return this.frames[index].step - (this.frames[index - 1]?.step ?? 0) - 1;
  }

  /**
   * How the robots came to this frame. Across a gap that is not known.
   * @param {number} index
   * @returns {Move[]}
   */
  movesInto(index) {
    const before = this.#things[index - 1]?.robots ?? [];
    const after = this.#things[index].robots ?? [];
    if (before.length !== after.length || this.gapBefore(index) > 0) return [];
    return after.flatMap(([row, col, heading], robot) => {
      const [fromRow, fromCol, fromHeading] = before[robot];
      if (row === fromRow && col === fromCol) return [];
      const advances = [fromRow - row, col - fromCol, row - fromRow, fromCol - col];
      const backward = heading !== null && heading === fromHeading && advances[heading] < 0;
      return [{ line: [fromRow, fromCol, row, col], backward, frame: index }];
    });
  }

  /**
   * The id of a cell, which is 0 off the board.
   * @param {number} row
   * @param {number} col
   */
  idAt(row, col) {
    const [top, left, height, width] = this.shape;
    const onBoard = row >= top && row < top + height && col >= left && col < left + width;
    return onBoard ? this.cells[(row - top) * width + col - left] : 0;
  }

  /**
   * Differences only go forward, so going back starts again from the last whole board.
   * @param {number} target
   */
  seek(target) {
    const applied = target < this.index ? -1 : this.index;
    let start = target;
    while (start > applied + 1 && !this.frames[start].shape) start--;
    if (applied < 0) [this.shape, this.cells] = [NO_BOARD, new Uint32Array()];
    for (let index = Math.max(start, applied + 1); index <= target; index++) {
      const { shape, changes } = this.frames[index];
      if (shape) [this.shape, this.cells] = [shape, new Uint32Array(shape[2] * shape[3])];
      const cells = this.cells;
      forEachRun(changes ?? "", (from, to, id) => {
        if (to - from === 1) cells[from] = id;
        else cells.fill(id, from, to);
      });
    }
    this.index = target;
  }
}

// Which cells are in view, and where. Lengths are in CSS pixels.

import { clamp } from "./words.js";

const LARGEST_CELL = 128;
const MARGIN = 4;
const COLUMN_NUMBERS_HEIGHT = 20;
const DIGIT_WIDTH = 7;

export class Camera {
  /** 1 shows everything. */
  zoom = 1;
  /** The side of a cell. */
  size = 1;
  /** The part of the canvas that shows cells. */
  view = { x: 0, y: 0, width: 0, height: 0 };
  /** @type {Place} What is in the middle of the view. */
  #centre = [0, 0];

  /**
   * @param {Bounds} bounds
   * @param {number} countFrom
   */
  constructor(bounds, countFrom) {
    this.bounds = bounds;
    /** @type {(ends: number[]) => number} */
    const widest = (ends) => Math.max(...ends.map((end) => `${end + countFrom}`.length));
    this.rowNumberWidth = DIGIT_WIDTH * widest([bounds.top, bounds.bottom - 1]) + 8;
    this.columnNumberWidth = DIGIT_WIDTH * widest([bounds.left, bounds.right - 1]) + 6;
  }

  get canZoomIn() {
    return this.size < LARGEST_CELL;
  }

  /**
   * Lays the view out in a canvas of this size.
   * @param {number} canvasWidth
   * @param {number} canvasHeight
   */
  fit(canvasWidth, canvasHeight) {
    const { top, left, bottom, right } = this.bounds;
    const [rows, cols] = [bottom - top, right - left];
    const roomX = canvasWidth - this.rowNumberWidth - MARGIN;
    const roomY = canvasHeight - COLUMN_NUMBERS_HEIGHT - MARGIN;
    const size = Math.min(this.zoom * Math.min(roomX / cols, roomY / rows), LARGEST_CELL);
    // Whole pixels give crisp lines, but small cells cannot spare the fraction.
    this.size = size >= 8 ? Math.floor(size) : size;

    const width = Math.min(roomX, cols * this.size);
    const height = Math.min(roomY, rows * this.size);
    const x = Math.round(this.rowNumberWidth + (roomX - width) / 2);
    const y = Math.round(COLUMN_NUMBERS_HEIGHT + (roomY - height) / 2);
    this.view = { x, y, width, height };
    const [halfRows, halfCols] = [height / this.size / 2, width / this.size / 2];
    this.#centre = [
      clamp(this.#centre[0], top + halfRows, bottom - halfRows),
      clamp(this.#centre[1], left + halfCols, right - halfCols),
    ];
  }

  /** @param {Place} place */
  centreOn([row, col]) {
    this.#centre = [row + 0.5, col + 0.5];
  }

  /**
   * Moves only if `place` is at the rim of the view, or beyond it.
   * @param {Place} place
   */
  follow(place) {
    const { top, left, bottom, right } = this.visible();
    const [row, col] = place;
    if (row <= top || row >= bottom - 1 || col <= left || col >= right - 1) this.centreOn(place);
  }

  /**
   * @param {number} byX
   * @param {number} byY
   */
  drag(byX, byY) {
    this.#centre = [this.#centre[0] - byY / this.size, this.#centre[1] - byX / this.size];
  }

  /** @param {number} col */
  x(col) {
    return Math.round(this.view.x + this.view.width / 2 + (col - this.#centre[1]) * this.size);
  }

  /** @param {number} row */
  y(row) {
    return Math.round(this.view.y + this.view.height / 2 + (row - this.#centre[0]) * this.size);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Place}
   */
  placeAt(x, y) {
    const { view, size } = this;
    return [
      Math.floor(this.#centre[0] + (y - view.y - view.height / 2) / size),
      Math.floor(this.#centre[1] + (x - view.x - view.width / 2) / size),
    ];
  }

  /** @returns {Bounds} The cells that are wholly or partly in view. */
  visible() {
    const { view, bounds } = this;
    const [top, left] = this.placeAt(view.x, view.y);
    const [lastRow, lastCol] = this.placeAt(view.x + view.width, view.y + view.height);
    return {
      top: Math.max(top, bounds.top),
      left: Math.max(left, bounds.left),
      bottom: Math.min(lastRow + 1, bounds.bottom),
      right: Math.min(lastCol + 1, bounds.right),
    };
  }
}

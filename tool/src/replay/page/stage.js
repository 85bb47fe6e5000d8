// Putting a frame on the canvas, layer by layer, and drawing the legend to match.

import { drawCell, drawHeight, drawPiece } from "./cells.js";
import { drawArrow, drawDie, drawMark, drawRobot, drawTrail } from "./things.js";

/** @import { Camera } from "./camera.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Timeline } from "./timeline.js" */

/** In smaller cells there is room for nothing but a colour. */
const DETAILED_CELL = 8;
/** In smaller cells a trail would hide the board. */
const TRAILED_CELL = 2.5;
const RECENT_FRAMES = 6;
const ROW_NUMBER_HEIGHT = 13;
/** Samples in the legend are drawn at this size, and scaled down. */
const SAMPLE = 44;

/**
 * Clears a canvas to a new size.
 * @param {HTMLCanvasElement} canvas
 * @param {{ width: number, height: number, scale: number }} size
 */
function penFor(canvas, { width, height, scale }) {
  [canvas.width, canvas.height] = [Math.round(width * scale), Math.round(height * scale)];
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.scale(scale, scale);
  [pen.textAlign, pen.textBaseline, pen.lineJoin] = ["center", "middle", "round"];
  return pen;
}

/**
 * The numbers from `from` up to `to` that are round enough to lie `room` apart.
 * @param {number} from
 * @param {number} to
 * @param {number} room In cells.
 */
function roundNumbers(from, to, room) {
  const power = 10 ** Math.floor(Math.log10(Math.max(room, 1)));
  const stride = power * ([1, 2, 5].find((factor) => factor * power >= room) ?? 10);
  const first = Math.ceil(from / stride) * stride;
  return Array.from({ length: Math.ceil((to - first) / stride) }, (_, n) => first + n * stride);
}

/** One drawing of one frame. */
export class Stage {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{ timeline: Timeline, camera: Camera, palette: Palette }} scene
   */
  constructor(canvas, { timeline, camera, palette }) {
    const size = {
      width: canvas.clientWidth,
      height: canvas.clientHeight,
      scale: devicePixelRatio,
    };
    camera.fit(size.width, size.height);
    this.pen = penFor(canvas, size);
    this.timeline = timeline;
    this.camera = camera;
    this.palette = palette;
    this.visible = camera.visible();
  }

  /** @param {number} countFrom */
  draw(countFrom) {
    const { pen, camera, palette } = this;
    const { x, y, width, height } = camera.view;
    if (!(width > 0 && height > 0)) return;
    this.#drawNumbers(countFrom);
    pen.save();
    pen.beginPath();
    pen.rect(x, y, width, height);
    pen.clip();
    if (camera.size >= DETAILED_CELL) this.#drawCells();
    else this.#drawTinyCells();
    if (camera.size >= TRAILED_CELL) this.#drawTrails();
    // When the whole board is in view, a thing at its edge may overhang it.
    if (camera.zoom === 1) pen.restore();
    [pen.strokeStyle, pen.lineWidth] = [palette.colour("edge"), 1];
    pen.strokeRect(x - 0.5, y - 0.5, width + 1, height + 1);
    this.#drawThings();
    pen.restore();
  }

  /**
   * Draws with the origin at the centre of a cell.
   * @param {number} row
   * @param {number} col
   * @param {() => void} draw
   */
  #inCell(row, col, draw) {
    const [x, y] = this.#centre(row, col);
    this.pen.translate(x, y);
    draw();
    this.pen.translate(-x, -y);
  }

  /**
   * @param {number} row
   * @param {number} col
   */
  #centre(row, col) {
    const half = this.camera.size / 2;
    return [this.camera.x(col) + half, this.camera.y(row) + half];
  }

  /** @param {Line} line */
  #ends([fromRow, fromCol, row, col]) {
    return [...this.#centre(fromRow, fromCol), ...this.#centre(row, col)];
  }

  /** @param {(row: number, col: number, id: number) => void} visit */
  #forEachVisibleCell(visit) {
    const { top, left, bottom, right } = this.visible;
    for (let row = top; row < bottom; row++) {
      for (let col = left; col < right; col++) visit(row, col, this.timeline.idAt(row, col));
    }
  }

  /** @param {number} countFrom */
  #drawNumbers(countFrom) {
    const { pen, camera } = this;
    const { view, size } = camera;
    const { top, left, bottom, right } = this.visible;
    [pen.font, pen.fillStyle] = ["11px system-ui, sans-serif", this.palette.colour("faint")];
    pen.textAlign = "right";
    for (const number of roundNumbers(
      top + countFrom,
      bottom + countFrom,
      ROW_NUMBER_HEIGHT / size,
    )) {
      const [, y] = this.#centre(number - countFrom, left);
      if (y >= view.y && y <= view.y + view.height) pen.fillText(`${number}`, view.x - 6, y);
    }
    pen.textAlign = "center";
    const room = camera.columnNumberWidth / size;
    for (const number of roundNumbers(left + countFrom, right + countFrom, room)) {
      const [x] = this.#centre(top, number - countFrom);
      if (x >= view.x && x <= view.x + view.width) pen.fillText(`${number}`, x, view.y - 10);
    }
  }

  #drawCells() {
    const { pen, camera, palette } = this;
    const size = camera.size;
    const chess = this.timeline.shape[4];
    const lines = new Path2D();
    this.#forEachVisibleCell((row, col, id) => {
      const paint = palette.paint(id);
      if (chess && id > 0) {
        pen.fillStyle = palette.colour((row + col) % 2 ? "dark-square" : "light-square");
        pen.fillRect(camera.x(col), camera.y(row), size, size);
        this.#inCell(row, col, () => drawPiece(pen, palette, paint.text, size));
        return;
      }
      if (id > 0) this.#inCell(row, col, () => drawCell(pen, palette, paint, size));
      if (paint.kind !== "wall") {
        lines.rect(camera.x(col), camera.y(row), size, 1);
        lines.rect(camera.x(col), camera.y(row), 1, size);
      }
    });
    pen.fillStyle = `${palette.colour("faint")}30`;
    pen.fill(lines);
  }

  /** One pixel a cell, scaled to fit: a million cells take a few milliseconds. */
  #drawTinyCells() {
    const { pen, camera, palette, timeline, visible } = this;
    const [boardTop, boardLeft, height, width] = timeline.shape;
    const [top, left] = [Math.max(visible.top, boardTop), Math.max(visible.left, boardLeft)];
    const rows = Math.min(visible.bottom, boardTop + height) - top;
    const cols = Math.min(visible.right, boardLeft + width) - left;
    if (rows <= 0 || cols <= 0) return;
    // A canvas has a largest side, and a very long board is thinned to stay within it.
    const stride = Math.ceil(Math.max(rows, cols) / 8192);
    const image = new ImageData(Math.ceil(cols / stride), Math.ceil(rows / stride));
    const pixels = new DataView(image.data.buffer);
    const cells = timeline.cells;
    let [id, pixel] = [0, 0];
    for (let row = 0, offset = 0; row < rows; row += stride) {
      const start = (top - boardTop + row) * width + left - boardLeft;
      for (let col = 0; col < cols; col += stride, offset += 4) {
        if (cells[start + col] !== id) {
          id = cells[start + col];
          pixel = id && palette.pixel(id);
        }
        pixels.setUint32(offset, pixel);
      }
    }
    const bitmap = new OffscreenCanvas(image.width, image.height);
    bitmap.getContext("2d")?.putImageData(image, 0, 0);
    pen.imageSmoothingEnabled = camera.size * devicePixelRatio < 2;
    pen.drawImage(bitmap, camera.x(left), camera.y(top), cols * camera.size, rows * camera.size);
  }

  #drawTrails() {
    const { pen, palette, timeline, camera } = this;
    const made = timeline.trail.filter((move) => move.frame <= timeline.index);
    const latest = [];
    for (let back = Math.min(RECENT_FRAMES - 1, timeline.index); back >= 0; back--) {
      latest.push(...timeline.movesInto(timeline.index - back));
    }
    for (const moves of [made, latest]) {
      for (const backward of [false, true]) {
        const ofKind = moves.filter((move) => move.backward === backward);
        const segments = ofKind.map((move) => this.#ends(move.line));
        drawTrail(pen, palette, { segments, backward, recent: moves === latest }, camera.size);
      }
    }
  }

  #drawThings() {
    const { pen, palette } = this;
    const size = this.camera.size;
    const { robots = [], dice = [], lines = [], marks = [] } = this.timeline.things;
    for (const [row, col] of marks) this.#inCell(row, col, () => drawMark(pen, palette, size));
    for (const [row, col, faces] of dice) {
      this.#inCell(row, col, () => drawDie(pen, palette, faces, size));
    }
    if (size >= 3 * DETAILED_CELL) {
      this.#forEachVisibleCell((row, col, id) => {
        const { height } = palette.paint(id);
        if (height > 0) this.#inCell(row, col, () => drawHeight(pen, palette, height, size));
      });
    }
    robots.forEach(([row, col, heading], index) => {
      const name = robots.length > 1 ? `${index + 1}` : "";
      this.#inCell(row, col, () => drawRobot(pen, palette, { heading, name }, size));
    });
    for (const line of lines) drawArrow(pen, palette, this.#ends(line), size);
  }
}

/**
 * An item for each symbol that this dataset uses.
 * @param {Timeline} timeline
 * @param {Palette} palette
 */
export function legendItems(timeline, palette) {
  /** @type {Map<string, (pen: Pen) => void>} */
  const samples = new Map();
  if (timeline.frames.some((frame) => frame.robots)) {
    const heading = timeline.frames.some((frame) => frame.robots?.[0][2] != null) ? 1 : null;
    samples.set("robot", (pen) => drawRobot(pen, palette, { heading, name: "" }, SAMPLE * 1.15));
  }
  for (const backward of [false, true]) {
    if (!timeline.trail.some((move) => move.backward === backward)) continue;
    const trail = { segments: [[-SAMPLE, 0, SAMPLE, 0]], backward, recent: true };
    samples.set(backward ? "backward step" : "trail", (pen) =>
      drawTrail(pen, palette, trail, SAMPLE),
    );
  }
  if (timeline.frames.some((frame) => frame.dice)) {
    samples.set("die: top and four sides", (pen) =>
      drawDie(pen, palette, ["", "", "", "", "", ""], SAMPLE),
    );
  }
  for (const id of timeline.ids) {
    const paint = palette.paint(id);
    if (paint.height > 0) {
      samples.set("height of the pile", (pen) => {
        pen.translate(-SAMPLE, -SAMPLE);
        drawHeight(pen, palette, 2, SAMPLE * 2.9);
      });
    } else if (
      paint.text === "#" ||
      (paint.kind !== "text" && /^(?!false)\p{L}/u.test(paint.text))
    ) {
      samples.set(paint.text === "#" ? "wall" : paint.text, (pen) => {
        drawCell(pen, palette, paint, SAMPLE);
        [pen.strokeStyle, pen.lineWidth] = [palette.colour("edge"), 3];
        pen.strokeRect(-SAMPLE / 2, -SAMPLE / 2, SAMPLE, SAMPLE);
      });
    }
  }
  return [...samples].map(([name, draw]) => {
    const [item, canvas] = [document.createElement("li"), document.createElement("canvas")];
    const pen = penFor(canvas, { width: SAMPLE, height: SAMPLE, scale: 1 });
    pen.translate(SAMPLE / 2, SAMPLE / 2);
    draw(pen);
    item.append(canvas, name);
    return item;
  });
}

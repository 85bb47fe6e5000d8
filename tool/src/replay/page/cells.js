// Drawing cells. Each function draws round the origin, in a square whose side is `size`.

/** @import { Paint, Palette } from "./palette.js" */

/** The solid forms serve for both sides. The variation selector keeps a pawn from being an emoji. */
const PIECES = new Map([..."kqrbnp"].map((letter, index) => [letter, `${"♚♛♜♝♞♟"[index]}\uFE0E`]));
/** For each face, the places of its pips in a 3 × 3 square. */
const PIPS = new Map(
  Object.entries({
    1: [4],
    2: [2, 6],
    3: [2, 4, 6],
    4: [0, 2, 6, 8],
    5: [0, 2, 4, 6, 8],
    6: [0, 2, 3, 5, 6, 8],
  }),
);
/** Each word's symbol, as a regular polygon: its corners, its turn in degrees, and its radius. */
const SYMBOLS = [
  [24, 0, 0.11],
  [4, 45, 0.42],
  [3, -90, 0.28],
  [4, 0, 0.28],
  [3, 90, 0.28],
  [6, 0, 0.26],
];
const SMALLEST_TEXT = 7;
const LAYERS_DRAWN = 6;

/**
 * Writes centred text, made smaller until it fits `width`. Text too small to read is left out.
 * @param {Pen} pen
 * @param {string} text
 * @param {{ x?: number, y?: number, size: number, width: number, colour: string }} layout
 */
export function write(pen, text, { x = 0, y = 0, size, width, colour }) {
  const fitted = Math.floor(Math.min(size, (1.5 * width) / text.length));
  if (size < SMALLEST_TEXT) return;
  const room = Math.max(1, Math.floor((1.5 * width) / SMALLEST_TEXT) - 1);
  const shown = fitted < SMALLEST_TEXT ? `${[...text].slice(0, room).join("")}…` : text;
  pen.font = `600 ${Math.max(fitted, SMALLEST_TEXT)}px system-ui, sans-serif`;
  pen.fillStyle = colour;
  pen.fillText(shown, x, y + size * 0.05, width);
}

/**
 * Fills and outlines the current path.
 * @param {Pen} pen
 * @param {string} fill
 * @param {string} outline
 * @param {number} width
 */
export function finish(pen, fill, outline, width) {
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [fill, outline, width];
  pen.fill();
  pen.stroke();
}

/**
 * A face of a die: pips if it has them, or else its text.
 * @param {Pen} pen
 * @param {string} text
 * @param {{ size: number, colour: string, pips: boolean }} style
 */
export function drawFace(pen, text, { size, colour, pips }) {
  const places = pips && size >= 14 && PIPS.get(text);
  if (!places) return write(pen, text, { size: size * 0.7, width: size * 0.9, colour });
  pen.fillStyle = colour;
  for (const place of places) {
    const [x, y] = [(place % 3) - 1, Math.floor(place / 3) - 1];
    pen.beginPath();
    pen.arc(x * size * 0.26, y * size * 0.26, size * 0.09, 0, 2 * Math.PI);
    pen.fill();
  }
}

/**
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {Paint} paint
 * @param {number} size
 */
export function drawCell(pen, palette, paint, size) {
  const half = size / 2;
  pen.fillStyle = paint.fill;
  pen.fillRect(-half, -half, size, size);
  if (paint.height > 0) {
    drawPile(pen, palette, paint, size);
  } else if (paint.kind === "wall") {
    pen.beginPath();
    for (const [x, y] of [
      [-half, 0],
      [-half, half],
      [0, half],
    ]) {
      pen.moveTo(x, y);
      pen.lineTo(y, x);
    }
    [pen.strokeStyle, pen.lineWidth] = [palette.colour("hatch"), 1];
    pen.stroke();
  } else if (paint.kind === "word") {
    const [corners, turn, radius] = SYMBOLS[paint.symbol];
    pen.beginPath();
    for (let corner = 0; corner < corners; corner++) {
      const angle = 2 * Math.PI * (corner / corners + turn / 360);
      pen.lineTo(size * radius * Math.cos(angle), size * radius * Math.sin(angle));
    }
    pen.fillStyle = palette.colour(`tint-${paint.symbol}`);
    pen.fill();
  } else if (paint.kind === "text") {
    const colour = palette.colour(paint.text === "0" ? "faint" : "ink");
    write(pen, paint.text, {
      size: Math.min(size * 0.6, 8 + size / 4),
      width: size * 0.88,
      colour,
    });
  }
}

/**
 * A stack seen from a little to the south, with one layer for each die.
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {Paint} paint
 * @param {number} size
 */
function drawPile(pen, palette, { text, height }, size) {
  const [side, rise, layers] = [size * 0.58, size * 0.05, Math.min(height, LAYERS_DRAWN)];
  const ebony = palette.colour("ebony");
  pen.save();
  pen.translate(-size * 0.04, (rise * (layers + 2)) / 2);
  for (let layer = layers; layer >= 0; layer--) {
    pen.translate(0, -rise);
    pen.beginPath();
    pen.roundRect(-side / 2, -side / 2, side, side, size * 0.08);
    finish(pen, palette.colour(layer ? "ivory-side" : "ivory"), ebony, 1);
  }
  drawFace(pen, text, { size: side, colour: ebony, pips: true });
  pen.restore();
}

/**
 * A pile's height, in the corner of its cell.
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {number} height
 * @param {number} size
 */
export function drawHeight(pen, palette, height, size) {
  const radius = Math.max(size * 0.15, 7);
  const [x, y] = [size / 2 - radius - 1, size / 2 - radius - 1];
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  finish(pen, palette.colour("tint-1"), palette.colour("card"), 1.5);
  const colour = palette.colour("on-accent");
  write(pen, `${height}`, { x, y, size: radius * 1.35, width: radius * 1.8, colour });
}

/**
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {string} letter Upper case is white.
 * @param {number} size
 */
export function drawPiece(pen, palette, letter, size) {
  const piece = PIECES.get(letter.toLowerCase());
  if (!piece) return;
  const colours = [palette.colour("ivory"), palette.colour("ebony")];
  [pen.fillStyle, pen.strokeStyle] = PIECES.has(letter) ? colours.reverse() : colours;
  pen.font = `${size * 0.8}px "DejaVu Sans", "Segoe UI Symbol", "Apple Symbols", sans-serif`;
  pen.lineWidth = size * (PIECES.has(letter) ? 0.03 : 0.06);
  pen.strokeText(piece, 0, size * 0.04);
  pen.fillText(piece, 0, size * 0.04);
}

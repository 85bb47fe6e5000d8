// What the tool puts in the page. `../recording.rs` and `../html.rs` describe each field.

type Kind = "blank" | "wall" | "word" | "text";
type Look = [text: string, height: number, kind: Kind];
type Shape = [
  top: number,
  left: number,
  height: number,
  width: number,
  chess: boolean,
  tooLarge: boolean,
];
type Robot = [row: number, col: number, heading: number | null];
type Faces = [up: string, south: string, east: string, west: string, north: string, down: string];
type Die = [row: number, col: number, faces: Faces];
type Line = [fromRow: number, fromCol: number, toRow: number, toCol: number];
type Place = [row: number, col: number];

interface Frame {
  step: number;
  caption: number;
  milestone?: boolean;
  shape?: Shape;
  changes?: string;
  sameThings?: boolean;
  robots?: Robot[];
  dice?: Die[];
  lines?: Line[];
  marks?: Place[];
  thingsLeftOut?: number;
}

interface Dataset {
  number: number;
  steps: number;
  frames: Frame[];
}

interface Excerpt {
  lines: string[];
  cut: boolean;
}

interface Replay {
  problem: string;
  title: string | null;
  case: string;
  verdict: string;
  report: string;
  omissions: string | null;
  output: Excerpt;
  expected: Excerpt | null;
  totalDatasets: number;
  countFrom: number;
  looks: Look[];
  captions: string[];
  datasets: Dataset[];
}

/** A rectangle of cells. `bottom` and `right` are just outside it. */
interface Bounds {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** A robot's move, and the first frame in which it has been made. */
interface Move {
  line: Line;
  backward: boolean;
  frame: number;
}

type Pen = CanvasRenderingContext2D;

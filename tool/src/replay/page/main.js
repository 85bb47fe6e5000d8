// The player: its state, its controls and its keys.

import { Camera } from "./camera.js";
import { Outputs } from "./outputs.js";
import { Palette } from "./palette.js";
import { legendItems, Stage } from "./stage.js";
import { Timeline } from "./timeline.js";
import { clamp, describePlace, describeThings, element, grouped, setText } from "./words.js";

/** In frames a second. */
const SPEEDS = [1, 2, 4, 8, 15, 30, 100, 300, 1000, 10000];
const FIRST_SPEED = 4;
const MILESTONES_FLAGGED = 60;
const LONGEST_DATASET_NAME = 80;

/** @type {Replay} */
const replay = JSON.parse(element("replay", HTMLScriptElement).text);
const board = element("board", HTMLCanvasElement);
const slider = element("slider", HTMLInputElement);
const datasetChoice = element("dataset", HTMLSelectElement);
const speedChoice = element("speed", HTMLSelectElement);
const outputs = new Outputs(replay);

/** @type {Palette} */
let palette;
/** @type {Timeline} */
let timeline;
/** @type {Camera} */
let camera;
/** The animation frame that is awaited while playing, or 0. */
let playing = 0;

/** The slider runs through a dataset's frames or, where none has two, through the datasets. */
const track =
  replay.datasets.every((dataset) => dataset.steps === 1) && replay.totalDatasets > 1
    ? {
        position: () => datasetChoice.selectedIndex,
        end: () => replay.datasets.length - 1,
        show: showDataset,
        name: () =>
          `Dataset ${grouped(timeline.dataset.number)} of ${grouped(replay.totalDatasets)}`,
      }
    : {
        position: () => timeline.index,
        end: lastIndex,
        show: showFrame,
        name: () => `Frame ${grouped(timeline.frame.step)} of ${grouped(timeline.dataset.steps)}`,
      };

function lastIndex() {
  return timeline.frames.length - 1;
}

/**
 * @param {string} id
 * @param {boolean} enabled
 */
function enable(id, enabled) {
  element(id, HTMLButtonElement).disabled = !enabled;
}

function redraw() {
  new Stage(board, { timeline, camera, palette }).draw(replay.countFrom);
  board.classList.toggle("zoomed", camera.zoom > 1);
  enable("zoom-in", camera.canZoomIn);
  enable("zoom-out", camera.zoom > 1);
}

/** @param {number} index */
function showFrame(index) {
  timeline.seek(clamp(index, 0, lastIndex()));
  const { frame, things, focus } = timeline;
  const tooLarge = timeline.shape[5] ? "The board is too large to draw. " : "";
  setText("caption", replay.captions[frame.caption]);
  setText("things", tooLarge + describeThings(things, replay.countFrom));
  setText("position", track.name());
  const gap = timeline.gapBefore(timeline.index);
  setText("gap", gap > 0 ? `${grouped(gap)} left out before` : "");
  setText("pointed", "");
  slider.value = `${track.position()}`;
  if (focus) camera.follow(focus);
  redraw();
}

function chooseColours() {
  palette = new Palette(replay.looks, timeline.numbers);
  element("legend", HTMLElement).replaceChildren(...legendItems(timeline, palette));
}

function milestones() {
  return timeline.frames.flatMap((frame, index) => (frame.milestone ? [index] : []));
}

/** @param {number} index Of a frame. */
function buttonFor(index) {
  const button = document.createElement("button");
  button.title = replay.captions[timeline.frames[index].caption];
  button.addEventListener("click", () => {
    pause();
    showFrame(index);
  });
  return button;
}

function showMilestones() {
  const all = milestones();
  const stride = Math.ceil(all.length / MILESTONES_FLAGGED);
  const [flags, links] = ["milestones", "milestone-links"].map((id) => element(id, HTMLElement));
  flags.replaceChildren();
  links.replaceChildren();
  for (const index of all.filter((_, nth) => nth % stride === 0)) {
    const [flag, link] = [buttonFor(index), buttonFor(index)];
    flag.style.left = `${(100 * index) / Math.max(lastIndex(), 1)}%`;
    flag.tabIndex = -1;
    link.textContent = link.title || `Frame ${grouped(timeline.frames[index].step)}`;
    flags.append(flag);
    links.append(link);
  }
  element("milestone-list", HTMLElement).hidden = all.length === 0;
}

/** @param {number} index */
function showDataset(index) {
  pause();
  datasetChoice.selectedIndex = clamp(index, 0, replay.datasets.length - 1);
  enable("previous-dataset", index > 0);
  enable("next-dataset", index < replay.datasets.length - 1);
  timeline = new Timeline(replay.datasets[datasetChoice.selectedIndex]);
  camera = new Camera(timeline.bounds, replay.countFrom);
  slider.max = `${track.end()}`;
  showMilestones();
  outputs.show(timeline.dataset);
  chooseColours();
  showFrame(0);
}

/** @param {number} position On the track. */
function goTo(position) {
  pause();
  track.show(position);
}

/** @param {number} positions */
function goBy(positions) {
  goTo(track.position() + positions);
}

function pause() {
  cancelAnimationFrame(playing);
  playing = 0;
  setText("play", "Play");
}

function play() {
  if (track.position() === track.end()) track.show(0);
  let [lastTime, due] = [performance.now(), 0];
  const tick = () => {
    const now = performance.now();
    // A hidden tab gets no ticks, and should not race ahead when it is shown again.
    due += (Math.min(now - lastTime, 500) / 1000) * Number(speedChoice.value);
    lastTime = now;
    if (due >= 1) track.show(track.position() + Math.floor(due));
    due %= 1;
    if (track.position() === track.end()) return pause();
    playing = requestAnimationFrame(tick);
    setText("play", "Pause");
  };
  tick();
}

/** @param {number} by */
function changeDataset(by) {
  const index = datasetChoice.selectedIndex + by;
  if (index in replay.datasets) showDataset(index);
}

/** @param {number} by */
function changeSpeed(by) {
  speedChoice.selectedIndex = clamp(speedChoice.selectedIndex + by, 0, SPEEDS.length - 1);
}

/** @param {number} factor */
function zoomBy(factor) {
  if (factor > 1 && !camera.canZoomIn) return;
  const focus = timeline.focus;
  camera.zoom = Math.max(1, camera.zoom * factor);
  if (focus) camera.centreOn(focus);
  redraw();
}

function nextMilestone() {
  const all = milestones();
  pause();
  showFrame(all.find((index) => index > timeline.index) ?? all[0] ?? timeline.index);
}

/** @param {PointerEvent} event */
function point(event) {
  if (event.buttons === 1 && camera.zoom > 1) {
    camera.drag(event.movementX, event.movementY);
    redraw();
  }
  const [row, col] = camera.placeAt(event.offsetX, event.offsetY);
  const { top, left, bottom, right } = camera.visible();
  const { text, height } = palette.paint(timeline.idAt(row, col));
  const contents = (text ? `: ${text}` : "") + (height ? `, height ${height}` : "");
  const inView = row >= top && row < bottom && col >= left && col < right;
  setText("pointed", inView ? describePlace([row, col], replay.countFrom) + contents : "");
}

/** @type {{ button?: string, keys: string[], act: () => void }[]} */
const ACTIONS = [
  { button: "play", keys: [" "], act: () => (playing ? pause() : play()) },
  { button: "back", keys: ["ArrowLeft"], act: () => goBy(-1) },
  { button: "forward", keys: ["ArrowRight"], act: () => goBy(1) },
  { button: "first", keys: ["Home"], act: () => goTo(0) },
  { button: "last", keys: ["End"], act: () => goTo(track.end()) },
  { keys: ["PageUp"], act: () => goBy(-Math.ceil(track.end() / 10)) },
  { keys: ["PageDown"], act: () => goBy(Math.ceil(track.end() / 10)) },
  { keys: ["m", "M"], act: nextMilestone },
  { keys: ["+", "="], act: () => changeSpeed(1) },
  { keys: ["-", "_"], act: () => changeSpeed(-1) },
  {
    button: "previous-dataset",
    keys: ["["],
    act: () => changeDataset(-1),
  },
  { button: "next-dataset", keys: ["]"], act: () => changeDataset(1) },
  { button: "zoom-in", keys: ["z", "Z"], act: () => zoomBy(2) },
  { button: "zoom-out", keys: ["x", "X"], act: () => zoomBy(0.5) },
];

/** @param {KeyboardEvent} event */
function press(event) {
  // Some keyboards need AltGr, which counts as Ctrl and Alt, or Option to type a bracket.
  const isBracket = "[]".includes(event.key) && event.altKey;
  if (!isBracket && (event.ctrlKey || event.metaKey || event.altKey)) return;
  // With a Korean or Japanese input method on, only the key's place tells its letter.
  const key =
    /^[\x20-\x7e]+$/.test(event.key) && event.key !== "Process"
      ? event.key
      : event.code.replace("Key", "");
  const action = ACTIONS.find(({ keys }) => keys.includes(key));
  if (!action) return;
  event.preventDefault();
  action.act();
}

/** Goes to what the address names, as in `#dataset=2&frame=40`, or else to the first wrong answer. */
function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const named = replay.datasets.findIndex(({ number }) => `${number}` === address.get("dataset"));
  const wrong = replay.datasets.findIndex((dataset) => outputs.isWrong(dataset));
  // A crash loses buffered output, so then every line may differ.
  const failed = outputs.endedEarly ? replay.datasets.length - 1 : wrong;
  showDataset(named >= 0 ? named : Math.max(failed, 0));
  const step = Number(address.get("frame"));
  if (step > 1) showFrame(timeline.frames.findLastIndex((frame) => frame.step <= step));
}

for (const dataset of replay.datasets) {
  const caption = replay.captions[dataset.frames[0].caption].slice(0, LONGEST_DATASET_NAME);
  const number = `${dataset.number} of ${replay.totalDatasets}`;
  const wrong = outputs.isWrong(dataset) ? " ≠" : "";
  datasetChoice.add(new Option(number + wrong + (caption && ` · ${caption}`)));
}
element("datasets", HTMLElement).hidden = replay.totalDatasets === 1;
for (const speed of SPEEDS) speedChoice.add(new Option(`${grouped(speed)} / s`, `${speed}`));
speedChoice.value = `${FIRST_SPEED}`;

for (const { button, act } of ACTIONS) {
  if (button) element(button, HTMLButtonElement).addEventListener("click", act);
}
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
datasetChoice.addEventListener("change", () => showDataset(datasetChoice.selectedIndex));
board.addEventListener("pointermove", point);
board.addEventListener("pointerdown", point);
board.addEventListener("pointerleave", () => setText("pointed", ""));
addEventListener("keydown", press);
// Or the space bar would also press the button that was clicked last.
addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
addEventListener("hashchange", followAddress);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  chooseColours();
  redraw();
});
followAddress();
new ResizeObserver(redraw).observe(board);

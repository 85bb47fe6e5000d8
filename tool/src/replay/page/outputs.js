// What does not change from frame to frame: the heading, the verdict and the two outputs.

import { element, setText } from "./words.js";

/** @type {Record<string, string>} */
const VERDICTS = {
  AC: "✓ Accepted",
  WA: "✗ Wrong answer",
  PE: "✗ Presentation error",
  RE: "✗ Runtime error",
  TLE: "✗ Time limit exceeded",
  MLE: "✗ Memory limit exceeded",
  OLE: "✗ Output limit exceeded",
  NJ: "Not judged",
};
const ENDED_EARLY = ["RE", "TLE", "MLE", "OLE"];

/** @param {Excerpt} excerpt */
function excerptText({ lines, cut }) {
  return lines.length
    ? [...lines, ...(cut ? ["… (the rest is left out)"] : [])].join("\n")
    : "(empty)";
}

/**
 * For each line, whether the two outputs differ in it. The judge's acceptance overrides that.
 * @param {Replay} replay
 */
function differences({ output, expected, verdict }) {
  const length = Math.max(output.lines.length, expected?.lines.length ?? 0);
  /** @type {(excerpt: Excerpt, index: number) => string} */
  const line = ({ lines }, index) =>
    verdict === "PE" ? lines[index] : (lines[index] ?? "").trimEnd();
  return Array.from({ length }, (_, index) => {
    if (!expected || verdict === "AC") return false;
    const isCut = [output, expected].some(({ lines, cut }) => cut && index >= lines.length - 1);
    return !isCut && line(output, index) !== line(expected, index);
  });
}

export class Outputs {
  #differs;
  /** Each dataset prints one line, as far as can be told. */
  #lineForEach;

  /** @param {Replay} replay */
  constructor(replay) {
    const { problem, title, verdict, output, expected, omissions, totalDatasets } = replay;
    document.title = `${problem} ${replay.case} · Replay`;
    setText("title", title ?? problem);
    setText("subtitle", title ? `${problem} · ${replay.case}` : replay.case);
    setText("verdict", VERDICTS[verdict] ?? verdict);
    element("verdict", HTMLElement).dataset.code = verdict;
    setText("omissions", omissions ?? "");
    element("omissions", HTMLElement).hidden = !omissions;
    element("failure", HTMLElement).hidden = verdict === "AC" || verdict === "NJ";
    this.endedEarly = ENDED_EARLY.includes(verdict);
    setText(
      "failure-title",
      this.endedEarly ? "The frames end where the solution did" : "Why it failed",
    );
    setText("report", replay.report);

    this.#differs = differences(replay);
    this.#lineForEach = totalDatasets > 1 && (expected ?? output).lines.length === totalDatasets;
    const numbers = this.#differs.map((differs, index) => `${differs ? "≠ " : ""}${index + 1}`);
    setText("line-numbers", numbers.join("\n"));
    setText("output", excerptText(output));
    setText("expected", expected ? excerptText(expected) : "(no .out file)");
  }

  /** @param {Dataset} dataset */
  isWrong(dataset) {
    return this.#lineForEach && this.#differs[dataset.number - 1];
  }

  /**
   * Highlights the dataset's own line, or else the first that differs.
   * @param {Dataset} dataset
   */
  show(dataset) {
    const line = this.#lineForEach ? dataset.number - 1 : this.#differs.indexOf(true);
    const highlight = element("current-line", HTMLElement);
    highlight.hidden = line < 0;
    highlight.style.setProperty("--line", `${line}`);
    const scroller = highlight.closest(".outputs");
    scroller?.scrollTo({ top: highlight.offsetTop - scroller.clientHeight / 2 });
  }
}

// Several runs side by side under one transport bar. They keep step by epoch, whatever their batch sizes.

import { rmseText } from "../network/pictures/marks.js";
import { NetworkRecording } from "../network/recording.js";
import { choosePicture, makePicture, Viewer } from "../pictures/viewer.js";
import { Chart } from "../plot/chart.js";
import { openRecording } from "../replay/open.js";
import { firstWhere, unpack } from "../replay/recording.js";
import { Timeline } from "../replay/timeline.js";
import { GLIDE_SECONDS, Transport } from "../replay/transport.js";
import { button, Choice, element, fill, icon, setText } from "../shared/dom.js";
import { whole } from "../shared/format.js";
import { ThemedRoot } from "../shared/themed-root.js";

const LETTERS = "ABCD";
const FLOW_SECONDS = 0.1; // about the time between a network's frames
const DASHES = [[], [7, 5], [2, 4], [10, 4, 2, 4]];

/** When a frame's update was made, in epochs. @param {AnyRecording} run @param {number} frame */
const timeOf = (run, frame) => (run.lookAt(frame) + 1) / run.frames.looksPerEpoch;

/** Each time at which any run updates. @param {AnyRecording[]} runs */
function timesOf(runs) {
  const all = runs.flatMap((run) => Array.from({ length: run.count + 1 }, (_, frame) => timeOf(run, frame)));
  return Float64Array.from(new Set(all)).sort();
}

/** With a frame for each of these times. @param {Float64Array} times */
function timelineOf(times) {
  const [count, epochAt] = [times.length - 1, (/** @type {number} */ frame) => Math.ceil(times[frame])];
  return new Timeline({ count, updates: count, updateAt: (frame) => frame, epochAt, unchangedAfter: () => 0 });
}

/** @typedef {{run: string, name: string, pinned: boolean, id: string}} Entry */

export class Comparison {
  /** @type {{run: AnyRecording, viewer: Viewer, letter: HTMLElement, root: HTMLElement}[]} */
  panels = [];
  key = "";
  chart = new Chart();
  grid = element("div.panels");

  /** @param {HTMLElement} parent @param {Send} send tells Python which run to open or unpin */
  constructor(parent, send) {
    this.send = send;
    this.themed = new ThemedRoot(parent, "comparison", () => this.#dress());
    this.transport = new Transport((seconds) => this.#moved(seconds));
    this.measure = new Choice("Curves", () => this.#drawCurves());
    fill(
      this.themed.root,
      this.grid,
      this.transport.root,
      element("section.card.progress", {}, this.measure.root, element("div.body", {}, this.chart.root)),
    );
    this.themed.onKey((event) => this.transport.handleKey(event));
  }

  /** @param {{runs: Entry[], unit: number}} options */
  load(options) {
    const key = JSON.stringify(options);
    if (key === this.key) return;
    this.key = key;
    this.transport.pause();
    for (const { viewer } of this.panels) viewer.close();
    this.panels = options.runs.map((entry, index) => this.#panel(entry, index, options.unit));
    fill(this.grid, ...this.panels.map((panel) => panel.root));
    this.times = timesOf(this.panels.map((panel) => panel.run));
    this.timeline = timelineOf(this.times);
    this.transport.load(this.timeline);
    const [measure, other] = new Set(this.panels.map(({ run }) => run.record.table.measure));
    const hasClasses = this.panels.every(({ run }) => run.record.table.accuracy);
    const curves = {
      ...(hasClasses && { accuracy: "Accuracy (%)" }),
      ...(!(other && hasClasses) && { values: measure }),
    };
    this.measure.offer(Object.entries(curves), Object.keys(curves)[0]);
    this.#dress();
  }

  /** @param {Entry} entry @param {number} index @param {number} unit */
  #panel({ run: json, name, pinned, id }, index, unit) {
    const run = openRecording(unpack(json), unit);
    const [letter, status] = [element("b.letter", {}, LETTERS[index]), element("p.caption")];
    const viewer = new Viewer(({ frame, weights, wrong }) => {
      const score =
        run instanceof NetworkRecording && run.regresses ? rmseText(run, { weights }) : `${whole(wrong.length)} wrong`;
      setText(status, `Update ${whole(run.updateAt(frame))} of ${whole(run.updates)} · ${score}`);
    });
    viewer.root.setAttribute("aria-label", `Plot of run ${LETTERS[index]}`);
    // The second click of a double click may land on the neighbour, which has moved up.
    const ask = (/** @type {string} */ action) => (/** @type {MouseEvent} */ event) =>
      event.detail < 2 && this.send(action, id);
    const actions = pinned
      ? [
          button(`Open run ${LETTERS[index]}`, ask("open"), "Open"),
          button(`Unpin run ${LETTERS[index]}`, ask("unpin"), icon("close")),
        ]
      : [element("span.badge.ask", {}, "current")];
    const heading = element("div.heading", {}, letter, element("strong", {}, name), ...actions);
    const [area, result] = [element("div.canvas-area", {}, viewer.root), element("p.notes", {}, run.record.result)];
    const root = element("section.card.main", {}, heading, area, status, result);
    return { run, viewer, letter, root };
  }

  #dress() {
    const { theme } = this.themed;
    this.panels.forEach(({ run, viewer, letter }, index) => {
      letter.style.borderColor = theme.colour(index + 2);
      viewer.show(makePicture(run, choosePicture(run.payload, "").spec), theme, run);
    });
    this.#drawCurves();
    this.#moved(0);
  }

  #drawCurves() {
    const { theme } = this.themed;
    const series = this.panels.map(({ run: { record } }, index) => ({
      name: LETTERS[index],
      epochs: record.table.numbers,
      values: this.measure.value === "values" ? record.table.values : record.table.accuracy.map((share) => 100 * share),
      colour: theme.colour(index + 2),
      dash: DASHES[index],
    }));
    const canBeLog = this.measure.value === "values" && this.panels.some(({ run }) => run instanceof NetworkRecording);
    this.chart.load("The runs' curves, epoch by epoch", series, theme, canBeLog);
  }

  /** @param {number} seconds */
  #moved(seconds) {
    const { run: merged, frame: step } = this.timeline;
    const now = this.times[step];
    for (const { run, viewer } of this.panels) {
      const frame = firstWhere(run.count, (frame) => timeOf(run, frame + 1) > now);
      const { after, before, rows } = run.moment(frame, 0);
      const isNow = frame && timeOf(run, frame) === now;
      const kept = frame === run.count ? run.record.kept : undefined;
      const flows = run instanceof NetworkRecording && this.transport.playing && seconds < GLIDE_SECONDS;
      if (flows && viewer.target?.frame === frame) continue; // its glide goes on
      const current = isNow && !flows && { rows, ghost: before };
      viewer.moveTo(
        { frame, weights: after, kept, flows, rows: [], ...current },
        flows ? Math.max(seconds, FLOW_SECONDS) : seconds,
      );
    }
    Object.assign(this.themed.root.dataset, { step, steps: merged.count });
    const epochs = Math.max(...this.panels.map(({ run }) => run.record.epochs));
    this.transport.refresh(`Epoch ${whole(Math.ceil(now))} of ${whole(epochs)}`);
    this.chart.point(now);
  }

  close() {
    this.transport.pause();
    for (const { viewer } of this.panels) viewer.close();
    this.chart.close();
    this.themed.close();
  }
}

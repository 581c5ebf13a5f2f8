// Several runs side by side under one transport bar. They keep step by epoch, whatever their batch sizes.

import { choosePicture, makePicture, Viewer } from "../pictures/viewer.js";
import { Chart } from "../plot/chart.js";
import { firstWhere, Recording, unpack } from "../replay/recording.js";
import { Timeline } from "../replay/timeline.js";
import { Transport } from "../replay/transport.js";
import { button, Choice, element, fill, icon, setText } from "../shared/dom.js";
import { whole } from "../shared/format.js";
import { ThemedRoot } from "../shared/themed-root.js";

const LETTERS = "ABCD";
const DASHES = [[], [7, 5], [2, 4], [10, 4, 2, 4]];

/** When a frame's update was made, in epochs. @param {Recording} run @param {number} frame */
const timeOf = (run, frame) => (run.lookAt(frame) + 1) / run.frames.looksPerEpoch;

/** A run-like object with a frame for each moment at which any run updates. @param {Recording[]} runs */
function merge(runs) {
  const all = runs.flatMap((run) => Array.from({ length: run.count + 1 }, (_, frame) => timeOf(run, frame)));
  const times = Float64Array.from(new Set(all)).sort();
  const count = times.length - 1;
  return {
    times,
    count,
    updates: count,
    updateAt: (frame) => frame,
    epochAt: (frame) => Math.ceil(times[frame]),
    unchangedAfter: () => 0,
  };
}

export class Comparison {
  /** @param {HTMLElement} parent @param {(name: string, value: any) => void} send tells Python which run to open or unpin */
  constructor(parent, send) {
    Object.assign(this, { send, panels: [], chart: new Chart(), grid: element("div.panels") });
    this.frame = new ThemedRoot(parent, "comparison", () => this.#dress());
    this.transport = new Transport((seconds) => this.#moved(seconds));
    this.measure = new Choice("Curves", () => this.#drawCurves());
    fill(
      this.frame.root,
      this.grid,
      this.transport.root,
      element("section.card.progress", {}, this.measure.root, element("div.body", {}, this.chart.root)),
    );
    this.frame.onKey((event) => this.transport.handleKey(event));
  }

  /** @param {{runs: {run: string, name: string, pinned: boolean, id: string}[], unit: number}} options */
  load(options) {
    const key = JSON.stringify(options);
    if (key === this.key) return;
    this.key = key;
    this.transport.pause();
    for (const { viewer } of this.panels) viewer.close();
    this.panels = options.runs.map((entry, index) => this.#panel(entry, index, options.unit));
    fill(this.grid, ...this.panels.map((panel) => panel.root));
    this.timeline = new Timeline(merge(this.panels.map((panel) => panel.run)));
    this.transport.load(this.timeline);
    const measures = new Set(this.panels.map(({ run }) => run.table.measure));
    this.measure.offer(
      [["accuracy", "Accuracy (%)"], ...(measures.size === 1 ? [["values", ...measures]] : [])],
      "accuracy",
    );
    this.#dress();
  }

  #panel({ run: json, name, pinned, id }, index, unit) {
    const run = new Recording(unpack(json), unit);
    const [letter, status] = [element("b.letter", {}, LETTERS[index]), element("p.caption")];
    const viewer = new Viewer((shown) => {
      setText(
        status,
        `Update ${whole(run.updateAt(shown.frame))} of ${whole(run.updates)} · ${whole(shown.wrong.length)} wrong`,
      );
    });
    viewer.root.setAttribute("aria-label", `Plot of run ${LETTERS[index]}`);
    // The second click of a double click may land on the neighbour, which has moved up.
    const ask = (action) => (event) => event.detail < 2 && this.send(action, id);
    const actions = pinned
      ? [
          button(`Open run ${LETTERS[index]}`, ask("open"), "Open"),
          button(`Unpin run ${LETTERS[index]}`, ask("unpin"), icon("close")),
        ]
      : [element("span.badge.ask", {}, "current")];
    const heading = element("div.heading", {}, letter, element("strong", {}, name), ...actions);
    const root = element(
      "section.card.main",
      {},
      heading,
      element("div.canvas-area", {}, viewer.root),
      status,
      element("p.notes", {}, run.result),
    );
    return { run, viewer, letter, root };
  }

  #dress() {
    const { theme } = this.frame;
    this.panels.forEach(({ run, viewer, letter }, index) => {
      letter.style.borderColor = theme.colour(index + 2);
      viewer.show(makePicture(run, choosePicture(run.payload, "").spec), theme, run);
    });
    this.#drawCurves();
    this.#moved(0);
  }

  #drawCurves() {
    const { theme } = this.frame;
    const series = this.panels.map(({ run: { table } }, index) => ({
      name: LETTERS[index],
      epochs: table.numbers,
      values: this.measure.value === "values" ? table.values : table.accuracy.map((share) => 100 * share),
      colour: theme.colour(index + 2),
      dash: DASHES[index],
    }));
    this.chart.load("The runs' curves, epoch by epoch", series, theme);
  }

  /** @param {number} seconds */
  #moved(seconds) {
    const { run: merged, frame: step } = this.timeline;
    const now = merged.times[step];
    for (const { run, viewer } of this.panels) {
      const frame = firstWhere(run.count, (frame) => timeOf(run, frame + 1) > now);
      const { after, before, rows } = run.moment(frame, 0);
      const isNow = frame && timeOf(run, frame) === now;
      viewer.moveTo(
        {
          frame,
          weights: after,
          rows: isNow ? rows : [],
          ghost: isNow ? before : undefined,
          kept: frame === run.count ? run.kept : undefined,
        },
        seconds,
      );
    }
    Object.assign(this.frame.root.dataset, { step, steps: merged.count });
    this.transport.refresh(
      `Epoch ${whole(Math.ceil(now))} of ${whole(Math.max(...this.panels.map(({ run }) => run.epochs)))}`,
    );
    this.chart.point(now);
  }

  close() {
    this.transport.pause();
    for (const { viewer } of this.panels) viewer.close();
    this.chart.close();
    this.frame.close();
  }
}

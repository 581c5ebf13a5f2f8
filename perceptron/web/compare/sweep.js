// A sweep: a histogram in which each brick is one run (a named bar, where there are few), and a fan of the runs' last boundaries.

import { Viewer } from "../pictures/viewer.js";
import { Contour } from "../plot/contour.js";
import { dot, outline, rectangle } from "../plot/geometry.js";
import { unpack } from "../replay/recording.js";
import { element, fill, pixelIn, setText } from "../shared/dom.js";
import { ThemedRoot } from "../shared/themed-root.js";

const NEAR_PIXELS = 14;

export class Sweep {
  json = "";
  /** @type {{view: View, segments: number[][][][]}} */ lines;

  /** @param {HTMLElement} parent @param {Send} send tells Python which run to open */
  constructor(parent, send) {
    this.themed = new ThemedRoot(parent, "sweep", () => this.#dress());
    this.status = element("p.result", { role: "status" });
    this.histogram = this.#card((pixel) => this.#brickAt(pixel), send);
    this.fan = this.#card((pixel) => this.#lineAt(pixel), send);
    fill(this.themed.root, element("div.panels", {}, this.histogram.root, this.fan.root), this.status);
  }

  /** @param {(pixel: number[]) => number} find the run there, or −1 @param {Send} send */
  #card(find, send) {
    const [viewer, title] = [new Viewer(), element("div.heading")];
    const findAt = (/** @type {MouseEvent} */ event) => find(pixelIn(viewer.root, event));
    const surface = element("div.surface", {
      onpointermove: (event) => this.#point(findAt(event)),
      onpointerleave: () => this.#point(-1),
      onclick: (event) => findAt(event) >= 0 && send("open", findAt(event)),
    });
    const area = element("div.canvas-area", {}, viewer.root, surface);
    return { viewer, title, root: element("section.card.main", {}, title, area) };
  }

  /** @param {{sweep: string}} options the JSON of views/sweep.py */
  load({ sweep }) {
    if (sweep === this.json) return;
    this.json = sweep;
    /** @type {SweepPayload} */ this.data = unpack(sweep);
    this.#dress();
  }

  #dress() {
    const { data } = this;
    const { theme } = this.themed;
    const colourOf = (/** @type {SweptRun} */ run) => (run.converged ? theme.accent : theme.wrong);
    /** @type {Picture} */ const histogram = {
      axes: data.histogram.axes,
      drawStill: (pen, view) => {
        for (const run of data.runs) {
          const brick = outline(rectangle(...run.brick).map(view.project));
          pen.fill(brick, colourOf(run), run.name ? 0.3 : 0.75);
          if (view.size / data.histogram.axes[1].range[1] > 4) pen.stroke(brick, theme.paper, { width: 1 });
          if (!run.name) continue;
          const [[left], [low, high]] = run.brick;
          const [x, y] = view.project([left, (low + high) / 2]);
          pen.label(run.name, [x + 10, y], theme.ink, "left");
        }
      },
      drawOver: (pen, view) =>
        this.chosen && pen.stroke(outline(rectangle(...this.chosen.brick).map(view.project)), theme.ink),
    };
    /** @type {Picture} */ const fan = {
      axes: data.fan.axes,
      sameScale: data.fan.sameScale,
      drawStill: (pen, view) => {
        const alpha = Math.max(0.06, Math.min(0.8, 8 / data.runs.length));
        for (const run of data.runs) pen.stroke(this.#boundary(run, view).edge, colourOf(run), { width: 1.5, alpha });
        const { codes, points } = data.fan;
        pen.points({ shown: codes.length, codes }, (row) => view.project(points.subarray(2 * row, 2 * row + 2)));
      },
      drawOver: (pen, view) => this.chosen && pen.stroke(this.#boundary(this.chosen, view).edge, theme.ink),
    };
    for (const name of /** @type {const} */ (["histogram", "fan"])) {
      const [{ viewer, title }, picture] = [this[name], { histogram, fan }[name]];
      fill(title, element("strong", {}, data[name].title));
      const names = picture === histogram ? data.runs.map((run) => run.name).filter(Boolean) : [];
      viewer.root.setAttribute("aria-label", [data[name].title, ...names].join(". "));
      viewer.show(picture, theme);
      viewer.moveTo({ wrong: [] });
    }
    this.lines = undefined;
    this.#point(-1);
  }

  /**
   * One unit comes as its weights. A network comes as a byte for each place, with the line at 127.5.
   * @param {SweptRun} run @param {View} view
   */
  #boundary({ weights, field }, view) {
    const { size, range, inputs } = this.data.fan.grid;
    const gaps = Array.from({ length: size * size }, (_, i) =>
      field ? field[i] - 127.5 : dot(weights, inputs.subarray(i * weights.length, (i + 1) * weights.length)),
    );
    return new Contour(gaps, { size, range }, view).region();
  }

  /** @param {number[]} pixel @returns {number} the run's index, or −1 */
  #brickAt(pixel) {
    const place = this.histogram.viewer.plot.view.locate(pixel);
    return this.data.runs.findIndex(({ brick }) =>
      brick.every(([low, high], axis) => low <= place[axis] && place[axis] <= high),
    );
  }

  /** @param {number[]} pixel @returns {number} the run's index, or −1 */
  #lineAt([x, y]) {
    const { view } = this.fan.viewer.plot;
    if (this.lines?.view !== view)
      this.lines = { view, segments: this.data.runs.map((run) => this.#boundary(run, view).segments) };
    const distanceTo = (/** @type {number[][]} */ [[ax, ay], [bx, by]]) => {
      const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2) || 0;
      const share = Math.max(0, Math.min(1, along));
      return Math.hypot(ax + share * (bx - ax) - x, ay + share * (by - ay) - y);
    };
    const distances = this.lines.segments.map((segments) => Math.min(...segments.map(distanceTo)));
    const nearest = Math.min(...distances);
    return nearest < NEAR_PIXELS ? distances.indexOf(nearest) : -1;
  }

  /** @param {number} index */
  #point(index) {
    this.chosen = this.data.runs[index];
    setText(this.status, this.chosen ? `${this.chosen.text} Click to open it.` : this.data.summary);
    this.themed.root.dataset.pointing = String(Boolean(this.chosen));
    for (const { viewer } of [this.histogram, this.fan]) viewer.invalidate();
  }

  close() {
    for (const { viewer } of [this.histogram, this.fan]) viewer.close();
    this.themed.close();
  }
}

// Three handles on the starting line: the outer two turn it, the middle one slides it.

import { gapAt } from "../pictures/data2d.js";
import { between, clip, dot, rectangle } from "../plot/geometry.js";
import { ARROW_KEYS, element } from "../shared/dom.js";

const SHARES = [0.15, 0.5, 0.85];
const NAMES = ["Turn the line by one end", "Slide the line", "Turn the line by its other end"];
const KEY_PIXELS = 10;

/** @typedef {{index: number, places: number[][], weights: Float64Array, from?: number[], moved?: number[][], result?: Float64Array}} Drag */

export class Handles {
  /** @type {Drag} */ drag;

  /** @param {Viewer} viewer @param {(weights: Float64Array, isFinal: boolean) => void} onmove */
  constructor(viewer, onmove) {
    this.viewer = viewer;
    this.onmove = onmove;
    this.handles = NAMES.map((name, index) =>
      element("button.handle", {
        type: "button",
        "aria-label": name,
        title: `${name} to set the starting weights`,
        onpointerdown: (event) => {
          event.target.setPointerCapture(event.pointerId);
          this.drag = { index, from: [event.clientX, event.clientY], places: this.places, weights: this.weights };
        },
        onpointermove: (event) =>
          this.drag && this.#pull(this.drag, [event.clientX - this.drag.from[0], event.clientY - this.drag.from[1]]),
        onlostpointercapture: () => {
          if (this.drag?.result) onmove(this.drag.result, true);
          this.drag = undefined;
          viewer.invalidate();
        },
        onkeydown: (event) => {
          const way = ARROW_KEYS[event.key];
          if (!way) return;
          event.preventDefault();
          /** @type {Drag} */ const drag = { index, places: this.places, weights: this.weights };
          this.#pull(drag, [way[0] * KEY_PIXELS, way[1] * KEY_PIXELS]);
          if (drag.result) onmove(drag.result, true);
        },
      }),
    );
    this.root = element("div.handles", {}, ...this.handles);
  }

  /** @param {Recording | undefined} run undefined hides the handles @param {Float64Array} weights */
  place(run, weights) {
    this.root.hidden = !run;
    if (!run) return;
    this.run = run;
    this.weights = weights;
    const { view } = this.viewer.plot;
    const corners = rectangle(...view.ranges);
    const { cuts } = clip(corners, gapAt(run, weights));
    const ends = (cuts.length === 2 ? cuts : [corners[0], corners[2]]).map(view.project); // no line in sight: offer one
    this.places = this.drag?.moved ?? SHARES.map((share) => between(ends[0], ends[1], share));
    const [hasBias, canTurn] = [run.rule.biasMode !== "none", run.payload.terms.axes.length > 1];
    this.handles.forEach((handle, index) => {
      handle.hidden = index === 1 ? !hasBias : !canTurn;
      handle.style.translate = this.places[index].map((value) => `${value}px`).join(" ");
    });
  }

  /** @param {Drag} drag @param {number[]} by pixels */
  #pull(drag, by) {
    const { run } = this;
    const { view } = this.viewer.plot;
    const { axes, origin } = run.payload.terms;
    const hasBias = run.rule.biasMode !== "none";
    const shift = (/** @type {number[]} */ at) => [at[0] + by[0], at[1] + by[1]];
    const [first, last] = [0, 2].map((end) =>
      drag.index === 1 || drag.index === end ? shift(drag.places[end]) : drag.places[end],
    );
    const pivoted = (/** @type {number[][]} */ places) =>
      hasBias ? [places[0], places[2]].map(view.locate) : [[0, 0], view.locate(places[drag.index])];
    drag.moved = [first, between(first, last, 0.5), last];

    // The new weights are square to the line, as long as the old ones, and face the same way.
    const normal = (/** @type {number[][]} */ [a, b]) =>
      axes.map((axis, j) => axis.scale * (axes.length === 1 ? 1 : j ? b[0] - a[0] : a[1] - b[1]));
    const old = axes.map((axis) => drag.weights[axis.column]);
    const facing = Math.sign(dot(old, normal(pivoted(drag.places)))) || 1;
    const direction = normal(pivoted(drag.moved));
    const stretch = (facing * (Math.hypot(...old) || 1)) / Math.hypot(...direction);
    if (!Number.isFinite(stretch)) return;
    const weights = new Float64Array(run.width);
    axes.forEach((axis, j) => {
      weights[axis.column] = Number((direction[j] * stretch).toPrecision(3));
    });
    if (hasBias) {
      const slopes = axes.map((axis) => weights[axis.column] / axis.scale);
      const spans = view.ranges.map(([low, high]) => high - low);
      const step = 10 ** Math.floor(Math.log10(dot(slopes.map(Math.abs), spans) / 300));
      const bias = run.rule.cut - dot(slopes, view.locate(drag.moved[1])) - dot(weights, origin);
      weights[run.width - 1] = Number((Math.round(bias / step) * step).toPrecision(12));
    }
    drag.result = weights;
    this.onmove(weights, false);
  }
}

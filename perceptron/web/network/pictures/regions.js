// Two features from above: each class's region, or a map of a predicted number.

import { element } from "../../shared/dom.js";
import { isolines } from "./isolines.js";
import * as marks from "./marks.js";

/** @typedef {import("../forward.js").Sheet} Sheet */

// What a frame may spend on its lattice, in weights evaluated, and the samples along a side.
const MOVING = { work: 2e6, least: 12, most: 110 };
const RESTING = { work: 2e7, least: 48, most: 320 };

/** A lattice over the part of the plane that is in view, and the wash of colour that is made from it. */
class Wash {
  /** @param {NetworkRecording} run @param {number[][]} ranges @param {{work: number, least: number, most: number}} budget */
  constructor(run, ranges, { work, least, most }) {
    this.ranges = ranges;
    this.size = Math.max(least, run.affordable(work, 2, most));
    this.sheet = run.lattice(ranges, this.size);
    this.image = new ImageData(this.size, this.size);
    this.canvas = element("canvas", { width: this.size, height: this.size });
  }

  /** @param {View} view @returns {(place: number[]) => number[]} from lattice steps */
  toPixels(view) {
    const inAxes = marks.inRanges(this.ranges, this.size);
    return (place) => view.project(inAxes(place));
  }

  /** @param {number} place @param {number[]} colour @param {number} alpha */
  set(place, colour, alpha) {
    const { data } = this.image;
    data[4 * place] = colour[0];
    data[4 * place + 1] = colour[1];
    data[4 * place + 2] = colour[2];
    data[4 * place + 3] = 255 * alpha;
  }

  /** @param {CanvasRenderingContext2D} context @param {View} view */
  draw(context, view) {
    const [[left, bottom], [right, top]] = [-0.5, this.size - 0.5].map((end) => this.toPixels(view)([end, end]));
    this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
    context.save();
    context.transform(right - left, 0, 0, top - bottom, left, bottom);
    context.drawImage(this.canvas, 0, 0, 1, 1);
    context.restore();
  }
}

/** Each place in its class's colour, deeper where the network is surer. @param {NetworkRecording} run @param {Wash} wash @param {Theme} theme */
function washClasses(run, wash, theme) {
  const { lastNets, lastOutputs, length } = wash.sheet;
  const colours = run.payload.classes.map((_, code) => marks.channels(theme.colour(code)));
  const [span, strength] = [1 - run.rule.low, theme.dark ? 0.27 : 0.23];
  for (let i = 0; i < length; i++) {
    const winner = run.winner(lastNets, i);
    let lead = Math.abs(2 * lastOutputs[0][i] - 1 - run.rule.low);
    if (lastOutputs.length > 1) {
      lead = span;
      for (let k = 0; k < lastOutputs.length; k++)
        if (k !== winner) lead = Math.min(lead, lastOutputs[winner][i] - lastOutputs[k][i]);
    }
    wash.set(i, colours[Math.max(0, winner)], winner < 0 ? 0 : 0.04 + strength * Math.min(1, lead / span));
  }
}

/** @param {Wash} wash @param {Float64Array} values @param {number[]} range @param {Theme} theme @param {number} strength */
function washValues(wash, values, [low, high], theme, strength) {
  const colours = [0, 1].map((code) => marks.channels(theme.colour(code)));
  for (let i = 0; i < values.length; i++) {
    const past = (2 * values[i] - low - high) / (high - low);
    wash.set(i, colours[Number(past > 0)], strength * Math.min(1, Math.abs(past)));
  }
}

/** @param {NetworkRecording} run @param {NetworkPictureSpec} spec @returns {Picture} */
export function regions(run, { axes }) {
  const place = marks.rowPlace(run, axes);
  const targets = marks.extent(run.plotted.map((row) => run.targetsOf(row)[run.unit]));
  const [low, high] = marks.padded(targets, 1e-9);
  /** @type {Map<object, Wash>} */
  const washes = new Map();
  /** @param {View} view @param {Shown} shown */
  const washFor = ({ ranges }, shown) => {
    const budget = shown.isMoving ? MOVING : RESTING;
    const known = washes.get(budget);
    const wash = known && String(known.ranges) === String(ranges) ? known : new Wash(run, ranges, budget);
    washes.set(budget, wash);
    return wash;
  };
  /** @type {{weights: Float64Array, lines: number[][][], wash: Wash}[]} the ghost's and the kept model's */
  let others = [];
  /** @param {Wash} wash @param {Float64Array} weights */
  const boundary = (wash, weights) => marks.boundaryLines(run, wash.sheet.under(weights), wash.size);

  return {
    axes,
    sameScale: true,
    key: marks.dataKey(run),
    sharpens: true,
    showsNeurons: true,
    overlayName: run.hidden.length ? marks.FIRST_LINES : undefined,
    hasNoGhost: run.regresses,
    colourScale: run.regresses ? [low, high].map((end) => run.unscaled(end)) : undefined,
    hover: () => marks.tooltips(run, place),
    drawUnder(pen, view, shown) {
      const { theme } = pen;
      const { focus, weights } = shown;
      const wash = washFor(view, shown);
      const { sheet, size } = wash;
      const stroke = (/** @type {number[][][]} */ lines, /** @type {string} */ colour, /** @type {object} */ style) =>
        pen.stroke(marks.pathOf(lines, wash.toPixels(view)), colour, style);
      const rivals = run.regresses || focus ? [] : [shown.ghost, shown.kept].filter(Boolean);
      others = rivals.map(
        (each) =>
          others.find((known) => known.weights === each && known.wash === wash) ?? {
            weights: each,
            lines: boundary(wash, each),
            wash,
          },
      );

      sheet.under(weights);
      const isOutput = focus && focus.layer === run.hidden.length;
      const values = focus ? sheet.outputs[focus.layer][focus.neuron] : sheet.lastOutputs[run.unit];
      if (focus && !(isOutput && run.regresses))
        washValues(wash, values, marks.colourRange(run.layers[focus.layer], values), theme, 0.4);
      else if (run.regresses) washValues(wash, values, [low, high], theme, 0.65);
      else washClasses(run, wash, theme);
      wash.draw(pen.context, view);

      if (shown.hasOverlay && run.hidden.length)
        stroke(
          sheet.nets[0].flatMap((net) => isolines(net, size)),
          theme.accent,
          { width: 1.5, alpha: focus ? 0.3 : 0.75 },
        );
      if (focus) stroke(marks.neuronLines(sheet, size, focus), theme.accent, { width: 2.5 });
      else if (run.regresses) {
        const levels = Array.from({ length: 7 }, (_, i) => low + ((high - low) * (i + 1)) / 8);
        stroke(
          levels.flatMap((level) => isolines(values, size, level)),
          theme.ink,
          { width: 1, alpha: 0.35 },
        );
      } else {
        for (const other of others)
          if (other.weights === shown.kept) stroke(other.lines, theme.accent, { width: 2.5 });
          else stroke(other.lines, theme.ink, { width: 2, alpha: 0.3, dash: [6, 7] });
        stroke(boundary(wash, weights), theme.ink, { width: 2.5 });
      }
    },
    drawStill(pen, view) {
      const colour = marks.ramp(pen.theme);
      for (const row of run.plotted) {
        const at = view.project(place(row));
        if (!run.regresses) marks.stampRow(pen, run, row, at);
        else {
          const dot = pen.circle(at, 1.15 * pen.theme.pointRadius(run.rows.shown));
          pen.fill(dot, marks.css(colour((run.targetsOf(row)[run.unit] - low) / (high - low))));
          pen.stroke(dot, pen.theme.ink, run.rows.heldOut[row] ? { width: 1.8 } : { width: 0.8, alpha: 0.6 });
        }
      }
    },
    drawOver: (pen, view, shown) => marks.highlight(pen, run, shown, (row) => view.project(place(row))),
    caption(shown) {
      const { focus } = shown;
      if (focus) return marks.focusCaption(run, focus);
      if (run.regresses)
        return `${marks.fitCaption(run, shown)}  ·  In a good fit, each point's colour is that around it.`;
      return `The regions of a ${marks.shape(run)} network. Deeper colour is a surer answer.`;
    },
  };
}

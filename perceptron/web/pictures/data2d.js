// The 2D pictures of the data. Each returns a Picture (see viewer.js).

import { Contour } from "../plot/contour.js";
import { clip, dot, outline } from "../plot/geometry.js";
import { equation, number, plain, shorten } from "../shared/format.js";

/** Where a row's inputs lie, in the user's units. @param {InputAxis[]} axes @returns {(inputs: Float64Array) => number[]} */
export const inAxes = (axes) => (inputs) => axes.map((axis) => inputs[axis.column] * axis.scale + axis.centre);

/** How far past the cut a place in the user's units is. @param {Recording} run @param {Float64Array} weights */
export function gapAt(run, weights) {
  const { slopes, constant } = run.inUserUnits(weights);
  return (/** @type {number[]} */ place) => dot(slopes, place) + constant - run.rule.cut;
}

/** @param {Recording} run @param {Float64Array} weights */
export function boundaryEquation(run, weights) {
  if (!run.payload.terms) return "";
  const { slopes, constant } = run.inUserUnits(weights);
  const { axes } = run.payload.terms;
  const { cut, edge, deadBand } = run.rule;
  const pasts = run.plotted.map((row) => run.gap(weights, row, 0) + cut - edge);
  /** @param {number[]} written @param {number} offset */
  const agrees = (written, offset) =>
    pasts.every((past, row) => {
      let found = offset;
      for (let j = 0; j < axes.length; j++)
        found += written[j] * (run.rows.inputs[row * run.width + axes[j].column] * axes[j].scale + axes[j].centre);
      return Math.abs(past) <= 1e-9 * deadBand || past * found > 0;
    });
  const names = axes.map((axis) => axis.name);
  return equation(slopes, constant, names, edge, agrees);
}

/** Of the weights, without the bias. @param {Float64Array} weights */
const length = (weights) => Math.hypot(...weights.subarray(0, -1));

/** An arrow's length from 0.35 to 1: it grows with the weights. @param {Recording} run */
export function arrowScale(run) {
  const lengths = Array.from({ length: 101 }, (_, i) => length(run.weightsAt(Math.round((run.count * i) / 100))));
  return (/** @type {Float64Array} */ weights) => 0.35 + 0.65 * Math.min(1, length(weights) / Math.max(...lengths));
}

/** Places and tooltips for plotly. @param {AnyRecording} run @param {(row: number) => number[]} place @param {(row: number) => string} [label] */
export function hoverData({ rows, plotted, payload }, place, label = (row) => payload.classes[rows.codes[row]]) {
  const all = plotted.map(place);
  const text = all.map((at, row) => {
    const name = plain(shorten(label(row), 30));
    return `Row ${rows.numbers[row]}: ${name}${rows.heldOut[row] ? ", held out" : ""}<br>(${at.map((value) => number(value)).join(", ")})`;
  });
  return { x: all.map((at) => at[0]), y: all.map((at) => at[1] ?? 0), z: all.map((at) => at[2]), text };
}

/** @typedef {(weights: Float64Array, view: View) => Contour} ContourOf */

/** What a straight line and a curve share. @param {Recording} run @param {InputAxis[]} axes @param {ContourOf} contourOf @returns {Picture} */
function overPoints(run, axes, contourOf) {
  const place = inAxes(axes);
  return {
    axes,
    sameScale: true,
    key: `${run.payload.dataId}${run.rows.heldOut.join("")}`,
    hover: () => hoverData(run, (row) => place(run.inputsOf(row))),
    drawUnder: (pen, view, shown) => pen.shade(run, contourOf(shown.weights, view)),
    drawStill: (pen, view) => pen.points(run.rows, (row) => view.project(place(run.inputsOf(row)))),
    drawOver(pen, view, shown) {
      pen.boundaries(shown, (weights, level) => contourOf(weights, view).region(level).edge);
      pen.highlights(run, shown, (inputs) => view.project(place(inputs)));
    },
    caption: (shown) => boundaryEquation(run, shown.weights),
  };
}

/** A straight line on a plane, or a cut on a number line. @param {Recording} run @param {PictureSpec} spec @returns {Picture} */
export function line(run, { axes }) {
  /** @type {ContourOf} */
  const contourOf = (weights, view) => Contour.linear(gapAt(run, weights), view);
  const base = overPoints(run, axes, contourOf);
  const arrowLength = arrowScale(run);
  let isOutOfSight = false;
  return {
    ...base,
    caption: (shown) => base.caption(shown) + (isOutOfSight ? "  ·  off the plot" : ""),
    drawOver(pen, view, shown) {
      const contour = contourOf(shown.weights, view);
      const [segment] = contour.region().segments;
      isOutOfSight = !segment && contour.values.some((value) => value !== contour.values[0]);
      if (segment) {
        const { values, xs, ys } = contour;
        const uphill = [(values[1] - values[0]) / (xs[1] - xs[0]), (values[2] - values[0]) / (ys[1] - ys[0])];
        const reach = (0.2 * view.size * arrowLength(shown.weights)) / Math.hypot(...uphill);
        const share = axes.length > 1 ? 0.5 : 0.25;
        const foot = [0, 1].map((axis) => segment[0][axis] + share * (segment[1][axis] - segment[0][axis]));
        pen.arrow(foot, [foot[0] + reach * uphill[0], foot[1] + reach * uphill[1]], "w");
      }
      base.drawOver(pen, view, shown);
    },
  };
}

/** With extra features the boundary curves; it is traced on a grid of inputs. @param {Recording} run @param {PictureSpec} spec @returns {Picture} */
export function curve(run, { axes, grid }) {
  /** @type {ContourOf} */
  const contourOf = (weights, view) => {
    const gaps = new Float64Array(grid.size ** 2).fill(-run.rule.cut);
    for (let i = 0, at = 0; i < gaps.length; i++) {
      for (let j = 0; j < run.width; j++) gaps[i] += weights[j] * grid.inputs[at++];
    }
    return new Contour(gaps, grid, view);
  };
  return overPoints(run, axes, contourOf);
}

/**
 * Any number of features, seen along the boundary: it stands still, and each point moves to its true distance.
 * @param {Recording} run @returns {Picture}
 */
export function distance(run) {
  /** @param {Float64Array} weights @param {number} row @param {number} size */
  const distanceOf = (weights, row, size) => run.gap(weights, row, 0) / size || 0;
  const furthest = (/** @type {Float64Array} */ weights, size = length(weights)) =>
    size ? Math.max(...run.plotted.map((row) => Math.abs(distanceOf(weights, row, size)))) : 0;
  const sampled = [0.25, 0.5, 0.75, 1].map((share) => run.weightsAt(Math.round(share * run.count)));
  const reach = 1.1 * Math.max(...[...sampled, run.record.kept ?? sampled[3]].map((weights) => furthest(weights))) || 1;
  const [low, high] = [Math.min(...run.record.along), Math.max(...run.record.along)];
  const spare = 0.08 * (high - low) || 1;
  return {
    axes: [
      { name: `distance to the boundary${run.payload.scaled ? ", scaled" : ""}`, range: [-reach, reach] },
      { name: "main remaining direction", range: [low - spare, high + spare] },
    ],
    movesPoints: true,
    drawUnder(pen, view, { weights }) {
      const size = length(weights);
      const contour = Contour.linear(([x]) => (size ? x * size : weights.at(-1) - run.rule.cut), view);
      pen.shade(run, contour);
      pen.stroke(contour.region().edge, pen.theme.ink);
    },
    drawOver(pen, view, shown) {
      const size = length(shown.weights);
      const place = (/** @type {number} */ row) => {
        const across =
          row < 0 ? Number.NaN : Math.max(-0.99 * reach, Math.min(0.99 * reach, distanceOf(shown.weights, row, size)));
        return view.project([across, run.record.along[row] ?? (low + high) / 2]);
      };
      pen.points(run.rows, place);
      pen.highlights(run, shown, (_, row) => place(row));
    },
    caption: () => `All ${run.width - 1} features, seen along the boundary: it stands still, and the points move.`,
  };
}

/** The kept model's region for every class. @param {Recording} run @returns {Picture} */
export function classes(run) {
  const { axes, caption, points, wrong, regions, grid } = run.payload.combined;
  const cells = grid.size ** 2;
  const layers = regions.map((_, index) => grid.scores.subarray(index * cells, (index + 1) * cells));
  const place = (/** @type {number} */ row) => [...points.subarray(2 * row, 2 * row + axes.length)];
  return {
    axes,
    isStill: true,
    key: run.payload.id,
    hover: () => hoverData(run, place),
    drawStill(pen, view) {
      const { theme } = pen;
      const contour = new Contour(layers[0], grid, view);
      const [areas, edges] = [regions.map(() => new Path2D()), new Path2D()];
      const winner = (/** @type {number[]} */ vertex) => vertex.indexOf(Math.max(...vertex.slice(2)), 2) - 2;
      for (let index = 0; index < (grid.size - 1) ** 2; index++) {
        const cell = contour.cell(index % (grid.size - 1), Math.floor(index / (grid.size - 1)), layers);
        const isWhole = cell.every((vertex) => winner(vertex) === winner(cell[0]));
        for (const mine of isWhole ? [winner(cell[0])] : regions.keys()) {
          const lead = (/** @type {number} */ rival) => (/** @type {number[]} */ at) => at[2 + mine] - at[2 + rival];
          const polygon = isWhole ? cell : regions.reduce((part, _, rival) => clip(part, lead(rival)).kept, cell);
          outline(polygon, true, areas[mine]);
          for (let rival = 0; rival < mine && !isWhole; rival++) {
            const dust = 1e-9 * Math.max(...cell[0].slice(2).map(Math.abs));
            const tied = polygon.filter((vertex) => Math.abs(lead(rival)(vertex)) <= dust);
            outline(tied, false, edges);
          }
        }
      }
      regions.forEach((code, index) => {
        const colour = code >= 0 ? theme.colour(code) : code === -1 ? theme.wrong : theme.good;
        pen.fill(areas[index], colour, code >= 0 ? 0.17 : 0.08);
      });
      pen.stroke(edges, theme.ink, { width: 2 });
      pen.points(run.rows, (row) => view.project(place(row)));
      pen.rings(wrong, run.rows.shown, (row) => view.project(place(row)));
    },
    caption: () => `The finished model. ${caption}`,
  };
}

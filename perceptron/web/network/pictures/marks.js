// What a network's pictures share: colours, the rows' marks, and the boundary between classes.

import { hoverData } from "../../pictures/data2d.js";
import { outline } from "../../plot/geometry.js";
import { number, shorten, sumOf } from "../../shared/format.js";
import { isolines } from "./isolines.js";

/** @typedef {import("../forward.js").Sheet} Sheet */

export const FIRST_LINES = "First layer's lines";
const FINEST_SHARE = 0.005; // of a lattice step

/** @param {string} colour as #rrggbb or rgb(…) */
export function channels(colour) {
  const hex = colour.match(/#(..)(..)(..)/)?.slice(1);
  return hex?.map((pair) => Number.parseInt(pair, 16)) ?? (colour.match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
}

/** From class 0's colour at 0, through grey, to class 1's at 1. @param {Theme} theme @returns {(share: number) => number[]} */
export function ramp(theme) {
  const [low, middle, high] = [theme.colour(0), theme.dark ? "#7d86a0" : "#e6e8ee", theme.colour(1)].map(channels);
  return (share) => {
    const [end, far] = [share < 0.5 ? low : high, Math.min(1, Math.abs(2 * share - 1))];
    return middle.map((value, j) => value + (end[j] - value) * far);
  };
}

/** @param {number[]} colour @param {number} [light] */
export const css = ([r, g, b], light = 1) =>
  `rgb(${Math.round(r * light)},${Math.round(g * light)},${Math.round(b * light)})`;

/** @param {ArrayLike<number>} values */
export function extent(values) {
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  return [low, high];
}

/** @param {number[]} range @param {number} [share] */
export function padded([low, high], share = 0.08) {
  const spare = (high - low) * share || Math.abs(high) / 2 || 1;
  return Number.isFinite(spare) ? [low - spare, high + spare] : [-1, 1];
}

/** The values between which a neuron's colour runs. @param {NetworkLayer} layer @param {Float64Array} outputs */
export function colourRange({ low, high }, outputs) {
  if (low !== null && high !== null) return [low, high];
  const reach = Math.max(...extent(outputs).map(Math.abs)) || 1;
  return [-reach, reach];
}

/** @param {NetworkRecording} run @param {{layer: number, neuron: number}} focus */
export const focusCaption = (run, { layer, neuron }) =>
  layer < run.hidden.length
    ? `What neuron ${neuron + 1} of hidden layer ${layer + 1} responds to`
    : `What the output “${shorten(run.outputNames[neuron], 24)}” responds to`;

/** A column for each class, of which the highest wins. @param {NetworkRecording} run @param {Float64Array[]} nets of the output layer */
export const scores = (run, nets) =>
  nets.length > 1 ? nets : [new Float64Array(nets[0].length).fill(run.rule.cut), nets[0]];

/**
 * Where a score of one layer's nets crosses a level. Behind a step the nets jump somewhere between two points of the
 * lattice, so that place is found by halving: a straight edge would otherwise be drawn as stairs.
 * @param {Sheet} sheet @param {number} size @param {number} layer
 * @param {Float64Array} values the score on the lattice @param {(nets: Float64Array) => number} score @param {number} [level]
 */
function crossings(sheet, size, layer, values, score, level = 0) {
  /** @param {number} from @param {number} to */
  const locate = (from, to) => {
    let share = 0.5;
    for (let step = 0.25; step > FINEST_SHARE; step /= 2) {
      const isHigh = score(sheet.between(from, to, share)[layer].net) > level;
      share += isHigh === values[from] > level ? step : -step;
    }
    return share;
  };
  return isolines(values, size, level, sheet.jumpsAt(layer) ? locate : undefined);
}

/** Where a neuron's net crosses a level. @param {Sheet} sheet @param {number} size @param {Focus} focus @param {number} [level] */
export const neuronLines = (sheet, size, { layer, neuron }, level) =>
  crossings(sheet, size, layer, sheet.nets[layer][neuron], (nets) => nets[neuron], level);

/** The lines on a lattice where the winning class changes. @param {NetworkRecording} run @param {Sheet} sheet @param {number} size */
export function boundaryLines(run, sheet, size) {
  const [nets, layer] = [sheet.lastNets, run.hidden.length];
  if (nets.length === 1)
    return neuronLines(sheet, size, { layer, neuron: 0 }, run.rule.cut - 1e-12 * Number(run.rule.tie !== "negative"));
  return [...nets.entries()].slice(1).flatMap(([k, own]) => {
    const lead = own.map(() => Infinity);
    for (const rival of nets)
      if (rival !== own) for (let i = 0; i < own.length; i++) lead[i] = Math.min(lead[i], own[i] - rival[i]);
    return crossings(sheet, size, layer, lead, (each) => each[k] - Math.max(...each.with(k, -Infinity)));
  });
}

/** @param {number[][][]} lines @param {(place: number[]) => number[]} toPixels */
export function pathOf(lines, toPixels) {
  const path = new Path2D();
  for (const line of lines) outline(line.map(toPixels), false, path);
  return path;
}

/** From lattice steps to the axes' units. @param {number[][]} ranges @param {number} size @returns {(place: number[]) => number[]} */
export const inRanges = (ranges, size) => (place) =>
  ranges.map(([low, high], axis) => low + ((high - low) * place[axis]) / (size - 1));

/** A row's marker. Without classes, all have the same. @param {Pen} pen @param {NetworkRecording} run @param {number} row @param {number[]} at */
export function stampRow(pen, { rows, regresses }, row, at) {
  pen.stamp(
    pen.sprite(regresses ? 1 : rows.codes[row], pen.theme.pointRadius(rows.shown), rows.heldOut[row] === 1),
    at,
  );
}

/** Rings on the wrong rows, and a halo on the current ones. @param {Pen} pen @param {NetworkRecording} run @param {Shown} shown @param {(row: number) => number[]} place */
export function highlight(pen, run, shown, place) {
  pen.rings(shown.wrong, run.rows.shown, place);
  for (const row of shown.rows) pen.halo(run.regresses ? undefined : run.rows.codes[row], run.rows.shown, place(row));
}

/** A line from each row to what the model says of it. @param {Pen} pen @param {NetworkRecording} run @param {(row: number) => number[][]} ends in pixels */
export function drawResiduals(pen, run, ends) {
  const path = new Path2D();
  const count = run.rows.shown;
  for (let row = 0; row < count; row++) outline(ends(row), false, path);
  pen.stroke(
    path,
    pen.theme.wrong,
    count <= 60 ? { width: 1.8, alpha: 0.8 } : { width: 1, alpha: count > 600 ? 0.3 : 0.55 },
  );
}

/** Where a row lies, in the user's units. @param {NetworkRecording} run @param {InputAxis[]} axes @returns {(row: number) => number[]} */
export const rowPlace = (run, axes) => (row) =>
  axes.map((axis) => run.rows.inputs[row * run.width + axis.column] * axis.scale + axis.centre);

/** Places and tooltips for plotly. @param {NetworkRecording} run @param {(row: number) => number[]} place */
export function tooltips(run, place) {
  return hoverData(run, place, run.regresses ? (row) => number(run.wanted(row)) : undefined);
}

/** It changes when the tooltips do. @param {NetworkRecording} run */
export const dataKey = (run) =>
  `${run.payload.dataId}${run.unit}${run.rows.heldOut.subarray(0, run.rows.shown).join("")}`;

/** The axis of the output in view, with room for every target; about a lone one, for what is predicted too. @param {NetworkRecording} run */
export function targetAxis(run) {
  const wanted = run.plotted.map((row) => run.wanted(row));
  const [low, high] = extent(wanted);
  const said = (low < high ? [] : run.samples())
    .flatMap((weights) => extent(run.points.under(weights).lastOutputs[run.unit]))
    .map((output) => run.unscaled(output))
    .filter(Number.isFinite);
  return { name: run.outputNames[run.unit], range: padded(extent([low, high, ...said]), 0.15) };
}

/** Of the output in view, on the plotted training rows. @param {NetworkRecording} run @param {Shown} shown */
export function rmseText(run, { weights, isSecret }) {
  const name = run.last.size > 1 ? `RMSE of ${shorten(run.outputNames[run.unit], 18)}:` : "RMSE";
  if (isSecret) return `${name} ?`;
  const outputs = run.points.under(weights).lastOutputs[run.unit];
  const training = [...outputs.keys()].filter((row) => !run.rows.heldOut[row]);
  const squares = training.reduce((sum, row) => sum + (run.unscaled(outputs[row]) - run.wanted(row)) ** 2, 0);
  return `${name} ${number(Math.sqrt(squares / training.length))}${run.rows.shown < run.rows.total ? " on these rows" : ""}`;
}

/** Without hidden layers, the model as a sum; and how far off it is. @param {NetworkRecording} run @param {Shown} shown */
export function fitCaption(run, shown) {
  const { terms, network } = run.payload;
  const error = rmseText(run, shown);
  if (run.hidden.length || !terms || run.last.activation !== "linear") return error;
  const own = shown.weights.subarray(run.unit * run.width, (run.unit + 1) * run.width);
  const constant = run.unscaled(own.reduce((sum, weight, j) => sum + weight * terms.origin[j], 0));
  const slopes = terms.axes.map((axis) => (own[axis.column] / axis.scale) * network.targets[run.unit].scale);
  const right = sumOf(
    slopes,
    constant,
    terms.axes.map((axis) => axis.name),
  );
  return `${shorten(run.outputNames[run.unit], 18)} = ${right}  ·  ${error}`;
}

/** @param {NetworkRecording} run */
export const shape = (run) => [run.width - 1, ...run.hidden, run.last.size].join("–");

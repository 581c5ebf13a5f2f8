// Ways to see the last hidden layer in two or three dimensions, in all of which the output's boundary is exact.

import { dot } from "../../plot/geometry.js";
import { shorten, subscripted } from "../../shared/format.js";
import { combine } from "../forward.js";
import { scores } from "./marks.js";

/**
 * @typedef {import("../forward.js").Sheet} Sheet
 * @typedef {(place: number[]) => number} Score
 *
 * @typedef {object} Lens
 * @property {string[]} names of the axes
 * @property {string} how the points are placed, in words
 * @property {(sheet: Sheet, weights: Float64Array) => Float64Array[]} place a column for each axis
 * @property {(weights: Float64Array) => Score[]} scores for each class, linear in the axes; the highest wins
 * @property {boolean} [isOwn] its axes are the neurons' own outputs
 * @property {boolean} [isRadial] the classes lie around its origin
 */

/** The output layer's weights and bias for one neuron. @param {NetworkRecording} run @param {Float64Array} weights @param {number} neuron */
export function outputNeuron(run, weights, neuron) {
  const at = run.place(run.hidden.length, neuron, 0);
  return [...weights.subarray(at, at + run.last.inputs + 1)];
}

/** What one class's net has over another's, bias last. @param {NetworkRecording} run @param {Float64Array} weights */
function lead(run, weights, mine = 1, theirs = 0) {
  const own = outputNeuron(run, weights, Math.min(mine, run.last.size - 1));
  if (run.last.size === 1) return own.with(-1, own[own.length - 1] - run.rule.cut);
  const rival = outputNeuron(run, weights, theirs);
  return own.map((weight, j) => weight - rival[j]);
}

/** @param {number[]} neuron its weights and bias */
export const lengthOf = (neuron) => Math.hypot(...neuron.slice(0, -1));

/**
 * The rows' places along their main remaining directions, each made square to these neurons' weights.
 * @param {NetworkRecording} run @param {Sheet} sheet @param {number[][]} neurons @param {number} count
 */
function remaining(run, sheet, neurons, count) {
  const { centre, directions } = run.payload.network.stages.at(-1);
  /** @type {number[][]} */
  const basis = [];
  for (let direction of [...neurons.map((neuron) => neuron.slice(0, -1)), ...directions.slice(0, count)]) {
    for (const done of basis) {
      const overlap = dot(direction, done);
      direction = direction.map((part, j) => part - overlap * done[j]);
    }
    const length = Math.hypot(...direction);
    basis.push(direction.map((part) => (length > 1e-9 ? part / length : 0)));
  }
  return basis
    .slice(neurons.length)
    .map((direction) => combine(sheet.seenAt(run.hidden.length), direction, -dot(direction, centre)));
}

/** As many neurons as axes, or a single one on a number line. @param {NetworkRecording} run @param {number} axes @returns {Lens} */
function own(run, axes) {
  const names = Array.from({ length: axes }, (_, j) =>
    j < run.last.inputs ? `${subscripted("h", j)}, the output of neuron ${j + 1}` : "",
  );
  return {
    names: axes > 2 ? names.map((name) => name.split(",")[0]) : names,
    how: "",
    isOwn: true,
    place: (sheet) => names.map((_, j) => sheet.seenAt(run.hidden.length)[j] ?? new Float64Array(sheet.length)),
    scores(weights) {
      const neurons = Array.from({ length: run.last.size }, (_, k) => outputNeuron(run, weights, k));
      /** @type {Score[]} */
      const nets = neurons.map((neuron) => (place) => dot(neuron.slice(0, -1), place) + neuron[neuron.length - 1]);
      return nets.length > 1 ? nets : [() => run.rule.cut, ...nets];
    },
  };
}

/** Two classes, seen along the boundary. @param {NetworkRecording} run @param {number} axes @returns {Lens} */
function edgeOn(run, axes) {
  return {
    names:
      axes > 2
        ? ["distance to the plane", "main other direction", "next direction"]
        : ["distance to the boundary", "main remaining direction"],
    how: `${run.last.inputs} dimensions, seen edge-on: distances to the boundary are true.`,
    place(sheet, weights) {
      const gap = lead(run, weights);
      const unit = gap.map((weight) => weight / (lengthOf(gap) || 1));
      return [
        combine(sheet.seenAt(run.hidden.length), unit, unit[unit.length - 1]),
        ...remaining(run, sheet, [gap], axes - 1),
      ];
    },
    scores: () => [() => 0, ([x]) => x],
  };
}

/** Each class's direction from the middle, clockwise from the top. @param {number} count */
export const compass = (count) =>
  Array.from({ length: count }, (_, k) => [Math.sin((2 * Math.PI * k) / count), Math.cos((2 * Math.PI * k) / count)]);

/** @param {number} count @returns {Score[]} */
const sectors = (count) => compass(count).map((way) => (place) => dot(way, place));

/** Only the differences between three nets matter, and those fit a plane. @param {NetworkRecording} run @param {number} axes @returns {Lens} */
function threeNets(run, axes) {
  const [first, second, third] = run.payload.classes.map((name) => shorten(name, 16));
  return {
    names: [`← ${third} · ${second} →`, `${first} →`, "main other direction"].slice(0, axes),
    how: `${run.last.inputs} dimensions, placed by the three nets: the regions are exact.`,
    isRadial: true,
    place: (sheet, weights) => [
      ...[0, 1].map((axis) =>
        combine(
          sheet.lastNets,
          compass(3).map((way) => way[axis]),
          0,
        ),
      ),
      ...(axes > 2 ? remaining(run, sheet, [lead(run, weights), lead(run, weights, 2)], 1) : []),
    ],
    scores: () => sectors(3),
  };
}

/**
 * No flat view keeps the boundaries of four classes or more. So each class gets a sector, and a row lies in the
 * winner's, as far from the middle as it truly is from the nearest boundary. It leans toward its strongest rivals.
 * @param {NetworkRecording} run @returns {Lens}
 */
function flower(run) {
  const count = run.last.size;
  const ways = compass(count);
  return {
    names: ["distance to the nearest boundary", " "],
    how: "Each lies in its winner's sector, as far out as it is from a boundary.",
    isRadial: true,
    place(sheet, weights) {
      const nets = scores(run, sheet.lastNets);
      const lengths = ways.map((_, mine) => ways.map((_, theirs) => lengthOf(lead(run, weights, mine, theirs)) || 1));
      const [xs, ys] = [new Float64Array(sheet.length), new Float64Array(sheet.length)];
      for (let i = 0; i < sheet.length; i++) {
        const winner = run.winner(nets, i);
        let [reach, lean, total] = [Infinity, 0, 1e-300];
        for (let k = 0; k < count; k++) {
          if (k === winner) continue;
          const gap = nets[winner][i] - nets[k][i];
          const pull = Math.exp(-gap / 2);
          reach = Math.min(reach, gap / lengths[winner][k]);
          lean += pull * ways[(k - winner + count) % count][0];
          total += pull;
        }
        const angle = (2 * Math.PI * (winner + (0.48 * lean) / total)) / count;
        xs[i] = reach * Math.sin(angle);
        ys[i] = reach * Math.cos(angle);
      }
      return [xs, ys];
    },
    scores: () => sectors(count),
  };
}

/** @param {NetworkRecording} run @param {number} axes 2 or 3 @returns {Lens} */
export function chooseLens(run, axes) {
  if (run.hidden.length && run.last.inputs <= axes) return own(run, axes);
  const classes = run.payload.classes.length;
  return classes === 2 ? edgeOn(run, axes) : classes === 3 ? threeNets(run, axes) : flower(run);
}

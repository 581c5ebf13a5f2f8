// A network's run, unpacked from the payload of views/network.py.

import { firstWhere } from "../replay/recording.js";
import { forward, Sheet } from "./forward.js";

/**
 * @typedef {{net: Float64Array, output: Float64Array, slope?: Float64Array, delta?: Float64Array}} LayerValues
 *
 * @typedef {object} NetworkMoment
 * @property {"start" | "update" | "unchanged"} kind
 * @property {number} update
 * @property {number} epoch
 * @property {boolean} exact false where the numbers are held to 7 digits
 * @property {Float64Array} before
 * @property {Float64Array} after
 * @property {Float64Array} [change]
 * @property {Float64Array} [pulls] δ × input, over the batch
 * @property {Float64Array} [carried] under momentum, the previous step; like those down to `step`, only where `exact`
 * @property {Float64Array} [mean] Adam's m̂
 * @property {Float64Array} [square] Adam's v̂
 * @property {Float64Array} [lastMean] Adam's m before this update @property {Float64Array} [lastSquare] and its v
 * @property {Float64Array} [newMean] Adam's m after it @property {Float64Array} [newSquare] and its v
 * @property {Float64Array} [penalised] under L2, the pull less λ × weight
 * @property {Float64Array} [step] under L1, the change before the move toward 0
 * @property {Float64Array} [losses] of the batch, before and after
 * @property {number} rate
 * @property {number} size of the batch
 * @property {number[]} rows all of a small batch, or else its first
 * @property {{target: Float64Array, error: Float64Array, layers: LayerValues[]}[]} values for each of `rows`
 *
 * @typedef {{update: number, block: Block, index: number, firstRow: number}} Held an update, and where its numbers are
 */

const ROW_COLUMNS = /** @type {const} */ (["inputs", "targets", "codes", "numbers", "heldOut"]);
const STOPS = 300; // in playing a long run
const CURVE_COST = 10; // an activation takes as long as this many weights
const NEURON_PICTURES = { size: 32, work: 1e6 };

/** As `extra_feature` of core/features.py. @type {Record<string, (values: number[]) => number>} */
const LIFTS = {
  products: ([a, b]) => a * b,
  sines: ([a]) => Math.sin(a),
  squares: ([a]) => a * a,
  radius: (values) => values.reduce((sum, value) => sum + value * value, 0),
};

/** @param {Float64Array | Float32Array} table @param {number} index @param {number} width */
const lineOf = (table, index, width) => new Float64Array(table.subarray(index * width, (index + 1) * width));

/** @param {Block} block @param {number} [firstRow] @returns {Held[]} */
const heldIn = (block, firstRow = 0) =>
  Array.from(block.updates, (update, index) => ({ update, block, index, firstRow }));

/** A frame is a held update; frame 0 is the start. */
export class NetworkRecording {
  /** @type {Held[]} */
  #held = [];
  /** @type {Sheet | undefined} */
  #points;
  /** @type {{sheet: Sheet, width: number, height: number} | undefined} */
  #small;

  /** @param {NetworkPayload} payload @param {number} unit for regression, the output in view */
  constructor(payload, unit) {
    const { network } = payload;
    const [record] = payload.units;
    this.payload = payload;
    this.unit = unit;
    this.rule = payload.rule;
    this.rows = payload.rows;
    this.plotted = [...Array(payload.rows.shown).keys()];
    this.width = payload.names.length + 1;
    this.record = record;
    this.layers = network.layers;
    this.last = this.layers[this.layers.length - 1];
    this.hidden = this.layers.slice(0, -1).map(({ size }) => size);
    this.regresses = network.regresses;
    this.outputNames = network.outputNames;
    this.plane = network.plane.kind;
    this.start = record.start;
    this.updates = record.updates;
    this.epochs = record.epochs;
    this.frames = record.frames;
    this.neurons = this.last.first + this.last.size;
    /** Of one place's forward pass. */
    this.cost = this.start.length + CURVE_COST * this.neurons;
    this.#hold([]);
  }

  /** @param {Held[]} more these win over the payload's own */
  #hold(more) {
    const all = [...this.frames.blocks.flatMap((block) => heldIn(block)), ...more];
    this.#held = [...new Map(all.map((held) => [held.update, held])).values()].sort((a, b) => a.update - b.update);
  }

  /** Holds some more updates exactly, in place of the last such. The frames are numbered anew. @param {Detail} detail @returns {boolean} whether they are this run's */
  addDetail({ id, block, rows }) {
    if (id !== this.payload.id) return false;
    const own = this.payload.rows;
    const joined = ROW_COLUMNS.map((name) => {
      const column = new Float64Array(own[name].length + rows[name].length);
      column.set(own[name]);
      column.set(rows[name], own[name].length);
      return [name, column];
    });
    this.rows = { ...own, ...Object.fromEntries(joined) };
    this.#hold(heldIn(block, own.codes.length));
    return true;
  }

  get count() {
    return this.#held.length;
  }

  /** @param {number} update */
  holdsExactly(update) {
    const held = this.#held[firstWhere(this.count, (index) => this.#held[index].update >= update)];
    return !update || (held?.update === update && held.block.exact);
  }

  /** @param {number} frame */
  updateAt(frame) {
    return frame ? this.#held[frame - 1].update : 0;
  }

  /** How many looks came before this frame's. Every look is an update. @param {number} frame */
  lookAt(frame) {
    return this.updateAt(frame) - 1;
  }

  /** @param {number} frame */
  epochAt(frame) {
    return Math.floor(this.lookAt(frame) / this.frames.looksPerEpoch) + 1;
  }

  /** The frames to play: the epochs' ends if they are many, or else an even spread. @param {number[]} frames @param {number[]} epochEnds */
  stopsAmong(frames, epochEnds) {
    if (epochEnds.length > STOPS / 2) return epochEnds;
    const stop = (/** @type {number} */ frame) => Math.floor((STOPS * this.updateAt(frame)) / this.updates);
    return frames.filter((frame) => !frame || stop(frame) > stop(frame - 1));
  }

  /** A network that was set by hand is walked through row by row. */
  get stepsByRow() {
    return !this.updates;
  }

  /** @param {number} _frame */
  unchangedAfter(_frame) {
    return this.stepsByRow ? this.rows.shown : 0;
  }

  /** @param {number} layer @param {number} neuron @param {number | null} input null for the bias */
  place(layer, neuron, input) {
    const { start, inputs } = this.layers[layer];
    return start + neuron * (inputs + 1) + (input ?? inputs);
  }

  /** @param {number} frame */
  weightsAt(frame) {
    const held = this.#held[frame - 1];
    return held ? lineOf(held.block.after, held.index, this.start.length) : this.start;
  }

  /** The weights at a few moments from the start to the end, for axes that hold the whole run. */
  samples() {
    const updates = [0, 0.01, 0.04, 0.15, 0.4, 0.7, 1].map((share) => share * this.updates);
    const frames = updates.map((update) => firstWhere(this.count, (frame) => this.updateAt(frame) >= update));
    return [...new Set(frames)].map((frame) => this.weightsAt(frame));
  }

  /** @param {number} row */
  inputsOf(row) {
    return lineOf(this.rows.inputs, row, this.width);
  }

  /** @param {number} row */
  targetsOf(row) {
    return lineOf(this.rows.targets, row, this.last.size);
  }

  /** @param {Float64Array} weights @param {ArrayLike<number>} inputs */
  forward(weights, inputs) {
    return forward(this.layers, weights, inputs);
  }

  /** @param {number} frame @param {number} look rows walked through, in a run with no updates @returns {NetworkMoment} */
  moment(frame, look) {
    const after = this.weightsAt(frame);
    const shared = { update: this.updateAt(frame), epoch: this.epochAt(frame), after };
    if (!frame) {
      const rows = look ? [look - 1] : [];
      const values = rows.map((row) => this.#values(after, row));
      const kind = look ? "unchanged" : "start";
      return { ...shared, kind, exact: true, before: after, rate: this.rule.rate, size: rows.length, rows, values };
    }
    const { block, index, firstRow } = this.#held[frame - 1];
    const vectors = Object.fromEntries(
      Object.entries(block.vectors).map(([name, table]) => [name, lineOf(table, index, after.length)]),
    );
    // Taking a huge change back off would lose the digits of what was there.
    const follows = this.updateAt(frame - 1) === shared.update - 1 && this.holdsExactly(shared.update - 1);
    const before = follows ? this.weightsAt(frame - 1) : after.map((weight, j) => weight - vectors.change[j]);
    const first = index * block.rowsEach;
    const rows = [...block.rows.subarray(first, first + block.rowsEach)]
      .filter((row) => row >= 0)
      .map((row) => firstRow + row);
    const values = rows.map((row, at) => {
      const found = this.#values(before, row);
      const [slopes, deltas] = [block.slopes, block.deltas].map((table) => lineOf(table, first + at, this.neurons));
      this.layers.forEach(({ first, size }, layer) => {
        found.layers[layer].slope = slopes.subarray(first, first + size);
        found.layers[layer].delta = deltas.subarray(first, first + size);
      });
      return found;
    });
    const [rate, size, losses] = [block.rates[index], block.sizes[index], lineOf(block.losses, index, 2)];
    return { ...shared, ...vectors, kind: "update", exact: block.exact, before, rate, size, losses, rows, values };
  }

  /** @param {Float64Array} weights @param {number} row */
  #values(weights, row) {
    /** @type {LayerValues[]} */
    const layers = this.forward(weights, this.inputsOf(row));
    const [target, { output }] = [this.targetsOf(row), layers[layers.length - 1]];
    return { target, error: target.map((wanted, k) => wanted - output[k]), layers };
  }

  /** @param {number[]} rows */
  sheetOf(rows) {
    const { width } = this;
    const column = (/** @type {number} */ j) => Float64Array.from(rows, (row) => this.rows.inputs[row * width + j]);
    return new Sheet(this.layers, [...Array(width - 1).keys()].map(column));
  }

  /** The plotted rows. */
  get points() {
    this.#points ??= this.sheetOf(this.plotted);
    return this.#points;
  }

  /**
   * A lattice along the plotted columns, in the user's units, first axis fastest.
   * @param {number[][]} ranges @param {number} size along each @param {{origin: number[], directions: number[][]}} [along]
   */
  lattice(ranges, size, { origin, directions } = this.payload.network.own) {
    const { extras, centre, scale, ignored } = this.payload.network.features;
    const length = size ** ranges.length;
    const given = origin.map((value) => new Float64Array(length).fill(value));
    ranges.forEach(([low, high], axis) => {
      const stride = size ** axis;
      directions[axis].forEach((part, j) => {
        if (!part) return;
        for (let i = 0; i < length; i++)
          given[j][i] += part * (low + ((high - low) * (Math.floor(i / stride) % size)) / (size - 1));
      });
    });
    const added = extras.map(([lift, columns]) => given[0].map((_, i) => LIFTS[lift](columns.map((j) => given[j][i]))));
    const columns = [...given, ...added];
    const inputs = columns.map((column, j) => column.map((value) => (ignored[j] ? 0 : (value - centre[j]) / scale[j])));
    return new Sheet(this.layers, inputs);
  }

  /** The most samples along each axis that this much work pays for. @param {number} work @param {number} axes @param {number} most */
  affordable(work, axes, most) {
    return Math.max(8, Math.min(most, Math.floor((work / this.cost) ** (1 / axes))));
  }

  /** What every neuron responds to, over the data's range. The arrays are reused. @param {Float64Array} weights */
  responses(weights) {
    if (!this.#small) {
      const { plane } = this.payload.network;
      const width = this.affordable(NEURON_PICTURES.work, plane.ranges.length, NEURON_PICTURES.size);
      this.#small = {
        sheet: this.lattice(plane.ranges, width, plane),
        width,
        height: this.plane === "line" ? 1 : width,
      };
    }
    const { sheet, width, height } = this.#small;
    return { width, height, inputs: sheet.inputs, outputs: sheet.under(weights).outputs };
  }

  /**
   * Which class wins at one place; −1 for neither.
   * @param {Float64Array[]} nets of the output layer @param {number} place
   */
  winner(nets, place) {
    if (nets.length === 1) {
      const gap = nets[0][place] - this.rule.cut;
      if (Math.abs(gap) > this.last.deadBand + 1e-12) return Number(gap > 0);
      return this.rule.tie === "neither" ? -1 : Number(this.rule.tie !== "negative");
    }
    let best = 0;
    for (let k = 1; k < nets.length; k++) if (nets[k][place] > nets[best][place]) best = k;
    return best;
  }

  /** The plotted rows that these weights get wrong. @param {Float64Array} weights */
  wrong(weights) {
    if (this.regresses) return [];
    const nets = this.points.under(weights).lastNets;
    const rows = [];
    for (let row = 0; row < this.rows.shown; row++) if (this.winner(nets, row) !== this.rows.codes[row]) rows.push(row);
    return rows;
  }

  /** A row's target for the output in view, in the user's units. @param {number} row */
  wanted(row) {
    return this.unscaled(this.rows.targets[row * this.last.size + this.unit]);
  }

  /** The output in view, in the user's units. @param {number} value as trained on */
  unscaled(value) {
    const { scale, centre } = this.payload.network.targets[this.unit];
    return value * scale + centre;
  }
}

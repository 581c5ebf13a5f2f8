// One unit's run, unpacked from the payload of views/payload.py. Nothing here trains: it adds up recorded changes.

import { subscripted } from "../shared/format.js";

/** @type {Record<string, new (buffer: ArrayBuffer) => unknown>} */
const KINDS = { f8: Float64Array, f4: Float32Array, i4: Int32Array, u1: Uint8Array };

/** JSON text in which the arrays of views/packing.py become typed arrays. @param {string} json */
export function unpack(json) {
  return JSON.parse(json, (_, value) => {
    if (value?.base64 === undefined) return value;
    const text = atob(value.base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return new KINDS[value.kind](bytes.buffer);
  });
}

/**
 * The first index up to `count` at which `isPast` holds, given that it holds from there on.
 * @param {number} count @param {(index: number) => boolean} isPast
 */
export function firstWhere(count, isPast) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * @typedef {object} Moment what the neuron did at one look at a row or a batch
 * @property {number} update
 * @property {number} epoch
 * @property {"start" | "update" | "unchanged"} kind
 * @property {number[]} rows
 * @property {Record<string, number>[]} values for each row, the named numbers of the trace's table of steps
 * @property {Float64Array} [pulls] a batch's change, over the rate
 * @property {Float64Array} before the weights, ending with the bias
 * @property {Float64Array} after
 */

/** A frame is a held update; frame 0 is the start. */
export class Recording {
  /** @param {Payload} payload @param {number} unit */
  constructor(payload, unit) {
    this.payload = payload;
    this.unit = unit;
    this.record = payload.units[unit];
    this.frames = this.record.frames;
    this.count = this.frames.count;
    this.updates = this.record.updates;
    this.rule = payload.rule;
    this.rows = payload.rows;
    this.plotted = Array.from({ length: this.rows.shown }, (_, row) => row);
    this.width = payload.names.length + 1;
    this.history = this.#addUp();
  }

  /** An update is stored as a batch's pulls, or else as its δ and its row. */
  #addUp() {
    const { frames, width, rule } = this;
    const history = new Float64Array((this.count + 1) * width);
    history.set(this.record.start);
    for (let index = 0; index < this.count; index++) {
      const before = this.#before(index, history);
      const size = rule.rate * (frames.values.delta?.[index] ?? 1);
      const pulls = frames.pulls ? this.#line(frames.pulls, index) : this.inputsOf(frames.rows[index]);
      for (let j = 0; j < width; j++)
        history[(index + 1) * width + j] =
          before[j] + (j < width - 1 || rule.biasMode === "learned" ? size * pulls[j] : 0);
    }
    return history;
  }

  /** The weights before a held update, counted from 0. @param {number} index @param {Float64Array} history */
  #before(index, history) {
    const { unbroken, sampledStarts } = this.frames;
    return index < unbroken ? this.#line(history, index) : this.#line(sampledStarts, index - unbroken);
  }

  /** @param {Float64Array} table @param {number} index */
  #line(table, index) {
    return table.subarray(index * this.width, (index + 1) * this.width);
  }

  /** @param {number} row */
  inputsOf(row) {
    return this.#line(this.rows.inputs, row);
  }

  /** Without rounding dust. @param {number} frame */
  weightsAt(frame) {
    return this.tidy(this.#line(this.history, frame));
  }

  /** @param {Float64Array} weights */
  tidy(weights) {
    return weights.map((weight, j) => (Math.abs(weight) > this.roundingOf(weight, j) ? weight : 0));
  }

  /** A weight that is still at its start carries none of the updates' rounding error. @param {number} weight @param {number} j */
  roundingOf(weight, j) {
    return weight === this.record.start[j] ? 1e-12 * Math.abs(weight) : this.record.rounding[j];
  }

  /** @param {number} column */
  weightName(column) {
    return column === this.width - 1 ? "b" : subscripted("w", column);
  }

  /** @param {number} frame */
  updateAt(frame) {
    return frame > this.frames.unbroken ? this.frames.sampled[frame - this.frames.unbroken - 1] : frame;
  }

  /** How many looks came before this frame's. @param {number} frame */
  lookAt(frame) {
    return frame ? this.frames.looks[frame - 1] : -1;
  }

  /** @param {number} frame @param {number} [look] */
  epochAt(frame, look = 0) {
    return Math.floor((this.lookAt(frame) + look) / this.frames.looksPerEpoch) + 1;
  }

  get stepsByRow() {
    return Boolean(this.rows.orders) && this.rule.order !== "random-mistake";
  }

  /** How many looks that changed nothing can be shown after this frame. @param {number} frame */
  unchangedAfter(frame) {
    const isLast = frame === this.count;
    if (!this.stepsByRow || (isLast ? this.record.stopped === "diverged" : frame >= this.frames.unbroken)) return 0;
    const epochs = this.rule.order === "shuffle" ? this.rows.orders.length / this.rows.training : this.record.epochs;
    const known = Math.min(epochs, this.record.epochs) * this.frames.looksPerEpoch;
    return Math.max(0, Math.min(isLast ? known : this.lookAt(frame + 1), known) - this.lookAt(frame) - 1);
  }

  /** @param {number} frame @param {number} look unchanged looks since that frame @returns {Moment} */
  moment(frame, look) {
    const { frames, rows: all } = this;
    const after = this.weightsAt(frame);
    const shared = { update: this.updateAt(frame), epoch: this.epochAt(frame, look), after };
    if (!frame && !look) return { ...shared, kind: "start", rows: [], values: [], before: after };
    if (look) {
      const base = this.rule.order === "shuffle" ? (shared.epoch - 1) * all.training : 0;
      const first = ((this.lookAt(frame) + look) % frames.looksPerEpoch) * this.rule.batch;
      const rows = [...all.orders.subarray(base + first, base + Math.min(first + frames.rowsEach, all.training))];
      return { ...shared, kind: "unchanged", rows, values: rows.map((row) => this.#values(after, row)), before: after };
    }
    const first = (frame - 1) * frames.rowsEach;
    const rows = [...frames.rows.subarray(first, first + frames.rowsEach)].filter((row) => row >= 0);
    const before = this.tidy(this.#before(frame - 1, this.history));
    const recorded = (/** @type {number} */ at) =>
      Object.entries(frames.values).map(([name, column]) => [name, column[at]]);
    const values = rows.map((row, index) => this.#values(before, row, Object.fromEntries(recorded(first + index))));
    const pulls = frames.pulls && this.#line(frames.pulls, frame - 1);
    return { ...shared, kind: "update", rows, values, before, pulls };
  }

  /** What these weights make of a row, beside what was recorded. @param {Float64Array} weights @param {number} row */
  #values(weights, row, /** @type {Record<string, number>} */ recorded = {}) {
    const [output, target] = [recorded.output ?? this.output(this.gap(weights, row)), this.target(row)];
    return { net: this.gap(weights, row, 0) + this.rule.cut, output, target, error: target - output, ...recorded };
  }

  /**
   * How far a row's net is past the cut; 0 on a tie. This is `on_paper` of core/rounding.py,
   * needed here because every point is marked anew on every frame.
   * @param {Float64Array} weights @param {number} row @param {number} [deadBand]
   */
  gap(weights, row, deadBand = this.rule.deadBand) {
    const { inputs } = this.rows;
    const last = this.width - 1;
    let [weighted, weightedError] = [0, 0];
    for (let j = 0, at = row * this.width; j < last; j++, at++) {
      weighted += weights[j] * inputs[at];
      weightedError += this.roundingOf(weights[j], j) * Math.abs(inputs[at]);
    }
    const [bias, biasError] = [weights[last] - this.rule.cut, this.roundingOf(weights[last], last)];
    const hasWeighted = Number(Math.abs(weighted) > weightedError);
    const hasBias = Number(Math.abs(bias) > biasError);
    const gap = weighted * hasWeighted + bias * hasBias;
    return Math.abs(gap) > deadBand + weightedError * hasWeighted + biasError * hasBias ? gap : 0;
  }

  /** Read off the activation's recorded curve. @param {number} gap */
  output(gap) {
    const { curve, smooth, reach, cut } = this.rule;
    if (!smooth) return curve[Math.sign(gap) + 1];
    const place = ((gap + cut + reach) / (2 * reach)) * (curve.length - 1);
    const below = Math.max(0, Math.min(curve.length - 2, Math.floor(place)));
    return curve[below] + (curve[below + 1] - curve[below]) * (place - below);
  }

  /** +1 or −1 for the class that a gap stands for; 0 for neither. @param {number} gap */
  side(gap) {
    return Math.sign(gap) || { negative: -1, neither: 0, positive: 1 }[this.rule.tie ?? "positive"];
  }

  /** @param {number} row */
  wantedSide(row) {
    return this.rows.codes[row] === this.record.code ? 1 : -1;
  }

  /** @param {number} row */
  target(row) {
    return this.wantedSide(row) > 0 ? 1 : this.rule.low;
  }

  /** The plotted rows that these weights get wrong. @param {Float64Array} weights */
  wrong(weights) {
    return this.plotted.filter((row) => this.side(this.gap(weights, row)) !== this.wantedSide(row));
  }

  /**
   * The net as slopes · (the user's values) + constant.
   * @param {Float64Array} weights @returns {{slopes: number[], constant: number}}
   */
  inUserUnits(weights) {
    const { axes, origin } = this.payload.terms;
    const parts = [...weights].map((weight, j) => weight * origin[j]);
    const constant = parts.reduce((sum, part) => sum + part);
    const isDust = Math.abs(constant) < 1e-12 * Math.max(...parts.map(Math.abs));
    return { slopes: axes.map((axis) => weights[axis.column] / axis.scale), constant: isDust ? 0 : constant };
  }
}

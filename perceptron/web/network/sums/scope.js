// The numbers that core/network_arithmetic.py calls by name, for one neuron or weight.

import { nameOf, sizesOf } from "../names.js";

/**
 * @typedef {import("../names.js").Part} Part
 * @typedef {Record<string, number | string | undefined>} Values undefined where the record doesn't hold one
 * @typedef {{values: Values, terms: Record<string, () => Values[] | undefined>}} Scope
 */

/** @template T @param {number} length @param {(index: number) => T} make */
const listOf = (length, make) => Array.from({ length }, (_, index) => make(index));

/**
 * @param {NetworkRecording} run @param {NetworkMoment} moment
 * @param {number} row its place in the batch @param {Part} part @returns {Scope}
 */
export function scopeOf(run, moment, row, { layer, neuron, input }) {
  const { before, values, size } = moment;
  const { layers, target, error } = values[row];
  const [own, sizes] = [run.layers[layer], sizesOf(run)];
  const inputsOf = (/** @type {number} */ at) =>
    layer ? values[at].layers[layer - 1].output : run.inputsOf(moment.rows[at]);
  const inputOf = (/** @type {number} */ at) => (input === null ? 1 : inputsOf(at)[input]);
  const of = (/** @type {number} */ k) => {
    const { net, output, slope, delta } = layers[layer];
    return { net: net[k], output: output[k], slope: slope?.[k], delta: delta?.[k], target: target[k], error: error[k] };
  };
  const place = run.place(layer, neuron, input ?? null);
  const { after, change, pulls, penalised, carried, mean, square, lastMean, lastSquare, newMean, newSquare, step } =
    moment;
  const stored = {
    w: before,
    new: after,
    change,
    pull: pulls,
    penalised,
    carried,
    mean,
    square,
    lastMean,
    lastSquare,
    newMean,
    newSquare,
    step,
  };
  const { net } = of(neuron);
  const isTie = ["step", "sign"].includes(own.activation) && Math.abs(net) <= own.deadBand;
  return {
    values: {
      ...of(neuron),
      ...Object.fromEntries(Object.entries(stored).map(([name, numbers]) => [name, numbers?.[place]])),
      x: inputOf(row),
      bias: before[run.place(layer, neuron, null)],
      right: layers.at(-1).output[target.indexOf(1)],
      loss: moment.losses?.[0],
      lossAfter: moment.losses?.[1],
      rate: moment.rate,
      size: String(size),
      power: [...String(moment.update)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join(""),
      tie: isTie ? (net ? ", in the dead band" : ", a tie") : "",
      neuron: nameOf(sizes, { layer, neuron }),
      wire: nameOf(sizes, { layer, neuron, input }),
    },
    terms: {
      inputs: () => {
        const given = inputsOf(row);
        return listOf(own.inputs, (j) => ({ w: before[run.place(layer, neuron, j)], x: given[j] }));
      },
      ahead: () =>
        listOf(sizes[layer + 2], (k) => ({
          w: before[run.place(layer + 1, k, neuron)],
          passed: layers[layer + 1].delta[k],
        })),
      outputs: () => listOf(own.size, of),
      rows: () =>
        values.length < size
          ? undefined
          : listOf(size, (at) => ({ delta: values[at].layers[layer].delta[neuron], x: inputOf(at) })),
    },
  };
}

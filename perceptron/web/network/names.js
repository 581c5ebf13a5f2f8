// What the diagram and the sums call a network's parts: x₁, h₁ (or h₂.₁ in the second of several layers) and y₁.

import { subscripted } from "../shared/format.js";

/**
 * @typedef {object} Part a neuron, or one of its weights
 * @property {number} layer −1 for the inputs
 * @property {number} neuron
 * @property {number | null} [input] null for the bias; left out for the neuron itself
 */

/** @param {number[]} sizes of the inputs and each layer @param {Part} part */
export function symbolOf(sizes, { layer, neuron }) {
  if (layer < 0) return subscripted("x", neuron);
  if (layer === sizes.length - 2) return sizes.at(-1) > 1 ? subscripted("y", neuron) : "y";
  return subscripted(sizes.length > 3 ? `${subscripted("h", layer)}.` : "h", neuron);
}

/** @param {number[]} sizes @param {Part} part */
export function nameOf(sizes, { layer, neuron, input }) {
  const own = symbolOf(sizes, { layer, neuron });
  if (input === undefined) return own;
  return input === null
    ? `bias of ${own}`
    : `${symbolOf(sizes, { layer: layer - 1, neuron: input })}\u202f→\u202f${own}`;
}

/** @param {NetworkRecording} run */
export const sizesOf = (run) => [run.layers[0].inputs, ...run.layers.map(({ size }) => size)];

/** The column or class that an input or an output stands for. @param {NetworkRecording} run @param {Part} part */
export function meaningOf(run, { layer, neuron }) {
  if (layer < 0) return run.payload.names[neuron];
  if (layer < run.layers.length - 1) return "";
  const name = run.outputNames[neuron];
  return run.regresses || name.length > 2 ? name : `class ${name}`;
}

/** @param {NetworkRecording} run @param {number} layer */
export function layerName(run, layer) {
  if (layer === run.layers.length - 1) return "output layer";
  return run.layers.length > 2 ? `hidden layer ${layer + 1}` : "hidden layer";
}

/** What a neuron's weights come from; null is its bias. @param {NetworkRecording} run @param {number} layer */
export const inputsInto = (run, layer) => [
  ...Array(run.layers[layer].inputs).keys(),
  ...(run.rule.biasMode === "none" ? [] : [null]),
];

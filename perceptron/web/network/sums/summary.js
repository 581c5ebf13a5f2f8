// A whole update at a glance: each neuron's net, output and δ, and what became of the loss.

import { element } from "../../shared/dom.js";
import { whole } from "../../shared/format.js";
import { decimal } from "../decimals.js";

/**
 * @typedef {import("../names.js").Part} Part
 * @typedef {import("./known.js").Known} Known
 */

const [SMALL_NETWORK, FEWEST_OUTPUTS, MOST_NEURONS] = [5, 3, 16];

/** How many neurons are listed however little room there is, and however much. @param {NetworkRecording} run */
export const listable = ({ neurons, last }) => [
  neurons <= SMALL_NETWORK ? neurons : Math.min(last.size, FEWEST_OUTPUTS),
  Math.min(neurons, MOST_NEURONS),
];

/**
 * The outputs that are furthest off have the first claim, and then each hidden layer from the last back.
 * @param {NetworkRecording} run @param {Float64Array} error @param {number} count
 */
function listed(run, error, count) {
  const layers = run.layers.map(({ size }, layer) => Array.from({ length: size }, (_, neuron) => ({ layer, neuron })));
  layers.at(-1).sort((a, b) => Math.abs(error[b.neuron]) - Math.abs(error[a.neuron]));
  const first = layers.reverse().flat().slice(0, count);
  return first.sort((a, b) => a.layer - b.layer || a.neuron - b.neuron);
}

/** @param {NetworkRecording} run @param {Float64Array} change @returns {Part} */
function mostChanged(run, change) {
  let place = 0;
  for (let j = 1; j < change.length; j++) if (Math.abs(change[j]) > Math.abs(change[place])) place = j;
  const layer = run.layers.findLastIndex(({ start }) => start <= place);
  const { start, inputs } = run.layers[layer];
  const input = (place - start) % (inputs + 1);
  return { layer, neuron: Math.floor((place - start) / (inputs + 1)), input: input < inputs ? input : null };
}

/**
 * @param {NetworkRecording} run @param {Known} known @param {number} decimals
 * @param {(part: Part) => Element} link @param {number} count of neurons to list
 */
export function summary(run, { moment, row }, decimals, link, count) {
  const { layers, target, error } = moment.values[row];
  const { change, losses, size } = moment;
  const parts = listed(run, error, count);
  const written = (/** @type {number | undefined} */ value) => (value === undefined ? "" : decimal(value, decimals));
  const lines = parts.map((part) => {
    const { net, output, delta } = layers[part.layer];
    const wanted = part.layer === layers.length - 1 ? target : undefined;
    const cells = [net, output, wanted, ...(change ? [delta] : [])].map((values) =>
      element("td", {}, written(values?.[part.neuron])),
    );
    return element("tr", {}, element("td", {}, link(part)), ...cells);
  });
  const head = ["neuron", "net", "output", "target", ...(change ? ["δ"] : [])].map((name) => element("th", {}, name));
  const table = element("table", {}, element("tr", {}, ...head), ...lines);
  const rest =
    count < run.neurons &&
    element("p.remark", {}, `…and ${whole(run.neurons - count)} more. Click a neuron or a wire for its sums.`);
  if (!change) return [table, rest];
  /** @param {string} name @param {...(string | Node)} content */
  const fact = (name, ...content) => element("p.fact", {}, element("b", {}, name), " ", ...content);
  const [before, after] = [...losses].map((loss) => element("strong", {}, written(loss)));
  const most = mostChanged(run, change);
  const by = change[run.place(most.layer, most.neuron, most.input)];
  return [
    table,
    fact(size > 1 ? "Batch loss" : "Loss", before, " before the update, ", after, " after"),
    by
      ? (rest || count <= 4) && fact("Largest change", link(most), " by ", element("strong", {}, written(by)))
      : fact("No weight changed."),
    rest ||
      (count <= 3 && element("p.remark", {}, "Click a neuron or a wire for its sums, or › to unfold this update.")),
  ];
}

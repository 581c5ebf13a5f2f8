// Which sums are shown: those of one phase, or all those of one neuron or weight.

import { inputsInto } from "../names.js";
import { scopeOf } from "./scope.js";
import { work } from "./working.js";

/**
 * @typedef {import("../names.js").Part} Part
 * @typedef {import("./working.js").Line} Line
 */

const MOST_BLOCKS = 10;

export class Sheets {
  /** @param {NetworkRecording} run @param {import("./known.js").Known} known @param {import("./working.js").Style} style */
  constructor(run, known, style) {
    this.run = run;
    this.known = known;
    this.style = style;
    this.wording = run.rule.sums;
    this.last = run.layers.length - 1;
  }

  /** @param {import("./unfolding.js").Phase} phase */
  stage({ stage, layer }) {
    return stage === "forward" || stage === "backward" ? this.wording[stage][layer] : this.wording[stage];
  }

  /** @param {Sum[]} sums @param {Part} part @param {string} state @param {Sum[]} [together] asked for at the same time */
  #work(sums, part, state, together = sums) {
    if (state === "later") return [];
    const { moment, row } = this.known;
    return work(sums, scopeOf(this.run, moment, row, part), this.style, state === "asked" ? together : []);
  }

  /** @param {"forward" | "error" | "backward"} stage @param {Part} part */
  #of(stage, { layer, neuron }) {
    return this.#work(this.stage({ stage, layer }).sums, { layer, neuron }, this.known.state(stage, layer));
  }

  /** @param {Part} part */
  neuron(part) {
    return /** @type {const} */ (["forward", "error", "backward"]).flatMap((stage) => this.#of(stage, part));
  }

  /** @param {Part} part */
  weight(part) {
    return this.#work(this.wording[part.input === null ? "bias" : "weight"], part, this.known.state("change"));
  }

  /** The loss before the update. */
  get loss() {
    const { wording, known, last } = this;
    const sum = known.moment.size > 1 ? wording.batchLoss : wording.loss;
    return this.#work([sum], { layer: last, neuron: 0 }, known.state("error", last), [sum, ...wording.error.sums]);
  }

  get lossAfter() {
    return this.#work([this.wording.lossAfter], { layer: this.last, neuron: 0 }, this.known.state("change"));
  }

  /**
   * The current phase, neuron by neuron, for the card to show as many as fit.
   * @param {Part} [first] a neuron that comes first, if it has a part in this phase
   * @returns {{blocks: {part: Part, lines: Line[]}[], total: number}}
   */
  phase(first) {
    const { run, known, wording } = this;
    const { stage, layer } = known.phase;
    const layers = stage === "change" ? [...run.layers.keys()].reverse() : [layer];
    const all = layers.flatMap((layer) =>
      Array.from({ length: run.layers[layer].size }, (_, neuron) => ({ layer, neuron })),
    );
    const from = Math.max(
      0,
      all.findIndex(({ layer, neuron }) => layer === first?.layer && neuron === first.neuron),
    );
    const parts = [...all.slice(from), ...all.slice(0, from)].slice(0, MOST_BLOCKS);
    if (stage !== "change")
      return { blocks: parts.map((part) => ({ part, lines: this.#of(stage, part) })), total: all.length };
    const learning = (/** @type {Part} */ part) =>
      inputsInto(run, part.layer)
        .filter((input) => input !== null || run.rule.biasMode === "learned")
        .map((input) => ({ ...part, input }));
    const { sums } = wording.change;
    const blocks = parts
      .flatMap(learning)
      .slice(0, 2 * MOST_BLOCKS)
      .map((part) => ({ part, lines: sums.length ? this.#work(sums, part, known.state(stage)) : this.weight(part) }));
    const total = run.layers.reduce((sum, { size }, layer) => sum + size * learning({ layer, neuron: 0 }).length, 0);
    return { blocks, total };
  }
}

// "See the code" for a network: backpropagation's source, with the lines of the phase in view marked.

import { element, fill, setText } from "../../shared/dom.js";
import { number } from "../../shared/format.js";

const MOST_VALUES = 2;

export class NetworkCode {
  root = element("section.card.code", { tabindex: 0, hidden: "", "aria-label": "The rule's code" });
  #marked = "";

  /** @param {NetworkRecording} run */
  load(run) {
    this.run = run;
    this.#marked = "";
    this.lines = run.rule.sums.code.map(({ text, marks, shows }) => {
      const [, code, comment] = text.match(/^(.*?)((?:#|""").*)?$/);
      const value = element("b");
      return {
        marks,
        shows,
        value,
        node: element("div", {}, element("code", {}, code, element("i", {}, comment)), value),
      };
    });
    fill(this.root, ...this.lines.map(({ node }) => node));
  }

  /** @param {import("./known.js").Known} [known] */
  show(known) {
    if (!this.root.clientHeight) return;
    const last = this.run.layers.length - 1;
    // A whole update rests on the last step of its backward pass.
    const { stage, layer } = known?.phase ?? { stage: known?.moment.change ? "backward" : "forward", layer: 0 };
    const mark = !known ? "start" : stage === "backward" && layer === last ? "output" : stage;
    const row = known?.state(stage, layer) === "told" ? known.moment.values[known.row] : undefined;
    /** @type {Record<string, Float64Array>} */
    const values = { ...row?.layers[layer], error: row?.error };
    for (const { marks, shows, value, node } of this.lines) {
      const numbers = marks.includes(mark) ? [...(values[shows] ?? [])] : [];
      const texts = numbers.slice(0, MOST_VALUES).map((each) => number(each));
      setText(value, [...texts, ...(numbers.length > MOST_VALUES ? ["…"] : [])].join(", "));
      node.ariaCurrent = marks.includes(mark) ? "step" : null;
    }
    if (mark === this.#marked) return;
    this.#marked = mark;
    const { node } = this.lines.findLast(({ marks }) => marks.includes(mark));
    this.root.scrollTop = node.offsetTop - (mark === "start" ? 0 : 0.7 * this.root.clientHeight);
  }
}

// "See the code": the source of the rule, with the current step's line marked and its values beside it.

import { element, fill, setText } from "../shared/dom.js";
import { number } from "../shared/format.js";

const MOST_WEIGHTS = 4;
const MARKED = { start: "x", asking: "net", unchanged: "error", update: "w" }; // by the name that the line sets

export class Code {
  root = element("section.card.code", { tabindex: 0, hidden: "", "aria-label": "The rule's code" });

  /** @param {Recording} run */
  load(run) {
    this.run = run;
    this.lines = run.rule.code.map((text) => {
      const [, code, comment] = text.match(/^(.*?)((?:#|""").*)?$/);
      const [name, value] = [text.match(/^ +(?:for )?(\w+)(?: =|,)/)?.[1], element("b")];
      return { name, value, node: element("div", {}, element("code", {}, code, element("i", {}, comment)), value) };
    });
    fill(this.root, ...this.lines.map(({ node }) => node));
  }

  /** @param {Moment} moment @param {boolean} asking keeps the answers back */
  show({ kind, rows, values, before, after }, asking) {
    const { root, run } = this;
    if (root.hidden) return;
    /** @type {Float64Array | number[]} */
    const change = run.rule.biasMode === "learned" ? after.map((weight, j) => weight - before[j]) : [];
    /** @type {Record<string, number | number[] | Float64Array>} */
    const known = asking ? {} : { delta: 0, ...values[0], change, w: after };
    for (const { name, value, node } of this.lines) {
      const numbers = rows.length !== 1 ? [] : name === "x" ? run.inputsOf(rows[0]) : (known[name] ?? []);
      const listed = typeof numbers === "number" ? [numbers] : numbers.length <= MOST_WEIGHTS ? [...numbers] : [];
      const text = listed.map((each) => number(each)).join(", ");
      setText(value, name === "x" && text ? `(${text}), ${number(values[0].target)}` : text);
      const isMarked = name === MARKED[asking ? "asking" : kind];
      if (isMarked && !node.ariaCurrent) root.scrollTop = node.offsetTop + 2 * node.offsetHeight - root.clientHeight;
      node.ariaCurrent = isMarked ? "step" : null;
    }
  }
}

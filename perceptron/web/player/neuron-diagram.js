// A diagram of the neuron, with its live weights and bias.

import { element, fill, setText } from "../shared/dom.js";
import { number, shorten } from "../shared/format.js";

const MOST_INPUTS = 4;
const [WIDTH, HEIGHT] = [330, 116];
const [INPUT_X, SUM_X, GATE_X, MIDDLE] = [84, 212, 262, HEIGHT / 2];

export class NeuronDiagram {
  picture = element("svg", {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": "The neuron, with its weights",
  });
  root = element("section.card.neuron", {}, this.picture);

  /** @param {Recording} run @param {Theme} theme */
  load(run, theme) {
    const { names } = run.payload;
    const hasBias = run.rule.biasMode !== "none";
    const listed = names.length > MOST_INPUTS ? MOST_INPUTS - 1 : names.length;
    const slots = [
      ...names.slice(0, listed).keys(),
      ...(listed < names.length ? [-1] : []),
      ...(hasBias ? [names.length] : []),
    ];
    const gap = Math.min(36, (HEIGHT - 22) / Math.max(1, slots.length - 1));
    /** @param {number} x @param {number} y @param {string} anchor */
    const text = (x, y, anchor, content = "") => element("text", { x, y, "text-anchor": anchor }, content);
    /** @type {{column: number, wire: Element, weight: Element}[]} */
    this.wires = [];
    const parts = slots.flatMap((column, slot) => {
      const y = MIDDLE + gap * (slot - (slots.length - 1) / 2);
      if (column < 0) return [text(INPUT_X - 10, y, "end", `${names.length - listed} more`)];
      const wire = element("path.wire", {
        d: `M${INPUT_X} ${y}H${INPUT_X + 72}C${SUM_X - 30} ${y} ${SUM_X - 40} ${MIDDLE} ${SUM_X - 12} ${MIDDLE}`,
      });
      const weight = element("text.weight", { x: INPUT_X + 48, y, "text-anchor": "middle" });
      this.wires.push({ column, wire, weight });
      const name = text(INPUT_X - 10, y, "end", column < names.length ? shorten(names[column], 12) : "1");
      return [wire, element("circle.node", { cx: INPUT_X, cy: y, r: 5 }), name, weight];
    });
    const curve = Array.from({ length: 61 }, (_, i) => {
      const gapToCut = (i - 30) / (["linear", "relu"].includes(run.rule.activation) ? 25 : 7);
      const share = (run.output(gapToCut) - run.rule.low) / (1 - run.rule.low);
      return `${GATE_X - 13 + (26 * i) / 60} ${MIDDLE + 9 - 18 * Math.min(1.25, share)}`;
    });
    this.output = text(WIDTH - 20, MIDDLE - 12, "middle");
    fill(
      this.picture,
      ...parts,
      element("path.link", { d: `M${SUM_X} ${MIDDLE}H${WIDTH - 6}m-6 -4l6 4l-6 4` }),
      element("circle.node", { cx: SUM_X, cy: MIDDLE, r: 16 }),
      text(SUM_X, MIDDLE, "middle", "Σ"),
      element("rect.node", { x: GATE_X - 19, y: MIDDLE - 17, width: 38, height: 34, rx: 7 }),
      element("path.curve", { d: `M${curve.join("L")}` }),
      text(SUM_X, MIDDLE + 29, "middle", "net"),
      text(GATE_X, MIDDLE + 29, "middle", run.rule.activation),
      this.output,
    );
    this.run = run;
    this.theme = theme;
  }

  /** @param {Float64Array} weights @param {number} [output] */
  show(weights, output) {
    const { run, theme } = this;
    const largest = Math.max(...weights.map(Math.abs)) || 1;
    for (const { column, wire, weight } of this.wires) {
      wire.setAttribute("stroke", weights[column] < 0 ? theme.muted : theme.accent);
      wire.setAttribute("stroke-width", String(1 + (4 * Math.abs(weights[column])) / largest));
      setText(weight, `${run.weightName(column)} = ${number(weights[column], 3)}`);
    }
    setText(this.output, output === undefined ? "y" : number(output, 2));
  }
}

// The sums of one step, with the real numbers filled in.

import { element, fill, fitType } from "./dom.js";
import { isShort, number, operand, shorten, subscripted, whole } from "./format.js";

/** @typedef {import("./recording.js").Recording} Recording @typedef {import("./recording.js").Moment} Moment */

const MOST_TERMS = 4;
const MOST_WEIGHTS = 60;
const [SMALLEST_TYPE, LARGEST_TYPE] = [0.8, 1.7]; // as scales; only a presenter's grows
const [TIMES, MINUS] = ["\u202f×\u202f", "\u00a0−\u00a0"]; // no line breaks at these

/** @param {string} name @param {string} working @param {number | string} value @param {string} [kind] */
function line(name, working, value, kind = "plain") {
  const isText = typeof value === "string";
  const result = isText ? `= ${value}` : `${isShort(value) ? "=" : "≈"} ${number(value)}`;
  return element(
    `div.sum.${kind}`,
    {},
    element("b", {}, name),
    element("span", {}, working),
    element("strong", {}, result),
  );
}

/** @param {string} text */
const remark = (text) => element("p.remark", {}, text);

/** The net as it would be written, even inside a dead band. @param {Recording} run @param {Float64Array} weights @param {number} row */
const netOf = (run, weights, row) => run.gap(weights, row, 0) + run.rule.cut;

/** The columns of the weights in use, bias last. @param {Recording} run @param {boolean} withBias */
function columns(run, withBias) {
  const features = Array.from({ length: Math.min(run.width - 1, MOST_WEIGHTS) }, (_, j) => j);
  return withBias ? [...features, run.width - 1] : features;
}

/** Enough to work an output out, ties included. @param {Recording} run */
function activationInWords(run) {
  const { activation, smooth, low, deadBand } = run.rule;
  if (smooth) return `${activation}(net)`;
  const [atTie, above, below] = [run.output(0), number(deadBand), number(0 - deadBand)];
  if (atTie === 1) return `1 if net ≥ ${below}, else ${number(low)}`;
  if (atTie === low) return `1 if net > ${above}, else ${number(low)}`;
  return `1 if net > ${above}, ${number(low)} if net < ${below}, else ${number(atTie)}`;
}

/** What the rate multiplies, besides the input. @param {Recording} run */
const signalName = ({ rule }) =>
  ({ error: "error", target: rule.low ? "target" : "(2 × target − 1)", gradient: "error × slope" })[rule.update];

/** The update's sums, left open. It reads only what is known beforehand, so a mistake looks like any row. @param {Recording} run @param {Moment} moment */
function openChanges(run, { rows: [row], before }) {
  const { rate, batch, reduce, update, biasMode } = run.rule;
  const lines = columns(run, biasMode === "learned").map((j) => {
    const input = batch > 1 ? subscripted("x", j) : operand(run.inputsOf(row)[j]);
    const pull = [signalName(run), ...(j < run.width - 1 ? [input] : [])].join(TIMES);
    const working = `${number(before[j])} + ${operand(rate)}${TIMES}${batch > 1 ? `${reduce} of (${pull})` : pull}`;
    return line(run.weightName(j), working, "?", "change");
  });
  return [remark(`The rate is ${number(rate)}.${update === "target" ? " Only on a mistake:" : ""}`), ...lines];
}

/** @param {Recording} run @param {Moment} moment @param {boolean} asking */
function forwardPass(run, { rows: [row], outputs: [output], before, factor }, asking) {
  const { rule } = run;
  const [inputs, net, target] = [run.inputsOf(row), netOf(run, before, row), run.target(row)];
  const products = columns(run, false)
    .slice(0, MOST_TERMS)
    .map((j) => `${operand(before[j])}${TIMES}${operand(inputs[j])}`);
  const terms = [...products, run.width - 1 > MOST_TERMS && "…", rule.biasMode !== "none" && operand(before.at(-1))];
  const sum = line("net", terms.filter(Boolean).join(" + "), asking ? "?" : net, "net");
  if (asking)
    return [
      sum,
      line("output", activationInWords(run), "?"),
      rule.update !== "target" && line("error", `target − output = ${number(target)}${MINUS}output`, "?"),
    ];
  const isTie = !rule.smooth && !run.gap(before, row);
  const tie = isTie ? (net ? ", in the dead band" : ", a tie") : "";
  const error = target - output;
  return [
    sum,
    line("output", `${rule.activation}(${number(net)})${tie}`, output),
    rule.update !== "target" && line("error", `target − output = ${number(target)}${MINUS}${operand(output)}`, error),
    rule.update === "gradient" && factor && line("slope", `f′(${number(net)})`, factor / rule.rate / error),
  ];
}

/** @param {Recording} run @param {Moment} moment @param {boolean} asking */
function batchTable(run, { rows, outputs, before }, asking) {
  const cells = (tag, texts) => element("tr", {}, ...texts.map((text) => element(tag, {}, text)));
  const given = asking ? columns(run, false).slice(0, MOST_TERMS) : [];
  const body = rows.map((row, index) => {
    const [net, output, error] = [netOf(run, before, row), outputs[index], run.target(row) - outputs[index]].map(
      (value) => (asking ? "?" : number(value)),
    );
    const inputs = given.map((j) => number(run.inputsOf(row)[j]));
    return cells("td", [String(run.rows.numbers[row]), ...inputs, net, output, number(run.target(row)), error]);
  });
  const head = cells("th", ["row", ...given.map((j) => subscripted("x", j)), "net", "output", "target", "error"]);
  return rows.length > 0 && element("table.batch", {}, head, ...body);
}

/** @param {Recording} run @param {Moment} moment */
function changes(run, { rows, outputs, before, after, factor, combined }) {
  const { rate, update, reduce, biasMode } = run.rule;
  const signal = factor / rate;
  const error = run.target(rows[0]) - outputs[0];
  const signals = update === "gradient" ? [error, signal / error] : [signal];
  const lines = columns(run, biasMode === "learned").map((j) => {
    const input = j < run.width - 1 && !combined ? [run.inputsOf(rows[0])[j]] : [];
    const factors = combined
      ? [Math.abs(factor * combined[j]) > run.noise[j] ? signal * combined[j] : 0]
      : [...signals, ...input];
    const working = `${number(before[j])} + ${[rate, ...factors].map(operand).join(TIMES)}`;
    const sum = line(run.weightName(j), working, after[j], "change");
    sum.title = run.payload.names[j] ?? "bias";
    return sum;
  });
  const cancelled = before.every((weight, j) => weight === after[j]);
  const how = combined ? `${reduce} of (${signalName(run)} × input)` : `${signalName(run)} × input`;
  return [
    remark(`new = old + rate × ${how}`),
    ...lines,
    run.width - 1 > MOST_WEIGHTS && remark(`…and ${run.width - 1 - MOST_WEIGHTS} more weights.`),
    cancelled && !run.rule.smooth && remark("The change comes to 0, so the mistake stays."),
  ];
}

/** @param {Recording} run @param {Moment} moment */
function whyUnchanged(run, { rows, outputs }) {
  const isRight = rows.every((row, index) => Math.abs(run.target(row) - outputs[index]) < 1e-12);
  return remark(
    isRight
      ? "The output is right, so the weights stay as they are."
      : "The slope is 0 here, so the weights can't move.",
  );
}

/** @param {Recording} run @param {Moment} moment */
function start(run, { after }) {
  const { names } = run.payload;
  const withBias = run.rule.biasMode !== "none";
  const meaning = (j) =>
    j < names.length ? `weight of ${shorten(names[j], 26)}` : run.epochs ? `bias, ${run.rule.biasMode}` : "bias";
  const sum = columns(run, false)
    .slice(0, 3)
    .map((j) => subscripted("w", j) + subscripted("x", j));
  return [
    ...columns(run, withBias).map((j) => line(run.weightName(j), meaning(j), after[j], "change")),
    remark(`For each row, net = ${[...sum, names.length > 3 && "…", withBias && "b"].filter(Boolean).join(" + ")}.`),
    run.epochs > 0 &&
      remark(
        `${run.rule.smooth ? "Then" : "If the output is wrong,"} ${run.rule.formula.replace(", on a mistake", "")}.`,
      ),
    run.count > 0 && element("p.hint", {}, "Press ▶ to watch it learn, or step through one update at a time."),
  ];
}

/** @param {Recording} run @param {Moment} moment @param {import("./theme.js").Theme} theme @param {boolean} asking */
function heading(run, { kind, rows }, theme, asking) {
  if (kind === "start") return [element("strong", {}, run.epochs ? "Starting weights" : "Weights")];
  const [badge, mood] = asking
    ? ["Your turn", "ask"]
    : kind === "unchanged"
      ? ["No change", "right"]
      : run.rule.smooth
        ? ["Update", "ask"]
        : ["Mistake", "wrong"];
  const code = run.rows.codes[rows[0]];
  const [name, target] = [run.payload.classes[code]?.replace("-", "−"), number(run.target(rows[0]))];
  const subject =
    run.rule.batch > 1
      ? [
          element(
            "strong",
            {},
            run.rule.batch === run.rows.training ? `All ${whole(run.rule.batch)} rows` : "A batch of rows",
          ),
        ]
      : [
          theme.swatch(code),
          element("strong", {}, `Row ${run.rows.numbers[rows[0]]}`),
          element(
            "span",
            {},
            `${name && name !== target ? `class ${shorten(run.payload.classes[code], 12)}, ` : ""}target ${target}`,
          ),
        ];
  return [...subject, element(`span.badge.${mood}`, {}, badge)];
}

/** @param {Recording} run @param {Moment} moment @param {boolean} asking keeps the answers back */
function sums(run, moment, asking) {
  if (moment.kind === "start") return start(run, moment);
  const forward = run.rule.batch > 1 ? [batchTable(run, moment, asking)] : forwardPass(run, moment, asking);
  if (asking)
    return [...forward, ...openChanges(run, moment), element("p.question", {}, "Will the weights change, and how?")];
  return [...forward, ...(moment.kind === "update" ? changes(run, moment) : [whyUnchanged(run, moment)])];
}

export class Arithmetic {
  heading = element("div.heading");
  body = element("div.sums", { tabindex: 0, role: "group", "aria-label": "The sums" });
  root = element("section.card.arithmetic", { "aria-label": "Arithmetic of this step" }, this.heading, this.body);

  constructor() {
    this.observer = new ResizeObserver(() => this.#chooseType());
    this.observer.observe(this.root);
  }

  /**
   * @param {Recording} run @param {Moment} moment @param {import("./theme.js").Theme} theme
   * @param {{isOn: boolean, predicts: boolean, asking: boolean}} presenter
   */
  show(run, moment, theme, { isOn, predicts, asking }) {
    const isNew = run !== this.run || isOn !== this.isPresented || predicts !== this.predicts;
    Object.assign(this, { run, predicts, isPresented: isOn });
    fill(this.heading, ...heading(run, moment, theme, asking));
    fill(this.body, ...sums(run, moment, asking));
    if (!isNew) return;
    this.root.classList.toggle("pl-roomy", run.width <= 3 && run.rule.batch === 1 && !run.rule.smooth);
    this.root.classList.toggle("pl-wide", run.width > 4);
    this.root.style.setProperty("--lines", run.width + 5 + (run.rule.update === "gradient"));
    this.#chooseType();
  }

  /** One size for the whole run, tried on a few of its steps, so that the type doesn't change at each click. */
  #chooseType() {
    const { run, body } = this;
    if (!run || !body.clientHeight) return;
    const shown = [...body.childNodes];
    this.scale = this.isPresented ? LARGEST_TYPE : 1;
    for (const frame of new Set([Math.min(1, run.count), run.count >> 1, run.count]))
      for (const asking of this.predicts ? [false, true] : [false]) {
        fill(body, ...sums(run, run.moment(frame, 0), asking));
        this.scale = this.fit();
      }
    fill(body, ...shown);
    this.fit();
  }

  /** Makes the type smaller if this step is too long for it. Measuring is slow, so this is not for every frame. */
  fit() {
    return fitType(this.body, SMALLEST_TYPE, this.scale ?? 1);
  }

  close() {
    this.observer.disconnect();
  }

  /** Until there is a run to show. */
  explainDrawing() {
    const tips = [
      "Add points of one class, then of the other. The line appears, and follows every stroke.",
      "Drag a point to move it. Spray adds many at once, and Erase rubs them out.",
      "Then press ▶, and the sums of each update appear here.",
    ];
    this.run = undefined;
    fill(this.heading, element("strong", {}, "Draw your own data"));
    fill(this.body, ...tips.map((tip) => element("p.hint", {}, tip)));
  }

  /** For a screen reader. */
  get spoken() {
    return [...this.heading.children, ...this.body.querySelectorAll(".pl-sum > *, p")]
      .map((node) => node.textContent)
      .join(" ");
  }
}

// The sums of one step: the lines that core/arithmetic.py words, with the real numbers filled in.

import { element, fill, fitType } from "../shared/dom.js";
import { isShort, number, operand, shorten, subscripted, whole } from "../shared/format.js";

const MOST_TERMS = 4;
const MOST_WEIGHTS = 60;
const [SMALLEST_TYPE, LARGEST_TYPE] = [0.8, 1.7]; // as scales; only a presenter's grows

/** @param {string} name @param {string} working @param {number | string} value @param {string} [kind] */
function line(name, working, value, kind = "plain") {
  const isText = typeof value === "string";
  const result = isText ? `= ${value}` : `${isShort(value) ? "=" : "≈"} ${number(value)}`;
  const parts = [element("b", {}, name), element("span", {}, working), element("strong", {}, result)];
  return element(`div.sum.${kind}`, {}, ...parts);
}

/** @param {string} text */
const remark = (text) => element("p.remark", {}, text);

/** The columns of the weights in use, bias last. @param {Recording} run @param {boolean} withBias */
function columns(run, withBias) {
  const features = Array.from({ length: Math.min(run.width - 1, MOST_WEIGHTS) }, (_, j) => j);
  return withBias ? [...features, run.width - 1] : features;
}

/** The number that a line calls by this name. @param {Recording} run @param {Moment} moment @param {string} name */
function named(run, { rows: [row], values: [values], before, after, pulls }, name) {
  const [, word, digits] = name.match(/(\D+)(\d*)/);
  const j = Number(digits);
  if (word === "tie")
    return run.rule.smooth || run.gap(before, row) ? "" : values.net ? ", in the dead band" : ", a tie";
  if (word === "pull") return Math.abs(run.rule.rate * pulls[j]) > run.record.rounding[j] ? pulls[j] : 0;
  if (word === "change") return run.rule.rate * pulls[j];
  if (word === "x") return run.inputsOf(row)[j];
  return { w: before[j], new: after[j], rate: run.rule.rate }[word] ?? values[word];
}

/** @param {Recording} run @param {Moment} moment @param {boolean} asking */
function worked(run, moment, asking) {
  /** @type {(...match: string[]) => string} */
  const filledIn = (_, bracket, name) => {
    const value = named(run, moment, name);
    return typeof value === "string" ? value : (bracket === "{" ? operand : number)(value);
  };
  // A question reads only what is known beforehand, so a mistake looks like any row.
  const lines = run.rule.lines.filter(({ question, updates }) =>
    asking ? question : moment.kind === "update" || !updates,
  );
  return lines.map(({ name, value, working, question }) => {
    const text = (asking ? question : working).replace(/([[{])(\w+)[\]}]/g, filledIn);
    if (!name) return remark(text);
    const column = value.match(/^new(\d+)/)?.[1];
    const sum = line(name, text, asking ? "?" : named(run, moment, value), column ? "change" : value);
    if (column) sum.title = run.payload.names[Number(column)] ?? "bias";
    return sum;
  });
}

/** @param {Recording} run @param {Moment} moment @param {boolean} asking */
function batchTable(run, { rows, values }, asking) {
  /** @param {"td" | "th"} tag @param {string[]} texts */
  const cells = (tag, texts) => element("tr", {}, ...texts.map((text) => element(tag, {}, text)));
  const [given, names] = [asking ? columns(run, false).slice(0, MOST_TERMS) : [], ["net", "output", "target", "error"]];
  const body = rows.map((row, index) => {
    const found = names.map((name) => (asking && name !== "target" ? "?" : number(values[index][name])));
    return cells("td", [String(run.rows.numbers[row]), ...given.map((j) => number(run.inputsOf(row)[j])), ...found]);
  });
  const head = cells("th", ["row", ...given.map((j) => subscripted("x", j)), ...names]);
  return rows.length > 0 && element("table.batch", {}, head, ...body);
}

/** Why the weights stay as they are, if they do. @param {Recording} run @param {Moment} moment */
function whyUnchanged(run, { kind, values, before, after }) {
  if (kind === "update") {
    const cancelled = !run.rule.smooth && before.every((weight, j) => weight === after[j]);
    return cancelled && remark("The change comes to 0, so the mistake stays.");
  }
  const isRight = values.every(({ error }) => Math.abs(error) < 1e-12);
  if (isRight) return remark("The output is right, so the weights stay as they are.");
  return remark("The slope is 0 here, so the weights can't move.");
}

/** @param {Recording} run @param {Moment} moment */
function start(run, { after }) {
  const { names } = run.payload;
  const withBias = run.rule.biasMode !== "none";
  const meaning = (/** @type {number} */ j) =>
    j < names.length ? `weight of ${shorten(names[j], 26)}` : run.record.epochs ? `bias, ${run.rule.biasMode}` : "bias";
  const sum = columns(run, false)
    .slice(0, 3)
    .map((j) => subscripted("w", j) + subscripted("x", j));
  return [
    ...columns(run, withBias).map((j) => line(run.weightName(j), meaning(j), after[j], "change")),
    remark(`For each row, net = ${[...sum, names.length > 3 && "…", withBias && "b"].filter(Boolean).join(" + ")}.`),
    run.record.epochs > 0 &&
      remark(
        `${run.rule.smooth ? "Then" : "If the output is wrong,"} ${run.rule.formula.replace(", on a mistake", "")}.`,
      ),
    run.count > 0 && element("p.hint", {}, "Press ▶ to watch it learn, or step through one update at a time."),
  ];
}

/** @param {Recording} run @param {Moment} moment @param {Theme} theme @param {boolean} asking */
function heading(run, { kind, rows }, theme, asking) {
  if (kind === "start") return [element("strong", {}, run.record.epochs ? "Starting weights" : "Weights")];
  const [badge, mood] = asking
    ? ["Your turn", "ask"]
    : kind === "unchanged"
      ? ["No change", "right"]
      : run.rule.smooth
        ? ["Update", "ask"]
        : ["Mistake", "wrong"];
  const verdict = element(`span.badge.${mood}`, {}, badge);
  const batch = run.rule.batch === run.rows.training ? `All ${whole(run.rule.batch)} rows` : "A batch of rows";
  if (run.rule.batch > 1) return [element("strong", {}, batch), verdict];
  const code = run.rows.codes[rows[0]];
  const [name, target] = [run.payload.classes[code], number(run.target(rows[0]))];
  const about = `${name && name.replace("-", "−") !== target ? `class ${shorten(name, 12)}, ` : ""}target ${target}`;
  const row = element("strong", {}, `Row ${run.rows.numbers[rows[0]]}`);
  return [theme.swatch(code), row, element("span", {}, about), verdict];
}

/** @param {Recording} run @param {Moment} moment @param {boolean} asking keeps the answers back */
function sums(run, moment, asking) {
  if (moment.kind === "start") return start(run, moment);
  return [
    run.rule.batch > 1 && batchTable(run, moment, asking),
    ...worked(run, moment, asking),
    asking ? element("p.question", {}, "Will the weights change, and how?") : whyUnchanged(run, moment),
  ];
}

export class Arithmetic {
  heading = element("div.heading");
  body = element("div.sums", { tabindex: 0, role: "group", "aria-label": "The sums" });
  root = element("section.card.arithmetic", { "aria-label": "Arithmetic of this step" }, this.heading, this.body);
  observer = new ResizeObserver(() => this.#chooseType());
  scale = 1;

  constructor() {
    this.observer.observe(this.root);
  }

  /**
   * @param {Recording} run @param {Moment} moment @param {Theme} theme
   * @param {{isOn: boolean, predicts: boolean, asking: boolean}} presenter
   */
  show(run, moment, theme, { isOn, predicts, asking }) {
    const isNew = run !== this.run || isOn !== this.isPresented || predicts !== this.predicts;
    this.run = run;
    this.predicts = predicts;
    this.isPresented = isOn;
    fill(this.heading, ...heading(run, moment, theme, asking));
    fill(this.body, ...sums(run, moment, asking));
    if (!isNew) return;
    this.root.classList.toggle("pl-roomy", run.width <= 3 && run.rule.batch === 1 && !run.rule.smooth);
    this.root.classList.toggle("pl-wide", run.width > 4);
    this.root.style.setProperty("--lines", String(run.width + ("slope" in run.frames.values ? 6 : 5)));
    this.#chooseType();
  }

  /** One size for the whole run, tried on a few of its steps, so that the type doesn't change at each click. */
  #chooseType() {
    const { run, body } = this;
    if (!run) fitType(body, SMALLEST_TYPE, 1);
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
    return fitType(this.body, SMALLEST_TYPE, this.scale);
  }

  close() {
    this.observer.disconnect();
  }

  /** Until there is a run to show. @param {boolean} [isNetwork] */
  explainDrawing(isNetwork) {
    const tips = [
      `Add points of one class, then of the other. The ${isNetwork ? "boundary" : "line"} appears, and follows every stroke.`,
      "Drag a point to move it. Spray adds many at once, and Erase rubs them out.",
      "Then press ▶, and the sums of each update appear here.",
    ];
    this.run = undefined;
    fill(this.heading, element("strong", {}, "Draw your own data"));
    fill(this.body, ...tips.map((tip) => element("p.hint", {}, tip)));
    this.#chooseType();
  }

  /** For a screen reader. */
  get spoken() {
    return [...this.heading.children, ...this.body.querySelectorAll(".pl-sum > *, p")]
      .map((node) => node.textContent)
      .join(" ");
  }
}

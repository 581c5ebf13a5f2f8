// The card with a network's sums: the starting weights, a whole update, one of its phases, or one neuron or weight.

import { button, element, fill, fitType, icon, setText } from "../../shared/dom.js";
import { shorten, whole } from "../../shared/format.js";
import { recall, remember } from "../../shared/tab-storage.js";
import { decimal } from "../decimals.js";
import { inputsInto, layerName, nameOf, sizesOf } from "../names.js";
import { Known } from "./known.js";
import { Sheets } from "./sheets.js";
import { listable, summary } from "./summary.js";
import { WeightForm } from "./weight-form.js";

/**
 * @typedef {import("../names.js").Part} Part
 * @typedef {import("./working.js").Line} Line
 * @typedef {import("./unfolding.js").Unfolding} Unfolding
 */

const DECIMALS = [2, 3, 4, 5, 6, 7, 8, 9, 10];
const [USUAL_DECIMALS, EXAM_DECIMALS, SAMPLED_DECIMALS] = [4, 9, 5];
const MOST_TERMS = 8;
const MOST_BOXES = 20;
const [SMALLEST_TYPE, LISTED_TYPE, LARGEST_TYPE] = [0.8, 0.88, 1.25]; // as scales; only a presenter's grows
const STAGES = { whole: "All", forward: "Forward", error: "Error", backward: "Backward", change: "Change" };

/** @param {string} text */
const remark = (text) => element("p.remark", {}, text);

/** @param {Line} line @param {boolean} withWords @param {Node} [name] */
function sum({ words, working, result, kind, ...line }, withWords, name) {
  const told = words && (withWords || !working) && element("i", {}, words, working && " = ");
  const mood = result === "= ?" ? "asked" : ["output", "delta", "new"].includes(kind) ? "change" : "plain";
  const body = element("span", {}, told, working, " ", element("strong", {}, result));
  return element(`div.sum.${mood}`, {}, element("b", {}, name ?? line.name), body);
}

/** @param {HTMLSelectElement} list @param {[unknown, string][]} options @param {unknown} value */
function offer(list, options, value) {
  if (list.dataset.options !== String(options))
    fill(list, ...options.map(([value, text]) => element("option", { value }, text)));
  list.dataset.options = String(options);
  list.value = String(value);
}

export class SumsCard {
  /** The neuron or weight whose sums have every term written out. @type {Part | undefined} */
  #inFull;
  /** How many neurons a whole update last had room for. */
  #listed = 0;
  /** The neurons or weights whose sums the phase in view has room for. @type {Part[]} */
  worked = [];
  subject = element("span.subject");
  partNote = element("span");
  title = element("strong");
  caption = element("p.remark");
  lines = element("div.workings");

  /**
   * @param {Unfolding} unfolding
   * @param {object} hooks
   * @param {(part?: Part) => void} hooks.choose
   * @param {(row: number) => void} hooks.chooseRow
   * @param {(typed: Part & {text: string}) => void} hooks.type
   * @param {(stage?: string) => void} hooks.open
   * @param {(direction: 1 | -1) => void} hooks.turn
   * @param {() => void} hooks.refresh
   */
  constructor(unfolding, hooks) {
    this.unfolding = unfolding;
    this.hooks = hooks;
    this.form = new WeightForm(hooks.type);
    /** @param {string} name @param {(value: string) => void} onchoose */
    const list = (name, onchoose) => {
      const node = element("select.select", { "aria-label": name, onchange: () => onchoose(node.value) });
      return node;
    };
    this.rows = list("Row of the batch", (row) => hooks.chooseRow(Number(row)));
    this.decimals = list("Decimals", (decimals) => {
      remember("decimals", Number(decimals));
      this.chosenDecimals = Number(decimals);
      hooks.refresh();
    });
    this.chosenDecimals = recall("decimals");
    this.parts = list("Neuron or weight", (input) =>
      hooks.choose({ ...this.chosen, input: input ? JSON.parse(input) : undefined }),
    );
    const close = button("Close these sums", () => hooks.choose(), icon("close"));
    this.partBar = element("div.part-bar", {}, this.parts, this.partNote, close);
    this.stages = Object.entries(STAGES).map(([key, name]) => {
      const stage = key === "whole" ? undefined : key;
      return { stage, node: button(name, () => hooks.open(stage)) };
    });
    this.strip = element(
      "div.stages",
      { role: "group", "aria-label": "Stages of this update" },
      button("Previous stage", () => hooks.turn(-1), icon("back")),
      element("div.choice", {}, ...this.stages.map(({ node }) => node)),
      button("Next stage", () => hooks.turn(1), icon("forward")),
    );
    this.heading = element("div.heading", {}, this.title, this.rows, this.subject, this.decimals);
    this.body = element(
      "div.sums",
      { tabindex: 0, role: "group", "aria-label": "The sums" },
      this.caption,
      this.lines,
      this.form.root,
    );
    const label = { "aria-label": "Arithmetic of this step" };
    this.root = element(
      "section.card.arithmetic.network-sums",
      label,
      this.heading,
      this.partBar,
      this.body,
      this.strip,
    );
  }

  /** @param {NetworkRecording} run @param {Theme} theme @param {boolean} canEdit */
  load(run, theme, canEdit) {
    this.run = run;
    [this.#listed] = listable(run);
    this.theme = theme;
    this.canEdit = canEdit;
    this.sizes = sizesOf(run);
  }

  /**
   * @param {Known | undefined} known none at the start
   * @param {{chosen?: Part, first?: Part, isPresented: boolean, playing: boolean}} view `first` is the neuron last chosen
   */
  show(known, { chosen, first, isPresented, playing }) {
    const { run, unfolding } = this;
    const hadFocus = this.lines.contains(document.activeElement);
    this.chosen = chosen;
    this.worked = [];
    this.body.classList.remove("pl-tight");
    // One row is an exam question, and its answer is printed to many digits.
    const wanted = this.chosenDecimals ?? (run.rows.total === 1 ? EXAM_DECIMALS : USUAL_DECIMALS);
    const decimals = known?.moment.exact === false ? Math.min(wanted, SAMPLED_DECIMALS) : wanted;
    offer(
      this.decimals,
      DECIMALS.map((count) => [count, `${count} decimals`]),
      wanted,
    );
    this.strip.hidden = this.decimals.hidden = !known;
    for (const { stage, node } of this.stages) {
      node.hidden = Boolean(stage) && !unfolding.phases.some((phase) => phase.stage === stage);
      Object.assign(node, { disabled: !unfolding.offers(stage), ariaPressed: String(stage === known?.phase?.stage) });
    }
    this.#head(known);
    this.#offerParts(chosen);
    this.form.show(
      run,
      known ? (chosen?.input !== undefined && this.canEdit && !known.phase ? [chosen] : []) : this.#typed(chosen),
      this.canEdit,
    );
    const style = { decimals, mostTerms: chosen && chosen === this.#inFull ? Infinity : MOST_TERMS };
    const sheets = (/** @type {{at?: number, isAsked?: boolean}} */ instead) =>
      new Sheets(run, new Known(known.moment, known.row, { ...unfolding, ...instead }), style);
    let largest = isPresented ? LARGEST_TYPE : 1;
    if (!known) this.#start(chosen);
    else if (chosen) this.#part(sheets(unfolding.offers() ? { at: -1 } : {}), chosen);
    else if (known.phase) {
      // A question is laid out as its answer will be, so that nothing moves when that is revealed.
      const count = this.#phase(sheets({ isAsked: false }), first);
      largest = fitType(this.body, SMALLEST_TYPE, largest);
      if (known.isAsked) this.#phase(sheets({}), first, count);
    } else this.#whole(known, decimals, playing);
    if (!playing) fitType(this.body, SMALLEST_TYPE, largest);
    // In a low window, Adam's long chain needs the caption's room, and closer lines.
    if (!playing && !chosen && known?.phase?.stage === "change" && this.body.scrollHeight > this.body.clientHeight) {
      setText(this.caption, "");
      this.body.classList.add("pl-tight");
    }
    if (hadFocus) (chosen ? this.parts : this.body).focus({ preventScroll: true });
  }

  /** @param {string} caption @param {...(Node | false)} lines */
  #write(caption, ...lines) {
    setText(this.caption, caption);
    fill(this.lines, ...lines);
  }

  /** @param {Part} part */
  #link(part) {
    return element("button.part", { type: "button", onclick: () => this.hooks.choose(part) }, nameOf(this.sizes, part));
  }

  /** @param {Known} [known] */
  #head(known) {
    const { run, theme } = this;
    const { rows = [], size, values } = known?.moment ?? {};
    this.rows.hidden = rows.length < 2;
    this.title.hidden = !this.rows.hidden;
    if (!known) {
      setText(this.title, run.epochs ? "Starting weights" : "Weights");
      return fill(this.subject, run.payload.scaled && "for the scaled columns");
    }
    const names = rows.map((row) => `Row ${run.rows.numbers[row]}`);
    setText(this.title, names[known.row]);
    if (rows.length > 1) offer(this.rows, [...names.entries()], known.row);
    const [code, { target }] = [run.rows.codes[rows[known.row]], values[known.row]];
    const name = run.regresses ? "" : run.payload.classes[code];
    const wanted = target.length === 1 && decimal(target[0], USUAL_DECIMALS);
    const facts = [
      name &&
        name.replace("-", "−") !== wanted &&
        (size > 1 && name.length > 3 ? shorten(name, 10) : `class ${shorten(name, 14)}`),
      wanted && size === 1 && `target ${wanted}`,
      size > 1 && `in a batch of ${whole(size)}`,
    ];
    const turn = known.isAsked && element("span.badge.ask", {}, "Your turn");
    fill(this.subject, name && theme.swatch(code), element("span", {}, facts.filter(Boolean).join(", ")), turn);
  }

  /** @param {Part} [chosen] */
  #offerParts(chosen) {
    this.partBar.hidden = !chosen;
    if (!chosen) return;
    const { run, sizes } = this;
    const { layer, neuron } = chosen;
    const named = (/** @type {number | null} */ input) =>
      input === null
        ? `Bias of ${nameOf(sizes, { layer, neuron })}`
        : `Weight ${nameOf(sizes, { layer, neuron, input })}`;
    /** @type {[string, string][]} */
    const weights = inputsInto(run, layer).map((input) => [String(input), named(input)]);
    offer(
      this.parts,
      [["", `Neuron ${nameOf(sizes, { layer, neuron })}`], ...weights],
      chosen.input === undefined ? "" : chosen.input,
    );
    setText(this.partNote, `${layerName(run, layer)}, ${run.layers[layer].activation}`);
  }

  /** The parts that have boxes at the start: the chosen one, or every neuron of a small network. @param {Part} [chosen] */
  #typed(chosen) {
    const { layers, start } = this.run;
    if (chosen || start.length > MOST_BOXES) return chosen ? [chosen] : [];
    return layers.flatMap(({ size }, layer) => Array.from({ length: size }, (_, neuron) => ({ layer, neuron })));
  }

  /** @param {Part} [chosen] */
  #start(chosen) {
    const { run, canEdit } = this;
    const next = run.count
      ? "Press ▶ to watch it learn, or step through one update at a time."
      : "Press “Next row” to send each row through it.";
    if (chosen) return this.#write(canEdit ? "Type a new number, and the network starts from there." : "");
    if (this.#typed().length) return this.#write(`${canEdit ? "Type over any weight. " : ""}${next}`);
    const hints = [
      `Each square is a neuron. It shows where its output is high or low. Point at one to see it large. Click it to ${canEdit ? "type" : "read"} its weights.`,
      next,
    ];
    this.#write(
      `${whole(run.neurons)} neurons, with ${whole(run.start.length)} weights and biases.`,
      ...hints.map((hint) => element("p.hint", {}, hint)),
    );
  }

  /** As many neurons as fit. Measuring is slow, so it waits for a pause. @param {Known} known @param {number} decimals @param {boolean} playing */
  #whole(known, decimals, playing) {
    const { body, run } = this;
    const write = () => this.#write("", ...summary(run, known, decimals, (part) => this.#link(part), this.#listed));
    if (playing) return write();
    const [fewest, most] = listable(run);
    for (this.#listed = most; ; this.#listed--) {
      body.style.setProperty("--fit", String(this.#listed === run.neurons ? SMALLEST_TYPE : LISTED_TYPE));
      write();
      if (this.#listed === fewest || body.scrollHeight <= body.clientHeight) return;
    }
  }

  /** @param {Sheets} sheets @param {Part} part */
  #part(sheets, part) {
    const { moment } = sheets.known;
    const isNeuron = part.input === undefined;
    const lines = isNeuron ? sheets.neuron(part) : sheets.weight(part);
    const expand = () => {
      this.#inFull = part;
      this.hooks.refresh();
    };
    const now =
      !isNeuron && decimal(moment.before[this.run.place(part.layer, part.neuron, part.input)], sheets.style.decimals);
    const isLong = lines.some(({ working }) => working.length > 90);
    this.#write(
      lines.length
        ? ""
        : isNeuron
          ? "Its turn is still to come."
          : `It is ${now}.${moment.change ? " It changes in the last stage." : ""}`,
      ...lines.map((line) => sum(line, !isLong)),
      lines.some(({ isCut }) => isCut) &&
        element("button.part", { type: "button", onclick: expand }, "Show every term"),
      !isNeuron &&
        !moment.exact &&
        lines.some(({ working }) => !working) &&
        remark("This page holds only some of this update's numbers."),
    );
  }

  /**
   * @param {Sheets} sheets @param {Part} [first]
   * @param {number} [fixed] how many neurons or weights to show, or else as many as there is room for
   * @returns {number} how many are shown
   */
  #phase(sheets, first, fixed) {
    const { body, run } = this;
    const { stage, layer } = sheets.known.phase;
    const { blocks, total } = sheets.phase(first);
    const isChain = stage === "change" && !sheets.wording.change.sums.length;
    const nodes = blocks.map(({ part, lines }, index) => [
      ...(isChain
        ? [element("p", {}, this.#link(part), index === 0 && element("span.remark", {}, " Click a wire for another."))]
        : []),
      ...lines.map((line) => sum(line, false, stage === "change" && !isChain ? this.#link(part) : undefined)),
    ]);
    const closing = (stage === "error" ? sheets.loss : stage === "change" && !isChain ? sheets.lossAfter : []).map(
      (line) => sum(line, false),
    );
    const place =
      ["forward", "backward"].includes(stage) && run.layers.length > 1
        ? `${layerName(run, layer).replace(/^./, (letter) => letter.toUpperCase())}. `
        : "";
    body.style.setProperty("--fit", String(LISTED_TYPE));
    for (let count = fixed ?? blocks.length; ; count--) {
      const rest =
        count < total &&
        !isChain &&
        remark(`…and ${whole(total - count)} more. Click a ${stage === "change" ? "wire" : "neuron"} for its sums.`);
      this.#write(place + sheets.stage(sheets.known.phase).says, ...nodes.slice(0, count).flat(), rest, ...closing);
      this.worked = blocks.slice(0, count).map(({ part }) => part);
      if (fixed || count === 1 || body.scrollHeight <= body.clientHeight) return count;
    }
  }

  /** For a screen reader. */
  get spoken() {
    const title = [this.rows.hidden ? this.title : this.rows.selectedOptions[0], this.subject]
      .map((node) => node?.textContent)
      .filter(Boolean)
      .join(", ");
    const head = [this.chosen && this.parts.selectedOptions[0], this.caption];
    const names = [...this.lines.querySelectorAll("th")].map(({ textContent }) => textContent);
    const rows = [...this.lines.querySelectorAll("tr:has(td)")].map(({ children }) =>
      [...children]
        .map(({ textContent }, column) => textContent && `${names[column]} ${textContent}`)
        .filter(Boolean)
        .join(", "),
    );
    const lines = [...this.lines.querySelectorAll(".pl-sum, p")].map((node) =>
      node.matches("p") ? node.textContent : `${node.firstChild.textContent}: ${node.lastChild.textContent}`,
    );
    return [title, ...head.map((node) => node?.textContent), ...rows, ...lines]
      .filter(Boolean)
      .map((text) => text.replace(/\.$/, ""))
      .join(". ");
  }
}

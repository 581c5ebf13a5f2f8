// The network's diagram: a canvas, with a button over each neuron, and controls that change its shape.

import { element, fill, setText } from "../../shared/dom.js";
import { number, shorten } from "../../shared/format.js";
import { meaningOf, nameOf, sizesOf } from "../names.js";
import { Counter } from "./controls.js";
import { layOut, wireAt } from "./layout.js";
import { Painter } from "./painter.js";
import { Wish } from "./wish.js";

/**
 * @typedef {import("../names.js").Part} Part
 * @typedef {import("../sums/known.js").Known} Known
 */

const SIGNAL_SECONDS = 0.7;
const SMALLEST_TYPE = 12;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Part | undefined} a @param {Part | undefined} b */
const isSameNeuron = (a, b) => a?.layer === b?.layer && a?.neuron === b?.neuron;

export class Diagram {
  /** @type {NetworkRecording} */ run;
  /** For the inputs and each layer, a neuron on the page in view. @type {number[]} */
  #pages = [];
  /** @type {Part | undefined} */
  #pointed;
  /** @type {Part | undefined} */
  #chosen;
  /** @type {Known | undefined} */
  #known;
  /** @type {Float64Array | undefined} */
  #weights;
  /** @type {Part[]} */
  #worked = [];
  #isEnlarged = false;
  #isTouched = false;
  #signalBegan = -Infinity;
  #request = 0;
  /** @type {Counter[]} */
  #widths = [];
  /** @type {Counter[]} */
  #pagers = [];
  canvas = element("canvas", { "aria-hidden": "true" });
  neurons = element("div.neurons", { role: "group", "aria-label": "Neurons. The arrow keys move between them." });
  counters = element("div");
  key = element("span.signs");
  biasKey = element("span", {}, element("i.bias-dot"), "bias");
  readout = element("span.pointed");
  status = element("span.unseen", { role: "status" });

  /**
   * @param {object} hooks
   * @param {(hidden: number[]) => void} hooks.reshape
   * @param {(part?: Part) => void} hooks.choose
   * @param {(part?: Part) => boolean} hooks.enlarge in the main plot; false if it can't
   */
  constructor(hooks) {
    this.hooks = hooks;
    this.wish = new Wish(hooks.reshape, () => {
      this.#arrange();
      setText(this.status, `Neurons in the hidden layers: ${this.wish.hidden.join(", ") || "none"}.`);
    });
    addEventListener("lab-answered", this.wish.giveUp);
    this.depth = new Counter(["−", "+"], (by) => this.wish.deepen(by, this.limits.firstWidth));
    this.depthControl = element("span.layer-count", {}, element("span", {}, "Hidden layers"), this.depth.root);
    this.area = element("div.wiring", {}, this.canvas, this.counters, this.neurons);
    const footer = element("div.footer", {}, this.key, this.readout, this.depthControl);
    this.root = element(
      "section.card.network-diagram",
      { "aria-label": "The network" },
      this.area,
      footer,
      this.status,
    );
    this.canvas.addEventListener(
      "pointermove",
      (event) => event.pointerType !== "touch" && this.#point(this.#wireUnder(event)),
    );
    this.canvas.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "touch" && this.#point());
    this.canvas.addEventListener("click", (event) => {
      if (this.#isEnlarged) this.#point();
      else hooks.choose(this.#wireUnder(event));
    });
    this.neurons.addEventListener("keydown", (event) => this.#move(event));
    this.observer = new ResizeObserver(() => this.#arrange());
    this.observer.observe(this.area);
  }

  /** @param {NetworkRecording} run @param {Theme} theme @param {boolean} canEdit */
  load(run, theme, canEdit) {
    if (run !== this.run) {
      this.wish.arrived(run.hidden);
      this.#weights = this.#known = undefined;
      this.#worked = [];
      if (this.run && String(sizesOf(run)) !== String(sizesOf(this.run))) this.#point();
    }
    this.run = run;
    this.theme = theme;
    this.canEdit = canEdit;
    this.limits = run.rule.sums.limits;
    const sign = (/** @type {string} */ name, /** @type {number} */ code) =>
      element("span", {}, element("i", { style: `background:${theme.colour(code)}` }), name);
    fill(this.key, sign("positive", 1), sign("negative", 0), this.biasKey);
    this.#arrange();
  }

  /** @param {Known | undefined} known @param {Part | undefined} chosen @param {Part[]} worked whose sums the phase shows */
  show(known, chosen, worked) {
    const isNewPhase = known?.phase && known.name !== this.#known?.name;
    if (isNewPhase && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.#signalBegan = performance.now();
    const isChanged = known || this.#known || chosen !== this.#chosen;
    const [turnsTo, isNewChoice] = [chosen ?? worked[0], chosen !== this.#chosen];
    [this.#known, this.#chosen, this.#worked] = [known, chosen, known ? worked : []];
    if (turnsTo && (isNewChoice || isNewPhase)) this.#turnTo(turnsTo);
    if (isNewChoice) this.#markButtons();
    if (isChanged) this.#paintSoon();
  }

  /** @param {Float64Array} weights */
  draw(weights) {
    if (weights === this.#weights || weights.length !== this.run.start.length) return;
    this.#weights = weights;
    this.#paint();
  }

  /** Turns the pages until a part is in view. @param {Part} part */
  #turnTo({ layer, neuron, input }) {
    const ends = [{ layer, neuron }, ...(Number.isInteger(input) ? [{ layer: layer - 1, neuron: input }] : [])];
    const hidden = ends.filter((end) => !this.layout?.tiles.some((tile) => isSameNeuron(tile, end)));
    for (const end of hidden) this.#pages[end.layer + 1] = end.neuron;
    if (hidden.length) this.#arrange();
  }

  #arrange() {
    const { run, area } = this;
    const { clientWidth: width, clientHeight: height } = area;
    if (!run || !width) return;
    const trained = sizesOf(run);
    const sizes = [trained[0], ...this.wish.hidden, trained.at(-1)];
    const em = Math.min(this.theme.size, Math.max(SMALLEST_TYPE, Math.min(width / 30, height / 14.5)));
    area.style.fontSize = `${em}px`;
    const spare = Math.max(1.7, (width / em - 4.6 * sizes.length) / 2);
    /** @param {string[]} names @param {number} least */
    const margin = (names, least) => {
      const longest = Math.max(...names.map(({ length }) => length)) + (names.length > 4 ? 4 : 0);
      return em * Math.min(spare, 5.6, Math.max(least, 0.5 * longest + 0.7));
    };
    const [left, right] = [margin(run.payload.names, 1.7), margin(run.outputNames, 3.8)];
    this.layout = layOut(sizes, this.#pages, { width, height, em, left, right });
    this.painter = new Painter(this.canvas, run, this.theme, this.layout);
    this.biasKey.hidden = this.layout.isLabelled || run.rule.biasMode === "none";
    this.root.dataset.hidden = String(this.wish.hidden);
    this.#placeCounters();
    this.#placeButtons();
    this.#paint();
  }

  #placeCounters() {
    const { wish, limits, canEdit, layout } = this;
    const { hidden } = wish;
    for (let index = this.#pagers.length; index < layout.columns.length; index++) {
      this.#widths.push(new Counter(["−", "+"], (by) => wish.resize(index - 1, by)));
      this.#pagers.push(new Counter(["‹", "›"], (by) => this.#turn(index, by)));
      this.#pagers[index].root.classList.add("pl-pager");
      this.counters.append(this.#widths[index].root, this.#pagers[index].root);
    }
    const isCrowded = layout.spacing < 5.6 * layout.em;
    this.area.classList.toggle("pl-crowded", isCrowded);
    this.area.classList.toggle("pl-cramped", layout.isCramped);
    this.#widths.forEach((counter, index) => {
      const [column, pager] = [layout.columns[index], this.#pagers[index]];
      counter.place(column?.x);
      pager.place(column?.isPaged ? column.x : undefined);
      if (!column) return;
      const { size, first, tiles } = column;
      const isHidden = index > 0 && index <= hidden.length;
      const name = isHidden ? `hidden layer ${index}` : index ? "the outputs" : "the inputs";
      const [fewer, more] = [size > 1 ? `Remove a neuron from ${name}` : `Remove ${name}`, `Add a neuron to ${name}`];
      const word = (index ? "output" : "input") + (size > 1 ? "s" : "");
      const count = isCrowded ? (index ? "out" : "in") : column.isPaged ? `${size} ${word}` : word;
      counter.show(
        isHidden ? String(size) : count,
        isHidden && canEdit
          ? [
              [fewer, true],
              [more, size < limits.width],
            ]
          : [],
      );
      counter.root.classList.toggle("pl-plain", !isHidden);
      pager.show(isCrowded ? `${first + 1}…` : `${first + 1}–${first + tiles.length}`, [
        [`Earlier neurons of ${name}`, first > 0],
        [`Later neurons of ${name}`, first + tiles.length < size],
      ]);
    });
    this.depthControl.hidden = !canEdit;
    this.depth.show(String(hidden.length), [
      ["Remove the last hidden layer", hidden.length > 0],
      ["Add a layer", hidden.length < limits.layers],
    ]);
  }

  /** @param {number} index of a column @param {1 | -1} by */
  #turn(index, by) {
    const { first, tiles } = this.layout.columns[index];
    this.#pages[index] = by > 0 ? first + tiles.length : first - 1;
    this.#arrange();
  }

  /** @returns {HTMLButtonElement[]} one for each of the layout's tiles */
  get #buttons() {
    return [...this.neurons.querySelectorAll("button")];
  }

  #placeButtons() {
    const { tiles, columns } = this.layout;
    const sizes = columns.map(({ size }) => size);
    for (let index = this.neurons.childElementCount; index < tiles.length; index++)
      this.neurons.append(this.#button(index));
    for (const button of this.#buttons.slice(tiles.length)) button.remove();
    this.#buttons.forEach((button, index) => {
      const { layer, neuron, x, y, reach } = tiles[index];
      const meaning = this.wish.isGranted && meaningOf(this.run, tiles[index]);
      button.ariaLabel = `${layer < 0 ? "Input" : "Neuron"} ${nameOf(sizes, { layer, neuron })}${meaning ? `, ${meaning}` : ""}`;
      button.style.cssText = `left:${x - reach}px;top:${y - reach}px;width:${2 * reach}px;height:${2 * reach}px`;
    });
    this.#markButtons();
  }

  /** @param {number} index among the tiles */
  #button(index) {
    const part = () => {
      const { layer, neuron } = this.layout.tiles[index];
      return { layer, neuron };
    };
    const button = element("button", {
      type: "button",
      onpointerenter: ({ pointerType }) => {
        this.#isTouched = pointerType === "touch";
        if (!this.#isTouched) this.#point(part());
      },
      onpointerleave: () => this.#point(),
      onfocus: () => button.matches(":focus-visible") && this.#point(part()),
      onblur: () => this.#point(),
      onclick: ({ detail }) => {
        const isChosen = button.ariaPressed === "true" && this.#chosen.input === undefined;
        if (this.wish.isGranted) this.hooks.choose(isChosen || part().layer < 0 ? undefined : part());
        if (!detail) return;
        // After a click the arrows step through the run again. After a tap the neuron stays large until the next.
        /** @type {HTMLElement} */ (this.root.closest(".pl-root")).focus({ preventScroll: true });
        this.#point(part());
      },
    });
    return button;
  }

  /** The neurons are one stop of the Tab key. */
  #markButtons() {
    const tiles = this.layout?.tiles ?? [];
    const chosen = tiles.findIndex((tile) => isSameNeuron(tile, this.#chosen));
    const stop = chosen < 0 ? tiles.findIndex(({ layer }) => layer === 0) : chosen;
    this.#buttons.forEach((button, index) => {
      Object.assign(button, { ariaPressed: String(index === chosen), tabIndex: index === stop ? 0 : -1 });
    });
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const [across, down] = ARROWS[/** @type {keyof typeof ARROWS} */ (event.key)] ?? [];
    if (across === undefined) return;
    event.preventDefault();
    const from = this.layout.tiles[this.#buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target))];
    const column = this.layout.columns[from.layer + 1 + across];
    if (!column) return;
    const [level] = column.tiles.toSorted((a, b) => Math.abs(a.y - from.y) - Math.abs(b.y - from.y));
    const part = { layer: column.layer, neuron: Math.max(0, Math.min(column.size - 1, level.neuron + down)) };
    this.#turnTo(part);
    this.#buttons[this.layout.tiles.findIndex((tile) => isSameNeuron(tile, part))].focus();
    this.#point(part);
  }

  /** @param {MouseEvent} event */
  #wireUnder({ offsetX, offsetY }) {
    return this.wish.isGranted ? wireAt(this.layout, offsetX, offsetY)?.part : undefined;
  }

  /** @param {Part} [part] */
  #point(part) {
    if (part === this.#pointed) return;
    this.#pointed = this.wish.isGranted ? part : undefined;
    const neuron = this.#pointed?.input === undefined ? this.#pointed : undefined;
    const isInPlot = this.hooks.enlarge(neuron?.layer >= 0 ? neuron : undefined);
    // On a narrow screen the plot is out of sight.
    this.#isEnlarged = Boolean(neuron) && (neuron.layer < 0 || !isInPlot || matchMedia("(width < 900px)").matches);
    this.area.classList.toggle("pl-enlarged", this.#isEnlarged);
    this.neurons.style.pointerEvents = this.#isEnlarged && this.#isTouched ? "none" : "";
    this.canvas.style.cursor = this.#pointed ? "pointer" : "";
    this.#paintSoon();
  }

  #paintSoon() {
    this.#request ||= requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    if (!this.painter) return;
    const weights = this.wish.isGranted ? this.#weights : undefined;
    const elapsed = (performance.now() - this.#signalBegan) / 1000 / SIGNAL_SECONDS;
    const signal = elapsed < 1 ? elapsed * elapsed * (3 - 2 * elapsed) : undefined;
    const pointed =
      this.layout.columns[this.#pointed?.layer + 1]?.size > this.#pointed?.neuron ? this.#pointed : undefined;
    this.painter.paint({ weights, known: this.#known, marked: pointed ?? this.#chosen, worked: this.#worked, signal });
    if (weights && pointed && this.#isEnlarged) this.painter.enlarge(pointed);
    this.key.hidden = !weights || Boolean(pointed);
    setText(this.readout, weights ? this.#describe(pointed, weights) : this.wish.isGranted ? "" : "Training…");
    if (signal !== undefined) this.#paintSoon();
  }

  /** @param {Part | undefined} part @param {Float64Array} weights */
  #describe(part, weights) {
    if (!part) return "";
    const { run } = this;
    const { layer, neuron, input = null } = part;
    const [name, meaning] = [nameOf(sizesOf(run), part), shorten(meaningOf(run, part), 24)];
    if (layer < 0) return `${name} is ${meaning}`;
    const value = number(weights[run.place(layer, neuron, input)]);
    return input === null ? `${name}: ${run.layers[layer].activation}, bias ${value}` : `Weight ${name} is ${value}`;
  }

  close() {
    cancelAnimationFrame(this.#request);
    this.observer.disconnect();
    removeEventListener("lab-answered", this.wish.giveUp);
  }
}

// Paints the diagram: wires, neurons, their numbers, and the signal that runs along the layer being worked out.

import { blank } from "../../shared/dom.js";
import { sizesOf, symbolOf } from "../names.js";
import { Labels } from "./labels.js";
import { along, trace } from "./layout.js";
import { Tiles } from "./tiles.js";

/**
 * @typedef {import("./layout.js").Layout} Layout
 * @typedef {import("./layout.js").Wire} Wire
 * @typedef {import("../names.js").Part} Part
 * @typedef {import("../sums/known.js").Known} Known
 *
 * @typedef {object} Scene
 * @property {Float64Array} [weights] left out while a new shape is being trained
 * @property {Known} [known] the update in view
 * @property {Part} [marked] what is pointed at, or else chosen
 * @property {Part[]} worked the neurons or weights whose sums this phase shows
 * @property {number} [signal] how far the signal has run, from 0 to 1
 */

const WIDTHS = 12;
const FAINT = 0.22;
const MOST_GLOWS = 8;
const FEW_WIRES = 40;

export class Painter {
  /** @type {Layout} */
  layout;

  /** @param {HTMLCanvasElement} canvas @param {NetworkRecording} run @param {Theme} theme @param {Layout} layout */
  constructor(canvas, run, theme, layout) {
    this.canvas = canvas;
    this.run = run;
    this.theme = theme;
    this.layout = layout;
    this.tiles = new Tiles(run, theme, layout.tiles);
    this.sizes = layout.columns.map(({ size }) => size);
    const isTrained = String(this.sizes) === String(sizesOf(run));
    this.places = isTrained ? layout.wires.map(({ part }) => run.place(part.layer, part.neuron, part.input)) : [];
    this.usual = this.#largest(run.start);
  }

  /** @param {Float64Array} weights */
  #largest(weights) {
    return this.places.reduce((most, place) => Math.max(most, Math.abs(weights[place])), 1e-12);
  }

  /** @param {Scene} scene */
  paint(scene) {
    const { width, height, isLabelled } = this.layout;
    this.context = blank(this.canvas, width, height);
    this.labels = new Labels(this.context, this.run, this.theme, this.layout);
    if (scene.weights) {
      this.#changes(scene);
      this.#wires(scene);
      this.#signal(scene);
      this.tiles.update(scene.weights);
    } else this.#stroke(this.layout.wires, this.theme.muted, 1, FAINT);
    this.#neurons(scene);
    this.labels.names();
    if (scene.weights && isLabelled) this.labels.weights(scene.weights, (wire) => this.#isLit(wire, scene));
    if (scene.weights && scene.known) this.labels.values(scene.known, scene.worked);
  }

  /** @param {Wire[]} wires @param {string} strokeStyle @param {number} lineWidth @param {number} globalAlpha */
  #stroke(wires, strokeStyle, lineWidth, globalAlpha) {
    const { context } = this;
    Object.assign(context, { strokeStyle, lineWidth, globalAlpha });
    // One at a time: a path of many crossing curves is slower to fill.
    for (const wire of wires) {
      context.beginPath();
      trace(context, wire);
      context.stroke();
    }
    context.globalAlpha = 1;
  }

  /** Whether a wire has a part in what is being looked at. @param {Wire} wire @param {Scene} scene */
  #isLit({ part }, { marked, known, worked }) {
    const touches = (/** @type {Part} */ { layer, neuron, input }) =>
      part.layer === layer
        ? part.neuron === neuron && (input === undefined || part.input === input)
        : input === undefined && part.layer === layer + 1 && part.input === neuron;
    if (marked) return touches(marked);
    if (!known?.phase) return true;
    if (known.phase.stage === "change") return this.#isSparse || worked.some(touches);
    return part.layer === known.wiresInUse && (this.layout.isLabelled || worked.some(touches));
  }

  get #isSparse() {
    return this.layout.wires.length <= FEW_WIRES;
  }

  get #thickest() {
    return this.layout.em * (this.#isSparse ? 0.36 : 0.2);
  }

  /** @param {Scene} scene */
  #wires(scene) {
    const { weights, marked, known } = scene;
    const [largest, thickest] = [Math.max(this.usual, this.#largest(weights)), this.#thickest];
    // Weakest first, and the faint before the lit.
    const groups = Array.from({ length: 4 * (WIDTHS + 1) }, () => /** @type {Wire[]} */ ([]));
    this.layout.wires.forEach((wire, index) => {
      const weight = weights[this.places[index]];
      const strength = Math.ceil(WIDTHS * (Math.abs(weight) / largest)) || 0;
      groups[2 * (strength + (this.#isLit(wire, scene) ? WIDTHS + 1 : 0)) + Number(weight > 0)].push(wire);
    });
    const isFew = marked || known?.phase || this.#isSparse;
    groups.forEach((wires, group) => {
      const [strength, isLit] = [((group >> 1) % (WIDTHS + 1)) / WIDTHS, group >> 1 > WIDTHS];
      const alpha = isFew && strength ? 0.6 + 0.4 * strength : 0.2 + 0.75 * strength;
      const colour = strength ? this.theme.colour(group % 2) : this.theme.muted;
      this.#stroke(wires, colour, 0.6 + thickest * strength, isLit ? alpha : FAINT * (0.3 + 0.7 * strength));
    });
  }

  /** A glow behind the weights that changed most. @param {Scene} scene */
  #changes({ known, marked, signal = 1 }) {
    if (known?.phase?.stage !== "change" || known.isAsked || marked) return;
    const { change } = known.moment;
    const [largest, thickest] = [this.#largest(change), this.#thickest];
    const shares = this.layout.wires.map((wire, index) => ({
      wire,
      share: Math.abs(change[this.places[index]]) / largest,
    }));
    for (const { wire, share } of shares.sort((a, b) => b.share - a.share).slice(0, MOST_GLOWS))
      this.#stroke([wire], this.theme.accent, thickest * (1 + 2.2 * share * signal), 0.4 * share);
  }

  /** Dots that run along the wires in use. @param {Scene} scene */
  #signal({ known, signal }) {
    if (!known?.phase || signal === undefined) return;
    const { context, layout } = this;
    const share = known.phase.stage === "forward" ? signal : 1 - signal;
    Object.assign(context, { fillStyle: this.theme.accent, globalAlpha: Math.min(1, 6 * signal, 6 - 6 * signal) });
    for (const wire of layout.wires.filter(({ part }) => part.layer === known.wiresInUse)) {
      context.beginPath();
      context.arc(...along(wire, share), layout.em * (layout.isLabelled ? 0.33 : 0.16), 0, 2 * Math.PI);
      context.fill();
    }
    context.globalAlpha = 1;
  }

  /** @param {Scene} scene */
  #neurons({ weights, marked, worked }) {
    const { context, theme, run } = this;
    this.layout.tiles.forEach(({ layer, neuron, x, y, reach }, index) => {
      const [left, top, size] = [x - reach, y - reach, 2 * reach];
      const isActive = (marked ? [marked] : worked).some((part) => part.layer === layer && part.neuron === neuron);
      const outline = new Path2D();
      outline.roundRect(left, top, size, size, Math.min(5, reach / 3));
      context.fillStyle = theme.paper;
      context.fill(outline);
      if (weights) this.tiles.stamp(context, index, left + 1, top + 1, size - 2);
      context.strokeStyle = isActive ? theme.accent : theme.muted;
      context.lineWidth = isActive ? 2.5 : reach > 14 ? 1.6 : 1.1;
      context.stroke(outline);
      const bias = weights && layer >= 0 && !this.layout.isLabelled ? weights[run.place(layer, neuron, null)] : 0;
      if (!bias) return;
      context.beginPath();
      context.arc(left, top + size - 2, 1.2 + 0.2 * this.layout.em * Math.tanh(Math.abs(bias)), 0, 2 * Math.PI);
      Object.assign(context, { fillStyle: theme.colour(Number(bias > 0)), strokeStyle: theme.paper, lineWidth: 2 });
      context.stroke();
      context.fill();
    });
  }

  /** One neuron's picture at the diagram's full height, on the side away from it. @param {Part} part */
  enlarge({ layer, neuron }) {
    const { context, layout, theme } = this;
    const index = layout.tiles.findIndex((tile) => tile.layer === layer && tile.neuron === neuron);
    if (index < 0) return;
    const { x, reach } = layout.tiles[index];
    const size = Math.min(layout.height - 2 * layout.em, Math.max(x, layout.width - x) - reach - layout.em);
    const [left, top] = [x > layout.width / 2 ? 2 : layout.width - size - 2, layout.height - size - 2];
    context.save();
    context.beginPath();
    context.roundRect(left, top, size, size, 0.6 * layout.em);
    Object.assign(context, { fillStyle: theme.paper, strokeStyle: theme.accent, lineWidth: 4 }).stroke();
    context.fill();
    context.clip();
    this.tiles.stamp(context, index, left, top, size);
    context.restore();
    this.labels.write(symbolOf(this.sizes, { layer, neuron }), left + layout.em / 2, top + layout.em, {
      align: "left",
      halo: true,
      scale: 1,
    });
  }
}

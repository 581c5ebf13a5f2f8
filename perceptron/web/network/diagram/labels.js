// The writing on the diagram: names, weights, and each neuron's output and δ.

import { number } from "../../shared/format.js";
import { decimal } from "../decimals.js";
import { meaningOf, symbolOf } from "../names.js";
import { along } from "./layout.js";

/**
 * @typedef {import("./layout.js").Layout} Layout
 * @typedef {import("./layout.js").Wire} Wire
 * @typedef {import("../names.js").Part} Part
 * @typedef {import("../sums/known.js").Known} Known
 */

const TAG_TYPE = 0.78;
const LEAST_CUT_NAME = 2.6; // in units of the type's size; cut any shorter, a name says nothing

export class Labels {
  /** @param {CanvasRenderingContext2D} context @param {NetworkRecording} run @param {Theme} theme @param {Layout} layout */
  constructor(context, run, theme, layout) {
    this.context = Object.assign(context, { textBaseline: "middle" });
    this.run = run;
    this.theme = theme;
    this.layout = layout;
    this.sizes = layout.columns.map(({ size }) => size);
  }

  /**
   * @param {string} text @param {number} x @param {number} y
   * @param {{scale?: number, weight?: number, align?: CanvasTextAlign, colour?: string, halo?: boolean, room?: number}} style
   */
  write(text, x, y, { scale = 0.85, weight = 600, align = "center", colour = this.theme.ink, halo, room }) {
    const { context, theme } = this;
    const font = `${weight} ${scale * this.layout.em}px ${theme.font}`;
    Object.assign(context, { font, textAlign: align, fillStyle: colour, strokeStyle: theme.paper });
    let letters = [...text.slice(0, 40)];
    while (letters.length > 2 && context.measureText(letters.join("")).width > room)
      letters = [...letters.slice(0, -2), "…"];
    if (halo) Object.assign(context, { lineWidth: 0.3 * this.layout.em, lineJoin: "round" }).strokeText(text, x, y);
    context.fillText(letters.join(""), x, y);
  }

  names() {
    const { em, width, tiles } = this.layout;
    for (const tile of tiles) {
      const { layer, x, y, reach } = tile;
      const symbol = symbolOf(this.sizes, tile);
      if (layer >= 0 && layer < this.sizes.length - 2) {
        if (reach >= 0.95 * em)
          this.write(symbol, x - reach - 0.15 * em, y - reach + 0.3 * em, { align: "right", halo: true, scale: 0.8 });
        continue;
      }
      const edge = layer < 0 ? x - reach - 0.35 * em : x + reach + 0.35 * em;
      const [align, room] =
        layer < 0 ? /** @type {const} */ (["right", edge]) : /** @type {const} */ (["left", width - edge]);
      const meaning = meaningOf(this.run, { ...tile, layer: layer < 0 ? layer : this.run.layers.length - 1 });
      const muted = { align, colour: this.theme.muted, weight: 400, scale: 0.78 };
      const isOneLine = reach < 0.9 * em;
      const told = isOneLine ? `${symbol} ${meaning}` : meaning;
      this.context.font = `${muted.weight} ${muted.scale * em}px ${this.theme.font}`;
      const needed = Math.min(LEAST_CUT_NAME * em, this.context.measureText(told).width);
      const isTold = meaning.toLowerCase() !== symbol.normalize("NFKC") && room >= needed;
      if (isTold && isOneLine) this.write(told, edge, y, { ...muted, room });
      else {
        this.write(symbol, edge, y - (isTold ? 0.5 * em : 0), { align, scale: isOneLine ? 0.85 : 1 });
        if (isTold) this.write(meaning, edge, y + 0.6 * em, { ...muted, room });
      }
    }
  }

  /** Each weight on its wire, where it covers no other; each bias under its neuron. @param {Float64Array} weights @param {(wire: Wire) => boolean} isLit */
  weights(weights, isLit) {
    const { run, theme } = this;
    const { em, wires, tiles } = this.layout;
    /** @type {[number, number][]} */
    const taken = [];
    const isFree = (/** @type {number[]} */ [x, y]) =>
      taken.every(([u, v]) => Math.abs(x - u) > 2.9 * em || Math.abs(y - v) > 0.95 * em);
    wires.forEach((wire) => {
      const { layer, neuron, input } = wire.part;
      // Wires that meet at one end are furthest apart toward the other.
      const fansIn = this.sizes[layer] >= this.sizes[layer + 1];
      const spot = [0.33, 0.22, 0.42, 0.6, 0.7, 0.8]
        .map((share) => along(wire, fansIn ? share : 1 - share))
        .find(isFree);
      if (!spot) return;
      taken.push(spot);
      if (isLit(wire)) this.#plate(number(weights[run.place(layer, neuron, input)], 3), ...spot);
    });
    for (const { layer, neuron, x, y, reach } of tiles.filter(
      ({ layer }) => layer >= 0 && run.rule.biasMode !== "none",
    )) {
      const text = `bias ${number(weights[run.place(layer, neuron, null)], 3)}`;
      this.write(text, x, y + reach + 0.62 * em, { colour: theme.muted, weight: 400, scale: 0.78, halo: true });
    }
  }

  /** @param {string} text @param {number} x @param {number} y */
  #plate(text, x, y) {
    const { context, theme } = this;
    const { em } = this.layout;
    context.font = `600 ${0.85 * em}px ${theme.font}`;
    const width = context.measureText(text).width + 0.45 * em;
    context.beginPath();
    context.roundRect(x - width / 2, y - 0.48 * em, width, 0.96 * em, 0.35 * em);
    Object.assign(context, { fillStyle: theme.paper }).fill();
    this.write(text, x, y + 0.05 * em, {});
  }

  /** The row's inputs, each neuron's output on the way forward, and its δ on the way back. @param {Known} known @param {Part[]} worked */
  values(known, worked) {
    const { em, width, tiles, isLabelled, isRoomy } = this.layout;
    const { phase } = known;
    const isBack = phase?.stage === "backward";
    const source = phase?.stage === "error" ? undefined : phase?.layer + (isBack ? 1 : -1);
    this.context.font = `600 ${TAG_TYPE * em}px ${this.theme.font}`;
    const inputs = this.run.inputsOf(known.moment.rows[known.row]);
    for (const tile of tiles) {
      if (tile.layer < 0 && (isLabelled || source === -1)) {
        const text = decimal(inputs[tile.neuron], 3, false);
        const width = this.context.measureText(text).width + 0.85 * em;
        this.#tag(text, Math.max(tile.x - tile.reach, tile.x - width / 2), tile.y, width, false);
      }
      const isCurrent = tile.layer === phase?.layer;
      if (!isLabelled && !isCurrent && !(isRoomy && tile.layer === source)) continue;
      const [output, delta] = [known.value(tile, "output"), known.value(tile, "delta")];
      const texts = [
        output !== undefined && (isLabelled || !isBack) && (Number.isNaN(output) ? "?" : decimal(output, 3, false)),
        delta !== undefined && (isLabelled || isBack) && `δ ${Number.isNaN(delta) ? "?" : decimal(delta, 4, false)}`,
      ];
      const widths = texts.map((text) => (text ? this.context.measureText(text).width + 0.85 * em : 0));
      const total = widths[0] + widths[1];
      const [x, y] = isLabelled
        ? [tile.x - total / 2, tile.y - tile.reach - 0.72 * em]
        : [tile.x + tile.reach + 2, tile.y];
      const isLast = tile.layer === this.sizes.length - 2;
      const left = isLast && !isLabelled ? tile.x - tile.reach - total - 2 : Math.min(x, width - total);
      const isWorked = isCurrent && worked.some(({ neuron }) => neuron === tile.neuron);
      if (texts[0]) this.#tag(texts[0], left, y, widths[0], isWorked && !isBack);
      if (texts[1]) this.#tag(texts[1], left + widths[0], y, widths[1], isWorked && isBack);
    }
  }

  /** @param {string} text @param {number} left @param {number} y @param {number} width @param {boolean} isCurrent */
  #tag(text, left, y, width, isCurrent) {
    const { context, theme } = this;
    const { em } = this.layout;
    context.beginPath();
    context.roundRect(left + 1, y - 0.55 * em, width - 2, 1.1 * em, em);
    Object.assign(context, {
      fillStyle: isCurrent ? theme.accent : theme.paper,
      strokeStyle: theme.accent,
      lineWidth: 1,
    });
    context.fill();
    context.stroke();
    this.write(text, left + width / 2, y + 0.05 * em, {
      scale: TAG_TYPE,
      colour: isCurrent ? theme.paper : theme.accent,
    });
  }
}

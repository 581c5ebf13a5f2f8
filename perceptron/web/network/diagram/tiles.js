// The small pictures of what each neuron responds to.

import { element } from "../../shared/dom.js";

/** @typedef {import("../names.js").Part} Part */

const DEEPEST = 225; // the opacity of a full response, of 255

/** @param {string} colour such as #e08a00 */
const channels = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/** All the pictures in view, one under the other on one canvas, which is far quicker than a canvas each. */
export class Tiles {
  /** @type {Float64Array} */ weights;
  sheet = element("canvas");

  /** @param {NetworkRecording} run @param {Theme} theme @param {Part[]} parts */
  constructor(run, theme, parts) {
    this.run = run;
    this.theme = theme;
    this.parts = parts;
  }

  /** @param {Float64Array} weights */
  update(weights) {
    if (weights === this.weights) return;
    this.weights = weights;
    const { width, height, inputs, outputs } = this.run.responses(weights);
    if (!this.image) {
      // Each picture repeats its top and bottom row, so that smoothing doesn't blend it with the next.
      this.image = new ImageData(width, (height + 2) * this.parts.length);
      Object.assign(this.sheet, { width, height: this.image.height });
    }
    /** @type {ArrayLike<number>[]} */
    this.values = this.parts.map(({ layer, neuron }) => (layer < 0 ? inputs : outputs[layer])[neuron]);
    this.scales = this.parts.map((part, index) => this.#scale(part, this.values[index]));
    for (let index = 0; index < this.parts.length; index++) this.#shade(index, width, height);
    this.sheet.getContext("2d").putImageData(this.image, 0, 0);
  }

  /** The value that is drawn clear, and how far from it full colour is. @param {Part} part @param {ArrayLike<number>} values */
  #scale({ layer }, values) {
    const { run } = this;
    const { low, high } = run.layers[layer] ?? {};
    const isClassOutput = layer === run.layers.length - 1 && !run.regresses;
    if (isClassOutput && run.last.size > 1) return { middle: low ?? -1, reach: 1 - (low ?? -1), low: low ?? -1 };
    if (isClassOutput || Number.isFinite(high)) return { middle: ((low ?? -1) + 1) / 2, reach: (1 - (low ?? -1)) / 2 };
    let [least, most] = [Infinity, -Infinity];
    for (let i = 0; i < values.length; i++) [least, most] = [Math.min(least, values[i]), Math.max(most, values[i])];
    const middle = layer < 0 ? (least + most) / 2 : 0;
    return { middle, reach: Math.max(most - middle, middle - least, 1e-9) };
  }

  /** @param {number} index @param {number} width @param {number} height */
  #shade(index, width, height) {
    const { theme } = this;
    const [{ data }, values, { middle, reach, low }] = [this.image, this.values[index], this.scales[index]];
    const code = low === undefined ? 1 : this.parts[index].neuron;
    const [below, above] = [theme.colour(0), theme.colour(code)].map(channels);
    const least = low === undefined ? -1 : 0;
    for (let row = -1, at = 4 * index * width * (height + 2); row <= height; row++) {
      const first = width * (height - 1 - Math.max(0, Math.min(height - 1, row)));
      for (let i = first; i < first + width; i++, at += 4) {
        const level = Math.max(least, Math.min(1, (values[i] - middle) / reach));
        const colour = level < 0 ? below : above;
        data[at] = colour[0];
        data[at + 1] = colour[1];
        data[at + 2] = colour[2];
        data[at + 3] = DEEPEST * Math.abs(level);
      }
    }
  }

  /** @param {CanvasRenderingContext2D} context @param {number} index @param {number} x @param {number} y @param {number} size */
  stamp(context, index, x, y, size) {
    const { width } = this.image;
    const height = this.image.height / this.parts.length - 2;
    context.drawImage(this.sheet, 0, index * (height + 2) + 1, width, height, x, y, size, size);
    if (height > 1) return;
    const [values, { middle, reach }] = [this.values[index], this.scales[index]];
    context.beginPath();
    for (let i = 0; i < width; i++) {
      const level = Math.max(-1, Math.min(1, (values[i] - middle) / reach));
      context.lineTo(x + (size * i) / (width - 1), y + size * (0.5 - 0.4 * level));
    }
    Object.assign(context, { strokeStyle: this.theme.ink, lineWidth: 1.25 });
    context.stroke();
  }
}

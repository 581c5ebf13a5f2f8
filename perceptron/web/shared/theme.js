// The colours of style.css for a canvas, and marker shapes. Classes differ by both.

import { blank, element } from "./dom.js";

/** @param {number} corners @param {number} size */
const regular = (corners, size, turn = 0) =>
  Array.from({ length: corners }, (_, i) =>
    [Math.sin, Math.cos].map((f) => -size * f(2 * Math.PI * (i / corners + turn))),
  );
/** @param {number} points @param {number} turn */
const star = (points, turn) =>
  regular(2 * points, 1, turn).map((corner, i) => corner.map((v) => v * (i % 2 ? 0.6 : 1.45)));
const SHAPES = [
  regular(4, 1.25, 1 / 8),
  regular(24, 1),
  regular(4, 1.3),
  regular(3, 1.4),
  star(5, 0),
  regular(3, 1.4, 0.5),
  star(4, 0),
];
const SYMBOLS_3D = ["square", "circle", "diamond", "cross", "x"];

/** @typedef {HTMLCanvasElement & {reach: number}} Sprite */

export class Theme {
  /** @type {Map<number, Sprite>} */ #sprites = new Map();

  /** Read from the page, so that it follows the app's or the system's setting. @param {HTMLElement} root */
  constructor(root) {
    const style = getComputedStyle(root);
    this.ink = style.color;
    this.paper = style.backgroundColor;
    this.dark = Number(this.ink.match(/[\d.]+/)[0]) > 128;
    this.font = style.fontFamily;
    this.size = Number.parseFloat(style.fontSize);
    root.dataset.theme = this.dark ? "dark" : "light";
    const colour = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`);
    this.muted = colour("muted");
    this.grid = colour("grid");
    this.wrong = colour("wrong");
    this.accent = colour("accent");
    this.good = colour("good");
    this.palette = colour("classes").split(" ");
    this.key = `${this.ink}${this.size}`;
  }

  /** @param {number} code a class's place */
  colour(code) {
    return this.palette[code % this.palette.length];
  }

  /** @param {number} code @param {boolean} hollow */
  symbol3d(code, hollow) {
    const symbol = SYMBOLS_3D[code % SYMBOLS_3D.length];
    return hollow && code % SYMBOLS_3D.length < 3 ? `${symbol}-open` : symbol;
  }

  /** Points shrink as they get more. @param {number} count */
  pointRadius(count) {
    return (this.size / 14) * (count <= 12 ? 8.5 : count <= 60 ? 6.5 : count <= 400 ? 4.6 : count <= 1500 ? 3.2 : 2.3);
  }

  /**
   * A marker drawn once, to be stamped many times. Code −1 is the ring of a wrong point.
   * @param {number} code @param {number} radius @param {boolean} hollow @param {number} density
   */
  sprite(code, radius, hollow, density) {
    const key = code + 64 * Number(hollow) + 128 * Math.round(radius * 10) + 1e6 * density;
    if (!this.#sprites.has(key)) this.#sprites.set(key, this.#draw(code, radius, hollow, density));
    return this.#sprites.get(key);
  }

  /** A marker for a legend or a button. @param {number} code @param {boolean} [hollow] */
  swatch(code, hollow = false) {
    return this.#draw(code, this.size * (code < 0 ? 0.2 : 0.36), hollow);
  }

  /** @param {number} code @param {number} radius @param {boolean} hollow */
  #draw(code, radius, hollow, density = devicePixelRatio) {
    const reach = Math.ceil(radius * 1.6 + 4);
    const canvas = element("canvas.swatch", { "aria-hidden": "true", style: `width:${2 * reach}px` });
    const context = blank(canvas, 2 * reach, 2 * reach, density);
    if (code < 0) context.arc(reach, reach, radius * 1.5 + 2, 0, 2 * Math.PI);
    else for (const [x, y] of SHAPES[code % SHAPES.length]) context.lineTo(reach + x * radius, reach + y * radius);
    context.closePath();
    context.fillStyle = hollow ? this.paper : this.colour(Math.max(code, 0));
    if (code >= 0) context.fill();
    context.strokeStyle = code < 0 ? this.wrong : hollow ? this.colour(code) : this.paper;
    context.lineWidth = Math.min(code < 0 || hollow ? 2 : 1, radius / (code < 0 || hollow ? 2.6 : 5));
    context.stroke();
    return Object.assign(canvas, { reach });
  }
}

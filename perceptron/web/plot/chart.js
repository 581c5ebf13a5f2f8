// A small line chart over epochs, with a cursor that follows the player without a redraw.

import { blank, element, fill } from "../shared/dom.js";
import { number, whole } from "../shared/format.js";
import { outline } from "./geometry.js";
import { Pen } from "./pen.js";

/** @typedef {{name: string, epochs: Int32Array, values: number[] | Float64Array, colour: string, dash?: number[]}} Series */

const LOG_RATIO = 30;

export class Chart {
  canvas = element("canvas.canvas");
  cursor = element("i.cursor");
  key = element("div.key");
  area = element("div.area", { role: "img" }, this.canvas, this.cursor);
  root = element("div.chart", {}, this.area, this.key);

  observer = new ResizeObserver(() => this.#draw());

  constructor() {
    this.observer.observe(this.area);
  }

  /** @param {string} name @param {Series[]} series @param {Theme} theme @param {boolean} [canBeLog] where the values span powers of ten */
  load(name, series, theme, canBeLog = false) {
    this.canBeLog = canBeLog;
    this.series = series;
    this.theme = theme;
    this.area.setAttribute("aria-label", name);
    const entries = series.map(({ name, colour }) =>
      element("span", {}, element("i", { style: `background:${colour}` }), name),
    );
    fill(this.key, ...(series.length > 1 ? entries : []));
    this.#draw();
  }

  #draw() {
    const { series, theme } = this;
    const [width, height] = [this.area.clientWidth, this.area.clientHeight];
    if (!series || !width) return;
    const all = series.flatMap(({ values }) => [...values].filter(Number.isFinite));
    const [least, high] = [Math.min(...all), Math.max(0, ...all)];
    const isTall = this.canBeLog && least > 0 && high > LOG_RATIO * least; // or the run's end would be a flat line
    const [low, up] = isTall ? [least, Math.log] : [Math.min(0, least), Number];
    const last = Math.max(1, ...series.map(({ epochs }) => epochs[epochs.length - 1]));
    const context = blank(this.canvas, width, height);
    const pen = new Pen(context, theme, devicePixelRatio);
    context.font = `${theme.size * 0.82}px ${theme.font}`;
    Object.assign(context, { textBaseline: "middle", textAlign: "right" });
    const labels = [...new Set([low, high])];
    const left = 10 + Math.max(...labels.map((value) => context.measureText(number(value, 3)).width));
    const [top, bottom] = [8, height - 1.3 * theme.size];
    const isLog = series.some(({ epochs }) => 20 * epochs[epochs.length - 1] < last); // or a short run would vanish
    const scale = isLog ? Math.log1p : Number;
    this.x = (/** @type {number} */ epoch) => left + (scale(Math.min(epoch, last)) / scale(last)) * (width - left - 8);
    const y = (/** @type {number} */ value) =>
      bottom - ((up(value) - up(low)) / (up(high) - up(low) || 1)) * (bottom - top);

    const tens =
      isTall && high < 1e12 * least
        ? Array.from({ length: 12 }, (_, i) => 10 ** (Math.floor(Math.log10(high)) - i))
        : [0];
    for (const level of [high, low, ...tens.filter((level) => level >= low)])
      pen.stroke(new Path2D(`M${left} ${y(level)}H${width - 8}`), theme.grid, { width: 1 });
    context.fillStyle = theme.muted;
    for (const value of labels) context.fillText(number(value, 3), left - 6, y(value));
    context.fillText(`epoch ${whole(last)}${isLog ? " (log scale)" : ""}`, width - 4, height - 0.5 * theme.size);
    if (isTall) context.fillText("log", left - 6, (top + bottom) / 2);
    context.fillText("0", left + 3, height - 0.5 * theme.size);
    for (const { epochs, values, colour, dash } of series) {
      const all = Array.from(values, (value, i) => [this.x(epochs[i]), y(value)]);
      const points = all.filter(([, at]) => Number.isFinite(at));
      pen.stroke(outline(points, false), colour, { width: points.length > 150 ? 1.3 : 2, dash });
      for (const at of points.length <= 40 ? points : []) pen.fill(pen.circle(at, 2.8), colour);
    }
    this.point(this.epoch ?? 0);
  }

  /** @param {number} epoch may be part of one */
  point(epoch) {
    this.epoch = epoch;
    if (this.x) this.cursor.style.transform = `translateX(${this.x(epoch)}px)`;
  }

  close() {
    this.observer.disconnect();
  }
}

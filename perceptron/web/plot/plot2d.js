// The 2D plot: plotly draws the axes and handles zoom and hover; a canvas over it draws what moves.

import { blank, element } from "../shared/dom.js";
import { Pen } from "./pen.js";
import { Plot } from "./plot.js";
import { afterPaint, axisLayout, baseLayout, CONFIG, loadPlotly } from "./plotly.js";
import { boardRanges, evenly, holdsPoints } from "./ranges.js";

export class Plot2d extends Plot {
  /** @type {{key: string, ranges: number[][]} | undefined} */
  #board;
  #still = element("canvas");
  stillDensity = 0;
  /** The user's own axis ranges, flat; empty for the usual ones. @type {number[]} */
  camera = [];

  /** @param {Picture} picture @param {Theme} theme @param {number[]} size */
  arrange(picture, theme, [width, height]) {
    const [l, b] = [picture.axes[1]?.name ? 4.2 : 1, 3.1].map((lines) => Math.round(lines * theme.size));
    const [r, t] = [8, 6];
    this.margin = { l, r, t, b, autoexpand: false };
    this.box = /** @type {const} */ ([l, t, Math.max(1, width - l - r), Math.max(1, height - t - b)]);
    Object.assign(this, { picture, theme, width, height });
    this.#aim(this.camera);
    this.ready = this.#drawAxes();
  }

  /** @param {number[]} camera */
  #aim(camera) {
    const [left, top, width, height] = this.box;
    const ranges =
      !this.picture.isBoard && camera.length === 4 && camera[0] < camera[1] && camera[2] < camera[3]
        ? [camera.slice(0, 2), camera.slice(2)]
        : this.#usualRanges();
    const [[x0, x1], [y0, y1]] = ranges;
    /** @type {View} */
    this.view = {
      ranges,
      size: Math.min(width, height),
      project: (at) => [left + ((at[0] - x0) / (x1 - x0)) * width, top + ((y1 - (at[1] ?? 0)) / (y1 - y0)) * height],
      locate: ([x, y]) => [x0 + ((x - left) / width) * (x1 - x0), y1 - ((y - top) / height) * (y1 - y0)],
    };
    this.stillDensity = 0;
  }

  #usualRanges() {
    const { axes, sameScale } = this.picture;
    const [ranges, size] = [axes.map((axis) => axis.range), this.box.slice(2)];
    if (axes.length === 1) return [ranges[0], [-1, 1]];
    if (!axes.every((axis) => axis.board)) return sameScale ? evenly(ranges, size) : ranges;
    // The board stays still for as long as it has the same size and shows every point.
    const key = JSON.stringify([axes.map((axis) => axis.board), size]);
    if (key !== this.#board?.key || !holdsPoints(this.#board.ranges, axes))
      this.#board = { key, ranges: boardRanges(axes, size) };
    return this.#board.ranges;
  }

  async #drawAxes() {
    await afterPaint();
    const Plotly = await loadPlotly();
    const { picture, theme, view, margin, width, height } = this;
    const names = picture.axes.map((axis) => axis.name);
    const key = JSON.stringify([picture.key, names, view.ranges, theme.key, width, height]);
    if (key === this.drawnKey || !this.root.isConnected) return;
    this.drawnKey = key;
    const [xaxis, yaxis] = [0, 1].map((axis) => axisLayout(theme, names[axis] ?? "", view.ranges[axis]));
    if (!picture.axes[1]?.name)
      Object.assign(yaxis, { showticklabels: false, showgrid: false, zeroline: !picture.axes[1], fixedrange: true });
    const dragmode = matchMedia("(pointer: coarse)").matches ? false : "zoom"; // a finger scrolls the page
    const layout = { ...baseLayout(theme, width, height), margin, xaxis, yaxis, dragmode };
    const hover = picture.hover
      ? [{ type: "scatter", mode: "none", hoveron: "points", hoverinfo: "text", ...picture.hover() }]
      : [];
    const isNew = !this.graph.layout;
    await Plotly.react(this.graph, hover, layout, CONFIG);
    if (isNew) this.#listen();
  }

  #listen() {
    const follow = (/** @type {Record<string, number>} */ change) => {
      const ends = ["xaxis.range[0]", "xaxis.range[1]", "yaxis.range[0]", "yaxis.range[1]"];
      if (!ends.some((end) => end in change)) return;
      this.camera = ends.map((end, index) => change[end] ?? this.view.ranges.flat()[index]);
      this.drawnKey = "";
      this.#aim(this.camera);
      this.redraw();
    };
    this.graph.on("plotly_relayouting", follow);
    this.graph.on("plotly_relayout", follow);
  }

  /** @param {Shown} shown */
  draw(shown) {
    this.paint(blank(this.canvas, this.width, this.height), shown);
  }

  /** @param {CanvasRenderingContext2D} context @param {Shown} shown @param {number} [density] */
  paint(context, shown, density = devicePixelRatio) {
    const { picture, theme, view, width, height } = this;
    const pen = new Pen(context, theme, density);
    context.save();
    context.beginPath();
    context.rect(...this.box);
    context.clip();
    picture.drawUnder?.(pen, view, shown);
    if (picture.drawStill && !shown.hidePoints) {
      if (this.stillDensity !== density)
        picture.drawStill(new Pen(blank(this.#still, width, height, density), theme, density), view);
      this.stillDensity = density;
      context.drawImage(this.#still, 0, 0, this.#still.width / density, this.#still.height / density);
    }
    picture.drawOver?.(pen, view, shown);
    context.restore();
    shown.overlay?.(pen, view);
  }
}

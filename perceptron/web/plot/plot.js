// What the 2D and the 3D plot share: plotly's graph, under a canvas for what moves.

import { element } from "../shared/dom.js";

/**
 * @typedef {object} View
 * @property {Span[]} ranges of the axes
 * @property {(place: ArrayLike<number>) => number[]} project to pixels
 * @property {(pixel: number[]) => number[]} [locate] in 2D, from pixels
 * @property {number[]} [eye] in 3D, where the camera is
 * @property {number} size the plot's shorter side, in pixels
 */

export class Plot {
  /** @type {Untyped} */ graph = element("div.plot");
  canvas = element("canvas.canvas");
  root = element("div.layers", {}, this.graph, this.canvas);
  /** @type {Picture} */ picture;
  /** @type {Theme} */ theme;
  /** @type {View} */ view;
  /** @type {Shown} */ shown;
  width = 0;
  height = 0;
  drawnKey = "";

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  close() {
    if (this.graph.layout) Plotly.purge(this.graph);
  }
}

// The 3D plot. This is the only module that reaches inside plotly.js: its public calls redraw every point
// for each move of the plane, and drop the drag of a user who is turning the plot.

import { blank } from "../shared/dom.js";
import { Pen } from "./pen.js";
import { Plot } from "./plot.js";
import { afterPaint, axisLayout, baseLayout, CONFIG, loadPlotly } from "./plotly.js";

const PARTS = ["eye", "center", "up"];
const USUAL_CAMERA = [1.05, -1.65, 0.7, 0, 0, -0.14, 0, 0, 1];
/** @type {boolean} */ let hasWebGl;

export function canDraw3d() {
  if (hasWebGl === undefined) {
    const context = document.createElement("canvas").getContext("webgl");
    context?.getExtension("WEBGL_lose_context")?.loseContext();
    hasWebGl = Boolean(context);
  }
  return hasWebGl;
}

/** @param {ArrayLike<number>} matrix 4 × 4, by columns @param {number[]} v */
const transform = (matrix, v) =>
  [0, 1, 2, 3].map((i) => matrix[i] * v[0] + matrix[4 + i] * v[1] + matrix[8 + i] * v[2] + matrix[12 + i] * v[3]);

/** The place that a projection looks from: its x, y and depth are all 0. @param {number[]} matrix 4 × 4, by columns */
function eyeOf(matrix) {
  const minor = (/** @type {number} */ left) => {
    const [a, b, c] = [0, 1, 2, 3]
      .filter((column) => column !== left)
      .map((column) => [0, 1, 3].map((i) => matrix[4 * column + i]));
    return a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
  };
  return [-minor(0), minor(1), -minor(2)].map((value) => value / minor(3));
}

/** @param {number[]} camera @param {number} factor on the eye's distance from the centre */
const backedOff = (camera, factor) =>
  camera.map((value, i) => (i < 3 ? camera[i + 3] + factor * (value - camera[i + 3]) : value));

export class Plot3d extends Plot {
  /** @type {number[]} */ #camera = [];
  #back = 1; // a narrow plot is seen from further off, so that a camera shows as much on any screen
  /** @type {{spread: number, distance: number} | undefined} at its start */
  #pinch;
  movedFor = "";
  cameraIsNew = false;

  /** @param {() => void} redraw */
  constructor(redraw) {
    super(redraw);
    for (const type of /** @type {const} */ (["touchstart", "touchmove"]))
      this.root.addEventListener(type, (event) => this.#touch(event), { capture: true, passive: false });
  }

  /** Two fingers zoom. plotly knows only one, and would turn the plot. @param {TouchEvent} event */
  #touch(event) {
    const [a, b] = event.touches;
    const camera = this.#inner?.camera;
    if (event.type === "touchstart") this.#pinch = undefined;
    if (!camera || !(b || this.#pinch)) return;
    event.stopPropagation();
    event.preventDefault();
    if (!b) return;
    const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
    this.#pinch ??= { spread, distance: camera.distance };
    camera.distance = (this.#pinch.distance * this.#pinch.spread) / spread;
  }

  get #inner() {
    return this.graph._fullLayout?.scene?._scene;
  }

  /** @returns {number[]} eye, centre and up, flat */
  get camera() {
    const camera = !this.cameraIsNew && this.#inner?.getCamera();
    if (!camera) return this.#camera;
    const flat = PARTS.flatMap((part) => [..."xyz"].map((axis) => camera[part][axis]));
    return backedOff(flat, 1 / this.#back).map((value) => Number(value.toFixed(3)));
  }

  set camera(camera) {
    this.#camera = camera;
    this.cameraIsNew = true;
  }

  /** @param {Picture} picture @param {Theme} theme @param {number[]} size */
  arrange(picture, theme, [width, height]) {
    Object.assign(this, { picture, theme, width, height, movedFor: "" });
    this.ready = this.#build();
  }

  async #build() {
    await afterPaint();
    const Plotly = await loadPlotly();
    const { picture, theme, width, height } = this;
    const key = JSON.stringify([picture.key, picture.axes, theme.key, width, height]);
    if (!this.root.isConnected || (key === this.drawnKey && !this.cameraIsNew)) return this.redraw();
    const wanted = this.camera.length === 9 ? this.camera : USUAL_CAMERA;
    this.#back = Math.max(1, (1.1 * (picture.width ?? 1) * height) / width);
    const flat = backedOff(wanted, this.#back);
    const camera = Object.fromEntries(
      PARTS.map((part, i) => [part, { x: flat[3 * i], y: flat[3 * i + 1], z: flat[3 * i + 2] }]),
    );
    const [xaxis, yaxis, zaxis] = picture.axes.map((axis) => ({
      ...axisLayout(theme, axis.name, axis.range),
      gridcolor: theme.dark ? "#394157" : "#d9dde6",
      showspikes: false,
      nticks: 6,
    }));
    const aspectratio = { x: picture.width ?? 1, y: picture.width ?? 1, z: picture.height ?? 1 };
    const scene = { xaxis, yaxis, zaxis, camera, aspectmode: "manual", aspectratio, dragmode: "turntable" };
    const style = picture.meshStyle(theme);
    // plotly leaves an empty mesh out, so it starts as one triangle of no size.
    const [x, y, z] = picture.axes.map((axis) => Array(3).fill(axis.range[0]));
    const dot = { x, y, z, i: [0], j: [1], k: [2], ...("colorscale" in style && { intensity: z }) };
    const moving = { type: "mesh3d", uid: "moving", hoverinfo: "skip", showscale: false, ...style, ...dot };
    const layout = { ...baseLayout(theme, width, height), margin: { l: 0, r: 0, t: 0, b: 0 }, scene };
    Object.assign(this, { drawnKey: key, cameraIsNew: false, movedFor: "" });
    const config = { ...CONFIG, plotGlPixelRatio: Math.min(2, devicePixelRatio) };
    await Plotly.react(this.graph, [moving, ...picture.traces(theme)], layout, config);
    const inner = this.#inner;
    if (!inner?.glplot) return;
    inner.glplot.onrender = () => {
      inner.render();
      this.#drawMarks();
    };
    this.redraw();
  }

  /** @param {Shown} shown */
  draw(shown) {
    this.shown = shown;
    const mesh = this.#inner?.traces?.moving;
    if (!mesh) return;
    const key = this.picture.mesh && `${shown.weights} ${shown.rows}`;
    if (key && key !== this.movedFor) {
      this.movedFor = key;
      const shape = this.picture.mesh(shown);
      Object.assign(this.graph.data[0], shape); // what a saved picture is made from
      mesh.update(Object.assign(mesh.data, shape));
    }
    this.#drawMarks();
  }

  #drawMarks() {
    this.paint(blank(this.canvas, this.width, this.height), this.shown);
  }

  /**
   * Rings and outlines need no depth, so they go on a canvas, through plotly's own camera.
   * @param {CanvasRenderingContext2D} context @param {Shown} [shown] @param {number} [density]
   */
  paint(context, shown, density = devicePixelRatio) {
    const { picture, width, height } = this;
    const { glplot, dataScale } = this.#inner ?? {};
    if (!glplot || !shown) return;
    const { model, view, projection } = glplot.cameraParams;
    const columns = [0, 1, 2, 3].map((axis) => [0, 1, 2, 3].map((i) => (i === axis ? (dataScale[i] ?? 1) : 0)));
    const matrix = columns.flatMap((column) => transform(projection, transform(view, transform(model, column))));
    const project = (/** @type {ArrayLike<number>} */ place) => {
      const row = (/** @type {number} */ i) =>
        matrix[i] * place[0] + matrix[4 + i] * place[1] + matrix[8 + i] * place[2] + matrix[12 + i];
      const [x, y, depth] = [row(0), row(1), row(3)];
      return depth > 0 ? [(width / 2) * (1 + x / depth), (height / 2) * (1 - y / depth)] : [Number.NaN, Number.NaN];
    };
    const ranges = picture.axes.map((axis) => axis.range);
    this.view = { project, eye: eyeOf(matrix), ranges, size: Math.min(width, height) };
    picture.drawOver(new Pen(context, this.theme, density), this.view, shown);
  }
}

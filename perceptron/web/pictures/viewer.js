// Shows one run in one picture, and glides the boundary from update to update.

import { NETWORK_PICTURES } from "../network/pictures/index.js";
import { NetworkRecording } from "../network/recording.js";
import { between } from "../plot/geometry.js";
import { Plot2d } from "../plot/plot2d.js";
import { canDraw3d, Plot3d } from "../plot/plot3d.js";
import { loadPlotly } from "../plot/plotly.js";
import { blank, element, fill } from "../shared/dom.js";
import { classes, curve, distance, line } from "./data2d.js";
import { space, surface } from "./data3d.js";
import { weights, weights3d } from "./weights.js";

/**
 * @typedef {object} Shown what one frame shows
 * @property {number} [frame]
 * @property {Float64Array} [weights]
 * @property {number[]} [rows] the current ones
 * @property {number[]} [wrong]
 * @property {Float64Array} [ghost] the weights before this update
 * @property {Float64Array} [kept] the model's weights, at the end of a run where they differ
 * @property {Insight} [proof]
 * @property {boolean} [isSecret] the class is predicting, so no score is given
 * @property {boolean} [hidePoints]
 * @property {Layer} [overlay]
 * @property {boolean} [flows] a sample of a run is playing, so one glide runs evenly into the next
 * @property {boolean} [isMoving] another frame is likely to follow at once
 * @property {Focus} [focus] @property {boolean} [hasOverlay] that which the picture names
 *
 * @typedef {(pen: Pen, view: View, shown?: Shown) => void} Layer
 * @typedef {object} Picture
 * @property {Axis[]} axes
 * @property {boolean} [isBoard] it is drawn on, so it has no zoom
 * @property {string} [key] changes when what plotly draws changes
 * @property {boolean} [sameScale] @property {boolean} [isStill] @property {boolean} [movesPoints] @property {boolean} [showsWeights]
 * @property {boolean} [sharpens] when it comes to rest @property {boolean} [hasNoGhost] @property {boolean} [showsNeurons]
 * @property {string} [overlayName] @property {boolean} [hasDepth] @property {() => number} [axesOpacity]
 * @property {Span} [colourScale] the numbers at the ends of its colours
 * @property {Layer} [drawOver] @property {(shown: Shown) => string} [caption]
 * @property {Layer} [drawUnder] in 2D, as are @property {Layer} [drawStill] and @property {() => object} [hover]
 * @property {boolean} [is3d] then it has @property {number} [width] @property {number} [height] and @property {(theme: Theme) => object[]} [traces]
 * @property {(shown: Shown) => object} [mesh] the one trace that moves @property {(theme: Theme) => object} [meshStyle]
 */

const PICTURES = { line, curve, distance, classes, space, surface, weights, weights3d };
const NEEDS_WEBGL = ["space", "surface", "weights3d", "boundary", "hidden3d"];
const REST_MILLISECONDS = 150;

/**
 * The picture of this name, or the usual one. Without WebGL, the first flat one.
 * @param {{pictures: (PictureSpec | NetworkPictureSpec)[]}} payload @param {string} name
 */
export function choosePicture({ pictures }, name) {
  const wanted = pictures.find((picture) => picture.name === name) ?? pictures[0];
  const fellBack = NEEDS_WEBGL.includes(wanted.kind) && !canDraw3d();
  return { spec: fellBack ? pictures.find((picture) => !NEEDS_WEBGL.includes(picture.kind)) : wanted, fellBack };
}

/**
 * @param {AnyRecording} run @param {PictureSpec | NetworkPictureSpec} spec one of its payload's
 * @param {Insight} [insight] @param {{value: number}} [depth] how many hidden layers the points have been through
 * @returns {Picture}
 */
export function makePicture(run, spec, insight, depth) {
  if (run instanceof NetworkRecording) {
    const own = /** @type {NetworkPictureSpec} */ (spec);
    return NETWORK_PICTURES[own.kind](run, own, depth ?? { value: run.hidden.length });
  }
  const own = /** @type {PictureSpec} */ (spec);
  return PICTURES[own.kind](run, own, insight);
}

/** Whether one run's boundary can glide to another's. @param {...(AnyRecording | undefined)} runs */
function isComparable(...runs) {
  const shape = (/** @type {AnyRecording} */ run) =>
    run instanceof NetworkRecording && run.layers.map(({ size }) => size);
  const [a, b] = runs.map(
    (run) => run && `${run.payload.dataId} ${run.unit} ${run.payload.names} ${run.payload.scaled} ${shape(run)}`,
  );
  return a === b;
}

export class Viewer {
  /** @type {number[]} the 3D camera, kept while a flat picture is shown */
  #turned = [];
  /** @type {Plot2d | Plot3d} */ plot;
  /** @type {Float64Array} */ weights;
  /** @type {AnyRecording} */ run;
  #restsAt = 0;

  /** @param {(shown: Shown) => void} [ondraw] */
  constructor(ondraw) {
    this.ondraw = ondraw;
    this.root = element("div.viewer", { role: "img" });
    this.observer = new ResizeObserver(() => this.#arrange());
    this.observer.observe(this.root);
  }

  /**
   * @param {Picture} picture @param {Theme} theme
   * @param {AnyRecording} [run] @param {number[]} [camera] left out, it stays as it is
   */
  show(picture, theme, run, camera) {
    const Kind = picture.is3d ? Plot3d : Plot2d;
    if (!(this.plot instanceof Kind)) {
      if (this.plot instanceof Plot3d) this.#turned = this.plot.camera;
      this.plot?.close();
      this.plot = new Kind(() => this.invalidate());
      if (picture.is3d) this.plot.camera = this.#turned;
      fill(this.root, this.plot.root);
    }
    if (camera) this.plot.camera = camera;
    if (run !== this.run && !isComparable(run, this.run)) this.target = this.weights = this.plot.shown = undefined;
    this.picture = picture;
    this.theme = theme;
    this.run = run;
    this.#arrange();
  }

  /** For other data: the next picture has its usual view. */
  forgetCameras() {
    this.#turned = [];
    if (this.plot) this.plot.camera = [];
  }

  resetCamera() {
    this.plot.camera = [];
    this.#arrange();
  }

  #arrange() {
    const size = [this.root.clientWidth, this.root.clientHeight];
    if (!this.picture || !size[0]) return;
    this.plot.arrange(this.picture, this.theme, size);
    this.invalidate();
  }

  /** @param {Shown} target @param {number} [seconds] to glide there */
  moveTo(target, seconds = 0) {
    const glides =
      seconds > (target.flows ? 0 : 0.05) && this.weights && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.glide = glides ? { from: this.weights, began: performance.now(), seconds } : undefined;
    this.target = target;
    this.#restsAt = performance.now() + 1000 * seconds + REST_MILLISECONDS;
    this.invalidate();
  }

  invalidate() {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.draw();
    });
  }

  draw() {
    const { target, glide, run } = this;
    if (!target || this.plot.picture !== this.picture) return;
    const share = glide ? Math.min(1, (performance.now() - glide.began) / 1000 / glide.seconds) : 1;
    this.weights =
      share < 1 ? between(glide.from, target.weights, target.flows ? share : share * (2 - share)) : target.weights;
    const isMoving = target.flows || performance.now() < this.#restsAt;
    this.shown = { ...target, isMoving, weights: this.weights, wrong: target.wrong ?? run.wrong(this.weights) };
    this.plot.draw(this.shown);
    this.plot.graph.style.opacity = this.picture.axesOpacity?.() ?? "";
    this.ondraw?.(this.shown);
    if (share < 1 || (isMoving && !target.flows && this.picture.sharpens)) this.invalidate();
  }

  /** The current frame, axes and caption included. @param {string} caption @returns {Promise<Blob>} */
  async snapshot(caption) {
    const { plot, theme } = this;
    const { width, height } = plot;
    await plot.ready;
    const axes = new Image();
    axes.src = await (await loadPlotly()).toImage(plot.graph, { format: "png", width, height, scale: 2 });
    await axes.decode();
    const [sheet, marks] = [element("canvas"), element("canvas")];
    const context = blank(sheet, width, height + 2.4 * theme.size, 2);
    context.fillStyle = theme.paper;
    context.fillRect(0, 0, sheet.width, sheet.height);
    context.globalAlpha = this.picture.axesOpacity?.() ?? 1;
    context.drawImage(axes, 0, 0, width, height);
    context.globalAlpha = 1;
    plot.paint(blank(marks, width, height, 2), this.shown, 2);
    context.drawImage(marks, 0, 0, width, height);
    Object.assign(context, { font: `${theme.size}px ${theme.font}`, fillStyle: theme.ink, textAlign: "center" });
    context.fillText(caption, width / 2, height + 1.4 * theme.size, width - 20);
    return new Promise((resolve) => sheet.toBlob(resolve));
  }

  close() {
    cancelAnimationFrame(this.request);
    this.observer.disconnect();
    this.plot?.close();
  }
}

// The drawing board. It shows its own points until the server has had every stroke.

import { ARROW_KEYS, button, Choice, element, pixelIn } from "../shared/dom.js";
import { shorten } from "../shared/format.js";

/** @typedef {number[]} Point x, y and class */
/** @typedef {{id: string, seen: number, points: Point[], classes: string[], axes: Axis[]}} Board */

const TOOLS = Object.entries({ add: "Add", spray: "Spray", move: "Move", erase: "Erase" });
const [GRAB, BRUSH, SPRAY] = [12, 20, 34]; // reaches, in pixels
const SPRAY_MILLISECONDS = 45;

export class Drawing {
  /** The number of the last action that changed the points here. */
  #sent = 0;
  classesKey = "";
  /** @type {Point[]} */ points = [];
  /** @type {{tool: string, from: number[], at: number[], grabbed: number, before: Set<Point>, moved?: boolean, added?: boolean, timer?: number}} */
  stroke;
  /** @type {Choice<number>} */
  classes = new Choice("Class to draw", () => ["move", "erase"].includes(this.tools.value) && this.#choose("add"));
  /** @type {Choice<string>} */
  tools = new Choice("Tool", (/** @type {string} */ tool) => this.#choose(tool)).offer(TOOLS, "add");

  /** @param {Viewer} viewer @param {Send} send */
  constructor(viewer, send) {
    this.viewer = viewer;
    this.send = send;
    const clear = button("Clear", () => {
      this.points = [];
      this.#sent = send("clear");
      viewer.invalidate();
    });
    this.toolbar = element("div.toolbar", {}, this.classes.root, this.tools.root, clear);
    this.surface = element("div.surface", {
      "data-testid": "drawing",
      tabindex: 0,
      role: "application",
      "aria-label": "Drawing board. The arrow keys move the pen, and Enter uses the tool.",
      onpointerdown: (event) => this.#down(event),
      onpointermove: (event) => this.#isStroke(event) && this.#continue(pixelIn(this.surface, event)),
      onpointerup: (event) => this.#isStroke(event) && this.#end(),
      onpointercancel: (event) => this.#isStroke(event) && this.#end(),
      onkeydown: (event) => this.#key(event),
      onblur: () => this.#showCursor(),
    });
  }

  /** @param {Board} board @param {Theme} theme */
  load(board, theme) {
    const key = `${board.classes}${theme.key}`;
    if (key !== this.classesKey) {
      /** @type {[number, ...Child[]][]} */
      const options = board.classes.map((name, code) => [code, theme.swatch(code), `Class ${shorten(name, 12)}`]);
      this.classes.offer(options, Math.min(this.classes.value ?? 0, options.length - 1));
    }
    this.classesKey = key;
    this.board = board;
    this.#followServer();
  }

  #followServer() {
    if (!this.stroke && this.board.seen >= this.#sent) this.points = [...this.board.points];
    this.viewer.invalidate();
  }

  /** The browser's points stand in for the run's, which may be a stroke behind. @type {Shown["overlay"]} */
  overlay = (pen, view) => {
    const radius = pen.theme.pointRadius(Math.max(13, this.points.length));
    for (const point of this.points) pen.stamp(pen.sprite(point[2], radius), view.project(point));
    if (this.cursor) pen.stroke(pen.circle(this.cursor, GRAB), pen.theme.accent, { width: 2 });
  };

  /** @param {string} tool */
  #choose(tool) {
    this.tools.select(tool);
    this.surface.dataset.tool = tool;
  }

  /** The place under a pixel, rounded to what could be read off the axes. @param {number[]} pixel */
  #place(pixel, finer = 0) {
    const { locate, ranges } = this.viewer.plot.view;
    return locate(pixel).map((value, axis) => {
      const [low, high] = ranges[axis];
      const step = 10 ** (Math.floor(Math.log10((high - low) / 60)) - finer);
      const [least, most] = [Math.floor(low / step) + 1, Math.ceil(high / step) - 1];
      const steps = Math.max(least, Math.min(most, Math.round(value / step)));
      return Number((steps * step).toPrecision(12)) + 0;
    });
  }

  /** @param {number[]} pixel @returns {number[]} each point's distance from it */
  #distances([x, y]) {
    return this.points
      .map((point) => this.viewer.plot.view.project(point))
      .map((at) => Math.hypot(at[0] - x, at[1] - y));
  }

  /** @param {number[]} pixel @param {number} [finer] */
  #add(pixel, finer) {
    this.points.push([...this.#place(pixel, finer), this.classes.value]);
  }

  /** @param {number[]} pixel */
  #sprayOne(pixel) {
    const [angle, reach] = [2 * Math.PI * Math.random(), SPRAY * Math.sqrt(Math.random())];
    this.#add([pixel[0] + reach * Math.cos(angle), pixel[1] + reach * Math.sin(angle)], 1);
    this.viewer.invalidate();
  }

  /** @param {number[]} pixel */
  #begin(pixel) {
    const tool = this.tools.value;
    const distances = this.#distances(pixel);
    const nearest = Math.min(...distances);
    const grabs = (tool === "add" && nearest < GRAB) || (tool === "move" && nearest < 2 * GRAB);
    const grabbed = grabs ? distances.lastIndexOf(nearest) : -1;
    this.stroke = { tool, from: pixel, at: pixel, grabbed, before: new Set(this.points) };
    if (tool === "add" && !grabs) {
      Object.assign(this.stroke, { grabbed: this.points.length, added: true });
      this.#add(pixel);
    }
    if (tool === "spray") {
      for (let i = 0; i < 3; i++) this.#sprayOne(pixel);
      this.stroke.timer = setInterval(() => this.#sprayOne(this.stroke.at), SPRAY_MILLISECONDS);
    }
    this.#continue(pixel);
  }

  /** @param {number[]} pixel */
  #continue(pixel) {
    const { stroke } = this;
    const [last, from] = [stroke.at, stroke.from];
    stroke.at = pixel;
    stroke.moved ||= Math.hypot(pixel[0] - from[0], pixel[1] - from[1]) > 4;
    if (stroke.grabbed >= 0 && stroke.moved)
      this.points[stroke.grabbed] = [...this.#place(pixel), this.points[stroke.grabbed][2]];
    // A quick sweep reports few places, so the brush fills in the way between them.
    const dabs = Math.ceil(Math.hypot(pixel[0] - last[0], pixel[1] - last[1]) / BRUSH) || 1;
    for (let dab = 1; dab <= dabs; dab++) {
      const at = last.map((value, axis) => value + ((pixel[axis] - value) * dab) / dabs);
      if (stroke.tool === "spray" && dabs > 1) this.#sprayOne(at);
      if (stroke.tool !== "erase") continue;
      const distances = this.#distances(at);
      this.points = this.points.filter((_, index) => distances[index] > BRUSH);
    }
    this.viewer.invalidate();
  }

  #end() {
    const { tool, from, moved, added, timer, before } = this.stroke;
    clearInterval(timer);
    if (tool === "add" && !added && !moved) this.#add(from); // a click beside a point adds one; only a drag moves it
    this.stroke = undefined;
    const after = new Set(this.points);
    const removed = [...before].filter((point) => !after.has(point));
    const change = [removed, this.points.filter((point) => !before.has(point))];
    if (change.flat().length) this.#sent = this.send("stroke", change);
    this.#followServer();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button || !this.viewer.plot?.view) return;
    if (this.stroke) this.#end();
    this.pointer = event.pointerId;
    this.surface.setPointerCapture(event.pointerId);
    this.#begin(pixelIn(this.surface, event));
  }

  /** @param {PointerEvent} event */
  #isStroke(event) {
    return this.stroke && event.pointerId === this.pointer;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const move = ARROW_KEYS[event.key];
    if (!move && event.key !== "Enter") return;
    event.preventDefault();
    const size = [this.surface.clientWidth, this.surface.clientHeight];
    const from = this.cursor ?? size.map((length) => length / 2);
    this.#showCursor(from.map((value, axis) => Math.max(0, Math.min(size[axis], value + GRAB * (move?.[axis] ?? 0)))));
    if (move) return this.stroke && this.#continue(this.cursor);
    const isCarrying = Boolean(this.stroke); // with Move, one press picks a point up and the next puts it down
    if (!isCarrying) this.#begin(this.cursor);
    if (isCarrying || this.stroke.tool !== "move" || this.stroke.grabbed < 0) this.#end();
  }

  /** @param {number[]} [pixel] */
  #showCursor(pixel) {
    this.cursor = pixel;
    this.viewer.invalidate();
  }
}

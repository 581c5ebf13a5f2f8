// The drawing board. It shows its own points until the server has had every stroke.

import { button, Choice, element } from "../shared/dom.js";
import { shorten } from "../shared/format.js";

/** @typedef {[number, number, number]} Point x, y and class */

const TOOLS = [
  ["add", "Add"],
  ["spray", "Spray"],
  ["move", "Move"],
  ["erase", "Erase"],
];
const [GRAB, BRUSH, SPRAY] = [12, 20, 34]; // reaches, in pixels
const SPRAY_MILLISECONDS = 45;

export class Drawing {
  /** The number of the last action that changed the points here. */
  #sent = 0;

  /** @param {import("../pictures/viewer.js").Viewer} viewer @param {(name: string, ...values: any[]) => number} send */
  constructor(viewer, send) {
    Object.assign(this, { viewer, send });
    this.classes = new Choice(
      "Class to draw",
      () => ["move", "erase"].includes(this.tools.value) && this.#choose("add"),
    );
    this.tools = new Choice("Tool", (tool) => this.#choose(tool)).offer(TOOLS, "add");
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
      onpointermove: (event) => this.#move(event),
      onpointerup: (event) => this.#up(event),
      onpointercancel: (event) => this.#up(event),
      onkeydown: (event) => this.#key(event),
      onblur: () => this.#showPen(undefined),
    });
  }

  /** @param {{seen: number, points: Point[], classes: string[]}} board @param {import("../shared/theme.js").Theme} theme */
  load(board, theme) {
    const key = `${board.classes}${theme.key}`;
    if (key !== this.classesKey) {
      const options = board.classes.map((name, code) => [code, theme.swatch(code), `Class ${shorten(name, 12)}`]);
      this.classes.offer(options, Math.min(this.classes.value ?? 0, options.length - 1));
    }
    Object.assign(this, { classesKey: key, board });
    this.#followServer();
  }

  #followServer() {
    if (!this.stroke && this.board.seen >= this.#sent) this.points = [...this.board.points];
    this.viewer.invalidate();
  }

  /** The browser's points stand in for the run's, which may be a stroke behind. @type {import("../pictures/viewer.js").Shown["overlay"]} */
  overlay = (pen, view) => {
    const radius = pen.theme.pointRadius(Math.max(13, this.points.length));
    for (const point of this.points) pen.stamp(pen.sprite(point[2], radius), view.project(point));
    if (this.pen) pen.stroke(pen.circle(this.pen, GRAB), pen.theme.accent, { width: 2 });
  };

  /** @param {string} tool */
  #choose(tool) {
    this.tools.select(tool);
    this.surface.dataset.tool = tool;
  }

  /** @param {PointerEvent} event */
  #pixel(event) {
    const { left, top } = this.surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** The place under a pixel, rounded to what could be read off the axes. @returns {number[]} */
  #place(pixel, finer = 0) {
    const { locate, ranges } = this.viewer.stage.view;
    return locate(pixel).map((value, axis) => {
      const [low, high] = ranges[axis];
      const step = 10 ** (Math.floor(Math.log10((high - low) / 60)) - finer);
      const steps = Math.max(
        Math.floor(low / step) + 1,
        Math.min(Math.ceil(high / step) - 1, Math.round(value / step)),
      );
      return Number((steps * step).toPrecision(12)) + 0;
    });
  }

  /** @param {number[]} pixel @returns {number[]} each point's distance from it */
  #distances([x, y]) {
    return this.points
      .map((point) => this.viewer.stage.view.project(point))
      .map((at) => Math.hypot(at[0] - x, at[1] - y));
  }

  #add(pixel, finer) {
    this.points.push([...this.#place(pixel, finer), this.classes.value]);
  }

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
    this.stroke = { tool, from: pixel, at: pixel, grabbed, moved: false, before: new Set(this.points) };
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
    const change = [
      [...before].filter((point) => !after.has(point)),
      this.points.filter((point) => !before.has(point)),
    ];
    if (change.flat().length) this.#sent = this.send("stroke", change);
    this.#followServer();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button || !this.viewer.stage?.view) return;
    if (this.stroke) this.#end();
    this.pointer = event.pointerId;
    this.surface.setPointerCapture(event.pointerId);
    this.#begin(this.#pixel(event));
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (this.stroke && event.pointerId === this.pointer) this.#continue(this.#pixel(event));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (this.stroke && event.pointerId === this.pointer) this.#end();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!move && event.key !== "Enter") return;
    event.preventDefault();
    const size = [this.surface.clientWidth, this.surface.clientHeight];
    const from = this.pen ?? size.map((length) => length / 2);
    this.#showPen(from.map((value, axis) => Math.max(0, Math.min(size[axis], value + GRAB * (move?.[axis] ?? 0)))));
    if (move) return this.stroke && this.#continue(this.pen);
    const isCarrying = Boolean(this.stroke); // with Move, one press picks a point up and the next puts it down
    if (!isCarrying) this.#begin(this.pen);
    if (isCarrying || this.stroke.tool !== "move" || this.stroke.grabbed < 0) this.#end();
  }

  #showPen(pixel) {
    this.pen = pixel;
    this.viewer.invalidate();
  }
}

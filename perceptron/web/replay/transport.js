// The transport bar, and the clock that plays a timeline.

import { button, element, fill, icon, setText } from "../shared/dom.js";
import { whole } from "../shared/format.js";
import { CLICKER_KEYS } from "../shared/themed-root.js";
import { firstWhere } from "./recording.js";

const RUN_SECONDS = 20; // any run plays in about this long
const STEP_SECONDS = 0.9;
export const GLIDE_SECONDS = 0.45;
export const GLIDING_SHARE = 0.7; // of the time from one stop to the next
/** @type {Record<string, string>} */
const SPEEDS = { row: "Each row", update: "Each update", 0.5: "½× speed", 1: "1× speed", 2: "2× speed", 4: "4× speed" };

/** Whether the control in focus has its own use for this key. @param {Aimed<KeyboardEvent>} event */
function belongsToControl({ key, target }) {
  if (CLICKER_KEYS.includes(key) || target.matches(".pl-slider")) return false;
  if (target.matches(".pl-select")) return key !== "ArrowLeft" && key !== "ArrowRight";
  return target.matches(`input, select, textarea, [contenteditable], ${key === " " ? "button, summary" : ".pl-table"}`);
}

export class Transport {
  /**
   * @param {(glideSeconds: number) => void} onmove called when the timeline moves, or play starts or stops
   * @param {(by: Stride, direction: number, wouldPlay?: boolean) => boolean} [intercept] may take a step, or Space, over
   */
  constructor(onmove, intercept = () => false) {
    this.onmove = onmove;
    this.intercept = intercept;
    this.playing = false;
    /** @param {Stride} by @param {string} title */
    const stepper = (by, title) =>
      element(
        "div.stepper",
        {},
        button(`Previous ${by}`, () => this.step(by, -1), icon("back")),
        element("span", { "aria-hidden": "true" }, title),
        button(`Next ${by}`, () => this.step(by, 1), icon("forward")),
      );
    this.playButton = element("button.button.play", { type: "button", onclick: () => this.toggle() });
    this.rowStepper = stepper("row", "Row");
    this.speed = element(
      "select.select",
      { "aria-label": "Speed", onchange: () => this.playing && this.play() },
      ...["row", "update", "0.5", "1", "2", "4"].map((value) => element("option", { value }, SPEEDS[value])),
    );
    this.speed.value = "1";
    this.marks = element("div.marks");
    this.slider = element("input.slider", {
      type: "range",
      min: 0,
      "aria-label": "Update",
      oninput: () => this.#scrub(Number(this.slider.value)),
    });
    this.position = element("span.position");
    this.root = element(
      "div.transport",
      { role: "group", "aria-label": "Playback" },
      element(
        "div.buttons",
        {},
        button("First", () => this.jump(0), icon("first")),
        this.playButton,
        button("Last", () => this.jump(Infinity), icon("last")),
      ),
      element("div.buttons", {}, this.rowStepper, stepper("update", "Update"), stepper("epoch", "Epoch")),
      element("div.scrubber", {}, this.position, element("div.track", {}, this.marks, this.slider)),
      this.speed,
    );
    this.#setPlaying(false);
  }

  /** @param {Timeline} timeline */
  load(timeline) {
    const { run, epochEnds } = timeline;
    this.timeline = timeline;
    this.slider.max = String(run.updates);
    const every = Math.ceil(epochEnds.length / 50);
    const marked = epochEnds.filter((frame, index) => frame && index % every === 0);
    const shares = marked.map((frame) => (100 * run.updateAt(frame)) / run.updates);
    fill(this.marks, ...shares.map((share) => element("i", { style: `left:${share}%` })));
    for (const control of this.rowStepper.querySelectorAll("button")) control.disabled = !run.stepsByRow;
    if (this.playing) this.play();
  }

  /** Shows where the timeline is. @param {string} [text] @param {number} [update] to show instead of its own */
  refresh(text = this.#describe(), update = this.timeline.update) {
    const { run } = this.timeline;
    this.slider.value = String(update);
    this.slider.style.setProperty("--done", `${(100 * update) / (run.updates || 1)}%`);
    this.slider.setAttribute("aria-valuetext", text);
    setText(this.position, text);
  }

  #describe() {
    const { run, frame, look, update } = this.timeline;
    const epoch = run.epochAt(frame, look);
    const isDone = this.timeline.atEnd && run.record.stopped === "converged" && epoch < run.record.epochs;
    const rest = isDone ? `; epoch ${whole(run.record.epochs)} has no mistake` : ` of ${whole(run.record.epochs)}`;
    return `Update ${whole(update)} of ${whole(run.updates)} · epoch ${whole(epoch)}${rest}`;
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  play() {
    const { timeline } = this;
    if (!timeline) return;
    const by = /** @type {Stride | ""} */ (Number(this.speed.value) ? "" : this.speed.value);
    if (timeline.atEnd && !(by === "row" && timeline.look < timeline.run.unchangedAfter(timeline.frame)))
      timeline.go(0);
    this.#setPlaying(true);
    const advance = by ? this.#steadily(by) : this.#inTime(Number(this.speed.value));
    const began = performance.now();
    const tick = (/** @type {number} */ now) => {
      // The viewer's frame is asked for first, so that it runs before the next tick and none is skipped.
      if (advance(Math.max(0, now - began) / 1000)) this.request = requestAnimationFrame(tick);
      else this.pause();
    };
    this.request = requestAnimationFrame(tick);
    this.onmove(0);
  }

  pause() {
    if (!this.playing) return;
    this.#setPlaying(false);
    this.onmove(GLIDE_SECONDS);
  }

  /** @param {Stride} by @param {number} direction */
  step(by, direction) {
    this.pause();
    if (this.timeline && !this.intercept(by, direction) && this.timeline.step(by, direction))
      this.onmove(GLIDE_SECONDS);
  }

  /** @param {number} frame */
  jump(frame) {
    this.pause();
    if (this.timeline?.go(frame)) this.onmove(GLIDE_SECONDS);
  }

  /** @param {number} update */
  #scrub(update) {
    const { timeline } = this;
    const backwards = update < timeline.update;
    this.pause();
    timeline.seek(update);
    if (backwards && timeline.update > update) timeline.step("update", -1); // between two held updates
    if (timeline.update !== update) timeline.sought = update;
    this.onmove(0);
  }

  /** One row or update at a time. @param {Stride} by @returns {(seconds: number) => boolean} false at the end */
  #steadily(by) {
    let due = 0;
    return (seconds) => {
      if (seconds < due) return true;
      due = seconds + STEP_SECONDS;
      const moved = this.timeline.step(by, 1);
      if (moved) this.onmove(GLIDE_SECONDS);
      return moved;
    };
  }

  /** The whole run in a fixed time. A long one starts slowly, where most happens, and speeds up. @param {number} speed */
  #inTime(speed) {
    const { timeline } = this;
    const { stops } = timeline;
    const count = stops.length - 1;
    const seconds = Math.min(RUN_SECONDS, count * STEP_SECONDS);
    const power = count * STEP_SECONDS > RUN_SECONDS ? Math.log(count) / Math.log(RUN_SECONDS / STEP_SECONDS) : 1;
    const timeOf = (/** @type {number} */ stop) => (seconds / speed) * (stop / count) ** (1 / power);
    const next = firstWhere(count, (stop) => stops[stop] > timeline.frame);
    return (/** @type {number} */ elapsed) => {
      if (!count) return false;
      const now = timeOf(next) + elapsed;
      const stop = firstWhere(count, (stop) => timeOf(stop + 1) > now);
      if (timeline.go(stops[stop]))
        this.onmove(Math.min(GLIDE_SECONDS, GLIDING_SHARE * (timeOf(stop + 1) - timeOf(stop))));
      return stop < count;
    };
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    cancelAnimationFrame(this.request);
    this.playing = playing;
    this.playButton.title = playing ? "Pause" : "Play";
    this.playButton.setAttribute("aria-label", this.playButton.title);
    fill(this.playButton, icon(playing ? "pause" : "play"));
  }

  /** Space plays; arrows and a clicker's page keys step. @param {Aimed<KeyboardEvent>} event */
  handleKey(event) {
    const by = event.shiftKey ? "epoch" : "update";
    const action = {
      " ": () => (!this.playing && this.intercept(by, 1, true)) || this.toggle(),
      ArrowRight: () => this.step(by, 1),
      ArrowLeft: () => this.step(by, -1),
      PageDown: () => this.step(by, 1),
      PageUp: () => this.step(by, -1),
      ArrowDown: () => this.step("row", 1),
      ArrowUp: () => this.step("row", -1),
      Home: () => this.jump(0),
      End: () => this.jump(Infinity),
    }[event.key];
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (!action || isTaken || belongsToControl(event)) return;
    event.preventDefault();
    action();
  }
}

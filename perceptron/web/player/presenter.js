// The full-screen view for a projector, and its "predict, then reveal" mode.

import { button, element, icon, toggle } from "../shared/dom.js";
import { Takeover } from "./takeover.js";

export class Presenter {
  /** Whether the next row is shown with its answer kept back. */
  asking = false;
  /** Whether steps ask first. Then nothing on the screen may tell what is to come. */
  predicts = false;

  /** @param {import("../shared/themed-root.js").ThemedRoot} themed @param {() => void} onchange */
  constructor(themed, onchange) {
    this.themed = themed;
    this.onchange = onchange;
    this.takeover = new Takeover(themed.root);
    this.predictButton = toggle("Predict, then reveal", (on) => {
      Object.assign(this, { predicts: on, asking: false });
      themed.root.classList.toggle("pl-predicting", on);
      onchange();
    });
    this.enterButton = button("Present", () => this.#set(true), icon("present"), element("span.word", {}, "Present"));
    this.leaveButton = button("Stop presenting", () => this.#set(false), icon("close"));
    this.controls = element("div.buttons.only-presenting", {}, this.predictButton, this.leaveButton);
    const leftFullScreen = () => !document.fullscreenElement && this.#set(false);
    document.addEventListener("fullscreenchange", leftFullScreen, { signal: themed.stop.signal });
    themed.onKey((event) => event.key === "Escape" && this.#set(false));
  }

  get isOn() {
    return this.themed.root.classList.contains("pl-presenting");
  }

  close() {
    if (this.isOn && document.fullscreenElement) document.exitFullscreen();
    this.takeover.end();
  }

  /** @param {boolean} on */
  #set(on) {
    const { root } = this.themed;
    if (on === this.isOn) return;
    root.classList.toggle("pl-presenting", on);
    // As a popover it covers the page even where full screen is refused, as in a frame or on a phone.
    root.popover = on ? "manual" : null;
    if (on) {
      root.showPopover?.();
      this.takeover.begin();
      document.documentElement
        .requestFullscreen?.()
        .catch(() => {})
        .then(() => this.#raise());
      root.focus();
    } else {
      if (document.fullscreenElement) document.exitFullscreen();
      this.takeover.end();
      if (this.predicts) this.predictButton.click();
      this.enterButton.focus();
    }
    this.themed.retheme();
    this.onchange();
  }

  /** Going full screen puts the page above the popover, or closes it. */
  #raise() {
    const { root } = this.themed;
    if (!this.isOn || !root.togglePopover) return;
    root.togglePopover(false);
    root.togglePopover(true);
    root.focus();
  }

  /**
   * While predicting, a step forward first asks about the next row and then reveals it.
   * @param {Timeline} timeline @param {string} by @param {number} direction
   * @returns {boolean} whether the step was taken here
   */
  step(timeline, by, direction) {
    if (!this.predicts || by === "epoch") return false;
    if (direction < 0) {
      if (this.asking) timeline.step("row", -1);
      this.asking = !this.asking && Boolean(timeline.frame || timeline.look);
    } else this.asking = !this.asking && timeline.step("row", 1);
    this.onchange();
    return true;
  }
}

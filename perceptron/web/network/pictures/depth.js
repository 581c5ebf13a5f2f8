// How far through the layers the picture of hidden space is: a slider, with a button at each end that glides there.

import { button, element, setText } from "../../shared/dom.js";

const LAYER_SECONDS = 1.6;
const OWN_KEYS = /^(Arrow|Home|End)/;
const MOST_SECONDS = 5;

export class Depth {
  /** From 0 at the inputs to 1 at the last hidden layer. */
  #share = 1;
  #layers = 1;
  #request = 0;
  wasSeen = false;

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.onchange = onchange;
    this.slider = element("input.slider", {
      type: "range",
      min: 0,
      max: 1,
      step: 0.01,
      "aria-label": "From the inputs to hidden space",
      oninput: () => this.#set(Number(this.slider.value)),
      onkeydown: (event) => OWN_KEYS.test(event.key) && event.stopPropagation(),
    });
    this.first = button("Inputs", () => this.glide(0));
    this.last = button("Hidden", () => this.glide(1, this.#share === 1 ? 0 : this.#share));
    this.root = element("div.depth", {}, this.first, element("div.track", {}, this.slider), this.last);
    this.#show();
  }

  /** @param {number} layers how many are hidden */
  load(layers) {
    this.#layers = layers;
    setText(this.last, layers > 1 ? `Layer ${layers}` : "Hidden");
  }

  /** How many layers the points have been through. */
  get value() {
    return this.#share * this.#layers;
  }

  /** The first time that hidden space is opened, the points glide there from the inputs. */
  introduce() {
    if (!this.wasSeen) this.glide(1, 0);
    this.wasSeen = true;
  }

  /** @param {number} to @param {number} [from] */
  glide(to, from = this.#share) {
    const seconds = Math.min(MOST_SECONDS, LAYER_SECONDS * this.#layers) * Math.abs(to - from);
    if (!seconds || matchMedia("(prefers-reduced-motion: reduce)").matches) return this.#set(to);
    const began = performance.now();
    const tick = () => {
      const done = Math.min(1, (performance.now() - began) / 1000 / seconds);
      this.#set(done < 1 ? from + (to - from) * done : to);
      if (done < 1) this.#request = requestAnimationFrame(tick);
    };
    tick();
  }

  /** @param {number} share */
  #set(share) {
    this.close();
    this.#share = share;
    this.#show();
    this.onchange();
  }

  #show() {
    this.slider.value = String(this.#share);
    this.slider.style.setProperty("--done", `${100 * this.#share}%`);
  }

  close() {
    cancelAnimationFrame(this.#request);
  }
}

// The diagram's small controls: − and + for neurons and layers, and the pages of a wide layer.
// They outlive every run, so that a click or the focus is never lost to one that arrives.

import { element, setText } from "../../shared/dom.js";

/** A number between two buttons. */
export class Counter {
  value = element("span");

  /** @param {[string, string]} signs @param {(by: 1 | -1) => void} onpress */
  constructor(signs, onpress) {
    this.buttons = /** @type {const} */ ([-1, 1]).map((by, index) => {
      const onclick = () => this.buttons[index].ariaDisabled !== "true" && onpress(by);
      return element("button.small", { type: "button", onclick }, signs[index]);
    });
    this.root = element("span.counter", {}, this.buttons[0], this.value, this.buttons[1]);
  }

  /**
   * @param {string} text
   * @param {[string, boolean][]} actions each button's name and whether it can be pressed; none leaves just the text
   */
  show(text, actions) {
    setText(this.value, text);
    this.buttons.forEach((button, index) => {
      const [name, isOffered] = actions[index] ?? [];
      // A button that is really disabled would drop the keyboard's focus.
      Object.assign(button, { hidden: !name, title: name ?? "", ariaLabel: name, ariaDisabled: String(!isOffered) });
    });
  }

  /** @param {number | undefined} x undefined hides it */
  place(x) {
    this.root.hidden = x === undefined;
    this.root.style.left = `${x}px`;
  }
}

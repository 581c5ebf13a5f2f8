// What the player and the comparison share: a themed root that takes the keyboard and fills its screen.

import { element } from "./dom.js";
import { Theme } from "./theme.js";

export const CLICKER_KEYS = ["PageUp", "PageDown"];

export class ThemedRoot {
  /** @type {HTMLElement} */ root;

  /** @param {HTMLElement} parent @param {string} name @param {() => void} ontheme */
  constructor(parent, name, ontheme) {
    let isPointing = false;
    const takeFocus = () => this.root.focus({ preventScroll: true });
    this.root = element(`div.root.${name}`, {
      "data-testid": name,
      tabindex: -1,
      // A clicked button gives up the focus, so that Space plays instead of pressing it again.
      onclick: ({ detail, target }) => detail && target.closest(".pl-button") && takeFocus(),
      // So does a list that was chosen from by pointer, or a clicker's arrows would go on choosing.
      onchange: ({ target }) => isPointing && target.matches("select") && takeFocus(),
      // The root's colour has a transition of 1 ms, only so that a change of theme fires this.
      ontransitionend: ({ target }) => target === this.root && this.retheme(),
    });
    parent.append(this.root);
    this.theme = new Theme(this.root);
    this.stop = new AbortController();
    this.retheme = () => {
      const theme = new Theme(this.root);
      if (theme.key === this.theme.key) return;
      this.theme = theme;
      ontheme();
    };
    for (const type of ["pointerdown", "keydown"])
      this.root.addEventListener(type, () => {
        isPointing = type === "pointerdown";
      });
    addEventListener("resize", this.retheme, { signal: this.stop.signal });
  }

  /**
   * Keys pressed in this root, or with nothing else on the page in focus; and a clicker's, from any of its controls.
   * @param {(event: Aimed<KeyboardEvent>) => void} handle
   */
  onKey(handle) {
    const listen = (/** @type {KeyboardEvent} */ key) => {
      const event = /** @type {Aimed<KeyboardEvent>} */ (key);
      const { target } = event;
      const isClicker =
        CLICKER_KEYS.includes(event.key) &&
        target.matches("input, select, button, a") &&
        !target.closest("dialog, [role=dialog]");
      if (isClicker || this.root.contains(target) || target.contains(this.root)) handle(event);
    };
    addEventListener("keydown", listen, { signal: this.stop.signal });
  }

  /** Back to the top of the page that this root is on. */
  scrollPageUp() {
    for (let node = this.root; node; node = node.parentElement) node.scrollTop = 0;
  }

  close() {
    this.stop.abort();
    this.root.remove();
  }
}

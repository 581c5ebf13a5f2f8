// What the player and the comparison share: a themed root that takes the keyboard and fills its screen.

import { element } from "./dom.js";
import { Theme } from "./theme.js";

export const CLICKER_KEYS = ["PageUp", "PageDown"];

export class ThemedRoot {
  /** @param {HTMLElement} parent @param {string} name @param {() => void} ontheme */
  constructor(parent, name, ontheme) {
    this.root = element(`div.root.${name}`, { "data-testid": name, tabindex: -1 });
    parent.append(this.root);
    this.theme = new Theme(this.root);
    this.stop = new AbortController();
    this.retheme = () => {
      const theme = new Theme(this.root);
      if (theme.key === this.theme.key) return;
      this.theme = theme;
      ontheme();
    };
    // A clicked button gives up the focus, so that Space plays instead of pressing it again.
    this.root.addEventListener("click", ({ detail, target }) => {
      if (detail && target.closest(".pl-button")) this.root.focus({ preventScroll: true });
    });
    // So does a list that was chosen from by pointer, or a clicker's arrows would go on choosing.
    let isPointing = false;
    for (const type of ["pointerdown", "keydown"])
      this.root.addEventListener(type, () => {
        isPointing = type === "pointerdown";
      });
    this.root.addEventListener("change", ({ target }) => {
      if (isPointing && target.matches("select")) this.root.focus({ preventScroll: true });
    });
    // The root's colour has a transition of 1 ms, only so that a change of theme fires this.
    this.root.addEventListener("transitionend", (event) => event.target === this.root && this.retheme());
    addEventListener("resize", this.retheme, { signal: this.stop.signal });
  }

  /**
   * Keys pressed in this frame, or with nothing else on the page in focus; and a clicker's, from any of its controls.
   * @param {(event: KeyboardEvent) => void} handle
   */
  onKey(handle) {
    const listen = (event) => {
      const { target } = event;
      const isClicker =
        CLICKER_KEYS.includes(event.key) &&
        target.matches("input, select, button, a") &&
        !target.closest("dialog, [role=dialog]");
      if (isClicker || this.root.contains(target) || target.contains(this.root)) handle(event);
    };
    addEventListener("keydown", listen, { signal: this.stop.signal });
  }

  /** Back to the top of the page that this frame is on. */
  scrollPageUp() {
    for (let node = this.root; node; node = node.parentElement) node.scrollTop = 0;
  }

  close() {
    this.stop.abort();
    this.root.remove();
  }
}

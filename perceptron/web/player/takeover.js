// While the player covers the page: the page is out of the keyboard's reach, and lends the controls it marks.

import { element } from "../shared/dom.js";

export class Takeover {
  /** Holds the page's `[data-present]` elements. */
  panel = element("div.borrowed.only-presenting", { hidden: "" });
  /** @type {{home: Comment, seat: HTMLElement}[]} a seat's content goes home, even if the page has replaced it */
  #loans = [];
  /** @type {(() => void)[]} */
  #undos = [];

  /** @param {HTMLElement} root what covers the page */
  constructor(root) {
    this.root = root;
    this.observer = new MutationObserver((changes) => {
      if (changes.some(({ target }) => !root.contains(target) || this.panel.contains(target))) this.#follow();
    });
  }

  begin() {
    this.#follow();
    this.observer.observe(document.body, { childList: true, subtree: true });
  }

  end() {
    this.observer.disconnect();
    for (const undo of this.#undos.splice(0)) undo();
    for (const { home, seat } of this.#loans.splice(0)) home.replaceWith(...seat.childNodes);
    this.panel.replaceChildren();
  }

  #follow() {
    this.#borrow();
    for (let node = this.root; node.parentElement && node !== document.body; node = node.parentElement) {
      for (const sibling of node.parentElement.children) if (sibling !== node) this.#override(sibling, "inert", true);
      if (node.tabIndex >= 0) this.#override(node, "tabIndex", -1);
    }
  }

  #borrow() {
    for (const { home, seat } of this.#loans) if (!home.isConnected) seat.remove();
    for (const control of document.querySelectorAll("[data-present]")) {
      if (this.root.contains(control)) continue;
      const home = document.createComment("");
      control.replaceWith(home);
      this.#loans.push({ home, seat: this.panel.appendChild(element("div", {}, control)) });
    }
    this.panel.hidden = !this.panel.querySelector("[data-present] > *");
  }

  /** Until the end. @param {Element} node @param {"inert" | "tabIndex"} property @param {unknown} value */
  #override(node, property, value) {
    const old = Reflect.get(node, property);
    if (old === value) return;
    Reflect.set(node, property, value);
    this.#undos.push(() => Reflect.set(node, property, old));
  }
}

// A row for each epoch. It follows the player, and a click on a row goes there.

import { firstWhere } from "../replay/recording.js";
import { element, fill } from "../shared/dom.js";
import { whole } from "../shared/format.js";

export class EpochTable {
  /** @type {HTMLElement} */ current;

  /** @param {string} name @param {(update: number) => void} seek */
  constructor(name, seek) {
    this.root = element("div.table", { tabindex: 0, role: "group", "aria-label": name });
    this.seek = seek;
  }

  /** @param {Int32Array} epochs @param {Int32Array} ends their last updates @param {[string, (row: number) => string][]} columns */
  load(epochs, ends, columns) {
    this.epochs = epochs;
    this.rows = Array.from(epochs, (epoch, row) => {
      const cells = [epoch ? whole(epoch) : "start", ...columns.map(([, write]) => write(row))];
      return element("tr", { onclick: () => this.seek(ends[row]) }, ...cells.map((text) => element("td", {}, text)));
    });
    const names = ["epoch", ...columns.map(([name]) => name)];
    const head = element("thead", {}, element("tr", {}, ...names.map((name) => element("th", {}, name))));
    fill(this.root, element("table", {}, head, element("tbody", {}, ...this.rows)));
    this.current = undefined;
  }

  /** @param {number} epoch how many have gone by, with the part of the current one */
  point(epoch) {
    const { epochs, root } = this;
    const row = this.rows[firstWhere(epochs.length - 1, (index) => epochs[index] >= epoch)];
    if (row === this.current) return;
    this.current?.removeAttribute("aria-current");
    row.setAttribute("aria-current", "true");
    this.current = row;
    root.scrollTop = row.offsetTop - root.clientHeight / 2;
  }
}

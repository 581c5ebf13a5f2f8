// The tab owns the work. It keeps the last value that the server worked out, and every action since.
// work/journal.py is the other end.

import { recall, remember } from "../shared/tab-storage.js";

/**
 * @typedef {{key: string, work: string | null, clock: number, parcels: string[]}} Kept
 * @typedef {"" | "typing" | "live"} Hold what an entry waits for: nothing, the visitor to move on, or an idle server
 * @typedef {object} Entry
 * @property {number} number
 * @property {string} action
 * @property {any[]} values
 * @property {Hold} hold
 * @property {string} [content] a small file's, as base64
 */

/** @returns {Kept} */
function fresh() {
  const key = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))));
  return { key, work: null, clock: 0, parcels: [] };
}

export class Journal {
  /** @type {Kept} */
  kept = recall("kept") ?? fresh();
  /** What was being typed when the page was left counts as typed. @type {Entry[]} */
  entries = (recall("entries") ?? []).map((/** @type {Entry} */ entry) => ({ ...entry, hold: "" }));
  /** Whether all of it fitted into the tab's storage. */
  isSafe = true;
  /** Each control's last entry in this visit. @type {Map<string, number>} */
  #latest = new Map();

  /** A held entry gives way to its control's next one. @param {string} action @param {any[]} values @param {Hold} hold */
  record(action, values, hold = "") {
    const last = this.entries.at(-1);
    if (last?.hold && last.action === action) this.entries.pop();
    else if (last) last.hold = "";
    const entry = { number: Math.max(this.kept.clock, this.entries.at(-1)?.number ?? 0) + 1, action, values, hold };
    this.entries.push(entry);
    this.#latest.set(action, entry.number);
    this.write();
    return /** @type {Entry} */ (entry);
  }

  /** @param {Hold} [hold] only an entry that waits for this @returns {boolean} whether one was waiting */
  release(hold) {
    const last = this.entries.at(-1);
    if (!last?.hold || (hold && last.hold !== hold)) return false;
    last.hold = "";
    return true;
  }

  /** @returns {boolean} whether something was being typed */
  cancelTyping() {
    if (this.entries.at(-1)?.hold !== "typing") return false;
    this.#latest.delete(this.entries.pop().action);
    this.write();
    return true;
  }

  /** The entries that the server may have. */
  get ready() {
    return this.entries.filter((entry) => !entry.hold);
  }

  /** The number of the last of them. */
  get clock() {
    return this.ready.at(-1)?.number ?? this.kept.clock;
  }

  /** Whether a control is newer than a picture of the work at that clock. @param {string} action @param {number} seen */
  isAhead(action, seen) {
    return (this.#latest.get(action) ?? 0) > seen;
  }

  /** An answer that is out of date changes nothing. @param {Omit<Kept, "key">} answer */
  commit({ work, clock, parcels }) {
    if (clock < this.kept.clock) return;
    this.kept = { key: this.kept.key, work, clock, parcels };
    this.isSafe = remember("kept", this.kept);
    this.entries = this.entries.filter((entry) => entry.number > clock);
    if (this.isSafe) remember("entries", this.entries);
  }

  write() {
    if (!this.kept.work) remember("kept", this.kept);
    remember("entries", this.entries);
  }

  /** For work that can't be read, once the visitor agrees. */
  discard() {
    Object.assign(this, { kept: fresh(), entries: [] });
    this.write();
  }
}

// Carries the journal to the server until it is answered, and the answers back into the tab's storage.

import { Journal } from "./journal.js";
import { ParcelStore } from "./parcel-store.js";

/**
 * @typedef {object} Answer
 * @property {string} session
 * @property {number | null} answers the message's number; null from a session that has had none
 * @property {string} [missing] a parcel or a file that the server needs first
 * @property {boolean} [unreadable]
 * @property {string} [work] @property {number} clock @property {string[]} parcels
 * @property {Record<string, string>} sealed
 */

const SMALL_FILE = 400_000; // bytes; such a file is in the journal itself, so even a reload can't cut it off
const PATIENCE = 1500; // milliseconds, and one more for each hundred bytes

/** @param {Blob} file @returns {Promise<string | undefined>} */
const base64 = (file) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.toString().split("base64,")[1] ?? (file.size ? undefined : ""));
    reader.readAsDataURL(file);
  });

export class Courier {
  journal = new Journal();
  /** @type {(message: string) => void} */
  post = () => {};
  /** Called when there is work that the tab could not store. */
  onunsafe = () => {};
  /** Whether the server does nothing until it hears from the tab. */
  isAwaited = true;
  #store = new ParcelStore(this.journal.kept.parcels);
  #number = Date.now();
  #answered = 0;
  #due = 0;
  #patience = PATIENCE;
  #shown = 0;
  #session = "";
  #delivered = 0;
  #committing = Promise.resolve();
  /** @type {Map<string, Promise<string | undefined>>} by ticket */
  #files = new Map();
  /** @type {Set<string>} the files and parcels that go with the next message */
  #wanted = new Set();
  /** @type {Set<string>} */
  #lost = new Set();
  /** @type {import("./journal.js").Entry[]} */
  #downloads = [];

  /** @param {string} action @param {any[]} [values] @param {import("./journal.js").Hold} [hold] */
  act(action, values = [], hold = "") {
    const { journal } = this;
    const before = journal.clock;
    const entry = journal.record(action, values, hold === "live" && this.#shown >= before ? "" : hold);
    if (journal.clock > before) this.send();
    return entry;
  }

  /** The visitor has moved on from what they were typing or dragging. */
  release() {
    if (this.journal.release()) this.send();
  }

  /** @param {string} action @param {string} name @param {Blob} file @param {number} most bytes; a larger one is only named */
  async upload(action, name, file, most) {
    const ticket = `file ${Math.random()}`;
    const content = file.size > most ? undefined : base64(file);
    if (content) {
      this.#files.set(ticket, content);
      this.#wanted.add(ticket);
    }
    const entry = this.act(action, [{ name, size: file.size, language: navigator.language, ticket }]);
    if (file.size > SMALL_FILE) return;
    entry.content = await content;
    this.journal.write();
  }

  /** @param {string} action */
  download(action) {
    this.#downloads.push(this.act(action));
  }

  /** Whether leaving the page now would cut an upload off. */
  get isUploading() {
    return this.journal.entries.some((entry) => this.#files.has(entry.values[0]?.ticket) && !entry.content);
  }

  get isUnanswered() {
    return this.#answered < this.#number;
  }

  get isOverdue() {
    return this.isUnanswered && Date.now() > this.#due;
  }

  /** Whether the page shows the work after every action. */
  get isSettled() {
    return !this.isUnanswered && !this.isAwaited && this.#shown >= this.journal.clock;
  }

  /** @param {boolean} [again] the last message was lost, so wait longer for this one */
  async send(again = false) {
    const number = again ? this.#number : ++this.#number;
    this.#due = Infinity;
    /** @type {Record<string, Record<string, string>>} */
    const large = { files: {}, sealed: {} };
    // More would pass the size that the server takes, and it asks for the rest.
    for (const name of [...this.#wanted].slice(0, 2)) {
      const entry = this.journal.entries.find((entry) => entry.values[0]?.ticket === name);
      const content = await (entry ? (entry.content ?? this.#files.get(name)) : this.#store.fetch(name));
      if (content === undefined) this.#lost.add(name);
      else large[entry ? "files" : "sealed"][name] = content;
    }
    if (number < this.#number) return; // a later call takes over
    this.#wanted.clear();
    const { key, work } = this.journal.kept;
    const entries = this.journal.ready.map(({ number, action, values }) => ({ number, action, values }));
    const [holds, lost, delivered] = [[...this.#store.names], [...this.#lost], this.#delivered];
    const message = JSON.stringify({ number, key, work, entries, holds, lost, delivered, ...large }, wellFormed);
    this.#patience = again ? 2 * this.#patience : PATIENCE + message.length / 100;
    this.#due = Date.now() + this.#patience;
    this.post(message);
  }

  /** @param {Answer} answer */
  receive(answer) {
    const { session, answers, missing, work } = answer;
    const isRestarted = this.#session && session !== this.#session;
    const isNews = isRestarted || (answers ?? 0) > this.#answered;
    if (isRestarted) {
      const cutOff = this.#downloads.filter((entry) => entry.number <= this.journal.kept.clock);
      this.#downloads = this.#downloads.filter((entry) => !cutOff.includes(entry));
      for (const { action } of cutOff) this.download(action);
    }
    this.#session = session;
    this.#answered = Math.max(this.#answered, answers ?? 0);
    this.isAwaited = !work;
    if (missing && !this.isUnanswered) this.#wanted.add(missing);
    if (isNews && (!answers || this.#wanted.has(missing ?? ""))) this.send();
    if (work && answer.clock >= this.journal.kept.clock) this.#keep({ ...answer, work });
  }

  /** The journal lets go of an action only once all that it led to is stored. @param {Answer & {work: string}} answer */
  #keep(answer) {
    const stored = this.#store.keep(answer.sealed, answer.parcels).then(
      () => true,
      () => false,
    );
    this.#committing = this.#committing.then(async () => {
      const isStored = await stored;
      this.journal.commit(answer);
      const tickets = this.journal.entries.map((entry) => entry.values[0]?.ticket);
      for (const ticket of this.#files.keys()) if (!tickets.includes(ticket)) this.#files.delete(ticket);
      if (answer.clock && !(isStored && this.journal.isSafe)) this.onunsafe();
    });
  }

  /**
   * A page has been shown to its end.
   * @template {{number: number}} Download @param {number} seen @param {Download[]} downloads
   * @returns {Download[]} those that are new
   */
  shown(seen, downloads) {
    const fresh = downloads.filter(({ number }) => number > this.#delivered);
    this.#delivered = Math.max(this.#delivered, ...fresh.map(({ number }) => number));
    this.#downloads = this.#downloads.filter(({ number }) => number > seen);
    this.#shown = Math.max(this.#shown, seen);
    if (seen >= this.journal.clock && this.journal.release("live")) this.send();
    return fresh;
  }
}

/** A box's length limit can cut an emoji in half, which is no text. @param {string} _ @param {unknown} value */
const wellFormed = (_, value) => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value);

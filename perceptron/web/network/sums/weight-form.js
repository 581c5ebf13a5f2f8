// The starting weights, written as each neuron's formula, with a box to type in for each.
// A box outlives the runs that its neighbours start, so that typing is never interrupted.

import { element, fill } from "../../shared/dom.js";
import { decimal } from "../decimals.js";
import { inputsInto, nameOf, sizesOf } from "../names.js";

/** @typedef {import("../names.js").Part} Part */

class Box {
  /** The weight as the last run had it. */
  #given = "";
  /** What Python has last been told, or has told. */
  #agreed = "";

  /** @param {Part} part @param {string} name @param {(typed: Part & {text: string}) => void} send */
  constructor(part, name, send) {
    this.part = part;
    this.send = send;
    this.root = element("input.weight-box", {
      type: "text",
      "aria-label": part.input === null ? `Starting ${name}` : `Starting weight ${name}`,
      autocomplete: "off",
      spellcheck: "false",
      enterkeyhint: "done",
      onfocus: () => this.root.select(),
      oninput: () => this.#write(this.root.value),
      onblur: () => this.commit(),
      onkeydown: (event) => {
        if (event.key === "Enter") this.commit();
        if (event.key !== "Escape") return;
        event.stopPropagation(); // it would stop a presentation
        this.#write(this.#agreed);
        this.root.blur();
      },
    });
  }

  /** @param {string} text */
  #write(text) {
    if (this.root.value !== text) this.root.value = text;
    this.root.style.width = `${Math.min(14, Math.max(3, text.length)) + 1.2}ch`;
  }

  /** @param {number} weight @param {boolean} canEdit */
  show(weight, canEdit) {
    const text = decimal(weight, 4);
    this.root.readOnly = !canEdit;
    if (text === this.#given) return;
    const isSelected = this.root === document.activeElement && this.root.selectionEnd > this.root.selectionStart;
    if (this.root.value === this.#agreed) this.#write(text);
    if (isSelected) this.root.select();
    this.#given = this.#agreed = text;
    this.root.ariaInvalid = null;
  }

  commit() {
    const text = this.root.value.trim();
    if (!text) this.#write(this.#agreed);
    if (!text || text === this.#agreed) return;
    this.#write(text);
    this.#agreed = text;
    this.root.ariaInvalid = String(!/^[+−–-]?\s*[\d.,/]+(e[+−-]?\d+)?$/i.test(text));
    this.send({ ...this.part, text });
  }
}

export class WeightForm {
  /** @type {Box[]} */
  #boxes = [];
  #name = "";
  root = element("div.weight-form");

  /** @param {(typed: Part & {text: string}) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {NetworkRecording} run @param {Part[]} parts neurons, or single weights @param {boolean} canEdit */
  show(run, parts, canEdit) {
    const name = JSON.stringify([
      parts,
      sizesOf(run),
      run.layers.map(({ activation }) => activation),
      run.rule.biasMode,
    ]);
    if (name !== this.#name) {
      this.commit();
      [this.#name, this.#boxes] = [name, []];
      fill(
        this.root,
        ...parts.map((part) => (part.input === undefined ? this.#formula(run, part) : this.#single(run, part))),
      );
    }
    this.root.hidden = !parts.length;
    for (const box of this.#boxes)
      box.show(run.start[run.place(box.part.layer, box.part.neuron, box.part.input)], canEdit);
  }

  commit() {
    for (const box of this.#boxes) box.commit();
  }

  /** @param {NetworkRecording} run @param {Part} part */
  #box(run, part) {
    this.#boxes.push(new Box(part, nameOf(sizesOf(run), part), this.send));
    return this.#boxes.at(-1).root;
  }

  /** @param {NetworkRecording} run @param {Part} part */
  #single(run, part) {
    return element("p", {}, element("b", {}, "At the start"), element("span", {}, this.#box(run, part)));
  }

  /** @param {NetworkRecording} run @param {Part} part */
  #formula(run, { layer, neuron }) {
    const [sizes, inputs] = [sizesOf(run), inputsInto(run, layer)];
    const terms = inputs.map((input, index) => {
      const source = input === null ? "" : `×\u202f${nameOf(sizes, { layer: layer - 1, neuron: input })}`;
      return element(
        "span",
        {},
        this.#box(run, { layer, neuron, input }),
        source,
        index < inputs.length - 1 ? " +" : ")",
      );
    });
    const sum = element("span", {}, element("span", {}, `${run.layers[layer].activation}(`), ...terms);
    return element("p", {}, element("b", {}, `${nameOf(sizes, { layer, neuron })} =`), sum);
  }
}

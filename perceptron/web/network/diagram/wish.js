// The hidden layers that the visitor last asked for. Clicks come faster than runs, and each must build on the last.

export class Wish {
  /** @type {number[][]} */
  #asked = [];
  /** @type {number[]} */
  #trained = [];

  /** @param {(hidden: number[]) => void} send @param {() => void} onchange */
  constructor(send, onchange) {
    this.send = send;
    this.onchange = onchange;
  }

  get hidden() {
    return this.#asked.at(-1) ?? this.#trained;
  }

  get isGranted() {
    return String(this.hidden) === String(this.#trained);
  }

  /** @param {number[]} hidden of a new run */
  arrived(hidden) {
    const place = this.#asked.map(String).lastIndexOf(String(hidden));
    // A shape that nobody asked for here came from Undo or from the settings, and wins.
    this.#asked = place < 0 && String(hidden) !== String(this.#trained) ? [] : this.#asked.slice(place + 1);
    this.#trained = hidden;
  }

  /** Without its last neuron, a layer goes. @param {number} layer @param {1 | -1} by */
  resize(layer, by) {
    this.#ask(this.hidden.map((size, index) => (index === layer ? size + by : size)).filter(Boolean));
  }

  /** @param {1 | -1} by @param {number} first the width of a first layer */
  deepen(by, first) {
    this.#ask(by > 0 ? [...this.hidden, this.hidden.at(-1) ?? first] : this.hidden.slice(0, -1));
  }

  /** @param {number[]} hidden */
  #ask(hidden) {
    this.#asked.push(hidden);
    this.onchange();
    this.send(hidden);
  }

  /** The server has answered every click, so a shape that hasn't come was refused. */
  giveUp = () => {
    if (this.#asked.splice(0).length) this.onchange();
  };
}

// A network's diagram, sums and code, kept in step with one another and with the player.

import { Diagram } from "./diagram/diagram.js";
import { sizesOf } from "./names.js";
import { SumsCard } from "./sums/card.js";
import { NetworkCode } from "./sums/code.js";
import { Known } from "./sums/known.js";
import { phasesOf, Unfolding } from "./sums/unfolding.js";

/**
 * @typedef {import("./names.js").Part} Part
 * @typedef {{isOn: boolean, predicts: boolean, asking: boolean, playing: boolean}} State
 */

const READABLE = 150; // milliseconds between changes of the sums while playing

export class NetworkPanels {
  /** @type {NetworkRecording} */ run;
  #unfolding = new Unfolding();
  #code = new NetworkCode();
  #diagram;
  #card;
  /** The neuron or weight whose sums are open. @type {Part | undefined} */
  #chosen;
  /** The neuron last chosen, which then comes first in its layer. @type {Part | undefined} */
  #first;
  /** @type {{known?: Known, state: State} | undefined} */
  #shown;
  #row = 0;
  #writtenAt = 0;

  /**
   * @param {object} player
   * @param {Send} player.send
   * @param {(part?: Part) => boolean} player.focus shows a neuron's response in the main plot
   * @param {(bring?: "sums") => void} player.refresh calls `show` again
   * @param {import("../replay/transport.js").Transport} player.transport
   */
  constructor({ send, focus, refresh, transport }) {
    this.refresh = refresh;
    const choose = (/** @type {Part} */ part) => {
      this.#chosen = part;
      if (part) this.#first = { layer: part.layer, neuron: part.neuron };
      refresh(part ? "sums" : undefined);
    };
    const chooseRow = (/** @type {number} */ row) => {
      this.#row = row;
      refresh();
    };
    const open = (/** @type {string} */ stage) => {
      transport.pause();
      this.#unfolding.open(stage);
      choose(undefined);
    };
    const turn = (/** @type {1 | -1} */ direction) => {
      if (this.#unfolding.at < 0 && direction > 0) open("forward");
      else transport.step(this.run.updates ? "update" : "row", direction);
    };
    this.#diagram = new Diagram({ reshape: (hidden) => send("hidden", hidden), choose, enlarge: focus });
    this.#card = new SumsCard(this.#unfolding, {
      choose,
      chooseRow,
      open,
      turn,
      type: (typed) => send("weight", typed),
      refresh: () => refresh(),
    });
    this.diagram = this.#diagram.root;
    this.arithmetic = this.#card.root;
    this.code = this.#code.root;
    this.observer = new ResizeObserver(() => this.#write());
    for (const card of [this.arithmetic, this.code]) this.observer.observe(card);
  }

  /**
   * @param {NetworkRecording} run @param {Theme} theme
   * @param {{canEdit?: boolean}} options
   */
  load(run, theme, { canEdit = false }) {
    const shape = (/** @type {typeof run} */ each) => `${sizesOf(each)} ${each.rule.biasMode}`;
    if (this.run && shape(run) !== shape(this.run)) this.#chosen = this.#first = undefined;
    if (run !== this.run) {
      this.#shown = undefined;
      this.#code.load(run);
    }
    this.run = run;
    this.#card.load(run, theme, canEdit);
    this.#diagram.load(run, theme, canEdit);
  }

  /** @param {NetworkMoment} moment @param {State} state */
  #arrive(moment, state) {
    const name = `${this.run.payload.id} ${moment.update} ${moment.kind === "unchanged" ? moment.rows : ""}`;
    this.#unfolding.arrive(name, phasesOf(this.run.layers.length, moment.kind), state);
  }

  /** While an update unfolds, the plot waits for its last stage. @param {NetworkMoment} moment @param {State} state */
  waits(moment, state) {
    this.#arrive(moment, state);
    return this.#unfolding.isBefore;
  }

  /** @param {NetworkMoment} moment @param {State} state */
  show(moment, state) {
    this.#arrive(moment, state);
    const row = Math.min(this.#row, moment.rows.length - 1);
    const known = moment.kind === "start" ? undefined : new Known(moment, row, this.#unfolding);
    this.#shown = { known, state };
    this.#write();
  }

  #write() {
    if (!this.#shown) return;
    const { known, state } = this.#shown;
    const { playing, isOn } = state;
    const isDue = !playing || performance.now() - this.#writtenAt > READABLE;
    if (isDue) this.#writtenAt = performance.now();
    if (isDue && (!playing || this.arithmetic.clientHeight)) {
      this.#card.show(known, { chosen: this.#chosen, first: this.#first, isPresented: isOn, playing });
      this.#code.show(known);
    }
    this.#diagram.show(playing ? undefined : known, this.#chosen, this.#card.worked);
  }

  /** @param {Float64Array} weights */
  draw(weights) {
    this.#diagram.draw(weights);
  }

  /** Once an update is unfolded, steps go through its phases. @param {string} by @param {number} direction */
  step(by, direction) {
    if (by === "epoch") return false;
    if (this.#unfolding.at >= 0) this.#chosen = undefined;
    if (!this.#unfolding.step(direction)) return false;
    this.refresh("sums");
    return true;
  }

  get spoken() {
    return this.#card.spoken;
  }

  close() {
    this.#card.form.commit();
    this.observer.disconnect();
    this.#diagram.close();
  }
}

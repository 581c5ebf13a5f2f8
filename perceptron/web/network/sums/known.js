// What may be shown of a moment. The diagram, the sums and the code all ask here, so none gives an answer away.

/**
 * @typedef {import("./unfolding.js").Phase} Phase
 * @typedef {import("../names.js").Part} Part
 */

export class Known {
  /**
   * @param {NetworkMoment} moment @param {number} row its place in the moment's batch
   * @param {{phases: Phase[], at: number, isAsked: boolean}} unfolding
   */
  constructor(moment, row, { phases, at, isAsked }) {
    this.moment = moment;
    this.row = row;
    this.phases = phases;
    this.at = at < 0 ? phases.length : at;
    /** @type {Phase | undefined} none when the whole update is shown */
    this.phase = phases[at];
    this.isAsked = isAsked;
    this.name = `${moment.update} ${moment.rows[row]} ${at} ${isAsked}`;
  }

  /** @param {string} stage @param {number} [layer] @returns {"told" | "asked" | "later"} */
  state(stage, layer) {
    const at = this.phases.findIndex((phase) => phase.stage === stage && phase.layer === layer);
    return at < 0 || at > this.at ? "later" : at === this.at && this.isAsked ? "asked" : "told";
  }

  /** The layer whose weights this phase works with. */
  get wiresInUse() {
    const { stage, layer } = this.phase ?? {};
    return stage === "forward" ? layer : stage === "backward" ? layer + 1 : undefined;
  }

  /** Undefined until its turn, and NaN while it is asked for. @param {Part} part @param {"output" | "delta"} name */
  value({ layer, neuron }, name) {
    const state = this.state(name === "output" ? "forward" : "backward", layer);
    if (state === "later") return undefined;
    return state === "asked" ? Number.NaN : this.moment.values[this.row].layers[layer][name][neuron];
  }
}

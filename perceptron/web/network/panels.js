// The cards beside a network's plot: its diagram, and the sums of one update.

import { element } from "../shared/dom.js";

export class NetworkPanels {
  diagram = element("section.card");
  arithmetic = element("section.card.arithmetic");
  code = element("section.card.code", { hidden: "" });
  spoken = "";

  /** @param {{send: Send, focus: (neuron?: Focus) => boolean, refresh: (front?: string) => void}} hooks */
  constructor(hooks) {
    this.hooks = hooks;
  }

  /** @param {NetworkRecording} _run @param {Theme} _theme @param {{canEdit?: boolean}} _options */
  load(_run, _theme, _options) {}

  /** @param {NetworkMoment} _moment @param {{isOn: boolean, predicts: boolean, asking: boolean, playing: boolean}} _state */
  show(_moment, _state) {}

  /** @param {Float64Array} _weights */
  draw(_weights) {}

  /** @param {Stride} _by @param {number} _direction */
  step(_by, _direction) {
    return false;
  }

  close() {}
}

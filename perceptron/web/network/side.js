// What the player has only under a network: its cards, the neuron in focus, and the way through the layers.

import { GLIDE_SECONDS } from "../replay/transport.js";
import { Details } from "./details.js";
import { NetworkPanels } from "./panels.js";
import { Depth } from "./pictures/depth.js";
import { Scores } from "./scores.js";

export class NetworkSide {
  /** @type {Focus | undefined} */ focus;
  update = 0;

  /**
   * @param {Viewer} viewer @param {Send} send @param {(update: number) => void} seek
   * @param {(seconds?: number) => void} refresh brings every panel to the timeline's place
   * @param {import("../replay/transport.js").Transport} transport
   */
  constructor(viewer, send, seek, refresh, transport) {
    this.refresh = refresh;
    this.details = new Details(send);
    this.depth = new Depth(() => viewer.invalidate());
    this.scores = new Scores(seek, refresh);
    this.panels = new NetworkPanels({
      send,
      transport,
      focus: (neuron) => {
        const shows = Boolean(viewer.picture.showsNeurons);
        this.focus = shows ? neuron : undefined;
        if (viewer.target) viewer.target.focus = this.focus;
        viewer.invalidate();
        return shows;
      },
      refresh: (front) => {
        if (front) this.scores.bringForward(front);
        refresh(GLIDE_SECONDS);
      },
    });
    const { diagram, arithmetic, code } = this.panels;
    diagram.classList.add("pl-network-diagram");
    this.cards = [diagram, this.scores.root, arithmetic, code];
  }

  /** @param {NetworkRecording} run @param {Theme} theme @param {{canEdit?: boolean, canDetail?: boolean}} options */
  load(run, theme, options) {
    if (!(this.focus?.neuron < run.layers[this.focus?.layer]?.size)) this.focus = undefined;
    this.run = run;
    this.canDetail = options.canDetail;
    this.depth.load(run.hidden.length);
    this.scores.load(run, theme);
    if (!run.updates) this.scores.bringForward("sums");
    this.panels.load(run, theme, options);
  }

  /**
   * @param {NetworkMoment} moment @param {Timeline} timeline
   * @param {{isOn: boolean, predicts: boolean, asking: boolean, playing: boolean}} state
   * @param {number} epoch how many have gone by @param {boolean} flows too fast for the sums to be read
   */
  show(moment, timeline, state, epoch, flows) {
    if (flows && moment.update !== this.update) this.scores.bringForward();
    this.update = moment.update;
    this.scores.point(Math.min(epoch, this.run.epochs));
    this.panels.show(moment, state);
    if (this.canDetail && !state.playing) this.details.follow(this.run, timeline);
    else this.details.close();
  }

  /** @param {Stride} by @param {number} direction @returns {boolean} whether the step went to another stage of this update */
  unfold(by, direction) {
    if (by !== "epoch") this.scores.bringForward("sums");
    return this.panels.step(by, direction);
  }

  /** @param {Timeline} timeline @param {Stride} by @param {number} direction @returns {boolean} whether the step was taken here */
  stepExactly(timeline, by, direction) {
    if (!this.canDetail || !this.run.updates || !this.details.step(this.run, timeline, by, direction)) return false;
    this.refresh(GLIDE_SECONDS);
    return true;
  }

  close() {
    for (const part of [this.details, this.depth, this.scores, this.panels]) part.close();
  }
}

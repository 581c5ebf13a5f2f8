// How far one update has unfolded: forward layer by layer, the error, δ back layer by layer, then the changes.

/** @typedef {{stage: "forward" | "error" | "backward" | "change", layer?: number}} Phase */

/** @param {number} layers @param {string} kind of a moment @returns {Phase[]} */
export function phasesOf(layers, kind) {
  const each = [...Array(layers).keys()];
  /** @type {Phase[]} */
  const looking = [
    ...each.map((layer) => /** @type {Phase} */ ({ stage: "forward", layer })),
    { stage: "error", layer: layers - 1 },
  ];
  const back = each.toReversed().map((layer) => /** @type {Phase} */ ({ stage: "backward", layer }));
  return kind === "update" ? [...looking, ...back, { stage: "change" }] : kind === "start" ? [] : looking;
}

export class Unfolding {
  /** @type {Phase[]} */
  phases = [];
  /** The place among the phases; −1 shows the whole update at once. */
  at = -1;
  /** Whether this phase's answers are kept back. */
  isAsked = false;
  /** Whether the class is predicting this update. The presenter reveals its last phase, as that moves the plot. */
  #isQuiz = false;
  #predicts = false;
  #name = "";
  /** The direction of a step that was left to the timeline. */
  #passedOn = 0;

  get #last() {
    return this.phases.length - 1;
  }

  /** Whether the weights have yet to change. */
  get isBefore() {
    return this.at >= 0 && this.at < this.#last;
  }

  /** @param {string} name of the moment @param {Phase[]} phases @param {{predicts: boolean, asking: boolean, playing: boolean}} state */
  arrive(name, phases, { predicts, asking, playing }) {
    this.#predicts = predicts;
    const [direction, isSame] = [this.#passedOn, name === this.#name];
    const isRevealed = isSame && this.#isQuiz && !asking;
    const staysOpen = this.at >= 0 && !playing && (direction !== 0 || isRevealed);
    if (isSame && asking === this.#isQuiz && !playing) return;
    this.#passedOn = 0;
    [this.#name, this.phases, this.#isQuiz, this.isAsked] = [name, phases, asking, asking];
    const isFromEnd = direction < 0 || isRevealed;
    this.at = phases.length && (asking || staysOpen) ? (isFromEnd ? this.#last : 0) : -1;
  }

  /** A step of the transport. @param {number} direction @returns {boolean} whether it stayed within this update */
  step(direction) {
    const asksAgain = this.#predicts && !this.#isQuiz && direction < 0 && this.at === this.#last;
    const isTaken = this.at >= 0 && !asksAgain && this.#move(direction);
    this.#passedOn = isTaken ? 0 : direction;
    return isTaken;
  }

  /** @param {number} direction */
  #move(direction) {
    const beats = this.#isQuiz ? 2 : 1; // a question, then its answer
    const beat = beats * this.at + Number(this.#isQuiz && !this.isAsked) + direction;
    if (beat < 0 || beat > beats * this.#last) return false;
    [this.at, this.isAsked] = [Math.floor(beat / beats), this.#isQuiz && beat % 2 === 0];
    return true;
  }

  /** While the class predicts, nothing ahead can be opened. @param {string} [stage] none for the whole */
  offers(stage) {
    const first = this.phases.findIndex((phase) => phase.stage === stage);
    return stage ? first >= 0 && (!this.#isQuiz || first <= this.at) : !this.#isQuiz;
  }

  /** Asked for again, a stage goes on to its next layer. @param {string} [stage] none for the whole */
  open(stage) {
    const isWithin = [this.at, this.at + 1].every((at) => stage && this.phases[at]?.stage === stage);
    const at = isWithin && !this.#isQuiz ? this.at + 1 : this.phases.findIndex((phase) => phase.stage === stage);
    if (this.offers(stage) && at !== this.at) [this.at, this.isAsked] = [at, false];
  }
}

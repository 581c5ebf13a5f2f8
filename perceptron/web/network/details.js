// A long run's payload holds a sample of its updates. The app sends any other, exactly, when it is wanted.

const WAIT_MILLISECONDS = 120; // so that a scrub asks once

export class Details {
  #timer = 0;
  /** @type {{run: NetworkRecording, update: number}} */
  #asked;

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
  }

  /** Asks for the update that is sought or in view, and for its neighbours. @param {NetworkRecording} run @param {Timeline} timeline */
  follow(run, timeline) {
    const update = timeline.sought ?? timeline.update;
    const isHeld = [-1, 0, 1].every((by) => run.holdsExactly(Math.max(0, Math.min(run.updates, update + by))));
    this.close();
    if (isHeld || (run === this.#asked?.run && update === this.#asked.update)) return;
    this.#timer = setTimeout(() => {
      this.#asked = { run, update };
      this.send("detail", update);
    }, WAIT_MILLISECONDS);
  }

  /**
   * A step goes to the very next update or epoch's end, and waits there if that isn't held.
   * @param {NetworkRecording} run @param {Timeline} timeline @param {Stride} by @param {number} direction
   * @returns {boolean} whether the step has to wait
   */
  step(run, timeline, by, direction) {
    const [from, stride] = [timeline.sought ?? timeline.update, by === "epoch" ? run.frames.looksPerEpoch : 1];
    const strides = (direction > 0 ? Math.floor : Math.ceil)(from / stride) + direction;
    const to = Math.max(0, Math.min(run.updates, stride * strides));
    if (run.holdsExactly(to) && !timeline.sought) return false;
    if (run.holdsExactly(to)) timeline.seek(to);
    else timeline.sought = to;
    return true;
  }

  close() {
    clearTimeout(this.#timer);
  }
}

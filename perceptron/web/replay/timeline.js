// A place in a run, and the ways to move it.

import { firstWhere } from "./recording.js";

const MOST_UPDATES_PLAYED = 300; // a longer run plays by epoch, if it has enough of them
const FEWEST_EPOCHS_PLAYED = 30;

/** @typedef {Pick<Recording, "count" | "updates" | "updateAt" | "epochAt" | "unchangedAfter"> & Partial<Pick<NetworkRecording, "stepsByRow" | "stopsAmong">> & {record?: Pick<Unit, "stopped" | "epochs">}} Counted */

export class Timeline {
  /** @type {number | undefined} the update that was asked for, while it isn't held */
  sought;

  /** @param {Counted} run a recording, or anything that counts frames as one does */
  constructor(run) {
    this.run = run;
    this.frame = 0;
    this.look = 0;
    const frames = Array.from({ length: run.count + 1 }, (_, frame) => frame);
    this.epochEnds = frames.filter((frame) => frame === run.count || run.epochAt(frame) !== run.epochAt(frame + 1));
    this.playsByEpoch = run.count > MOST_UPDATES_PLAYED && this.epochEnds.length > FEWEST_EPOCHS_PLAYED;
    this.stops = run.stopsAmong?.(frames, this.epochEnds) ?? (this.playsByEpoch ? this.epochEnds : frames);
  }

  get update() {
    return this.run.updateAt(this.frame);
  }

  get atEnd() {
    return this.frame === this.run.count;
  }

  /** @param {number} frame @param {number} [look] @returns {boolean} whether it moved */
  go(frame, look = 0) {
    const old = [this.frame, this.look];
    this.sought = undefined;
    this.frame = Math.max(0, Math.min(this.run.count, frame));
    this.look = Math.max(0, Math.min(look, this.run.unchangedAfter(this.frame)));
    return old[0] !== this.frame || old[1] !== this.look;
  }

  /** To this update, or the next one that is held. @param {number} update @param {number} [look] */
  seek(update, look = 0) {
    const frame = firstWhere(this.run.count, (frame) => this.run.updateAt(frame) >= update);
    const moved = this.go(frame, look);
    if (this.update > update) this.sought = update;
    return moved;
  }

  /** @param {Stride} by @param {number} direction @returns {boolean} whether it moved */
  step(by, direction) {
    const { frame, look, epochEnds } = this;
    if (by === "epoch") {
      const end = direction > 0 ? epochEnds.find((end) => end > frame) : epochEnds.findLast((end) => end < frame);
      return end === undefined ? direction < 0 && this.go(0) : this.go(end);
    }
    const wanted = look + direction;
    if (by === "row" && wanted >= 0 && wanted <= this.run.unchangedAfter(frame)) return this.go(frame, wanted);
    if (direction > 0) return !this.atEnd && this.go(frame + 1);
    return this.go(frame - 1, by === "row" && frame ? Infinity : 0);
  }
}

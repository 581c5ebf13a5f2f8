// Graph paper on the input plane, or the input line, for the layers to bend.

import { valueAt } from "./isolines.js";
import { boundaryLines, pathOf } from "./marks.js";

const LINES = 17; // each way
const LEAST_STEP = 3; // pixels; nearer samples of a line aren't drawn

export class InputGrid {
  /** @param {NetworkRecording} run @param {number} work that a frame may spend on it */
  constructor(run, work) {
    const { plane } = run.payload.network;
    const isLine = run.plane === "line";
    const every = isLine ? 16 : Math.max(1, Math.floor((run.affordable(work, 2, 177) - 1) / (LINES - 1)));
    const size = every * (LINES - 1) + 1;
    /** @type {(first: number, stride: number) => number[]} */
    const line = (first, stride) => Array.from({ length: size }, (_, i) => first + i * stride);
    const pairs = Array.from({ length: LINES }, (_, i) => [line(i * every, size), line(i * every * size, 1)]);
    this.run = run;
    this.size = size;
    this.lines = isLine ? [line(0, 1)] : pairs.flat();
    this.sheet = run.lattice(plane.ranges, size, plane);
  }

  /** For each class, the parts of the lines that lie in its region. @param {(place: number) => number[]} toPixels */
  paths(toPixels) {
    const { run, sheet } = this;
    const paths = run.payload.classes.map(() => new Path2D());
    const pathAt = (/** @type {number} */ place) => paths[Math.max(0, run.winner(sheet.lastNets, place))];
    for (const line of this.lines) {
      let [path, drawn] = [pathAt(line[0]), toPixels(line[0])];
      path.moveTo(drawn[0], drawn[1]);
      for (const place of line) {
        const [next, at] = [pathAt(place), toPixels(place)];
        const isNear = Math.abs(at[0] - drawn[0]) + Math.abs(at[1] - drawn[1]) < LEAST_STEP;
        if (isNear && next === path && place !== line.at(-1)) continue;
        path.lineTo(at[0], at[1]);
        if (next !== path) next.moveTo(at[0], at[1]);
        [path, drawn] = [next, at];
      }
    }
    return paths;
  }

  /** The curved boundary of the input plane, wherever the layers have carried it. @param {Float64Array[]} carried @param {View} view */
  boundary(carried, view) {
    const lines = boundaryLines(this.run, this.sheet, this.size);
    return pathOf(lines, (at) => view.project(carried.map((column) => valueAt(column, this.size, at))));
  }
}

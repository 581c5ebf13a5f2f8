// The way from the inputs to hidden space: where the rows and a grid on the input plane are, at any depth.

import { dot } from "../../plot/geometry.js";
import { combine } from "../forward.js";
import { extent } from "./marks.js";

/**
 * @typedef {import("../forward.js").Sheet} Sheet
 * @typedef {(sheet: Sheet) => Float64Array[]} Placing a column for each axis
 */

/**
 * A layer before the last, seen along the rows' main directions and stretched to fill a box.
 * @param {NetworkRecording} run @param {number} depth @param {Sheet[]} fitted what must fit @param {number[][]} box @returns {Placing}
 */
export function stage(run, depth, fitted, box) {
  const { directions } = run.payload.network.stages[depth];
  const along = box.map(([from, to], axis) => {
    /** @type {number[]} */
    const direction = directions[axis];
    const [low, high] = extent(fitted.flatMap((sheet) => extent(combine(sheet.seenAt(depth), direction, 0))));
    const scale = high - low > 1e-9 * Math.sqrt(dot(direction, direction)) ? (to - from) / (high - low) : 0;
    return { weights: direction.map((part) => part * scale), constant: (from + to - (low + high) * scale) / 2 };
  });
  return (sheet) => along.map(({ weights, constant }) => combine(sheet.seenAt(depth), weights, constant));
}

/** It slows down at each layer. @param {number} share */
export const eased = (share) => share * share * (3 - 2 * share);

/** @param {number} depth in layers, and parts of one @param {(depth: number) => Placing} placingAt @returns {Placing} */
export function partWay(depth, placingAt) {
  const [whole, share] = [Math.floor(depth), eased(depth % 1)];
  const from = placingAt(whole);
  if (!share) return from;
  const to = placingAt(whole + 1);
  return (sheet) => {
    const ends = to(sheet);
    return from(sheet).map((column, axis) => combine([column, ends[axis]], [1 - share, share], 0));
  };
}

/** A box about the middle of some ranges. @param {number[][]} ranges @param {number[]} shares of each that it takes */
export const within = (ranges, shares) =>
  ranges.map(([low, high], axis) => [-1, 1].map((end) => (low + high + end * shares[axis] * (high - low)) / 2));

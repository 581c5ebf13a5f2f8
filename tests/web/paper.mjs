// Answers from pencil and paper.

import assert from "node:assert/strict";
import { Recording } from "../../perceptron/web/replay/recording.js";

export const near = (found, wanted, within = 1e-9) =>
  assert.ok(Math.abs(found - wanted) <= within, `${found} is not ${wanted}`);

/** The shoelace formula. */
export function area(polygon) {
  const cross = ([x, y], i) => x * polygon.at(i - 1)[1] - y * polygon.at(i - 1)[0];
  return Math.abs(polygon.map(cross).reduce((sum, each) => sum + each, 0)) / 2;
}

/** AND from zero weights at rate 1, where a tie gives 1: the start, and the five updates of two epochs. */
export const AND_WEIGHTS = ["0,0,0", "0,0,-1", "1,1,0", "1,1,-1", "1,0,-2", "2,1,-1"];

export function andRun({ rule, rows, frames, unit, terms } = {}) {
  const inputs = Float64Array.of(0, 0, 1, 0, 1, 1, 1, 0, 1, 1, 1, 1);
  const held = { count: 5, unbroken: 5, looksPerEpoch: 4, looks: [0, 3, 4, 5, 7], rowsEach: 1 };
  const changes = { rows: Int32Array.of(0, 3, 0, 1, 3), values: { delta: [-1, 1, -1, -1, 1] } };
  const record = { code: 1, start: [0, 0, 0], rounding: [1e-14, 1e-14, 1e-14], updates: 5, epochs: 2 };
  const step = { low: 0, cut: 0, deadBand: 0, tie: "positive", curve: [0, 1, 1] };
  const payload = {
    names: ["x1", "x2"],
    terms,
    rule: { ...step, rate: 1, batch: 1, order: "file", biasMode: "learned", ...rule },
    rows: { shown: 4, training: 4, inputs, codes: [0, 0, 0, 1], orders: Int32Array.of(0, 1, 2, 3), ...rows },
    units: [{ ...record, frames: { ...held, ...changes, ...frames }, ...unit }],
  };
  return new Recording(payload, 0);
}

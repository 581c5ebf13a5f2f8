import assert from "node:assert/strict";
import { test } from "node:test";
import { firstWhere, unpack } from "../../perceptron/web/replay/recording.js";
import { AND_WEIGHTS, andRun, near } from "./paper.mjs";

const FRAMES = [0, 1, 2, 3, 4, 5];
const weights = (...values) => Float64Array.from(values);

test("packed arrays are unpacked wherever they stand", () => {
  const json = '{"a": [{"kind": "i4", "base64": "AQAAAP////8="}], "b": {"kind": "f8", "base64": "AAAAAAAA+D8="}}';
  assert.deepEqual(unpack(json), { a: [Int32Array.of(1, -1)], b: Float64Array.of(1.5) });
});

test("the search finds the first index, or the count", () => {
  for (let count = 0; count < 9; count++)
    for (let first = 0; first < 11; first++) {
      const found = firstWhere(count, (index) => index >= first);
      assert.equal(found, Math.min(first, count));
    }
});

test("the updates add up to the table on paper", () => {
  const run = andRun();
  assert.deepEqual(
    FRAMES.map((frame) => run.weightsAt(frame).join()),
    AND_WEIGHTS,
  );
  assert.deepEqual(
    FRAMES.slice(1).map((frame) => run.epochAt(frame)),
    [1, 1, 2, 2, 2],
  );
  assert.deepEqual(
    FRAMES.map((frame) => run.unchangedAfter(frame)),
    [0, 2, 0, 0, 1, 0],
  );
});

test("a fixed bias stays, and the rate scales each change", () => {
  const run = andRun({ rule: { biasMode: "fixed", rate: 0.5 }, unit: { start: [0, 0, -3] } });
  assert.equal(run.weightsAt(5).join(), "1,0.5,-3");
});

test("a thinned run goes on from the weights that come with each held update", () => {
  const held = { count: 2, unbroken: 1, sampled: [5], sampledStarts: weights(1, 0, -2), looks: [0, 7] };
  const run = andRun({ frames: { ...held, rows: Int32Array.of(0, 3), values: { delta: [-1, 1] } } });
  assert.deepEqual([run.updateAt(2), run.weightsAt(2).join(), run.unchangedAfter(1)], [5, AND_WEIGHTS[5], 0]);
});

test("a moment has the sums of its row, whether or not it updates", () => {
  const [update, look] = [andRun().moment(4, 0), andRun().moment(4, 1)];
  assert.deepEqual([update.kind, update.rows, update.before.join()], ["update", [1], "1,1,-1"]);
  assert.deepEqual(update.values, [{ net: 0, output: 1, target: 0, error: -1, delta: -1 }]);
  assert.deepEqual([look.kind, look.rows, look.before.join()], ["unchanged", [2], "1,0,-2"]);
  assert.deepEqual(look.values, [{ net: -1, output: 0, target: 0, error: 0 }]);
});

test("0.1 + 0.2 − 0.3 is a tie, which each tie rule reads in its own way", () => {
  const wrong = (tie) => andRun({ rule: { tie } }).wrong(weights(0.1, 0.2, -0.3));
  assert.deepEqual(["positive", "negative", "neither", null].map(wrong), [[], [3], [3], []]);
  assert.deepEqual(andRun({ rule: { tie: "neither" } }).wrong(weights(0, 0, 0)), [0, 1, 2, 3]);
  assert.ok(andRun().gap(weights(0.1, 0.2, -0.299999), 3) > 0);
});

test("the dead band holds its own edge", () => {
  const run = andRun({ rule: { deadBand: 0.5 } });
  assert.deepEqual(
    [0, 1, 2, 3].map((row) => run.gap(weights(1, 0.25, -0.5), row)),
    [0, 0, 0, 0.75],
  );
});

test("a smooth output is read between the samples of its curve, and past them", () => {
  const run = andRun({ rule: { smooth: true, reach: 2, curve: [0, 0, 0, 1, 2] } });
  for (const net of [-7, -0.5, 0, 0.25, 2, 9]) near(run.output(net), Math.max(0, net));
});

test("a boundary on scaled inputs is written in the user's units", () => {
  // With inputs (a − 10) / 2 and (b − 1) / 4, the net 4·x1 + 2·x2 + 1 is 2a + 0.5b − 19.5.
  const axes = [2, 4].map((scale, column) => ({ column, scale }));
  const run = andRun({ terms: { axes, origin: [-5, -0.25, 1] } });
  assert.deepEqual(run.inUserUnits(weights(4, 2, 1)), { slopes: [2, 0.5], constant: -19.5 });
});

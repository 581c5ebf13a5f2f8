import assert from "node:assert/strict";
import { test } from "node:test";
import { boardRanges, evenly, holdsPoints, onBoard } from "../../perceptron/web/plot/ranges.js";

const SQUARE = [0, 1].map(() => [0, 10]);
const drawn = (...points) => onBoard({ axes: SQUARE.map((range) => ({ range })), points }, [{}, {}]);

test("axes of like size get one scale, about their middles", () => {
  assert.deepEqual(evenly(SQUARE, [800, 400]).flat(), [-5, 15, 0, 10]);
});

test("axes of unlike size are left, or widened as far as the grids reach", () => {
  assert.deepEqual(evenly(SQUARE, [2000, 400]), SQUARE);
  assert.deepEqual(evenly(SQUARE, [2000, 400], true).flat(), [-5.5, 15.5, 0, 10]);
});

test("the board stays put while it shows every point, and when it is empty", () => {
  for (const axes of [drawn(), drawn([1, 1]), drawn([-4, 9], [14, 0])])
    assert.deepEqual(boardRanges(axes, [800, 400]).flat(), [-5, 15, 0, 10]);
});

test("points drawn on a wide plot all show on a narrow one", () => {
  const axes = drawn([-4, 9], [14, 0]);
  const [[left, right], [bottom, top]] = boardRanges(axes, [400, 400]);
  assert.equal(holdsPoints(SQUARE, axes), false);
  assert.ok(left < -4 && right > 14 && bottom < 0 && top > 10);
  assert.ok(Math.abs(right - left - (top - bottom)) < 1e-9);
});

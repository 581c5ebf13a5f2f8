import "./fakes.mjs";
import assert from "node:assert/strict";
import { test } from "node:test";
import { Contour } from "../../perceptron/web/plot/contour.js";
import { area, near } from "./paper.mjs";

const RANGES = [0, 1].map(() => [-2, 2]);
const VIEW = { ranges: RANGES, project: ([x, y]) => [10 * x, -10 * y] };
const covered = (path) => path.shapes.reduce((sum, shape) => sum + area(shape), 0) / 100;

function sampled(value, size = 81) {
  const tick = (i) => -2 + (4 * i) / (size - 1);
  const values = Array.from({ length: size ** 2 }, (_, i) => value(tick(i % size), tick(Math.floor(i / size))));
  return new Contour(values, { size, range: RANGES }, VIEW);
}

test("a straight boundary is one segment, in pixels", () => {
  const { area, segments } = Contour.linear(([x, y]) => x + y - 2, VIEW).region();
  assert.deepEqual(
    segments.map((ends) => ends.map(([x, y]) => `${x},${y}`).sort()),
    [["0,-20", "20,0"]],
  );
  near(covered(area), 2);
});

test("a circle has its area and its length", () => {
  const { area, segments } = sampled((x, y) => x * x + y * y).region(-1.5, -1);
  const length = segments.reduce((sum, [a, b]) => sum + Math.hypot(a[0] - b[0], a[1] - b[1]), 0) / 10;
  near(covered(area), 1.5 * Math.PI, 0.01);
  near(length, 2 * Math.PI * Math.sqrt(1.5), 0.01);
});

test("x runs fastest", () => {
  for (const [x] of sampled((x) => x - 1.01)
    .region()
    .segments.flat())
    near(x, 10.1);
});

test("a flat value covers all or nothing, and has no edge", () => {
  const [inside, outside] = [1, -1].map((side) => sampled(() => 3, 5).region(0, side));
  assert.deepEqual([covered(inside.area), covered(outside.area), inside.segments, outside.segments], [16, 0, [], []]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { isolines, valueAt, walls } from "../../perceptron/web/network/pictures/isolines.js";

const SIZE = 21;
const lattice = (axes, value) =>
  Float64Array.from({ length: SIZE ** axes }, (_, i) =>
    value(...Array.from({ length: axes }, (_, axis) => Math.floor(i / SIZE ** axis) % SIZE)),
  );

test("a circle is one closed line, at its radius", () => {
  const lines = isolines(lattice(2, (x, y) => Math.hypot(x - 10, y - 10)), SIZE, 6.3);
  assert.equal(lines.length, 1);
  assert.deepEqual(lines[0][0], lines[0].at(-1));
  for (const [x, y] of lines[0]) assert.ok(Math.abs(Math.hypot(x - 10, y - 10) - 6.3) < 0.03);
});

test("a straight line runs whole from edge to edge", () => {
  const values = lattice(2, (x, y) => y - x / 2 - 3.25);
  const [line, ...others] = isolines(values, SIZE);
  assert.deepEqual(others, []);
  assert.deepEqual([line[0][0], line.at(-1)[0]].sort(), [0, 20]);
  for (const place of line) assert.ok(Math.abs(valueAt(values, SIZE, place)) < 1e-12);
});

test("a ball's wall lies at its radius, and has its area", () => {
  const faces = walls([lattice(3, () => 7), lattice(3, (x, y, z) => Math.hypot(x - 10, y - 10, z - 10))], SIZE);
  let area = 0;
  for (const { corners } of faces) {
    for (const corner of corners) assert.ok(Math.abs(Math.hypot(...corner.map((value) => value - 10)) - 7) < 0.1);
    const [u, v] = [0, 1].map((i) => corners[i].map((value, j) => corners[i + 2][j] - value));
    area += Math.hypot(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]) / 2;
  }
  assert.ok(Math.abs(area / (4 * Math.PI * 49) - 1) < 0.03);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { box, centreOf, clip, cutSolid, rectangle, triangulate } from "../../perceptron/web/plot/geometry.js";
import { area, near } from "./paper.mjs";

const SQUARE = rectangle([0, 2], [0, 2]);
const CUBE = box([0, 1, 2].map(() => [0, 1]));
const apart = (a, b) => Math.hypot(...a.map((value, j) => value - b[j]));

test("a line cuts a corner off a square", () => {
  const { kept, cuts } = clip(SQUARE, ([x, y]) => x + y - 1);
  assert.equal(area(kept), 3.5);
  assert.deepEqual(cuts.map(String), ["1,0", "0,1"]);
});

test("a line that misses keeps all or nothing", () => {
  assert.deepEqual(
    clip(SQUARE, ([x]) => x + 1),
    { kept: SQUARE, cuts: [] },
  );
  assert.deepEqual(
    clip(SQUARE, ([x]) => x - 3),
    { kept: [], cuts: [] },
  );
});

test("the two sides of any line make up the square", () => {
  for (let angle = 0; angle < 7; angle += 0.1) {
    const side = (sign) => clip(SQUARE, ([x, y]) => sign * (x * Math.cos(angle) + y * Math.sin(angle) - 0.7)).kept;
    near(area(side(1)) + area(side(-1)), 4);
  }
});

test("the middle section of a cube is a regular hexagon, in order", () => {
  const { faces, section } = cutSolid(CUBE, ([x, y, z]) => x + y + z - 1.5);
  assert.deepEqual([faces.length, section.length], [7, 6]);
  for (const [i, corner] of section.entries()) near(apart(corner, section.at(i - 1)), Math.SQRT1_2);
  near(apart(centreOf(section), [0.5, 0.5, 0.5]), 0);
});

test("a plane through three corners gives a triangle, and one that misses gives none", () => {
  const section = (level) => cutSolid(CUBE, ([x, y, z]) => x + y + z - level).section;
  assert.deepEqual(section(1).map(String).sort(), ["0,0,1", "0,1,0", "1,0,0"]);
  assert.deepEqual(section(4), []);
});

test("axes of very different sizes give the same section", () => {
  const sizes = [1e-6, 1, 1e9];
  const plane = (at) => at[0] / sizes[0] + at[1] + at[2] / sizes[2] - 1.5;
  assert.equal(cutSolid(box(sizes.map((size) => [0, size])), plane).section.length, 6);
});

test("triangles cover their polygons", () => {
  const { x, y, i, j, k } = triangulate([SQUARE, [[9, 9]], rectangle([5, 8], [0, 2])]);
  const areas = i.map((_, n) => area([i[n], j[n], k[n]].map((corner) => [x[corner], y[corner]])));
  assert.deepEqual(areas, [2, 2, 3, 3]);
});

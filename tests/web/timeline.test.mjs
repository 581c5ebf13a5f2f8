import assert from "node:assert/strict";
import { test } from "node:test";
import { Timeline } from "../../perceptron/web/replay/timeline.js";
import { andRun } from "./paper.mjs";

function walk(timeline, by, direction) {
  const places = [];
  while (timeline.step(by, direction)) places.push(`${timeline.frame}+${timeline.look}`);
  return places.join(" ");
}

const counted = (count, epochAt, updateAt = Number) => ({ count, epochAt, updateAt, unchangedAfter: () => 0 });

for (const [by, there, back] of [
  ["row", "1+0 1+1 1+2 2+0 3+0 4+0 4+1 5+0", "4+1 4+0 3+0 2+0 1+2 1+1 1+0 0+0"],
  ["update", "1+0 2+0 3+0 4+0 5+0", "4+0 3+0 2+0 1+0 0+0"],
  ["epoch", "2+0 5+0", "2+0 0+0"],
])
  test(`stepping by ${by} goes to the end and back`, () => {
    const timeline = new Timeline(andRun());
    assert.equal(walk(timeline, by, 1), there);
    assert.ok(timeline.atEnd);
    assert.equal(walk(timeline, by, -1), back);
  });

test("a place outside the run becomes the nearest one in it", () => {
  const timeline = new Timeline(andRun());
  assert.deepEqual([timeline.go(-3), timeline.go(1, 99), timeline.look], [false, true, 2]);
  assert.deepEqual([timeline.seek(99), timeline.update], [true, 5]);
});

test("seeking an update that isn't held finds the next one that is", () => {
  const timeline = new Timeline(counted(3, Number, (frame) => [0, 1, 10, 20][frame]));
  timeline.seek(2);
  assert.equal(timeline.update, 10);
});

test("only a long run of many epochs plays by epoch", () => {
  const stops = (count, each) => new Timeline(counted(count, (frame) => Math.ceil(frame / each))).stops.length - 1;
  assert.deepEqual([stops(300, 5), stops(400, 5), stops(400, 100)], [300, 80, 400]);
});

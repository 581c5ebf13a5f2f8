import assert from "node:assert/strict";
import { test } from "node:test";
import { decimal, isWrittenInFull } from "../../perceptron/web/network/decimals.js";
import { along, layOut, wireAt } from "../../perceptron/web/network/diagram/layout.js";
import { Wish } from "../../perceptron/web/network/diagram/wish.js";
import { nameOf } from "../../perceptron/web/network/names.js";
import { phasesOf, Unfolding } from "../../perceptron/web/network/sums/unfolding.js";

const BOX = { width: 420, height: 200, em: 14, left: 24, right: 24 };

test("numbers are written to a count of decimals, and keep what matters", () => {
  const cases = [
    [0.7513650695523157, 9, "0.75136507"],
    [0.33181222783, 3, "0.332"],
    [-0.008724561965, 4, "−0.0087"],
    [0.0000123456789, 4, "0.000012"],
    [1.23456789e-9, 4, "1.2e−9"],
    [0.99995612345, 4, "0.999956"],
    [0.12345, 2, "0.12345"],
    [0.1 + 0.2, 9, "0.3"],
    [1234.56789123, 2, "1234.57"],
    [-0, 4, "0"],
    [Infinity, 4, "too large"],
  ];
  for (const [value, decimals, text] of cases) assert.equal(decimal(value, decimals), text);
  assert.ok(isWrittenInFull(0.1 + 0.2, 4) && !isWrittenInFull(1 / 3, 10));
});

test("neurons and weights have the names of the table of steps", () => {
  assert.equal(nameOf([2, 3, 1], { layer: 0, neuron: 2, input: 1 }), "x₂\u202f→\u202fh₃");
  assert.equal(nameOf([2, 3, 3, 2], { layer: 1, neuron: 0 }), "h₂.₁");
  assert.equal(nameOf([2, 3, 1], { layer: 1, neuron: 0, input: null }), "bias of y");
});

test("in any shape the neurons stay inside, apart and large enough, and each can be brought into view", () => {
  for (const sizes of [[1, 1], [2, 2, 1], [2, 8, 8, 1], [64, 32, 10], [2, ...Array(6).fill(128), 1]])
    for (const share of [0, 0.5, 1]) {
      const wanted = sizes.map((size) => Math.round(share * (size - 1)));
      layOut(sizes, wanted, BOX).columns.forEach(({ tiles }, index) => {
        assert.ok(tiles.some(({ neuron }) => neuron === wanted[index]));
        tiles.forEach(({ x, y, reach }, slot) => {
          assert.ok(reach >= 7 && x > reach && x + reach < BOX.width && y > reach && y + reach <= BOX.height);
          assert.ok(!slot || y - tiles[slot - 1].y > 2 * reach);
        });
      });
    }
});

test("a pointer finds the wire that it is on, and none beside them", () => {
  const layout = layOut([3, 4, 2], [], BOX);
  for (const wire of layout.wires) assert.equal(wireAt(layout, ...along(wire, 0.13)), wire);
  assert.equal(wireAt(layout, 100, 0), undefined);
});

function wishing(hidden) {
  const sent = [];
  const wish = new Wish((asked) => sent.push(asked.join()), () => {});
  wish.arrived(hidden);
  return [wish, sent];
}

test("clicks build on one another, whichever runs arrive between them", () => {
  const [wish, sent] = wishing([2]);
  wish.resize(0, 1);
  wish.arrived([2]);
  wish.resize(0, 1);
  wish.arrived([3]);
  wish.deepen(1, 4);
  wish.resize(1, -1);
  assert.deepEqual([sent, wish.isGranted], [["3", "4", "4,4", "4,3"], false]);
  wish.arrived([4, 3]);
  assert.ok(wish.isGranted);
});

test("a layer goes with its last neuron", () => {
  const [wish, sent] = wishing([3, 1, 2]);
  wish.resize(1, -1);
  wish.deepen(-1);
  wish.deepen(-1);
  wish.deepen(1, 4);
  assert.deepEqual(sent, ["3,2", "3", "", "4"]);
});

test("a shape from elsewhere wins, and one that never comes is forgotten", () => {
  const [wish] = wishing([2]);
  wish.resize(0, 1);
  wish.arrived([8, 8]);
  assert.deepEqual(wish.hidden, [8, 8]);
  wish.resize(0, 1);
  wish.giveUp();
  assert.deepEqual(wish.hidden, [8, 8]);
});

/** Presses a clicker as the player would pass it on, and lists what is shown. */
function pressed(directions, { predicts = false, opened } = {}) {
  const [unfolding, place] = [new Unfolding(), { update: 1, predicts, asking: false, playing: false }];
  const arrive = () => unfolding.arrive(String(place.update), phasesOf(1, "update"), place);
  arrive();
  unfolding.open(opened);
  return directions.map((direction) => {
    if (!unfolding.step(direction)) {
      if (!predicts || place.asking === direction < 0) place.update += direction;
      place.asking = predicts && !place.asking;
    }
    arrive();
    return `${place.update} ${unfolding.phases[unfolding.at]?.stage ?? "all"}${unfolding.isAsked ? "?" : ""}`;
  });
}

test("steps go by whole updates until one is unfolded, and then by its phases", () => {
  assert.deepEqual(pressed([1, -1]), ["2 all", "1 all"]);
  const shown = pressed([1, 1, 1, 1, -1], { opened: "forward" });
  assert.deepEqual(shown, ["1 error", "1 backward", "1 change", "2 forward", "1 change"]);
});

test("a class is asked each phase before it is shown, and going back retraces that", () => {
  const there = ["forward", "error", "backward", "change"].flatMap((stage) => [`2 ${stage}?`, `2 ${stage}`]);
  const shown = pressed([...Array(9).fill(1), ...Array(8).fill(-1)], { predicts: true });
  assert.deepEqual(shown, [...there, "3 forward?", ...there.toReversed()]);
});

test("while a question is open, nothing ahead of it can be opened", () => {
  const unfolding = new Unfolding();
  unfolding.arrive("1", phasesOf(2, "update"), { asking: true, playing: false });
  for (const stage of [undefined, "forward", "error", "backward", "change"]) unfolding.open(stage);
  assert.deepEqual([unfolding.at, unfolding.isAsked], [0, true]);
});

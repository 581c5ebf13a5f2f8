import assert from "node:assert/strict";
import { test } from "node:test";
import * as format from "../../perceptron/web/shared/format.js";

const written = (slopes, constant, edge = 0, agrees = () => true) =>
  format.equation(slopes, constant, ["a", "b", "c"].slice(0, slopes.length), edge, agrees);

test("numbers are written as on a blackboard", () => {
  const values = [0.1 + 0.2, -0, -1.5, 1 / 3, 123.456, 123.4567, 2e-5, -3e7, Number.NaN, Infinity];
  const texts = ["0.3", "0", "−1.5", "0.3333", "123.456", "123.5", "2e−5", "−3e7", "too large", "too large"];
  assert.deepEqual(
    values.map((value) => format.number(value)),
    texts,
  );
  assert.deepEqual([-2, 2].map(format.operand), ["(−2)", "2"]);
  assert.deepEqual([format.whole(1234567), format.subscripted("w", 9)], ["1,234,567", "w₁₀"]);
});

test("only a perfect score is 100%", () => {
  assert.deepEqual([0, 2 / 3, 0.99999, 1].map(format.percent), ["0%", "66.7%", "99.9%", "100%"]);
});

test("a user's text is shortened, and stays text", () => {
  assert.deepEqual([format.shorten("abcd", 4), format.shorten("abcde", 4)], ["abcd", "abc…"]);
  assert.equal(format.plain("<b>&lt;"), "&lt;b&gt;&amp;lt;");
});

test("a boundary is written with its slope and intercept where it has them", () => {
  assert.equal(written([2, -4], 6), "2·a − 4·b + 6 = 0  ·  slope\u00a00.5, intercept\u00a01.5");
  assert.equal(written([-2, 0], 6), "−2·a + 6 = 0  ·  upright at a = 3");
  assert.equal(written([2], 0, 0.5), "2·a = 0.5  ·  a = 0.25");
  assert.equal(written([1, 0, -1], -1), "1·a − 1·c − 1 = 0");
  assert.equal(written([0, 0], -1), "No boundary: the net is −1 everywhere.");
});

test("a boundary gets the digits that keep every row on its side", () => {
  const agrees = ([slope], constant) => slope * 1000.1234 + constant < 0 && slope * 1000.1236 + constant > 0;
  assert.equal(written([1], -1000.12351, 0, agrees), "1·a − 1000.1235 = 0  ·  a = 1000.1235");
});

import { newTab, storage } from "./fakes.mjs";
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Journal } from "../../perceptron/web/page/journal.js";

const listed = (entries) => entries.map(({ number, action, values }) => `${number} ${action} ${values}`);

function journalOf(...actions) {
  const journal = new Journal();
  for (const [action, value, hold] of actions) journal.record(action, [value], hold);
  return journal;
}

beforeEach(newTab);

test("typing is one entry, held until the visitor moves on", () => {
  const journal = journalOf(["rate", "0", "typing"], ["rate", "0.5", "typing"]);
  assert.deepEqual([journal.ready, journal.clock, journal.release("live")], [[], 0, false]);
  journal.record("bias", ["none"]);
  assert.deepEqual(listed(journal.ready), ["1 rate 0.5", "2 bias none"]);
});

test("a reload keeps the key and every entry, typed ones too", () => {
  const { kept } = journalOf(["seed", 1], ["rate", "0.5", "typing"]);
  const reloaded = new Journal();
  assert.deepEqual([reloaded.kept.key, listed(reloaded.ready)], [kept.key, ["1 seed 1", "2 rate 0.5"]]);
});

test("each tab has its own key of 32 bytes", () => {
  const keys = [new Journal(), new Journal()].map(({ kept }) => atob(kept.key));
  assert.deepEqual([keys[0].length, keys[0] === keys[1]], [32, false]);
});

test("an answer replaces the entries that it covers, and a late one changes nothing", () => {
  const journal = journalOf(["a", 1], ["b", 2], ["c", 3]);
  journal.commit({ work: "after b", clock: 2, parcels: [] });
  journal.commit({ work: "after a", clock: 1, parcels: [] });
  for (const each of [journal, new Journal()])
    assert.deepEqual([each.kept.work, listed(each.entries)], ["after b", ["3 c 3"]]);
  assert.deepEqual([journal.isAhead("b", 2), journal.isAhead("c", 2)], [false, true]);
});

test("when an answer doesn't fit, the storage keeps the entries that led to it", () => {
  const journal = journalOf(["a", 1]);
  storage.isFull = true;
  journal.commit({ work: "after a", clock: 1, parcels: [] });
  assert.deepEqual([journal.isSafe, listed(new Journal().entries)], [false, ["1 a 1"]]);
});

test("discarding leaves nothing for a reload", () => {
  const journal = journalOf(["a", 1], ["b", 2]);
  journal.commit({ work: "damaged", clock: 1, parcels: [] });
  journal.discard();
  assert.deepEqual([new Journal().kept.work, new Journal().entries], [null, []]);
});

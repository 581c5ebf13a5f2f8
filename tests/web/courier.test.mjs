import { newTab } from "./fakes.mjs";
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { Courier } from "../../perceptron/web/page/courier.js";
import { ParcelStore } from "../../perceptron/web/page/parcel-store.js";

/** A courier with a fake store, the messages that it posts, and a way to answer the last of them. */
function connect({ mock }, keep = async () => {}) {
  newTab();
  mock.method(ParcelStore.prototype, "keep", keep);
  mock.method(ParcelStore.prototype, "fetch", async (name) => ({ table: "sealed table" })[name]);
  const [courier, posted] = [new Courier(), []];
  courier.post = (message) => posted.push(JSON.parse(message));
  function answer(news) {
    courier.receive({ session: "first", answers: posted.at(-1).number, parcels: [], sealed: {}, ...news });
    return pause();
  }
  return { courier, posted, answer };
}

const actions = (message) => message.entries.map(({ action }) => action).join("");

test("an action goes with every message until it is answered", async (t) => {
  const { courier, posted, answer } = connect(t);
  courier.act("a");
  courier.act("b");
  await answer({ work: "after b", clock: 2 });
  assert.equal(courier.isSettled, false);
  courier.shown(2, []);
  assert.equal(courier.isSettled, true);
  courier.act("c");
  assert.deepEqual([posted.map(actions), posted[2].work], [["a", "ab", "c"], "after b"]);
});

test("a dragged slider sends its first value, and its latest once the page has caught up", (t) => {
  const { courier, posted } = connect(t);
  for (const value of [1, 2, 3]) courier.act("rate", [value], "live");
  courier.shown(1, []);
  assert.deepEqual(
    posted.map(({ entries }) => entries.flatMap(({ values }) => values)),
    [[1], [1, 3]],
  );
});

test("a lost message is sent again under its number, with twice the patience", (t) => {
  let now = 0;
  t.mock.method(Date, "now", () => now);
  const { courier, posted } = connect(t);
  const isOverdueAt = (time) => {
    now = time;
    return courier.isOverdue;
  };
  courier.act("a");
  assert.deepEqual([1400, 1600].map(isOverdueAt), [false, true]);
  courier.send(true);
  assert.deepEqual([4500, 4700].map(isOverdueAt), [false, true]);
  assert.deepEqual(posted[1], posted[0]);
});

test("a restarted server gets the work, and the download that it cut off", async (t) => {
  const { courier, posted, answer } = connect(t);
  courier.download("d");
  await answer({ work: "after d", clock: 1 });
  await answer({ session: "second", answers: null });
  assert.deepEqual([posted.at(-1).work, actions(posted.at(-1))], ["after d", "d"]);
});

test("a download is delivered once", (t) => {
  const { courier } = connect(t);
  assert.deepEqual(
    [1, 2].map(() => courier.shown(1, [{ number: 1 }]).length),
    [1, 0],
  );
});

test("a parcel that the server lacks is sent, or else named as lost", async (t) => {
  const { courier, posted, answer } = connect(t);
  courier.act("a");
  for (const missing of ["table", "gone"]) await answer({ missing });
  assert.deepEqual([posted[1].sealed, posted[2].sealed, posted[2].lost], [{ table: "sealed table" }, {}, ["gone"]]);
});

test("an action stays in the journal until its parcels are stored", async (t) => {
  let finish;
  const writing = new Promise((resolve) => (finish = resolve));
  const { courier, answer } = connect(t, () => writing);
  courier.act("a");
  await answer({ work: "after a", clock: 1 });
  assert.equal(courier.journal.entries.length, 1);
  await pause(0, finish());
  assert.equal(courier.journal.entries.length, 0);
});

test("a full disk brings a warning", async (t) => {
  const { courier, answer } = connect(t, () => Promise.reject(new Error("full")));
  courier.onunsafe = t.mock.fn();
  courier.act("a");
  await answer({ work: "after a", clock: 1 });
  assert.equal(courier.onunsafe.mock.callCount(), 1);
});

test("a file travels with its action, and one past the limit is only named", async (t) => {
  const { courier, posted } = connect(t);
  for (const most of [3, 2]) await pause(0, await courier.upload("u", "a.csv", new Blob(["1,2"]), most));
  assert.deepEqual(
    posted.map(({ files }) => Object.values(files).map(atob)),
    [["1,2"], []],
  );
  assert.equal(posted[1].entries[1].values[0].size, 3);
});

test("half an emoji is sent as the replacement character", (t) => {
  const { courier, posted } = connect(t);
  courier.act("title", ["🙂🙂".slice(0, 3)]);
  assert.deepEqual(posted[0].entries[0].values, ["🙂\ufffd"]);
});

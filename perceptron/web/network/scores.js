// A network's run epoch by epoch, on the training and the held-out rows. In a low window the sums share its place.

import { EpochTable } from "../player/epoch-table.js";
import { Chart } from "../plot/chart.js";
import { Choice, element, fill, setText } from "../shared/dom.js";
import { number, percent } from "../shared/format.js";

export class Scores {
  chart = new Chart();
  body = element("div.body");
  readout = element("span.readout", { "data-testid": "score" });
  #tab = "loss";
  #epoch = 0;

  /** @param {(update: number) => void} seek called when a row of the table is clicked @param {() => void} onsums */
  constructor(seek, onsums) {
    this.table = new EpochTable("Scores after each epoch", seek);
    this.tabs = new Choice("Chart or table", (/** @type {string} */ tab) => {
      this.bringForward(tab);
      if (tab === "sums") onsums();
    });
    this.root = element(
      "section.card.progress.scores",
      {},
      element("div.toolbar", {}, this.tabs.root, this.readout),
      this.body,
    );
  }

  /** @param {NetworkRecording} run @param {Theme} theme */
  load(run, theme) {
    this.run = run;
    this.theme = theme;
    if (run.regresses && this.#tab === "accuracy") this.#tab = "loss";
    const tabs = { sums: "Sums", loss: "Loss", ...(!run.regresses && { accuracy: "Accuracy" }), table: "Table" };
    this.tabs.offer(Object.entries(tabs), this.#tab);
    this.#open();
    this.bringForward(this.root.dataset.front === "sums" ? "sums" : this.#tab);
  }

  /** @param {string} [tab] left out, the last one that wasn't the sums */
  bringForward(tab = this.#tab) {
    if (tab !== "sums" && tab !== this.#tab) {
      this.#tab = tab;
      this.#open();
    }
    if (tab === this.root.dataset.front && tab === this.tabs.value) return;
    this.root.dataset.front = tab;
    this.tabs.select(tab);
    for (const [index, value] of this.tabs.values.entries())
      this.tabs.root.children[index].classList.toggle("pl-open", value === this.#tab);
  }

  /** The curves of the open chart: the training rows', and any held-out rows'. */
  get #curves() {
    const { values, heldOutValues, accuracy, heldOutAccuracy } = this.run.record.table;
    return (this.#tab === "accuracy" ? [accuracy, heldOutAccuracy] : [values, heldOutValues]).filter(Boolean);
  }

  #open() {
    const { run, theme } = this;
    const { numbers, ends, values, heldOutValues, accuracy, heldOutAccuracy } = run.record.table;
    fill(this.body, this.#tab === "table" ? this.table.root : this.chart.root);
    if (this.#tab === "table") {
      /** @type {[string, Float64Array, (value: number) => string][]} */
      const columns = [
        ["loss", values, number],
        ["held-out loss", heldOutValues, number],
        ["right", accuracy, percent],
        ["held out", heldOutAccuracy, percent],
      ];
      const present = columns.filter(([, column]) => column);
      this.table.load(
        numbers,
        ends,
        present.map(([name, column, write]) => [name, (row) => write(column[row])]),
      );
    } else {
      const isLoss = this.#tab === "loss";
      const series = this.#curves.map((values, index) => ({
        name: index ? "held out" : "training",
        epochs: numbers,
        values: isLoss ? values : values.map((share) => 100 * share),
        colour: index ? theme.good : theme.wrong,
      }));
      this.chart.load(isLoss ? `Loss (${run.rule.lossName}) per epoch` : "Accuracy per epoch", series, theme, isLoss);
    }
    this.readout.title =
      this.#tab === "accuracy" ? "" : `The mean ${run.rule.lossName}, when the last whole epoch ended`;
    this.point(this.#epoch);
  }

  /** @param {number} epoch how many have gone by, with the part of the current one */
  point(epoch) {
    this.#epoch = epoch;
    if (this.#tab === "table") this.table.point(epoch);
    else this.chart.point(epoch);
    const row = this.run.record.table.numbers.findLastIndex((each) => each <= epoch);
    const isAccuracy = this.#tab === "accuracy";
    const texts = this.#curves.map((values) => (isAccuracy ? percent(values[row]) : number(values[row], 3)));
    const entries = texts.map((text, index) => `${index ? "held out" : isAccuracy ? "right" : "loss"} ${text}`);
    if (this.readout.children.length !== entries.length) fill(this.readout, ...entries.map(() => element("b")));
    for (const [index, entry] of entries.entries()) setText(this.readout.children[index], entry);
  }

  close() {
    this.chart.close();
  }
}

// The run epoch by epoch: a chart of the mistakes or loss, a chart of the weights, and a table.

import { Chart } from "../plot/chart.js";
import { Choice, element, fill } from "../shared/dom.js";
import { number, percent } from "../shared/format.js";
import { EpochTable } from "./epoch-table.js";

export class Progress {
  chart = new Chart();
  /** @type {Choice<string>} */ tabs = new Choice("Chart or table", () => this.#open());
  body = element("div.body");
  root = element("section.card.progress", {}, this.tabs.root, this.body);

  /** @param {(update: number) => void} seek called when a row of the table is clicked */
  constructor(seek) {
    this.table = new EpochTable("Weights after each epoch", seek);
  }

  /** @param {Recording} run @param {Theme} theme */
  load(run, theme) {
    this.run = run;
    this.theme = theme;
    const tabs = { measure: run.record.table.measure, weights: "Weights", table: "Table" };
    this.tabs.offer(Object.entries(tabs), this.tabs.value ?? "measure");
    this.#open();
  }

  #open() {
    const { run, theme } = this;
    const { numbers, columns, measure, values } = run.record.table;
    const tab = this.tabs.value;
    fill(this.body, tab === "table" ? this.table.root : this.chart.root);
    if (tab === "table") this.#fillTable();
    else if (tab === "measure")
      this.chart.load(`${measure} per epoch`, [{ name: measure, epochs: numbers, values, colour: theme.wrong }], theme);
    else {
      const series = this.#columns().map((values, index) => {
        const colour = columns[index] === run.width - 1 ? theme.ink : theme.colour(index + 2);
        return { name: run.weightName(columns[index]), epochs: numbers, values, colour };
      });
      this.chart.load("Weights after each epoch", series, theme);
    }
    this.point(this.epoch ?? 0);
  }

  /** Each weight's values over the epochs, without rounding dust. */
  #columns() {
    const { rule, record } = this.run;
    const { table } = record;
    const inUse = rule.biasMode === "none" ? table.columns.slice(0, -1) : table.columns;
    return inUse.map((column, index) =>
      Array.from(table.numbers, (_, row) => table.weights[row * table.columns.length + index]).map((weight) =>
        Math.abs(weight) > this.run.roundingOf(weight, column) ? weight : 0,
      ),
    );
  }

  #fillTable() {
    const { run } = this;
    const { numbers, ends, columns, measure, values, accuracy } = run.record.table;
    /** @type {[string, (row: number) => string][]} */
    const weights = this.#columns().map((column, index) => [
      run.weightName(columns[index]),
      (row) => number(column[row]),
    ]);
    this.table.load(numbers, ends, [
      ...weights,
      [measure.toLowerCase(), (row) => (Number.isNaN(values[row]) ? "" : number(values[row]))],
      ["right", (row) => percent(accuracy[row])],
    ]);
  }

  /** @param {number} epoch how many have gone by, with the part of the current one */
  point(epoch) {
    this.epoch = epoch;
    (this.tabs.value === "table" ? this.table : this.chart).point(epoch);
  }
}

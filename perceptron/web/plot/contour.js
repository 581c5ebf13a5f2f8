// A value at every place on the plot, sampled on a grid. A straight boundary needs only the four corners.

import { clip, outline, rectangle } from "./geometry.js";

export class Contour {
  /** @param {number[] | Float64Array} values one for each place of the grid @param {Grid} grid in the axes' units @param {View} view */
  constructor(values, { size, range }, view) {
    const [from, to] = [0, 1].map((end) => view.project(range.map((ends) => ends[end])));
    const ticks = (/** @type {number} */ axis) =>
      Array.from({ length: size }, (_, i) => from[axis] + ((to[axis] - from[axis]) * i) / (size - 1));
    this.values = values;
    this.size = size;
    this.xs = ticks(0);
    this.ys = ticks(1);
  }

  /** @param {(place: number[]) => number} measure a linear function @param {View} view */
  static linear(measure, view) {
    const [a, b, c, d] = rectangle(...view.ranges).map(measure);
    return new Contour([a, b, d, c], { size: 2, range: view.ranges }, view);
  }

  /** A cell's corners as [x, y, …one value for each of `layers`]. @param {number} i @param {number} j */
  cell(i, j, layers = [this.values]) {
    return rectangle([i, i + 1], [j, j + 1]).map(([x, y]) => [
      this.xs[x],
      this.ys[y],
      ...layers.map((values) => values[y * this.size + x]),
    ]);
  }

  /**
   * Where `side` × value is at least `level`, and that region's edge.
   * @param {number} [level] @param {number} [side] @returns {{area: Path2D, edge: Path2D, segments: number[][][]}}
   */
  region(level = 0, side = 1) {
    const { values, size, xs, ys } = this;
    const [area, edge] = [new Path2D(), new Path2D()];
    const segments = [];
    const inside = (/** @type {number} */ index) => Number(side * values[index] >= level);
    for (let j = 0; j < size - 1; j++) {
      let runStart = -1; // whole cells side by side become one rectangle
      for (let i = 0; i < size; i++) {
        const at = j * size + i;
        const corners = i < size - 1 ? inside(at) + inside(at + 1) + inside(at + size) + inside(at + size + 1) : 0;
        if (corners === 4) {
          if (runStart < 0) runStart = i;
          continue;
        }
        if (runStart >= 0) outline(rectangle([xs[runStart], xs[i]], [ys[j], ys[j + 1]]), true, area);
        runStart = -1;
        if (!corners) continue;
        const { kept, cuts } = clip(this.cell(i, j), (vertex) => side * vertex[2] - level);
        outline(kept, true, area);
        for (let first = 0; first < cuts.length; first += 2) segments.push(cuts.slice(first, first + 2));
      }
    }
    for (const segment of segments) outline(segment, false, edge);
    return { area, edge, segments };
  }
}

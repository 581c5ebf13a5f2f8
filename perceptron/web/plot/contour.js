// A value at every place on the plot, sampled on a grid. A straight boundary needs only the four corners.

import { clip, outline, rectangle } from "./geometry.js";

export class Contour {
  /**
   * @param {ArrayLike<number>} values `size` × `size` of them, x fastest
   * @param {number} size
   * @param {number[][]} ranges that the grid covers, in the axes' units
   * @param {import("./plot2d.js").View} view
   */
  constructor(values, size, ranges, view) {
    const [from, to] = [0, 1].map((end) => view.project(ranges.map((range) => range[end])));
    const ticks = (axis) =>
      Array.from({ length: size }, (_, i) => from[axis] + ((to[axis] - from[axis]) * i) / (size - 1));
    Object.assign(this, { values, size, xs: ticks(0), ys: ticks(1) });
  }

  /** @param {(place: number[]) => number} measure a linear function @param {import("./plot2d.js").View} view */
  static linear(measure, view) {
    const [a, b, c, d] = rectangle(view.ranges).map(measure);
    return new Contour([a, b, d, c], 2, view.ranges, view);
  }

  /** A cell's corners as [x, y, …one value for each of `layers`]. */
  cell(i, j, layers = [this.values]) {
    const corners = [
      [i, j],
      [i + 1, j],
      [i + 1, j + 1],
      [i, j + 1],
    ];
    return corners.map(([x, y]) => [this.xs[x], this.ys[y], ...layers.map((values) => values[y * this.size + x])]);
  }

  /**
   * Where `side` × value is at least `level`, and that region's edge.
   * @param {number} [level] @param {1 | -1} [side] @returns {{area: Path2D, edge: Path2D, segments: number[][][]}}
   */
  contour(level = 0, side = 1) {
    const { values, size, xs, ys } = this;
    const [area, edge, segments] = [new Path2D(), new Path2D(), []];
    const inside = (index) => side * values[index] >= level;
    for (let j = 0; j < size - 1; j++) {
      let runStart = -1; // whole cells side by side become one rectangle
      for (let i = 0; i < size; i++) {
        const at = j * size + i;
        const corners = i < size - 1 ? inside(at) + inside(at + 1) + inside(at + size) + inside(at + size + 1) : 0;
        if (corners === 4) {
          if (runStart < 0) runStart = i;
          continue;
        }
        if (runStart >= 0)
          outline(
            rectangle([
              [xs[runStart], xs[i]],
              [ys[j], ys[j + 1]],
            ]),
            true,
            area,
          );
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

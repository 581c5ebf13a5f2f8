// Which part of the plane a 2D plot shows.

const MOST_WIDENING = 2.1; // the grids of views/pictures.py reach no further
const SPARE = 0.04;

/** @param {number[]} range */
const span = ([low, high]) => high - low;

/**
 * Axes of like size get the same scale, so that right angles and circles look right.
 * @param {number[][]} ranges @param {number[]} size in pixels
 * @param {boolean} [insists] where that is out of reach, come as near as possible instead of giving up
 */
export function evenly(ranges, size, insists = false) {
  const perPixel = ranges.map((range, axis) => span(range) / size[axis]);
  const factors = perPixel.map((each) => Math.max(...perPixel) / each);
  if (!insists && Math.max(...factors) > MOST_WIDENING) return ranges;
  return ranges.map(([low, high], axis) =>
    [-1, 1].map((end) => (low + high + end * (high - low) * Math.min(factors[axis], MOST_WIDENING)) / 2),
  );
}

/** @param {number[][]} ranges @param {Axis[]} axes @returns {boolean} whether every drawn point is inside */
export const holdsPoints = (ranges, axes) =>
  axes.every(({ extent }, axis) => ranges[axis][0] <= extent[0] && extent[1] <= ranges[axis][1]);

/** The board as wide as the plot allows, or more if points were drawn on a wider plot. @param {Axis[]} axes @param {number[]} size */
export function boardRanges(axes, size) {
  const board = axes.map((axis) => axis.board);
  const isSquarish = Math.max(...board.map(span)) <= MOST_WIDENING * Math.min(...board.map(span));
  const usual = evenly(board, size, isSquarish);
  if (holdsPoints(usual, axes)) return usual;
  const grown = axes.map(({ board, extent }) => {
    const spare = SPARE * Math.max(span(board), span(extent));
    return [Math.min(board[0], extent[0] - spare), Math.max(board[1], extent[1] + spare)];
  });
  return evenly(grown, size, isSquarish);
}

/** @param {{axes: Axis[], points: number[][]}} board @param {Axis[]} axes of its picture @returns {Axis[]} */
export function onBoard({ axes: own, points }, axes) {
  return axes.map((axis, column) => {
    const values = points.map((point) => point[column]);
    return { ...axis, board: own[column].range, extent: [Math.min(...values), Math.max(...values)] };
  });
}

// Curved surfaces in 3D. They change everywhere at once, so they are painted on the canvas, far to near.

import { walls } from "./isolines.js";
import * as marks from "./marks.js";

/**
 * @typedef {{corners: number[][], colour: number[]}} Face four corners, in the axes' units
 */

const FIT_MARKER = 15; // the palette's grey circle
const SURFACE = { width: 1.2, height: 0.75 }; // of its box
const LIGHT = [-0.35, -0.45, 0.82];

/** A 3D picture in which plotly draws only the axes. @type {Partial<Picture>} */
export const ON_CANVAS = { is3d: true, traces: () => [], meshStyle: () => ({}) };

/**
 * @param {Pen} pen @param {View} view @param {NetworkRecording} run @param {Face[]} faces @param {number} opacity
 * @param {(row: number) => number[]} place @param {number} [height] of the box, as a share of its width
 */
function paint(pen, view, run, faces, opacity, place, height = 1) {
  const { context } = pen;
  const [a, b, c] = view.ranges.map(([low, high], axis) => (axis === 2 ? height : 1) / (high - low));
  const [x, y, z] = view.eye ?? [];
  const distance = (/** @type {number[]} */ p, q = p) =>
    (a * (p[0] + q[0] - 2 * x)) ** 2 + (b * (p[1] + q[1] - 2 * y)) ** 2 + (c * (p[2] + q[2] - 2 * z)) ** 2;
  /** @type {Map<number[], number[]>} faces share their corners */
  const pixels = new Map();
  /** @param {Face} face */
  const drawFace = ({ corners, colour }) => {
    const [u, v] = [0, 1].map((i) => [a, b, c].map((scale, j) => scale * (corners[i + 2][j] - corners[i][j])));
    const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    const lit =
      Math.abs(normal[0] * LIGHT[0] + normal[1] * LIGHT[1] + normal[2] * LIGHT[2]) / Math.hypot(...normal) || 0;
    context.beginPath();
    for (const corner of corners) {
      const at = pixels.get(corner) ?? view.project(corner);
      pixels.set(corner, at);
      context.lineTo(at[0], at[1]);
    }
    context.globalAlpha = opacity;
    context.fillStyle = marks.css(colour, 0.72 + 0.36 * lit);
    context.fill();
    context.globalAlpha = 1;
  };
  /** @type {{far: number, face?: Face, row?: number}[]} */
  const things = [
    ...faces.map((face) => ({ far: distance(face.corners[0], face.corners[2]), face })),
    // A point that lies on a surface is in front of it.
    ...run.plotted.map((row) => ({ far: 0.95 * distance(place(row)), row })),
  ];
  // A fit's points lie all over its surface, so they are small and have another colour.
  const dots = [false, true].map((hollow) =>
    pen.sprite(FIT_MARKER, 0.55 * pen.theme.pointRadius(run.rows.shown), hollow),
  );
  for (const { face, row } of things.sort((one, other) => other.far - one.far))
    if (face) drawFace(face);
    else if (run.regresses) pen.stamp(dots[run.rows.heldOut[row]], view.project(place(row)));
    else marks.stampRow(pen, run, row, view.project(place(row)));
}

/** The output over two features, with each point at the height of its target. @param {NetworkRecording} run @param {NetworkPictureSpec} spec @returns {Picture} */
export function surface(run, spec) {
  const { regresses, last } = run;
  const isSeveral = !regresses && last.size > 1;
  const up = regresses
    ? marks.targetAxis(run)
    : {
        name: isSeveral ? "highest output" : "output",
        range: marks.padded([run.rule.low, 1], last.high === null ? 0.5 : 0.1),
      };
  const [bottom, top] = up.range;
  const ranges = spec.axes.map((axis) => axis.range);
  const floor = marks.rowPlace(run, spec.axes);
  const place = (/** @type {number} */ row) => [
    ...floor(row),
    regresses ? run.wanted(row) : isSeveral ? 1 : run.targetsOf(row)[0],
  ];
  const height = (/** @type {number} */ output) =>
    Math.max(bottom, Math.min(top, regresses ? run.unscaled(output) : output));
  const [moving, resting] = [run.affordable(2e6, 2, 33), run.affordable(2e7, 2, 49)].map((size) => ({
    size,
    sheet: run.lattice(ranges, size),
  }));
  return {
    ...ON_CANVAS,
    axes: [...spec.axes, up],
    ...SURFACE,
    sharpens: true,
    hasNoGhost: true,
    drawOver(pen, view, shown) {
      const { theme } = pen;
      const { size, sheet } = shown.isMoving ? moving : resting;
      const { lastNets, lastOutputs } = sheet.under(shown.weights);
      const winners = lastNets[0].map((_, i) => (isSeveral ? run.winner(lastNets, i) : run.unit));
      const heights = winners.map((winner, i) => height(lastOutputs[winner][i]));
      const inAxes = marks.inRanges(ranges, size);
      const corners = Array.from(heights, (z, i) => [...inAxes([i % size, Math.floor(i / size)]), z]);
      const [ramp, palette] = [marks.ramp(theme), lastNets.map((_, k) => marks.channels(theme.colour(k)))];
      const faces = [];
      for (let i = 0; i < size * (size - 1); i++) {
        if (i % size === size - 1) continue;
        const share = ((heights[i] + heights[i + size + 1]) / 2 - bottom) / (top - bottom);
        const colour = isSeveral ? palette[winners[i]] : ramp(0.5 + 1.2 * (share - 0.5));
        faces.push({ corners: [i, i + 1, i + size + 1, i + size].map((at) => corners[at]), colour });
      }
      if (regresses) {
        const said = run.points.under(shown.weights).lastOutputs[run.unit];
        marks.drawResiduals(pen, run, (row) => [place(row), [...floor(row), height(said[row])]].map(view.project));
      }
      paint(pen, view, run, faces, regresses ? 0.78 : 0.68, place, SURFACE.height / SURFACE.width);
      if (!regresses && !isSeveral) {
        const halfway = (/** @type {number[]} */ at) => view.project([...inAxes(at), (run.rule.low + 1) / 2]);
        pen.stroke(marks.pathOf(marks.boundaryLines(run, sheet, size), halfway), theme.ink, {
          width: 1.5,
          alpha: 0.7,
        });
      }
      marks.highlight(pen, run, shown, (row) => view.project(place(row)));
    },
    caption: (shown) =>
      regresses ? marks.fitCaption(run, shown) : "The output, with each point at the height of its target.",
  };
}

/** The surface between the classes, among three features. @param {NetworkRecording} run @param {NetworkPictureSpec} spec @returns {Picture} */
export function boundary(run, { axes }) {
  const ranges = axes.map((axis) => axis.range);
  const place = marks.rowPlace(run, axes);
  const [moving, resting] = [run.affordable(2e6, 3, 17), run.affordable(3e7, 3, 29)].map((size) => ({
    size,
    sheet: run.lattice(ranges, size),
  }));
  /** @type {{weights: Float64Array, size: number, found: ReturnType<typeof walls>} | undefined} kept while the plot is turned */
  let last;
  return {
    ...ON_CANVAS,
    axes,
    sharpens: true,
    hasNoGhost: true,
    drawOver(pen, view, shown) {
      const { weights } = shown;
      const { size, sheet } = shown.isMoving ? moving : resting;
      if (last?.weights !== weights || last.size !== size) {
        last = { weights, size, found: walls(marks.scores(run, sheet.under(weights).lastNets), size) };
        const inAxes = marks.inRanges(ranges, size);
        for (const corner of new Set(last.found.flatMap(({ corners }) => corners)))
          corner.splice(0, 3, ...inAxes(corner));
      }
      const [accent, eye] = [marks.channels(pen.theme.accent), view.eye ?? []];
      // Among several classes, a wall has the colour of the region behind it.
      const faces = last.found.map(({ corners, sides, axis }) => ({
        corners,
        colour:
          run.payload.classes.length > 2
            ? marks.channels(pen.theme.colour(sides[Number(eye[axis] < corners[0][axis])]))
            : accent,
      }));
      paint(pen, view, run, faces, 0.36, place);
      marks.highlight(pen, run, shown, (row) => view.project(place(row)));
    },
    caption: () => `The boundary of a ${marks.shape(run)} network. Drag to turn it.`,
  };
}

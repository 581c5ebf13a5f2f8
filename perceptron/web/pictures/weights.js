// Weight space: each place is a whole neuron. Each function returns a Picture (see viewer.js).

import { Contour } from "../plot/contour.js";
import { box, clip, cutSolid, dot, outline, rectangle, triangulate } from "../plot/geometry.js";
import { shorten } from "../shared/format.js";
import { UNLIT } from "./data3d.js";

const MOST_LINES = 120;
const MOST_PLANES = 8;
const MOST_PATH_POINTS = 1500;

/** @param {Recording} run @param {number} count of axes */
function weightSpace(run, count) {
  const axes = run.record.weightAxes.slice(0, count).map(({ column, range }) => {
    const feature = run.payload.names[column];
    return { column, range, name: feature ? `${run.weightName(column)} (${shorten(feature, 20)})` : "bias b" };
  });
  const place = (/** @type {Float64Array} */ weights) => axes.map((axis) => weights[axis.column]);
  return {
    axes,
    rows: run.plotted.filter((row) => !run.rows.heldOut[row]),
    /** At least 0 where the row is right, with the weights that have no axis as in `weights`. @param {number} row @param {Float64Array} weights */
    constraint(row, weights) {
      const inputs = run.inputsOf(row);
      const slopes = place(inputs);
      const rest = dot(weights, inputs) - dot(slopes, place(weights)) - run.rule.cut;
      const side = run.wantedSide(row);
      const band = run.side(0) === side ? -run.rule.deadBand : run.rule.deadBand;
      return (/** @type {number[]} */ at) => side * (dot(slopes, at) + rest) - band;
    },
    /** @param {Pen} pen @param {View} view @param {Shown} shown */
    drawPath(pen, view, shown) {
      const stride = Math.ceil(shown.frame / MOST_PATH_POINTS) || 1;
      const path = [];
      for (let frame = 0; frame < shown.frame; frame += frame < 200 ? 1 : stride)
        path.push(view.project(place(run.weightsAt(frame))));
      const now = view.project(place(shown.weights));
      pen.stroke(outline([...path, now], false), pen.theme.ink, { width: path.length > 200 ? 1 : 2, alpha: 0.85 });
      for (const at of path.slice(0, path.length > 200 ? 1 : undefined))
        pen.fill(pen.circle(at, 3 * pen.unit), pen.theme.ink);
      const [x, y] = path[0] ?? now;
      pen.label("start", [x, y + 16 * pen.unit], pen.theme.muted);
      pen.fill(pen.circle(now, 9 * pen.unit), pen.theme.paper);
      pen.fill(pen.circle(now, 7 * pen.unit), pen.theme.accent);
    },
  };
}

/** The loss below which each further share of the grid lies. @param {Float64Array} loss @param {number[]} shares */
function quantiles(loss, shares) {
  const sorted = loss.toSorted();
  return shares.map((share) => sorted[Math.floor(share * (sorted.length - 1))]);
}

/** @param {Recording} run @param {Landscape | undefined} landscape */
function lossName(run, landscape) {
  return landscape && landscape.rows < run.rows.training ? `loss on ${landscape.rows} of the rows` : "loss";
}

/** Two weights; a slice where there are more. @param {Recording} run @param {PictureSpec} _ @param {Insight} [insight] @returns {Picture} */
export function weights(run, _, insight) {
  const { axes, rows, constraint, drawPath } = weightSpace(run, 2);
  const isSlice = run.width - (run.rule.biasMode === "learned" ? 0 : 1) > 2;
  const base = { axes, sameScale: true, showsWeights: true };
  if (run.rule.smooth) {
    const landscape = insight?.landscape;
    return {
      ...base,
      drawStill(pen, view) {
        if (!landscape) return;
        const contour = new Contour(landscape.loss, landscape, view);
        const shares = Array.from({ length: 12 }, (_, band) => ((band + 0.4) / 12) ** 2);
        for (const level of quantiles(landscape.loss, shares)) {
          const { area, edge } = contour.region(-level, -1);
          pen.fill(area, pen.theme.good, 0.055);
          pen.stroke(edge, pen.theme.good, { width: 1, alpha: 0.4 });
        }
      },
      drawOver: drawPath,
      caption: () =>
        `${isSlice ? "A slice through the last weights. " : ""}The stronger the green, the lower the ${lossName(run, landscape)}.`,
    };
  }
  return {
    ...base,
    drawOver(pen, view, shown) {
      const whole = rectangle(...view.ranges);
      const cut = (/** @type {number} */ row) => clip(whole, constraint(row, shown.weights));
      const solutions = rows.reduce(
        (polygon, row) => (polygon.length ? clip(polygon, constraint(row, shown.weights)).kept : polygon),
        whole,
      );
      const lineOf = (/** @type {number} */ row) => outline(cut(row).cuts.map(view.project), false);
      const alpha = rows.length > 12 ? 0.3 : 0.8;
      for (const row of rows.slice(0, MOST_LINES))
        pen.stroke(lineOf(row), pen.theme.colour(run.rows.codes[row]), { width: 1.2, alpha });
      for (const row of shown.rows.slice(0, 1)) {
        pen.fill(outline(cut(row).kept.map(view.project)), pen.theme.accent, 0.08);
        pen.stroke(lineOf(row), pen.theme.accent);
      }
      pen.fill(outline(solutions.map(view.project)), pen.theme.good, 0.35);
      drawPath(pen, view, shown);
    },
    caption: () =>
      `${isSlice ? "A slice, with the other weights as they are now. " : ""}Each row is a line; in the green, every row is right.`,
  };
}

/** Three shells of equal loss, as a plotly trace. @param {Landscape} shells @param {Theme} theme */
function isosurface({ size, range, loss }, theme) {
  const [x, y, z] = range.map(([low, high], axis) =>
    Array.from(loss, (_, i) => low + ((high - low) * (Math.floor(i / size ** axis) % size)) / (size - 1)),
  );
  const [isomin, isomax] = quantiles(loss, [0.02, 0.3]);
  const caps = { x: { show: false }, y: { show: false }, z: { show: false } };
  const style = { colorscale: [...[theme.good, theme.grid].entries()], showscale: false, opacity: 0.3 };
  return { type: "isosurface", x, y, z, value: [...loss], isomin, isomax, surface: { count: 3 }, caps, ...style };
}

/** Exactly three weights. @param {Recording} run @param {PictureSpec} _ @param {Insight} [insight] @returns {Picture} */
export function weights3d(run, _, insight) {
  const { axes, rows, constraint, drawPath } = weightSpace(run, 3);
  const faces = box(axes.map((axis) => axis.range));
  const { smooth } = run.rule;
  const solutions = smooth
    ? []
    : rows.reduce((solid, row) => cutSolid(solid, constraint(row, run.record.start)).faces, faces);
  const section = (/** @type {number} */ row) => cutSolid(faces, constraint(row, run.record.start)).section;
  const shells = insight?.shells;
  return {
    axes,
    is3d: true,
    showsWeights: true,
    key: `${run.payload.id}${run.unit}${Boolean(shells)}`,
    traces(theme) {
      const style = { hoverinfo: "skip", ...UNLIT };
      if (shells) return [{ ...isosurface(shells, theme), ...style }];
      const solid = { type: "mesh3d", color: theme.good, opacity: 0.4, ...style, ...triangulate(solutions) };
      return solutions.length ? [solid] : [];
    },
    meshStyle: (theme) => ({ color: theme.accent, opacity: 0.25, ...UNLIT }),
    mesh: (shown) => triangulate(smooth ? [] : shown.rows.slice(0, 1).map(section)),
    drawOver(pen, view, shown) {
      for (const row of smooth || rows.length > MOST_PLANES ? [] : rows) {
        const colour = pen.theme.colour(run.rows.codes[row]);
        pen.stroke(outline(section(row).map(view.project)), colour, { width: 1.2, alpha: 0.7 });
      }
      for (const face of solutions)
        pen.stroke(outline(face.map(view.project)), pen.theme.good, { width: 1, alpha: 0.7 });
      drawPath(pen, view, shown);
    },
    caption() {
      if (smooth) return `Each shell joins weights of equal ${lossName(run, shells)}; the greenest is the lowest.`;
      return `Each row is a plane. ${solutions.length ? "In the green, every row is right." : "No weights in this box get every row right."}`;
    },
  };
}

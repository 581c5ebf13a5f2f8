// The 3D pictures of the data. Each returns a Picture (see viewer.js).

import { box, centreOf, clip, cutSolid, outline, rectangle, triangulate } from "../plot/geometry.js";
import { arrowScale, boundaryEquation, gapAt, hoverData, inAxes } from "./data2d.js";

// Past this, WebGL is slow on a weak computer. The canvas then paints the far points, the plane and the near points.
const MOST_WEBGL_POINTS = 1000;
const PLANE_OPACITY = 0.42;

export const UNLIT = { lighting: { ambient: 1, diffuse: 0, specular: 0, fresnel: 0 } };

/**
 * One plotly trace for each class, and one for its held-out rows.
 * @param {Recording} run @param {Theme} theme @param {(row: number) => number[]} place @param {object} [line] around each marker
 */
function pointTraces(run, theme, place, line = {}) {
  const { rows } = run;
  const data = hoverData(run, place);
  const groups = data.text.map((_, row) => 2 * rows.codes[row] + rows.heldOut[row]);
  return [...new Set(groups)].map((group) => {
    const members = Object.entries(data).map(([name, all]) => [name, all.filter((_, row) => groups[row] === group)]);
    const [code, hollow] = [group >> 1, group % 2 === 1];
    const symbol = theme.symbol3d(code, hollow);
    const size = theme.pointRadius(rows.shown) * (symbol.startsWith("circle") ? 1.3 : 1.05);
    const marker = { size, symbol, color: theme.colour(code), line };
    return { type: "scatter3d", mode: "markers", hoverinfo: "text", marker, ...Object.fromEntries(members) };
  });
}

/** The boundary as a plane, clipped to the box. @param {Recording} run @param {PictureSpec} spec @returns {Picture} */
export function space(run, { axes }) {
  const place = inAxes(axes);
  const faces = box(axes.map((axis) => axis.range));
  const section = (/** @type {Float64Array} */ weights, level = 0) => {
    const gap = gapAt(run, weights);
    return cutSolid(faces, (at) => gap(at) - level).section;
  };
  const arrowLength = arrowScale(run);
  const isCrowded = run.rows.shown > MOST_WEBGL_POINTS;
  const places = run.plotted.map((row) => place(run.inputsOf(row)));
  return {
    axes,
    is3d: true,
    key: `${run.payload.dataId}${run.rows.heldOut.join("")}`,
    traces: (theme) => (isCrowded ? [] : pointTraces(run, theme, (row) => places[row])),
    meshStyle: (theme) => ({ color: theme.accent, opacity: PLANE_OPACITY, ...UNLIT }),
    mesh: isCrowded ? undefined : (shown) => triangulate([section(shown.weights)]),
    drawOver(pen, view, shown) {
      const polygon = section(shown.weights);
      if (isCrowded) {
        const gap = gapAt(run, shown.weights);
        const eyeSide = gap(view.eye) > 0;
        const inFront = places.map((at) => gap(at) > 0 === eyeSide);
        pen.points(run.rows, (row) => !inFront[row] && view.project(places[row]));
        pen.fill(outline(polygon.map(view.project)), pen.theme.accent, PLANE_OPACITY);
        pen.points(run.rows, (row) => inFront[row] && view.project(places[row]));
      }
      pen.boundaries(shown, (weights, level) => outline(section(weights, level).map(view.project)), 2);
      if (polygon.length) {
        // The arrow is square to the plane as the box is drawn, whatever the axes' units.
        const spans = view.ranges.map(([low, high]) => high - low);
        const uphill = run.inUserUnits(shown.weights).slopes.map((slope, j) => slope * spans[j]);
        const reach = (0.3 * arrowLength(shown.weights)) / Math.hypot(...uphill);
        const foot = centreOf(polygon);
        pen.arrow(view.project(foot), view.project(foot.map((value, j) => value + reach * uphill[j] * spans[j])), "w");
      }
      pen.highlights(run, shown, (inputs) => view.project(place(inputs)));
    },
    caption: (shown) => boundaryEquation(run, shown.weights),
  };
}

/** The neuron's output over two features, with each point at the height of its target. @param {Recording} run @param {PictureSpec} spec @returns {Picture} */
export function surface(run, spec) {
  const { low, smooth, deadBand, activation } = run.rule;
  const spare = (["linear", "relu"].includes(activation) ? 0.6 : 0.1) * (1 - low);
  const axes = [...spec.axes, { name: "output", range: [low - spare, 1 + spare] }];
  const floor = rectangle(...spec.axes.map((axis) => axis.range));
  const flat = inAxes(spec.axes);
  /** @param {Float64Array} inputs @param {number} row */
  const place = (inputs, row) => [...flat(inputs), row < 0 ? (low + 1) / 2 : run.target(row)];
  const steps = smooth ? Array.from({ length: 49 }, (_, i) => (i - 24) / 4) : [-deadBand, deadBand];
  const levels = [-Infinity, ...steps, Infinity];
  return {
    axes,
    is3d: true,
    height: 0.6,
    key: `${run.payload.dataId}${run.rows.heldOut.join("")}${run.record.code}`,
    // Where the neuron is right, a point lies on a surface of its own colour.
    traces: (theme) => pointTraces(run, theme, (row) => place(run.inputsOf(row), row), { color: theme.ink, width: 2 }),
    meshStyle: (theme) => ({
      colorscale: [
        [0, run.payload.classes.length > 2 ? theme.muted : theme.colour(0)],
        [0.5, theme.dark ? "#6b7387" : "#e6e8ee"],
        [1, theme.colour(run.record.code)],
      ],
      cmin: low,
      cmax: 1,
      opacity: 0.55,
      ...UNLIT,
    }),
    mesh({ weights }) {
      const gap = gapAt(run, weights);
      const ground = floor.map((corner) => [...corner, gap(corner)]);
      const strips = levels.slice(1).map((top, index) => {
        const above = index
          ? clip(ground, (vertex) => vertex[2] - levels[index] - (smooth ? 0 : Number.MIN_VALUE * (index - 1))).kept
          : ground;
        const strip =
          top < Infinity
            ? clip(above, (vertex) => top - vertex[2] - (smooth ? 0 : Number.MIN_VALUE * (1 - index))).kept
            : above;
        return strip.map(([x, y, past]) => [x, y, run.output(smooth ? past : index - 1)]);
      });
      const walls = (smooth ? [] : steps).map((level, index) => {
        const { cuts } = clip(ground, (vertex) => vertex[2] - level);
        const at = (/** @type {number} */ gap) => cuts.map(([x, y]) => [x, y, run.output(gap)]);
        return [...at(index - 1), ...at(index).reverse()];
      });
      const mesh = triangulate([...strips, ...walls]);
      return { ...mesh, intensity: mesh.z.map((z) => Math.max(low, Math.min(1, z))) };
    },
    drawOver(pen, view, shown) {
      const halfway = (/** @type {Float64Array} */ weights, level = 0) => {
        const gap = gapAt(run, weights);
        const { cuts } = clip(floor, (at) => gap(at) - level);
        const ends = cuts.map((at) => view.project([...at, (low + 1) / 2]));
        return outline(ends, false);
      };
      pen.boundaries(shown, halfway, 2);
      pen.highlights(run, shown, (inputs, row) => view.project(place(inputs, row)));
    },
    caption: (shown) =>
      `The output is halfway at ${boundaryEquation(run, shown.weights)}`.replace(/^.*(No boundary)/, "$1"),
  };
}

// Hidden space: the rows as the last hidden layer sees them. There the output is one flat cut.

import { box, clip, cutSolid, outline, rectangle } from "../../plot/geometry.js";
import { shorten } from "../../shared/format.js";
import { combine } from "../forward.js";
import { InputGrid } from "./grid.js";
import { eased, partWay, stage, within } from "./journey.js";
import { chooseLens, compass, lengthOf, outputNeuron } from "./lens.js";
import * as marks from "./marks.js";
import { ON_CANVAS } from "./surfaces.js";

/**
 * @typedef {import("./lens.js").Score} Score
 */

const GRID_WORK = { moving: 8e5, resting: 1e7 }; // in weights evaluated

/** The part of a polygon in which one score is the highest. @param {number[][]} polygon @param {Score[]} scores @param {number} mine @param {number} [equal] to it */
const whereWins = (polygon, scores, mine, equal) =>
  scores.reduce(
    (part, rival, k) => (k === mine || k === equal ? part : clip(part, (at) => scores[mine](at) - rival(at)).kept),
    polygon,
  );

/** The flat pieces of boundary: segments in 2D, and polygons in 3D. @param {Score[]} scores @param {number[][]} ranges */
function cuts(scores, ranges) {
  return scores.flatMap((mine, k) =>
    scores.slice(0, k).map((rival, other) => {
      const gap = (/** @type {number[]} */ at) => mine(at) - rival(at);
      const whole = ranges.length > 2 ? cutSolid(box(ranges), gap).section : clip(rectangle(...ranges), gap).cuts;
      return whereWins(whole, scores, k, other);
    }),
  );
}

/** @param {Pen} pen @param {View} view @param {NetworkRecording} run @param {number} alpha */
function nameSectors(pen, view, run, alpha) {
  pen.context.globalAlpha = alpha;
  compass(run.last.size).forEach((way, k) => {
    const reach = Math.min(...way.map((part, axis) => Math.abs(view.ranges[axis][Number(part > 0)] / part)));
    const at = view.project(way.map((part) => 0.92 * reach * part));
    pen.label(
      shorten(run.payload.classes[k], 14),
      at,
      pen.theme.colour(k),
      way[0] > 0.5 ? "right" : way[0] < -0.5 ? "left" : "center",
    );
  });
  pen.context.globalAlpha = 1;
}

/** @param {NetworkRecording} run @param {number} depth @param {string} arrived what to say at the last layer */
function caption(run, depth, arrived) {
  const layer = Math.round(depth);
  if (layer === run.hidden.length) return arrived;
  if (layer)
    return `After hidden layer ${layer}${run.hidden[layer - 1] > 2 ? ", seen along its main directions" : ""}.`;
  return run.plane === "slice"
    ? "The inputs, seen along their main directions."
    : "The inputs, before any layer has bent them.";
}

/**
 * Where the rows are at this depth. `place` is how they lie at the last layer.
 * @param {NetworkRecording} run @param {number} depth @param {View} view @param {import("../forward.js").Sheet[]} fitted
 * @param {import("./journey.js").Placing} place
 */
function placingAt(run, depth, view, fitted, place) {
  const { ranges, size } = view;
  const [from, to] = [0, 1].map((end) => view.project(ranges.map((range) => range[end])));
  const square = ranges.map((_, axis) =>
    ranges.length > 2 || run.plane === "line" ? 0.92 : (0.92 * size) / Math.abs(to[axis] - from[axis]),
  );
  return partWay(depth, (layer) =>
    layer === run.hidden.length
      ? place
      : stage(run, layer, fitted, within(ranges, layer ? ranges.map(() => 0.92) : square)),
  );
}

/** @param {NetworkRecording} run @param {NetworkPictureSpec} spec @param {{value: number}} control @returns {Picture} */
export function hidden(run, { kind }, control) {
  const layers = run.hidden.length;
  const is3d = kind === "hidden3d";
  const lens = chooseLens(run, is3d ? 3 : 2);
  const isFlower = lens.isRadial && run.last.size > 3;
  const hasGrid = layers > 0 && run.plane !== "slice";
  const [moving, resting] = hasGrid ? Object.values(GRID_WORK).map((work) => new InputGrid(run, work)) : [];
  const depthNow = () => (layers ? control.value : 0);
  const arrival = () => eased(Math.max(0, Math.min(1, depthNow() - layers + 1)));

  const seen = run.samples().map((weights) => lens.place(run.points.under(weights), weights).map(marks.extent));
  const bounds = lens.isOwn
    ? [run.layers[layers - 1].low, run.layers[layers - 1].high].filter((end) => end !== null)
    : [0];
  let ranges = lens.names.map((_, axis) => marks.extent([...bounds, ...seen.flatMap((extents) => extents[axis])]));
  if (isFlower) ranges = ranges.map(() => [-1, 1].map((end) => end * Math.max(...ranges.flat().map(Math.abs))));
  const flat = run.payload.classes.length > 2 ? "flat cuts" : is3d ? "a flat plane" : "a straight line";
  const goal = layers ? `The layers move the points until ${flat} can separate them.` : "All features at once.";
  const arrived = `${goal}\n${lens.how}`.trim();

  return {
    ...(is3d ? ON_CANVAS : {}),
    axes: lens.names.map((name, axis) => ({ name, range: marks.padded(ranges[axis], 0.1) })),
    sameScale: lens.isOwn || isFlower,
    movesPoints: true,
    hasDepth: layers > 0,
    sharpens: hasGrid,
    axesOpacity: arrival,
    drawOver(pen, view, shown) {
      const { theme } = pen;
      const { weights } = shown;
      const [depth, alpha, grid] = [depthNow(), arrival(), shown.isMoving ? moving : resting];
      const fitted = [run.points.under(weights), ...(grid ? [grid.sheet.under(weights)] : [])];
      const placing = placingAt(run, depth, view, fitted, (sheet) => lens.place(sheet, weights));
      const pixelsOf = (/** @type {Float64Array[]} */ columns) => (/** @type {number} */ i) =>
        view.project([columns[0][i], columns[1][i], columns[2]?.[i]]);
      const pixels = run.plotted.map(pixelsOf(placing(run.points)));
      const scores = lens.scores(weights);
      const pieces = cuts(scores, view.ranges).map((piece) => outline(piece.map(view.project)));

      // In 3D, what lies in the camera's own region is in front of the boundary.
      const fromEye = is3d ? scores.map((score) => score(view.eye ?? [])) : [];
      const near = fromEye.indexOf(Math.max(...fromEye));
      const drawRows = (/** @type {boolean} */ inFront) =>
        pixels.forEach((at, row) => {
          if ((!is3d || run.winner(run.points.lastNets, row) === near) === inFront) marks.stampRow(pen, run, row, at);
        });
      const carried = grid && placing(grid.sheet);
      const paths = grid?.paths(pixelsOf(carried)) ?? [];
      const hairline = { width: 1 / pen.unit / pen.density, alpha: pen.density > 1 ? 0.7 : 0.45 }; // the quickest to draw
      const drawGrid = (/** @type {boolean} */ inFront) =>
        paths.forEach((path, k) => {
          if ((!is3d || k === near) === inFront)
            pen.stroke(path, theme.colour(k), run.plane === "line" ? { width: 2, alpha: 0.6 } : hairline);
        });

      drawGrid(false);
      drawRows(false);
      if (is3d) for (const piece of pieces) pen.fill(piece, theme.accent, 0.3 * alpha);
      else
        scores.forEach((_, k) => {
          const region = whereWins(rectangle(...view.ranges), scores, k);
          pen.fill(outline(region.map(view.project)), theme.colour(k), (theme.dark ? 0.13 : 0.1) * alpha);
        });
      drawGrid(true);
      for (const piece of pieces)
        pen.stroke(piece, theme.ink, { width: is3d || isFlower ? 1.5 : 2.5, alpha: alpha ** 4 });
      const curveAlpha = is3d ? 1 - alpha / 2 : 1 - alpha ** (isFlower ? 0.5 : 8); // it ends on the flat boundary
      if (grid && run.plane === "plane" && curveAlpha)
        pen.stroke(grid.boundary(carried, view), theme.ink, { width: is3d ? 1.5 : 2.5, alpha: curveAlpha });
      drawRows(true);
      if (lens.isRadial && !is3d) nameSectors(pen, view, run, alpha);
      marks.highlight(pen, run, shown, (row) => pixels[row] ?? pixelsOf(placing(run.sheetOf([row]).under(weights)))(0));
    },
    caption: () => caption(run, depthNow(), arrived),
  };
}

/**
 * For a predicted number: across is the place along the output's weights, so its fit is a straight line.
 * @param {NetworkRecording} run @param {NetworkPictureSpec} _ @param {{value: number}} control @returns {Picture}
 */
export function hiddenFit(run, _, control) {
  const layers = run.hidden.length;
  const grid = run.plane === "line" ? new InputGrid(run, GRID_WORK.resting) : undefined;
  /** @param {Float64Array} weights @returns {import("./journey.js").Placing} */
  const along = (weights) => {
    const neuron = outputNeuron(run, weights, run.unit);
    const direction = run.last.inputs > 1 ? neuron.map((weight) => weight / (lengthOf(neuron) || 1)) : [1];
    return (sheet) => [combine(sheet.seenAt(layers), direction, 0)];
  };
  const seen = run.samples().flatMap((weights) => marks.extent(along(weights)(run.points.under(weights))[0]));
  const name = run.last.inputs > 1 ? "hidden space, along the output's weights" : "h₁, the output of neuron 1";
  const arrival = () => eased(Math.max(0, control.value - layers + 1));
  return {
    axes: [{ name, range: marks.padded(marks.extent(seen)) }, marks.targetAxis(run)],
    movesPoints: true,
    hasDepth: true,
    axesOpacity: arrival,
    drawOver(pen, view, shown) {
      const { weights } = shown;
      const fitted = [run.points.under(weights), ...(grid ? [grid.sheet.under(weights)] : [])];
      const across = within(view.ranges.slice(0, 1), [0.92]);
      const placing = partWay(control.value, (layer) =>
        layer === layers ? along(weights) : stage(run, layer, fitted, across),
      );
      const said = (/** @type {import("../forward.js").Sheet} */ sheet) =>
        Array.from(placing(sheet)[0], (x, i) => view.project([x, run.unscaled(sheet.lastOutputs[run.unit][i])]));
      const [[xs], ends] = [placing(run.points), said(run.points)];
      const place = (/** @type {number} */ row) =>
        view.project([xs[row] ?? placing(run.sheetOf([row]).under(weights))[0][0], run.wanted(row)]);
      marks.drawResiduals(pen, run, (row) => [place(row), ends[row]]);
      for (let row = 0; row < xs.length; row++) marks.stampRow(pen, run, row, place(row));
      if (grid) pen.stroke(outline(said(grid.sheet), false), pen.theme.ink);
      else
        pen.stroke(
          outline(
            ends.toSorted((a, b) => a[0] - b[0]),
            false,
          ),
          pen.theme.ink,
          { alpha: arrival() ** 16 },
        );
      marks.highlight(pen, run, shown, place);
    },
    caption: () =>
      caption(
        run,
        control.value,
        `The layers move the points until ${run.last.activation === "linear" ? "a straight line" : "one neuron"} can fit them.`,
      ),
  };
}

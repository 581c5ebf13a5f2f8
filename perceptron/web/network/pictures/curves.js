// One feature across, and the output up: a fitted line or curve, or each class's output.

import { outline, rectangle } from "../../plot/geometry.js";
import { shorten } from "../../shared/format.js";
import * as marks from "./marks.js";

/** @param {NetworkRecording} run @param {NetworkPictureSpec} spec @returns {Picture} */
export function curve(run, { axes: [across] }) {
  const { regresses, last } = run;
  const up = regresses
    ? marks.targetAxis(run)
    : { name: "output", range: marks.padded([run.rule.low, 1], last.high === null ? 0.5 : 0.1) };
  const size = run.affordable(2e6, 1, 400);
  const x = marks.rowPlace(run, [across]);
  const place = (/** @type {number} */ row) => [
    ...x(row),
    regresses ? run.wanted(row) : last.size > 1 ? 1 : run.targetsOf(row)[0],
  ];
  const [lowest, highest] = marks.padded(up.range, 100); // a canvas drops a line that runs much further off
  const height = (/** @type {number} */ output) =>
    Math.max(lowest, Math.min(highest, regresses ? run.unscaled(output) : output));
  let [range, sheet] = [across.range, run.lattice([across.range], size)];
  const xAt = (/** @type {number} */ i) => range[0] + ((range[1] - range[0]) * i) / (size - 1);

  return {
    axes: [across, up],
    key: marks.dataKey(run),
    showsNeurons: true,
    overlayName: run.hidden.length ? "The last layer's parts" : undefined,
    hover: () => marks.tooltips(run, place),
    drawUnder(pen, view, shown) {
      const { theme } = pen;
      const { weights, focus } = shown;
      if (String(range) !== String(view.ranges[0]))
        [range, sheet] = [view.ranges[0], run.lattice([view.ranges[0]], size)];
      const graph = (/** @type {Float64Array} */ values, toHeight = height) =>
        outline(
          Array.from(values, (value, i) => view.project([xAt(i), toHeight(value)])),
          false,
        );
      const outputs = (/** @type {Float64Array} */ under) =>
        regresses ? [sheet.under(under).lastOutputs[run.unit]] : sheet.under(under).lastOutputs;

      for (const values of shown.ghost ? outputs(shown.ghost) : [])
        pen.stroke(graph(values), theme.ink, { width: 2, alpha: 0.3, dash: [6, 7] });
      for (const values of shown.kept ? outputs(shown.kept) : []) pen.stroke(graph(values), theme.accent);
      const { lastNets } = sheet.under(weights);
      if (regresses) {
        const said = run.points.under(weights).lastOutputs[run.unit];
        marks.drawResiduals(pen, run, (row) => [place(row), [...x(row), height(said[row])]].map(view.project));
      } else
        for (let from = 0, i = 1; i <= size; i++) {
          const winner = run.winner(lastNets, from);
          if (i < size && run.winner(lastNets, i) === winner) continue;
          const band = rectangle([xAt(from - 0.5), xAt(i - 0.5)], view.ranges[1]);
          if (winner >= 0) pen.fill(outline(band.map(view.project)), theme.colour(winner), theme.dark ? 0.19 : 0.16);
          from = i;
        }
      if (shown.hasOverlay)
        sheet.seenAt(run.hidden.length).forEach((values, neuron) => {
          // Each is drawn about the plot's middle, at the size that it adds to the output's net.
          const weight = weights[run.place(run.hidden.length, run.unit, neuron)];
          const [low, high] = marks.extent(values);
          const middle = (up.range[0] + up.range[1]) / 2;
          const part = (/** @type {number} */ value) =>
            middle + height(weight * (value - (low + high) / 2)) - height(0);
          pen.stroke(graph(values, part), theme.accent, { width: 1.5, alpha: 0.6 });
        });
      outputs(weights).forEach((values, k, all) => {
        pen.stroke(graph(values), all.length > 1 ? theme.colour(k) : theme.ink, { alpha: focus ? 0.3 : 1 });
      });
      if (focus && focus.layer < run.hidden.length) {
        const values = sheet.outputs[focus.layer][focus.neuron];
        const [[low, high], [bottom, top]] = [
          marks.padded(marks.colourRange(run.layers[focus.layer], values)),
          view.ranges[1],
        ];
        pen.stroke(
          graph(values, (value) => bottom + ((top - bottom) * (value - low)) / (high - low)),
          theme.accent,
        );
      } else if (focus) pen.stroke(graph(sheet.lastOutputs[focus.neuron]), theme.accent);
    },
    drawStill(pen, view) {
      for (const row of run.plotted) marks.stampRow(pen, run, row, view.project(place(row)));
    },
    drawOver: (pen, view, shown) => marks.highlight(pen, run, shown, (row) => view.project(place(row))),
    caption(shown) {
      const { focus } = shown;
      if (focus)
        return `${marks.focusCaption(run, focus)}${focus.layer < run.hidden.length ? ", on its own scale" : ""}`;
      if (regresses) return marks.fitCaption(run, shown);
      return last.size > 1
        ? "Each class's output. The highest wins."
        : "The output, with each point at the height of its target.";
    },
  };
}

/** Any number of features: each row's prediction against its true value. @param {NetworkRecording} run @returns {Picture} */
export function predicted(run) {
  const { name, range } = marks.targetAxis(run);
  return {
    axes: [`${shorten(name, 36)}, true`, "predicted"].map((name) => ({ name, range })),
    movesPoints: true,
    drawOver(pen, view, shown) {
      const [low, high] = view.ranges[1];
      const place = (/** @type {number} */ row, /** @type {number} */ output) =>
        view.project([run.wanted(row), Math.max(low, Math.min(high, run.unscaled(output)))]);
      const said = run.points.under(shown.weights).lastOutputs[run.unit];
      marks.drawResiduals(pen, run, (row) => [place(row, said[row]), view.project([run.wanted(row), run.wanted(row)])]);
      pen.stroke(
        outline(
          view.ranges[0].map((end) => view.project([end, end])),
          false,
        ),
        pen.theme.ink,
        { width: 2.5 },
      );
      for (let row = 0; row < said.length; row++) marks.stampRow(pen, run, row, place(row, said[row]));
      marks.highlight(pen, run, shown, (row) =>
        place(row, run.sheetOf([row]).under(shown.weights).lastOutputs[run.unit][0]),
      );
    },
    caption: (shown) => `${marks.fitCaption(run, shown)}  ·  A perfect fit lies on the diagonal.`,
  };
}

// The marks that every picture shares, drawn on a canvas in pixels.

import { firstWhere } from "../replay/recording.js";

const BANDS = 6; // shades on each side of a smooth activation's boundary

export class Pen {
  /** @param {CanvasRenderingContext2D} context @param {Theme} theme @param {number} density */
  constructor(context, theme, density) {
    this.context = context;
    this.theme = theme;
    this.density = density;
    this.unit = theme.size / 14;
  }

  /** @param {Path2D} path @param {string} colour @param {{width?: number, alpha?: number, dash?: number[]}} [style] */
  stroke(path, colour, { width = 3, alpha = 1, dash = [] } = {}) {
    const { context, unit } = this;
    Object.assign(context, { strokeStyle: colour, lineWidth: width * unit, globalAlpha: alpha });
    context.lineCap = context.lineJoin = "round";
    context.setLineDash(dash.map((length) => length * unit));
    context.stroke(path);
    context.setLineDash([]);
    context.globalAlpha = 1;
  }

  /** @param {Path2D} path @param {string} colour @param {number} [alpha] */
  fill(path, colour, alpha = 1) {
    Object.assign(this.context, { fillStyle: colour, globalAlpha: alpha });
    this.context.fill(path);
    this.context.globalAlpha = 1;
  }

  /** @param {number[]} at @param {number} radius @returns {Path2D} */
  circle([x, y], radius) {
    const path = new Path2D();
    path.arc(x, y, radius, 0, 2 * Math.PI);
    return path;
  }

  /** @param {number} code @param {number} radius @param {boolean} [hollow] */
  sprite(code, radius, hollow = false) {
    return this.theme.sprite(code, radius, hollow, this.density);
  }

  /** @param {import("../shared/theme.js").Sprite} sprite @param {number[]} at */
  stamp(sprite, at) {
    const { density } = this; // whole device pixels are copied, not resampled
    const [x, y] = [Math.round((at[0] - sprite.reach) * density), Math.round((at[1] - sprite.reach) * density)];
    this.context.drawImage(sprite, x / density, y / density, sprite.width / density, sprite.height / density);
  }

  /** @param {string} text @param {number[]} at @param {string} colour @param {CanvasTextAlign} [textAlign] */
  label(text, [x, y], colour, textAlign = "center") {
    const { context, theme } = this;
    Object.assign(context, { font: `600 ${theme.size}px ${theme.font}`, textAlign, textBaseline: "middle" });
    Object.assign(context, { lineWidth: 4, lineJoin: "round", strokeStyle: theme.paper, fillStyle: colour });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }

  /** @param {number[]} from @param {number[]} to @param {string} name */
  arrow(from, to, name) {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (!(length > 1)) return;
    const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length].map((part) => part * this.unit);
    const path = new Path2D(`M${from[0]} ${from[1]}L${to[0]} ${to[1]}`);
    for (const turn of [-5, 5])
      path.addPath(new Path2D(`M${to[0]} ${to[1]}l${-9 * dx + turn * dy} ${-9 * dy - turn * dx}`));
    this.stroke(path, this.theme.accent, { width: 2.5 });
    this.label(name, [to[0] + 12 * dx, to[1] + 12 * dy], this.theme.accent);
  }

  /** @param {{shown: number, codes: Uint8Array, heldOut?: Uint8Array}} rows @param {(row: number) => number[] | false} place */
  points(rows, place) {
    const radius = this.theme.pointRadius(rows.shown);
    for (let row = 0; row < rows.shown; row++) {
      const at = place(row);
      if (at) this.stamp(this.sprite(rows.codes[row], radius, rows.heldOut?.[row] === 1), at);
    }
  }

  /** @param {Iterable<number>} wrong @param {number} count of points @param {(row: number) => number[]} place */
  rings(wrong, count, place) {
    const ring = this.sprite(-1, this.theme.pointRadius(count));
    for (const row of wrong) this.stamp(ring, place(row));
  }

  /** The current point. @param {number | undefined} code of its marker, to draw that again @param {number} count of points @param {number[]} at */
  halo(code, count, at) {
    const { theme, unit } = this;
    const radius = Math.max(theme.pointRadius(count), 5 * unit);
    const halo = this.circle(at, radius * 1.5 + 9 * unit);
    this.fill(halo, theme.accent, 0.2);
    this.stroke(halo, theme.accent, { width: 2.5 });
    if (code !== undefined) this.stamp(this.sprite(code, radius), at);
  }

  /**
   * Rings on the wrong points, a halo on the current ones, and the rows that conflict.
   * @param {Recording} run
   * @param {Shown} shown
   * @param {(inputs: Float64Array, row?: number) => number[] | undefined} place
   */
  highlights(run, shown, place) {
    const { theme, unit } = this;
    const radius = Math.max(theme.pointRadius(run.rows.shown), 5 * unit);
    const placeRow = (/** @type {number} */ row) => place(run.inputsOf(row), row);
    this.rings(shown.wrong, run.rows.shown, placeRow);
    for (const row of shown.rows) this.halo(run.rows.codes[row], run.rows.shown, placeRow(row));
    const { inputs, numbers } = shown.proof?.conflict ?? {};
    const labelled = new Map(); // how many labels each spot has
    numbers?.forEach((number, index) => {
      const row = run.rows.numbers.indexOf(number);
      const [x, y] = place(inputs.subarray(index * run.width, (index + 1) * run.width), row);
      const reach = radius + 8 * unit;
      const square = new Path2D(`M${x - reach} ${y - reach}h${2 * reach}v${2 * reach}h${-2 * reach}z`);
      this.stroke(square, theme.good, { width: 2.5 });
      const below = labelled.get(`${x} ${y}`) ?? 0;
      labelled.set(`${x} ${y}`, below + 1);
      if (numbers.length <= 12) this.label(`row ${number}`, [x, y - reach - (9 + 15 * below) * unit], theme.good);
    });
  }

  /**
   * Both sides in their class's colour: flat for step and sign, in bands of output for the others.
   * @param {Recording} run @param {import("./contour.js").Contour} contour of gaps
   */
  shade(run, contour) {
    for (const side of [1, -1]) {
      const others = run.payload.classes.length > 2 ? this.theme.muted : this.theme.colour(0);
      const colour = side > 0 ? this.theme.colour(run.record.code) : others;
      const strength = this.theme.dark ? 0.19 : 0.16;
      const edge = run.rule.deadBand || (run.side(0) === side ? 0 : Number.MIN_VALUE);
      const band = run.rule.deadBand && run.side(0) === side ? -edge : edge;
      const levels = run.rule.smooth ? [edge, ...bandEdges(run, side)] : [band];
      for (const level of levels)
        this.fill(contour.region(level, side).area, colour, strength / (run.rule.smooth ? 3.6 : 1));
    }
  }

  /**
   * The boundary, with its ghost, the kept model and the widest margin.
   * @param {Shown} shown @param {(weights: Float64Array, level?: number) => Path2D} trace @param {number} [width]
   */
  boundaries(shown, trace, width = 3) {
    const { ink, good, accent } = this.theme;
    if (shown.ghost) this.stroke(trace(shown.ghost), ink, { width: 2, alpha: 0.3, dash: [6, 7] });
    if (shown.proof?.widest) {
      const { weights, clearance } = shown.proof.widest;
      this.stroke(trace(weights), good, { width: 2.5 });
      for (const level of [-clearance, clearance]) this.stroke(trace(weights, level), good, { width: 1, alpha: 0.8 });
    }
    if (shown.kept) this.stroke(trace(shown.kept), accent, { width });
    this.stroke(trace(shown.weights), ink, { width });
  }
}

/** The gaps at which a smooth output has come each further share of the way to one side's target. @param {Recording} run @param {number} side */
function bandEdges(run, side) {
  const half = (1 - run.rule.low) / 2;
  const share = (/** @type {number} */ gap) => (side * (run.output(side * gap) - run.output(0))) / half;
  const goals = Array.from({ length: BANDS - 1 }, (_, band) => (band + 1) / BANDS);
  return goals.map((goal) => firstWhere(1000, (i) => share(i / 100) >= goal) / 100);
}

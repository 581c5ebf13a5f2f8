// The line under the plot: the boundary's equation, and what each mark means.

import { element, fill, fitType, setText } from "../shared/dom.js";
import { number, shorten, whole } from "../shared/format.js";

const MOST_CLASSES = 8;
const SMALLEST_CAPTION = 0.5;

export class Legend {
  caption = element("p.caption", { "data-testid": "equation" });
  entries = element("div.entries");
  wrong = element("span", { "data-testid": "wrong" });
  scale = element("span.entry");
  root = element("div.legend", {}, this.caption, this.entries);
  /** @type {Picture} */ picture;

  /** @param {HTMLElement} proofButton shows the widest margin or the conflicting rows, and is their entry @param {HTMLElement} depth */
  constructor(proofButton, depth) {
    this.depth = depth;
    this.proofButton = proofButton;
    this.observer = new ResizeObserver(() => this.#fit());
    this.observer.observe(this.root);
  }

  /** Measuring is slow, so it waits for a new picture or a longer text. @param {string} text @param {Picture} picture */
  #write(text, picture) {
    setText(this.caption, text);
    if (picture === this.picture && text.length <= this.fittedLength) return;
    this.picture = picture;
    this.#fit();
  }

  /** @param {Picture} picture */
  #suit({ colourScale, hasDepth }) {
    const [low, high] = (colourScale ?? []).map((end) => number(end, 3));
    fill(this.scale, low, this.ramp, high);
    this.scale.hidden = !colourScale;
    this.optional.wrong.hidden = Boolean(colourScale);
    this.optional.ghost.hidden = Boolean(colourScale || hasDepth);
    if (hasDepth) this.entries.append(this.depth);
    else this.depth.remove();
  }

  #fit() {
    fitType(this.caption, SMALLEST_CAPTION, 1);
    this.fittedLength = this.caption.textContent.length;
  }

  close() {
    this.observer.disconnect();
  }

  /** @param {AnyRecording | undefined} run @param {Theme} theme */
  load(run, theme) {
    const entry = (/** @type {Child[]} */ ...parts) => element("span.entry", {}, ...parts);
    const { classes = [], rows, rule } = run?.payload ?? {};
    this.optional = {
      wrong:
        classes.length || !run ? entry(theme.swatch(-1), this.wrong) : entry(element("i.stroke.residual"), "residual"),
      ghost: entry(element("i.stroke.ghost"), "before"),
      kept: entry(element("i.stroke.kept"), rule?.keep === "best" ? "best (kept)" : "average (kept)"),
    };
    this.ramp = element("i.ramp", { style: `--low:${theme.colour(0)};--high:${theme.colour(1)}` });
    this.optional.kept.hidden = !run?.record.kept;
    fill(
      this.entries,
      ...classes.slice(0, MOST_CLASSES).map((name, code) => entry(theme.swatch(code), shorten(name, 18))),
      classes.length > MOST_CLASSES && entry(`and ${classes.length - MOST_CLASSES} more`),
      rows && rows.training < rows.total && entry(theme.swatch(1, true), "held out"),
      this.scale,
      ...Object.values(this.optional),
      this.proofButton,
    );
  }

  /** @param {Picture} picture @param {Shown} shown @param {Shown} target */
  show(picture, shown, target) {
    if (picture !== this.picture) this.#suit(picture);
    this.#write(picture.caption(target), picture);
    setText(this.wrong, `${whole(shown.wrong.length)} wrong`);
    const hasMarks = !picture.isStill && !picture.showsWeights && !target.wrong;
    const hasLines = hasMarks && !picture.movesPoints && !picture.hasNoGhost;
    /** @type {Record<string, unknown>} */
    const visible = { wrong: hasMarks, ghost: hasLines && shown.ghost, kept: hasLines && shown.kept };
    for (const [name, entry] of Object.entries(this.optional)) {
      entry.style.visibility = visible[name] ? "" : "hidden"; // it keeps its room, so that the plot never jumps
    }
  }
}

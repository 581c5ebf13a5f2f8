// The line under the plot: the boundary's equation, and what each mark means.

import { element, fill, fitType, setText } from "../shared/dom.js";
import { shorten, whole } from "../shared/format.js";

const MOST_CLASSES = 8;
const SMALLEST_CAPTION = 0.5;

export class Legend {
  caption = element("p.caption", { "data-testid": "equation" });
  entries = element("div.entries");
  wrong = element("span", { "data-testid": "wrong" });
  root = element("div.legend", {}, this.caption, this.entries);
  /** @type {Picture} */ picture;

  /** @param {HTMLElement} proofButton shows the widest margin or the conflicting rows, and is their entry */
  constructor(proofButton) {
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

  #fit() {
    fitType(this.caption, SMALLEST_CAPTION, 1);
    this.fittedLength = this.caption.textContent.length;
  }

  close() {
    this.observer.disconnect();
  }

  /** @param {Recording | undefined} run @param {Theme} theme */
  load(run, theme) {
    const entry = (/** @type {Child[]} */ ...parts) => element("span.entry", {}, ...parts);
    const { classes = [], rows, rule } = run?.payload ?? {};
    this.optional = {
      wrong: entry(theme.swatch(-1), this.wrong),
      ghost: entry(element("i.stroke.ghost"), "before"),
      kept: entry(element("i.stroke.kept"), rule?.keep === "best" ? "best (kept)" : "average (kept)"),
    };
    this.optional.kept.hidden = !run?.record.kept;
    fill(
      this.entries,
      ...classes.slice(0, MOST_CLASSES).map((name, code) => entry(theme.swatch(code), shorten(name, 18))),
      classes.length > MOST_CLASSES && entry(`and ${classes.length - MOST_CLASSES} more`),
      rows && rows.training < rows.total && entry(theme.swatch(1, true), "held out"),
      ...Object.values(this.optional),
      this.proofButton,
    );
  }

  /** @param {Picture} picture @param {Shown} shown @param {Shown} target */
  show(picture, shown, target) {
    this.#write(picture.caption(target), picture);
    setText(this.wrong, `${whole(shown.wrong.length)} wrong`);
    const hasMarks = !picture.isStill && !picture.showsWeights && !target.wrong;
    const hasLines = hasMarks && !picture.movesPoints;
    /** @type {Record<string, unknown>} */
    const visible = { wrong: hasMarks, ghost: hasLines && shown.ghost, kept: hasLines && shown.kept };
    for (const [name, entry] of Object.entries(this.optional)) {
      entry.style.visibility = visible[name] ? "" : "hidden"; // it keeps its room, so that the plot never jumps
    }
  }
}

// Numbers and equations as they are written on a blackboard.

/** Whether `number` can be written in full. @param {number} value */
export const isShort = (value) => Number(value.toPrecision(6)) === Number(value.toPrecision(11));

/** @param {number} value @param {number} digits */
const rounded = (value, digits) =>
  Number(value.toPrecision(digits > 3 && isShort(value) ? Math.max(6, digits) : digits));

/** Short decimals in full, others to `digits` places. @param {number} value @param {number} [digits] */
export function number(value, digits = 4) {
  if (!Number.isFinite(value)) return "too large";
  const size = Math.abs(value);
  const shown = rounded(value, digits);
  const text = size && (size < 1e-4 || size >= 1e7) ? shown.toExponential().replace("+", "") : String(shown);
  return text.replaceAll("-", "−");
}

/** A number inside a sum or product. @param {number} value */
export const operand = (value) => (value < 0 ? `(${number(value)})` : number(value));

/** @param {number} value */
export const whole = (value) => value.toLocaleString("en-US");

/** Rounded down, so that it never says 100% while a row is wrong. @param {number} share */
export const percent = (share) => `${share < 1 ? Math.min(Number((share * 100).toFixed(1)), 99.9) : 100}%`;

/** @param {string} letter @param {number} index counted from 0 */
export const subscripted = (letter, index) =>
  letter + [...String(index + 1)].map((digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]).join("");

/** @param {string} text @param {number} most */
export const shorten = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

/** plotly reads its labels as HTML. @param {string} text */
export const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/**
 * Such as 2·x − 1, without the terms that are 0.
 * @param {number[]} slopes @param {number} constant @param {string[]} names @param {(value: number) => string} [write]
 */
export function sumOf(slopes, constant, names, write = number) {
  const factors = [...names.map((name) => `·${shorten(name, 18)}`), ""];
  const sum = [...slopes, constant]
    .map((value, j) => value && `${value < 0 ? "−" : "+"} ${write(Math.abs(value))}${factors[j]}`)
    .filter(Boolean)
    .join(" ");
  return sum.replace(/^\+ /, "").replace(/^− /, "−") || "0";
}

/**
 * The boundary's equation, with its slope and intercept where it has them.
 * @param {number[]} slopes one per name, in the user's units
 * @param {number} constant
 * @param {string[]} names
 * @param {number} edge the net at which the class changes
 * @param {(slopes: number[], constant: number) => boolean} agrees whether such a sum has every row on its side of 0
 */
export function equation(slopes, constant, names, edge, agrees) {
  if (slopes.every((slope) => !slope)) return `No boundary: the net is ${number(constant)} everywhere.`;
  /**
   * Writes numbers with the fewest digits at which the boundary that they make still agrees.
   * @type {(boundary: (round: (value: number) => number) => [number[], number]) => (value: number) => string}
   */
  const writer = (boundary) => {
    let digits = 4;
    while (digits < 17 && !agrees(...boundary((value) => rounded(value, digits)))) digits++;
    return (value) => number(value, digits);
  };
  const inSum = writer((round) => [slopes.map(round), round(constant) - edge]);
  const text = `${sumOf(slopes, constant, names, inSum)} = ${number(edge, 15)}`;
  if (slopes.length > 2) return text;
  const [across, up] = slopes;
  const unit = up || across;
  const [slope, intercept] = [-across / unit, (edge - constant) / unit];
  const solved = writer((round) => [slopes.map((each) => unit * round(each / unit)), -unit * round(intercept)]);
  if (up) return `${text}  ·  slope\u00a0${solved(slope)}, intercept\u00a0${solved(intercept)}`;
  return `${text}  ·  ${slopes.length > 1 ? "upright at " : ""}${shorten(names[0], 18)} = ${solved(intercept)}`;
}

// Numbers to a count of decimals, as textbooks print backpropagation.

import { isShort } from "../shared/format.js";

/**
 * A number keeps two digits however small it is.
 * @param {number} value @param {number} decimals @param {boolean} [keepsShort] a number as someone would type it stays whole
 */
export function decimal(value, decimals, keepsShort = true) {
  if (!Number.isFinite(value)) return "too large";
  const size = Math.abs(value);
  // So does its distance from 1, of which a slope is made.
  const nearOne =
    keepsShort && size < 1 && Number(size.toFixed(decimals)) === 1 ? 1 - Math.floor(Math.log10(1 - size)) : 0;
  const digits = Math.min(12, Math.max(2, decimals + 1 + Math.floor(Math.log10(size)), nearOne <= 8 ? nearOne : 0));
  const shown = Number(value.toPrecision(keepsShort && isShort(value) ? 6 : size >= 1e7 ? 4 : digits));
  const isFar = size && (size < Math.max(1e-6, 10 ** -(decimals + 1)) || size >= 1e7);
  return (isFar ? shown.toExponential().replace("+", "") : String(shown)).replaceAll("-", "−");
}

/** Whether `decimal` leaves nothing out. @param {number} value @param {number} decimals */
export const isWrittenInFull = (value, decimals) =>
  Math.abs(Number(decimal(value, decimals).replaceAll("−", "-")) - value) <= 1e-13 * Math.abs(value);

// Fills the real numbers into the sums that Python words.

import { decimal, isWrittenInFull } from "../decimals.js";

/**
 * @typedef {import("./scope.js").Scope} Scope
 * @typedef {{name: string, words: string, working: string, result: string, kind: string, isCut: boolean}} Line
 * @typedef {{decimals: number, mostTerms: number}} Style
 */

const NAMED = /([[{])(\w+)[\]}]/g;
const REPEATED = /<(\w+):(.*?)>/g;
const ADAMS = /(mean|square)$/i;

/**
 * Adam's means are tiny, and are divided by tiny numbers, so they keep as many digits as others have decimals.
 * @param {string} name @param {number} value @param {number} decimals
 */
const decimalsFor = (name, value, decimals) =>
  ADAMS.test(name) && value ? Math.max(decimals, decimals - 1 - Math.floor(Math.log10(Math.abs(value)))) : decimals;

/**
 * @param {Sum[]} sums @param {Scope} scope @param {Style} style
 * @param {Sum[]} [asked] those whose answers are kept back. In a working, their names stand in for their values.
 * @returns {Line[]} without the sums whose value the record doesn't hold
 */
export function work(sums, { values, terms }, { decimals, mostTerms }, asked = []) {
  const secrets = new Map(asked.map(({ name, value }) => [value, name.split(" of ")[0].replace("[neuron]", "output")]));
  if (secrets.has("output")) secrets.set("tie", "");
  const held = sums.filter((sum) => values[sum.value] !== undefined);
  return held.map((sum) => {
    const value = Number(values[sum.value]);
    let [isWhole, isCut] = [true, false];
    /** @param {string} text @param {import("./scope.js").Values} [term] */
    const filledIn = (text, term) =>
      text.replace(NAMED, (_, bracket, name) => {
        const found = (term ?? values)[name];
        if (found === undefined || (term && secrets.has(name))) isWhole = false;
        if (secrets.has(name) || typeof found !== "number") return secrets.get(name) ?? String(found);
        const written = decimal(found, decimalsFor(name, found, decimals));
        return found < 0 && bracket === "{" ? `(${written})` : written;
      });
    const added = sum.working.replace(REPEATED, (_, over, text) => {
      const all = terms[over]() ?? [{}];
      const more = all.length > mostTerms ? [`${all.length - mostTerms} more`] : [];
      isCut ||= more.length > 0;
      return [...all.slice(0, mostTerms).map((term) => filledIn(text, term)), ...more].join(" + ");
    });
    const working = filledIn(added);
    const places = decimalsFor(sum.value, value, decimals);
    const answer = `${isWrittenInFull(value, places) ? "=" : "≈"} ${decimal(value, places)}`;
    const result = secrets.has(sum.value) ? "= ?" : answer;
    return {
      working: isWhole ? working : "",
      isCut: isWhole && isCut,
      name: filledIn(sum.name),
      words: filledIn(sum.words),
      result,
      kind: sum.value,
    };
  });
}

// Fills the real numbers into the sums that Python words.

import { decimal, isWrittenInFull } from "../decimals.js";

/**
 * @typedef {import("./scope.js").Scope} Scope
 * @typedef {{name: string, words: string, working: string, result: string, kind: string, isCut: boolean}} Line
 * @typedef {{decimals: number, mostTerms: number}} Style
 */

const NAMED = /([[{])(\w+)[\]}]/g;
const REPEATED = /<(\w+):(.*?)>/g;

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
        return found < 0 && bracket === "{" ? `(${decimal(found, decimals)})` : decimal(found, decimals);
      });
    const added = sum.working.replace(REPEATED, (_, over, text) => {
      const all = terms[over]() ?? [{}];
      const more = all.length > mostTerms ? [`${all.length - mostTerms} more`] : [];
      isCut ||= more.length > 0;
      return [...all.slice(0, mostTerms).map((term) => filledIn(text, term)), ...more].join(" + ");
    });
    const working = filledIn(added);
    const answer = `${isWrittenInFull(value, decimals) ? "=" : "≈"} ${decimal(value, decimals)}`;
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

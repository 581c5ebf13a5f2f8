// A payload's run, as the recording of its kind.

import { NetworkRecording } from "../network/recording.js";
import { shorten } from "../shared/format.js";
import { Recording } from "./recording.js";

/** @param {AnyPayload} payload @param {number} unit @returns {AnyRecording} */
export function openRecording(payload, unit) {
  const last = unitNames(payload).length - 1;
  return "network" in payload
    ? new NetworkRecording(payload, Math.min(unit, last))
    : new Recording(payload, Math.min(unit, last));
}

/** What can be watched, one at a time: each class's perceptron, or each predicted number. @param {AnyPayload} payload */
export function unitNames(payload) {
  if ("network" in payload)
    return payload.network.regresses ? payload.network.outputNames.map((name) => shorten(name, 30)) : [""];
  return payload.units.map((_, unit) => `${shorten(payload.classes[unit], 22)} against the rest`);
}

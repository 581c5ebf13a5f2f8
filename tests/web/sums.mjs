// Writes out every sum of a payload's last update, for test_sums.py.

import { readFileSync } from "node:fs";
import { inputsInto } from "../../perceptron/web/network/names.js";
import { NetworkRecording } from "../../perceptron/web/network/recording.js";
import { Known } from "../../perceptron/web/network/sums/known.js";
import { Sheets } from "../../perceptron/web/network/sums/sheets.js";
import { phasesOf } from "../../perceptron/web/network/sums/unfolding.js";
import { unpack } from "../../perceptron/web/replay/recording.js";

const run = new NetworkRecording(unpack(readFileSync(process.argv[2], "utf8")), 0);
const [moment, phases] = [run.moment(run.count, 0), phasesOf(run.layers.length, "update")];
const sheets = (at, isAsked) =>
  new Sheets(run, new Known(moment, 0, { phases, at, isAsked }), { decimals: 10, mostTerms: Infinity });
const neurons = run.layers.flatMap(({ size }, layer) => Array.from({ length: size }, (_, neuron) => ({ layer, neuron })));
const weights = neurons.flatMap((part) => inputsInto(run, part.layer).map((input) => ({ ...part, input })));

/** All that clicking around can bring up. */
const everything = (each) => [
  ...neurons.flatMap((part) => each.neuron(part)),
  ...weights.flatMap((part) => each.weight(part)),
  ...each.loss,
  ...each.lossAfter,
  ...(each.known.phase ? each.phase().blocks.flatMap(({ lines }) => lines) : []),
];

const [asked, told] = [true, false].map((isAsked) => phases.map((_, at) => everything(sheets(at, isAsked))));
console.log(JSON.stringify({ whole: everything(sheets(-1, false)), asked, told }));

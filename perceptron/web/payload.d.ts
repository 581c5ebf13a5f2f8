// What perceptron/views sends, once `unpack` has run. tests/web/test_payload_type.py holds Python to it.

type Span = number[]; // low and high
/** Drawn data also has the range of its `board`, and the `extent` of its points, which may lie outside that. */
type Axis = { name: string; range: Span; board?: Span; extent?: Span };
/** An input × scale + centre is the user's value. */
type InputAxis = Axis & { column: number; scale: number; centre: number };
/** `size` samples along each axis, the first axis fastest. */
type Grid = { size: number; range: Span[] };
type PictureKind = "line" | "curve" | "distance" | "classes" | "space" | "surface" | "weights" | "weights3d";
type PictureSpec = { name: string; title: string; kind: PictureKind; axes?: InputAxis[]; grid?: Grid & { inputs: Float32Array } };

interface Payload {
  id: string; dataId: string; classes: string[]; names: string[]; scaled: boolean;
  rule: Rule; rows: Rows; units: Unit[]; pictures: PictureSpec[];
  terms: { axes: InputAxis[]; origin: Float64Array } | null;
  combined: {
    axes: (Axis | InputAxis)[]; caption: string; points: Float64Array; wrong: Int32Array;
    regions: number[]; grid: Grid & { scores: Float64Array };
  } | null;
}

interface Rule {
  activation: string; smooth: boolean; low: number; cut: number; edge: number; reach: number; curve: Float64Array;
  tie: "positive" | "negative" | "neither" | null; deadBand: number; rate: number; batch: number;
  order: "file" | "shuffle" | "random-mistake"; biasMode: "learned" | "fixed" | "none"; keep: "last" | "best" | "averaged";
  formula: string; code: string[];
  lines: { working: string; question: string; name: string; value: string; updates: boolean }[];
}

/** The `shown` rows come first, then the others that some update is made on. */
interface Rows {
  total: number; shown: number; training: number;
  inputs: Float64Array; codes: Uint8Array; numbers: Float64Array; heldOut: Uint8Array; orders: Int32Array | null;
}

interface Unit {
  code: number; updates: number; epochs: number; stopped: string; result: string; notes: string[];
  start: Float64Array; kept: Float64Array | null; rounding: Float64Array;
  weightAxes: { column: number; range: Span }[]; along: Float64Array | null;
  frames: {
    count: number; unbroken: number; sampled: Int32Array; sampledStarts: Float64Array;
    looksPerEpoch: number; looks: Int32Array; rowsEach: number; rows: Int32Array;
    values: Record<string, Float64Array>; pulls: Float64Array | null;
  };
  table: {
    numbers: Int32Array; ends: Int32Array; columns: number[]; weights: Float64Array;
    accuracy: Float64Array; measure: string; values: Float64Array;
  };
}

/** Hidden layers, softmax or regression: one run, whose weights are flat, neuron after neuron, each with its bias last. */
interface NetworkPayload {
  id: string; dataId: string; classes: string[]; names: string[]; scaled: boolean;
  rule: NetworkRule; rows: NetworkRows & { total: number; shown: number; training: number };
  units: NetworkUnit[]; pictures: NetworkPictureSpec[]; terms: Payload["terms"];
  network: {
    layers: NetworkLayer[]; regresses: boolean; outputNames: string[]; targets: { centre: number; scale: number }[];
    features: { extras: [string, number[]][]; centre: Float64Array; scale: Float64Array; ignored: Uint8Array };
    own: Flat; plane: Flat & { kind: "line" | "plane" | "slice" };
    stages: { centre: number[]; directions: number[][] }[];
  };
}

type NetworkPictureKind = "regions" | "curve" | "predicted" | "surface" | "boundary" | "hidden" | "hidden3d" | "hiddenFit";
type NetworkPictureSpec = { name: string; title: string; kind: NetworkPictureKind; axes: InputAxis[] };
/** A line, plane or space among the user's columns. */
type Flat = { origin: number[]; directions: number[][]; ranges: Span[] };
type NetworkRows = { inputs: Float64Array; targets: Numbers; codes: Uint8Array; numbers: Float64Array; heldOut: Uint8Array };
type Numbers = Float64Array | Float32Array;

/** `start` is its place in the weights, and `first` among the neurons. `low` and `high` bound its output; `tie` is a threshold's at 0. */
interface NetworkLayer {
  size: number; inputs: number; activation: string; low: number | null; high: number | null;
  tie: number; deadBand: number; start: number; first: number;
}

interface NetworkRule {
  activation: string; hiddenActivation: string; low: number; cut: number; tie: Rule["tie"];
  update: string; optimizer: string; momentum: number; l1: number; l2: number; rate: number; batch: number;
  combine: "mean" | "sum" | null; biasMode: Rule["biasMode"]; keep: Rule["keep"];
  lossName: string; formula: string; sums: Wording;
}

/** From views/sums.py. `forward` and `backward` are by layer; `weight` and `bias` lead from δ to the new value. */
interface Wording {
  forward: SumsStage[]; error: SumsStage; backward: SumsStage[]; change: SumsStage; weight: Sum[]; bias: Sum[];
  loss: Sum; batchLoss: Sum; lossAfter: Sum; code: { text: string; marks: string[]; shows: string }[];
  limits: { layers: number; width: number; firstWidth: number };
}
type Sum = { name: string; value: string; words: string; working: string };
type SumsStage = { says: string; sums: Sum[] };

interface NetworkUnit {
  updates: number; epochs: number; stopped: string; result: string; notes: string[];
  start: Float64Array; kept: Float64Array | null; frames: { looksPerEpoch: number; blocks: Block[] };
  table: {
    numbers: Int32Array; ends: Int32Array; measure: string; values: Float64Array;
    heldOutValues: Float64Array | null; accuracy: Float64Array | null; heldOutAccuracy: Float64Array | null;
  };
}

/** Some updates. `after` and the `vectors` have a number for each weight; `slopes` and `deltas` for each listed row and neuron. */
interface Block {
  exact: boolean; updates: Int32Array; sizes: Int32Array; rates: Float64Array; losses: Float64Array;
  after: Numbers; vectors: Record<string, Numbers>; rowsEach: number; rows: Int32Array; slopes: Numbers; deltas: Numbers;
}
type Detail = { id: string; rows: NetworkRows; block: Block };

type Landscape = Grid & { loss: Float64Array; rows: number };
interface Insight {
  id: string; unit: number; landscape?: Landscape; shells?: Landscape;
  widest?: { weights: Float64Array; clearance: number };
  conflict?: { inputs: Float64Array; numbers: Float64Array };
}

type SweptRun = { brick: Span[]; name?: string; converged: boolean; weights?: Float64Array; field?: Uint8Array; text: string };
interface SweepPayload {
  runs: SweptRun[]; summary: string; histogram: { title: string; axes: Axis[] };
  fan: { title: string; axes: (Axis | InputAxis)[]; sameScale: boolean; points: Float64Array; codes: Uint8Array; grid: Grid & { inputs?: Float64Array } };
}

// What recorded weights make of some inputs. Nothing here trains.

const DUST = 1e-12;

/** @type {(net: number, layer: NetworkLayer) => number} */
const threshold = (net, { low, tie, deadBand }) => (Math.abs(net) <= deadBand + DUST ? tie : net > 0 ? 1 : Number(low));

/** Those of core/activations.py. @type {Record<string, (net: number, layer: NetworkLayer) => number>} */
const CURVES = {
  step: threshold,
  sign: threshold,
  sigmoid: (net) => 1 / (1 + Math.exp(-net)),
  "bipolar-sigmoid": (net) => Math.tanh(net / 2),
  tanh: Math.tanh,
  linear: (net) => net,
  relu: (net) => Math.max(0, net),
};

/** @param {Float64Array} nets of one row @param {NetworkLayer} layer @returns {Float64Array} */
function activate(nets, layer) {
  if (layer.activation !== "softmax") return nets.map((net) => CURVES[layer.activation](net, layer));
  const top = Math.max(...nets);
  const powers = nets.map((net) => Math.exp(net - top));
  const total = powers.reduce((sum, power) => sum + power);
  return powers.map((power) => power / total);
}

/**
 * One row through every layer. A net that is 0 on paper is 0 here.
 * @param {NetworkLayer[]} layers @param {Float64Array} weights @param {ArrayLike<number>} inputs
 * @returns {{net: Float64Array, output: Float64Array}[]}
 */
export function forward(layers, weights, inputs) {
  let given = inputs;
  return layers.map((layer) => {
    const net = new Float64Array(layer.size).map((_, neuron) => {
      const at = layer.start + neuron * (layer.inputs + 1);
      let [sum, size] = [0, 0];
      for (let j = 0; j <= layer.inputs; j++) {
        const term = weights[at + j] * (j < layer.inputs ? given[j] : 1);
        sum += term;
        size += Math.abs(term);
      }
      return Math.abs(sum) > 1e-14 * size ? sum : 0;
    });
    const output = activate(net, layer);
    given = output;
    return { net, output };
  });
}

/**
 * A weighted sum of columns.
 * @param {Float64Array[]} columns @param {ArrayLike<number>} weights one for each, from `at` on
 * @param {number} constant @param {Float64Array} [sum] @param {number} [at]
 */
export function combine(columns, weights, constant, sum = new Float64Array(columns[0].length), at = 0) {
  sum.fill(constant);
  let j = 0;
  for (; j + 3 < columns.length; j += 4) {
    // Four at a time is twice as quick: most of the cost is in writing the sum.
    const [a, b, c, d] = columns.slice(j, j + 4);
    const [p, q, r, s] = [weights[at + j], weights[at + j + 1], weights[at + j + 2], weights[at + j + 3]];
    for (let i = 0; i < sum.length; i++) sum[i] += p * a[i] + q * b[i] + r * c[i] + s * d[i];
  }
  for (; j < columns.length; j++) {
    const [column, weight] = [columns[j], weights[at + j]];
    for (let i = 0; i < sum.length; i++) sum[i] += weight * column[i];
  }
  return sum;
}

/** @param {Float64Array[]} nets @param {Float64Array[]} outputs */
function softmaxColumns(nets, outputs) {
  for (let i = 0; i < nets[0].length; i++) {
    let top = -Infinity;
    let total = 0;
    for (const net of nets) top = Math.max(top, net[i]);
    for (let k = 0; k < nets.length; k++) {
      outputs[k][i] = Math.exp(nets[k][i] - top);
      total += outputs[k][i];
    }
    for (const output of outputs) output[i] /= total;
  }
}

/** @param {Float64Array} net @param {Float64Array} output @param {NetworkLayer} layer */
function activateColumn(net, output, layer) {
  // The usual two get a loop of their own. Math.tanh takes twice as long as this.
  if (layer.activation === "tanh") for (let i = 0; i < net.length; i++) output[i] = 1 - 2 / (Math.exp(2 * net[i]) + 1);
  else if (layer.activation === "relu") for (let i = 0; i < net.length; i++) output[i] = Math.max(0, net[i]);
  else {
    const curve = CURVES[layer.activation];
    for (let i = 0; i < net.length; i++) output[i] = curve(net[i], layer);
  }
}

/** Many places at once, such as a grid or the plotted rows: a column for each input, and for each neuron. */
export class Sheet {
  /** @type {Float64Array | undefined} */
  #weights;

  /** @param {NetworkLayer[]} layers @param {Float64Array[]} inputs */
  constructor(layers, inputs) {
    this.layers = layers;
    this.inputs = inputs;
    this.length = inputs[0].length;
    const columns = () => layers.map(({ size }) => Array.from({ length: size }, () => new Float64Array(this.length)));
    this.nets = columns();
    this.outputs = columns();
  }

  /** Fills in the neurons' columns, unless they are for these weights already. @param {Float64Array} weights */
  under(weights) {
    if (weights === this.#weights) return this;
    this.#weights = weights;
    this.layers.forEach((layer, depth) => {
      const [nets, outputs] = [this.nets[depth], this.outputs[depth]];
      nets.forEach((net, neuron) => {
        const at = layer.start + neuron * (layer.inputs + 1);
        combine(this.seenAt(depth), weights, weights[at + layer.inputs], net, at);
        if (layer.activation !== "softmax") activateColumn(net, outputs[neuron], layer);
      });
      if (layer.activation === "softmax") softmaxColumns(nets, outputs);
    });
    return this;
  }

  /** Whether a layer's nets jump, as they do behind a step. @param {number} depth */
  jumpsAt(depth) {
    return this.layers.slice(0, depth).some(({ activation }) => CURVES[activation] === threshold);
  }

  /** Every layer's values on the way from one place to another. @param {number} from @param {number} to @param {number} share */
  between(from, to, share) {
    const inputs = this.inputs.map((column) => column[from] + share * (column[to] - column[from]));
    return forward(this.layers, this.#weights, inputs);
  }

  /** The places after this many layers. @param {number} depth */
  seenAt(depth) {
    return depth ? this.outputs[depth - 1] : this.inputs;
  }

  get lastNets() {
    return this.nets[this.nets.length - 1];
  }

  get lastOutputs() {
    return this.outputs[this.outputs.length - 1];
  }
}

// Where each neuron and wire of the diagram goes. A layer too wide for its column is shown a page at a time.

/**
 * @typedef {import("../names.js").Part} Part
 * @typedef {{layer: number, neuron: number, x: number, y: number, reach: number}} Tile a neuron's square, by its centre
 * @typedef {{layer: number, size: number, x: number, first: number, tiles: Tile[], isPaged: boolean}} Column
 * @typedef {{from: Tile, to: Tile, part: Part}} Wire
 * @typedef {ReturnType<typeof layOut>} Layout
 */

// In units of the type's size.
const [HEADER, PAGER] = [1.65, 1.3];
const [LEAST_PITCH, MOST_PITCH, LARGEST_TILE] = [1.3, 7, 3.4];
const ROOMY_GAP = 5;
const CRAMPED_SPACING = 3.7;

/**
 * @param {number[]} sizes of the inputs and each layer
 * @param {number[]} wanted for each of those, a neuron that must be in view
 * @param {{width: number, height: number, em: number, left: number, right: number}} box with its margins for names
 */
export function layOut(sizes, wanted, { width, height, em, left, right }) {
  const across = width - left - right;
  const largest = Math.min(LARGEST_TILE * em, (0.55 * across) / sizes.length);
  const spacing = (across - largest) / (sizes.length - 1);
  const isCramped = spacing < CRAMPED_SPACING * em; // the layers' counters then take two rows
  const top = HEADER * em * (isCramped ? 2 : 1);
  const down = height - top;
  const isRoomy = spacing - largest >= ROOMY_GAP * em;
  // A network that someone would follow by hand has its numbers written on it.
  const isLabelled = isRoomy && Math.max(...sizes) <= Math.min(4, down / (4.1 * em));
  /** @type {Column[]} */
  const columns = sizes.map((size, index) => {
    const isPaged = size > Math.max(2, down / (LEAST_PITCH * em));
    const room = down - (isPaged ? PAGER * em : 0);
    const count = isPaged ? Math.max(1, Math.floor(room / (LEAST_PITCH * em))) : size;
    const first = Math.min(size - count, count * Math.floor((wanted[index] ?? 0) / count));
    const pitch = Math.min(MOST_PITCH * em, room / count);
    const reach = Math.min(largest, isLabelled && index ? pitch - 2.5 * em : pitch * (count > 4 ? 0.88 : 0.72)) / 2;
    const [layer, x] = [index - 1, left + largest / 2 + index * spacing];
    const tiles = Array.from({ length: count }, (_, slot) => {
      const y = top + room / 2 + pitch * (slot - (count - 1) / 2);
      return { layer, neuron: first + slot, x, y, reach };
    });
    return { layer, size, x, first, tiles, isPaged };
  });
  /** @type {Wire[]} */
  const wires = columns
    .slice(1)
    .flatMap(({ tiles, layer }) =>
      tiles.flatMap((to) =>
        columns[layer].tiles.map((from) => ({ from, to, part: { layer, neuron: to.neuron, input: from.neuron } })),
      ),
    );
  return {
    width,
    height,
    em,
    spacing,
    columns,
    wires,
    tiles: columns.flatMap(({ tiles }) => tiles),
    isRoomy,
    isCramped,
    isLabelled,
  };
}

/** @param {Wire} wire @param {number} share of the way along it @returns {[number, number]} */
export function along({ from, to }, share) {
  const [start, end] = [from.x + from.reach, to.x - to.reach];
  return [start + share * (end - start), from.y + share * share * (3 - 2 * share) * (to.y - from.y)];
}

/** The curve of `along`. @param {CanvasPath} path @param {Wire} wire */
export function trace(path, { from, to }) {
  const [start, end] = [from.x + from.reach, to.x - to.reach];
  path.moveTo(start, from.y);
  path.bezierCurveTo((2 * start + end) / 3, from.y, (start + 2 * end) / 3, to.y, end, to.y);
}

/** The wire nearest to a pointer, if one is near. @param {Layout} layout @param {number} x @param {number} y */
export function wireAt({ wires, em }, x, y) {
  let [nearest, least] = [/** @type {Wire} */ (undefined), 0.7 * em];
  for (const wire of wires) {
    const [[start], [end]] = [along(wire, 0), along(wire, 1)];
    const share = (x - start) / (end - start);
    const steepness = (6 * share * (1 - share) * (wire.to.y - wire.from.y)) / (end - start);
    const distance = Math.abs(along(wire, share)[1] - y) / Math.hypot(1, steepness);
    if (share > 0 && share < 1 && distance < least) [nearest, least] = [wire, distance];
  }
  return nearest;
}

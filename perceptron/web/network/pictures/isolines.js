// Where values on a lattice cross 0: lines on a square, and a surface in a cube. Places are in lattice steps.

/**
 * Marching squares, joined into lines so that they can be dashed and are quick to draw.
 * @param {ArrayLike<number>} values `size` × `size`, x fastest @param {number} size @param {number} [level]
 * @param {(from: number, to: number) => number} [locate] how far along an edge the level is crossed, where values jump
 * @returns {number[][][]} lines of [x, y]
 */
export function isolines(values, size, level = 0, locate) {
  /** From each crossed edge to the next, with the higher side on the left. Edge 2i runs right from i, 2i + 1 up. */
  const next = new Map();
  for (let y = 0; y < size - 1; y++)
    for (let at = y * size, end = at + size - 1; at < end; at++) {
      const a = values[at] > level;
      const b = values[at + 1] > level;
      const c = values[at + size + 1] > level;
      const d = values[at + size] > level;
      if (a === b && b === c && c === d) continue;
      const [isHigh, edges] = [
        [a, b, c, d],
        [2 * at, 2 * at + 3, 2 * (at + size), 2 * at + 1],
      ];
      for (let from = 0; from < 4; from++) {
        if (!isHigh[from] || isHigh[(from + 1) % 4]) continue;
        let to = from + 1;
        while (!isHigh[(to + 1) % 4]) to++;
        next.set(edges[from], edges[to % 4]);
      }
    }
  const crossing = (/** @type {number} */ edge) => {
    const [at, isUpright] = [edge >> 1, edge & 1];
    const to = at + (isUpright ? size : 1);
    const share = locate?.(at, to) ?? (level - values[at]) / (values[to] - values[at]);
    return [(at % size) + (isUpright ? 0 : share), Math.floor(at / size) + (isUpright ? share : 0)];
  };
  const reached = new Set(next.values());
  const lines = [];
  // Open lines are followed from their starts; what is left is loops.
  for (const start of [...[...next.keys()].filter((edge) => !reached.has(edge)), ...next.keys()]) {
    if (!next.has(start)) continue;
    const line = [];
    for (let edge = start; edge !== undefined; ) {
      line.push(crossing(edge));
      const following = next.get(edge);
      next.delete(edge);
      edge = following;
    }
    lines.push(line);
  }
  return lines;
}

/** A column's value between the points of its lattice. @param {ArrayLike<number>} values @param {number} size @param {number[]} place */
export function valueAt(values, size, [x, y]) {
  const [i, j] = [Math.min(Math.floor(x), size - 2), Math.min(Math.floor(y), size - 2)];
  const along = (/** @type {number} */ at) => values[at] + (values[at + 1] - values[at]) * (x - i);
  const below = along(j * size + i);
  return below + (along((j + 1) * size + i) - below) * (y - j);
}

/**
 * The walls between the regions in which each column is the highest, by the method of surface nets:
 * one corner in each cell that a wall crosses, and one face across each crossed edge.
 * @param {Float64Array[]} scores each `size`³, x fastest @param {number} size
 * @returns {{corners: number[][], sides: number[], axis: number}[]} `sides` are the winners below and above, along `axis`
 */
export function walls(scores, size) {
  const winners = new Uint8Array(size ** 3);
  scores.forEach((score, k) => {
    for (let i = 0; i < winners.length; i++) if (score[i] > scores[winners[i]][i]) winners[i] = k;
  });
  /** @type {Map<number, number[]>} each cell's sum of crossings, and their count */
  const cells = new Map();
  const faces = [];
  for (let axis = 0; axis < 3; axis++) {
    const [stride, u, v] = [size ** axis, (axis + 1) % 3, (axis + 2) % 3];
    for (let at = 0; at + stride < winners.length; at++) {
      if (winners[at] === winners[at + stride]) continue;
      const place = [at % size, Math.floor(at / size) % size, Math.floor(at / size ** 2)];
      if (place[axis] === size - 1) continue;
      const sides = [winners[at], winners[at + stride]];
      const [near, far] = [at, at + stride].map((i) => scores[sides[0]][i] - scores[sides[1]][i]);
      const [cell, crossing] = [place, place.with(axis, place[axis] + near / (near - far))];
      const corners = [0, 1, 2, 3].map((turn) => {
        const around = [...cell]; // counted from 1, as a cell may lie just outside
        around[u] += turn === 1 || turn === 2 ? 1 : 0;
        around[v] += turn > 1 ? 1 : 0;
        around[axis] += 1;
        const key = around[0] + (size + 1) * (around[1] + (size + 1) * around[2]);
        const sum = cells.get(key) ?? [0, 0, 0, 0];
        cells.set(key, sum);
        for (let j = 0; j < 4; j++) sum[j] += crossing[j] ?? 1;
        return sum;
      });
      faces.push({ corners, sides, axis });
    }
  }
  for (const sum of cells.values()) {
    const count = Number(sum.pop());
    for (let j = 0; j < 3; j++) sum[j] /= count;
  }
  return faces;
}

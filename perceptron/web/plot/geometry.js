// Cutting shapes with a boundary. A vertex is an array of numbers, and all of them are interpolated.

/** @typedef {number[]} Vertex @typedef {(vertex: Vertex) => number} Measure */

/** @param {ArrayLike<number>} a @param {ArrayLike<number>} b */
export function dot(a, b) {
  let sum = 0;
  for (let j = 0; j < a.length; j++) sum += a[j] * b[j];
  return sum;
}

/** @template {Vertex | Float64Array} T @param {T} a @param {T} b @param {number} share @returns {T} */
export const between = (a, b, share) => /** @type {T} */ (a.map((value, j) => value + (b[j] - value) * share));

/** @param {Vertex[]} vertices @returns {Vertex} */
export const centreOf = (vertices) =>
  vertices[0].map((_, j) => vertices.reduce((sum, vertex) => sum + vertex[j], 0) / vertices.length);

/**
 * The part of a convex polygon where `measure` is at least 0, and the points where its edges were cut.
 * @param {Vertex[]} polygon @param {Measure} measure @returns {{kept: Vertex[], cuts: Vertex[]}}
 */
export function clip(polygon, measure) {
  const [kept, cuts] = /** @type {Vertex[][]} */ ([[], []]);
  const values = polygon.map(measure);
  polygon.forEach((vertex, index) => {
    const next = (index + 1) % polygon.length;
    if (values[index] >= 0) kept.push(vertex);
    if (values[index] >= 0 !== values[next] >= 0) {
      cuts.push(between(vertex, polygon[next], values[index] / (values[index] - values[next])));
      kept.push(cuts.at(-1));
    }
  });
  return { kept, cuts };
}

/** From the ranges of x and y. @type {(...ranges: Span[]) => Vertex[]} */
export const rectangle = ([left, right], [bottom, top]) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

/** The six faces of a box. @param {number[][]} ranges @returns {Vertex[][]} */
export function box(ranges) {
  return ranges.flatMap((ends, axis) =>
    ends.map((end) => rectangle(...ranges.toSpliced(axis, 1)).map((corner) => corner.toSpliced(axis, 0, end))),
  );
}

/**
 * The part of a convex solid where `measure` is at least 0. `section` is the new face, if it was cut.
 * @param {Vertex[][]} faces @param {Measure} measure @returns {{faces: Vertex[][], section: Vertex[]}}
 */
export function cutSolid(faces, measure) {
  const pieces = faces.map((face) => clip(face, measure));
  const section = chain(pieces.map((piece) => piece.cuts).filter((cuts) => cuts.length === 2));
  return { faces: [...pieces.map((piece) => piece.kept), section].filter((face) => face.length > 2), section };
}

/** Joins edges end to end into a polygon. @param {Vertex[][]} edges @returns {Vertex[]} */
function chain(edges) {
  if (edges.length < 3) return [];
  const sizes = edges[0][0].map((_, j) => {
    const values = edges.flat().map((vertex) => vertex[j]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return Math.max(high - low, 1e-9 * Math.abs(high)) || 1;
  });
  /** @param {Vertex} a @param {Vertex} b */
  const apart = (a, b) => Math.hypot(...a.map((value, j) => (value - b[j]) / sizes[j]));
  const left = edges.filter(([a, b]) => apart(a, b) > 1e-9);
  const polygon = left.pop() ?? [];
  while (left.length > 1) {
    const gaps = left.flat().map((vertex) => apart(vertex, polygon.at(-1)));
    const nearest = gaps.indexOf(Math.min(...gaps));
    polygon.push(left.splice(nearest >> 1, 1)[0][1 - (nearest % 2)]);
  }
  return polygon;
}

/** Convex polygons as the triangles of a plotly mesh. @param {Vertex[][]} polygons */
export function triangulate(polygons) {
  /** @type {Record<string, number[]>} */
  const mesh = { x: [], y: [], z: [], i: [], j: [], k: [] };
  for (const polygon of polygons.filter(({ length }) => length > 2)) {
    const first = mesh.x.length;
    polygon.forEach(([x, y, z], corner) => {
      mesh.x.push(x);
      mesh.y.push(y);
      mesh.z.push(z);
      if (corner < 2) return;
      mesh.i.push(first);
      mesh.j.push(first + corner - 1);
      mesh.k.push(first + corner);
    });
  }
  return mesh;
}

/** @param {Vertex[]} vertices in pixels @param {boolean} [closed] @param {Path2D} [path] */
export function outline(vertices, closed = true, path = new Path2D()) {
  vertices.forEach(([x, y], index) => {
    if (index) path.lineTo(x, y);
    else path.moveTo(x, y);
  });
  if (closed && vertices.length) path.lineTo(vertices[0][0], vertices[0][1]);
  return path;
}

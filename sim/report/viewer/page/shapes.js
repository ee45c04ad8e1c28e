// Convex shapes: reading them, cutting them with a plane, and meeting them with a ray.

/**
 * @typedef {Point[]} Face With two points it is a line.
 * @typedef {{id: number, look: string, name: string, faces: Face[], min: Point, max: Point}} Shape
 * @typedef {{normal: Point, distance: number}} Plane What is in front of it is cut away.
 */

const UP = [0, 0, 1];

/** @param {Point} a @param {Point} b @param {number} share */
const along = (a, b, share = 1) => [a[0] + share * b[0], a[1] + share * b[1], a[2] + share * b[2]];
/** @param {Point} a @param {Point} b */
const minus = (a, b) => along(a, b, -1);
/** @param {Point} a @param {Point} b */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @param {Point} a @param {Point} b */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @param {Point} a @param {Point} b */
const distanceBetween = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
/** @param {Point} a @param {Point} b @param {number} share */
const between = (a, b, share) => along(a, minus(b, a), share);
/** @param {Point} a */
const unit = a => along([0, 0, 0], a, 1 / (Math.sqrt(dot(a, a)) || 1));
/** @param {number} degrees */
const heading = degrees => [Math.cos(degrees * Math.PI / 180), Math.sin(degrees * Math.PI / 180), 0];
/** @param {Plane} plane @returns {Plane} */
const reversed = ({ normal, distance }) => ({ normal: minus([0, 0, 0], normal), distance: -distance });

/** @param {Face} face */
function normalOf(face) {
  let sum = [0, 0, 0];
  for (let i = 2; i < face.length; i++) {
    sum = along(sum, cross(minus(face[i - 1], face[0]), minus(face[i], face[0])));
  }
  return unit(sum);
}

/** @param {string} look @param {string} name @param {Face[]} faces @param {number} id @returns {Shape} */
function makeShape(look, name, faces, id = -1) {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (const face of faces) {
    for (const point of face) {
      for (let axis = 0; axis < 3; axis++) {
        min[axis] = Math.min(min[axis], point[axis]);
        max[axis] = Math.max(max[axis], point[axis]);
      }
    }
  }
  return { id, look, name, faces, min, max };
}

/** @param {Face} base @param {number} height */
function prismFaces(base, height) {
  const top = base.map(point => along(point, UP, height));
  const sides = base.map((point, i) => [point, base[(i + 1) % base.length], top[(i + 1) % base.length], top[i]]);
  return [top, [...base].reverse(), ...sides];
}

/** @param {Point} min @param {Point} max */
function boxFaces([west, south, low], [east, north, high]) {
  return prismFaces([[west, south, low], [east, south, low], [east, north, low], [west, north, low]], high - low);
}

/** @param {Shape} shape @param {Point} offset */
function moved(shape, offset) {
  return makeShape(shape.look, shape.name, shape.faces.map(face => face.map(point => along(point, offset))), shape.id);
}

// shapes.h gives the format.
const readShapes = cached((/** @type {ShapesData} */ { text, looks, names }) => {
  const reader = new NumberReader(text);
  const shapes = [];
  let [x, y, z, id, name] = [0, 0, 0, 0, -1];
  const readPoint = () => [(x += reader.next()) / STEPS_PER_U, (y += reader.next()) / STEPS_PER_U, (z += reader.next()) / STEPS_PER_U];
  const readCount = () => (reader.hasMore() ? reader.next() : 0);
  readCount();
  while (reader.hasMore()) {
    id += reader.next();
    const look = looks[reader.next()];
    name += reader.next();
    const faces = [];
    for (let count = readCount(); count !== 0; count = readCount()) {
      const points = [];
      while (points.length < (count < 0 ? 2 : count)) {
        points.push(readPoint());
      }
      faces.push(...(count < 0 ? boxFaces(points[0], points[1]) : [points]));
    }
    if (faces.length > 0) {
      shapes.push(makeShape(look, names[name], faces, id));
    }
  }
  return shapes;
});

/**
 * The part that is behind the plane.
 * @param {Face} face @param {Plane} plane @param {Point[]} crossings
 */
function cutFace(face, { normal, distance }, crossings = []) {
  const kept = [];
  for (let i = 0; i < face.length; i++) {
    const next = face[(i + 1) % face.length];
    const own = dot(normal, face[i]) - distance;
    const other = dot(normal, next) - distance;
    if (own <= 0) {
      kept.push(face[i]);
    }
    if (own <= 0 !== other <= 0) {
      kept.push(between(face[i], next, own / (own - other)));
      crossings.push(kept[kept.length - 1]);
    }
  }
  return kept;
}

/**
 * Where the plane passes through it; a line if it is flat.
 * @param {Face[]} faces @param {Plane} plane @returns {Face}
 */
function sectionOf(faces, plane) {
  /** @type {Point[]} */
  const points = [];
  faces.forEach(face => cutFace(face, plane, points));
  if (points.length < 3) {
    return points;
  }
  const centre = points.reduce((sum, point) => along(sum, point, 1 / points.length), [0, 0, 0]);
  const first = unit(minus(points[0], centre));
  const second = cross(plane.normal, first);
  return points.map(point => ({ point, angle: Math.atan2(dot(minus(point, centre), second), dot(minus(point, centre), first)) }))
    .sort((a, b) => a.angle - b.angle).map(({ point }) => point)
    .filter((point, i, all) => i === 0 || distanceBetween(point, all[i - 1]) > 0.1);
}

/**
 * What is behind the plane, closed again.
 * @param {Face[]} faces @param {Plane} plane
 */
function cutFaces(faces, plane) {
  return [...faces.map(face => cutFace(face, plane)), sectionOf(faces, plane)].filter(face => face.length > 2);
}

/** @param {Shape[]} shapes @param {Plane} plane */
function cutShapes(shapes, plane) {
  return shapes.flatMap(shape => {
    const faces = straddles(shape, plane) ? cutFaces(shape.faces, plane) : undefined;
    const isBehind = dot(plane.normal, between(shape.min, shape.max, 0.5)) <= plane.distance;
    return faces && faces.length > 0 ? [makeShape(shape.look, shape.name, faces, shape.id)] : !faces && isBehind ? [shape] : [];
  });
}

/** @param {Shape} shape @param {Plane} plane */
function straddles({ min, max }, { normal, distance }) {
  let [least, most] = [0, 0];
  for (let axis = 0; axis < 3; axis++) {
    least += normal[axis] * (normal[axis] > 0 ? min : max)[axis];
    most += normal[axis] * (normal[axis] > 0 ? max : min)[axis];
  }
  return least < distance && most > distance;
}

/**
 * To its bounds.
 * @param {Shape} shape @param {Point} point
 */
function distanceToShape({ min, max }, point) {
  return distanceBetween(point, point.map((value, axis) => clamp(value, min[axis], max[axis])));
}

/** @param {Shape} shape @param {Point} origin @param {Point} direction @param {number} limit */
function rayMeetsBounds({ min, max }, origin, direction, limit) {
  let enter = 0;
  for (let axis = 0; axis < 3 && enter <= limit; axis++) {
    const low = (min[axis] - 0.01 - origin[axis]) / direction[axis];
    const high = (max[axis] + 0.01 - origin[axis]) / direction[axis];
    enter = Math.max(enter, Math.min(low, high));
    limit = Math.min(limit, Math.max(low, high));
  }
  return enter <= limit;
}

/**
 * The first of the shapes that a ray meets at a point that is shown.
 * @param {Shape[]} shapes @param {Point} origin @param {Point} direction @param {(point: Point) => boolean} isShown
 */
function castRay(shapes, origin, direction, isShown = () => true) {
  /** @type {{shape?: Shape, point: Point, distance: number}} */
  let hit = { point: origin, distance: Infinity };
  for (const shape of shapes) {
    for (const face of rayMeetsBounds(shape, origin, direction, Math.min(hit.distance, 1e9)) ? shape.faces : []) {
      const normal = normalOf(face);
      const distance = dot(normal, minus(face[0], origin)) / dot(normal, direction);
      const point = along(origin, direction, distance);
      if (distance > 0 && distance < hit.distance && isShown(point) &&
          face.every((corner, i) => dot(normal, cross(minus(face[(i + 1) % face.length], corner), minus(point, corner))) >= -0.01)) {
        hit = { shape, point, distance };
      }
    }
  }
  return hit;
}

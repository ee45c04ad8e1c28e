// Where a pane looks from, and how the world falls on its pixels.

/** @typedef {{view: string, target: Point, yaw: number, pitch: number, span: number}} Camera `span` is a pane's height in u. */

const FIELD_DEGREES = 30;
const DEPTH_U = 40000;
const [SPAN_MIN_U, SPAN_MAX_U] = [16, 400000];

/**
 * The directions to the camera, to the right and upward. A plan has north up.
 * @param {{view: string, yaw: number, pitch: number}} camera
 */
function axesOf({ view, yaw, pitch }) {
  const [outward, up] = heading(view === 'plan' ? 90 : view === 'side' ? 0 : pitch);
  const toward = heading(view === 'plan' ? -90 : yaw);
  const back = [outward * toward[0], outward * toward[1], up];
  const right = cross(UP, toward);
  return [back, right, cross(back, right)];
}

/**
 * Moves it so that all the points are in a pane.
 * @param {Camera} camera @param {Point[]} points @param {number} aspect
 */
function fit(camera, points, aspect) {
  const axes = axesOf(camera);
  const { min, max } = makeShape('', '', [points.map(point => axes.map(axis => dot(axis, point)))]);
  camera.target = axes.reduce((sum, axis, i) => along(sum, axis, (min[i] + max[i]) / 2), [0, 0, 0]);
  const spread = camera.view === '3d' ? 2 * Math.tan(FIELD_DEGREES * Math.PI / 360) : 0;
  const needed = points.reduce((most, point) => {
    const [near, across, up] = axes.map(axis => dot(axis, minus(point, camera.target)));
    return Math.max(most, 2 * Math.max(Math.abs(across) / aspect, Math.abs(up)) + spread * near);
  }, 0);
  camera.span = clamp(1.12 * needed, SPAN_MIN_U, SPAN_MAX_U);
}

class Projection {
  /** @param {Camera} camera @param {number} width @param {number} height */
  constructor(camera, width, height) {
    const { view, target, span } = camera;
    const [back, right, up] = axesOf(camera);
    const half = span / 2;
    const away = view === '3d' ? half / Math.tan(FIELD_DEGREES * Math.PI / 360) : DEPTH_U / 2;
    this.lens = view === '3d' ? new THREE.PerspectiveCamera(FIELD_DEGREES, width / height, away / 10, 2 * away + DEPTH_U)
      : new THREE.OrthographicCamera(-half * width / height, half * width / height, half, -half, 0, DEPTH_U);
    this.lens.position.fromArray(along(target, back, away));
    this.lens.up.fromArray(up);
    this.lens.lookAt(...target);
    this.lens.updateMatrixWorld();
    /** @type {number[]} */
    this.matrix = this.lens.projectionMatrix.clone().multiply(this.lens.matrixWorldInverse).elements;
    /** @type {Plane} */
    this.near = { normal: back, distance: dot(back, target) + 0.9 * away };
    this.right = right;
    this.up = up;
    this.width = width;
    this.height = height;
    this.pixelU = span / height;
  }

  /** @param {Point} point */
  isAhead(point) {
    return dot(this.near.normal, point) <= this.near.distance;
  }

  /** @param {Point} point which is ahead */
  pixelOf([x, y, z]) {
    const m = this.matrix;
    const w = m[3] * x + m[7] * y + m[11] * z + m[15];
    return [(1 + (m[0] * x + m[4] * y + m[8] * z + m[12]) / w) * this.width / 2,
      (1 - (m[1] * x + m[5] * y + m[9] * z + m[13]) / w) * this.height / 2];
  }

  /** @param {Point} point */
  isInSight(point) {
    const [x, y] = this.pixelOf(point);
    return this.isAhead(point) && x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  /**
   * Its origin and direction.
   * @param {number} x @param {number} y @returns {Point[]}
   */
  rayAt(x, y) {
    const caster = new THREE.Raycaster();
    caster.setFromCamera({ x: 2 * x / this.width - 1, y: 1 - 2 * y / this.height }, this.lens);
    return [caster.ray.origin.toArray(), caster.ray.direction.toArray()];
  }
}

// Draws layers of shapes with three.js, on one canvas that lies under all the panes.

/** @typedef {{layers: Layer[], cut: Cut, level: number, projection: Projection}} Picture `level` is the floor of interest. */

const DARK = matchMedia('(prefers-color-scheme: dark)');

// The mesh floats this far over its floor, and more when it is seen from afar.
const LIFT_U = 0.75;
const EDGE_BRIGHTNESS = 0.52;

const VERTEX_SHADER = `
  attribute vec3 tint;
  uniform float lift;
  varying vec3 point, colour;
  void main() {
    point = position;
    colour = tint;
    gl_Position = projectionMatrix * viewMatrix * vec4(position + vec3(0.0, 0.0, lift), 1.0);
  }`;

// What is below the floor of interest darkens and what is above it pales, so that storeys can be told apart.
// From the side, what is behind the cut fades.
const FRAGMENT_SHADER = `
  uniform float top, low, level, opacity, gain, shading;
  uniform vec4 front, haze;
  uniform vec3 depths;
  varying vec3 point, colour;
  void main() {
    if (point.z > top || (point.z > low && dot(front.xyz, point) > front.w)) discard;
    float rise = shading * (point.z - level) / 900.0;
    vec3 shaded = mix(gain * mix(colour, vec3(1.0), clamp(1.5 * rise - 0.15, 0.0, 0.5)), depths, clamp(-rise - 0.01, 0.0, 0.45));
    gl_FragColor = vec4(mix(shaded, haze.rgb, haze.a * clamp((front.w - dot(front.xyz, point)) / 48.0, 0.0, 1.0)), opacity);
  }`;

const backdrop = () => (DARK.matches ? '#0b0e13' : '#f1f4f8');

const channelsOf = cached((/** @type {string} */ look) => [1, 3, 5].map(at => parseInt(colourOf(look).slice(at, at + 2), 16)));

/**
 * In the dark, all is dimmer but what moves.
 * @param {Layer} layer
 */
const gainOf = layer => (DARK.matches && !layer.isPassing ? 0.68 : 1);

class Vertices {
  /** @param {number} count */
  constructor(count) {
    this.positions = new Float32Array(3 * count);
    this.tints = new Uint8ClampedArray(3 * count);
    this.count = 0;
  }

  /** @param {Point} point @param {number[]} channels @param {number} brightness */
  add(point, channels, brightness) {
    for (let axis = 0; axis < 3; axis++) {
      this.positions[3 * this.count + axis] = point[axis];
      this.tints[3 * this.count + axis] = channels[axis] * brightness;
    }
    this.count++;
  }

  geometry() {
    return new THREE.BufferGeometry()
      .setAttribute('position', new THREE.BufferAttribute(this.positions.subarray(0, 3 * this.count), 3))
      .setAttribute('tint', new THREE.BufferAttribute(new Uint8Array(this.tints.buffer, 0, 3 * this.count), 3, true));
  }
}

/**
 * Its surfaces and its lines. A surface of triangles would be lost under its own edges, so it has none.
 * @param {Layer} layer
 */
function geometriesOf({ shapes, isLifted }) {
  const corners = shapes.reduce((sum, { faces }) => faces.reduce((more, face) => more + face.length, sum), 0);
  const [surfaces, lines] = [new Vertices(3 * corners), new Vertices(2 * corners)];
  for (const { look, faces } of shapes) {
    const channels = channelsOf(look);
    for (const face of faces) {
      const brightness = face.length > 2 ? brightnessOf(face, look) : 1;
      for (let i = 2; i < face.length; i++) {
        surfaces.add(face[0], channels, brightness);
        surfaces.add(face[i - 1], channels, brightness);
        surfaces.add(face[i], channels, brightness);
      }
      const edges = face.length === 2 ? 1 : look !== 'road' && (isLifted || faces.length > 1) ? face.length : 0;
      for (let i = 0; i < 2 * edges; i++) {
        lines.add(face[((i + 1) >> 1) % face.length], channels, face.length === 2 ? 1 : isLifted ? 0.78 : EDGE_BRIGHTNESS);
      }
    }
  }
  return [surfaces.geometry(), lines.geometry()];
}

class SolidView {
  /** @param {HTMLCanvasElement} canvas @param {RenderingContext} context */
  constructor(canvas, context) {
    this.canvas = canvas;
    this.renderer = new THREE.WebGLRenderer({ canvas, context });
    this.renderer.sortObjects = false;
    this.renderer.setScissorTest(true);
    /** @type {Map<Layer, any[]>} */
    this.geometries = new Map();
    /** @type {Set<Layer>} */
    this.drawn = new Set();
    this.materialAt = cached((/** @type {number} */ index) => new THREE.ShaderMaterial({
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      side: THREE.DoubleSide,
      polygonOffset: true,
      name: `layer ${index}`,
    }));
  }

  /**
   * Undefined without WebGL.
   * @param {HTMLElement} parent
   */
  static create(parent) {
    const canvas = document.createElement('canvas');
    // Without a stencil, depths may get only 16 bits.
    const context = canvas.getContext('webgl', { antialias: true, stencil: true });
    return context ? new SolidView(parent.appendChild(canvas), context) : undefined;
  }

  begin() {
    const { canvas, renderer } = this;
    const ratio = Math.min(devicePixelRatio, 2);
    if (canvas.width !== Math.floor(canvas.clientWidth * ratio) || canvas.height !== Math.floor(canvas.clientHeight * ratio)) {
      renderer.setDrawingBufferSize(canvas.clientWidth, canvas.clientHeight, ratio);
    }
    for (const [layer, geometries] of this.geometries) {
      if (!this.drawn.has(layer)) {
        geometries.forEach(geometry => geometry.dispose());
        this.geometries.delete(layer);
      }
    }
    this.drawn.clear();
  }

  /** @param {Layer} layer @param {number} index @param {Picture} picture */
  materialFor(layer, index, { cut, level, projection }) {
    const material = this.materialAt(index);
    const front = layer.isCutInFront && cut.front ? [...cut.front.normal, cut.front.distance] : [0, 0, 0, 1];
    const values = {
      lift: layer.isLifted ? clamp(projection.pixelU, LIFT_U, 8 * LIFT_U) : 0,
      top: layer.isCut ? Math.min(cut.top, 1e9) : 1e9,
      low: Math.max(cut.low, -1e9),
      level,
      shading: Number(!layer.isPassing),
      haze: [...new THREE.Color(backdrop()).toArray(), layer.isCutInFront && cut.low === -Infinity && cut.front ? 0.65 : 0],
      opacity: layer.opacity,
      gain: gainOf(layer),
      front,
      depths: DARK.matches ? [0.04, 0.06, 0.1] : [0.42, 0.48, 0.6],
    };
    Object.entries(values).forEach(([name, value]) => (material.uniforms[name] = { value }));
    // Lines lie on top of surfaces, and what is picked out lies on top of the solid that it is a part of.
    const offset = layer.isOnTop ? 0.3 : layer.isPassing || layer.isLifted ? 0.8 : 1.5;
    return Object.assign(material, {
      transparent: layer.opacity < 1, depthWrite: layer.opacity > 0.8, polygonOffsetFactor: offset, polygonOffsetUnits: 2 * offset,
    });
  }

  /** @param {HTMLElement} box a pane's @param {Picture} picture */
  draw(box, picture) {
    const scene = new THREE.Scene();
    picture.layers.forEach((layer, index) => {
      const geometries = this.geometries.get(layer) || geometriesOf(layer);
      const material = this.materialFor(layer, index, picture);
      this.geometries.set(layer, geometries);
      this.drawn.add(layer);
      for (const object of [new THREE.Mesh(geometries[0], material), new THREE.LineSegments(geometries[1], material)]) {
        object.frustumCulled = false;
        object.visible = object.geometry.attributes.position.count > 0;
        scene.add(object);
      }
    });
    const bottom = this.canvas.clientHeight - box.offsetTop - box.offsetHeight;
    this.renderer.setViewport(box.offsetLeft, bottom, box.offsetWidth, box.offsetHeight);
    this.renderer.setScissor(box.offsetLeft, bottom, box.offsetWidth, box.offsetHeight);
    this.renderer.setClearColor(backdrop());
    this.renderer.render(scene, picture.projection.lens);
  }
}

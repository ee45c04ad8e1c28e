// Without WebGL: the same layers from above, painted from the lowest up.

// Of each layer, the faces that can be seen from above.
/** @type {WeakMap<Layer, {face: Face, shape: Shape, z: number, brightness: number}[]>} */
const PLAN_FACES = new WeakMap();

/** @param {Layer} layer */
function planFacesOf(layer) {
  const faces = PLAN_FACES.get(layer) || layer.shapes.flatMap(shape => shape.faces
    .filter(face => face.length === 2 || (shape.faces.length > 1 ? normalOf(face)[2] : Math.abs(normalOf(face)[2])) > 0.1)
    .map(face => ({ face, shape, z: Math.max(...face.map(point => point[2])),
      brightness: face.length > 2 ? brightnessOf(face, shape.look) : 1 })));
  PLAN_FACES.set(layer, faces);
  return faces;
}

/** @param {CanvasRenderingContext2D} context @param {Picture} picture */
function paintPlan(context, { layers, cut, level, projection }) {
  const [[west, north], [east, south]] = [projection.rayAt(0, 0)[0], projection.rayAt(projection.width, projection.height)[0]];
  const lid = { normal: UP, distance: cut.top };
  const faces = layers.flatMap((layer, order) => planFacesOf(layer)
    .filter(({ shape: { min, max } }) => max[0] >= west && min[0] <= east && max[1] >= south && min[1] <= north)
    .map(entry => ({ ...entry, layer, height: entry.z + (layer.isLifted ? 8 : 0) + order / 100 })));
  context.fillStyle = backdrop();
  context.fillRect(0, 0, projection.width, projection.height);
  context.lineWidth = 1;
  for (const { face, shape, z, brightness, layer } of faces.sort((a, b) => a.height - b.height)) {
    const corners = layer.isCut && z > cut.top ? cutFace(face, lid) : face;
    const shade = gainOf(layer) * brightness * (1 - clamp((level - z) / 900, 0, 0.35));
    /** @param {number} share */
    const colour = share => `rgb(${channelsOf(shape.look).map(channel => Math.round(channel * shade * share))})`;
    context.beginPath();
    corners.forEach(corner => context.lineTo(.../** @type {[number, number]} */ (projection.pixelOf(corner))));
    context.closePath();
    context.globalAlpha = layer.opacity;
    context.fillStyle = colour(1);
    context.strokeStyle = colour(layer.isLifted || shape.faces.length > 1 ? 0.7 : 1);
    context.fill();
    context.stroke();
  }
  context.globalAlpha = 1;
}

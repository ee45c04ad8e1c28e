// What stays still: its colours, its layers, and the cuts that open it to view.

/**
 * @typedef {{shapes: Shape[], opacity: number, isCut: boolean, isCutInFront: boolean, isLifted?: boolean,
 *   isPassing?: boolean, isOnTop?: boolean}} Layer A passing one has what moves, and is made for each frame.
 * @typedef {{top: number, low: number, front?: Plane}} Cut Above `top` all goes, and above `low` what is in front.
 */

// By the looks that the C code gives, and then by those of the scripts here.
/** @type {Record<string, string>} */
const COLOURS = {
  'solid': '#d5d9df', 'wall': '#d5d9df', 'fixed prop': '#cdb794', 'inferred wall': '#b9b4cc', 'clip': '#a583e0',
  'door': '#ee9a4d', 'lift': '#3fc0b0', 'button': '#ff6fae', 'switch': '#ff6fae', 'prop': '#c99552', 'obstacle': '#c99552',
  'water': '#3d8bff', 'hazard': '#c2409a', 'healing': '#49c06a', 'jump pad': '#c36cf0', 'teleporter': '#7c8dff',
  'ladder': '#b89a2a', 'item': '#8d9aa8', 'turbo': '#c36cf0', 'fuel': '#49c06a', 'checkpoint': '#d0b040', 'finish': '#ffffff',
  'red goal': '#ff6b5e', 'blue goal': '#5aa9ff', 'spawn': '#49a06a', 'goal': '#e070c0', 'ghost': '#e070c0',
  'capture zone': '#e070c0', 'juggernaut': '#e070c0',
  'area': '#8fc7c0', 'unreachable': '#9a8f98', 'avoid': '#e58f6a', 'crouch': '#7d9cf0', 'precise': '#d6c35a',
  'stairs': '#9fcf72', 'under water': '#58a6e8', 'other attribute': '#c79ad8', 'road': '#9dbfa4',
  'added': '#2f8fe8', 'removed': '#e5533d', 'changed': '#f0b020', 'cut off': '#a04fc8', 'joined': '#25a56a',
  'walk': '#4f8f88', 'one-way walk': '#d9730d', 'jump': '#1d9a4b', 'drop': '#8a6bd0', 'climb': '#b89a2a', 'flight': '#c36cf0',
  'teleport': '#7c8dff', 'swim': '#3d8bff', 'ride': '#3fc0b0', 'closed link': '#c05060',
  'route': '#1a86d0', 'other route': '#7fb2d8', 'link added': '#2f8fe8', 'link removed': '#e5533d', 'link changed': '#f0b020',
  'cut': '#5d6776', 'blocker': '#f0403c', 'bot': '#ffc61a', 'other bot': '#62b0a4', 'team 0': '#f08a7e', 'team 1': '#5aa9ff',
  'ball': '#f4f6f8',
};
const MOVING_LOOKS = new Set(['door', 'lift', 'button', 'prop']);
const CHANGE_LOOKS = new Set(['added', 'removed', 'changed', 'cut off', 'joined']);
const BOLD_LOOKS = new Set(['route', 'other route', 'link added', 'link removed', 'link changed']);

const LIGHT = unit([0.35, 0.55, 0.76]);
const ROOF_CELLS = 96;
const ARROW_U = 7;

/** @param {string} look */
const colourOf = look => COLOURS[look] || COLOURS.solid;

/**
 * Floors are light and walls are darker, so that neither is taken for the other.
 * @param {Face} face @param {string} look
 */
function brightnessOf(face, look) {
  const normal = normalOf(face);
  const lit = 0.64 + 0.22 * Math.abs(normal[2]) ** 3 + 0.26 * Math.abs(dot(normal, LIGHT));
  return look === 'cut' ? 1 : look === 'bot' || look === 'blocker' ? (1 + lit) / 2 : lit;
}

/** @param {number | undefined} index */
function shapesAt(index) {
  return index === undefined ? [] : readShapes(DATA.shapes[index]);
}

/** @param {Shape[]} shapes */
function boundsOf(shapes) {
  return makeShape('', '', shapes.map(({ min, max }) => [min, max]));
}

/**
 * Takes the roofs off, for a view of a whole map: each solid is cut at the head of a bot on the highest ground near it.
 * @param {Shape[]} solids @param {Shape[]} ground @param {number} heightU
 */
function unroofed(solids, ground, heightU) {
  const { min, max } = boundsOf(ground);
  const side = Math.max(max[0] - min[0], max[1] - min[1], 1) / ROOF_CELLS;
  const highest = new Float32Array(ROOF_CELLS * ROOF_CELLS).fill(-Infinity);
  /** @param {Shape} shape @param {number} margin @param {(cell: number) => void} visit */
  const visitCells = (shape, margin, visit) => {
    /** @param {Point} corner @param {number} axis @param {number} by */
    const index = (corner, axis, by) => clamp(Math.floor((corner[axis] + by - min[axis]) / side), 0, ROOF_CELLS - 1);
    for (let row = index(shape.min, 1, -margin), lastRow = index(shape.max, 1, margin); row <= lastRow; row++) {
      for (let column = index(shape.min, 0, -margin), last = index(shape.max, 0, margin); column <= last; column++) {
        visit(row * ROOF_CELLS + column);
      }
    }
  };
  ground.forEach(area => visitCells(area, heightU, cell => (highest[cell] = Math.max(highest[cell], area.max[2]))));
  return solids.flatMap(solid => {
    let groundZ = -Infinity;
    visitCells(solid, 0, cell => (groundZ = Math.max(groundZ, highest[cell])));
    const isBeyond = [0, 1].some(axis => solid.min[axis] > max[axis] + heightU || solid.max[axis] < min[axis] - heightU);
    return groundZ === -Infinity || isBeyond ? [] : cutShapes([solid], { normal: UP, distance: groundZ + heightU });
  });
}

/**
 * A link as lines: it arches if it goes through the air, and has a head if it goes one way.
 * @param {Shape} link
 */
function arrowOf(link) {
  const [[from, to]] = link.faces;
  if (link.look === 'walk') {
    return link;
  }
  const rise = ['jump', 'flight', 'drop'].includes(link.look) ? Math.hypot(to[0] - from[0], to[1] - from[1]) / 2 : 0;
  const points = (rise > 0 ? [0, 0.2, 0.4, 0.6, 0.8, 1] : [0, 1])
    .map(share => along(between(from, to, share), UP, rise * share * (1 - share)));
  const back = unit(minus(points[points.length - 2], to));
  const barbs = [-0.5, 0.5].map(side => [to, along(along(to, back, ARROW_U), cross(back, UP), side * ARROW_U)]);
  return { ...link, faces: [...points.slice(1).map((point, i) => [points[i], point]), ...barbs] };
}

/** @param {Shape[]} shapes @param {number} opacity @param {boolean} isCutInFront @returns {Layer} */
function layerOf(shapes, opacity, isCutInFront) {
  return { shapes, opacity, isCut: true, isCutInFront };
}

// Arms that share their solids and their mesh share all of this.
const sceneryByKey = cached((/** @type {string} */ key) => {
  const { heightU, ...arm } = JSON.parse(key);
  const [solids, features, ground] = [arm.solids, arm.features, arm.ground].map(shapesAt);
  const areas = ground.filter(shape => shape.faces[0].length > 2);
  const lines = ground.filter(shape => shape.faces[0].length === 2);
  const reached = areas.filter(({ look }) => look !== 'unreachable');
  const hasFloors = solids.some(solid => solid.id >= 0 && solid.look !== 'inferred wall');
  const walls = [...solids.filter(({ look }) => look !== 'clip'), ...features.filter(({ look }) => look === 'wall')];
  const heights = reached.map(({ max }) => max[2]).sort((a, b) => a - b);
  return {
    bounds: boundsOf([reached, areas, [...solids, ...features]].find(shapes => shapes.length > 0) || []),
    middleZ: heights.length > 0 ? heights[heights.length >> 1] : 0,
    looks: new Set([...solids, ...features, ...ground].map(({ look }) => look)),
    bold: lines.filter(({ look }) => BOLD_LOOKS.has(look)),
    solids: layerOf(walls, 1, true),
    unroofed: cached(() => layerOf(reached.length > 0 ? unroofed(walls, reached, heightU) : walls, 1, true)),
    clips: layerOf(solids.filter(({ look }) => look === 'clip'), 0.16, true),
    resting: layerOf(features.filter(({ look }) => MOVING_LOOKS.has(look)), 1, false),
    features: layerOf(features.filter(({ look }) => look !== 'wall' && !MOVING_LOOKS.has(look)), 0.3, false),
    areas: { ...layerOf(reached.filter(({ look }) => !CHANGE_LOOKS.has(look)), hasFloors ? 0.45 : 1, true), isLifted: true },
    unreached: { ...layerOf(areas.filter(({ look }) => look === 'unreachable'), 0.35, true), isLifted: true },
    changes: { ...layerOf(areas.filter(({ look }) => CHANGE_LOOKS.has(look)), 0.9, true), isLifted: true },
    links: { ...layerOf(lines.filter(({ look }) => !BOLD_LOOKS.has(look)).map(arrowOf), 1, true), isLifted: true },
  };
});

/** @param {MapData} map @param {number} arm */
function sceneryOf(map, arm) {
  const { solids, features, ground } = map.arms[arm];
  return sceneryByKey(JSON.stringify({ solids, features, ground, heightU: map.heightU }));
}

/** @param {Cut} cut @param {Point} point */
function isKept({ top, low, front }, point) {
  return point[2] <= top && !(front && point[2] > low && dot(front.normal, point) > front.distance);
}

/**
 * Whether a solid below `top` is in the way of a view of somebody who stands there.
 * @param {Shape[]} solids @param {Point} feet @param {number} heightU @param {Point} back to the camera @param {number} top
 */
function isHidden(solids, feet, heightU, back, top) {
  const right = unit(cross(UP, back));
  return [-0.2, 0, 0.2].some(side => castRay(solids, along(along(feet, UP, (0.2 + Math.abs(side)) * heightU), right, side * heightU), back,
    point => point[2] < top).shape);
}

/**
 * The faces that close the solids where they are cut.
 * @param {Shape[]} solids @param {Cut} cut
 */
function capsOf(solids, { top, low, front }) {
  const [lid, sill] = [top, low].map(distance => ({ normal: UP, distance }));
  const cuts = front ? [[lid, front], [sill, reversed(front)], [front, lid, reversed(sill)]] : [[lid]];
  const caps = [];
  for (const [plane, ...limits] of cuts) {
    const finite = limits.filter(({ distance }) => Number.isFinite(distance));
    for (const solid of solids) {
      const cap = straddles(solid, plane) ? finite.reduce((face, limit) => cutFace(face, limit), sectionOf(solid.faces, plane)) : [];
      if (cap.length > 1) {
        caps.push(makeShape('cut', solid.name, [solid.faces.length > 1 ? cap : [cap[0], cap[cap.length >> 1]]]));
      }
    }
  }
  return caps;
}

// Draws what stays still. A context's transform is the world's, and `view.pixel` is a pixel in u.
/* global DATA, readSeries */
/* exported drawScenery, sceneryAt, wholeMap, isOnStorey, outline, isInside, MOVERS */
'use strict';

const TILE_U = 1024;
const GROUND_SHADES = 6;
const WALL_INKS = { clip: '#7a5fa8', solid: '#7d8898', inferred: '#8794a5', fixed: '#b08d62', door: '#e8873a' };

function outline(path, corners, isClosed = true) {
  corners.forEach(([x, y], i) => (i === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
  if (isClosed && corners.length > 0) {
    // Not closePath, which takes time in proportion to all that the path holds.
    path.lineTo(corners[0][0], corners[0][1]);
  }
  return path;
}

// Of a convex outline, wound either way.
function isInside(corners, x, y) {
  const sides = corners.map(([ax, ay], i) => {
    const [bx, by] = corners[(i + 1) % corners.length];
    return (bx - ax) * (y - ay) - (by - ay) * (x - ax);
  });
  return sides.some(side => side > 0) !== sides.some(side => side < 0);
}

function emptyBox() {
  return { west: Infinity, east: -Infinity, south: Infinity, north: -Infinity };
}

function grow(box, corners) {
  for (const [x, y] of corners) {
    box.west = Math.min(box.west, x);
    box.east = Math.max(box.east, x);
    box.south = Math.min(box.south, y);
    box.north = Math.max(box.north, y);
  }
  return box;
}

// Shapes of one colour, in tiles, so that only those in sight are drawn.
function makeLayer(shapes, colour, nameOf) {
  const tiles = new Map();
  for (const { rows } of shapes) {
    const key = `${Math.floor(rows[0][0] / TILE_U)} ${Math.floor(rows[0][1] / TILE_U)}`;
    if (!tiles.has(key)) {
      tiles.set(key, { path: new Path2D(), ...emptyBox() });
    }
    outline(grow(tiles.get(key), rows).path, rows);
  }
  return { shapes, colour, nameOf, tiles: [...tiles.values()] };
}

function isInSight(view, box) {
  return box.east >= view.west && box.west <= view.east && box.north >= view.south && box.south <= view.north;
}

function drawLayer(context, view, layer, fill, stroke) {
  context.fillStyle = fill;
  context.strokeStyle = stroke || fill;
  for (const tile of layer.tiles) {
    if (isInSight(view, tile)) {
      context.fill(tile.path);
      if (stroke) {
        context.stroke(tile.path);
      }
    }
  }
}

function wallsOf(index) {
  const storey = DATA.storeys[index];
  storey.layers = storey.layers || Object.entries(WALL_INKS).map(([ink, colour]) =>
    makeLayer(readSeries(storey.walls[ink], 2), colour, key => (ink === 'solid' ? storey.names[key] : `${storey.names[key]} (${ink})`)));
  return storey.layers;
}

// Higher ground is lighter, and is drawn later.
function groundOf(arm, index) {
  arm.ground = arm.ground || [];
  if (!arm.ground[index]) {
    const { low, high } = DATA.storeys[index];
    const shades = Array.from({ length: GROUND_SHADES }, () => []);
    for (const area of readSeries(arm.areas[index], 3)) {
      const z = area.rows.reduce((sum, row) => sum + row[2], 0) / area.rows.length;
      const share = (z - low) / Math.max(high - low + 1, DATA.heightU);
      shades[Math.max(0, Math.floor(share * GROUND_SHADES))].push(area);
    }
    arm.ground[index] = shades.map((areas, i) => makeLayer(areas, `hsl(205, 30%, ${19 + 3 * i}%)`, id => `area ${id}`));
  }
  return arm.ground[index];
}

const FIXTURES = DATA.fixtures.map(fixture => ({ ...fixture, outlines: readSeries(fixture.outlines, 3) }));
const MOVERS = FIXTURES.filter(fixture => 'mover' in fixture);
const STILL = FIXTURES.filter(fixture => !('mover' in fixture));

const BLOCKS = readSeries(DATA.blocks, 4).filter(({ rows }) => rows.length > 0)
  .map(block => ({ ...block, ...grow(emptyBox(), block.rows) }));

// Those that a body with its feet at `view.feetZ` could not step onto.
function blocksIn(view) {
  return BLOCKS.filter(block => block.rows[0][3] > view.feetZ + DATA.stepU && block.rows[0][2] < view.feetZ + DATA.heightU &&
    isInSight(view, block));
}

function isOnStorey(index, lowZ, highZ) {
  const { low, high } = DATA.storeys[index];
  return DATA.storeys.length === 1 || (lowZ < high + DATA.heightU && (highZ >= low || index === 0));
}

function drawRoutes(context, view, arm) {
  for (const { rows } of arm.routes) {
    context.strokeStyle = '#223441';
    for (let i = 1; i < rows.length; i++) {
      context.lineWidth = rows[i][3];
      context.stroke(outline(new Path2D(), [rows[i - 1], rows[i]], false));
    }
  }
  context.lineWidth = 1.5 * view.pixel;
  for (const { key, rows } of view.shows.path ? arm.routes : []) {
    context.strokeStyle = key === 0 ? '#4dd0ff' : '#4dd0ff60';
    context.stroke(outline(new Path2D(), rows, false));
  }
}

function drawScenery(context, view, arm) {
  drawRoutes(context, view, arm);
  context.lineWidth = view.pixel;
  for (let below = 0; below < view.storey; below++) {
    groundOf(arm, below).forEach(layer => drawLayer(context, view, layer, '#171d25'));
  }
  for (const layer of groundOf(arm, view.storey)) {
    drawLayer(context, view, layer, layer.colour, view.shows.mesh && view.pixel < 6 ? '#44627a' : layer.colour);
  }
  const blocks = blocksIn(view).reduce((whole, { rows }) => outline(whole, rows), new Path2D());
  context.fillStyle = '#aab4c238';
  context.strokeStyle = '#aab4c290';
  context.fill(blocks);
  context.stroke(blocks);
  wallsOf(view.storey).forEach(layer => drawLayer(context, view, layer, layer.colour, layer.colour));
  for (const fixture of STILL.filter(({ low, high }) => isOnStorey(view.storey, low, high))) {
    const path = fixture.outlines.reduce((whole, { rows }) => outline(whole, rows), new Path2D());
    context.strokeStyle = fixture.colour;
    context.fillStyle = `${fixture.colour}30`;
    context.fill(path);
    context.stroke(path);
  }
}

// The names of what is at a place, the uppermost first.
function sceneryAt(arm, view, x, y) {
  const { storey } = view;
  const holds = ({ rows }) => isInside(rows, x, y);
  const layers = [...groundOf(arm, storey), ...wallsOf(storey)].reverse();
  return [
    ...STILL.filter(({ low, high, outlines }) => isOnStorey(storey, low, high) && outlines.some(holds))
      .map(fixture => fixture.name),
    ...blocksIn(view).filter(holds).map(block => DATA.blockNames[block.key]),
    ...layers.flatMap(layer => layer.shapes.filter(holds).map(shape => layer.nameOf(shape.key))),
  ];
}

function wholeMap(arm) {
  const ground = DATA.storeys.flatMap((_, storey) => groundOf(arm, storey));
  const shapes = [...ground.flatMap(layer => layer.shapes), ...arm.routes];
  const walls = shapes.length > arm.routes.length ? [] : wallsOf(0).flatMap(layer => layer.shapes);
  return [...shapes, ...walls, ...arm.bots[0].pose].reduce((box, { rows }) => grow(box, rows), emptyBox());
}

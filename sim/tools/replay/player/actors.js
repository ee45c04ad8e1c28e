// Draws what moves: props, doors, lifts, the ball, hulls, and what the followed bot means to do.
/* global DATA, ARMS, FLAG, rowsAt, poseAt, outline, isInside, isOnStorey, inFileFrame, MOVERS */
/* exported drawActors, thingsAt, isTrouble */
'use strict';

const GOLD = '#ffd24a';
const TEAM_COLOURS = ['#ff7a6e', '#5aa9ff'];
const TRAIL_S = 4;
const FLASH_S = 1.5;
const SMALLEST_HULL_PX = 3;
const TROUBLE = new Set([
  'stuck', 'stall', 'no_progress', 'fell_off', 'fall_death', 'death', 'no_path', 'stranded', 'crash', 'recovery',
]);

function isTrouble(event) {
  return TROUBLE.has(event.kind);
}

function boxCorners(x, y, halfX, halfY = halfX) {
  return [[x - halfX, y - halfY], [x + halfX, y - halfY], [x + halfX, y + halfY], [x - halfX, y + halfY]];
}

function circle(x, y, radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

function paint(context, view, path, { fill, stroke, width = 1, dash = [] }) {
  if (fill) {
    context.fillStyle = fill;
    context.fill(path);
  }
  if (stroke) {
    context.strokeStyle = stroke;
    context.lineWidth = width * view.pixel;
    context.setLineDash(dash.map(length => length * view.pixel));
    context.stroke(path);
    context.setLineDash([]);
  }
}

function polygon(corners) {
  return outline(new Path2D(), corners);
}

function line(points) {
  return outline(new Path2D(), points, false);
}

function label(context, view, text, x, y, colour) {
  context.save();
  context.transform(view.pixel, 0, 0, -view.pixel, x, y);
  context.font = '12px system-ui, sans-serif';
  context.textAlign = 'center';
  context.lineWidth = 3;
  context.strokeStyle = '#0e1116';
  context.fillStyle = colour;
  context.strokeText(text, 0, 0);
  context.fillText(text, 0, 0);
  context.restore();
}

// Each as it stands at a tick, with the height of its top.
function moversAt(arm, tick) {
  return MOVERS.map(mover => {
    const [dx, dy, dz] = rowsAt(arm.movers[mover.mover], tick)[0] || [0, 0, 0];
    const pieces = mover.outlines.map(({ rows }) => rows.map(([x, y]) => [x + dx, y + dy]));
    return { ...mover, pieces, low: mover.low + dz, high: mover.high + dz, rises: arm.movers[mover.mover].some(hasRisen) };
  });
}

function hasRisen({ rows }) {
  return rows[0][2] !== 0;
}

// From above, a lift's height can only be written. It is faint while it is over a bot's head or far below.
function drawMovers(context, view, arm) {
  for (const { pieces, colour, low, high, rises } of moversAt(arm, view.tick)) {
    const corners = pieces.flat();
    const isLevel = Number.isNaN(view.feetZ) ? isOnStorey(view.storey, low, high)
      : low < view.feetZ + DATA.heightU && high > view.feetZ - DATA.heightU;
    const path = pieces.reduce((whole, piece) => outline(whole, piece), new Path2D());
    paint(context, view, path, isLevel ? { fill: `${colour}90`, stroke: colour } : { stroke: `${colour}80`, dash: [4, 3] });
    if (rises && corners.length > 0 && view.pixel < 2) {
      const [xs, ys] = [0, 1].map(axis => corners.map(corner => corner[axis]));
      const top = inFileFrame(0, 0, high).split(' ')[DATA.yUp ? 1 : 2];
      label(context, view, `top at ${top}`, (Math.min(...xs) + Math.max(...xs)) / 2, Math.max(...ys) + 5 * view.pixel, colour);
    }
  }
}

// Props, doors' pieces and obstacles, as they stand on a storey at a tick.
function thingsOn(arm, storey, tick) {
  const things = [];
  for (const { name, box } of arm.props) {
    const [low, high] = rowsAt(box, tick);
    if (low && isOnStorey(storey, low[2], high[2])) {
      things.push({ name, colour: '#d9a05b', corners: [low, [high[0], low[1]], high, [low[0], high[1]]] });
    }
  }
  for (const { name, leaf } of arm.doors) {
    const rows = rowsAt(leaf, tick).filter(row => isOnStorey(storey, row[2], row[2]));
    for (const piece of new Set(rows.map(row => row[3]))) {
      things.push({ name, colour: '#e8873a', corners: rows.filter(row => row[3] === piece) });
    }
  }
  for (const [x, y, , half] of rowsAt(arm.obstacles, tick)) {
    things.push({ name: 'obstacle', colour: '#d9a05b', corners: boxCorners(x, y, half) });
  }
  return things;
}

function thingsAt(arm, storey, tick, x, y) {
  const movers = moversAt(arm, tick).flatMap(({ name, pieces }) => pieces.map(corners => ({ name, corners })));
  return [...thingsOn(arm, storey, tick), ...movers].filter(thing => isInside(thing.corners, x, y)).map(thing => thing.name);
}

// Returns its radius as drawn. A box does not turn with its bot, as in the game.
function drawHull(context, view, arm, pose, style) {
  const isCar = arm.body === 'car';
  const radius = Math.max(isCar ? DATA.carWidthU / 2 : pose.radius, SMALLEST_HULL_PX * view.pixel);
  const nose = isCar ? radius * DATA.carLengthU / DATA.carWidthU : radius;
  context.save();
  context.translate(pose.x, pose.y);
  if (!isCar) {
    const isRound = arm.body === 'disc' || arm.body === 'round';
    paint(context, view, isRound ? circle(0, 0, radius) : polygon(boxCorners(0, 0, radius)), style);
  }
  context.rotate(pose.degrees * Math.PI / 180);
  if (isCar) {
    const body = new Path2D();
    body.roundRect(-nose, -radius, 2 * nose, 2 * radius, radius);
    paint(context, view, body, style);
  }
  if (style.fill) {
    const base = nose - 1.3 * radius;
    paint(context, view, polygon([[nose - 0.1 * radius, 0], [base, 0.5 * radius], [base, -0.5 * radius]]), { fill: '#0e1116' });
  }
  if (style.fill && (pose.flags & FLAG.turbo)) {
    paint(context, view, polygon([[-1.8 * nose, 0], [-nose, 0.4 * radius], [-nose, -0.4 * radius]]), { fill: '#d98cff' });
  }
  context.restore();
  return nose;
}

function drawTrail(context, view, arm) {
  const path = new Path2D();
  let last;
  for (let back = 0; back * DATA.tickS <= TRAIL_S; back += arm.stride) {
    const pose = arm.botAt(view.bot, view.tick - back);
    if (!pose) {
      break;
    }
    const isLeap = !last || Math.hypot(pose.x - last.x, pose.y - last.y) > 64 * arm.stride;
    path[isLeap ? 'moveTo' : 'lineTo'](pose.x, pose.y);
    last = pose;
  }
  paint(context, view, path, { stroke: '#ffffff90', width: 1.5 });
}

function drawPath(context, view, series, pose) {
  const feet = [pose.x, pose.y];
  const points = rowsAt(series.path, view.tick);
  const [goal] = rowsAt(series.goal, view.tick);
  const [destination] = rowsAt(series.destination, view.tick);
  const size = 6 * view.pixel;
  paint(context, view, line([feet, ...points.slice(0, 1)]), { stroke: '#4dd0ff60', width: 2 });
  points.forEach((point, i) => {
    const colour = isOnStorey(view.storey, point[2], point[2] + 1) ? '#4dd0ff' : '#4dd0ff50';
    paint(context, view, line(points.slice(Math.max(i - 1, 0), i + 1)), { stroke: colour, width: 2 });
    paint(context, view, circle(point[0], point[1], size / 2), { fill: colour });
  });
  if (destination) {
    const [x, y] = destination;
    const flag = polygon([[x, y], [x, y + 3.5 * size], [x + 2 * size, y + 2.7 * size], [x, y + 1.9 * size]]);
    paint(context, view, flag, { fill: '#ff8ad8', stroke: '#ff8ad8', width: 1.5 });
  }
  if (goal) {
    const [x, y] = goal;
    paint(context, view, line([feet, goal]), { stroke: GOLD, width: 1.5, dash: [5, 4] });
    paint(context, view, polygon([[x - size, y], [x, y - size], [x + size, y], [x, y + size]]), { fill: GOLD });
  }
}

function drawProbes(context, view, series) {
  for (const [x, y, , toX, toY, , half, percent] of rowsAt(series.probes, view.tick)) {
    const share = percent < 0 ? 1 : percent / 100;
    const stop = [x + share * (toX - x), y + share * (toY - y)];
    const colour = percent < 0 ? '#69e08a' : '#ff5252';
    paint(context, view, line([[x, y], stop]), { stroke: '#69e08a' });
    paint(context, view, line([stop, [toX, toY]]), { stroke: colour, dash: [3, 3] });
    paint(context, view, polygon(boxCorners(...stop, Math.max(half, 1.5 * view.pixel))), { stroke: `${colour}b0` });
  }
}

function drawBots(context, view, arm) {
  const others = [...arm.bots.keys()].filter(bot => bot !== view.bot);
  for (const bot of [...others, view.bot]) {
    const pose = arm.botAt(bot, view.tick);
    if (pose) {
      const isFollowed = bot === view.bot;
      const colour = DATA.hasTeams ? TEAM_COLOURS[bot % 2] : isFollowed ? GOLD : '#7fc4b8';
      context.globalAlpha = pose.storey === view.storey ? 1 : 0.25;
      const reach = drawHull(context, view, arm, pose,
        { fill: `${colour}d0`, stroke: isFollowed ? GOLD : colour, width: isFollowed ? 2.5 : 1 });
      if (isFollowed || (reach > 5 * view.pixel && pose.storey === view.storey)) {
        label(context, view, bot, pose.x, pose.y + reach + 5 * view.pixel, isFollowed ? GOLD : '#e6ebf1');
      }
    }
  }
  context.globalAlpha = 1;
}

// A ring spreads from each listed event as it happens, and stays for the length of a stall.
function drawEvents(context, view, arm) {
  const lines = new Map();
  for (const { event } of view.listed.filter(entry => entry.arm === arm)) {
    const ageS = (view.tick - event.tick) * DATA.tickS;
    const [x, y, z] = event.at;
    if (ageS >= 0 && ageS < (event.kind === 'stall' ? event.value : FLASH_S) && isOnStorey(view.storey, z, z + 1)) {
      const colour = isTrouble(event) ? '#ff8a80' : '#a9ccf5';
      const radius = 24 + (8 + 10 * Math.min(ageS, FLASH_S)) * view.pixel;
      paint(context, view, circle(x, y, radius), { stroke: `${colour}${event.bot === view.bot ? 'ff' : '60'}`, width: 1.5 });
      if (event.bot === view.bot) {
        lines.set(event.kind, [x, y, colour]);
      }
    }
  }
  [...lines].forEach(([kind, [x, y, colour]], i) => label(context, view, kind, x, y - 24 - (38 + 14 * i) * view.pixel, colour));
}

function drawActors(context, view, arm) {
  drawMovers(context, view, arm);
  for (const { corners, colour } of thingsOn(arm, view.storey, view.tick)) {
    paint(context, view, polygon(corners), { fill: `${colour}c0`, stroke: colour });
  }
  const pose = arm.botAt(view.bot, view.tick);
  paint(context, view, polygon(rowsAt(arm.bots[view.bot].contact, view.tick)), { fill: '#ff525230', stroke: '#ff5252', width: 2 });
  if (pose && view.shows.trail) {
    drawTrail(context, view, arm);
  }
  drawBots(context, view, arm);
  const ball = poseAt(arm.ball, view.tick, arm.stride);
  if (ball) {
    paint(context, view, circle(ball[0], ball[1], ball[3]), { fill: '#f4f6f8', stroke: '#0e1116' });
  }
  for (const other of ARMS.filter(each => each !== arm)) {
    const twin = other.botAt(view.bot, view.tick);
    if (twin) {
      drawHull(context, view, other, twin, { stroke: '#ffffff', width: 1.5, dash: [4, 3] });
    }
  }
  if (pose && view.shows.probes) {
    drawProbes(context, view, arm.bots[view.bot]);
  }
  if (pose && view.shows.path) {
    drawPath(context, view, arm.bots[view.bot], pose);
  }
  drawEvents(context, view, arm);
}

// Reads what page.c wrote. Lengths are in u with z up, and times in ticks.
/* exported DATA, ARMS, FLAG, readSeries, rowsAt, poseAt, inFileFrame, secondsText */
'use strict';

const DATA = JSON.parse(document.getElementById('data').textContent);
const STEPS_PER_U = 4;
const FLAG = { onGround: 1, crouched: 2, turbo: 4, hasProbes: 8, hasPath: 16, swims: 32, activity: 64 };

// Further than this between two samples is a teleport or a respawn, and is not smoothed.
const LEAP_U_PER_S = 4000;

// series.h gives the format. The first `lengths` of a row's numbers are lengths.
function readSeries(text, width, lengths = width) {
  let at = 0;
  const readNumber = () => {
    let value = 0;
    for (let scale = 1, digit = 0; digit < 32; scale *= 32) {
      digit = text.charCodeAt(at++) - 63;
      value += (digit & 31) * scale;
    }
    return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
  };
  const records = [];
  const written = new Array(width).fill(0);
  for (let key = 0, last = []; at < text.length;) {
    key += readNumber();
    const fresh = readNumber();
    const kept = readNumber();
    const rows = [];
    while (rows.length < fresh) {
      rows.push(written.map((_, i) => (written[i] += readNumber()) / (i < lengths ? STEPS_PER_U : 1)));
    }
    last = rows.concat(last.slice(last.length - kept));
    records.push({ key, rows: last });
  }
  return records;
}

// Of the last record at or before `tick`; -1 if there is none.
function indexAt(records, tick) {
  let low = -1;
  for (let high = records.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (records[middle].key <= tick) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return low;
}

function rowsAt(records, tick) {
  const index = indexAt(records, tick);
  return index < 0 ? [] : records[index].rows;
}

// A one-row series, with its position smoothed between samples. Undefined where it has no row.
function poseAt(records, tick, stride) {
  const index = indexAt(records, tick);
  const row = index < 0 ? undefined : records[index].rows[0];
  const next = records[index + 1];
  if (!row || !next || !next.rows[0] ||
      Math.hypot(next.rows[0][0] - row[0], next.rows[0][1] - row[1]) > LEAP_U_PER_S * stride * DATA.tickS) {
    return row;
  }
  const span = Math.min(stride, next.key - records[index].key);
  const share = Math.max(0, 1 - (next.key - tick) / span);
  return row.map((value, i) => (i < 3 ? value + share * (next.rows[0][i] - value) : value));
}

// Each series is read when it is first needed, as most bots' paths and probes never are.
function lazySeries(texts, shapes) {
  const series = {};
  for (const [name, shape] of Object.entries(shapes)) {
    let records;
    Object.defineProperty(series, name, { get: () => records || (records = readSeries(texts[name], ...shape)) });
  }
  return series;
}

function readArm(arm) {
  const shapes = { pose: [9, 4], goal: [3], destination: [3], path: [3], probes: [8, 7], contact: [3, 2] };
  const bots = arm.bots.map(bot => lazySeries(bot, shapes));
  return {
    ...arm,
    bots,
    routes: readSeries(arm.routes, 4),
    props: arm.props.map(prop => ({ name: prop.name || 'prop', box: readSeries(prop.box, 3) })),
    doors: arm.doors.map(door => ({ name: door.name || 'door', leaf: readSeries(door.leaf, 4, 3) })),
    movers: arm.movers.map(offsets => readSeries(offsets, 3)),
    ball: readSeries(arm.ball, 4),
    obstacles: readSeries(arm.obstacles, 4),
    // Undefined while the bot is dead.
    botAt(bot, tick) {
      const row = bots[bot] && poseAt(bots[bot].pose, tick, arm.stride);
      if (!row) {
        return undefined;
      }
      const [x, y, z, radius, degrees, speed, flags, input, storey] = row;
      return { x, y, z, radius, degrees, speed, flags, input, storey };
    },
  };
}

const ARMS = DATA.arms.map(readArm);

// As users see positions. Without a z, only the two horizontal ones.
function inFileFrame(x, y, z) {
  const own = (DATA.yUp ? [x, z, -y] : [x, y, z]).filter(value => value !== undefined);
  return own.map(value => (value / DATA.unitU).toFixed(DATA.unitU > 1 ? 2 : 0).replace(/^-0$/, '0')).join(' ');
}

function secondsText(tick) {
  return `${(tick * DATA.tickS).toFixed(3)} s`;
}

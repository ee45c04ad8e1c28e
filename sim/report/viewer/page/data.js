// Reads what viewer.c and the recorder wrote. Lengths are in u with z up, and times in ticks.
'use strict';

/**
 * @typedef {number[]} Point
 * @typedef {{key: number, rows: number[][]}[]} Series
 * @typedef {{text: string, looks: string[], names: string[]}} ShapesData
 * @typedef {{name: string, solids?: number, features?: number, ground?: number,
 *   heat?: {most: number, unit: string, cells: string}}} ArmData
 * @typedef {{name: string, unitU: number, yUp: boolean, metreU?: number, origin?: Point, heightU: number, notes: string[],
 *   arms: ArmData[]}} MapData
 * @typedef {{kind: string, from: Point, to: Point, size: number}} Measure
 * @typedef {{tick: number, kind: string, cause: string, blocker: string, feet: Point, goal?: Point, takeOff?: Point,
 *   takeOffTick?: number, radius: number, height: number, stepU: number, jumpU: number, crouchU: number,
 *   slopeDegrees: number, degrees: number, hasHeading: boolean, measures: Measure[], contact: string}} IncidentData
 * @typedef {{id?: number, tick: number, bot: number, kind: string, cause?: string, blocker?: string, at: Point,
 *   value?: number}} EventData
 * @typedef {'pose' | 'goal' | 'destination' | 'path' | 'probes' | 'contact'} BotSeries
 * @typedef {{arm: number, body: string, match: number, focusEvent?: number, shift?: number, stride: number,
 *   lastTick: number, bots: Record<BotSeries, string>[], props: {name?: string, box: string}[], moving: string[],
 *   ball: string, obstacles: string, solids: ShapesData, events: EventData[],
 *   incidents: Record<number, IncidentData | undefined>}} Take
 * @typedef {{hasTeams: boolean, tickS: number, carLengthU: number, carWidthU: number, firstTick: number,
 *   lastTick: number, focusBot: number, focusTick: number, takes: Take[],
 *   divergence?: {tick: number, bot: number, words: string}}} Recording
 * @typedef {{rank: number, map: number, title: string, blocker?: string, tone: string, at: Point, target?: Point,
 *   arms: number[], recording?: Recording}} Place
 * @typedef {{feet: Point, radius: number, height: number, degrees: number, speed: number, flags: number,
 *   input: number}} Pose
 */

/** @param {string} id @returns {any} The page's own element, which is always there. */
function byId(id) {
  return document.getElementById(id);
}

/** @type {{maps: MapData[], shapes: ShapesData[], places: Place[], recording?: Recording}} */
const DATA = JSON.parse(byId('data').textContent);
const STEPS_PER_U = 4;
const FLAG = { onGround: 1, crouched: 2, turbo: 4, hasProbes: 8, hasPath: 16, swims: 32, activity: 64 };
const CONTACT = { solid: 0, prop: 1, bot: 2, cell: 3 };

// The numbers in a row of each series, and how many of the first are lengths.
const ROWS = {
  pose: [9, 5], goal: [3, 3], destination: [3, 3], path: [3, 3], probes: [8, 7], contact: [6, 4],
  box: [3, 3], moving: [5, 3], ball: [4, 4], obstacles: [4, 4], heat: [4, 3],
};

// Further than this in a tick is a teleport or a respawn, and is not smoothed.
const LEAP_U = 64;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
function element(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** @param {number} value @param {number} low @param {number} high */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * Gives a function that works out each key's value once.
 * @template Key, Value
 * @param {(key: Key) => Value} make @returns {(key: Key) => Value}
 */
function cached(make) {
  const values = new Map();
  return key => (values.has(key) ? values : values.set(key, make(key))).get(key);
}

// series.h gives the format.
class NumberReader {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    this.at = 0;
  }

  hasMore() {
    return this.at < this.text.length;
  }

  next() {
    let value = 0;
    for (let scale = 1, digit = 0; digit < 32; scale *= 32) {
      digit = this.text.charCodeAt(this.at++) - 63;
      value += (digit & 31) * scale;
    }
    return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
  }
}

/** @param {string} text @param {number[]} row @returns {Series} */
function readSeries(text, [width, lengths]) {
  const reader = new NumberReader(text);
  const records = [];
  const written = new Array(width).fill(0);
  for (let key = 0, last = /** @type {number[][]} */ ([]); reader.hasMore();) {
    key += reader.next();
    const fresh = reader.next();
    const kept = reader.next();
    const rows = [];
    while (rows.length < fresh) {
      rows.push(written.map((_, i) => (written[i] += reader.next()) / (i < lengths ? STEPS_PER_U : 1)));
    }
    last = rows.concat(last.slice(last.length - kept));
    records.push({ key, rows: last });
  }
  return records;
}

// Each series is read when it is first needed, as most bots' paths and probes never are.
const seriesOf = cached((/** @type {keyof ROWS} */ kind) => cached((/** @type {string} */ text) => readSeries(text, ROWS[kind])));

/**
 * Of the last record at or before `tick`; -1 if there is none.
 * @param {Series} records @param {number} tick
 */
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

/** @param {keyof ROWS} kind @param {string} text @param {number} tick */
function rowsAt(kind, text, tick) {
  const records = seriesOf(kind)(text);
  const index = indexAt(records, tick);
  return index < 0 ? [] : records[index].rows;
}

/**
 * A series of one row, with its position smoothed between samples.
 * @param {keyof ROWS} kind @param {string} text @param {number} tick @param {number} stride
 * @returns {number[] | undefined}
 */
function smoothedAt(kind, text, tick, stride) {
  const records = seriesOf(kind)(text);
  const index = indexAt(records, tick);
  const row = index < 0 ? undefined : records[index].rows[0];
  const next = records[index + 1];
  if (!row || !next || !next.rows[0] || Math.hypot(next.rows[0][0] - row[0], next.rows[0][1] - row[1]) > LEAP_U * stride) {
    return row;
  }
  const share = Math.max(0, 1 - (next.key - tick) / Math.min(stride, next.key - records[index].key));
  return row.map((value, i) => (i < 3 ? value + share * (next.rows[0][i] - value) : value));
}

/**
 * Undefined while the bot is dead.
 * @param {Take} take @param {number} bot @param {number} tick @returns {Pose | undefined}
 */
function poseAt(take, bot, tick) {
  const row = take.bots[bot] && smoothedAt('pose', take.bots[bot].pose, tick, take.stride);
  if (!row) {
    return undefined;
  }
  const [x, y, z, radius, height, degrees, speed, flags, input] = row;
  return { feet: [x, y, z], radius, height, degrees, speed, flags, input };
}

/**
 * In the map file's own coordinates.
 * @param {MapData} map @param {Point} point
 */
function figuresOf({ yUp, unitU, origin = [0, 0, 0] }, [x, y, z]) {
  return (yUp ? [x, z, -y] : [x, y, z])
    .map((valueU, axis) => (valueU / unitU + origin[axis]).toFixed(unitU > 1 ? 2 : 0).replace(/^-(0\.?0*)$/, '$1'));
}

/** @param {MapData} map @param {Point} point */
function positionText(map, point) {
  return figuresOf(map, point).join(' ');
}

/**
 * The coordinate on the file's up axis, which is named if it is not the usual one.
 * @param {MapData} map @param {number} z
 */
function heightText(map, z) {
  const figures = figuresOf(map, [0, 0, z]);
  return map.yUp ? `y = ${figures[1]}` : figures[2];
}

/**
 * In metres on a level that is in metres, and otherwise in u, as it is given.
 * @param {MapData} map @param {number} lengthU
 */
function amountText({ metreU }, lengthU) {
  return metreU ? `${Number((lengthU / metreU).toFixed(lengthU < metreU / 10 ? 3 : 2))} m` : `${lengthU} u`;
}

/**
 * A small one keeps its tenths, which may be all that is wrong.
 * @param {MapData} map @param {number} lengthU
 */
function lengthText(map, lengthU) {
  if (map.metreU) {
    return amountText(map, lengthU);
  }
  const own = map.unitU === 1 ? '' : ` (${Number((lengthU / map.unitU).toPrecision(3))} in the file's units)`;
  return `${amountText(map, Number(lengthU.toFixed(lengthU < 100 ? 1 : 0)))}${own}`;
}

/** @param {Recording} recording @param {number} tick */
function secondsText(recording, tick) {
  return `${(Math.floor(tick) * recording.tickS).toFixed(3)} s`;
}

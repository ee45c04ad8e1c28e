// The clock, the list of events, the buttons and the keys.
/* global DATA, ARMS, Pane, element, fitCanvas, secondsText, isTrouble, wholeMap, inFileFrame */
'use strict';

const LEAD_IN_S = 2;
const ROWS_MAX = 2000;
const PAN_PX = 80;
const ZOOM_STEP = 1.4;
const [PIXEL_MIN_U, PIXEL_MAX_U] = [0.05, 500];

const byId = id => document.getElementById(id);
const FIRST_TICK = DATA.firstTick;
const LAST_TICK = Math.max(FIRST_TICK, Math.min(DATA.lastTick, Math.max(...ARMS.map(arm => arm.lastTick))));
const STRIDE = Math.min(...ARMS.map(arm => arm.stride));
const ENTRIES = ARMS.flatMap(arm => arm.events.map(event => ({ arm, event }))).sort((a, b) => a.event.tick - b.event.tick);

const state = { tick: FIRST_TICK, pixel: ARMS[0].body === 'car' ? 3 : 0.8, listed: [], current: undefined };
let clockMs; // of the last frame, while it plays
let isDrawDue = false;

const chosenBot = () => Number(byId('bot').value);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function draw() {
  const shows = Object.fromEntries(['path', 'probes', 'trail', 'mesh'].map(name => [name, byId(`show-${name}`).checked]));
  for (const pane of PANES) {
    pane.draw({ ...state, shows, bot: chosenBot(), follows: byId('follow').checked, storey: Number(byId('storey').value) });
  }
  byId('scrub').value = state.tick;
  byId('time').textContent = `${secondsText(Math.floor(state.tick))} of ${secondsText(LAST_TICK)}`;
}

function frame() {
  isDrawDue = false;
  if (clockMs !== undefined) {
    const nowMs = performance.now();
    seek(state.tick + (nowMs - clockMs) / 1000 * Number(byId('speed').value) / DATA.tickS);
    clockMs = nowMs;
    setPlaying(state.tick < LAST_TICK);
  }
  draw();
}

function redraw() {
  if (!isDrawDue) {
    isDrawDue = true;
    requestAnimationFrame(frame);
  }
}

function seek(tick) {
  state.tick = clamp(tick, FIRST_TICK, LAST_TICK);
  redraw();
}

function setPlaying(plays) {
  clockMs = plays ? clockMs || performance.now() : undefined;
  byId('play').textContent = plays ? 'Pause' : 'Play';
  redraw();
}

function togglePlaying() {
  seek(state.tick >= LAST_TICK ? FIRST_TICK : Math.floor(state.tick));
  setPlaying(clockMs === undefined);
}

function step(direction, isLong) {
  const samples = Math[direction > 0 ? 'floor' : 'ceil']((state.tick - FIRST_TICK) / STRIDE) + direction;
  setPlaying(false);
  seek(isLong ? state.tick + direction * Math.round(1 / DATA.tickS) : FIRST_TICK + samples * STRIDE);
}

function choose(bot) {
  byId('bot').value = (bot + byId('bot').length) % byId('bot').length;
  byId('follow').checked = true;
  if (byId('only-bot').checked) {
    listEvents();
  }
  drawMarks();
  redraw();
}

function pan(rightPx, upPx) {
  byId('follow').checked = false;
  for (const pane of PANES) {
    pane.centre = [pane.centre[0] + rightPx * state.pixel, pane.centre[1] + upPx * state.pixel];
  }
  redraw();
}

// Unless a bot is followed, the place that is pointed at stays where it is.
function zoom(factor, pane, place) {
  const before = state.pixel;
  state.pixel = clamp(before / factor, PIXEL_MIN_U, PIXEL_MAX_U);
  if (place && !byId('follow').checked) {
    pan(...place.map((value, axis) => (value - pane.centre[axis]) * (1 / state.pixel - 1 / before)));
  }
  redraw();
}

function showWholeMap() {
  const { west, east, south, north } = wholeMap(ARMS[0]);
  const { clientWidth, clientHeight } = PANES[0].canvas;
  byId('follow').checked = false;
  state.pixel = clamp(1.1 * Math.max((east - west) / clientWidth, (north - south) / clientHeight), PIXEL_MIN_U, PIXEL_MAX_U);
  for (const pane of PANES) {
    pane.centre = [(west + east) / 2, (south + north) / 2];
  }
  redraw();
}

function showMoment(tick, bot, leadInS) {
  byId('storey').value = -1;
  choose(bot >= 0 ? bot : chosenBot());
  setPlaying(false);
  seek(tick - Math.round(leadInS / DATA.tickS));
}

function markCurrent() {
  for (const entry of state.listed.filter(each => each.button)) {
    if (entry === state.current) {
      entry.button.setAttribute('aria-current', 'true');
      entry.button.scrollIntoView({ block: 'nearest' });
    } else {
      entry.button.removeAttribute('aria-current');
    }
  }
}

function jumpTo(entry) {
  state.current = entry;
  PANES.find(pane => pane.arm === entry.arm).centre = entry.event.at;
  showMoment(entry.event.tick, entry.event.bot, LEAD_IN_S);
  markCurrent();
}

// From the current event while the clock is near it, and otherwise from the clock.
function jumpBy(direction) {
  const { listed, current, tick } = state;
  const isNear = listed.includes(current) && Math.abs(tick - current.event.tick) * DATA.tickS <= LEAD_IN_S + 1;
  const earlier = listed.filter(entry => entry.event.tick < tick).length;
  const entry = listed[isNear ? listed.indexOf(current) + direction : earlier - (direction < 0)];
  if (entry) {
    jumpTo(entry);
  }
}

// The followed bot's are taller.
function drawMarks() {
  const canvas = byId('marks');
  const context = fitCanvas(canvas);
  const mark = (tick, top, colour) => {
    context.fillStyle = colour;
    context.fillRect((tick - FIRST_TICK) / (LAST_TICK - FIRST_TICK) * (canvas.clientWidth - 2), top, 2, canvas.clientHeight);
  };
  for (const { event } of state.listed) {
    mark(event.tick, event.bot === chosenBot() ? 0 : 10, isTrouble(event) ? '#ff6b5e' : '#7aa7d9');
  }
  if (DATA.divergence && DATA.divergence.tick >= 0) {
    mark(DATA.divergence.tick, 0, '#ffffff');
  }
}

function addRow(list, entry) {
  const { arm, event } = entry;
  const cause = event.cause ? ` (${event.cause})` : '';
  const value = ['stall', 'no_progress'].includes(event.kind) ? `for ${event.value} s`
    : event.value !== undefined && `value ${event.value}`;
  entry.button = element(element(list, 'li'), 'button', {
    className: isTrouble(event) ? 'trouble' : '',
    textContent: `${secondsText(event.tick)} · bot ${event.bot} · ${event.kind}${cause}`,
    title: `at ${inFileFrame(...event.at)}`,
    onclick: () => jumpTo(entry),
  });
  element(entry.button, 'small', {
    textContent: [ARMS.length > 1 && arm.name, event.blocker, value, event.id && `event ${event.id}`].filter(Boolean).join(' · '),
  });
}

function listEvents() {
  const kind = byId('kind').value;
  const list = byId('events');
  state.listed = ENTRIES.filter(({ event }) => (!byId('only-bot').checked || event.bot === chosenBot()) &&
    (kind === '*' || (kind === '!' ? isTrouble(event) : event.kind === kind)));
  const place = Math.max(state.listed.indexOf(state.current) - ROWS_MAX / 2, 0);
  list.replaceChildren();
  state.listed.slice(place, place + ROWS_MAX).forEach(entry => addRow(list, entry));
  if (state.listed.length === 0 || state.listed.length > ROWS_MAX) {
    element(list, 'li', { textContent: state.listed.length > 0 ? `Only ${ROWS_MAX} are listed. Choose a kind or a bot.` : 'None.' });
  }
  markCurrent();
  drawMarks();
  redraw();
}

function fillChoices() {
  const add = (id, value, textContent) => element(byId(id), 'option', { value, textContent });
  const count = test => ENTRIES.filter(({ event }) => test(event)).length;
  ARMS[0].bots.forEach((_, bot) => add('bot', bot, bot));
  DATA.storeys.forEach(({ low, high }, i) =>
    add('storey', i, `${i + 1}: height ${Math.round(low / DATA.unitU)} to ${Math.round(high / DATA.unitU)}`));
  byId('storey').closest('.row').style.display = DATA.storeys.length > 1 ? '' : 'none';
  add('kind', '*', `all (${ENTRIES.length})`);
  add('kind', '!', `trouble (${count(isTrouble)})`);
  for (const kind of [...new Set(ENTRIES.map(({ event }) => event.kind))].sort()) {
    add('kind', kind, `${kind} (${count(event => event.kind === kind)})`);
  }
  byId('kind').value = count(isTrouble) > 0 && (!state.current || isTrouble(state.current.event)) ? '!' : '*';
  Object.assign(byId('scrub'), { min: FIRST_TICK, max: LAST_TICK });
}

function fillHeader() {
  const changed = ARMS.filter(arm => !arm.sameDigest).map(arm => arm.name);
  const sampling = STRIDE > 1 ? `sampled every ${Math.round(1000 * STRIDE * DATA.tickS)} ms` : 'every tick';
  byId('title').textContent = DATA.map;
  byId('subtitle').textContent = `${DATA.mode} · spawn ${DATA.spawn} · repeat ${DATA.repeat} · ${sampling}`;
  byId('warning').hidden = changed.length === 0;
  byId('warning').textContent = `This is not the stored match: the digest of ${changed.join(' and ')} differs.`;
  if (DATA.divergence) {
    byId('divergence').hidden = false;
    byId('divergence-words').textContent = DATA.divergence.words;
    byId('to-divergence').hidden = DATA.divergence.tick < FIRST_TICK || DATA.divergence.tick > LAST_TICK;
  }
}

function shiftChoice(id, by) {
  byId(id).selectedIndex = clamp(byId(id).selectedIndex + by, 0, byId(id).length - 1);
  redraw();
}

function shiftStorey(by) {
  byId('storey').value = clamp(PANES[0].view.storey + by, 0, DATA.storeys.length - 1);
  redraw();
}

function showDivergence() {
  if (DATA.divergence && !byId('to-divergence').hidden) {
    const { tick, bot } = DATA.divergence;
    showMoment(FIRST_TICK + Math.ceil((tick - FIRST_TICK) / STRIDE) * STRIDE, bot, 0);
  }
}

const SHORTCUTS = new Map(Object.entries({
  ' ': togglePlaying,
  'arrowleft': shift => step(-1, shift),
  'arrowright': shift => step(1, shift),
  'home': () => seek(FIRST_TICK),
  'end': () => seek(LAST_TICK),
  'n': () => jumpBy(1),
  'p': () => jumpBy(-1),
  'b': shift => choose(chosenBot() + (shift ? -1 : 1)),
  '<': () => shiftChoice('speed', -1),
  '>': () => shiftChoice('speed', 1),
  '+': () => zoom(ZOOM_STEP),
  '=': () => zoom(ZOOM_STEP),
  '-': () => zoom(1 / ZOOM_STEP),
  'w': () => pan(0, PAN_PX),
  'a': () => pan(-PAN_PX, 0),
  's': () => pan(0, -PAN_PX),
  'd': () => pan(PAN_PX, 0),
  'f': () => byId('follow').click(),
  '0': showWholeMap,
  'pageup': () => shiftStorey(1),
  'pagedown': () => shiftStorey(-1),
  'g': showDivergence,
}));

function listen() {
  const clicks = {
    'play': togglePlaying, 'back': () => step(-1), 'forward': () => step(1), 'previous': () => jumpBy(-1),
    'next': () => jumpBy(1), 'fit': showWholeMap, 'to-divergence': showDivergence,
  };
  Object.entries(clicks).forEach(([id, act]) => byId(id).addEventListener('click', act));
  byId('scrub').oninput = () => seek(Number(byId('scrub').value));
  byId('bot').onchange = () => choose(chosenBot());
  byId('kind').onchange = byId('only-bot').onchange = listEvents;
  document.onchange = redraw;
  window.onresize = () => {
    drawMarks();
    redraw();
  };
  document.onkeydown = press => {
    const act = SHORTCUTS.get(press.key.toLowerCase());
    const isControlsOwn = press.key === ' ' && press.target.matches('[type=checkbox]:focus-visible, summary');
    if (act && !isControlsOwn && !press.ctrlKey && !press.metaKey && !press.altKey) {
      press.preventDefault();
      act(press.shiftKey);
    }
  };
}

const PANES = ARMS.map(arm => new Pane(byId('panes'), arm, { pan, zoom, choose }));
state.current = ENTRIES.find(({ event }) => event.id !== undefined && event.id === DATA.focusEvent);
fillHeader();
fillChoices();
listen();
showMoment(DATA.focusTick, DATA.focusBot, LEAD_IN_S);
listEvents();
draw();

// The list beside the picture, of places or of a replay's events, and the clock that plays a recording.

/** @typedef {{take: Take, event: EventData}} Entry */

const LEAD_IN_S = 2;
const ROWS_MAX = 2000;
const TROUBLE = new Set([
  'stuck', 'stall', 'no_progress', 'fell_off', 'fall_death', 'death', 'no_path', 'stranded', 'crash', 'recovery',
]);

/** @type {Map<Place | Entry, HTMLElement>} */
const LIST_BUTTONS = new Map();

/** @type {number | undefined} Of the last frame, while it plays. */
let clockMs;

/** @param {EventData} event */
function isTrouble(event) {
  return TROUBLE.has(event.kind);
}

const entriesOf = cached((/** @type {Recording} */ recording) => recording.takes.filter(take => !take.shift)
  .flatMap(take => take.events.map(event => ({ take, event }))).sort((a, b) => a.event.tick - b.event.tick));

/** @param {Recording} recording */
function lastTickOf({ firstTick, lastTick, takes }) {
  return Math.max(firstTick, Math.min(lastTick, Math.max(...takes.map(take => take.lastTick - (take.shift || 0)))));
}

/** @param {number} tick */
function seek(tick) {
  state.tick = state.recording ? clamp(tick, state.recording.firstTick, lastTickOf(state.recording)) : 0;
  redraw();
}

/** @param {boolean} plays */
function setPlaying(plays) {
  clockMs = plays && state.recording ? clockMs || performance.now() : undefined;
  byId('play').textContent = clockMs ? 'Pause' : 'Play';
  redraw();
}

// A place's incident ends by going back to the moment that it is about.
function advanceClock() {
  const { recording, incident } = state;
  if (clockMs !== undefined && recording) {
    const nowMs = performance.now();
    seek(state.tick + (nowMs - clockMs) / 1000 * Number(byId('speed').value) / recording.tickS);
    clockMs = nowMs;
    if (state.tick >= lastTickOf(recording)) {
      setPlaying(false);
      seek(state.place && incident ? incident.stillTick : state.tick);
    }
  }
}

function togglePlaying() {
  seek(state.recording && state.tick >= lastTickOf(state.recording) ? 0 : Math.floor(state.tick));
  setPlaying(clockMs === undefined);
}

/** @param {number} direction @param {boolean} isLong */
function step(direction, isLong) {
  if (state.recording) {
    const { firstTick, tickS, takes } = state.recording;
    const stride = Math.min(...takes.map(take => take.stride));
    const samples = Math[direction > 0 ? 'floor' : 'ceil']((state.tick - firstTick) / stride) + direction;
    setPlaying(false);
    seek(isLong ? state.tick + direction * Math.round(1 / tickS) : firstTick + samples * stride);
  }
}

// The followed bot's marks are taller.
function drawClock() {
  const { recording } = state;
  if (!recording) {
    return;
  }
  const [first, last] = [recording.firstTick, lastTickOf(recording)];
  const canvas = byId('marks');
  const context = fitCanvas(canvas);
  /** @param {number} tick @param {number} top @param {string} fillStyle */
  const mark = (tick, top, fillStyle) =>
    Object.assign(context, { fillStyle }).fillRect((tick - first) / (last - first) * (canvas.clientWidth - 2), top, 2, canvas.clientHeight);
  state.listed.forEach(({ event }) => mark(event.tick, event.bot === state.bot ? 0 : 6, isTrouble(event) ? INK.hit : INK.path));
  if (recording.divergence && recording.divergence.tick >= 0) {
    mark(recording.divergence.tick, 0, INK.bot);
  }
  Object.assign(byId('scrub'), { min: first, max: last, value: state.tick });
  byId('time').textContent = `${secondsText(recording, state.tick)} of ${secondsText(recording, last)}`;
}

/** The list scrolls to it, and the page does not. */
function markCurrent() {
  const list = byId('list');
  for (const [item, button] of LIST_BUTTONS) {
    if (item === (state.place || state.entry)) {
      button.setAttribute('aria-current', 'true');
      list.scrollTop = clamp(list.scrollTop, button.offsetTop + button.offsetHeight - list.clientHeight, button.offsetTop);
    } else {
      button.removeAttribute('aria-current');
    }
  }
}

/** @param {Place | Entry} item @param {string} title @param {string} detail @param {() => void} onclick */
function addRow(item, title, detail, onclick) {
  const button = element(element(byId('list'), 'li'), 'button', { onclick });
  element(element(button, 'span', { textContent: title }), 'small', { textContent: detail });
  LIST_BUTTONS.set(item, button);
  return button;
}

function listPlaces() {
  for (const place of DATA.places) {
    const button = addRow(place, place.title, DATA.maps.length > 1 ? DATA.maps[place.map].name : '', () => showPlace(place, true));
    button.prepend(element(button, 'span', { className: `rank ${place.tone}`, textContent: `${place.rank}` }));
  }
}

/** @param {Recording} recording */
function listEvents(recording) {
  const kind = byId('kind').value;
  state.listed = entriesOf(recording).filter(({ event }) => (!byId('only-bot').checked || event.bot === state.bot) &&
    (kind === '*' || (kind === '!' ? isTrouble(event) : event.kind === kind)));
  const first = Math.max(state.listed.findIndex(entry => entry === state.entry) - ROWS_MAX / 2, 0);
  byId('list').replaceChildren();
  LIST_BUTTONS.clear();
  for (const entry of state.listed.slice(first, first + ROWS_MAX)) {
    const { take, event } = entry;
    const value = ['stall', 'no_progress'].includes(event.kind) ? `for ${event.value} s`
      : event.value !== undefined && `value ${event.value}`;
    const details = [recording.takes.length > 1 && state.map.arms[take.arm].name, event.blocker, value, event.id && `event ${event.id}`];
    addRow(entry, `${secondsText(recording, event.tick)} · bot ${event.bot} · ${event.kind}${event.cause ? ` (${event.cause})` : ''}`,
      details.filter(Boolean).join(' · '), () => showEntry(entry)).className = isTrouble(event) ? 'trouble' : '';
  }
  if (state.listed.length === 0 || state.listed.length > ROWS_MAX) {
    const textContent = state.listed.length > 0 ? `Only ${ROWS_MAX} are listed. Choose a kind or a bot.` : 'None.';
    element(byId('list'), 'li', { textContent });
  }
  markCurrent();
  redraw();
}

/** @param {Recording} recording @param {Entry | undefined} opened */
function fillFilters(recording, opened) {
  const events = entriesOf(recording).map(({ event }) => event);
  /** @param {string} id @param {string} value @param {string} textContent */
  const add = (id, value, textContent) => element(byId(id), 'option', { value, textContent });
  recording.takes[0].bots.forEach((_, bot) => add('bot', `${bot}`, `${bot}`));
  add('kind', '*', `all (${events.length})`);
  add('kind', '!', `trouble (${events.filter(isTrouble).length})`);
  for (const kind of [...new Set(events.map(event => event.kind))].sort()) {
    add('kind', kind, `${kind} (${events.filter(event => event.kind === kind).length})`);
  }
  byId('kind').value = events.some(isTrouble) && (!opened || isTrouble(opened.event)) ? '!' : '*';
  byId('kind').onchange = byId('only-bot').onchange = () => listEvents(recording);
  byId('bot').onchange = () => chooseBot(Number(byId('bot').value));
  byId('filters').hidden = false;
}

/**
 * To the next place; or the next event, from the current one while the clock is near it.
 * @param {number} direction
 */
function jumpBy(direction) {
  const { listed, entry, tick, place } = state;
  if (!DATA.recording) {
    const next = DATA.places[place ? DATA.places.indexOf(place) + direction : 0];
    return next && showPlace(next, true);
  }
  const isNear = entry && listed.includes(entry) && Math.abs(tick - entry.event.tick) * DATA.recording.tickS <= LEAD_IN_S + 1;
  const earlier = listed.filter(({ event }) => event.tick < tick).length;
  const next = listed[isNear ? listed.indexOf(entry) + direction : earlier - Number(direction < 0)];
  return next && showEntry(next);
}

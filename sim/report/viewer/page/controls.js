// What is in view, and the buttons and keys that change it.

/**
 * @typedef {{at: Point, low: number, top: number, clearance: number, sideYaw: number, points: Point[], blockers: Shape[],
 *   isSection?: boolean}} Focus The place of interest, and how the solids are cut round it. A section is cut even if nothing hides it.
 */

const VIEWS = ['3d', 'plan', 'side'];
const BOT_LAYERS = ['path', 'trail', 'probes', 'readout'];
const LAYERS = ['solids', 'roofs', 'clips', 'cutaway', 'mesh', 'links', 'heat', ...BOT_LAYERS];
const PAN_PX = 80;
const ORBIT_DEGREES = 15;
const ZOOM_STEP = 1.4;
const USUAL_YAW = -110;

const viewer = byId('spots');
const solidView = SolidView.create(byId('stage'));

/**
 * @type {{map: MapData, arms: number[], camera: Camera, framedSpan: number, wholeTop: number, top?: number, focus?: Focus,
 *   place?: Place, entry?: Entry, incident?: Incident, recording?: Recording, listed: Entry[], tick: number, bot: number,
 *   follows: boolean}} `top` is the user's own cut, and `wholeTop` the usual one for a whole map.
 */
const state = {
  map: DATA.maps[0],
  arms: [],
  camera: { view: solidView ? '3d' : 'plan', target: [0, 0, 0], yaw: USUAL_YAW, pitch: 55, span: 1000 },
  framedSpan: 0,
  wholeTop: 0,
  recording: DATA.recording,
  listed: [],
  tick: 0,
  bot: 0,
  follows: false,
};

/** @type {Pane[]} */
let panes = [];
let isDrawDue = false;

/** @param {string} name @returns {boolean} */
function isShown(name) {
  return byId(`show-${name}`).checked;
}

/** @param {string} name @param {boolean} shown */
function setShown(name, shown) {
  byId(`show-${name}`).checked = shown;
}

function draw() {
  advanceClock();
  isDrawDue = false;
  if (solidView) {
    solidView.begin();
  }
  panes.forEach(pane => pane.draw(solidView));
  drawClock();
  const { top } = /** @type {Picture} */ (panes[0].picture).cut;
  byId('cut').value = Math.min(top, Number(byId('cut').max));
  byId('cut-height').textContent = Number.isFinite(top) ? heightText(state.map, top) : 'none';
  byId('follow').checked = state.follows;
  byId('bot').value = state.bot;
  VIEWS.forEach(view => byId(`view-${view}`).setAttribute('aria-pressed', view === state.camera.view));
  if (clockMs !== undefined) {
    redraw();
  }
}

function redraw() {
  if (!isDrawDue) {
    isDrawDue = true;
    requestAnimationFrame(draw);
  }
}

/** @param {Point[]} points */
function frameOn(points) {
  fit(state.camera, points, panes[0].box.clientWidth / Math.max(panes[0].box.clientHeight, 1));
  state.framedSpan = state.camera.span;
  redraw();
}

function wholeMapPoints() {
  const boxes = state.arms.map(arm => sceneryOf(state.map, arm).bounds).filter(({ min }) => Number.isFinite(min[0]));
  const places = DATA.places.filter(place => DATA.maps[place.map] === state.map).map(place => place.at);
  const points = [...boxes.flatMap(box => [box.min, box.max]), ...places];
  const { min, max } = makeShape('', '', [points.length > 0 ? points : [UP]]);
  return boxFaces(along(min, [1, 1, 0], -state.map.heightU), along(max, [1, 1, 1], state.map.heightU)).flat();
}

function fillLegend() {
  const legend = byId('legend');
  /** @param {string} text @param {string} background */
  const add = (text, background) => {
    const item = element(legend, 'span');
    Object.assign(element(item, 'i').style, { background, width: background.startsWith('#') ? '' : '60px' });
    item.append(text);
  };
  const { heat } = state.map.arms.find(arm => arm.heat) || {};
  legend.replaceChildren();
  if (heat) {
    add(`up to ${Number(hottestOf(state.map).toPrecision(2))} ${heat.unit} in a ${amountText(state.map, 32)} cell`,
      `linear-gradient(to right, ${HEAT_COLOURS})`);
  }
  Object.keys(COLOURS).filter(look => state.arms.some(arm => sceneryOf(state.map, arm).looks.has(look)))
    .forEach(look => add(look, colourOf(look)));
}

/** @param {MapData} map @param {number[]} arms */
function showArms(map, arms) {
  Object.assign(state, { map, arms });
  panes.forEach(pane => pane.box.remove());
  panes = arms.map((_, side) => new Pane(side));
  const heights = wholeMapPoints().map(point => point[2]);
  state.wholeTop = Math.max(...heights) + map.heightU / 2;
  Object.assign(byId('cut'), { min: Math.min(...heights), max: state.wholeTop + 2 * map.heightU });
  byId('map').selectedIndex = DATA.maps.indexOf(map);
  byId('map-notes').textContent = [...map.notes, ...(solidView ? [] : ['This browser has no WebGL, so here is a plan.'])].join(' ');
  byId('clock').hidden = !state.recording;
  BOT_LAYERS.forEach(name => (byId(`show-${name}`).parentNode.hidden = !state.recording));
  fillLegend();
  redraw();
}

/** @param {number} side @param {number} arm */
function chooseArm(side, arm) {
  showArms(state.map, state.arms.map((old, i) => (i === side ? arm : old)));
}

/**
 * The first sentence is bold.
 * @param {string[]} sentences
 */
function writeFinding(sentences) {
  const finding = byId('finding');
  const row = state.place && document.getElementById(`spot${state.place.rank}`);
  finding.replaceChildren();
  if (state.place) {
    element(finding, 'span', { className: `rank ${state.place.tone}`, textContent: `${state.place.rank}` });
  }
  sentences.forEach((sentence, i) => element(finding, i === 0 ? 'strong' : 'span', { textContent: `${sentence} ` }));
  byId('detail').replaceChildren();
  for (const cell of row ? Array.from(row.querySelectorAll('td')) : []) {
    const copy = element(byId('detail'), 'div');
    copy.append(...Array.from(cell.cloneNode(true).childNodes));
    Object.assign(copy.dataset, cell.dataset);
  }
  markCurrent();
}

/** @param {Point} at @param {Point[]} others that must be in view too @param {Shape[]} blockers */
function focusOnPoint(at, others, blockers) {
  const reach = (sceneryOf(state.map, state.arms[0]).looks.has('road') ? 8 : 2.5) * state.map.heightU;
  const points = [...boxFaces(along(at, [-reach, -reach, 0]), along(at, [reach, reach, state.map.heightU])).flat(), ...others];
  const top = Math.max(at[2], ...others.map(point => point[2])) + 1.25 * state.map.heightU;
  state.focus = { at, low: at[2], top, clearance: state.map.heightU, sideYaw: -90, points, blockers };
  Object.assign(state.camera, { yaw: USUAL_YAW, pitch: 50 });
}

/** @param {Incident} incident */
function focusOnIncident(incident) {
  const { focus, yaw, pitch } = framingOf(incident, sceneryOf(state.map, incident.take.arm).solids.shapes);
  state.focus = focus;
  Object.assign(state.camera, { yaw, pitch });
}

/** @param {string} view */
function setView(view) {
  const { camera, focus } = state;
  const wasSide = camera.view === 'side';
  camera.view = solidView ? view : 'plan';
  if (camera.view === 'side') {
    camera.yaw = focus ? focus.sideYaw : 90 * Math.round(camera.yaw / 90);
  } else if (wasSide && state.incident) {
    focusOnIncident(state.incident);
  }
  if (!state.follows) {
    frameOn(focus ? focus.points : wholeMapPoints());
    camera.span *= focus && camera.view === 'side' ? 1.5 : 1;
  }
  redraw();
}

/** @param {Place} place @param {boolean} plays */
function showPlace(place, plays) {
  const { recording } = place;
  const bot = recording ? recording.focusBot : 0;
  const incident = recording && recording.takes.map(take => incidentOf(recording, take, take.focusEvent, bot)).find(Boolean);
  Object.assign(state, { place, recording, incident, bot, follows: false, top: undefined, listed: recording ? entriesOf(recording) : [] });
  showArms(DATA.maps[place.map], place.arms);
  writeFinding(incident ? sentencesOf(state.map, incident)
    : [place.title, ...(DATA.places[0].recording ? ['This page plays only the first places, and some that changed.'] : [])]);
  if (incident) {
    focusOnIncident(incident);
  } else {
    focusOnPoint(place.at, place.target ? [place.target] : [], namedBlockers(sceneryOf(state.map, place.arms[0]).solids.shapes, place));
  }
  setShown('heat', !incident);
  setView(state.camera.view);
  clockMs = undefined;
  if (recording) {
    const moment = incident ? incident.stillTick : recording.focusTick;
    seek(plays ? Math.min(moment, recording.focusTick) - LEAD_IN_S / recording.tickS : moment);
  }
  setPlaying(plays);
}

/** @param {number} bot */
function chooseBot(bot) {
  const { recording, camera } = state;
  if (recording && DATA.recording) {
    const count = recording.takes[0].bots.length;
    Object.assign(state, { bot: (bot + count) % count, follows: true, incident: undefined, focus: undefined, top: undefined });
    camera.span = Math.min(camera.span, recording.takes[0].body === 'car' ? 1600 : 700);
    camera.pitch = Math.max(camera.pitch, 45);
    setShown('heat', false);
    if (byId('only-bot').checked) {
      listEvents(recording);
    }
    writeFinding([]);
    redraw();
  }
}

/** @param {Entry} entry */
function showEntry(entry) {
  const recording = /** @type {Recording} */ (DATA.recording);
  const { take, event } = entry;
  state.entry = entry;
  chooseBot(event.bot >= 0 ? event.bot : state.bot);
  state.incident = incidentOf(recording, take, event.id, event.bot);
  panes.forEach(pane => (pane.target = event.at));
  if (state.incident) {
    state.follows = false;
    writeFinding(sentencesOf(state.map, state.incident));
    focusOnIncident(state.incident);
    setView(state.camera.view);
  }
  setPlaying(false);
  seek(event.tick - Math.round(LEAD_IN_S / recording.tickS));
}

/** @param {MapData} map */
function showWholeMap(map) {
  const arms = map === state.map && state.arms.length > 0 ? state.arms : [0, 1].filter(arm => map.arms[arm]);
  Object.assign(state, { place: undefined, entry: undefined, incident: undefined, focus: undefined, top: undefined, follows: false });
  state.recording = DATA.recording;
  Object.assign(state.camera, { yaw: -100, pitch: 60 });
  showArms(map, arms);
  writeFinding([]);
  setShown('heat', true);
  setPlaying(clockMs !== undefined);
  setView(state.camera.view);
}

function showDivergence() {
  const { recording } = DATA;
  if (recording && recording.divergence && !byId('to-divergence').hidden) {
    const { firstTick, takes: [{ stride }], divergence: { tick, bot } } = recording;
    chooseBot(bot >= 0 ? bot : state.bot);
    setPlaying(false);
    seek(firstTick + Math.ceil((tick - firstTick) / stride) * stride);
  }
}

/** @param {boolean} follows */
function setFollowing(follows) {
  state.camera.target = state.follows ? panes[0].target : state.camera.target;
  state.follows = follows && Boolean(state.recording);
  if (!follows && !state.focus && state.top === undefined && panes[0].picture && DATA.recording) {
    state.top = Number.isFinite(panes[0].picture.cut.top) ? panes[0].picture.cut.top : undefined;
  }
  redraw();
}

/** @param {number} rightPx @param {number} upPx */
function pan(rightPx, upPx) {
  const { camera } = state;
  const [, right, up] = axesOf(camera);
  const pixelU = camera.span / panes[0].box.clientHeight;
  if (state.follows) {
    setFollowing(false);
  }
  camera.target = along(along(camera.target, right, rightPx * pixelU), up, upPx * pixelU);
  redraw();
}

/** @param {number} factor @param {number[]} pixel from the pane's centre, which stays where it is */
function zoom(factor, [x, y] = [0, 0]) {
  const before = state.camera.span;
  state.camera.span = clamp(before / factor, SPAN_MIN_U, SPAN_MAX_U);
  if (!state.follows) {
    pan(x * (before / state.camera.span - 1), y * (before / state.camera.span - 1));
  }
  redraw();
}

/** @param {number} yaw @param {number} pitch */
function orbit(yaw, pitch) {
  state.camera.yaw += yaw;
  state.camera.pitch = clamp(state.camera.pitch + pitch, -10, 89);
  redraw();
}

/** @param {number} top */
function cutAt(top) {
  state.top = clamp(top, Number(byId('cut').min), Number(byId('cut').max));
  redraw();
}

/** @param {number} by */
function shiftSpeed(by) {
  byId('speed').selectedIndex = clamp(byId('speed').selectedIndex + by, 0, byId('speed').length - 1);
}

/** @type {Record<string, ((shift: boolean) => void) | undefined>} */
const SHORTCUTS = {
  ' ': togglePlaying,
  'arrowleft': shift => step(-1, shift),
  'arrowright': shift => step(1, shift),
  'home': () => seek(0),
  'end': () => seek(Infinity),
  'n': () => jumpBy(1),
  'p': () => jumpBy(-1),
  'b': shift => chooseBot(state.bot + (shift ? -1 : 1)),
  '<': () => shiftSpeed(-1),
  '>': () => shiftSpeed(1),
  '+': () => zoom(ZOOM_STEP),
  '=': () => zoom(ZOOM_STEP),
  '-': () => zoom(1 / ZOOM_STEP),
  'w': () => pan(0, PAN_PX),
  'a': () => pan(-PAN_PX, 0),
  's': () => pan(0, -PAN_PX),
  'd': () => pan(PAN_PX, 0),
  'i': () => orbit(0, ORBIT_DEGREES),
  'j': () => orbit(-ORBIT_DEGREES, 0),
  'k': () => orbit(0, -ORBIT_DEGREES),
  'l': () => orbit(ORBIT_DEGREES, 0),
  'f': () => setFollowing(!state.follows),
  '0': () => showWholeMap(state.map),
  '1': () => setView('3d'),
  '2': () => setView('plan'),
  '3': () => setView('side'),
  'pageup': () => cutAt(Number(byId('cut').value) + state.map.heightU / 2),
  'pagedown': () => cutAt(Number(byId('cut').value) - state.map.heightU / 2),
  'g': showDivergence,
};

/**
 * A control keeps the keys that work it.
 * @param {KeyboardEvent} press
 */
function pressKey(press) {
  const act = SHORTCUTS[press.key.toLowerCase()];
  const target = /** @type {Element} */ (press.target);
  const isControlsOwn = press.key === ' ' ? target.matches('button:focus-visible, input[type=checkbox], select, summary')
    : press.key.length > 1 && target.matches('select, #cut');
  if (act && !isControlsOwn && !press.ctrlKey && !press.metaKey && !press.altKey) {
    press.preventDefault();
    act(press.shiftKey);
  }
}

function listen() {
  const clicks = {
    'play': togglePlaying, 'back': () => step(-1, false), 'forward': () => step(1, false), 'previous': () => jumpBy(-1),
    'next': () => jumpBy(1), 'whole': () => showWholeMap(state.map), 'to-divergence': showDivergence, 'share': copyLink,
  };
  Object.entries(clicks).forEach(([id, act]) => (byId(id).onclick = act));
  VIEWS.forEach(view => Object.assign(byId(`view-${view}`), { onclick: () => setView(view), disabled: !solidView && view !== 'plan' }));
  byId('scrub').oninput = () => seek(Number(byId('scrub').value));
  byId('cut').oninput = () => cutAt(Number(byId('cut').value));
  byId('follow').onchange = () => setFollowing(byId('follow').checked);
  byId('map').onchange = () => showWholeMap(DATA.maps[byId('map').selectedIndex]);
  viewer.onchange = DARK.onchange = redraw;
  viewer.onkeydown = pressKey;
  // A control may go away as it is used, and would take the focus with it.
  ['click', 'keydown', 'change'].forEach(kind =>
    viewer.addEventListener(kind, () => viewer.contains(document.activeElement) || viewer.focus({ preventScroll: true })));
  ['click', 'keydown', 'pointerup', 'wheel', 'input'].forEach(kind => viewer.addEventListener(kind, updateAddress, { passive: true }));
  new ResizeObserver(() => panes.some(pane => pane.isResized()) && redraw()).observe(byId('stage'));
  const goThere = () => followAddress(true) && viewer.scrollIntoView();
  window.onhashchange = goThere;
  document.querySelectorAll('a.rank').forEach(link => link.addEventListener('click', () => {
    clearTimeout(addressTimer);
    return link.getAttribute('href') === location.hash && goThere();
  }));
}

/** @param {Recording} recording */
function openReplay(recording) {
  const { focusBot, focusTick, divergence, takes, firstTick } = recording;
  const opened = entriesOf(recording).find(({ event }) => event.id !== undefined && event.id === takes[0].focusEvent);
  fillFilters(recording, opened);
  if (divergence) {
    byId('divergence').hidden = false;
    byId('divergence-words').textContent = divergence.words;
    byId('to-divergence').hidden = divergence.tick < firstTick || divergence.tick > lastTickOf(recording);
  }
  showWholeMap(state.map);
  state.entry = opened;
  listEvents(recording);
  if (opened && opened.event.bot === focusBot) {
    showEntry(opened);
  } else {
    chooseBot(focusBot);
    seek(focusTick - Math.round(LEAD_IN_S / recording.tickS));
  }
  viewer.focus({ preventScroll: true });
}

// It opens on the worst place. The table of places comes later in the page.
function openViewer() {
  const hidden = DATA.recording ? ['roofs'] : ['roofs', 'probes', 'readout'];
  for (const name of LAYERS) {
    const label = element(byId('layers'), 'label');
    element(label, 'input', { id: `show-${name}`, type: 'checkbox', checked: !hidden.includes(name) });
    label.append(` ${name}`);
  }
  DATA.maps.forEach(({ name }) => element(byId('map'), 'option', { textContent: name }));
  byId('map').hidden = DATA.maps.length === 1;
  viewer.classList.toggle('unlisted', !DATA.recording && DATA.places.length === 0);
  listen();
  listPlaces();
  if (DATA.recording) {
    openReplay(DATA.recording);
  }
  if (followAddress(false)) {
    viewer.scrollIntoView();
  } else if (DATA.places.length > 0 && DATA.places[0].recording) {
    showPlace(DATA.places[0], false);
  } else if (!DATA.recording) {
    showWholeMap(DATA.maps[DATA.places.length > 0 ? DATA.places[0].map : 0]);
  }
}

viewer.hidden = DATA.maps.length === 0;
document.addEventListener('DOMContentLoaded', () => viewer.hidden || openViewer());

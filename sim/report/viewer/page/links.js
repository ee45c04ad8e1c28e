// The address holds what is in view, so that a link shows somebody else the same.

const ADDRESS_WAIT_MS = 300;
let addressTimer = 0;

function fragmentOf() {
  const { map, place, entry, recording, camera } = state;
  const fields = {
    map: DATA.maps.indexOf(map),
    place: place && place.rank,
    event: entry && entry.event.id,
    arms: state.arms,
    bot: DATA.recording && state.bot,
    tick: recording && Math.floor(state.tick),
    follow: Number(state.follows),
    view: camera.view,
    camera: [...camera.target, camera.yaw, camera.pitch, camera.span].map(value => Number(value.toFixed(1))),
    cut: state.top === undefined ? undefined : state.top.toFixed(1),
    show: LAYERS.filter(isShown),
  };
  return `#${Object.entries(fields).filter(([, value]) => value !== undefined).map(([key, value]) => `${key}=${value}`).join('&')}`;
}

/** Browsers limit how often it may change. */
function updateAddress() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, '', fragmentOf()), ADDRESS_WAIT_MS);
}

function copyLink() {
  history.replaceState(null, '', fragmentOf());
  /** @param {string} words */
  const say = words => {
    byId('share').textContent = words;
    setTimeout(() => (byId('share').textContent = 'Copy link'), 2000);
  };
  Promise.resolve().then(() => navigator.clipboard.writeText(location.href))
    .then(() => say('Copied'), () => say('It is in the address bar'));
}

/**
 * False if the address is not the viewer's. What it gives that this page lacks is passed over.
 * @param {boolean} plays
 */
function followAddress(plays) {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @param {string} key */
  const numbers = key => (fields.get(key) || '').split(',').map(parseFloat).filter(Number.isFinite);
  const place = DATA.places.find(({ rank }) => rank === numbers('place')[0]);
  const entry = DATA.recording && entriesOf(DATA.recording).find(({ event }) => event.id !== undefined && event.id === numbers('event')[0]);
  const map = DATA.maps[numbers('map')[0]];
  if (place) {
    showPlace(place, plays && !fields.has('tick'));
  } else if (entry) {
    showEntry(entry);
  } else if (map) {
    showWholeMap(map);
  } else {
    return false;
  }
  numbers('arms').filter(arm => state.map.arms[arm]).slice(0, state.arms.length).forEach((arm, side) => chooseArm(side, arm));
  numbers('bot').filter(bot => DATA.recording && DATA.recording.takes[0].bots[bot]).forEach(bot => (state.bot = bot));
  numbers('tick').forEach(seek);
  numbers('cut').forEach(top => (state.top = top));
  state.follows = fields.has('follow') ? numbers('follow')[0] === 1 : state.follows;
  setView(VIEWS.find(view => view === fields.get('view')) || state.camera.view);
  if (numbers('camera').length === 6) {
    const [x, y, z, yaw, pitch, span] = numbers('camera');
    Object.assign(state.camera, { target: [x, y, z], yaw, pitch: clamp(pitch, -10, 89), span: clamp(span, SPAN_MIN_U, SPAN_MAX_U) });
  }
  if (fields.has('show')) {
    LAYERS.forEach(name => setShown(name, (fields.get('show') || '').split(',').includes(name)));
  }
  return true;
}

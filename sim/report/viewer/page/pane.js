// One arm's picture: what goes into it, its words and its numbered places.

const ACTIVITIES = ['no path', 'following', 'prop detour', 'jumping', 'on a ladder', 'in flight', 'recovering'];
const KEYS = ['forward', 'back', 'left', 'right', 'jump', 'crouch', 'sprint', 'climb'];
const NUMBER_PX = 30;
const NUMBERS_MAX = 30;
// From further off, links would only be a blur.
const LINKS_SPAN_MAX_U = 4000;
const TRAIL_S = 4;
const FLASH_S = 1.5;

/** @param {Take} take @param {number} bot @param {number} tick */
function describeBot(take, bot, tick) {
  const { map, recording } = state;
  const pose = poseAt(take, bot, tick);
  if (!pose || !recording) {
    return [`bot ${bot} is out of play`];
  }
  const [goal] = rowsAt('goal', take.bots[bot].goal, tick);
  const probes = rowsAt('probes', take.bots[bot].probes, tick);
  const [contact] = contactShapes(recording, take, rowsAt('contact', take.bots[bot].contact, tick), tick);
  const keys = KEYS.filter((_, i) => pose.input & (1 << i));
  const states = [ACTIVITIES[Math.floor(pose.flags / FLAG.activity)], `${amountText(map, pose.speed)}/s`,
    pose.flags & FLAG.swims ? 'swimming' : !(pose.flags & FLAG.onGround) && 'off the ground',
    pose.flags & FLAG.crouched && 'crouched', pose.flags & FLAG.turbo && 'turbo'];
  return [
    `bot ${bot}: ${states.filter(Boolean).join(', ')}`,
    `at     ${positionText(map, pose.feet)}`,
    `goal   ${goal ? positionText(map, goal) : 'none'}`,
    take.body === 'car' ? `pedal  ${pose.input} %` : `keys   ${keys.join(' ') || 'none'}`,
    pose.flags & FLAG.hasProbes
      ? `probes ${probes.length}, of which ${probes.filter(probe => probe[7] >= 0).length} hit`
      : `probes ${bot === recording.focusBot ? 'not kept here' : `not kept here; try --bot ${bot}`}`,
    contact && `hits   ${contact.name || 'a solid'}`,
    !(pose.flags & FLAG.hasPath) && 'path   not kept here; try --from and --to',
    tick > take.lastTick && `this match ended at ${secondsText(recording, take.lastTick)}`,
  ].filter(Boolean);
}

/** @param {Shape[]} shapes @param {number} opacity @returns {Layer} */
function passingLayer(shapes, opacity) {
  return { shapes, opacity, isCut: false, isCutInFront: false, isPassing: true };
}

class Pane {
  /** @param {number} side */
  constructor(side) {
    this.side = side;
    this.box = element(byId('stage'), 'div', { className: 'pane' });
    this.canvas = element(this.box, 'canvas');
    this.title = element(this.box, 'div', { className: 'heading' });
    this.armChoice = element(this.title, 'select', { title: 'Arm', onchange: () => chooseArm(side, this.armChoice.selectedIndex) });
    this.remark = element(this.title, 'span');
    this.words = element(this.box, 'div', { className: 'state' });
    this.pointed = element(this.box, 'div', { className: 'pointed' });
    /** @type {Map<Place, HTMLElement>} */
    this.numbers = new Map();
    /** @type {Picture | undefined} */
    this.picture = undefined;
    this.caps = { key: '', layer: layerOf([], 1, false) };
    this.target = state.camera.target;
    this.groundZ = 0;
    state.map.arms.forEach(({ name }) => element(this.armChoice, 'option', { textContent: name }));
    this.armChoice.selectedIndex = state.arms[side];
    this.armChoice.disabled = state.map.arms.length <= state.arms.length;
    listenToPointers(this);
  }

  get take() {
    return state.recording && state.recording.takes.find(take => take.arm === state.arms[this.side]);
  }

  // A take on another clock has its bot at the place in the incident's still picture.
  get tick() {
    const { recording, incident } = state;
    const shift = (this.take && this.take.shift) || 0;
    return state.tick + shift + (shift && recording && incident ? recording.focusTick - incident.stillTick : 0);
  }

  isResized() {
    const { picture, canvas } = this;
    return !picture || picture.projection.width !== canvas.clientWidth || picture.projection.height !== canvas.clientHeight;
  }

  /**
   * What is between the camera and the place of interest goes too.
   * @param {Camera} camera @param {Pose | undefined} followed
   */
  cutFor(camera, followed) {
    const { focus, map } = state;
    const { solids } = sceneryOf(map, state.arms[this.side]);
    const headroom = 1.5 * Math.max(map.heightU, followed ? followed.height : 0);
    const subject = followed ? { at: followed.feet, low: this.groundZ, clearance: 2 * followed.radius } : focus;
    const top = state.top !== undefined ? state.top
      : camera.view === 'side' ? Infinity
        : followed ? this.groundZ + headroom : focus ? focus.top : state.wholeTop;
    const normal = heading(camera.yaw);
    /** @type {Cut} */
    const cut = { top, low: -Infinity };
    if (camera.view === 'side') {
      cut.front = { normal, distance: dot(normal, subject ? subject.at : camera.target) + 1 };
    } else if (camera.view === '3d' && subject && isShown('cutaway') &&
        ((focus && focus.isSection) || isHidden(solids.shapes, subject.at, map.heightU, axesOf(camera)[0], top))) {
      cut.front = { normal, distance: dot(normal, subject.at) + subject.clearance };
      cut.low = Math.min(subject.low + map.heightU / 8, top);
    }
    return cut;
  }

  /** @param {Cut} cut */
  stillLayers(cut) {
    const scenery = sceneryOf(state.map, state.arms[this.side]);
    const isWhole = isShown('roofs') || Boolean(state.focus) || state.follows || state.camera.view === 'side';
    const solids = isShown('solids') ? [isWhole ? scenery.solids : scenery.unroofed(undefined)] : [];
    const key = JSON.stringify([cut, solids.length, isWhole]);
    if (key !== this.caps.key) {
      this.caps = { key, layer: { ...layerOf(solids.flatMap(({ shapes }) => capsOf(shapes, cut)), 1, false), isCut: false } };
    }
    return [
      ...solids,
      this.caps.layer,
      ...(this.take ? [] : [scenery.resting]),
      ...(isShown('mesh') ? [scenery.areas, scenery.unreached, scenery.changes] : []),
      ...(isShown('links') && state.camera.span < LINKS_SPAN_MAX_U ? [scenery.links] : []),
      scenery.features,
      ...(isShown('clips') && isWhole ? [scenery.clips] : []),
    ];
  }

  /** @param {Cut} cut @param {Shape[]} blockers */
  movingLayers(cut, blockers) {
    const { recording, bot } = state;
    const { take, tick } = this;
    const pose = take && poseAt(take, bot, tick);
    const contacts = recording && take && pose && blockers.length === 0
      ? pickedOut(contactShapes(recording, take, rowsAt('contact', take.bots[bot].contact, tick), tick), pose.feet, BLOCKER_REACH_U) : [];
    // Beside an incident, a second red thing would look like a difference between the arms.
    const { incident } = state;
    const lowered = cutShapes([...blockers, ...contacts.filter(({ name }) => !incident || name === incident.blocker)],
      { normal: UP, distance: cut.top + 0.5 });
    const opened = cut.front ? cutShapes(lowered, { ...cut.front, distance: cut.front.distance + 0.5 }) : [];
    const picked = passingLayer(opened.length > 0 ? opened : lowered, 1);
    if (!recording || !take) {
      return [picked];
    }
    const things = cutShapes(thingsAt(take, tick), { normal: UP, distance: cut.top });
    const bots = botsAt(recording, take, tick, bot).filter(({ min }) => min[2] < cut.top);
    const isStill = incident && clockMs === undefined;
    return [
      passingLayer(cut.front ? cutShapes(things, cut.front) : things, 1),
      { ...picked, isOnTop: true },
      passingLayer(bots.filter(({ look }) => look === 'bot'), isStill ? 0.45 : 0.85),
      passingLayer(bots.filter(({ look }) => look !== 'bot'), isStill ? 0.08 : 0.6),
    ];
  }

  /** @param {Overlay} overlay @param {Recording} recording @param {Take} take */
  drawBot(overlay, recording, take) {
    const { bot, incident } = state;
    const { tick } = this;
    const pose = poseAt(take, bot, tick);
    for (const { event } of state.listed.filter(entry => entry.take === take && !incident)) {
      const ageS = (tick - event.tick) * recording.tickS;
      if (ageS >= 0 && ageS < (event.kind === 'stall' ? event.value || 0 : FLASH_S) && event.bot === bot) {
        overlay.label(event.at, event.kind, isTrouble(event) ? INK.hit : INK.path, '#ffffff');
      }
    }
    for (const other of recording.takes.filter(each => each !== take && !each.shift && !take.shift && !incident)) {
      hullAt(recording, other, bot, tick, 'bot').forEach(({ faces }) => overlay.outline(faces, overlay.ink, 1, [3, 4]));
    }
    if (overlay.projection.pixelU > 4) {
      botsAt(recording, take, tick, bot).forEach(({ min, max, look }) => overlay.disc(between(min, max, 0.5), 4, colourOf(look)));
    }
    if (!pose) {
      return;
    }
    if (isShown('trail')) {
      trailOf(take, bot, tick - TRAIL_S / recording.tickS, tick).forEach(run => overlay.line(run, `${INK.bot}b0`, 1.5));
    }
    if (isShown('probes')) {
      overlay.probes(rowsAt('probes', take.bots[bot].probes, tick));
    }
    if (isShown('path') && (!incident || overlay.projection.isInSight(pose.feet))) {
      overlay.path(take, bot, tick, pose);
    }
    const hull = hullFaces(recording, take, pose);
    overlay.outline(hull, INK.bot, 1.5);
    overlay.keepClear(hull.flat());
  }

  /**
   * Close up, other places would only be in the way.
   * @param {Picture} picture
   */
  shownPlaces({ cut, projection }) {
    return DATA.places.filter(place => DATA.maps[place.map] === state.map && place.at[2] <= cut.top && projection.isInSight(place.at) &&
      (!state.incident || state.camera.span > 2 * state.framedSpan));
  }

  /**
   * No number covers another, so each can be clicked.
   * @param {Overlay} overlay @param {Place[]} places
   */
  drawNumbers(overlay, places) {
    const room = Math.min(NUMBERS_MAX, overlay.projection.width * overlay.projection.height / (20 * NUMBER_PX ** 2));
    const numbered = new Set([...places.filter(place => place === state.place), ...places.slice(0, room)]);
    this.numbers.forEach((button, place) => (button.hidden = !numbered.has(place)));
    places.forEach(({ at }) => overlay.disc(at, 3, overlay.ink));
    for (const place of numbered) {
      const button = this.numbers.get(place) || element(this.box, 'button', {
        className: `rank ${place.tone}`, textContent: `${place.rank}`, title: place.title, tabIndex: -1,
        onclick: () => showPlace(place, true),
      });
      const [x, y] = overlay.projection.pixelOf(place.at);
      const [left, top] = overlay.findRoom([x, y - NUMBER_PX], NUMBER_PX + 4 * (`${place.rank}`.length - 1), NUMBER_PX);
      overlay.stroke([[[x, y], [left, top]]], overlay.ink, 1.5);
      Object.assign(button.style, { left: `${left}px`, top: `${top}px` });
      this.numbers.set(place, button);
    }
  }

  /** @param {Pose | undefined} pose @param {Projection} projection */
  writeWords(pose, projection) {
    const { recording, bot, incident } = state;
    const { take, tick } = this;
    const isOwn = incident && incident.take === take;
    this.remark.textContent = !recording ? '' : !take ? ' was not played here'
      : DATA.recording ? ` match ${take.match}`
        : take.shift ? ` when bot ${bot} came by, at ${secondsText(recording, tick)}`
          : isOwn ? '' : pose && projection.isInSight(pose.feet) ? ' at the same moment' : ` bot ${bot} is elsewhere`;
    this.words.textContent = take && isShown('readout') ? describeBot(take, bot, tick).join('\n') : '';
  }

  /** @param {SolidView | undefined} solidView */
  draw(solidView) {
    const { map, recording, place, focus, incident } = state;
    const { take, canvas } = this;
    const pose = take && poseAt(take, state.bot, this.tick);
    const followed = state.follows ? pose : undefined;
    if (followed && (followed.flags & FLAG.onGround || Math.abs(followed.feet[2] - this.groundZ) > followed.height)) {
      this.groundZ = Math.ceil(followed.feet[2]);
    }
    this.target = followed ? along(followed.feet, UP, followed.height / 2) : state.follows ? this.target : state.camera.target;
    const camera = { ...state.camera, target: this.target };
    const cut = this.cutFor(camera, followed);
    const own = incident && incident.take === take ? incident : undefined;
    const blockers = own ? own.blockers : incident || !focus ? [] : focus.blockers;
    const projection = new Projection(camera, canvas.clientWidth, canvas.clientHeight);
    const level = followed ? this.groundZ : focus ? focus.at[2] : Math.min(cut.top, sceneryOf(map, state.arms[this.side]).middleZ);
    const picture = this.picture = { layers: [...this.stillLayers(cut), ...this.movingLayers(cut, blockers)], cut, level, projection };
    const context = fitCanvas(canvas);
    if (solidView) {
      solidView.draw(this.box, picture);
    } else {
      paintPlan(context, picture);
    }
    this.writeWords(pose, projection);
    const overlay = new Overlay(context, projection, this.title);
    if (isShown('heat')) {
      overlay.heat(map, state.arms[this.side], cut);
    }
    for (const line of sceneryOf(map, state.arms[this.side]).bold.filter(({ min }) => min[2] <= cut.top)) {
      (line.look.endsWith('route') ? line : arrowOf(line)).faces.forEach(face => overlay.line(face, colourOf(line.look), 2.5));
    }
    if (recording && take) {
      this.drawBot(overlay, recording, take);
    }
    if (recording && own) {
      const standing = poseAt(own.take, own.bot, own.tick) || { degrees: own.degrees, speed: 0, flags: 0, input: 0 };
      overlay.incident(map, own, hullFaces(recording, own.take, { ...standing, feet: own.feet, radius: own.radius, height: own.height }));
    } else if (place && !incident) {
      overlay.blockerName(blockers, place.blocker || '', along(place.at, UP, map.heightU));
      (place.target ? [place.target] : []).forEach(target => overlay.goal(place.at, target, 'the other area'));
    }
    this.drawNumbers(overlay, this.shownPlaces(picture));
    overlay.finish(map);
  }
}

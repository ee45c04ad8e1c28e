// One arm's picture: what goes into it, its words, its numbered places and its pointers.

const ACTIVITIES = ['no path', 'following', 'prop detour', 'jumping', 'on a ladder', 'in flight', 'recovering'];
const KEYS = ['forward', 'back', 'left', 'right', 'jump', 'crouch', 'sprint', 'climb'];
const CLICK_PX = 5;
const PICK_PX = 16;
const NUMBER_PX = 30;
const NUMBERS_MAX = 30;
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
  const states = [ACTIVITIES[Math.floor(pose.flags / FLAG.activity)], `${pose.speed} u/s`,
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

/** @param {Shape} shape */
function describeShape({ id, look, name, faces }) {
  const isArea = id >= 0 && faces.length === 1 && !['solid', 'fixed prop', 'clip', 'inferred wall', 'door', 'lift'].includes(look);
  const parts = isArea ? [`area ${id}`, name, look !== 'area' && !name.includes(look) && look]
    : [name, (!name || ['clip', 'inferred wall'].includes(look)) && name !== look && look];
  return parts.filter(Boolean).join(', ');
}

/** @param {Shape[]} shapes @param {number} opacity @param {boolean} isCutInFront @returns {Layer} */
function passingLayer(shapes, opacity, isCutInFront) {
  return { ...layerOf(shapes, opacity, isCutInFront), isPassing: true };
}

class Pane {
  /** @param {number} side */
  constructor(side) {
    this.side = side;
    this.box = element(byId('stage'), 'div', { className: 'pane' });
    this.canvas = element(this.box, 'canvas');
    const title = element(this.box, 'div', { className: 'heading' });
    this.armChoice = element(title, 'select', { title: 'Arm', onchange: () => chooseArm(side, this.armChoice.selectedIndex) });
    this.remark = element(title, 'span');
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
    this.listen();
  }

  get take() {
    return state.recording && state.recording.takes.find(take => take.arm === state.arms[this.side]);
  }

  get tick() {
    return state.tick + ((this.take && this.take.shift) || 0);
  }

  /** @param {number} x @param {number} y */
  point(x, y) {
    if (this.picture) {
      const { layers, cut, projection } = this.picture;
      const [origin, direction] = projection.rayAt(x, y);
      const hits = layers.map(layer => ({
        layer,
        ...castRay(layer.shapes, origin, direction, point => !layer.isCut || isKept(layer.isCutInFront ? cut : { ...cut, front: undefined }, point)),
      })).sort((a, b) => a.distance - b.distance);
      const solid = hits.find(({ layer, shape }) => shape && layer.opacity === 1);
      const seen = hits.filter(({ distance }) => !solid || distance < solid.distance + 8 * LIFT_U);
      const names = new Set(seen.flatMap(({ shape }) => (shape ? [describeShape(shape)] : [])));
      this.pointed.textContent = names.size > 0 ? [...names, positionText(state.map, (solid || seen[0]).point)].join('\n') : '';
    }
  }

  /**
   * Goes to the place under a click, or follows the bot.
   * @param {number} x @param {number} y
   */
  click(x, y) {
    const { take, picture } = this;
    if (!picture) {
      return;
    }
    const bots = take && DATA.recording ? take.bots.map((_, bot) => ({ bot, pose: poseAt(take, bot, this.tick) })) : [];
    const targets = [
      ...this.shownPlaces(picture).map(place => ({ at: place.at, reach: 0, act: () => showPlace(place, true) })),
      ...bots.flatMap(({ bot, pose }) => (pose ? [{ at: along(pose.feet, UP, pose.height / 2), reach: pose.height / 2, act: () => chooseBot(bot) }] : [])),
    ].map(target => ({ ...target, away: distanceBetween([...picture.projection.pixelOf(target.at), 0], [x, y, 0]) }));
    const [nearest] = targets.filter(({ away, reach }) => away < PICK_PX + reach / picture.projection.pixelU).sort((a, b) => a.away - b.away);
    if (nearest) {
      nearest.act();
    } else {
      this.point(x, y);
    }
  }

  listen() {
    const { canvas } = this;
    /** @type {Map<number, Point>} */
    const pointers = new Map();
    let movedPx = 0;
    canvas.onpointerdown = press => {
      movedPx = pointers.size > 0 ? Infinity : 0;
      pointers.set(press.pointerId, [press.clientX, press.clientY, 0]);
      canvas.setPointerCapture(press.pointerId);
    };
    canvas.onpointermove = move => {
      const last = pointers.get(move.pointerId);
      if (!last) {
        this.point(move.offsetX, move.offsetY);
        return;
      }
      const now = [move.clientX, move.clientY, 0];
      const [dx, dy] = minus(now, last);
      const other = [...pointers.values()].find(each => each !== last);
      pointers.set(move.pointerId, now);
      movedPx += Math.hypot(dx, dy);
      if (other) {
        zoom(Math.max(distanceBetween(now, other), 1) / Math.max(distanceBetween(last, other), 1));
        pan(-dx / 2, dy / 2);
      } else if (movedPx > CLICK_PX && (move.shiftKey || move.buttons > 1 || state.camera.view !== '3d')) {
        pan(-dx, dy);
      } else if (movedPx > CLICK_PX) {
        orbit(-0.4 * dx, 0.3 * dy);
      }
    };
    canvas.onpointerup = canvas.onpointercancel = release => {
      if (pointers.delete(release.pointerId) && movedPx <= CLICK_PX && release.type === 'pointerup') {
        this.click(release.offsetX, release.offsetY);
      }
    };
    canvas.onpointerleave = leave => {
      this.pointed.textContent = leave.pointerType === 'touch' ? this.pointed.textContent : '';
    };
    canvas.oncontextmenu = () => false;
    canvas.onwheel = wheel => {
      wheel.preventDefault();
      zoom(Math.exp(-wheel.deltaY * (wheel.deltaMode === 0 ? 0.002 : 0.06)),
        [wheel.offsetX - canvas.clientWidth / 2, canvas.clientHeight / 2 - wheel.offsetY]);
    };
  }

  /**
   * What is between the camera and the place of interest goes too.
   * @param {Camera} camera @param {Pose | undefined} followed
   */
  cutFor(camera, followed) {
    const { focus, map } = state;
    const headroom = 1.5 * Math.max(map.heightU, followed ? followed.height : 0);
    const subject = followed ? { at: followed.feet, low: this.groundZ, clearance: 2 * followed.radius } : focus;
    const top = state.top !== undefined ? state.top
      : camera.view === 'side' ? Infinity
        : followed ? this.groundZ + headroom : focus ? focus.top : sceneryOf(map, state.arms[this.side]).bounds.max[2] + headroom;
    const normal = heading(camera.yaw);
    /** @type {Cut} */
    const cut = { top, low: -Infinity };
    if (camera.view === 'side') {
      cut.front = { normal, distance: dot(normal, subject ? subject.at : camera.target) + 1 };
    } else if (camera.view === '3d' && subject && isShown('cutaway')) {
      cut.front = { normal, distance: dot(normal, subject.at) + subject.clearance };
      cut.low = Math.min(subject.low + map.heightU / 8, top);
    }
    return cut;
  }

  /** @param {Cut} cut */
  stillLayers(cut) {
    const scenery = sceneryOf(state.map, state.arms[this.side]);
    const solids = isShown('solids') ? [scenery.solids, ...(isShown('roofs') || state.camera.view === 'side' ? [scenery.roofs] : [])] : [];
    const key = JSON.stringify([cut, solids.length]);
    if (key !== this.caps.key) {
      this.caps = { key, layer: { ...layerOf(solids.flatMap(({ shapes }) => capsOf(shapes, cut)), 1, false), isCut: false } };
    }
    return [
      ...solids,
      this.caps.layer,
      ...(this.take ? [] : [scenery.resting]),
      ...(isShown('mesh') ? [scenery.areas, scenery.changes] : []),
      ...(isShown('links') ? [scenery.links] : []),
      scenery.features,
      ...(isShown('clips') ? [scenery.clips] : []),
    ];
  }

  /** @param {Cut} cut @param {Shape[]} blockers */
  movingLayers(cut, blockers) {
    const { recording, bot } = state;
    const { take, tick } = this;
    const lid = { normal: UP, distance: cut.top + 0.5 };
    /** @param {Shape[]} shapes */
    const lowered = shapes => shapes.filter(({ min }) => min[2] < cut.top)
      .map(shape => (shape.max[2] > lid.distance ? makeShape(shape.look, shape.name, cutFaces(shape.faces, lid)) : shape));
    /** @param {Shape[]} shapes @param {number} opacity */
    const whole = (shapes, opacity) => ({ ...passingLayer(shapes, opacity, state.camera.view === 'side'), isCut: false });
    if (!recording || !take) {
      return [whole(lowered(blockers), 1)];
    }
    const pose = poseAt(take, bot, tick);
    const contacts = pose && !state.incident
      ? pickedOut(contactShapes(recording, take, rowsAt('contact', take.bots[bot].contact, tick), tick), pose.feet, BLOCKER_REACH_U) : [];
    const bots = botsAt(recording, take, tick, bot).filter(({ min }) => min[2] < cut.top);
    const isInFront = (/** @type {Shape} */ { min, max }) => !isKept(cut, [min[0], min[1], min[2] + 1].map((value, axis) =>
      (axis === 2 ? Math.min(max[2], cut.top) : cut.front && cut.front.normal[axis] < 0 ? max[axis] : value)));
    return [
      whole(lowered(thingsAt(take, tick).filter(thing => !isInFront(thing))), 1),
      { ...whole(lowered([...blockers, ...contacts]), 1), isCutInFront: false },
      { ...whole(bots.filter(({ look }) => look === 'bot'), 0.85), isCutInFront: false },
      whole(bots.filter(({ look }) => look !== 'bot'), state.incident ? 0.25 : 0.85),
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
    if (isShown('path')) {
      overlay.path(take, bot, tick, pose);
    }
    overlay.outline(hullFaces(recording, take, pose), INK.bot, 1.5);
  }

  /**
   * Close up, other places would only be in the way.
   * @param {Picture} picture
   */
  shownPlaces({ cut, projection }) {
    return DATA.places.filter(place => DATA.maps[place.map] === state.map && place.at[2] <= cut.top && projection.isInSight(place.at) &&
      (!state.incident || state.camera.span > 16 * state.map.heightU));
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
        className: `rank ${place.tone}`, textContent: `${place.rank}`, title: place.title, tabIndex: -1, onclick: () => showPlace(place, true),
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
    const level = followed ? this.groundZ : focus ? focus.at[2] : Math.min(cut.top, sceneryOf(map, state.arms[this.side]).bounds.max[2]);
    const picture = this.picture = { layers: [...this.stillLayers(cut), ...this.movingLayers(cut, blockers)], cut, level, projection };
    const context = fitCanvas(canvas);
    if (solidView) {
      solidView.draw(this.box, picture);
    } else {
      paintPlan(context, picture);
    }
    const overlay = new Overlay(context, projection);
    if (isShown('heat')) {
      overlay.heat(map, state.arms[this.side], cut);
    }
    sceneryOf(map, state.arms[this.side]).bold.filter(({ min }) => min[2] <= cut.top)
      .forEach(line => (line.look.endsWith('route') ? line : arrowOf(line)).faces.forEach(face => overlay.line(face, colourOf(line.look), 2.5)));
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
    overlay.finish();
    this.writeWords(pose, projection);
  }
}

// What a mouse or a finger does in a pane.

const CLICK_PX = 5;
const PICK_PX = 16;
const SOLID_LOOKS = ['solid', 'fixed prop', 'clip', 'inferred wall', 'door', 'lift'];

/** @param {Shape} shape */
function describeShape({ id, look, name }) {
  const parts = id >= 0 && !SOLID_LOOKS.includes(look) ? [`area ${id}`, name, look !== 'area' && !name.includes(look) && look]
    : [name, (!name || ['clip', 'inferred wall'].includes(look)) && !name.includes(look) && look];
  return parts.filter(Boolean).join(', ');
}

/**
 * Names what is under a pixel, as far as the first thing that cannot be seen through.
 * @param {Pane} pane @param {number} x @param {number} y
 */
function pointAt({ picture, pointed }, x, y) {
  if (!picture) {
    return;
  }
  const [origin, direction] = picture.projection.rayAt(x, y);
  const hits = picture.layers.map(layer => {
    const cut = layer.isCutInFront ? picture.cut : { ...picture.cut, front: undefined };
    return { layer, ...castRay(layer.shapes, origin, direction, point => !layer.isCut || isKept(cut, point)) };
  }).sort((a, b) => a.distance - b.distance);
  const solid = hits.find(({ layer, shape }) => shape && layer.opacity === 1);
  const seen = hits.filter(({ distance }) => !solid || distance < solid.distance + 8 * LIFT_U);
  const names = new Set(seen.flatMap(({ shape }) => (shape ? [describeShape(shape)] : [])));
  pointed.textContent = names.size > 0 ? [...names, positionText(state.map, (solid || seen[0]).point)].join('\n') : '';
}

/**
 * Goes to the place under a click, or follows the bot.
 * @param {Pane} pane @param {number} x @param {number} y
 */
function clickAt(pane, x, y) {
  const { take, picture } = pane;
  if (!picture) {
    return;
  }
  const { projection } = picture;
  const targets = pane.shownPlaces(picture).map(place => ({ at: place.at, reachU: 0, act: () => showPlace(place, true) }));
  for (let bot = 0; take && DATA.recording && bot < take.bots.length; bot++) {
    const pose = poseAt(take, bot, pane.tick);
    if (pose) {
      targets.push({ at: along(pose.feet, UP, pose.height / 2), reachU: pose.height / 2, act: () => chooseBot(bot) });
    }
  }
  const [nearest] = targets.map(target => ({ ...target, awayPx: distanceBetween([...projection.pixelOf(target.at), 0], [x, y, 0]) }))
    .filter(({ at, awayPx, reachU }) => projection.isAhead(at) && awayPx < PICK_PX + reachU / projection.pixelU)
    .sort((a, b) => a.awayPx - b.awayPx);
  if (nearest) {
    nearest.act();
  } else {
    pointAt(pane, x, y);
  }
}

/** @param {Pane} pane */
function listenToPointers(pane) {
  const { canvas } = pane;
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
      pointAt(pane, move.offsetX, move.offsetY);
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
      clickAt(pane, release.offsetX, release.offsetY);
    }
  };
  canvas.onpointerleave = leave => {
    pane.pointed.textContent = leave.pointerType === 'touch' ? pane.pointed.textContent : '';
  };
  canvas.oncontextmenu = () => false;
  canvas.onwheel = wheel => {
    wheel.preventDefault();
    zoom(Math.exp(-wheel.deltaY * (wheel.deltaMode === 0 ? 0.002 : 0.06)),
      [wheel.offsetX - canvas.clientWidth / 2, canvas.clientHeight / 2 - wheel.offsetY]);
  };
}

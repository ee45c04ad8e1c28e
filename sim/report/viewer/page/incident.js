// One bot's trouble at one moment: what is said of it, and from where it is best seen.

/** @typedef {IncidentData & {take: Take, bot: number, blockers: Shape[], stillTick: number, trail: Point[][]}} Incident */

// Of a large blocker, only the part this near the bot is picked out.
const BLOCKER_REACH_U = 96;
const NAMED_REACH_U = 64;
const DROP_SHOWN_U = 200;
const APPROACH_S = 2;
const LOOP_S = 10;

/** @type {Record<string, string>} */
const VERBS = {
  stuck: 'is stuck', stall: 'stalls', no_progress: 'goes round in circles', fell_off: 'falls off its path',
  fall_death: 'falls and dies', crash: 'crashes', death: 'dies',
};

/** @param {Shape[]} shapes @param {Point} feet @param {number} reachU */
function pickedOut(shapes, feet, reachU) {
  const planes = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]]
    .map(normal => ({ normal, distance: dot(normal, feet) + (normal[2] > 0 ? 2 : 1) * reachU }));
  return planes.reduce(cutShapes, shapes).map(shape => ({ ...shape, look: 'blocker' }));
}

/**
 * With no match to play, the nearest solid of that name.
 * @param {Shape[]} solids @param {Place} place
 */
function namedBlockers(solids, { blocker, at }) {
  const waist = along(at, UP, NAMED_REACH_U / 2);
  const near = solids.filter(solid => solid.name === blocker && solid.faces.length > 1 && distanceToShape(solid, waist) < NAMED_REACH_U);
  return pickedOut(near.sort((a, b) => distanceToShape(a, waist) - distanceToShape(b, waist)).slice(0, 1), at, BLOCKER_REACH_U);
}

/**
 * @param {Recording} recording @param {Take} take @param {number | undefined} eventId @param {number} bot
 * @returns {Incident | undefined}
 */
function incidentOf(recording, take, eventId, bot) {
  const data = eventId === undefined ? undefined : take.incidents[eventId];
  if (!data) {
    return undefined;
  }
  const shapes = contactShapes(recording, take, rowsAt('contact', data.contact, 0), data.tick);
  const stillTick = data.takeOffTick === undefined ? data.tick : data.takeOffTick;
  const from = stillTick - APPROACH_S / recording.tickS;
  const to = data.tick + (data.kind === 'no_progress' ? LOOP_S / recording.tickS : 0);
  const blockers = pickedOut(shapes, data.feet, BLOCKER_REACH_U * (take.body === 'car' ? 3 : 1));
  // The way round matters if nothing else was found, or if the hull only catches a corner.
  const measures = data.measures.filter(({ kind, size }) => kind !== 'way round' || data.measures.length === 1 || size < data.radius);
  return { ...data, take, bot, blockers, measures, stillTick, trail: trailOf(take, bot, Math.max(from, recording.firstTick), to) };
}

/**
 * Its label in the picture, and its sentence.
 * @param {MapData} map @param {Incident} incident @param {Measure} measure
 */
function wordsOf(map, incident, { kind, size }) {
  /** @param {number} lengthU */
  const text = lengthU => lengthText(map, lengthU);
  const short = text(size).replace(/ \(.*/, '');
  /** @type {Record<string, string[]>} */
  const words = {
    'step': [`${short} high`,
      `It is ${text(size)} high here. The bot steps up ${text(incident.stepU)}, and plans jumps of less than ${text(incident.jumpU)}.`],
    'headroom': [`${short} of headroom`, `There is ${text(size)} of headroom. The bot is ${text(incident.height)} tall${
      incident.crouchU < incident.height ? `, or ${text(incident.crouchU)} crouched` : ''}.`],
    'opening': [`${short} wide`, `The opening is ${text(size)} wide, and the bot ${text(2 * incident.radius)}.`],
    'way round': [`${short} to get round`, `To get round, it would have to move ${text(size)} sideways.`],
    'slope': [`${size}° slope`, `The slope is ${size}°. The bot can stand on ${incident.slopeDegrees}° at most.`],
    'gap': [`${short} gap`, `The gap toward its goal is ${text(size)} wide.`],
    'short': [`${short} short`, `It came down ${text(size)} short of the far edge.`],
    'low': [`${short} too low`, `It got to the far edge ${text(size)} too low.`],
    'drop': [`fell ${short}`, `It fell ${text(size)}.`],
  };
  return words[kind];
}

/**
 * What happened, and then the figures.
 * @param {MapData} map @param {Incident} incident
 */
function sentencesOf(map, incident) {
  const { bot, kind, cause, blocker, feet, goal, measures } = incident;
  const rise = goal && !incident.takeOff ? goal[2] - feet[2] : 0;
  const where = blocker && ` ${incident.blockers.length > 0 ? 'against' : 'at'} “${blocker}”`;
  const why = cause && cause !== blocker && cause !== 'solid' ? ` (${cause})` : '';
  return [
    `Under ${map.arms[incident.take.arm].name}, bot ${bot} ${VERBS[kind]}${where}${why}.`,
    ...measures.map(measure => wordsOf(map, incident, measure)[1]),
    ...(Math.abs(rise) > incident.stepU ? [`Its goal is ${lengthText(map, Math.abs(rise))} ${rise > 0 ? 'above' : 'below'} it.`] : []),
  ];
}

/**
 * A height is seen from low down at the side, and a way round from above. The side is one that no wall hides, if there is any.
 * @param {Incident} incident @param {Shape[]} solids
 */
function framingOf(incident, solids) {
  const { feet, goal, takeOff, height, measures, trail } = incident;
  const ground = takeOff || feet;
  const toGoal = goal ? Math.atan2(goal[1] - ground[1], goal[0] - ground[0]) * 180 / Math.PI : 90;
  const degrees = incident.hasHeading ? incident.degrees : toGoal;
  const isOfHeight = measures.some(({ kind }) => kind !== 'way round' && kind !== 'opening');
  const reach = (incident.take.body === 'car' ? 4 : 1) * 1.3 * Math.max(height, 4 * incident.radius);
  /** @param {Point} point */
  const shown = point => [point[0], point[1], Math.max(point[2], ground[2] - DROP_SHOWN_U)];
  const points = [
    ...boxFaces(along(ground, [-reach, -reach, 0], 0.8), along(ground, [reach, reach, 1.3 * height], 0.8)).flat(),
    ...measures.flatMap(({ from, to }) => [from, to]).filter(point => distanceBetween(shown(point), ground) < 12 * reach),
    ...(goal ? [between(ground, goal, Math.min(1, 2.5 * reach / distanceBetween(ground, goal)))] : []),
    ...measures.filter(({ kind }) => kind === 'gap').map(({ to }) => along(to, heading(degrees), 0.8 * reach)),
    ...(incident.kind === 'no_progress' ? trail.flat().filter(point => distanceBetween(point, ground) < 5 * reach) : []),
  ].map(shown);
  const highest = Math.max(ground[2], ...measures.filter(({ kind }) => kind === 'step').map(({ to }) => to[2] - height / 2));
  // Inferred walls stand where the middle of a hull must stop, so they would hide it.
  const headroom = (incident.cause === 'inferred' ? 0.5 : isOfHeight ? 1.6 : 1.1) * height;
  const top = Math.max(highest, goal && goal[2] < highest + 2 * height ? goal[2] - height / 2 : highest) + headroom;
  const isLow = measures.some(({ kind }) => kind === 'headroom');
  const pitch = !isOfHeight ? 55 : isLow ? 14 : 22;
  const turns = takeOff || isLow ? [-100, 100] : isOfHeight ? [-115, 115, -135, 135] : [-125, 125, -150, 150];
  const yaws = turns.map(turn => degrees + turn);
  const open = yaws.find(yaw => !isHidden(solids, ground, height, axesOf({ view: '3d', yaw, pitch })[0], top));
  const yaw = open === undefined ? yaws[0] : open;
  const sideYaw = degrees + Math.sign(yaw - degrees) * 90;
  const clearance = (isLow ? 1.2 : 2) * incident.radius;
  const low = Math.min(ground[2], feet[2]);
  return { yaw, pitch, focus: { at: ground, low, top, clearance, sideYaw, points, blockers: [], isSection: isLow } };
}

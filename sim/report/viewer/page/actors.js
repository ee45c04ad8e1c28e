// What moves, as shapes at a tick: hulls, props, doors, lifts and the ball.

const ROUND_CORNERS = 14;

const solidsById = cached((/** @type {Take} */ take) => new Map(readShapes(take.solids).map(solid => [solid.id, solid])));

/**
 * A box does not turn with its bot, as in the game.
 * @param {Recording} recording @param {Take} take @param {Pose} pose
 */
function hullFaces(recording, take, { feet, radius, height, degrees }) {
  if (take.body === 'car') {
    const [ahead, left] = [heading(degrees), heading(degrees + 90)];
    return prismFaces([[1, -0.6], [1, 0.6], [0.7, 1], [-1, 1], [-1, -1], [0.7, -1]].map(([forward, side]) =>
      along(along(feet, ahead, forward * recording.carLengthU / 2), left, side * recording.carWidthU / 2)), height);
  }
  return ['disc', 'round', 'cylinder'].includes(take.body)
    ? prismFaces(Array.from({ length: ROUND_CORNERS }, (_, i) => along(feet, heading(360 * i / ROUND_CORNERS), radius)), height)
    : boxFaces(along(feet, [-radius, -radius, 0]), along(feet, [radius, radius, height]));
}

/** @param {number[]} ball its centre and radius */
function ballFaces(ball) {
  /** @param {number} ring @param {number} i */
  const at = (ring, i) => {
    const [outward, up] = heading(180 * ring / 6 - 90);
    return along(along(ball, UP, up * ball[3]), heading(360 * i / ROUND_CORNERS), outward * ball[3]);
  };
  return Array.from({ length: 6 * ROUND_CORNERS }, (_, i) => [Math.floor(i / ROUND_CORNERS), i])
    .map(([ring, i]) => [at(ring, i), at(ring, i + 1), at(ring + 1, i + 1), at(ring + 1, i)]);
}

/** @param {number[]} cell its centre and half width */
function cellFaces(cell) {
  return boxFaces(along(cell, [-1, -1, 0], cell[3]), along(cell, [1, 1, 2], cell[3]));
}

/** @param {Take} take @param {number} index @param {number} tick */
function propAt(take, index, tick) {
  const [low, high] = rowsAt('box', take.props[index].box, tick);
  return low ? [makeShape('prop', take.props[index].name || 'prop', boxFaces(low, high))] : [];
}

/** @param {Take} take @param {number} id @param {Point} offset */
function solidAt(take, id, offset) {
  const solid = solidsById(take).get(id);
  return solid ? [moved(solid, offset)] : [];
}

/** @param {Recording} recording @param {Take} take @param {number} bot @param {number} tick @param {string} look */
function hullAt(recording, take, bot, tick, look) {
  const pose = poseAt(take, bot, tick);
  return pose ? [makeShape(look, `bot ${bot}`, hullFaces(recording, take, pose))] : [];
}

/**
 * All but the bots.
 * @param {Take} take @param {number} tick
 */
function thingsAt(take, tick) {
  const ball = smoothedAt('ball', take.ball, tick, take.stride);
  return [
    ...take.props.flatMap((_, index) => propAt(take, index, tick)),
    ...take.moving.flatMap(text => {
      const row = smoothedAt('moving', text, tick, take.stride) || [0, 0, 0, 0, 0];
      return Array.from({ length: row[4] }, (_, i) => solidAt(take, row[3] + i, row)).flat();
    }),
    ...rowsAt('obstacles', take.obstacles, tick).map(cell => makeShape('obstacle', 'obstacle', cellFaces(cell))),
    ...(ball ? [makeShape('ball', 'ball', ballFaces(ball))] : []),
  ];
}

/** @param {Recording} recording @param {Take} take @param {number} tick @param {number} followed */
function botsAt(recording, take, tick, followed) {
  return take.bots.flatMap((_, bot) =>
    hullAt(recording, take, bot, tick, bot === followed ? 'bot' : recording.hasTeams ? `team ${bot % 2}` : 'other bot'));
}

/**
 * contacts.h gives the rows.
 * @param {Recording} recording @param {Take} take @param {number[][]} rows @param {number} tick
 */
function contactShapes(recording, take, rows, tick) {
  return rows.flatMap(row => {
    const [kind, number] = row.slice(4);
    return kind === CONTACT.solid ? solidAt(take, number, row)
      : kind === CONTACT.prop ? propAt(take, number, tick)
        : kind === CONTACT.bot ? hullAt(recording, take, number, tick, 'blocker')
          : [makeShape('blocker', 'blocked cell', cellFaces(row))];
  });
}

/**
 * Where the bot's feet went, broken at each teleport.
 * @param {Take} take @param {number} bot @param {number} from @param {number} to
 */
function trailOf(take, bot, from, to) {
  /** @type {Point[][]} */
  const runs = [[]];
  for (let tick = to; tick >= from; tick -= take.stride) {
    const pose = poseAt(take, bot, tick);
    const run = runs[runs.length - 1];
    if (!pose || (run.length > 0 && distanceBetween(pose.feet, run[run.length - 1]) > LEAP_U * take.stride)) {
      runs.push([]);
    } else {
      run.push(pose.feet);
    }
  }
  return runs.filter(run => run.length > 1);
}

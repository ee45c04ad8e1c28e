// One arm's picture: its camera, its words and its mouse.
/* global DATA, FLAG, rowsAt, inFileFrame, secondsText, drawScenery, drawActors, sceneryAt, thingsAt */
/* exported Pane, element, fitCanvas */
'use strict';

const ACTIVITIES = ['no path', 'following', 'prop detour', 'jumping', 'on a ladder', 'in flight', 'recovering'];
const KEYS = ['forward', 'back', 'left', 'right', 'jump', 'crouch', 'sprint', 'climb'];
const CLICK_PX = 4;
const PICK_PX = 14;

function element(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Clears it, and returns its context, in CSS pixels.
function fitCanvas(canvas) {
  const context = canvas.getContext('2d');
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(size => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}

function describeBot(arm, bot, tick) {
  const pose = arm.botAt(bot, tick);
  if (!pose) {
    return [`bot ${bot} is out of play`];
  }
  const [goal] = rowsAt(arm.bots[bot].goal, tick);
  const probes = rowsAt(arm.bots[bot].probes, tick);
  const [contact] = rowsAt(arm.bots[bot].contact, tick);
  const keys = KEYS.filter((_, i) => pose.input & (1 << i));
  const states = [ACTIVITIES[Math.floor(pose.flags / FLAG.activity)], `${pose.speed} u/s`,
    pose.flags & FLAG.swims ? 'swimming' : !(pose.flags & FLAG.onGround) && 'off the ground', pose.flags & FLAG.crouched && 'crouched'];
  return [
    `bot ${bot}: ${states.filter(Boolean).join(', ')}`,
    `at     ${inFileFrame(pose.x, pose.y, pose.z)}`,
    `goal   ${goal ? inFileFrame(...goal) : 'none'}`,
    arm.body === 'car' ? `pedal  ${pose.input} %` : `keys   ${keys.join(' ') || 'none'}`,
    pose.flags & FLAG.hasProbes
      ? `probes ${probes.length}, of which ${probes.filter(probe => probe[7] >= 0).length} hit`
      : `probes ${bot === DATA.focusBot ? 'not kept here' : `not kept here; try --bot ${bot}`}`,
    contact && `hits   ${arm.solidNames[contact[2]] || 'a solid'}`,
    !(pose.flags & FLAG.hasPath) && 'path   not kept here; try --from and --to',
  ].filter(Boolean);
}

function drawScale(context, pixel, height) {
  const length = 10 ** Math.floor(Math.log10(200 * pixel));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.fillStyle = '#0e1116d0';
  context.fillRect(8, height - 32, Math.max(length / pixel, 50) + 12, 24);
  context.fillStyle = '#e6ebf1';
  context.font = '11px system-ui, sans-serif';
  context.fillRect(14, height - 14, length / pixel, 2);
  context.fillText(`${length} u`, 14, height - 19);
}

class Pane {
  // `controls` has pan(x, y), zoom(factor, pane, place) and choose(bot).
  constructor(parent, arm, controls) {
    const box = element(parent, 'div', { className: 'pane' });
    this.arm = arm;
    this.centre = [0, 0];
    this.storey = 0;
    this.canvas = element(box, 'canvas');
    this.words = element(box, 'div', { className: 'state' });
    this.pointed = element(box, 'div', { className: 'pointed' });
    this.listen(controls);
  }

  placeOf(mouse) {
    const { west, north, pixel } = this.view;
    return [west + mouse.offsetX * pixel, north - mouse.offsetY * pixel];
  }

  botNear([x, y]) {
    const { tick, pixel } = this.view;
    const near = [...this.arm.bots.keys()]
      .map(bot => ({ bot, pose: this.arm.botAt(bot, tick) }))
      .filter(({ pose }) => pose && Math.hypot(pose.x - x, pose.y - y) < pose.radius + PICK_PX * pixel)
      .sort((a, b) => Math.hypot(a.pose.x - x, a.pose.y - y) - Math.hypot(b.pose.x - x, b.pose.y - y));
    return near.length > 0 ? near[0].bot : undefined;
  }

  point(place) {
    const { storey, tick } = this.view;
    const names = new Set([...thingsAt(this.arm, storey, tick, ...place), ...sceneryAt(this.arm, this.view, ...place)]);
    this.pointed.textContent = [...[...names].slice(0, 4), inFileFrame(...place)].join('\n');
  }

  listen(controls) {
    const { canvas } = this;
    let drag;
    canvas.onpointerdown = mouse => {
      drag = { x: mouse.clientX, y: mouse.clientY, hasMoved: false };
      canvas.setPointerCapture(mouse.pointerId);
    };
    canvas.onpointermove = mouse => {
      if (!drag) {
        this.point(this.placeOf(mouse));
      } else if (drag.hasMoved || Math.hypot(mouse.clientX - drag.x, mouse.clientY - drag.y) > CLICK_PX) {
        controls.pan(drag.x - mouse.clientX, mouse.clientY - drag.y);
        drag = { x: mouse.clientX, y: mouse.clientY, hasMoved: true };
      }
    };
    canvas.onpointerup = mouse => {
      const bot = drag && !drag.hasMoved ? this.botNear(this.placeOf(mouse)) : undefined;
      drag = undefined;
      if (bot !== undefined) {
        controls.choose(bot);
      }
    };
    canvas.onpointerleave = () => {
      this.pointed.textContent = '';
    };
    canvas.onwheel = wheel => {
      wheel.preventDefault();
      controls.zoom(Math.exp(-wheel.deltaY * (wheel.deltaMode === 0 ? 0.002 : 0.06)), this, this.placeOf(wheel));
    };
  }

  // `state` has tick, bot, follows, storey (-1 for the bot's), pixel, shows and listed.
  draw(state) {
    const { arm, canvas } = this;
    const { pixel } = state;
    const pose = arm.botAt(state.bot, state.tick);
    if (pose) {
      this.storey = pose.storey;
      this.centre = state.follows ? [pose.x, pose.y] : this.centre;
    }
    const [x, y] = this.centre;
    const [halfX, halfY] = [canvas.clientWidth * pixel / 2, canvas.clientHeight * pixel / 2];
    const storey = state.storey >= 0 ? state.storey : this.storey;
    const feetZ = pose && pose.storey === storey && arm.body !== 'car' ? pose.z : NaN;
    const view = { ...state, storey, feetZ, west: x - halfX, east: x + halfX, south: y - halfY, north: y + halfY };
    const context = fitCanvas(canvas);
    context.fillStyle = '#0e1116';
    context.fillRect(0, 0, canvas.clientWidth, canvas.clientHeight);
    context.transform(1 / pixel, 0, 0, -1 / pixel, -view.west / pixel, view.north / pixel);
    context.lineCap = context.lineJoin = 'round';
    drawScenery(context, view, arm);
    drawActors(context, view, arm);
    drawScale(context, pixel, canvas.clientHeight);
    this.view = view;
    this.words.textContent = [
      `${arm.name}, match ${arm.match}`,
      ...describeBot(arm, state.bot, state.tick),
      DATA.storeys.length > 1 && `storey ${storey + 1} of ${DATA.storeys.length}`,
      state.tick > arm.lastTick && `this match ended at ${secondsText(arm.lastTick)}`,
    ].filter(Boolean).join('\n');
  }
}

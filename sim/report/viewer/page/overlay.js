// What is drawn over a picture, so that no wall can hide it: heat, paths, probes, measures and their labels.

const INK = { bot: '#f2b200', path: '#1f9bf0', destination: '#e050b8', clear: '#22b05a', hit: '#f0403c' };
const HEAT_COLOURS = ['#ffe066', '#ffb030', '#ff7a1a', '#f0402a', '#c4103c'];
const HEAT_RADIUS_U = 26;
const HEAT_STEPS = 1000;
const LABEL_HEIGHT_PX = 22;

/**
 * Clears it, and returns its context, in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
function fitCanvas(canvas) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(size => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}

/**
 * The most that any arm loses in one cell, so that all share one scale.
 * @param {MapData} map
 */
function hottestOf(map) {
  return Math.max(0, ...map.arms.map(({ heat }) => (heat ? heat.most : 0)));
}

class Overlay {
  /** @param {CanvasRenderingContext2D} context @param {Projection} projection @param {HTMLElement} title over it */
  constructor(context, projection, title) {
    this.context = Object.assign(context, { lineCap: 'round', lineJoin: 'round', textAlign: 'center', textBaseline: 'middle' });
    this.projection = projection;
    this.ink = DARK.matches ? '#ffffff' : '#10151c';
    this.paper = DARK.matches ? '#10151c' : '#ffffff';
    /** @type {number[][]} The boxes that labels must keep off. */
    this.taken = [[0, 0, title.offsetLeft + title.offsetWidth, title.offsetTop + title.offsetHeight]];
    /** @type {(() => void)[]} */
    this.labels = [];
  }

  /** @param {number[][][]} runs of pixels @param {string} colour @param {number} width @param {number[]} dash */
  stroke(runs, colour, width, dash = []) {
    const { context } = this;
    context.beginPath();
    runs.forEach(run => run.forEach(([x, y], i) => (i === 0 ? context.moveTo(x, y) : context.lineTo(x, y))));
    context.setLineDash(dash);
    Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
    context.setLineDash([]);
  }

  /** @param {Point[]} points @param {string} colour @param {number} width @param {number[]} dash */
  line(points, colour, width, dash = []) {
    const { projection } = this;
    const runs = points.every(point => projection.isAhead(point)) ? [points]
      : points.slice(1).map((point, i) => cutFace([points[i], point], projection.near));
    this.stroke(runs.map(run => run.map(point => projection.pixelOf(point))), colour, width, dash);
  }

  /** @param {Face[]} faces @param {string} colour @param {number} width @param {number[]} dash */
  outline(faces, colour, width, dash = []) {
    faces.forEach(face => this.line([...face, face[0]], colour, width, dash));
  }

  /** @param {Point} point @param {number[][]} corners round it, in pixels @param {string} colour */
  sign(point, corners, colour) {
    if (this.projection.isInSight(point)) {
      const [x, y] = this.projection.pixelOf(point);
      this.stroke([[...corners, corners[0]].map(([dx, dy]) => [x + dx, y + dy])], this.paper, 3);
      Object.assign(this.context, { fillStyle: colour }).fill();
    }
  }

  /** @param {Point} point @param {number} radius @param {string} colour */
  disc(point, radius, colour) {
    if (this.projection.isAhead(point)) {
      const [x, y] = this.projection.pixelOf(point);
      this.context.beginPath();
      this.context.arc(x, y, radius, 0, 2 * Math.PI);
      Object.assign(this.context, { fillStyle: colour }).fill();
    }
  }

  /**
   * Labels stay off these points.
   * @param {Point[]} points
   */
  keepClear(points) {
    const { min, max } = makeShape('', '', [points.map(point => [...this.projection.pixelOf(point), 0])]);
    this.taken.push([min[0], min[1], max[0], max[1]]);
  }

  /**
   * Takes the nearest free room to a pixel, and gives its centre.
   * @param {number[]} pixel @param {number} width @param {number} height
   */
  findRoom([x, y], width, height) {
    for (let i = 0; i < 120; i++) {
      const [dx, dy] = heading(45 * i).map(share => share * 12 * Math.ceil(i / 8));
      const left = clamp(x + dx * 1.5 - width / 2, 2, this.projection.width - width - 2);
      const top = clamp(y - dy - height / 2, 2, this.projection.height - height - 2);
      if (!this.taken.some(box => left < box[2] + 2 && left + width > box[0] - 2 && top < box[3] + 2 && top + height > box[1] - 2)) {
        this.taken.push([left, top, left + width, top + height]);
        return [left + width / 2, top + height / 2];
      }
    }
    return [x, y];
  }

  /**
   * It is drawn at the end, over all lines.
   * @param {Point} point @param {string} text @param {string} fill @param {string} colour
   */
  label(point, text, fill = this.paper, colour = this.ink) {
    if (!this.projection.isInSight(point)) {
      return;
    }
    this.labels.push(() => {
      const { context } = this;
      const shown = text.length > 40 ? `${text.slice(0, 39)}…` : text;
      context.font = '600 13px system-ui, sans-serif';
      const width = context.measureText(shown).width + 12;
      const anchor = this.projection.pixelOf(point);
      const [x, y] = this.findRoom(anchor, width, LABEL_HEIGHT_PX);
      this.stroke([[anchor, [x, y]]], fill, 1.5);
      context.beginPath();
      context.rect(x - width / 2, y - LABEL_HEIGHT_PX / 2, width, LABEL_HEIGHT_PX);
      Object.assign(context, { strokeStyle: colour, lineWidth: 2, fillStyle: fill }).stroke();
      context.fill();
      Object.assign(context, { fillStyle: colour }).fillText(shown, x, y + 1);
    });
  }

  /**
   * As on a drawing, with a bar at each end.
   * @param {Point} from @param {Point} to @param {string} text @param {boolean} isMain
   */
  dimension(from, to, text, isMain) {
    if (!this.projection.isAhead(from) || !this.projection.isAhead(to)) {
      return;
    }
    const [a, b] = [from, to].map(point => this.projection.pixelOf(point));
    const [dx, dy] = unit([a[1] - b[1], b[0] - a[0], 0]).map(share => 7 * share);
    const runs = [[a, b], ...[a, b].map(([x, y]) => [[x - dx, y - dy], [x + dx, y + dy]])];
    this.stroke(runs, this.paper, isMain ? 6 : 4);
    this.stroke(runs, this.ink, isMain ? 3 : 1.5);
    [0, 0.25, 0.5, 0.75].forEach(share => this.keepClear([between(from, to, share), between(from, to, share + 0.25)]));
    const anchor = [0.5, 0.25, 0.1, 0.03, 0].map(share => between(from, to, share)).find(point => this.projection.isInSight(point));
    this.label(anchor || to, text, isMain ? this.ink : this.paper, isMain ? this.paper : this.ink);
  }

  /** @param {MapData} map @param {number} arm @param {Cut} cut */
  heat(map, arm, cut) {
    const { heat } = map.arms[arm];
    for (const cell of heat ? [...rowsAt('heat', heat.cells, 0)].reverse().filter(each => each[2] <= cut.top) : []) {
      const share = Math.sqrt(cell[3] / HEAT_STEPS * (heat ? heat.most : 0) / hottestOf(map));
      const colour = HEAT_COLOURS[Math.min(Math.floor(share * HEAT_COLOURS.length), HEAT_COLOURS.length - 1)];
      const radius = Math.max(HEAT_RADIUS_U / this.projection.pixelU, 3 + 9 * share);
      this.context.globalAlpha = 0.2 + 0.4 * share;
      [1, 0.6].forEach(size => this.disc(cell, size * radius, colour));
    }
    this.context.globalAlpha = 1;
  }

  /** @param {Point} from @param {Point} goal @param {string} text */
  goal(from, goal, text) {
    this.line([from, goal], this.paper, 4.5);
    this.line([from, goal], INK.path, 2.5, [8, 5]);
    this.sign(goal, [[-8, 0], [0, -8], [8, 0], [0, 8]], INK.path);
    const shown = [1, 0.8, 0.6, 0.45, 0.3, 0.2, 0.1].find(share => this.projection.isInSight(between(from, goal, share)));
    if (text && shown) {
      this.keepClear([along(goal, this.projection.up, 9 * this.projection.pixelU), goal]);
      this.label(between(from, goal, shown), shown < 1 ? `to ${text}` : text, INK.path, '#ffffff');
    }
  }

  /** @param {Take} take @param {number} bot @param {number} tick @param {Pose} pose */
  path(take, bot, tick, pose) {
    const series = take.bots[bot];
    const points = rowsAt('path', series.path, tick);
    this.line(points, INK.path, 2);
    points.forEach(point => this.disc(point, 3, INK.path));
    rowsAt('goal', series.goal, tick).forEach(goal => this.goal(pose.feet, goal, ''));
    rowsAt('destination', series.destination, tick)
      .forEach(point => this.sign(point, [[-1, 0], [-1, -22], [13, -16], [1, -11], [1, 0]], INK.destination));
  }

  /** @param {number[][]} rows */
  probes(rows) {
    for (const row of rows) {
      const [from, to, percent] = [row.slice(0, 3), row.slice(3, 6), row[7]];
      const stop = between(from, to, percent < 0 ? 1 : percent / 100);
      this.line([from, stop], INK.clear, 1.5);
      this.line([stop, to], INK.hit, 1.5, [3, 4]);
      const [square] = boxFaces(along(stop, [-1, -1, 0], row[6]), along(stop, [1, 1, 0], row[6]));
      this.outline([square], percent < 0 ? INK.clear : INK.hit, 1);
    }
  }

  /** @param {MapData} map @param {Incident} incident @param {Face[]} hull */
  incident(map, incident, hull) {
    const { feet, goal, takeOff, radius, height, measures, blockers } = incident;
    incident.trail.forEach(run => this.line(run, INK.bot, 2.5));
    this.outline(hull, INK.bot, 2);
    this.keepClear(hull.flat());
    if (goal) {
      this.goal(takeOff || feet, goal, 'its goal');
    }
    for (const measure of measures) {
      // A shortfall lies along the gap, so it is drawn beneath that, by a hull that shows where the bot was then.
      const [from, to] = [measure.from, measure.to].map(end => along(end, UP, measure.kind === 'short' ? -height / 4 : 0));
      if (measure.kind === 'short' || measure.kind === 'low') {
        const offset = minus(along(measure.from, heading(incident.degrees), -radius), feet);
        this.outline(hull.map(face => face.map(point => along(point, offset))), INK.bot, 1.5);
      }
      this.dimension(from, to, wordsOf(map, incident, measure)[0], measure.kind !== 'drop');
    }
    const behind = along(feet, heading(incident.degrees), -1.6 * radius);
    if (measures.some(({ kind }) => kind === 'step')) {
      this.dimension(behind, along(behind, UP, incident.stepU), `steps ${amountText(map, incident.stepU)}`, false);
    } else if (measures.some(({ kind }) => kind === 'headroom')) {
      this.dimension(behind, along(behind, UP, height), `bot is ${amountText(map, height)}`, false);
    }
    if (takeOff) {
      this.keepClear(hull.flat().map(point => along(point, minus(takeOff, feet))));
      this.disc(takeOff, 5, INK.bot);
      this.label(takeOff, 'left the ground', INK.bot, '#10151c');
    }
    this.blockerName(blockers, incident.blocker, along(feet, UP, height));
  }

  /** @param {Shape[]} blockers @param {string} name @param {Point} near */
  blockerName(blockers, name, near) {
    if (blockers.length > 0) {
      const { min, max } = blockers[0];
      const nearest = near.map((value, axis) => clamp(value, min[axis], max[axis]));
      this.label(between(nearest, between(min, max, 0.5), 0.4), name, INK.hit, '#ffffff');
    }
  }

  /** @param {MapData} map */
  finish(map) {
    const { context, projection: { pixelU, height } } = this;
    this.labels.forEach(draw => draw());
    const unitU = map.metreU || 1;
    const lengthU = unitU * 10 ** Math.floor(Math.log10(140 * pixelU / unitU));
    const bar = [[[12, height - 10], [12 + lengthU / pixelU, height - 10]]];
    this.stroke(bar, this.paper, 5);
    this.stroke(bar, this.ink, 2);
    Object.assign(context, { font: '11px system-ui, sans-serif', textAlign: 'left' });
    Object.assign(context, { strokeStyle: this.paper, lineWidth: 3, fillStyle: this.ink });
    context.strokeText(amountText(map, lengthU), 12, height - 21);
    context.fillText(amountText(map, lengthU), 12, height - 21);
  }
}

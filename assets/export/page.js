// Steps through the screens that loopscope has packed into the page, and checks predictions.
/* global document, window, ResizeObserver */
'use strict';

const CELL_WIDTH = 10; // as in src/export/row_svg.h
const CELL_HEIGHT = 20;
/** A layout that would have narrower cells than this is too small to read. */
const LEAST_CELL_PX = 7.5;
const CONTROLS_PX = 56;
/** Changes a second. */
const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32];
/** @type {Record<string, string | undefined>} */
const KEY_NAMES = { ArrowRight: '→', ArrowLeft: '←', ArrowDown: '↓', ArrowUp: '↑', PageDown: 'PgDn', PageUp: 'PgUp' };
const SWIPE_PX = 40;

/**
 * @typedef {object} Layout
 * @property {number} cols
 * @property {number} rows
 * @property {Record<string, number[]>} stops the steps at which each stride stops
 * @property {number[]} screens for each stop of the stride "step", the indices of its rows
 * @property {string[]} markup each different row
 */

/**
 * Undoes what src/export/page_player.c did.
 * @param {HTMLScriptElement} packed
 * @returns {Promise<Layout>}
 */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed.text), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  const [head, ...markup] = (await new Response(stream).text()).split('\n');
  const { stops, screens } = JSON.parse(head);
  const rows = Number(packed.dataset.rows);
  for (let i = 0, seen = 0; i < screens.length; i++) {
    if (screens[i] === 0) screens[i] = screens[i - rows];
    else screens[i] = screens[i] === 1 ? seen++ : screens[i] - 2;
  }
  return { cols: Number(packed.dataset.cols), rows, stops, screens, markup };
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {any[]}
 */
function all(parent, selector) {
  return [...parent.querySelectorAll(selector)];
}

class Player {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    /** @type {SVGSVGElement} */
    this.screen = all(element, 'svg')[0];
    /** @type {HTMLInputElement} */
    this.slider = all(element, 'input')[0];
    /** @type {HTMLButtonElement[]} */
    this.buttons = all(element, 'button[data-action]');
    /** @type {HTMLScriptElement | undefined} */
    this.packed = undefined;
    /** @type {Layout | undefined} */
    this.layout = undefined;
    /** @type {HTMLElement[]} */
    this.notes = all(element.parentNode ?? element, '.notes li');
    this.step = 0;
    this.speed = SPEEDS.indexOf(1);
    this.timer = 0;

    for (const button of this.buttons) {
      button.addEventListener('click', () => this.act(String(button.dataset.action), Number(button.dataset.direction)));
    }
    this.slider.addEventListener('input', () => this.jump(this.stops('step')[this.slider.valueAsNumber]));
    for (const note of this.notes) {
      note.addEventListener('click', () => {
        this.jump(Number(note.dataset.step));
        element.scrollIntoView({ block: 'nearest' });
      });
    }
    this.followSwipes();
    new ResizeObserver(() => this.fit()).observe(element);
    window.addEventListener('resize', () => this.fit());
  }

  followSwipes() {
    let startX = 0;
    this.screen.addEventListener('pointerdown', (event) => (startX = event.clientX));
    this.screen.addEventListener('pointerup', (event) => {
      const moved = startX - event.clientX;
      if (event.pointerType !== 'mouse' && Math.abs(moved) > SWIPE_PX) this.act('callback', Math.sign(moved));
    });
  }

  /** Takes the largest layout that can be read. One that is out of sight stays packed. */
  async fit() {
    const width = this.element.clientWidth;
    if (width === 0) return this.pause();
    const height = window.innerHeight - CONTROLS_PX;
    /** @type {HTMLScriptElement[]} */
    const choices = all(this.element, 'script');
    /** @param {HTMLScriptElement} choice */
    const cellPx = ({ dataset }) => Math.min(width / Number(dataset.cols), height / Number(dataset.rows) / 2);
    const packed = choices.reduce((best, next) => (cellPx(next) >= Math.min(cellPx(best), LEAST_CELL_PX) ? next : best));
    if (packed === this.packed) return;
    this.packed = packed;
    const layout = await unpack(packed);
    if (packed !== this.packed) return;
    this.layout = layout;
    this.screen.setAttribute('viewBox', `0 0 ${layout.cols * CELL_WIDTH} ${layout.rows * CELL_HEIGHT}`);
    this.slider.max = String(layout.stops.step.length - 1);
    this.element.classList.add('ready');
    this.show(this.step);
  }

  /** @param {string} stride */
  stops(stride) {
    if (stride === 'note') return [0, ...this.notes.map((note) => Number(note.dataset.step)), Infinity];
    return this.layout?.stops[stride] ?? [];
  }

  /** @param {number} step the next that the page has stands in for one that it lacks */
  show(step) {
    this.step = step;
    if (this.layout === undefined) return;
    const { rows, screens, markup } = this.layout;
    const steps = this.stops('step');
    const index = steps.findIndex((each, i) => each >= step || i === steps.length - 1);
    this.step = steps[index];
    this.screen.innerHTML = screens
      .slice(index * rows, (index + 1) * rows)
      .map((row, y) => `<g transform="translate(0 ${y * CELL_HEIGHT})">${markup[row]}</g>`)
      .join('');
    this.slider.valueAsNumber = index;
    this.element.dataset.step = String(this.step);
    for (const note of this.notes) note.ariaCurrent = String(note.dataset.step === String(this.step));
  }

  /** @param {number} step */
  jump(step) {
    this.pause();
    this.show(step);
  }

  /**
   * @param {string} stride
   * @param {number} direction
   */
  nearest(stride, direction) {
    const beyond = this.stops(stride).filter((step) => (step - this.step) * direction > 0);
    return beyond.at(direction > 0 ? 0 : -1) ?? this.step;
  }

  /**
   * @param {string} action a name from the dashboard's key table
   * @param {number} direction
   */
  act(action, direction) {
    if (action === 'speed') this.speed = Math.min(Math.max(this.speed + direction, 0), SPEEDS.length - 1);
    else if (action === 'end') this.jump(direction > 0 ? Infinity : 0);
    else if (action !== 'play') this.jump(this.nearest(action, direction));
    else if (this.timer !== 0) this.pause();
    else this.play(this.atEnd() ? 0 : this.nearest('change', 1));
  }

  atEnd() {
    return this.step === this.stops('step').at(-1);
  }

  /** @param {number} step */
  play(step) {
    this.jump(step);
    if (this.atEnd()) return;
    this.element.classList.add('playing');
    this.timer = window.setTimeout(() => this.play(this.nearest('change', 1)), 1000 / SPEEDS[this.speed]);
  }

  pause() {
    window.clearTimeout(this.timer);
    this.timer = 0;
    this.element.classList.remove('playing');
  }

  /** Whether the keys are meant for it: it has the focus, or else it crosses the middle of the window. */
  hasKeys() {
    const { top, bottom } = this.element.getBoundingClientRect();
    const focused = this.element.contains(document.activeElement) && bottom > 0 && top < window.innerHeight;
    return focused || (top < window.innerHeight / 2 && bottom > window.innerHeight / 2);
  }
}

/**
 * Lets a student pick an order, and holds it against those that the answer lists.
 * @param {HTMLElement} section
 */
function offerPrediction(section) {
  /** @type {HTMLButtonElement[]} */
  const choices = all(section, '.choices button');
  const takesOne = all(section, '.one').length > 0;
  const orders = all(section, '.order').map((order) => all(order, 'code').map((line) => line.textContent).join('\n'));
  /** @type {HTMLButtonElement[]} */
  let picked = [];

  /** @param {boolean} [right] */
  function tell(right) {
    all(section, '.right')[0].hidden = right !== true;
    all(section, '.wrong')[0].hidden = right !== false;
    all(section, '.answer')[0].open ||= right === true;
  }

  for (const choice of choices) {
    choice.addEventListener('click', () => {
      picked = picked.includes(choice) ? picked.filter((each) => each !== choice) : [...(takesOne ? [] : picked), choice];
      for (const each of choices) {
        each.ariaPressed = String(picked.includes(each));
        if (picked.includes(each)) each.dataset.place = String(picked.indexOf(each) + 1);
        else delete each.dataset.place;
      }
      tell();
    });
  }
  all(section, '.check')[0].addEventListener('click', () => tell(orders.includes(picked.map((each) => each.textContent).join('\n'))));
}

document.documentElement.classList.add('scripted');
all(document, '.Predict').forEach(offerPrediction);
const players = all(document, '.player').map((element) => new Player(element));

document.addEventListener('keydown', (event) => {
  const onControl = /** @type {Element} */ (event.target).matches('summary, a, button:not([data-action])');
  if (event.altKey || event.ctrlKey || event.metaKey || ([' ', 'Enter'].includes(event.key) && onControl)) return;
  const key = KEY_NAMES[event.key] ?? event.key;
  const player = document.querySelector('.alone') ? players[0] : players.find((each) => each.hasKeys());
  const button = player?.buttons.find((each) => each.dataset.key === key);
  if (button === undefined) return;
  event.preventDefault();
  button.click();
});

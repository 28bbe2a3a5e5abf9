// The parts of a preview, kept so that the next one words only what has changed.
// They hold primitives alone, and so keep none of the program's objects alive.
'use strict';

const { is } = Object;
const slice = Function.prototype.call.bind(String.prototype.slice);

const USUAL_LENGTH = 60;
/** Escaped, because the bundle is read as Latin-1. */
const ELLIPSIS = '\u2026';

/** @typedef {(source: any, room: number) => string} Wording */

/** @type {Wording} */
const asItIs = (text) => text;

/** @type {Wording} */
const cut = (text, room) => {
  if (text.length <= room) return text;
  const last = text[room - 2];
  const splitsPair = last >= '\ud800' && last <= '\udbff';
  return `${slice(text, 0, room - (splitsPair ? 2 : 1))}${ELLIPSIS}`;
};

class Part {
  constructor() {
    /** @type {unknown} */
    this.source = '';
    this.wording = asItIs;
    this.text = '';
    /** @type {Part | null} */
    this.next = null;
  }
}

class Sketch {
  /** @param {number} [room] how long the preview may be */
  constructor(room = USUAL_LENGTH) {
    this.room = room;
    /** What is left of the room; negative once the parts overflow it. */
    this.left = room;
    this.head = new Part();
    this.newest = this.head;
    /** The last part of `text`, or null if a part has changed since. @type {Part | null} */
    this.end = null;
    this.text = '';
  }

  begin() {
    this.left = this.room;
    this.newest = this.head;
  }

  /**
   * @param {unknown} source a primitive
   * @param {Wording} wording
   */
  note(source, wording) {
    const part = this.newest.next || (this.newest.next = new Part());
    if (part.wording !== wording || !is(part.source, source)) {
      this.end = null;
      part.text = wording(source, this.room);
      part.source = source;
      part.wording = wording;
    }
    this.left -= part.text.length;
    this.newest = part;
  }

  /** @param {string} text */
  add(text) {
    this.note(text, asItIs);
  }

  /** @returns {string} the parts since `begin`, cut to the room */
  finish() {
    const { newest } = this;
    if (this.end === newest) return this.text;
    let text = '';
    for (let part = this.head; part !== newest;) text += (part = /** @type {Part} */ (part.next)).text;
    this.text = cut(text, this.room);
    this.end = newest;
    return this.text;
  }
}

module.exports = { Sketch, ELLIPSIS, cut };

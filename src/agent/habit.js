// The answers that one question has had, so that it need not be asked for ever.
'use strict';

/** @typedef {{origin: number, api: number}} Answer */

class Habit {
  /** @param {number} times how often it must have one answer, and never another, to be trusted */
  constructor(times) {
    this.timesLeft = times;
    /** @type {Answer | null} */
    this.last = null;
    /** @type {Answer | null} */
    this.trusted = null;
  }

  /** @param {Answer} answer */
  note(answer) {
    const { last } = this;
    if (last !== null && (answer.origin !== last.origin || answer.api !== last.api)) this.timesLeft = Infinity;
    if (--this.timesLeft === 0) this.trusted = answer;
    return (this.last = answer);
  }
}

module.exports = { Habit };

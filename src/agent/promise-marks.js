// What the agent notes on each promise: its id, and some facts that are slow to ask V8 for.
'use strict';

const { internalBinding, isNode10 } = require('./host');

// One of V8's private symbols is as invisible as a WeakMap entry, and far cheaper to collect. Node
// sets this one on errors only, and heeds no value but `true`.
const MARK = isNode10 ? '' : internalBinding('util').privateSymbols.decorated_private_symbol;

const SETTLED = 1;
/** It only carries an await's job, and will be fulfilled with nothing. */
const EMPTY = 2;
/** Its reaction returned a thenable, so its next job is the one that adopts it. */
const ADOPTING = 4;
const ID_SHIFT = 3;

/**
 * @param {any} promise
 * @returns {number} 0 if it is older than the agent
 */
function idOf(promise) {
  return promise[MARK] >> ID_SHIFT;
}

/**
 * @param {any} object
 * @returns {'pending' | 'settled' | undefined} nothing unless it is a promise that has a mark
 */
function knownState(object) {
  const mark = isNode10 || object[MARK];
  if (typeof mark !== 'number') return undefined;
  return (mark & SETTLED) === 0 ? 'pending' : 'settled';
}

module.exports = { MARK, SETTLED, EMPTY, ADOPTING, ID_SHIFT, idOf, knownState };

// Lets acorn and the rewriter work with the built-ins as they were before the program patched any.
'use strict';

const { defineProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { getPrototypeOf } = Object;

const HOLDERS = [
  Array, Array.prototype, getPrototypeOf([].values()), String, String.prototype, RegExp.prototype, Object,
  Object.prototype, Function.prototype, Map.prototype, getPrototypeOf(new Map().values()), Set.prototype,
  getPrototypeOf(new Set().values()), Math, JSON,
];
const GLOBALS = ['Array', 'String', 'RegExp', 'Object', 'Map', 'Set', 'Math', 'JSON', 'Number', 'parseInt', 'parseFloat'];

/** @typedef {{holder: object, key: PropertyKey, descriptor: PropertyDescriptor, next: Saved | null}} Saved */

/**
 * @param {object} holder
 * @param {PropertyKey} key
 * @param {Saved | null} next
 * @returns {Saved}
 */
function save(holder, key, next) {
  return { holder, key, descriptor: getOwnPropertyDescriptor(holder, key) || { value: undefined }, next };
}

/** @type {Saved | null} */
let originals = null;
for (const key of GLOBALS) originals = save(global, key, originals);
for (const holder of HOLDERS) for (const key of ownKeys(holder)) originals = save(holder, key, originals);

/**
 * @param {Saved | null} list
 * @returns {Saved | null} what had to be replaced
 */
function restore(list) {
  let replaced = null;
  for (let saved = list; saved !== null; saved = saved.next) {
    /** @type {Saved} */
    const current = save(saved.holder, saved.key, replaced);
    if (current.descriptor.value === saved.descriptor.value) continue;
    defineProperty(saved.holder, saved.key, saved.descriptor);
    replaced = current;
  }
  return replaced;
}

let programHasRun = false;

/**
 * @template T
 * @param {() => T} work
 */
function withPristineBuiltIns(work) {
  const patches = programHasRun ? restore(originals) : null;
  programHasRun = true;
  try {
    return work();
  } finally {
    // The program could read our last match from RegExp.lastMatch.
    /^/.exec('');
    restore(patches);
  }
}

module.exports = { withPristineBuiltIns };

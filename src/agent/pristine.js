// Lets acorn and the rewriter work with the built-ins as they were before the program patched any.
'use strict';

const { globalObject } = require('./parser');
const { bare } = require('./properties');

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { getPrototypeOf, prototype: OBJECT_PROTOTYPE } = Object;

const HOLDERS = [
  Array, Array.prototype, getPrototypeOf([].values()), String, String.prototype, RegExp.prototype, Object,
  Object.prototype, Function.prototype, Map.prototype, getPrototypeOf(new Map().values()), Set.prototype,
  getPrototypeOf(new Set().values()), Math, JSON,
];
const GLOBALS = ['Array', 'String', 'RegExp', 'Object', 'Map', 'Set', 'Math', 'JSON', 'Number', 'parseInt', 'parseFloat'];

/** @typedef {{holder: object, key: PropertyKey, descriptor: PropertyDescriptor | undefined, next: Saved | null}} Saved */

/**
 * @param {object} holder
 * @param {PropertyKey} key
 * @param {Saved | null} next
 * @returns {Saved}
 */
function save(holder, key, next) {
  const descriptor = getOwnPropertyDescriptor(holder, key);
  return { holder, key, descriptor: descriptor && bare(descriptor), next };
}

// Taken in bulk, since most programs are one file and never need it.
const snapshots = HOLDERS.map((holder) => Object.getOwnPropertyDescriptors(holder));
/** @type {Saved | null} */
let originals = null;
for (const key of GLOBALS) originals = save(globalObject, key, originals);

function listSnapshots() {
  for (let i = 0; i < snapshots.length; i++) {
    const keys = ownKeys(snapshots[i]);
    for (let k = 0; k < keys.length; k++) {
      const descriptor = bare(/** @type {any} */ (snapshots[i])[keys[k]]);
      originals = { holder: HOLDERS[i], key: keys[k], descriptor, next: originals };
    }
  }
  snapshots.length = 0;
}

/**
 * @param {Saved | null} list
 * @returns {Saved | null} what had to be replaced
 */
function restore(list) {
  let replaced = null;
  for (let saved = list; saved !== null; saved = saved.next) {
    /** @type {Saved} */
    const current = save(saved.holder, saved.key, replaced);
    if (current.descriptor && saved.descriptor && current.descriptor.value === saved.descriptor.value) continue;
    if (saved.descriptor) defineProperty(saved.holder, saved.key, saved.descriptor);
    else deleteProperty(saved.holder, saved.key);
    replaced = current;
  }
  return replaced;
}

const inherited = Object.getOwnPropertyDescriptors(Object.prototype);
Object.setPrototypeOf(inherited, null);

/** The originals, and the absence of what the program has added to all objects, syntax nodes included. */
function pristineState() {
  listSnapshots();
  let list = originals;
  const keys = ownKeys(OBJECT_PROTOTYPE);
  for (let i = 0; i < keys.length; i++) {
    if (!(keys[i] in inherited)) list = { holder: OBJECT_PROTOTYPE, key: keys[i], descriptor: undefined, next: list };
  }
  return list;
}

let programHasRun = false;

/**
 * @template T
 * @param {() => T} work
 */
function withPristineBuiltIns(work) {
  const patches = programHasRun ? restore(pristineState()) : null;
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

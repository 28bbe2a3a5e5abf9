// Function.prototype.toString, giving the text that the program would see without the agent.
'use strict';

const { isRewritten, strip } = require('./insertions');
const { bare } = require('./properties');

const { apply, defineProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { toString } = Function.prototype;

/** @type {WeakMap<Function, Function>} */
const originals = new WeakMap();
const originalOf = WeakMap.prototype.get.bind(originals);
const remember = WeakMap.prototype.set.bind(originals);

/**
 * Gives a wrapper the text, name, length and other properties of the function that it replaces.
 * @template {Function} T
 * @param {T} wrapper
 * @param {Function} original
 * @returns {T} the wrapper
 */
function disguise(wrapper, original) {
  remember(wrapper, originalOf(original) || original);
  const keys = ownKeys(original);
  for (let i = 0; i < keys.length; i++) {
    const descriptor = /** @type {PropertyDescriptor} */ (getOwnPropertyDescriptor(original, keys[i]));
    if (keys[i] !== 'arguments' && keys[i] !== 'caller') defineProperty(wrapper, keys[i], bare(descriptor));
  }
  return wrapper;
}

function install() {
  // A method, like the built-in one, has no prototype and cannot be constructed.
  const methods = {
    /** @this {Function} */
    toString() {
      const text = apply(toString, originalOf(this) || this, []);
      return isRewritten(text) ? strip(text) : text;
    },
  };
  Function.prototype.toString = disguise(methods.toString, toString);
}

module.exports = { install, disguise };

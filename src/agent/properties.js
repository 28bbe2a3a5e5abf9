// Reads properties without running a getter or a proxy's trap.
'use strict';

const { domExceptionPrototype, types: { isProxy } } = require('./introspection');

const { getOwnPropertyDescriptor, getPrototypeOf, setPrototypeOf } = Object;
const hasOwn = Function.prototype.call.bind(Object.prototype.hasOwnProperty);

/** Stands for a value that only the program's own code could give. */
const UNKNOWN = Symbol('unknown');
const ABSENT = Symbol('absent');

/** @param {unknown} value */
function isObject(value) {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

/**
 * @param {any} holder no proxy
 * @param {PropertyKey} key
 * @returns {unknown} its own property's value, UNKNOWN or ABSENT
 */
function ownValue(holder, key) {
  const descriptor = getOwnPropertyDescriptor(holder, key);
  if (descriptor === undefined) return ABSENT;
  // The quicker test fails only if the program has given all objects a `get`.
  return !('get' in descriptor) || hasOwn(descriptor, 'value') ? descriptor.value : UNKNOWN;
}

/**
 * @param {any} value anything but null and undefined
 * @param {PropertyKey} key
 * @returns {unknown} `value[key]`, or UNKNOWN
 */
function lookUp(value, key) {
  for (let holder = value; holder !== null; holder = getPrototypeOf(holder)) {
    const found = isProxy(holder) ? UNKNOWN : ownValue(holder, key);
    if (found !== ABSENT) return found;
  }
  return undefined;
}

/**
 * Like `lookUp`, but it also asks the runtime's own getters of a DOMException.
 * @param {any} error no proxy
 * @param {'name' | 'message'} key
 * @returns {string} empty if it is no text
 */
function errorText(error, key) {
  try {
    const found = lookUp(error, key);
    const value = found === UNKNOWN && getPrototypeOf(error) === domExceptionPrototype() && !hasOwn(error, key) ? error[key] : found;
    return typeof value === 'string' ? value : '';
  } catch {
    // It only has the prototype of one.
    return '';
  }
}

/**
 * @param {PropertyDescriptor} descriptor
 * @returns {PropertyDescriptor} the same, without what the program may have added to all objects
 */
function bare(descriptor) {
  return setPrototypeOf(descriptor, null);
}

module.exports = { ABSENT, UNKNOWN, hasOwn, isObject, lookUp, errorText, ownValue, bare };

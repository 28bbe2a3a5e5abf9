// Reads properties without running a getter or a proxy's trap.
'use strict';

const { isProxy } = require('./introspection').types;

const { getOwnPropertyDescriptor, getPrototypeOf, setPrototypeOf } = Object;
const { apply } = Reflect;
const { hasOwnProperty } = Object.prototype;

/** Stands for a value that only the program's own code could give. */
const UNKNOWN = Symbol('unknown');

/**
 * @param {any} value anything but null and undefined
 * @param {PropertyKey} key
 * @returns {unknown} `value[key]`, or UNKNOWN
 */
function lookUp(value, key) {
  for (let holder = value; holder !== null; holder = getPrototypeOf(holder)) {
    if (isProxy(holder)) return UNKNOWN;
    const descriptor = getOwnPropertyDescriptor(holder, key);
    if (descriptor !== undefined) return apply(hasOwnProperty, descriptor, ['value']) ? descriptor.value : UNKNOWN;
  }
  return undefined;
}

/**
 * @param {PropertyDescriptor} descriptor
 * @returns {PropertyDescriptor} the same, without what the program may have added to all objects
 */
function bare(descriptor) {
  return setPrototypeOf(descriptor, null);
}

module.exports = { UNKNOWN, lookUp, bare };

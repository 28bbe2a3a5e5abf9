// Lets the agent act around one of Node's own functions without the program being able to tell.
'use strict';

const { disguise } = require('./function-text');

const { apply, defineProperty, getOwnPropertyDescriptor } = Reflect;

/**
 * @param {any} owner
 * @param {PropertyKey} name nothing happens if no function has it
 * @param {(original: Function) => {wrapper: Function}} make gives a method, which cannot be constructed
 */
function replace(owner, name, make) {
  const original = owner[name];
  if (typeof original !== 'function') return;
  const descriptor = getOwnPropertyDescriptor(owner, name) || { writable: true, configurable: true };
  descriptor.value = disguise(make(original).wrapper, original);
  defineProperty(owner, name, descriptor);
}

/**
 * Replaces `owner[name]` with a function that calls `around(call, receiver, args)`.
 * @param {any} owner
 * @param {PropertyKey} name
 * @param {(call: () => any, receiver: any, args: any[]) => any} around
 */
function wrap(owner, name, around) {
  replace(owner, name, (original) => ({
    /** @param {any[]} args */
    wrapper(...args) {
      return around(() => apply(original, this, args), this, args);
    },
  }));
}

/**
 * Has `after` called each time `owner[name]`, which takes one argument at most, has returned.
 * @param {any} owner
 * @param {PropertyKey} name
 * @param {(receiver: any, argument: any) => void} after
 */
function follow(owner, name, after) {
  replace(owner, name, (original) => ({
    /** @param {unknown} argument */
    wrapper(argument) {
      const result = apply(original, this, [argument]);
      after(this, argument);
      return result;
    },
  }));
}

module.exports = { wrap, follow };

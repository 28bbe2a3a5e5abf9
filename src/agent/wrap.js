// Lets the agent act around one of Node's own functions without the program being able to tell.
'use strict';

const { disguise } = require('./function-text');

const { apply, defineProperty, getOwnPropertyDescriptor } = Reflect;

/**
 * Replaces `owner[name]`, if it is there, with a function that calls `around(call, receiver, args)`.
 * @param {any} owner
 * @param {PropertyKey} name
 * @param {(call: () => any, receiver: any, args: any[]) => any} around
 */
function wrap(owner, name, around) {
  const original = owner[name];
  if (typeof original !== 'function') return;
  const { wrapper } = {
    /** @param {any[]} args */
    wrapper(...args) {
      return around(() => apply(original, this, args), this, args);
    },
  };
  disguise(wrapper, original);
  const descriptor = getOwnPropertyDescriptor(owner, name) || { writable: true, configurable: true };
  defineProperty(owner, name, { ...descriptor, value: wrapper });
}

module.exports = { wrap };

// Lets the agent act around one of the browser's constructors.
'use strict';

const { construct } = Reflect;

/**
 * @param {string} name
 * @param {(construct: () => any, args: any[]) => any} around
 */
function wrapConstructor(name, around) {
  const globals = /** @type {any} */ (window);
  const original = globals[name];
  globals[name] = original.prototype.constructor = new Proxy(original, {
    construct: (target, args, newTarget) => around(() => construct(target, args, newTarget), args),
  });
}

module.exports = { wrapConstructor };

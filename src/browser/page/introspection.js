// What a page can tell about a value without running the program's code. It takes the place of
// src/agent/introspection.js.
'use strict';

const { apply, construct, getPrototypeOf } = Reflect;
const DOM_EXCEPTION = DOMException.prototype;

const proxies = new WeakSet();
const isProxy = WeakSet.prototype.has.bind(proxies);
const noteProxy = WeakSet.prototype.add.bind(proxies);

/**
 * `instanceof`, except that it calls no trap and no Symbol.hasInstance.
 * @param {...object} prototypes
 */
const inheritsFrom = (...prototypes) => (/** @type {any} */ value) => {
  if (typeof value !== 'object') return false;
  for (let holder = value; holder !== null && !isProxy(holder);) {
    holder = getPrototypeOf(holder);
    for (let i = 0; i < prototypes.length; i++) if (holder === prototypes[i]) return true;
  }
  return false;
};

/**
 * A built-in method refuses any receiver but its own kind.
 * @param {object} prototype
 * @param {string} name
 */
function acceptedBy(prototype, name) {
  const { get, value: method } = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(prototype, name));
  const inherits = inheritsFrom(prototype);
  return (/** @type {unknown} */ value) => {
    try {
      return inherits(value) && apply(get || method, value, []) !== undefined;
    } catch {
      return false;
    }
  };
}

/** Nothing tells a proxy from an object, so each is noted as it is made. */
function noteProxies() {
  const { revocable } = Proxy;
  Proxy.revocable = new Proxy(revocable, {
    apply(target, receiver, args) {
      const result = apply(target, receiver, args);
      noteProxy(result.proxy);
      return result;
    },
  });
  globalThis.Proxy = new Proxy(Proxy, {
    construct(target, args) {
      const proxy = construct(target, args);
      noteProxy(proxy);
      return proxy;
    },
  });
}

const types = {
  isProxy,
  isPromise: inheritsFrom(Promise.prototype),
  isNativeError: inheritsFrom(Error.prototype),
  isMap: acceptedBy(Map.prototype, 'size'),
  isSet: acceptedBy(Set.prototype, 'size'),
  isDate: acceptedBy(Date.prototype, 'getTime'),
  isRegExp: acceptedBy(RegExp.prototype, 'source'),
  isTypedArray: acceptedBy(Object.getPrototypeOf(Int8Array.prototype), 'length'),
  isGeneratorObject: inheritsFrom(
    Object.getPrototypeOf(function* () {}).prototype, Object.getPrototypeOf(async function* () {}).prototype),
  isBoxedPrimitive: inheritsFrom(String.prototype, Number.prototype, Boolean.prototype),
  isModuleNamespaceObject: (/** @type {object} */ value) => getPrototypeOf(value) === null && Symbol.toStringTag in value,
};

module.exports = {
  types, environment: {}, promiseDetails: undefined, knownState() {}, hasPlainElements: () => false,
  domExceptionPrototype: () => DOM_EXCEPTION, inheritsFrom, noteProxies,
};

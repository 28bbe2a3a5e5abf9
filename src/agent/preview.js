// A short description of any value. Making it runs none of the program's code.
'use strict';

const { firstKeys } = require('./first-keys');
const { environment, fulfilledValue, hasPlainElements, knownState, promiseDetails, types } = require('./introspection');
const { primitive, isHugeString, firstKey, laterKey } = require('./primitives');
const { ABSENT, UNKNOWN, errorText, hasOwn, isObject, lookUp, ownValue } = require('./properties');
const { redact } = require('./secrets');
const { Sketch, ELLIPSIS, cut } = require('./sketch');

const MAX_NESTING = 2;
/** A larger Map or Set shows only its size: V8 passes every deleted entry on the way to the first. */
const MAX_OPENED_SIZE = 1000;
const PENDING = 'Promise {<pending>}';

const { call, bind } = Function.prototype;
/** Turns a method into a function that no later patch can reach. @type {(method: any) => (...args: any[]) => any} */
const uncurry = bind.bind(call);
/** @type {(prototype: object, name: PropertyKey) => (self: object) => any} */
const getter = (prototype, name) => uncurry(/** @type {any} */ (Object.getOwnPropertyDescriptor(prototype, name)).get);

const { isArray } = Array;
const { getPrototypeOf } = Object;
const { isNaN } = Number;
const { isProxy } = types;
const dateValue = uncurry(Date.prototype.getTime);
const dateText = uncurry(Date.prototype.toISOString);
const regExpSource = getter(RegExp.prototype, 'source');
const typedLength = getter(getPrototypeOf(Int8Array.prototype), 'length');
const MAP = { size: getter(Map.prototype, 'size'), open: uncurry(Map.prototype.entries), next: uncurry(new Map().entries().next) };
const SET = { size: getter(Set.prototype, 'size'), open: uncurry(Set.prototype.values), next: uncurry(new Set().values().next) };

/** By prototype, how the previews of an ordinary class begin. */
const openings = new WeakMap();
const recallOpening = WeakMap.prototype.get.bind(openings);
const rememberOpening = WeakMap.prototype.set.bind(openings);
const OBJECT_PROTOTYPE = Object.prototype;
const isBuiltInPrototype = Set.prototype.has.bind(new Set(
  [Promise, Error, Map, Set, Date, RegExp, getPrototypeOf(Int8Array), String, Number, Boolean].map(({ prototype }) => prototype)));

const sharedSketch = new Sketch();
/** That of the preview which is being made. */
let sketch = sharedSketch;

/** @param {Function} callable */
function nameOf(callable) {
  const name = lookUp(callable, 'name');
  return typeof name === 'string' ? name : '';
}

/** @param {string} text the program's own, such as a name */
function disclose(text) {
  if (isHugeString(text)) sketch.add(redact(text, sketch.room));
  else sketch.note(text, redact);
}

/** @param {object} object */
function className(object) {
  const prototype = getPrototypeOf(object);
  const constructor = prototype === null ? undefined : lookUp(prototype, 'constructor');
  return typeof constructor === 'function' ? redact(nameOf(constructor), sketch.room) : '';
}

/**
 * Whether one object with this prototype being only its properties means that all are.
 * @param {object | null} prototype
 */
function isOrdinary(prototype) {
  let holder = prototype;
  while (holder !== null && holder !== OBJECT_PROTOTYPE && !isBuiltInPrototype(holder) && !isProxy(holder)) {
    holder = getPrototypeOf(holder);
  }
  return holder === OBJECT_PROTOTYPE;
}

/**
 * Begins a list.
 * @param {string} opening
 * @param {number} count
 * @param {number} nesting
 * @returns {number} how many of its entries may be shown
 */
function open(opening, count, nesting) {
  sketch.add(opening);
  if (nesting < MAX_NESTING) return count;
  if (count !== 0) sketch.add(ELLIPSIS);
  return 0;
}

/**
 * @param {unknown} value a property's, UNKNOWN or ABSENT
 * @param {number} nesting of its holder
 */
function describeEntry(value, nesting) {
  if (value === ABSENT) sketch.add('<empty>');
  else if (value === UNKNOWN) sketch.add('[Getter]');
  else describe(value, nesting + 1);
}

/**
 * @param {unknown[]} array
 * @param {number} nesting
 */
function describeArray(array, nesting) {
  const count = open('[', array.length, nesting);
  const isPlain = count !== 0 && hasPlainElements(array);
  for (let i = 0; i < count && sketch.left >= 0; i++) {
    if (i !== 0) sketch.add(', ');
    describeEntry(isPlain && hasOwn(array, i) ? array[i] : ownValue(array, i), nesting);
  }
  sketch.add(']');
}

/**
 * @param {object} object
 * @param {string} opening
 * @param {number} nesting
 */
function describeProperties(object, opening, nesting) {
  const names = firstKeys(object);
  const count = open(opening, names.length, nesting);
  for (let i = 0; i < count && sketch.left >= 0; i++) {
    sketch.note(names[i], i === 0 ? firstKey : laterKey);
    describeEntry(ownValue(object, names[i]), nesting);
  }
  sketch.add('}');
}

/**
 * @param {object} collection
 * @param {typeof MAP} kind
 * @param {number} nesting
 */
function describeCollection(collection, kind, nesting) {
  const size = kind.size(collection);
  const iterator = kind.open(collection);
  const count = open(`${className(collection)}(${size}) {`, size, size > MAX_OPENED_SIZE ? MAX_NESTING : nesting);
  for (let i = 0; i < count && sketch.left >= 0; i++) {
    if (i !== 0) sketch.add(', ');
    const { value } = kind.next(iterator);
    if (kind === MAP) {
      describe(value[0], nesting + 1);
      sketch.add(' => ');
    }
    describe(kind === MAP ? value[1] : value, nesting + 1);
  }
  sketch.add('}');
}

/**
 * @param {object} promise
 * @param {number} nesting
 */
function describePromise(promise, nesting) {
  if (promiseDetails === undefined) return sketch.add('Promise');
  let value = fulfilledValue(promise, UNKNOWN);
  let opening = 'Promise {';
  if (value === UNKNOWN) {
    const details = promiseDetails(promise);
    if (details[0] === 0) return sketch.add(PENDING);
    value = details[1];
    opening = 'Promise {<rejected> ';
  }
  if (open(opening, 1, nesting) !== 0) describe(value, nesting + 1);
  return sketch.add('}');
}

/** @param {object} error */
function describeError(error) {
  const name = errorText(error, 'name') || className(error);
  const message = errorText(error, 'message');
  disclose(name);
  if (message === '') return;
  sketch.add(': ');
  disclose(message);
}

/**
 * @param {any} object
 * @returns {string | undefined} nothing unless it is a built-in kind that shows no other values
 */
function summaryOf(object) {
  if (types.isDate(object)) return isNaN(dateValue(object)) ? 'Invalid Date' : dateText(object);
  if (types.isRegExp(object)) return `/${redact(regExpSource(object), sketch.room)}/`;
  if (types.isGeneratorObject(object)) return 'Generator';
  // Bytes could spell a secret, and so could the letters of a String object.
  if (types.isTypedArray(object)) return `${className(object)}(${typedLength(object)})`;
  return types.isBoxedPrimitive(object) ? `[${className(object)}]` : undefined;
}

/**
 * @param {object} object
 * @param {object} prototype its own, which is not known to be ordinary
 * @param {number} nesting
 */
function describeByKind(object, prototype, nesting) {
  if (types.isPromise(object)) return describePromise(object, nesting);
  if (types.isNativeError(object)) return describeError(object);
  if (types.isMap(object)) return describeCollection(object, MAP, nesting);
  if (types.isSet(object)) return describeCollection(object, SET, nesting);
  const summary = summaryOf(object);
  if (summary !== undefined) return sketch.add(summary);
  const name = className(object);
  // Before Node 22, it is no native error.
  if (name === 'DOMException') return describeError(object);
  const opening = name === 'Object' || name === '' ? '{' : `${name} {`;
  // A prototype that borrows its constructor may yet be given its own.
  if (isOrdinary(prototype) && hasOwn(prototype, 'constructor')) rememberOpening(prototype, opening);
  return describeProperties(object, opening, nesting);
}

/** @param {Function} callable */
function describeFunction(callable) {
  sketch.add('[Function: ');
  disclose(nameOf(callable) || '(anonymous)');
  sketch.add(']');
}

/**
 * @param {any} object
 * @param {number} nesting
 */
function describeObject(object, nesting) {
  const state = knownState(object);
  if (state !== undefined) return state === 'pending' ? sketch.add(PENDING) : describePromise(object, nesting);
  if (isProxy(object)) return sketch.add('Proxy');
  if (isArray(object)) return describeArray(object, nesting);
  if (typeof object === 'function') return describeFunction(object);
  if (object === environment) return sketch.add('process.env');
  const prototype = getPrototypeOf(object);
  if (prototype === null && types.isModuleNamespaceObject(object)) return sketch.add('[Module]');
  const opening = prototype === OBJECT_PROTOTYPE || prototype === null ? '{' : recallOpening(prototype);
  return opening === undefined ? describeByKind(object, prototype, nesting) : describeProperties(object, opening, nesting);
}

/**
 * @param {any} value
 * @param {number} nesting
 */
function describe(value, nesting) {
  if (isObject(value)) describeObject(value, nesting);
  else if (isHugeString(value)) sketch.add(primitive(value, sketch.room));
  else sketch.note(value, primitive);
}

/**
 * @param {unknown} value
 * @param {InstanceType<typeof Sketch>} [last] that of the last preview of a like value, which also sets the length
 * @returns {string} never empty
 */
function preview(value, last = sharedSketch) {
  if (!isObject(value)) return cut(primitive(value, last.room), last.room);
  sketch = last;
  last.begin();
  describeObject(value, 0);
  return last.finish() || '{}';
}

module.exports = { preview };

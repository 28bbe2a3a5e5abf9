// A short description of any value. Making it runs none of the program's code.
'use strict';

const { environment, isPendingPromise, promiseDetails, types } = require('./introspection');
const { ABSENT, UNKNOWN, hasOwn, lookUp, ownValue } = require('./properties');
const { HIDDEN, redact, isSecretNumber } = require('./secrets');

const USUAL_LENGTH = 60;
const MAX_NESTING = 2;
/** No more entries than this fit. */
const MAX_ENTRIES = 20;
/** Escaped, because the bundle is read as Latin-1. */
const ELLIPSIS = '\u2026';
const PENDING = 'Promise {<pending>}';

const { call, bind } = Function.prototype;
/** Turns a method into a function that no later patch can reach. @type {(method: any) => (...args: any[]) => any} */
const uncurry = bind.bind(call);
/** @type {(prototype: object, name: PropertyKey) => (self: object) => any} */
const getter = (prototype, name) => uncurry(/** @type {any} */ (Object.getOwnPropertyDescriptor(prototype, name)).get);

const { isArray } = Array;
const { getPrototypeOf, is, keys } = Object;
const { isNaN } = Number;
const slice = uncurry(String.prototype.slice);
const includes = uncurry(String.prototype.includes);
const symbolText = uncurry(Symbol.prototype.toString);
const dateValue = uncurry(Date.prototype.getTime);
const dateText = uncurry(Date.prototype.toISOString);
const regExpSource = getter(RegExp.prototype, 'source');
const typedLength = getter(getPrototypeOf(Int8Array.prototype), 'length');
const MAP = { size: getter(Map.prototype, 'size'), open: uncurry(Map.prototype.entries), next: uncurry(new Map().entries().next) };
const SET = { size: getter(Set.prototype, 'size'), open: uncurry(Set.prototype.values), next: uncurry(new Set().values().next) };
/** Writing out a larger one takes longer than a step should. */
const HUGE_BIGINT = 1e300;

/** Listing keys takes time for each of them, so a large object's first keys are listed once. */
const firstKeys = new WeakMap();
const recallKeys = WeakMap.prototype.get.bind(firstKeys);
const rememberKeys = WeakMap.prototype.set.bind(firstKeys);

/** By prototype, how the previews of an ordinary class begin. */
const openings = new WeakMap();
const recallOpening = WeakMap.prototype.get.bind(openings);
const rememberOpening = WeakMap.prototype.set.bind(openings);
const OBJECT_PROTOTYPE = Object.prototype;
const isBuiltInPrototype = Set.prototype.has.bind(new Set(
  [Promise, Error, Map, Set, Date, RegExp, getPrototypeOf(Int8Array), String, Number, Boolean].map(({ prototype }) => prototype)));

/** How long the preview that is being made may be. */
let room = USUAL_LENGTH;

/** @param {string} text */
function disclose(text) {
  return redact(text, room);
}

/** @param {string} whole */
function quote(whole) {
  const text = disclose(whole);
  if (text === HIDDEN) return HIDDEN;
  if (!includes(text, '\n') && !includes(text, "'") && !includes(text, '\\')) return `'${text}'`;
  let quoted = '';
  for (let i = 0; i < text.length && i < room; i++) {
    const letter = text[i];
    quoted += letter === '\n' ? '\\n' : letter === "'" || letter === '\\' ? `\\${letter}` : letter;
  }
  return `'${quoted}'`;
}

/**
 * @param {object} object
 * @param {string} key
 */
function textAt(object, key) {
  const value = lookUp(object, key);
  return typeof value === 'string' ? disclose(value) : '';
}

/** @param {object} object */
function className(object) {
  const prototype = getPrototypeOf(object);
  const constructor = prototype === null ? undefined : lookUp(prototype, 'constructor');
  return typeof constructor === 'function' ? textAt(constructor, 'name') : '';
}

/**
 * Whether one object with this prototype being only its properties means that all are.
 * @param {object | null} prototype
 */
function isOrdinary(prototype) {
  let holder = prototype;
  while (holder !== null && holder !== OBJECT_PROTOTYPE && !isBuiltInPrototype(holder) && !types.isProxy(holder)) {
    holder = getPrototypeOf(holder);
  }
  return holder === OBJECT_PROTOTYPE;
}

/**
 * @param {number} count
 * @param {number} nesting
 * @param {(index: number) => string} entry
 */
function list(count, nesting, entry) {
  if (nesting >= MAX_NESTING) return count === 0 ? '' : ELLIPSIS;
  let text = '';
  for (let i = 0; i < count && text.length <= room; i++) text += i === 0 ? entry(i) : `, ${entry(i)}`;
  return text;
}

/**
 * @param {object} object
 * @param {PropertyKey} key
 * @param {number} nesting
 */
function property(object, key, nesting) {
  const value = ownValue(object, key);
  if (value === ABSENT) return '<empty>';
  return value === UNKNOWN ? '[Getter]' : describe(value, nesting + 1);
}

/**
 * @param {object} object
 * @returns {string[]}
 */
function keysOf(object) {
  const known = recallKeys(object);
  let left = 0;
  while (known !== undefined && left < MAX_ENTRIES && hasOwn(object, known[left])) left++;
  if (left === MAX_ENTRIES) return known;
  const found = keys(object);
  if (found.length > MAX_ENTRIES) {
    found.length = MAX_ENTRIES;
    rememberKeys(object, found);
  }
  return found;
}

/**
 * @param {object} collection
 * @param {typeof MAP} kind
 * @param {number} nesting
 */
function describeCollection(collection, kind, nesting) {
  const size = kind.size(collection);
  const iterator = kind.open(collection);
  const entries = list(size, nesting, () => {
    const { value } = kind.next(iterator);
    if (kind === SET) return describe(value, nesting + 1);
    return `${describe(value[0], nesting + 1)} => ${describe(value[1], nesting + 1)}`;
  });
  return `${className(collection)}(${size}) {${entries}}`;
}

/**
 * @param {object} promise
 * @param {number} nesting
 */
function describePromise(promise, nesting) {
  if (promiseDetails === undefined) return 'Promise';
  const details = promiseDetails(promise);
  if (details[0] === 0) return PENDING;
  return `Promise {${details[0] === 2 ? '<rejected> ' : ''}${list(1, nesting, () => describe(details[1], nesting + 1))}}`;
}

/** @param {object} error */
function describeError(error) {
  const name = textAt(error, 'name') || className(error);
  const message = textAt(error, 'message');
  return message === '' ? name : `${name}: ${message}`;
}

/**
 * @param {any} object
 * @param {number} nesting
 * @returns {string | undefined} nothing for an object that is only its properties
 */
function describeBuiltIn(object, nesting) {
  if (types.isPromise(object)) return describePromise(object, nesting);
  if (types.isNativeError(object)) return describeError(object);
  if (types.isMap(object)) return describeCollection(object, MAP, nesting);
  if (types.isSet(object)) return describeCollection(object, SET, nesting);
  if (types.isDate(object)) return isNaN(dateValue(object)) ? 'Invalid Date' : dateText(object);
  if (types.isRegExp(object)) return `/${disclose(regExpSource(object))}/`;
  if (types.isGeneratorObject(object)) return 'Generator';
  // Bytes could spell a secret, and so could the letters of a String object.
  if (types.isTypedArray(object)) return `${className(object)}(${typedLength(object)})`;
  if (types.isBoxedPrimitive(object)) return `[${className(object)}]`;
  return types.isModuleNamespaceObject(object) ? '[Module]' : undefined;
}

/**
 * @param {any} object
 * @param {number} nesting
 * @returns {string}
 */
function describeObject(object, nesting) {
  if (isPendingPromise(object)) return PENDING;
  if (types.isProxy(object)) return 'Proxy';
  if (object === environment) return 'process.env';
  if (typeof object === 'function') return `[Function: ${textAt(object, 'name') || '(anonymous)'}]`;
  if (isArray(object)) return `[${list(object.length, nesting, (i) => property(object, i, nesting))}]`;
  const prototype = getPrototypeOf(object);
  let opening = prototype === OBJECT_PROTOTYPE ? '{' : recallOpening(prototype);
  if (opening === undefined) {
    const text = describeBuiltIn(object, nesting);
    if (text !== undefined) return text;
    const name = className(object);
    opening = name === 'Object' || name === '' ? '{' : `${name} {`;
    // A prototype that borrows its constructor may yet be given its own.
    if (isOrdinary(prototype) && hasOwn(prototype, 'constructor')) rememberOpening(prototype, opening);
  }
  const names = keysOf(object);
  return `${opening}${list(names.length, nesting, (i) => `${disclose(names[i])}: ${property(object, names[i], nesting)}`)}}`;
}

/**
 * @param {any} value
 * @param {number} nesting
 * @returns {string}
 */
function describe(value, nesting) {
  switch (typeof value) {
    case 'string':
      return quote(value);
    case 'number':
      return is(value, -0) ? '-0' : disclose(`${value}`);
    case 'bigint':
      if (value > HUGE_BIGINT || value < -HUGE_BIGINT) return 'BigInt';
      return `${disclose(`${value}`)}n`;
    case 'symbol':
      return `Symbol(${disclose(slice(symbolText(value), 'Symbol('.length, -1))})`;
    case 'object':
    case 'function':
      return value === null ? 'null' : describeObject(value, nesting);
    default:
      return `${value}`;
  }
}

/**
 * @param {unknown} value
 * @param {number} [maxLength]
 * @returns {string} never empty
 */
function preview(value, maxLength = USUAL_LENGTH) {
  room = maxLength;
  const text = describe(value, 0) || '{}';
  if (text.length <= room) return text;
  const last = text[room - 2];
  const splitsPair = last >= '\ud800' && last <= '\udbff';
  return `${slice(text, 0, room - (splitsPair ? 2 : 1))}${ELLIPSIS}`;
}

/**
 * Whether the number itself can be recorded, with no preview.
 * @param {unknown} value
 * @returns {value is number}
 */
function isPlainInteger(value) {
  return typeof value === 'number' && (value | 0) === value && (value !== 0 || 1 / value > 0) && !isSecretNumber(value);
}

module.exports = { preview, isPlainInteger };

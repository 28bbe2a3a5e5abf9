// What only the runtime can tell about a value without touching it.
'use strict';

const host = require('./host');

/** @type {typeof import('util').types} */
const types = { ...host.requireBuiltin('util').types };
const util = host.internalBinding('util');

// One array of each layout in which V8 keeps elements as bare values.
const SMALL = [0];
const FRACTIONS = [0.5];
const MIXED = [null];
const SPARSE_SMALL = new Array(1);
const SPARSE_FRACTIONS = new Array(1).fill(0.5);
const SPARSE_MIXED = new Array(1).fill(null);
const { hasLayoutOf, fulfilledValue } = host.probe;

module.exports = {
  types,
  environment: process.env,
  knownState: require('./promise-marks').knownState,
  /** A quick test for an array without getters, which may miss some. @param {unknown[]} array */
  hasPlainElements: (array) => hasLayoutOf(array, SMALL, FRACTIONS, MIXED, SPARSE_SMALL, SPARSE_FRACTIONS, SPARSE_MIXED),
  fulfilledValue,
  domExceptionPrototype: () => (host.isNode10 ? undefined : host.internalBinding('messaging').DOMException.prototype),
  /** Gives [0], [1, value] or [2, reason]. @type {((promise: object) => [number, unknown]) | undefined} */
  promiseDetails: util && util.getPromiseDetails,
};

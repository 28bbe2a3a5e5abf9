// What only the runtime can tell about a value without touching it.
'use strict';

const host = require('./host');

/** @type {typeof import('util').types} */
const types = { ...host.requireBuiltin('util').types };
const util = host.internalBinding('util');

module.exports = {
  types,
  environment: process.env,
  /** A quick test that may miss some. */
  isPendingPromise: require('./promise-marks').isPendingPromise,
  /** Gives [0], [1, value] or [2, reason]. @type {((promise: object) => [number, unknown]) | undefined} */
  promiseDetails: util && util.getPromiseDetails,
};

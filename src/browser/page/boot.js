// The way into the page's bundle, which the recorder calls before any script of the page runs.
'use strict';

const host = require('./host');

/** @param {import('./host').Settings} settings */
module.exports = (settings) => {
  Object.assign(host.settings, settings);
  return require('./main');
};

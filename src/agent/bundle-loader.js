// Loads the modules of a bundle; see bundle.cmake. It is called by hand, so it can require nothing.
'use strict';

/**
 * @param {Record<string, Function>} modules
 * @returns {(id: string) => any} a `require` for the bundle
 */
module.exports = function bundleLoader(modules) {
  /** @type {Record<string, { exports: unknown }>} */
  const loaded = Object.create(null);
  /** @param {string} id */
  return function load(id) {
    const name = id.slice(id.lastIndexOf('/') + 1).replace('.json', '');
    if (loaded[name] === undefined) {
      loaded[name] = { exports: {} };
      modules[name](loaded[name], loaded[name].exports, load);
    }
    return loaded[name].exports;
  };
};

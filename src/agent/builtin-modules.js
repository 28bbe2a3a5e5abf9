// Follows Node as it loads its own modules, which it does when they are first needed.
'use strict';

const host = require('./host');
const { inlineAsUsual } = require('./inlining');
const sink = require('./sink');
const timers = require('./timers');
const { currentSite } = require('./tracer');

const { apply } = Reflect;
const HELPERS = 'internal/modules/helpers';

/** @type {Record<string, ((exports: any) => void) | undefined>} */
const waiting = Object.create(null);

/** @returns {any} the class of Node's own modules */
function builtinModuleClass() {
  return host.requireBuiltin(HELPERS).loadBuiltinModule(HELPERS, HELPERS).constructor;
}

/** @param {string} id */
function isLoaded(id) {
  const builtin = builtinModuleClass().map.get(id);
  return builtin !== undefined && builtin.loaded;
}

/**
 * Hands a module to `patch` before anything else can use it, without loading it early.
 * @param {string} id
 * @param {(exports: any) => void} patch
 */
function whenLoaded(id, patch) {
  const earlier = waiting[id];
  if (isLoaded(id)) patch(host.requireBuiltin(id));
  else waiting[id] = earlier === undefined ? patch : (exports) => void (earlier(exports), patch(exports));
}

/** Unless the program asks for `net`, the first write to the console loads it, and is charged for it. @param {string} id */
function servesConsole(id) {
  return id === 'net' && currentSite().name !== 'require';
}

/** Node adds to it each of its modules that has loaded, native ones too. @type {string[]} */
const loadList = /** @type {any} */ (process).moduleLoadList;
let isLoading = false;

/** Loading takes a different time on each run, so the loop's clock moves by a fixed cost, where a timer could tell. */
function install() {
  const { prototype } = builtinModuleClass();
  const { compileForInternalLoader } = prototype;
  prototype.compileForInternalLoader = function () {
    if (this.loaded || this.loading) return this.exports;
    const isOutermost = !isLoading;
    const loadedBefore = loadList.length;
    isLoading = true;
    sink.pause();
    inlineAsUsual();
    try {
      const exports = apply(compileForInternalLoader, this, []);
      const patch = waiting[this.id];
      if (patch !== undefined) patch(exports);
      return exports;
    } finally {
      sink.resume();
      if (isOutermost && timers.someAreSet() && !servesConsole(this.id)) host.probe.chargeModules(loadList.length - loadedBefore);
      if (isOutermost) isLoading = false;
    }
  };
}

module.exports = { install, whenLoaded };

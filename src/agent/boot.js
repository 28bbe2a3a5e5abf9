// Node preloads this file. It connects to the probe and starts the bundled agent from V8's code cache.
'use strict';

const PROBE_PATH = '/proc/self/fd/60'; // CHANNEL_PROBE_PATH in src/probe/channel.h

/**
 * Loading one of Node's public modules by `require` also prepares it for `import`, which on some
 * versions loads much else. This gives the same exports as Node's own code gets them.
 * @returns {(id: string) => any}
 */
function builtinLoader() {
  if (process.versions.node.startsWith('10.')) return require;
  const helpers = 'internal/modules/helpers';
  const { map } = require(helpers).loadBuiltinModule(helpers, helpers).constructor;
  return (id) => map.get(id).compileForInternalLoader();
}

/**
 * @param {string} source
 * @param {(id: string) => any} requireBuiltin
 * @param {string} cacheFolder
 * @returns {{ modules: Record<string, Function>, saveCache: () => void }}
 */
function compileAgent(source, requireBuiltin, cacheFolder) {
  const { readFileSync, writeFileSync, renameSync } = requireBuiltin('fs');
  const digest = source.slice('// '.length, source.indexOf('\n'));
  const cachePath = `${cacheFolder}/agent-${digest}-${process.version}-${process.versions.v8}`;
  const scratchPath = `${cachePath}.${process.pid}`;
  /** @type {Buffer | undefined} */
  let cachedData;
  try {
    cachedData = readFileSync(cachePath);
  } catch {
    // The first run with this Node makes it.
  }
  const script = new (requireBuiltin('vm').Script)(source, { filename: 'loopscope:agent', cachedData });

  // Saved at exit, when the functions that a run needs have been compiled.
  function saveCache() {
    if (cachedData !== undefined && !script.cachedDataRejected) return;
    try {
      writeFileSync(scratchPath, script.createCachedData());
      renameSync(scratchPath, cachePath);
    } catch {
      // Without a writable cache, start-up is only slower.
    }
  }
  return { modules: script.runInThisContext(), saveCache };
}

function boot() {
  const addon = { exports: /** @type {any} */ ({}) };
  process.dlopen(addon, PROBE_PATH);
  const settings = JSON.parse(addon.exports.settings);
  const requireBuiltin = builtinLoader();
  const source = addon.exports.mapText(`${__dirname}/agent.js`);
  const { modules, saveCache } = compileAgent(source, requireBuiltin, settings.cacheFolder);
  const loader = { exports: /** @type {any} */ (null) };
  modules['bundle-loader'](loader);
  const load = loader.exports(modules);
  Object.assign(load('host'), { probe: addon.exports, settings, requireBuiltin, saveCache });
  load('main');
}

// Workers preload this file too, but by then the agent has taken its flags out of the environment.
if (process.env.LOOPSCOPE_AGENT !== undefined) boot();
delete require.cache[__filename];

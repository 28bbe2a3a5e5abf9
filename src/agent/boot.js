// Node preloads this file. It connects to the probe and starts the bundled agent from V8's code cache.
'use strict';

const PROBE_PATH = '/proc/self/fd/60'; // CHANNEL_PROBE_PATH in src/probe/channel.h
const isNode10 = process.versions.node.startsWith('10.');

/**
 * Loading one of Node's public modules by `require` also prepares it for `import`, which on some
 * versions loads much else. This gives the same exports as Node's own code gets them.
 * @returns {(id: string) => any}
 */
function builtinLoader() {
  if (isNode10) return require;
  const helpers = 'internal/modules/helpers';
  const { map } = require(helpers).loadBuiltinModule(helpers, helpers).constructor;
  return (id) => map.get(id).compileForInternalLoader();
}

/**
 * @param {(id: string) => any} requireBuiltin
 * @returns {(name: string) => any}
 */
function findInternalBinding(requireBuiltin) {
  // Loading this module warns, and the warning would be the program's first tick.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  const { internalBinding } = requireBuiltin('internal/test/binding');
  process.emitWarning = emitWarning;
  // While preloading, it also makes these two global.
  for (const name of ['internalBinding', 'primordials']) Reflect.deleteProperty(global, name);
  // Node 10 keeps most bindings in an older table.
  return isNode10 ? /** @type {any} */ (process).binding : internalBinding;
}

/**
 * @param {Pick<typeof import('./host'), 'probe' | 'settings' | 'requireBuiltin' | 'internalBinding'>} host
 * @returns {import('vm').Script}
 */
function compileAgent({ probe, settings, requireBuiltin, internalBinding }) {
  const { Script } = requireBuiltin('vm');
  const v8 = internalBinding('v8');
  const source = probe.mapText(`${__dirname}/agent.js`);
  const digest = source.slice('// '.length, source.indexOf('\n'));
  const cachePath = `${settings.cacheFolder}/agent-${digest}-${process.version}-${v8.cachedDataVersionTag()}`;
  const cachedData = probe.mapBytes(cachePath);
  // Compiled whole, the cache serves every program as well as the first.
  if (cachedData === undefined) v8.setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename: 'loopscope:agent', cachedData });
  if (cachedData === undefined) v8.setFlagsFromString('--lazy');
  if (script.cachedDataRejected === false) return script;

  const fs = requireBuiltin('fs');
  const scratchPath = `${cachePath}.${process.pid}`;
  probe.pause();
  try {
    if (script.cachedDataRejected) {
      fs.unlinkSync(cachePath);
    } else {
      fs.writeFileSync(scratchPath, script.createCachedData());
      fs.renameSync(scratchPath, cachePath);
    }
  } catch {
    // Without a writable cache, start-up is only slower.
  }
  probe.resume();
  return script;
}

function boot() {
  const addon = { exports: /** @type {any} */ ({}) };
  process.dlopen(addon, PROBE_PATH);
  const probe = addon.exports;
  const requireBuiltin = builtinLoader();
  const host = { probe, settings: JSON.parse(probe.settings), requireBuiltin, internalBinding: findInternalBinding(requireBuiltin) };
  const modules = compileAgent(host).runInThisContext();
  const loader = { exports: /** @type {any} */ (null) };
  modules['bundle-loader'](loader);
  const load = loader.exports(modules);
  Object.assign(load('host'), host);
  load('main');
}

// Workers preload this file too, but by then the agent has taken its flags out of the environment.
if (process.env.LOOPSCOPE_AGENT !== undefined) boot();
delete require.cache[__filename];

// Starts a main program that Node would not run by itself: one whose text is not in its file, whose
// module type is given, or whose file has an extension that Node does not know.
'use strict';

const { whenLoaded } = require('./builtin-modules');
const host = require('./host');
const { mainPath, unseen, usesModuleSyntax } = require('./program-files');
const { isTypeScript } = require('./typescript');

const fs = host.requireBuiltin('fs');
const { extname } = host.requireBuiltin('path');
const { pathToFileURL } = host.requireBuiltin('internal/url');
const { Module } = host.requireBuiltin('internal/modules/cjs/loader');

const { source, moduleType } = host.settings;
const extension = extname(mainPath);
const isKnown = ['', '.js', '.cjs', '.mjs'].includes(extension) || isTypeScript(mainPath);

/**
 * Replaces a function until its next call.
 * @param {any} holder
 * @param {string} name
 * @param {(...args: any[]) => unknown} replacement
 */
function replaceOnce(holder, name, replacement) {
  const original = holder[name];
  holder[name] = (/** @type {unknown[]} */ ...args) => {
    if (original === undefined) delete holder[name];
    else holder[name] = original;
    return replacement(...args);
  };
}

/** @returns {boolean | undefined} undefined if only the program's syntax can tell */
function isDeclaredModule() {
  if (moduleType) return moduleType === 'module';
  if (/^\.[cm][jt]s$/i.test(extension)) return extension[1].toLowerCase() === 'm';
  const reader = host.requireBuiltin('internal/modules/package_json_reader');
  const scope = (reader.getNearestParentPackageJSON || reader.readPackageScope)(mainPath);
  return scope && scope.data.type === 'module' ? true : undefined;
}

/**
 * With no file found, Node picks the CommonJS loader; then it looks again.
 * @param {() => void} beforeReading
 */
function enterCommonJSLoader(beforeReading) {
  replaceOnce(Module, '_findPath', () => replaceOnce(Module, '_findPath', () => {
    beforeReading();
    return mainPath;
  }));
}

/** @param {string} text */
function startAsCommonJS(text) {
  enterCommonJSLoader(() => {
    if (moduleType) {
      const format = isTypeScript(mainPath) ? 'commonjs-typescript' : 'commonjs';
      const key = extension === '.mjs' ? extension : '.js';
      replaceOnce(Module._extensions, key, (main) => main._compile(text, mainPath, format));
    } else {
      replaceOnce(fs, 'readFileSync', () => text);
    }
  });
}

/**
 * @param {string} text
 * @param {{url: string, format: string}} resolution
 */
function supplyThroughHooks(text, resolution) {
  const hooks = Module.registerHooks({
    resolve: () => ({ ...resolution, shortCircuit: true }),
    load() {
      hooks.deregister();
      return { format: resolution.format, source: text, shortCircuit: true };
    },
  });
}

/**
 * Older Nodes read a module on the thread pool, which decides the phase in which it runs. So they
 * still read a file, an empty one.
 * @param {string} text
 * @param {{url: string, format: string}} resolution
 */
function supplyAfterReading(text, resolution) {
  const standIn = 'file:///dev/null';
  whenLoaded('internal/modules/esm/resolve', (loaded) => {
    const { defaultResolve } = loaded;
    loaded.defaultResolve = (/** @type {string} */ specifier, /** @type {any} */ context) =>
      (context.parentURL === undefined ? resolution : defaultResolve(specifier, context));
  });
  whenLoaded('internal/modules/esm/load', (loaded) => {
    const { defaultLoad } = loaded;
    loaded.defaultLoad = (/** @type {string} */ url, /** @type {object} */ context) => {
      if (url !== resolution.url) return defaultLoad(url, context);
      const supply = (/** @type {object} */ result) => ({ ...result, responseURL: url, source: text });
      const reading = defaultLoad(standIn, context);
      return reading.then ? reading.then(supply) : supply(reading);
    };
  });
}

/** @param {string} text */
function startAsModule(text) {
  const resolution = { url: pathToFileURL(mainPath).href, format: isTypeScript(mainPath) ? 'module-typescript' : 'module' };
  // Given a name with this extension and told that it is found, Node picks the ES module loader.
  const standIn = `${mainPath}.mjs`;
  replaceOnce(Module, '_findPath', () => {
    (Module.registerHooks ? supplyThroughHooks : supplyAfterReading)(text, resolution);
    replaceOnce(fs, 'realpathSync', () => standIn);
    return standIn;
  });
}

/**
 * The way that Node takes once it has found module syntax. From 26.12 that matters: it runs the
 * module in a promise job, where a declared one would be called directly.
 * @param {string} text
 */
function startAsDetectedModule(text) {
  enterCommonJSLoader(() => replaceOnce(Module._extensions, '.js', (main) => {
    supplyThroughHooks(text, { url: pathToFileURL(mainPath).href, format: 'module' });
    return main._compile(text, mainPath, 'module');
  }));
}

function install() {
  if (source === undefined && !moduleType && isKnown) return;
  const text = source === undefined ? fs.readFileSync(mainPath, 'utf8') : source;
  const isDeclared = isDeclaredModule();
  const isDetected = isDeclared === undefined && !isTypeScript(mainPath) && unseen(() => usesModuleSyntax(text));
  if (isDetected && Module.registerHooks) startAsDetectedModule(text);
  else if (isDeclared || isDetected) startAsModule(text);
  else startAsCommonJS(text);
}

module.exports = { install, replaceOnce };

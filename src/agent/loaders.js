// Has Node's two module loaders run the program's files in rewritten form. Both are hooked where
// they already hold a file's text, so nothing is read again and no promise is added.
'use strict';

const builtinModules = require('./builtin-modules');
const { disguise } = require('./function-text');
const host = require('./host');
const { TRACER } = require('./insertions');
const mainProgram = require('./main-program');
const { noteLibrary } = require('./origin');
const { mainPath, isProgramFile, unseen, usesModuleSyntax, instrument } = require('./program-files');
const { noteLoading } = require('./stack-traces');
const { runtime } = require('./tracer');
const { refuseIfUnsupported, stripTypes } = require('./typescript');

const { fileURLToPath, pathToFileURL } = host.requireBuiltin('internal/url');
const { Module } = host.requireBuiltin('internal/modules/cjs/loader');
const { apply } = Reflect;
const { startsWith } = String.prototype;
const detectsModules = Boolean(/** @type {any} */ (process.features).require_module);

/** By path, TypeScript files whose types Node has stripped on the way here. @type {Record<string, string>} */
const typedSources = Object.create(null);

/** A top-level `const` is seen by every module, yet is no property of the global object. */
function defineTracer() {
  const globals = /** @type {any} */ (global);
  globals[`${TRACER}_`] = Object.freeze(runtime);
  host.requireBuiltin('vm').runInThisContext(`const ${TRACER} = ${TRACER}_;`);
  delete globals[`${TRACER}_`];
}

/**
 * @param {string} content
 * @param {string} path
 * @param {string | undefined} format
 * @returns {unknown[]} the arguments for Node's `_compile`
 */
function prepareRequired(content, path, format) {
  const isTyped = format !== undefined && format.endsWith('typescript');
  const script = isTyped ? stripTypes(content, path) : content;
  if (script === null) return [content, path, format];
  const declared = isTyped ? format.replace(/-?typescript$/, '') || undefined : format;
  const isModule = declared === 'module' || (declared === undefined && detectsModules && usesModuleSyntax(script));
  // Node starts again with the other loader, and the file comes to us there.
  if (isModule && path === mainPath) return [content, path, format];
  refuseIfUnsupported(path);
  // Node takes long to make its first URL, and a CommonJS main script never goes by one.
  const url = path === mainPath ? path : pathToFileURL(path).href;
  const code = instrument({ path, url, source: typedSources[path] || content, script, isModule });
  return [code, path, isModule ? 'module' : declared];
}

function hookRequire() {
  const compile = Module.prototype._compile;
  /**
   * @this {object}
   * @param {string} content
   * @param {string} path
   * @param {string} [format]
   */
  function _compile(content, path, format) {
    const isOurs = typeof content === 'string' && typeof path === 'string' && isProgramFile(path);
    const args = isOurs ? unseen(() => prepareRequired(content, path, format)) : arguments;
    if (!isOurs) noteLibrary();
    noteLoading(path, _compile);
    return apply(compile, this, args);
  }
  Module.prototype._compile = disguise(_compile, compile);
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  return new (host.requireBuiltin('internal/encoding').TextDecoder)().decode(bytes);
}

/**
 * @param {Map<string, Function>} translators Node's, from a module's text to V8's module
 * @param {string} format
 * @param {(text: string, path: string, url: string, context: any) => string} change
 */
function hookTranslator(translators, format, change) {
  const translate = translators.get(format);
  if (translate === undefined) return;
  translators.set(format, /** @this {object} */ function (/** @type {string} */ url, /** @type {any} */ input) {
    const path = apply(startsWith, url, ['file:']) ? fileURLToPath(url) : '';
    // Newer Nodes pass the text inside an object.
    const context = typeof input === 'object' && input !== null && 'source' in input ? input : null;
    const text = context === null ? input : context.source;
    if (path !== '' && isProgramFile(path) && text !== null && text !== undefined) {
      const changed = unseen(() => change(typeof text === 'string' ? text : decode(text), path, url, context));
      arguments[1] = context === null ? changed : { __proto__: null, ...context, source: changed };
    } else {
      noteLibrary();
    }
    return apply(translate, this, arguments);
  });
}

/** @param {{translators: Map<string, Function>}} exports */
function hookImport({ translators }) {
  hookTranslator(translators, 'module', (script, path, url) =>
    instrument({ path, url, source: typedSources[path] || script, script, isModule: true }));
  for (const format of ['module-typescript', 'commonjs-typescript']) {
    hookTranslator(translators, format, (source, path, _url, context) => {
      stripTypes(source, path);
      // Otherwise Node compiles imported CommonJS TypeScript where no hook reaches.
      if (context !== null) context.shouldBeReloadedByCJSLoader = true;
      return (typedSources[path] = source);
    });
  }
}

function install() {
  defineTracer();
  builtinModules.install();
  refuseIfUnsupported(mainPath);
  hookRequire();
  builtinModules.whenLoaded('internal/modules/esm/translators', hookImport);
  mainProgram.install();
}

module.exports = { install, defineTracer, hookRequire };

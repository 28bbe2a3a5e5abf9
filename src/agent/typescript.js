// TypeScript, on a Node that strips types. Stripping leaves every position as it was.
'use strict';

const host = require('./host');
const { reportSyntaxError } = require('./program-files');

const stripsTypes = Boolean(/** @type {any} */ (process.features).typescript);
const { version } = process;

/** @param {string} path */
function isTypeScript(path) {
  return path.endsWith('.ts') || path.endsWith('.cts') || path.endsWith('.mts');
}

/** @param {string} path a file of the program that is about to be loaded */
function refuseIfUnsupported(path) {
  if (stripsTypes || !isTypeScript(path)) return;
  host.probe.refuse(`runtime.no_typescript ${version.slice(1)}`);
}

/**
 * @param {string} source
 * @param {string} path
 * @returns {string | null} null if it is not valid; that has then been reported
 */
function stripTypes(source, path) {
  const url = host.requireBuiltin('internal/url').pathToFileURL(path).href;
  try {
    return host.requireBuiltin('internal/modules/typescript').stripTypeScriptModuleTypes(source, path, url);
  } catch (error) {
    const { message, stack = '' } = /** @type {Error} */ (error);
    const place = /^.*:(\d+)\n/.exec(stack);
    const linesBefore = source.split('\n').slice(0, place === null ? 0 : Number(place[1]) - 1);
    const caret = /^( *)\^+$/m.exec(stack);
    const offset = linesBefore.reduce((sum, line) => sum + line.length + 1, caret === null ? 0 : caret[1].length);
    reportSyntaxError(path, source, message, offset, false);
    return null;
  }
}

module.exports = { isTypeScript, refuseIfUnsupported, stripTypes };

// Turns each file of the program into the code that Node runs in its place.
'use strict';

const { events } = require('../events/events.json');
const host = require('./host');
const { inlineAsUsual, inlineLittle } = require('./inlining');
const { parse } = require('./parser');
const { withPristineBuiltIns } = require('./pristine');
const { COMMONJS_PARAMETERS } = require('./rewrite-functions');
const sink = require('./sink');
const { addFile, reportFile } = require('./sites');
const { noteRewritten } = require('./script-positions');

const { dirname, relative, resolve } = host.requireBuiltin('path');
const { realpathSync } = host.requireBuiltin('fs');
const { compileFunction } = host.requireBuiltin('vm');
const { apply } = Reflect;
const { includes, startsWith } = String.prototype;
/** A shorter one is rewritten before V8 optimises anything. */
const LONG_SCRIPT = 4000;

/** @param {string} path */
function realPath(path) {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** The main program's file as Node's loaders name it. */
const mainPath = realPath(resolve(host.settings.path || process.argv[1]));
const mainFolder = dirname(mainPath);

/** @param {string} path */
function isProgramFile(path) {
  if (path === mainPath) return true;
  // A program that itself lies in a package still has its own files.
  const inside = apply(startsWith, path, [`${mainFolder}/`]) ? `/${relative(mainFolder, path)}` : path;
  return !apply(includes, inside, ['/node_modules/']);
}

/** @param {string} path */
function shownPath(path) {
  return path === mainPath ? host.settings.name : relative(mainFolder, path);
}

/**
 * Runs work of our own, unseen by the clock and by the program.
 * @template T
 * @param {() => T} work
 */
function unseen(work) {
  sink.pause();
  try {
    return withPristineBuiltIns(work);
  } finally {
    sink.resume();
  }
}

/**
 * @param {() => unknown} attempt
 * @returns {any} what it throws, or null
 */
function failureOf(attempt) {
  try {
    attempt();
    return null;
  } catch (error) {
    return error;
  }
}

/**
 * @param {string} script
 * @param {boolean} isModule
 * @returns {Error | null} V8's objection to it
 */
function compileError(script, isModule) {
  if (!isModule) return failureOf(() => compileFunction(script, COMMONJS_PARAMETERS));
  return failureOf(() => new (host.internalBinding('module_wrap').ModuleWrap)('', undefined, script, 0, 0));
}

/**
 * Whether it makes sense only as an ES module, or goes further as one before it fails.
 * @param {string} script
 */
function usesModuleSyntax(script) {
  if (compileError(script, false) === null) return false;
  if (compileError(script, true) === null) return true;
  const asModule = failureOf(() => parse(script, true));
  const asScript = failureOf(() => parse(script, false));
  return asScript !== null && (asModule === null || asModule.pos > asScript.pos);
}

/**
 * @param {string} script
 * @param {boolean} isModule
 * @param {Error} error V8's
 */
function errorOffset(script, isModule, error) {
  const failure = failureOf(() => parse(script, isModule));
  if (failure !== null && failure.pos !== undefined) return failure.pos;
  // Acorn knows newer syntax than this V8. Node has drawn the place above the error's stack.
  const { privateSymbols } = host.internalBinding('util');
  const drawing = (privateSymbols && /** @type {any} */ (error)[privateSymbols.arrow_message_private_symbol]) || error.stack;
  const place = /^.*:(\d+)\n.*\n(\s*)\^/.exec(drawing);
  if (place === null) return 0;
  const linesBefore = script.split('\n').slice(0, Number(place[1]) - 1);
  return linesBefore.reduce((offset, line) => offset + line.length + 1, place[2].length);
}

/**
 * @param {string} path
 * @param {string} source
 * @param {string} message
 * @param {number} offset
 * @param {boolean} isModule
 */
function reportSyntaxError(path, source, message, offset, isModule) {
  const file = reportFile(shownPath(path), source, isModule);
  sink.emitText(events.syntax_error.code, message, file, Math.min(offset, source.length));
}

/**
 * @param {object} file
 * @param {string} file.path
 * @param {string} file.url Stack traces call it by this or by its path.
 * @param {string} file.source as its author wrote it
 * @param {string} file.script the same, without types
 * @param {boolean} file.isModule
 * @returns {string} the code to run; one that cannot compile stays as it is, for Node to report
 */
function instrument({ path, url, source, script, isModule }) {
  const error = compileError(script, isModule);
  if (error !== null) {
    reportSyntaxError(path, source, error.message, errorOffset(script, isModule, error), isModule);
    return script;
  }
  try {
    if (script.length > LONG_SCRIPT) inlineLittle();
    const rewritten = addFile(shownPath(path), source, script, isModule);
    inlineAsUsual();
    noteRewritten(path, rewritten);
    noteRewritten(url, rewritten);
    return rewritten.code;
  } catch (failure) {
    return host.probe.refuse(`runtime.cannot_rewrite ${shownPath(path)}: ${/** @type {Error} */ (failure).message}`);
  }
}

module.exports = { mainPath, isProgramFile, unseen, usesModuleSyntax, reportSyntaxError, instrument };

// Turns the program's page and scripts into what the browser gets in their place.
'use strict';

const { events } = require('../../events/events.json');
const { withPristineBuiltIns } = require('../../agent/pristine');
const { parse } = require('../../agent/parser');
const sink = require('../../agent/sink');
const { addFile, reportFile } = require('../../agent/sites');
const { settings } = require('./host');

const COMMENT_OR_SCRIPT = /<!--[^]*?-->|<(textarea|title|style)\b[^]*?<\/\1|(<script\b((?:"[^"]*"|'[^']*'|[^'">])*)>)([^]*?)<\/script/gi;
const TYPE = /(?:^|\s)type\s*=\s*["']?\s*([^\s"']*)/i;
const CLASSIC_TYPE = /^((text|application)\/(x-)?(java|ecma)script)?$/i;

/**
 * Scripts that acorn could not read. The browser gets them as they are, and should object too.
 * @type {{url: string, path: string, source: string, isModule: boolean, offset: number, message: string}[]}
 */
const unreadable = [];

/**
 * @param {string} script
 * @param {boolean} isModule
 * @returns {any} acorn's objection, or null
 */
function objection(script, isModule) {
  try {
    parse(script, isModule);
    return null;
  } catch (error) {
    return error;
  }
}

/** A request does not say what kind of script it is for; code that suits both is rewritten alike. @param {string} script */
function usesModuleSyntax(script) {
  const asScript = objection(script, false);
  const asModule = asScript && objection(script, true);
  return asScript !== null && (asModule === null || asModule.pos > asScript.pos);
}

/**
 * @param {{url: string, path: string, source: string, isModule: boolean}} file
 * @param {string} script the part of its source to run, with all else blank
 */
function instrument(file, script) {
  try {
    parse(script, file.isModule);
    return addFile(file.path, file.source, script, file.isModule).code;
  } catch (error) {
    const { pos, message } = /** @type {any} */ (error);
    unreadable.push({ ...file, offset: pos || 0, message });
    return script;
  }
}

/** @param {string} text */
const blank = (text) => text.replace(/[^\n]/g, ' ');

/** Each inline script counts as a file that shows the whole page. @param {string} html */
function instrumentInlineScripts(html) {
  return html.replace(COMMENT_OR_SCRIPT, (whole, _element, tag, attributes, code, offset) => {
    if (tag === undefined || /(^|\s)src\s*=/i.test(attributes)) return whole;
    const type = TYPE.exec(attributes)?.[1] || '';
    const isModule = type.toLowerCase() === 'module';
    if (!isModule && !CLASSIC_TYPE.test(type)) return whole;
    const start = offset + tag.length;
    const file = { url: settings.url, path: settings.name, source: html, isModule };
    return `${tag}${instrument(file, blank(html.slice(0, start)) + code).slice(start)}</script`;
  });
}

function mainIsModule() {
  if (settings.moduleType !== undefined) return settings.moduleType === 'module';
  return settings.name.endsWith('.mjs') || usesModuleSyntax(settings.source);
}

/** The page. Its scripts get the same sites whenever this is the first call. */
function page() {
  return withPristineBuiltIns(() => {
    if (settings.script === '') return instrumentInlineScripts(settings.source);
    return `<!doctype html><body><script${mainIsModule() ? ' type="module"' : ''} src="${settings.script}"></script>`;
  });
}

/**
 * @param {string} url
 * @param {string} path
 * @param {string} source
 */
function script(url, path, source) {
  return withPristineBuiltIns(() => {
    const isModule = url === settings.script ? mainIsModule() : usesModuleSyntax(source);
    return instrument({ url, path, source, isModule }, source);
  });
}

/** @param {ErrorEvent} event */
function noteError({ filename, error }) {
  const index = error instanceof SyntaxError ? unreadable.findIndex(({ url }) => url === filename) : -1;
  if (index < 0) return;
  const [{ path, source, isModule, offset }] = unreadable.splice(index, 1);
  sink.emitText(events.syntax_error.code, error.message, reportFile(path, source, isModule), offset);
}

const NativeError = Error;

/** Whether a frame of the page's own scripts is on the real stack. */
function isCalledFromProgram() {
  return `${new NativeError().stack}`.includes(location.origin);
}

module.exports = { page, script, noteError, isCalledFromProgram, unreadable };

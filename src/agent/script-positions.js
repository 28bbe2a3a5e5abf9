// From places in the code that V8 runs to places in the text that its author wrote.
'use strict';

const { originalOffset, strip } = require('./insertions');

const { apply } = Reflect;
const { endsWith, lastIndexOf, slice } = String.prototype;

/**
 * @typedef {import('./insertions').Rewritten & {lineStarts?: number[]}} Script
 * @type {Record<string, Script | undefined>}
 */
const scripts = Object.create(null);

/**
 * @param {string} name what stack traces call it
 * @param {Script} script
 */
function noteRewritten(name, script) {
  scripts[name] = script;
}

/** @param {Script} script */
function lineStarts(script) {
  if (script.lineStarts !== undefined) return script.lineStarts;
  const { code } = script;
  const starts = [0];
  for (let i = 0; i < code.length; i++) {
    const letter = code[i];
    const endsLine = letter === '\n' || letter === '\u2028' || letter === '\u2029' || (letter === '\r' && code[i + 1] !== '\n');
    if (endsLine) starts[starts.length] = i + 1;
  }
  return (script.lineStarts = starts);
}

/**
 * @param {Script} script
 * @param {number} line from 1
 * @param {number} column from 1
 */
function originalColumn(script, line, column) {
  const start = lineStarts(script)[line - 1];
  return start === undefined ? column : originalOffset(script, start + column - 1) - originalOffset(script, start) + 1;
}

/**
 * @param {string} text a frame or an eval origin, which names places as "file:line:column"
 * @returns {string}
 */
function withOriginalColumns(text) {
  const columnAt = apply(lastIndexOf, text, [':']);
  const lineAt = columnAt > 0 ? apply(lastIndexOf, text, [':', columnAt - 1]) : -1;
  if (lineAt < 0) return text;
  let end = columnAt + 1;
  while (text[end] >= '0' && text[end] <= '9') end++;
  const before = apply(slice, text, [0, lineAt]);
  for (const name in scripts) {
    if (!apply(endsWith, before, [name])) continue;
    const line = +apply(slice, text, [lineAt + 1, columnAt]);
    const column = originalColumn(/** @type {Script} */ (scripts[name]), line, +apply(slice, text, [columnAt + 1, end]));
    return `${before}:${line}:${column}${apply(slice, text, [end])}`;
  }
  return withOriginalColumns(before) + apply(slice, text, [lineAt]);
}

/**
 * @param {Script} script
 * @param {number} line from 1
 */
function originalLine(script, line) {
  const starts = lineStarts(script);
  return strip(apply(slice, script.code, [starts[line - 1], line < starts.length ? starts[line] - 1 : undefined]));
}

module.exports = { scripts, noteRewritten, originalColumn, originalLine, withOriginalColumns };

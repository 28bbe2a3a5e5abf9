// The places in the program's files, as the recording and the tracer know them.
'use strict';

const { events, enums } = require('../events/events.json');
const { noteFile } = require('./error-messages');
const { inPage } = require('./host');
const { rewrite } = require('./rewriter');
const sink = require('./sink');
const { addBinding } = require('./variables');

/**
 * @typedef {object} Site See `struct site` in src/model/model.h.
 * @property {number} id
 * @property {number} kind
 * @property {number} start
 * @property {number} end
 * @property {number} anchor
 * @property {string} name
 * @property {number} detailStart
 * @property {number} detailEnd
 * @property {number} watch
 * @property {number} owner the function that it is in
 * @property {number} statement the statement that it is in
 * @property {number} last A loop holds the sites from its own id to this one.
 * @property {import('./origin').Method | null} method A call: what it calls, once that has been asked.
 * @property {number} reached The step at which a frame last came here; see folding.js.
 * @property {number} outermost A function: the depth of its outermost frame, if that is still there.
 * @property {{isSpent(notBefore: number): boolean} | null} streak Its iterations, recursive calls or callbacks.
 */

/** By id. @type {Site[]} */
const sites = [/** @type {Site} */ ({ kind: -1, name: '' })];
const nextIds = { site: 1, binding: 1, watch: 1 };
let fileCount = 0;

/**
 * @param {string} path
 * @param {string} source
 * @param {boolean} isModule
 * @returns {number} the file's id
 */
function reportFile(path, source, isModule) {
  sink.emitText(events.file.code, source, sink.intern(path), Number(isModule));
  return ++fileCount;
}

/**
 * Rewrites a file and reports what is in it.
 * @param {string} path
 * @param {string} source as its author wrote it
 * @param {string} script the same, without types
 * @param {boolean} isModule
 */
function addFile(path, source, script, isModule) {
  const file = rewrite(script, isModule, nextIds, inPage);
  if (nextIds.site + file.sites.length > enums.capacity.sites) throw new RangeError('too many statements');
  reportFile(path, source, isModule);
  for (const site of file.sites) {
    const { start, detailStart } = site;
    sink.emitFields(events.site.code, [
      site.kind, start, Math.min(site.end, source.length) - start, site.anchor, sink.intern(site.name),
      detailStart, site.detailEnd - detailStart, site.watch,
    ]);
    sites.push(site);
  }
  for (const { name, scope } of file.bindings) {
    sink.emit(events.binding.code, sink.intern(name), scope.frame.site.id);
    addBinding();
  }
  for (const [binding, rest] of file.watches) sink.emit(events.watch.code, binding, rest);
  nextIds.site += file.sites.length;
  nextIds.binding += file.bindings.length;
  nextIds.watch += file.watches.length;
  sink.registers[enums.shared.sites] = nextIds.site - 1;
  noteFile({ script, rewritten: file.rewritten, spans: file.spans });
  return file.rewritten;
}

module.exports = { sites, addFile, reportFile };

// Acorn, made quick to start.
'use strict';

const globalObject = Function('return this')();
const RealRegExp = RegExp;

/**
 * @param {string} pattern
 * @returns {{test(text: string): boolean}}
 */
function matcherFor(pattern) {
  if (!pattern.startsWith('^(?:')) return new RealRegExp(pattern);
  const words = new Set(pattern.slice('^(?:'.length, -')$'.length).split('|'));
  return { test: (word) => words.has(word) };
}

/**
 * Acorn builds long regular expressions for lists of words and of letters, and only calls `test` on
 * them. Compiling those takes longer than all the rest of a short program's rewriting.
 * @param {string} pattern
 * @param {string} [flags]
 */
function LazyRegExp(pattern, flags) {
  if (flags !== undefined) return new RealRegExp(pattern, flags);
  /** @type {ReturnType<typeof matcherFor> | undefined} */
  let matcher;
  return { test: (/** @type {string} */ text) => (matcher || (matcher = matcherFor(pattern))).test(text) };
}

/** @type {<T>(work: () => T) => T} */
const withLazyRegExps = (work) => {
  globalObject.RegExp = LazyRegExp;
  try {
    return work();
  } finally {
    globalObject.RegExp = RealRegExp;
  }
};

/** @type {any} */
const { Parser, keywordTypes } = withLazyRegExps(() => require('acorn'));

/** For text that V8 has accepted. Acorn's search for a name declared twice takes quadratic time. */
class TrustingParser extends Parser {
  declareName() {}
  checkLocalExport() {}
}

/**
 * @param {string} source
 * @param {boolean} isModule
 * @param {boolean} [isValid]
 * @returns {import('./syntax').Node}
 * @throws {SyntaxError} with the offset in `pos`
 */
function parse(source, isModule, isValid = false) {
  const options = { ecmaVersion: 'latest', sourceType: isModule ? 'module' : 'commonjs', preserveParens: true };
  return withLazyRegExps(() => new (isValid ? TrustingParser : Parser)(options, source)).parse();
}

module.exports = { globalObject, parse, keywords: new Set(Object.keys(keywordTypes)) };

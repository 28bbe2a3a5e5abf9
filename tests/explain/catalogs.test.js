// The catalogs agree with each other and with the C code that names their keys.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { root } = require('../support/loopscope');

const messages = path.join(root, 'assets', 'messages');

function entriesOf(language) {
  const entries = new Map();
  for (const name of fs.readdirSync(path.join(messages, language))) {
    const catalog = JSON.parse(fs.readFileSync(path.join(messages, language, name), 'utf8'));
    for (const [key, text] of Object.entries(catalog)) entries.set(`${path.parse(name).name}.${key}`, text);
  }
  return entries;
}

function sourcesIn(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return sourcesIn(file);
    return /\.[ch]$/.test(entry.name) ? [fs.readFileSync(file, 'utf8').replace(/^#include.*|\/\*[^]*?\*\//gm, '')] : [];
  });
}

const placeholders = (text) => [...new Set(text.match(/\{[a-z_]+\}/g))].sort();
const english = entriesOf('en');
const sources = sourcesIn(path.join(root, 'src')).join('\n');

for (const language of fs.readdirSync(messages).filter((name) => name !== 'en')) {
  const entries = entriesOf(language);

  test(`${language} has the same entries as English`, () => {
    assert.deepStrictEqual([...english.keys()].filter((key) => !entries.has(key)), []);
    assert.deepStrictEqual([...entries.keys()].filter((key) => !english.has(key)), []);
  });

  test(`${language} has the same placeholders as English`, () => {
    const differing = [...entries].filter(([key, text]) => english.has(key) && `${placeholders(text)}` !== `${placeholders(english.get(key))}`);
    assert.deepStrictEqual(differing, []);
  });
}

test('every key that the C code names is in a catalog', () => {
  const areas = new Set([...english.keys()].map((key) => key.split('.')[0]));
  const inCalls = [...sources.matchAll(/\bmessage(?:_format)?\(\s*"([^"]+)"\s*[,)]|\bmessage_error\(\s*\w+,\s*"([^"]+)"/g)];
  const inTables = [...sources.matchAll(/"((\w+)\.\w*[a-z0-9])"/g)].filter((match) => areas.has(match[2]));
  const keys = [...inCalls, ...inTables].map((match) => match[1] || match[2]);
  assert.ok(keys.includes('cli.usage'), 'the search finds keys');
  const isFileName = (key) => /\.(js|json|loop|md|txt)$/.test(key);
  assert.deepStrictEqual(keys.filter((key) => !english.has(key) && !isFileName(key)), []);
});

test('the C code supplies a value for every placeholder', () => {
  const unsupplied = [...english].flatMap(([key, text]) =>
    placeholders(text).filter((name) => !sources.includes(`"${name.slice(1, -1)}"`)).map((name) => `${key} ${name}`));
  assert.deepStrictEqual(unsupplied, []);
});

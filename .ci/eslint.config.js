'use strict';

const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 'latest', globals: globals.node },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      'array-callback-return': 'error',
      eqeqeq: ['error', 'smart'],
      'no-control-regex': 'off', // terminal escapes are this project's subject
      'no-self-compare': 'error',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['**/*.js'], languageOptions: { sourceType: 'commonjs' } },
  { files: ['src/browser/**'], languageOptions: { globals: globals.browser } },
  // Exported pages open on old phones.
  { files: ['assets/**'], languageOptions: { ecmaVersion: 2022 } },
  // The agent also runs in Node 10.
  { files: ['src/agent/**'], languageOptions: { ecmaVersion: 2019 } },
];

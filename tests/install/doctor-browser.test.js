// A browser is optional, so doctor only reports it.
'use strict';

const assert = require('assert');
const { test } = require('node:test');
const { loopscope } = require('../support/loopscope');

for (const [what, env, line] of [
  ['that is named', { LOOPSCOPE_BROWSER: '/bin/true' }, /^ok +Browser: .*\/bin\/true$/m],
  ['that is named wrongly', { LOOPSCOPE_BROWSER: '/absent' }, /^note +Browser .*LOOPSCOPE_BROWSER names \/absent/m],
  ['that is absent', { LOOPSCOPE_BROWSER: '', PATH: '/absent' }, /^note +Browser .*only for --browser.*apt install chromium/m],
]) {
  test(`a browser ${what} is no fault`, () => {
    const { status, stdout } = loopscope(['doctor', '--node', process.execPath], { env });
    assert.match(stdout, line);
    assert.strictEqual(status, 0);
  });
}

// What the boot script hands to the rest of the agent.
'use strict';

/**
 * @typedef {object} Probe The native side; see src/probe/addon.c.
 * @property {ArrayBuffer} registers
 * @property {ArrayBuffer} frames
 * @property {ArrayBuffer} asleep
 * @property {() => void} emit
 * @property {(text: string) => void} emitText
 * @property {() => void} pause
 * @property {() => void} resume
 * @property {(ownOverhead: boolean) => void} block Brackets a call that sleeps; see clock_block.
 * @property {() => void} expectWakeUp Says that something other than a timer may wake the loop.
 * @property {(queueMicrotask: () => void) => void} watchMicrotasks
 * @property {() => number} loopTime The loop's clock in milliseconds, as events count it.
 * @property {(why: string) => never} refuse Ends the run, since it could show something false.
 */

/**
 * @typedef {object} Settings
 * @property {string} name What to call the program.
 * @property {string} [path] The program's file. For `-` and `-e` it does not exist.
 * @property {string} [source] Text to run in place of the file's.
 * @property {string} [moduleType] "commonjs" or "module", to override Node's choice.
 */

module.exports = {
  probe: /** @type {Probe} */ ({}),
  settings: /** @type {Settings} */ ({}),
  /** Loads Node's built-in modules, `internal/…` too. @type {(id: string) => any} */
  requireBuiltin: require,
  /** @type {(name: string) => any} */
  internalBinding: () => undefined,
};

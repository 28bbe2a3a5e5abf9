// What the boot script hands to the rest of the agent.
'use strict';

/**
 * @typedef {object} Probe The native side; see src/probe/addon.c.
 * @property {ArrayBuffer} registers
 * @property {ArrayBufferLike} frames
 * @property {ArrayBufferLike} asleep
 * @property {(frames: Uint8Array, asleep: Uint8Array) => void} share
 * @property {() => void} emit
 * @property {(text: string) => void} emitText
 * @property {(loopStartCostUs: number) => void} start Checks the hooks and begins to watch the loop.
 * @property {(id: number) => void} announce The next handle or request belongs to this resource.
 * @property {() => void} expectSlowJob The resource just announced computes for long by design.
 * @property {() => void} expectLookUp It is a DNS look-up, which the pool queues apart.
 * @property {() => void} expectChild It is a child process, whose handle comes after those of its pipes.
 * @property {() => void} beginSleep With endSleep, brackets a call that blocks without using the CPU.
 * @property {() => void} endSleep
 * @property {(change: number) => void} followRealTime +1 when a worker starts, -1 when it ends.
 * @property {(count: number) => void} chargeModules Node has loaded this many of its own at once.
 * @property {(effect: number) => void} effect
 * @property {() => void} pause
 * @property {() => void} resume
 * @property {() => void} expectWakeUp Something that libuv cannot see may wake the loop.
 * @property {() => void} leaveLoop
 * @property {() => void} exiting
 * @property {() => number[]} microtaskCounts Queued, started, finished; empty if V8 hides them.
 * @property {(object: object, ...samples: object[]) => boolean} hasLayoutOf Whether it has the hidden class of one.
 * @property {(promise: unknown, otherwise: unknown) => unknown} fulfilledValue It must be a promise.
 * @property {() => number} stackKey Stands for the places at which V8's frames stand; 0 if it is not known.
 * @property {(path: string) => string} mapText A file as Latin-1.
 * @property {(path: string) => Uint8Array | undefined} mapBytes A file, if it can be read. Do not write to it.
 * @property {(fields: Int32Array, index: number) => void} watchExitCode Where Node keeps it.
 * @property {() => number} loopTime uv_now, in milliseconds.
 * @property {(why: string) => never} refuse Ends the run, since it could show something false.
 *   `why` is a message key, then optionally a space and the text for that message's {detail}.
 */

/**
 * @typedef {object} Settings
 * @property {string} name What to call the program.
 * @property {string} [path] The program's file. For `-` and `-e` it does not exist.
 * @property {string} [source] Text to run in place of the file's.
 * @property {string} [moduleType] "commonjs" or "module", to override Node's choice.
 * @property {string} cacheFolder
 * @property {Record<string, string | null>} environment The user's values of what we had to set.
 */

const nodeMajor = parseInt(process.versions.node, 10);

module.exports = {
  nodeMajor,
  inPage: false,
  isNode10: nodeMajor === 10,
  probe: /** @type {Probe} */ ({}),
  settings: /** @type {Settings} */ ({}),
  /** Loads Node's built-in modules, `internal/…` too. @type {(id: string) => any} */
  requireBuiltin: require,
  /** @type {(name: string) => any} */
  internalBinding: () => undefined,
  /** The loop's clock as Node's timers count it; reading it updates it. */
  timerNow: () => 0,
};

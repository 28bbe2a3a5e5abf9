// Chooses the variables that each statement shows, and writes the code that reports it.
'use strict';

const { TRACER } = require('./insertions');

const MAX_WATCHED = 8;
/** How many the tracer's `show` takes. */
const SHOWN_AT_ONCE = 3;
/** How far each list of candidates is read, which keeps the time linear. */
const MAX_CANDIDATES = 2 * MAX_WATCHED;

/**
 * @typedef {import('./walker').Stop} Stop
 * @typedef {import('./walker').Frame} Frame
 * @typedef {import('./scopes').Binding} Binding
 * @typedef {InstanceType<typeof import('./scopes').Scope>} Scope
 */

/**
 * @param {Stop} stop
 * @returns {Binding[]} the function's own variables declared so far, nearest first
 */
function declaredBefore({ context, insertion }) {
  const found = [];
  let scope = /** @type {Scope | null} */ (context.scope);
  for (; scope !== null && scope.frame === context.frame; scope = scope.parent) {
    const { variables } = scope;
    while (scope.passed < variables.length && variables[scope.passed].position < insertion.offset) scope.passed++;
    for (let i = scope.passed - 1; i >= 0 && found.length < MAX_CANDIDATES; i--) found.push(variables[i]);
  }
  return found;
}

/**
 * Adds the candidates that are visible, while there is room: the function's own first, and each kind in source order.
 * @param {Binding[]} chosen
 * @param {Stop} stop
 * @param {Binding[]} candidates
 * @param {number} from
 * @param {number} to
 */
function offer(chosen, { context: { scope, frame } }, candidates, from, to) {
  for (let i = from; i < to && i < from + MAX_CANDIDATES && chosen.length < MAX_WATCHED; i++) {
    const binding = candidates[i];
    if (chosen.includes(binding) || scope.resolve(binding.name) !== binding) continue;
    const isOwn = binding.scope.frame === frame;
    let place = chosen.length;
    for (; place > 0; place--) {
      const other = chosen[place - 1];
      if (isOwn === (other.scope.frame === frame) ? other.position <= binding.position : !isOwn) break;
      chosen[place] = other;
    }
    chosen[place] = binding;
  }
}

/**
 * What this statement and the one before it name comes first, so that each change is seen.
 * @param {Frame} frame
 * @param {number} index of the stop
 * @param {Binding[]} captured
 */
function choose({ stops, mentions }, index, captured) {
  const stop = stops[index];
  const here = stop.mentionsBefore;
  const next = index + 1 < stops.length ? stops[index + 1].mentionsBefore : mentions.length;
  const previous = index > 0 ? stops[index - 1].mentionsBefore : 0;
  const declared = declaredBefore(stop);
  /** @type {Binding[]} */
  const chosen = [];
  offer(chosen, stop, mentions, here, next);
  offer(chosen, stop, mentions, previous, here);
  offer(chosen, stop, declared, 0, declared.length);
  offer(chosen, stop, captured, 0, captured.length);
  return chosen;
}

/**
 * @param {Binding} binding
 * @param {Stop} stop
 * @returns {'yes' | 'no' | 'perhaps'}
 */
function isInitialised({ ready, scope }, { context, insertion }) {
  if (ready === 0) return 'yes';
  let { frame } = context;
  if (frame === scope.frame) {
    if (insertion.offset < ready) return 'no';
    return scope.jumpsIn ? 'perhaps' : 'yes';
  }
  while (frame.parent !== scope.frame) frame = /** @type {Frame} */ (frame.parent);
  return frame.createdAt >= ready && !scope.jumpsIn ? 'yes' : 'perhaps';
}

/**
 * The variables are read in place: a closure would move them to the heap and slow hot loops.
 * @param {Stop} stop
 * @param {Binding[]} watched
 */
function writeStop(stop, watched) {
  const { site, insertion, context } = stop;
  let reports = '';
  const pairs = [];
  for (const binding of watched) {
    const state = isInitialised(binding, stop);
    const pair = `${binding.id},${state === 'no' ? TRACER : binding.name}`;
    const report = `${TRACER}.variable(${pair});`;
    if (state === 'perhaps') reports += `try{${report}}catch{${TRACER}.variable(${binding.id},${TRACER})}`;
    else if (pairs.length < SHOWN_AT_ONCE) pairs.push(pair);
    else reports += report;
  }
  insertion.text = `if(${context.tracer}.stop(${site.id},${context.depth})){${reports}${TRACER}.show(${pairs.join()})}`;
}

/**
 * @param {import('./walker').Unit} unit
 * @param {number} firstBinding
 * @param {number} firstWatch
 */
function writeStops(unit, firstBinding, firstWatch) {
  /** @type {Binding[]} */
  const bindings = [];
  /** Cons cells, as [binding, rest]. @type {number[][]} */
  const watches = [];
  /** For each of `bindings`, its cells by their rest. @type {Map<number, number>[]} */
  const cells = [];

  /**
   * @param {number} rest
   * @param {Binding} binding
   */
  function prepend(rest, binding) {
    if (binding.id === 0) {
      binding.id = firstBinding + bindings.push(binding) - 1;
      cells.push(new Map());
    }
    const known = cells[binding.id - firstBinding];
    let id = known.get(rest);
    if (id === undefined) known.set(rest, (id = firstWatch + watches.push([binding.id, rest]) - 1));
    return id;
  }

  for (const frame of unit.frames) {
    const captured = Array.from(frame.captured).slice(0, MAX_CANDIDATES);
    /** @type {Binding[]} */
    let watchedBefore = [];
    frame.stops.forEach((stop, index) => {
      const watched = choose(frame, index, captured);
      stop.site.watch = watched.reduceRight(prepend, 0);
      // Nothing runs between a loop's own stop and the first of its body.
      const opensBody = index > 0 && stop.site.id <= frame.stops[index - 1].site.last;
      writeStop(stop, opensBody ? watched.filter((binding) => !watchedBefore.includes(binding)) : watched);
      watchedBefore = watched;
    });
  }
  return { bindings, watches };
}

module.exports = { writeStops };

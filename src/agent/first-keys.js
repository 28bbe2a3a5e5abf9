// An object's first keys. Listing keys takes time for each of them, so a large object's list is kept
// until too few of its keys are left.
'use strict';

const { hasOwn } = require('./properties');

/** No more than this many fit in a preview. */
const MAX_KEYS = 20;
/** A kept list misses a key that has moved, so a smaller object is listed each time. */
const LARGE = 100;

/**
 * @typedef {object} Listing
 * @property {string[]} first
 * @property {string[]} all
 * @property {number} next the place in `all` of the key that follows `first`
 */

const { keys } = Object;
/** @type {WeakMap<object, Listing>} */
const listings = new WeakMap();
const recall = listings.get.bind(listings);
const remember = listings.set.bind(listings);
const forget = listings.delete.bind(listings);

/**
 * Replaces the keys that have been deleted.
 * @param {Listing} listing
 * @param {object} object
 * @returns {boolean} whether enough were left
 */
function refill(listing, object) {
  const { first, all } = listing;
  let count = 0;
  for (let i = 0; i < first.length; i++) if (hasOwn(object, first[i])) first[count++] = first[i];
  for (; count < MAX_KEYS && listing.next < all.length; listing.next++) {
    if (hasOwn(object, all[listing.next])) first[count++] = all[listing.next];
  }
  return count === MAX_KEYS;
}

/**
 * @param {object} object no proxy
 * @returns {string[]} all of them, or at least MAX_KEYS
 */
function firstKeys(object) {
  const known = recall(object);
  if (known !== undefined) {
    if (refill(known, object)) return known.first;
    forget(object);
  }
  const all = keys(object);
  if (all.length <= LARGE) return all;
  /** @type {Listing} */
  const listing = { first: [], all, next: 0 };
  refill(listing, object);
  remember(object, listing);
  return listing.first;
}

module.exports = { firstKeys };

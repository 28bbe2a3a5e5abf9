/* Sorts runs into orders. Text that differs for other reasons than the order of callbacks, such as
 * times and random numbers, makes no new order. Private to this folder. */
#pragma once

#include "race/moves.h"
#include "race/race.h"

struct orders;

/* `prints_times`: the program reads the clock, so numbers in its output may be times. */
struct orders *orders_new(bool prints_times);
void orders_free(struct orders *orders);

/* The usual run comes first. Returns true if only a second usual run can tell whether this one is a
 * new order; it does so once at most. */
bool orders_add(struct orders *orders, const struct timeline *run, const struct timeline *usual,
                const struct attempt *attempt);

/* Replaces the orders of `result` with those found so far. */
void orders_publish(const struct orders *orders, struct race_result *result);
void orders_clear_result(struct race_result *result);

/* A libuv timer that can be freed like any other object. */
#pragma once

#include <stdint.h>
#include <uv.h>

typedef void alarm_cb(void *data);

struct alarm *alarm_new(uv_loop_t *loop, alarm_cb *on_ring, void *data);
void alarm_free(struct alarm *alarm);

/* Rings once; a time set earlier is forgotten. */
void alarm_set(struct alarm *alarm, uint64_t delay_ms);
void alarm_cancel(struct alarm *alarm);
bool alarm_is_set(const struct alarm *alarm);

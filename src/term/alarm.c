#include "term/alarm.h"

#include <glib.h>

struct alarm {
  uv_timer_t timer; /* first, so that the handle's address is the allocation's */
  alarm_cb *on_ring;
  void *data;
};

struct alarm *alarm_new(uv_loop_t *loop, alarm_cb *on_ring, void *data) {
  struct alarm *alarm = g_new(struct alarm, 1);
  *alarm = (struct alarm){.on_ring = on_ring, .data = data};
  uv_timer_init(loop, &alarm->timer);
  return alarm;
}

static void on_closed(uv_handle_t *timer) { g_free(timer); }

void alarm_free(struct alarm *alarm) {
  if (alarm != NULL) {
    uv_close((uv_handle_t *)&alarm->timer, on_closed);
  }
}

static void on_timer(uv_timer_t *timer) {
  const struct alarm *alarm = (struct alarm *)timer;
  alarm->on_ring(alarm->data);
}

void alarm_set(struct alarm *alarm, uint64_t delay_ms) {
  uv_timer_start(&alarm->timer, on_timer, delay_ms, 0);
}

void alarm_cancel(struct alarm *alarm) { uv_timer_stop(&alarm->timer); }

bool alarm_is_set(const struct alarm *alarm) {
  return uv_is_active((const uv_handle_t *)&alarm->timer);
}

#include "probe/hold.h"

#include <poll.h>

#include "probe/handles.h"
#include "probe/uv_internals.h"
#include "probe/writer.h"

enum { MAX_LATER_PORTS = 64 };

static uv_async_t *marker;
static uint32_t wake_ups, longest_ms;
/* A closed handle is freed only in the close phase, so these last through poll. */
static const uv_async_t *later_ports[MAX_LATER_PORTS];
static unsigned later_count;

static bool later_port_has_news(void) {
  for (unsigned i = 0; i < later_count; i++) {
    if (uv_internals_is_signalled(later_ports[i])) {
      return true;
    }
  }
  return false;
}

static void stall([[maybe_unused]] uv_async_t *handle) {
  for (uint32_t ms = 0; ms < longest_ms && later_count > 0 && !later_port_has_news(); ms++) {
    poll(NULL, 0, 1);
  }
}

static uv_async_t *next_port(const uv_async_t *after) {
  uv_async_t *port = uv_internals_next_async(after);
  while (port != NULL && !handles_is_new((uv_handle_t *)port)) {
    port = uv_internals_next_async(port);
  }
  return port;
}

void hold_open(uv_async_t *spare) {
  for (uint32_t i = 0; marker == NULL && i < writer_channel->choice_count; i++) {
    if (writer_channel->choices[i].kind == CHOICE_HOLD) {
      marker = spare;
      uv_async_init(node_loop, marker, stall);
      uv_unref((uv_handle_t *)marker);
    }
  }
}

void hold_if_chosen(void) {
  uv_async_t *port = marker != NULL ? next_port(NULL) : NULL;
  while (port != NULL && !uv_internals_is_signalled(port)) {
    port = next_port(port);
  }
  const struct choice *choice = port != NULL ? writer_choice(CHOICE_HOLD, ++wake_ups) : NULL;
  if (choice == NULL) {
    return;
  }
  longest_ms = choice->amount;
  later_count = 0;
  for (const uv_async_t *each = next_port(port); each != NULL && later_count < MAX_LATER_PORTS;
       each = next_port(each)) {
    later_ports[later_count++] = each;
  }
  uv_internals_serve_after(marker, port);
  uv_async_send(marker);
}

/* Turns the agent's reports into the recording, within the limits. */
#include "base/messages.h"
#include "browser/session.h"
#include "probe/channel.h"

/* Advances *at. False if the list does not hold an event there. */
static bool read_event(const json_t *list, size_t *at, struct event *event) {
  const uint8_t code = (uint8_t)json_integer_value(json_array_get(list, (*at)++));
  const struct event_shape *shape = &event_shapes[code];
  *event = (struct event){.kind = code};
  for (uint8_t i = 0; i < shape->fields; i++) {
    event->field[i] = (uint32_t)json_integer_value(json_array_get(list, (*at)++));
  }
  if (shape->text) {
    const json_t *text = json_array_get(list, (*at)++);
    event->text = json_string_value(text);
    event->text_bytes = (uint32_t)json_string_length(text);
  }
  return shape->known && code != EVENT_EXIT && *at <= json_array_size(list);
}

void reports_take(struct browser *browser, const json_t *list, size_t from) {
  while (from < json_array_size(list) && !browser->killed) {
    struct event event;
    if (!read_event(list, &from, &event)) {
      browser_end(browser, ENDING_FAILED, 0, g_strdup(message("browser.no_agent")));
    } else if (event_shapes[event.kind].step && ++browser->steps > browser->max_steps) {
      browser_end(browser, ENDING_STEP_LIMIT, browser->max_steps, NULL);
    } else if ((size_t)browser->recording->events->len + event.text_bytes > CHANNEL_BYTES) {
      browser_end(browser, ENDING_SIZE_LIMIT, CHANNEL_MEGABYTES, NULL);
    } else {
      recording_append(browser->recording, &event);
    }
  }
  browser->on_progress(browser->data, false);
}

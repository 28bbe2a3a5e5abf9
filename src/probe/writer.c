#include "probe/writer.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <unistd.h>

#include "probe/observer.h"

thread_local bool writer_on_this_thread;
struct channel *writer_channel;

static uint8_t *cursor;
static const uint8_t *end;
static uint32_t steps;

static void leave_in_forked_child(void) {
  writer_on_this_thread = false;
  writer_channel = NULL;
}

bool writer_open(void) {
  struct channel *channel =
      mmap(NULL, CHANNEL_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, CHANNEL_MEMORY_FD, 0);
  if (channel == MAP_FAILED) {
    return false;
  }
  for (int fd = CHANNEL_PROBE_FD; fd <= CHANNEL_LIFELINE_FD; fd++) {
    fcntl(fd, F_SETFD, FD_CLOEXEC);
  }
  cursor = channel->data + channel->settings_bytes;
  end = (uint8_t *)channel + CHANNEL_BYTES;
  pthread_atfork(NULL, NULL, leave_in_forked_child);
  channel->runtime_pid = getpid();
  writer_channel = channel;
  writer_on_this_thread = true;
  return true;
}

void writer_append(const struct event *event) {
  const uint32_t place = (uint32_t)observer_registers[SHARED_PLACE];
  if (place != 0) {
    if (event->kind != EVENT_STATEMENT && event->kind != EVENT_RETURN) {
      cursor = event_encode(&(struct event){.kind = EVENT_AT, .at_event = {place}}, cursor);
    }
    observer_registers[SHARED_PLACE] = 0;
  }
  /* Room for this event, and for the `at` event that may precede the next. */
  if ((size_t)(end - cursor) < (size_t)event->text_bytes + (size_t)2 * EVENT_MAX_HEAD_BYTES) {
    writer_stop(ENDING_SIZE_LIMIT, CHANNEL_MEGABYTES);
  }
  if (event_shapes[event->kind].step && ++steps > writer_channel->max_steps) {
    writer_stop(ENDING_STEP_LIMIT, writer_channel->max_steps);
  }
  cursor = event_encode(event, cursor);
  atomic_store_explicit(&writer_channel->published_bytes, (unsigned)(cursor - writer_channel->data),
                        memory_order_release);
}

void writer_sleep(void) { writer_channel->sleeps++; }

void writer_wake(void) {
  writer_channel->sleeps++;
  if (atomic_exchange(&writer_channel->wants_bell, false)) {
    eventfd_write(CHANNEL_BELL_FD, 1);
  }
}

void writer_stop(enum ending ending, uint32_t limit) {
  writer_channel->limit = limit;
  writer_channel->ending = ending;
  killpg(0, SIGKILL);
  _exit(1);
}

uint64_t writer_chosen_ns(enum choice_kind kind, uint32_t index, uint64_t usual_ns) {
  const struct choice *choice = writer_choice(kind, index);
  return choice != NULL ? (uint64_t)choice->amount * 1000 : usual_ns;
}

const struct choice *writer_choice(enum choice_kind kind, uint32_t index) {
  for (uint32_t i = 0; i < writer_channel->choice_count; i++) {
    const struct choice *choice = &writer_channel->choices[i];
    if (choice->kind == kind && choice->index == index) {
      return choice;
    }
  }
  return NULL;
}

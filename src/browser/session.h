/* What the files of one browser run share. */
#pragma once

#include "browser/browser.h"
#include "browser/process.h"
#include "browser/protocol.h"
#include "browser/site.h"

struct browser {
  struct browser_process process;
  struct protocol protocol;
  struct site_files site;
  uv_timer_t poll_timer, limit_timer;
  int open_handles;

  struct recording *recording;
  recorder_cb *on_progress;
  void *data;

  GHashTable *workers; /* by their sessions */
  char *agent;         /* the script that each new document runs first */
  uint32_t steps, max_steps;
  bool forbid_side_effects, used_network;

  bool stopping; /* the ending is decided, but events may still come */
  bool killed;
  enum ending ending;
  uint32_t limit;
  char *detail;

  uint32_t timeout_seconds; /* 0 when the default limits apply instead */
  bool loaded;
  unsigned awaited_replies; /* to a poll or a click; the next poll waits for them */
  uint64_t answered_ms;
};

/* browser.c. The first ending counts. Takes `detail`, which may be NULL. */
void browser_end(struct browser *browser, enum ending ending, uint32_t limit, char *detail);

/* page.c: opens the page, and answers what it does */
void page_open(struct browser *browser);
void page_poll(struct browser *browser);
/* Stops the program wherever it is, fetches the events that it holds, then ends the run. */
void page_halt(struct browser *browser);
protocol_event_cb page_on_event;

/* workers.c */
void workers_add(struct browser *browser, const char *worker);
/* Whether any has not answered since the last call. */
bool workers_poll(struct browser *browser);
void workers_print(struct browser *browser, const json_t *call);

/* reports.c. Takes a list of events from the agent: each is its code, its fields, and any text. */
void reports_take(struct browser *browser, const json_t *list, size_t from);

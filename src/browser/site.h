/* Serves the program's folder to its page, by answering the page's requests: no port is opened. */
#pragma once

#include "browser/protocol.h"
#include "record/recorder.h"

/* A name under "localhost" is a secure context; process.c keeps it from being looked up. */
#define SITE_ORIGIN "http://loopscope.localhost/"

struct site_files {
  char *folder, *name, *source; /* the main file's */
  char *page_url;
  char *script_url; /* "" if the main file is the page */
  json_t *page;     /* its HTML, as the agent has rewritten it */
  char *frame;      /* the id of the page's own frame */
  bool page_served;
};

/* Fills `site` even on failure. */
bool site_init(struct site_files *site, const struct record_options *options, GError **error);
void site_done(struct site_files *site);

bool site_owns(const char *url);

/* Answers a paused request for a URL that it owns. A script is first sent to the agent, and
 * `on_rewritten` must pass its arguments to site_send_script. */
void site_answer(struct site_files *site, struct protocol *protocol, json_t *request,
                 protocol_reply_cb *on_rewritten);
void site_send_script(struct protocol *protocol, json_t *result, json_t *request);

/* What the answers to "why" share. Private to this folder. */
#pragma once

#include <glib.h>

#include "model/model.h"

GArray *why_links_new(void);
void why_links_add(GArray *links, const char *text, uint32_t step, uint32_t site, uint32_t job);

/* The job whose creation asked for this one: the job itself, or the handle of an event. */
uint32_t why_request_of(const struct model *model, uint32_t job);

/* The job that wrote an output; 0 if none of this process's callbacks did. */
uint32_t why_writer_of(const struct model *model, uint32_t output);

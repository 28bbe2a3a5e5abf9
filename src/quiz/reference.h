/* The cheat sheet and the glossary, from assets/reference. */
#pragma once

#include "term/term.h"

void reference_push(struct term *term);

/* Every word of the interface, from the catalogs in assets/messages/LANGUAGE/AREA.json.
 * The key "step.call" is the entry "call" of step.json. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* "en" or "zh"; NULL follows the locale. False for any other language. */
bool messages_set_language(const char *language);
const char *messages_language(void);

/* The entry, which lives as long as the process. A missing one is our bug, and aborts. */
const char *message(const char *key);

bool message_exists(const char *key);

/* The entry with each {name} replaced. Takes name and value pairs of strings; free the result. */
#define message_format(...) message_format_pairs(__VA_ARGS__, NULL)
char *message_format_pairs(const char *key, ...) G_GNUC_NULL_TERMINATED;

/* Sets `error` to a formatted entry. */
#define message_error(error, ...) message_take_error(error, message_format(__VA_ARGS__))
void message_take_error(GError **error, char *text);

/* A number as a value for message_format; it lives to the end of the enclosing block. */
#define NUMBER(value) message_number((char[24]){0}, (int64_t)(value))
const char *message_number(char buffer[24], int64_t value);

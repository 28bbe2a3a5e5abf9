#include "view/lexer.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "explain/excerpt.h"
#include "view/style.h"

enum { MAX_NESTED_TEMPLATES = 32 };

struct lexer {
  const char *at, *end;
  bool after_value; /* so a slash divides */
  bool after_dot;   /* so a keyword is only a property */
  int braces;
  int templates;
  int template_braces[MAX_NESTED_TEMPLATES]; /* `braces` where each open ${ began */
};

static bool is_listed(const char *list, const char *word, size_t len_bytes) {
  char spaced[16] = " ";
  if (len_bytes < 2 || len_bytes > sizeof spaced - 3) {
    return false;
  }
  memcpy(spaced + 1, word, len_bytes);
  spaced[len_bytes + 1] = ' ';
  return strstr(list, spaced) != NULL;
}

static enum ink read_word(struct lexer *lexer) {
  static const char keywords[] =
      " async await break case catch class const continue debugger default delete do else export"
      " extends finally for from function if import in instanceof interface let new of return"
      " static switch throw try typeof var void while with yield ";
  const char *word = lexer->at;
  const bool number = g_ascii_isdigit(*word);
  while (excerpt_is_name_byte(*lexer->at) || (number && *lexer->at == '.')) {
    lexer->at++;
  }
  const size_t len_bytes = (size_t)(lexer->at - word);
  lexer->after_value = lexer->after_dot || !is_listed(keywords, word, len_bytes);
  if (!lexer->after_value) {
    return INK_KEYWORD;
  }
  const bool literal =
      number || (!lexer->after_dot && is_listed(" true false null undefined ", word, len_bytes));
  return literal ? INK_NUMBER : INK_PLAIN;
}

/* A string or a regular expression. One left open ends with its line. */
static enum ink read_quoted(struct lexer *lexer) {
  const char quote = *lexer->at++;
  bool in_class = false;
  while (lexer->at < lexer->end && *lexer->at != '\n') {
    const char byte = *lexer->at++;
    if (byte == quote && !in_class) {
      break;
    }
    lexer->at += byte == '\\' && lexer->at < lexer->end;
    in_class = quote == '/' && (byte == '[' || (in_class && byte != ']'));
  }
  lexer->after_value = true;
  return INK_STRING;
}

/* From a backtick or the end of a substitution, to the next of either. */
static enum ink read_template(struct lexer *lexer) {
  lexer->at++;
  lexer->after_value = true;
  while (lexer->at < lexer->end) {
    const char byte = *lexer->at++;
    if (byte == '`') {
      break;
    }
    if (byte == '$' && *lexer->at == '{' && lexer->templates < MAX_NESTED_TEMPLATES) {
      lexer->at++;
      lexer->template_braces[lexer->templates++] = lexer->braces;
      lexer->after_value = false;
      break;
    }
    lexer->at += byte == '\\' && lexer->at < lexer->end;
  }
  return INK_STRING;
}

static enum ink read_comment(struct lexer *lexer, const char *closer) {
  const size_t len_bytes = strlen(closer);
  const char *found =
      memmem(lexer->at + 2, (size_t)(lexer->end - lexer->at - 2), closer, len_bytes);
  lexer->at = found != NULL ? found + len_bytes : lexer->end;
  return INK_COMMENT;
}

static enum ink read_token(struct lexer *lexer) {
  const char byte = lexer->at[0];
  const char next = lexer->at[1];
  if (excerpt_is_name_byte(byte)) {
    return read_word(lexer);
  }
  if ((byte == '/' && (next == '/' || next == '*')) || (byte == '#' && next == '!')) {
    return read_comment(lexer, next == '*' ? "*/" : "\n");
  }
  if (byte == '"' || byte == '\'' || (byte == '/' && !lexer->after_value)) {
    return read_quoted(lexer);
  }
  if (byte == '}' && lexer->templates > 0 &&
      lexer->template_braces[lexer->templates - 1] == lexer->braces) {
    lexer->templates--;
    return read_template(lexer);
  }
  if (byte == '`') {
    return read_template(lexer);
  }
  lexer->at++;
  lexer->braces += (byte == '{') - (byte == '}');
  if ((byte == '+' || byte == '-') && next == byte) {
    lexer->at++; /* i++ is still a value */
  } else if (!g_ascii_isspace(byte)) {
    lexer->after_value = byte == ')' || byte == ']';
  }
  return INK_PLAIN;
}

void lexer_colour(const char *text, size_t len_bytes, uint8_t *inks) {
  struct lexer lexer = {.at = text, .end = text + len_bytes};
  while (lexer.at < lexer.end) {
    const char *token = lexer.at;
    const enum ink ink = read_token(&lexer);
    lexer.after_dot = *token == '.' && (token == text || token[-1] != '.');
    memset(inks + (token - text), (int)ink, (size_t)(lexer.at - token));
  }
}

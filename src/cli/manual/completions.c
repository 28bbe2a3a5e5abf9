#include "cli/manual/manual.h"

#include "base/messages.h"

/* "-o|--output", for a shell's `case`. */
static void append_spellings(GString *out, const struct option_row *row) {
  if (row->letter != 0) {
    g_string_append_printf(out, "-%c|", row->letter);
  }
  g_string_append_printf(out, "--%s", row->name);
}

static char *choices_of(const struct option_row *row) {
  return g_strdelimit(g_strdup(row->value_name), "|", ' ');
}

/* Both shells read this. It sets `command` to the first operand of those words that `words` gives,
 * `operands` to their count, and `rest` once they hold "--". */
static void append_scan(GString *out, const char *words) {
  g_string_append_printf(out,
                         "  local word command= operands=0 rest= wanted=\n"
                         "  for word in %s; do\n"
                         "    if [[ -n $wanted ]]; then\n"
                         "      [[ $word == '=' ]] || wanted=\n"
                         "      continue\n"
                         "    fi\n"
                         "    case $word in\n"
                         "      --) rest=1; break ;;\n",
                         words);
  for (const struct option_row *row = option_rows; row < option_rows + OPTION_COUNT; row++) {
    if (row->value != VALUE_NONE) {
      append_spellings(g_string_append(out, "      "), row);
      g_string_append_printf(out, ") wanted=%s ;;\n", row->name);
    }
  }
  g_string_append(out, "      -?*) ;;\n"
                       "      *) ((operands++)) || command=$word ;;\n"
                       "    esac\n"
                       "  done\n");
}

typedef void option_writer(GString *out, const struct option_row *row);

/* Sets the array `accepted` to the options of `command`; the dashboard's come last. */
static void append_options(GString *out, option_writer *write) {
  g_string_append(out, "  local -a accepted\n  case $command in\n");
  const struct command *command = commands;
  do {
    command = command[1].name != NULL ? command + 1 : commands;
    g_string_append_printf(out, "    %s) accepted=(", command != commands ? command->name : "*");
    for (int id = 0; id < OPTION_COUNT; id++) {
      if (manual_takes(command, id)) {
        write(g_string_append(out, "\n      "), &option_rows[id]);
      }
    }
    g_string_append(out, ") ;;\n");
  } while (command != commands);
  g_string_append(out, "  esac\n");
}

static void append_bash_option(GString *out, const struct option_row *row) {
  g_string_append_printf(out, "--%s", row->name);
}

void manual_bash(GString *out) {
  g_string_append(out, "_loopscope() {\n");
  append_scan(out, "\"${COMP_WORDS[@]:1:COMP_CWORD-1}\"");
  append_options(out, append_bash_option);
  g_string_append(out, "  local typed=${COMP_WORDS[COMP_CWORD]#=} offered=\n"
                       "  case ${rest:+--}$wanted in\n"
                       "    '')\n"
                       "      if [[ $typed == -* ]]; then\n"
                       "        offered=${accepted[*]}\n"
                       "      elif ((operands == 0)); then\n"
                       "        offered='");
  for (const struct command *command = commands + 1; command->name != NULL; command++) {
    g_string_append_printf(out, " %s", command->name);
  }
  g_string_append(out, "'\n      fi ;;\n");
  for (const struct option_row *row = option_rows; row < option_rows + OPTION_COUNT; row++) {
    if (row->value == VALUE_CHOICE) {
      g_autofree char *choices = choices_of(row);
      g_string_append_printf(out, "    %s) offered='%s' ;;\n", row->name, choices);
    }
  }
  /* With nothing on offer, -o default completes file names. */
  g_string_append(
      out, "  esac\n"
           "  mapfile -t COMPREPLY < <(\n"
           "    compgen -W \"$offered\" -- \"$typed\"\n"
           "    [[ $operands$rest$wanted != 0 || $typed == -* ]] || compgen -f -- \"$typed\"\n"
           "  )\n"
           "}\n"
           "complete -o default -o filenames -F _loopscope loopscope\n");
}

/* "NAME:description", as _describe takes it. */
static void append_described(GString *out, const char *dashes, const char *name, const char *key) {
  g_autofree char *entry = g_strconcat(dashes, name, ":", message(key), NULL);
  g_autofree char *quoted = g_shell_quote(entry);
  g_string_append(out, quoted);
}

static void append_zsh_option(GString *out, const struct option_row *row) {
  append_described(out, "--", row->name, row->summary);
}

void manual_zsh(GString *out) {
  g_string_append(out, "#compdef loopscope\n");
  append_scan(out, "\"${(@)words[2,CURRENT-1]}\"");
  append_options(out, append_zsh_option);
  g_string_append(out, "  local -a named=(");
  for (const struct command *command = commands + 1; command->name != NULL; command++) {
    append_described(g_string_append(out, "\n    "), "", command->name, command->summary);
  }
  g_string_append(out, ")\n"
                       "  [[ -z $rest$wanted ]] && compset -P '--*=' && wanted=${${IPREFIX#--}%=}\n"
                       "  case ${rest:+--}$wanted in\n"
                       "    '')\n"
                       "      [[ $PREFIX == -* ]] && { _describe option accepted; return }\n"
                       "      ((operands)) || _describe command named\n"
                       "      _files ;;\n");
  for (const struct option_row *row = option_rows; row < option_rows + OPTION_COUNT; row++) {
    if (row->value == VALUE_CHOICE) {
      g_autofree char *choices = choices_of(row);
      g_string_append_printf(out, "    %s) compadd %s ;;\n", row->name, choices);
    }
  }
  g_string_append(out, "    *) _files ;;\n  esac\n");
}

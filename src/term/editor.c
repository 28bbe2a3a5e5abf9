#include "term/editor.h"

#include "base/messages.h"

struct editor {
  uv_process_t process;
  char *command;
  term_edited_cb *on_done;
  void *data;
};

static const char *chosen_command(void) {
  static const char *const variables[] = {"VISUAL", "EDITOR"};
  for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
    const char *command = g_getenv(variables[i]);
    if (command != NULL && *command != '\0') {
      return command;
    }
  }
  /* Debian's choice for the machine, where there is one. */
  g_autofree char *found = g_find_program_in_path("editor");
  return found != NULL ? "editor" : "vi";
}

static void on_closed(uv_handle_t *process) {
  struct editor *editor = process->data;
  g_free(editor->command);
  g_free(editor);
}

static void finish(struct editor *editor, bool succeeded) {
  g_autoptr(GError) error = NULL;
  if (!succeeded) {
    message_error(&error, "term.editor_failed", "command", editor->command);
  }
  uv_close((uv_handle_t *)&editor->process, on_closed);
  editor->on_done(editor->data, error);
}

static void on_editor_exit(uv_process_t *process, int64_t status, int signal_number) {
  finish(process->data, status == 0 && signal_number == 0);
}

void editor_start(uv_loop_t *loop, const char *path, int terminal_fd, term_edited_cb *on_done,
                  void *data) {
  struct editor *editor = g_new(struct editor, 1);
  *editor = (struct editor){.process.data = editor,
                            .command = g_strdup(chosen_command()),
                            .on_done = on_done,
                            .data = data};
  /* The variable holds shell text, as for git. The path is an argument, and absolute so that it
   * cannot be taken for an option. */
  g_autofree char *script = g_strconcat("exec ", editor->command, " \"$1\"", NULL);
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  char *arguments[] = {"sh", "-c", script, "sh", absolute, NULL};
  const uv_stdio_container_t terminal = {.flags = UV_INHERIT_FD, .data.fd = terminal_fd};
  uv_stdio_container_t streams[] = {terminal, terminal, terminal};
  const uv_process_options_t options = {.file = "/bin/sh",
                                        .args = arguments,
                                        .stdio = streams,
                                        .stdio_count = G_N_ELEMENTS(streams),
                                        .exit_cb = on_editor_exit};
  if (uv_spawn(loop, &editor->process, &options) != 0) {
    finish(editor, false);
  }
}

/* Run at installation: write_manual man|bash|zsh LANGUAGE */
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "base/messages.h"
#include "cli/manual/manual.h"
#include "cli/program.h"

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*write)(GString *out);
  } kinds[] = {{"man", manual_man}, {"bash", manual_bash}, {"zsh", manual_zsh}};
  (void)setlocale(LC_CTYPE, "C"); /* so that keys are named in ASCII */
  for (size_t i = 0; i < G_N_ELEMENTS(kinds) && argc == 3; i++) {
    if (strcmp(argv[1], kinds[i].name) == 0 && messages_set_language(argv[2])) {
      g_autoptr(GString) out = g_string_new(NULL);
      kinds[i].write(out);
      return program_print(out) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    }
  }
  return EXIT_USAGE;
}

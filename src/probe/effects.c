#include "probe/effects.h"

#include <linux/fcntl.h> /* the flags without libc's declarations of what is wrapped here */
#include <string.h>
#include <unistd.h>

#include "probe/clock.h"
#include "probe/interpose.h"
#include "probe/writer.h"

static atomic_uint noted;
static unsigned reported;

void effects_note(enum effect effect) {
  if (writer_channel == NULL || (writer_on_this_thread && clock_paused())) {
    return;
  }
  if (writer_channel->forbid_side_effects) {
    writer_stop(ENDING_SIDE_EFFECT, effect);
  }
  noted |= effect;
}

unsigned effects_so_far(void) { return noted; }

void effects_report(void) {
  const unsigned fresh = atomic_load_explicit(&noted, memory_order_relaxed) & ~reported;
  if (fresh != 0) {
    reported |= fresh;
    WRITE(EVENT_EFFECT, fresh);
  }
}

/* Every wrapped function takes at most six integers or pointers and returns one, all in registers.
 * So one shape forwards them all, whatever libc declares. */
union word {
  long number;
  const char *text;
};
#define WORDS union word a, union word b, union word c, union word d, union word e, union word f
typedef union word forwarded(WORDS);

#define WRAP_IF(name, effect, condition)                                                           \
  EXPORTED forwarded wrapped_##name __asm__(#name);                                                \
  union word wrapped_##name(WORDS) {                                                               \
    static void *_Atomic next;                                                                     \
    if (condition) {                                                                               \
      effects_note(effect);                                                                        \
    }                                                                                              \
    return ((forwarded *)interpose_next(&next, #name))(a, b, c, d, e, f);                          \
  }
#define WRAP(name, effect) WRAP_IF(name, effect, true)

static bool writes_file(const char *path, bool for_writing) {
  static const char *const harmless[] = {"/dev/null", "/dev/stdout", "/dev/stderr"};
  for (size_t i = 0; for_writing && i < sizeof harmless / sizeof *harmless; i++) {
    for_writing = strcmp(path, harmless[i]) != 0;
  }
  return for_writing;
}

static bool opens_to_write(union word path, union word flags) {
  return writes_file(path.text, (flags.number & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) != 0);
}

WRAP_IF(open, EFFECT_FILE, opens_to_write(a, b))
WRAP_IF(open64, EFFECT_FILE, opens_to_write(a, b))
WRAP_IF(openat, EFFECT_FILE, opens_to_write(b, c))
WRAP_IF(openat64, EFFECT_FILE, opens_to_write(b, c))
WRAP_IF(fopen, EFFECT_FILE, writes_file(a.text, strpbrk(b.text, "wa+") != NULL))
WRAP_IF(fopen64, EFFECT_FILE, writes_file(a.text, strpbrk(b.text, "wa+") != NULL))
WRAP(mkdir, EFFECT_FILE)
WRAP(mkdtemp, EFFECT_FILE)
WRAP(mkostemp, EFFECT_FILE)
WRAP(rmdir, EFFECT_FILE)
WRAP(remove, EFFECT_FILE)
WRAP(unlink, EFFECT_FILE)
WRAP(unlinkat, EFFECT_FILE)
WRAP(rename, EFFECT_FILE)
WRAP(link, EFFECT_FILE)
WRAP(symlink, EFFECT_FILE)
WRAP(chmod, EFFECT_FILE)
WRAP(fchmod, EFFECT_FILE)
WRAP(fchmodat, EFFECT_FILE)
WRAP(chown, EFFECT_FILE)
WRAP(fchown, EFFECT_FILE)
WRAP(lchown, EFFECT_FILE)
WRAP(utimensat, EFFECT_FILE)
WRAP(futimens, EFFECT_FILE)

WRAP(fork, EFFECT_PROCESS)
WRAP(posix_spawn, EFFECT_PROCESS)
WRAP(posix_spawnp, EFFECT_PROCESS)
WRAP(execve, EFFECT_PROCESS)
WRAP_IF(kill, EFFECT_PROCESS, (int)a.number != getpid() && (int)b.number != 0)

WRAP(socket, EFFECT_NETWORK)
WRAP(getaddrinfo, EFFECT_NETWORK)
WRAP(getnameinfo, EFFECT_NETWORK)

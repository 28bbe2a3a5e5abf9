/* Programs of any size, and their recordings. */
#include <string.h>

#include "bench.h"

enum { TRIAL_SIZE = 1000 };

/* In `text`, N stands for the size. A shape with a `line` begins with that many of them, and there
 * N is the line's number. */
static const struct shape {
  const char *name, *text, *line;
} shapes[] = {
    {"ticks", .text = "let n = 0;\n"
                      "function next() { if (++n < N) process.nextTick(next); }\n"
                      "process.nextTick(next);\n"},
    {"immediates", .text = "let n = 0;\n"
                           "function next() { if (++n < N) setImmediate(next); }\n"
                           "setImmediate(next);\n"},
    {"awaits", .text = "async function twice(value) { return value * 2; }\n"
                       "(async () => {\n"
                       "  let sum = 0;\n"
                       "  for (let i = 0; i < N; i++) sum += await twice(i);\n"
                       "  console.log(sum);\n"
                       "})();\n"},
    {"logs", .text = "for (let i = 0; i < N; i++) {\n"
                     "  setImmediate(() => console.log('line', i));\n"
                     "}\n"},
    {"chain", .text = "let chain = Promise.resolve(0);\n"
                      "for (let i = 0; i < N; i++) chain = chain.then((value) => value + 1);\n"
                      "chain.then(console.log);\n"},
    {"timers", .text = "let n = 0;\n"
                       "for (let i = 0; i < N; i++) setTimeout(() => n++, i % 50);\n"},
    {"stats", .text = "const fs = require('fs');\n"
                      "for (let i = 0; i < N; i++) fs.stat('.', () => {});\n"},
    {"objects", .text = "const state = { count: 0, name: 'worker', done: [] };\n"
                        "function step(job) {\n"
                        "  state.count++;\n"
                        "  if (job.id < N) setImmediate(step, { id: job.id + 1, of: 'step' });\n"
                        "}\n"
                        "step({ id: 0 });\n"},
    {"results", .text = "const names = [];\n"
                        "async function load(id) { return { id, name: 'user ' + id }; }\n"
                        "(async () => {\n"
                        "  for (let i = 0; i < N; i++) {\n"
                        "    const user = await load(i);\n"
                        "    names.push(user.name);\n"
                        "  }\n"
                        "})();\n"},
    {"sum", .text = "let sum = 0;\n"
                    "for (let i = 0; i < N; i++) sum += i;\n"},
    {"call", .text = "const add = (a, b) => a + b;\n"
                     "let sum = 0;\n"
                     "for (let i = 0; i < N; i++) sum = add(sum, 1);\n"},
    {"calls", .text = "const square = (x) => x * x;\n"
                      "const distance = (x, y) => Math.sqrt(square(x) + square(y));\n"
                      "let sum = 0;\n"
                      "for (let i = 0; i < N; i++) sum += distance(i, 1);\n"},
    {"all", .text = "const inputs = [];\n"
                    "for (let i = 0; i < N; i++) inputs.push(Promise.resolve(i));\n"
                    "Promise.all(inputs).then((values) => console.log(values.length));\n"},
    {"adoptions", .text =
                      "let n = 0;\n"
                      "const next = () => Promise.resolve().then(() => ++n < N / 3 && next());\n"
                      "next().then(() => console.log(n));\n"},
    {"appends", .text = "let rows = '';\n"
                        "let n = 0;\n"
                        "function next() {\n"
                        "  rows += `${n},a row of the report\\n`;\n"
                        "  if (++n < N) setImmediate(next);\n"
                        "}\n"
                        "next();\n"},
    {"streams",
     .text = "const { Readable } = require('stream');\n"
             "const numbers = Readable.from(Array(Math.ceil(N / 15)).keys());\n"
             "numbers.map((n) => n * 2).toArray().then((all) => console.log(all.length));\n"},
    {"mixed", .text = "let n = 0;\n"
                      "function add(a, b) { return a + b; }\n"
                      "function work() { n = add(n, 1); }\n"
                      "async function round(i) {\n"
                      "  process.nextTick(work);\n"
                      "  setTimeout(work, i % 7);\n"
                      "  await new Promise((resolve) => setImmediate(resolve));\n"
                      "  if (i % 100 === 0) console.log('round', i);\n"
                      "}\n"
                      "(async () => { for (let i = 0; i < N; i++) await round(i); })();\n"},
    {"source", .text = "setTimeout(() => console.log(f0(1)), 0);\n",
     .line = "function fN(a) { /* number N */ return a > N ? `big ${a}` : [a, 'small', N]; }\n"},
    {"race", .text = "setTimeout(() => console.log('timeout'), 0);\n"
                     "setImmediate(() => console.log('immediate'));\n"
                     "for (let i = 0; i < N; i++) {\n"
                     "  require('fs').stat('.', () => console.log('stat', i));\n"
                     "}\n"},
};

void input_write(const char *name, const char *text) {
  g_autoptr(GError) error = NULL;
  if (!g_file_set_contents_full(name, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, &error)) {
    bench_fail("%s", error->message);
  }
}

const char *input_sample(const char *name) {
  g_free(command_output(ARGS("cp", bench_text("%s/%s", SAMPLES_DIR, name), name)));
  return name;
}

static void append_filled(GString *program, const char *text, uint32_t number) {
  for (const char *mark; (mark = strchr(text, 'N')) != NULL; text = mark + 1) {
    g_string_append_printf(program, "%.*s%u", (int)(mark - text), text, number);
  }
  g_string_append(program, text);
}

const char *input_program(const char *shape, uint32_t size) {
  const struct shape *found = shapes;
  while (strcmp(found->name, shape) != 0) {
    found++;
    g_assert(found < shapes + G_N_ELEMENTS(shapes));
  }
  g_autoptr(GString) program = g_string_new(NULL);
  for (uint32_t i = 0; found->line != NULL && i < size; i++) {
    append_filled(program, found->line, i);
  }
  append_filled(program, found->text, size);
  const char *name = bench_text("%s-%u.js", shape, size);
  input_write(name, program->str);
  return name;
}

static uint32_t count_steps(const char *program) {
  static const char field[] = "\"step\":";
  g_autofree char *trace = command_output(LOOPSCOPE("trace", "--format", "json", program));
  return (uint32_t)g_ascii_strtoull(g_strrstr(trace, field) + strlen(field), NULL, 10);
}

const char *input_of_steps(const char *shape, uint32_t steps) {
  const uint32_t per_trial = count_steps(input_program(shape, 2 * TRIAL_SIZE)) -
                             count_steps(input_program(shape, TRIAL_SIZE));
  return input_program(shape, (uint32_t)((uint64_t)steps * TRIAL_SIZE / per_trial) + 1);
}

const char *input_recording(const char *program) {
  const char *name = bench_text("%.*s.loop", (int)strcspn(program, "."), program);
  if (!g_file_test(name, G_FILE_TEST_EXISTS)) {
    command_run(LOOPSCOPE("record", program, "-o", name), 0);
  }
  return name;
}

/* What the controller's files share. */
#pragma once

#include "dashboard/controller.h"
#include "dashboard/take.h"
#include "dashboard/watch.h"
#include "term/alarm.h"

/* A moment in terms that still mean something once the program has been edited. */
struct place {
  uint32_t callback; /* its number; 0 counts from the first step, and NEVER is the end */
  uint32_t steps;    /* after that callback's start */
};

/* One entry of the running order. */
struct program {
  struct dashboard *dashboard;
  char *path;          /* NULL for a snippet */
  struct input *input; /* NULL until it is opened */
  bool opened;
  bool is_recording;
  struct take *take;
  struct take *retake; /* a newer run, which replaces `take` once it proves to be sound */
  struct watch *watch;
  unsigned effects; /* of the latest run, which may have been rejected */
  bool stale;       /* its text may have changed since `take` was recorded */
  uint32_t step;    /* while another program is showing */
  GArray *breakpoints;
  GArray *bookmarks;
  GArray *carried_bookmarks; /* the places of an earlier run's, until this run reaches them */
  GStrv clicks;       /* those of the run on screen, once the user has added one; else NULL */
  GStrv tried_clicks; /* those of `retake`, if it is for a new click */
};

struct dashboard {
  struct term *term;
  struct record_options record;
  struct dashboard_options options;
  GPtrArray *programs;
  struct program *program; /* the one showing */
  struct view_state view;
  struct rect rect; /* where it was last drawn */
  char *notice, *error, *search, *answer_title;
  dashboard_cb *on_model;
  void *model_data;

  bool has_goal; /* the cursor is to go to `goal` as the model grows */
  struct place goal;
  uint32_t step_before_answer;
  int direction; /* of the search or run that a prompt is open for */

  struct alarm *player;
  int speed; /* an index */
  int flight_frame;

  struct races *races;
  bool has_recorded;
  struct alarm *retake_due;
  bool asking;        /* whether to run again */
  char *snippet_path; /* the scratch file that is being edited */
};

static inline const struct model *model_of(const struct dashboard *dashboard) {
  return dashboard->program->take->model;
}

/* controller.c */
void dashboard_tell_take(struct dashboard *dashboard, char *notice);
#define dashboard_say(dashboard, ...) dashboard_tell_take(dashboard, message_format(__VA_ARGS__))
void dashboard_set_error(struct dashboard *dashboard, const char *error);

/* Draws the present state off screen. `grid` may be NULL; otherwise free what it receives. */
struct view_report dashboard_survey(struct dashboard *dashboard, struct grid **grid);

typedef void action_fn(struct dashboard *dashboard, int argument);

/* hints.c */
enum { MAX_HINTS = 16 };

struct hints {
  struct hint list[MAX_HINTS];
  int count;
};

void hints_choose(const struct dashboard *dashboard, struct hints *hints);

/* moves.c */
void moves_jump(struct dashboard *dashboard, uint32_t step);
uint32_t moves_seek(const struct dashboard *dashboard, enum stride stride, int direction);
void moves_stride(struct dashboard *dashboard, enum stride stride, int direction);
struct place moves_place_of(const struct model *model, uint32_t step);

void moves_pursue_goal(struct dashboard *dashboard);
void moves_carry_bookmarks(struct program *program, const struct model *old);
void moves_settle_bookmarks(struct program *program);
action_fn moves_end, moves_bookmark, moves_next_bookmark, moves_guess;

/* play.c */
enum { PLAY_USUAL_SPEED = 2 };
alarm_cb play_tick;
void play_pause(struct dashboard *dashboard);
void play_resume(struct dashboard *dashboard); /* if it was waiting for the model to grow */
action_fn play_toggle, play_change_speed;

/* find.c */
/* The first step after `from`, up to `to`, that reaches a breakpoint; or NEVER. */
uint32_t find_breakpoint(const struct dashboard *dashboard, uint32_t from, uint32_t to);
void find_toggle_breakpoint(struct dashboard *dashboard, struct source_line line);
action_fn find_search, find_match, find_go_to, find_line, find_set_breakpoint, find_continue;

/* focus.c */
void focus_drop(struct dashboard *dashboard);
bool focus_mouse(struct dashboard *dashboard, const struct term_event *event);
action_fn focus_next, focus_select, focus_zoom, focus_toggle_pane, focus_all_panes;

/* answers.c */
void answers_ask(struct dashboard *dashboard, struct target about);
void answers_close(struct dashboard *dashboard);
void answers_select(struct dashboard *dashboard, uint32_t link);
/* False if the action is not one that an open answer takes for itself. */
bool answers_act(struct dashboard *dashboard, enum action action, int argument);
action_fn answers_why, answers_choose;

/* programs.c */
void programs_free(void *data);
void programs_show(struct dashboard *dashboard, guint index);
guint programs_index(const struct dashboard *dashboard);
bool programs_record(struct program *program, struct take *take, GError **error);
void programs_notify(struct dashboard *dashboard, bool replaced);
char *programs_file_path(const struct program *program, const struct model *model, uint32_t file);
void programs_watch_files(struct program *program, struct take *take);
take_cb programs_on_growth;
action_fn programs_next;

/* retake.c */
alarm_cb retake_on_save, retake_on_due;
action_fn retake_request;
void retake_start(struct program *program); /* without asking */

/* clicks.c */
action_fn clicks_add;
char *const *clicks_of(const struct program *program);

/* experiment.c */
void experiment_paste(struct dashboard *dashboard, const char *text);
void experiment_remove_snippet(struct dashboard *dashboard);
action_fn experiment_edit, experiment_save, experiment_stop;

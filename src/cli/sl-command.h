#pragma once

#include "io/sl-output.h"
#include "model/sl-scope.h"
#include "recipe/sl-recipe.h"
#include "views/sl-view-state.h"

typedef enum
{
  SL_EXIT_DONE = 0,
  SL_EXIT_FAILED = 1,
  SL_EXIT_USAGE = 2,
  SL_EXIT_REGRESSION = 3,
} SlExit;

/* One run of a command: its arguments, and the options that all commands share. */
typedef struct _SlInvocation SlInvocation;

typedef struct
{
  const char *name;
  const char *parameters; /* these two are marked with N_() */
  const char *summary;
  SlExit (*run) (SlInvocation *invocation);
} SlCommand;

struct _SlInvocation
{
  const SlCommand *command;
  char **arguments;
  char **files;        /* what is left after the options; never NULL once parsed */
  gboolean takes_text; /* before its files */
  char *text;
  SlReadOptions read;
  char *from;
  char *to;
  char *lanes;
  char *filter_text;
  SlFilter *filter;
  GPtrArray *held_lanes; /* of the scopes that it gave out */
  GPtrArray *held_items;
  gboolean align_start;
  char **offsets;
  SlViewState *view;      /* of the saved view or page that was loaded last, or NULL */
  GHashTable *open_pipes; /* from a path to its SlInput; or NULL */
  gboolean is_surveyed;
};

extern const SlCommand sl_command_render;
extern const SlCommand sl_command_analyze;
extern const SlCommand sl_command_diff;
extern const SlCommand sl_command_stats;
extern const SlCommand sl_command_list;
extern const SlCommand sl_command_query;
extern const SlCommand sl_command_convert;
extern const SlCommand sl_command_merge;

/* Parses the command's own @entries and the common options. FALSE after a usage message. */
gboolean sl_invocation_parse (SlInvocation *invocation, const GOptionEntry *entries);

/* The same for a command that puts its files on one timeline: it adds --align-start and --offset,
 * and checks them against the files. @needs_file refuses a command line that names none. */
gboolean sl_invocation_parse_files (SlInvocation *invocation,
                                    const GOptionEntry *entries,
                                    gboolean needs_file);
void sl_invocation_clear (SlInvocation *invocation);

/* Prints a message on wrong usage and returns SL_EXIT_USAGE. */
SlExit sl_invocation_refuse (SlInvocation *invocation, const char *format, ...)
    G_GNUC_PRINTF (2, 3);

/* The same for an error in @text, with a mark under its place. Any other error is a failure. */
SlExit sl_invocation_point_out (SlInvocation *invocation, const char *text, const GError *error);

/* Loads the NULL-terminated @paths as one trace and prints its warnings. It keeps the text
 * also if the filter or a view needs that. NULL after a message. */
SlTrace *sl_invocation_load (SlInvocation *invocation, char **paths, SlLoadFlags flags);

/* Whether a path of the command line is a saved view. */
gboolean sl_argument_is_view (const char *path);

/* Saves @trace to @path and prints the warnings. */
SlExit sl_invocation_save (SlInvocation *invocation, SlTrace *trace, const char *path);

/* What --from, --to, --lanes and --filter leave of @trace. It is valid as long as the invocation.
 * Any failure has had its message. */
SlExit sl_invocation_get_scope (SlInvocation *invocation, SlTrace *trace, SlScope *scope);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlInvocation, sl_invocation_clear)

/* For a look at the head of a file before it is loaded. A pipe gives that only once, so it stays
 * open for loading, which also explains any error. The input may be NULL, and the second takes it.
 */
SlInput *sl_invocation_take_input (SlInvocation *invocation, const char *path, SlJob *job);
void sl_invocation_put_back (SlInvocation *invocation, char *path, SlInput *input);

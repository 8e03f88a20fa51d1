#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "cli/sl-terminal.h"
#include "views/sl-view-loading.h"

/* Reads the files of a command line as one trace. */

static GFile *
dup_file (const char *path, char **name)
{
  gboolean is_standard = g_str_equal (path, "-");

  *name = is_standard ? g_strdup (_ ("standard input")) : g_filename_display_name (path);
  return is_standard ? NULL : g_file_new_for_path (path);
}

static gboolean
is_pipe (const char *path)
{
  return g_str_equal (path, "-") || !g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

SlInput *
sl_invocation_take_input (SlInvocation *self, const char *path, SlJob *job)
{
  g_autofree char *name = NULL;
  g_autoptr (GFile) file = dup_file (path, &name);
  gpointer input;

  if (self->open_pipes == NULL)
    self->open_pipes =
        g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) sl_input_free);
  if (g_hash_table_steal_extended (self->open_pipes, path, NULL, &input))
    return input;
  return sl_input_open (file, name, self->read.encoding, job, NULL);
}

void
sl_invocation_put_back (SlInvocation *self, char *path, SlInput *input)
{
  if (input != NULL && is_pipe (path))
    g_hash_table_insert (self->open_pipes, path, input);
  else if (input != NULL)
    sl_input_free (input);
}

static gboolean
finds_known_table (SlInvocation *self, char *path, SlJob *job)
{
  SlInput *input = sl_invocation_take_input (self, path, job);
  gboolean found = input != NULL && !(is_pipe (path) && sl_input_is_archive (input)) &&
                   sl_open_finds_known_table (input, &self->read, job);

  sl_invocation_put_back (self, path, input);
  return found;
}

/* Finds out whether --unit is meant for tables, which the files beside them then ignore. Cycles
 * without a clock rate can only be meant for all. */
static void
survey (SlInvocation *self, SlJob *job)
{
  SlReadOptions *options = &self->read;

  self->is_surveyed = TRUE;
  if (sl_read_options_describe_table (options))
    options->is_for_tables = g_strv_length (self->files) > 1;
  else if (options->format == NULL && options->time_base.unit != SL_UNIT_AUTO &&
           sl_time_base_get_axis (options->time_base) == SL_AXIS_TIME)
    for (char **path = self->files; *path != NULL && !options->is_for_tables; path++)
      options->is_for_tables = finds_known_table (self, *path, job);
}

static SlTrace *
load (SlInvocation *self, char **paths, SlLoadFlags flags, SlJob *job, GError **error)
{
  g_autoptr (GPtrArray) pipes = g_ptr_array_new_with_free_func ((GDestroyNotify) sl_input_free);
  g_autoptr (SlRecipe) recipe = sl_recipe_new ();
  SlAlignment alignment = self->offsets != NULL ? SL_ALIGN_NONE : SL_ALIGN_ORIGINS;

  for (; *paths != NULL; paths++)
    {
      g_autofree char *name = NULL;
      g_autoptr (GFile) file = dup_file (*paths, &name);
      gpointer input;

      if (self->open_pipes != NULL &&
          g_hash_table_steal_extended (self->open_pipes, *paths, NULL, &input))
        {
          g_ptr_array_add (pipes, input);
          sl_recipe_add_input (recipe, input, &self->read);
        }
      else
        sl_recipe_add_file (recipe, file, name, &self->read);
    }
  sl_recipe_align (recipe, self->align_start ? SL_ALIGN_STARTS : alignment, self->offsets);
  return sl_recipe_load (recipe, flags, job, error);
}

gboolean
sl_argument_is_view (const char *path)
{
  return !g_str_equal (path, "-") && sl_path_is_view (path);
}

static gboolean
says_how_to_read (const SlInvocation *self)
{
  const SlReadOptions *read = &self->read;

  return read->encoding != NULL || read->format != NULL || read->separator != 0 ||
         read->decimal_mark != 0 || read->date_order != SL_DATE_ORDER_UNKNOWN ||
         sl_read_options_has_columns (read) ||
         !sl_time_base_equal (read->time_base, (SlTimeBase){ 0 });
}

static SlTrace *
load_view (SlInvocation *self,
           const char *path,
           gboolean is_alone,
           SlLoadFlags flags,
           SlJob *job,
           SlProblems *warnings,
           GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (SlViewFile) view = NULL;
  SlTrace *trace = NULL;

  /* Where a command loads its files one by one, the options may be for another. */
  if (!is_alone || (says_how_to_read (self) && self->files[1] == NULL))
    g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
                 _ ("%s: a view names its own files and how to read them. Give it alone, without "
                    "options such as --unit"),
                 name);
  else if ((view = sl_view_file_read (path, name, job, error)) != NULL &&
           (trace = sl_view_file_load (
                view, NULL,
                flags |
                    (sl_chart_settings_read_arguments (&view->state->settings) ? SL_LOAD_KEEP_TEXT
                                                                               : 0),
                job, error)) != NULL)
    {
      sl_problems_add_all (warnings, view->problems, 0, 0);
      self->view = g_steal_pointer (&view->state);
    }
  return trace;
}

static SlTrace *
load_with_view (SlInvocation *self,
                char **paths,
                SlLoadFlags flags,
                SlJob *job,
                SlProblems *warnings,
                GError **error)
{
  SlTrace *trace;

  g_clear_pointer (&self->view, sl_view_state_free);
  for (char **path = paths; *path != NULL; path++)
    if (sl_argument_is_view (*path))
      return load_view (self, *path, paths[1] == NULL, flags, job, warnings, error);
  if (paths[1] == NULL &&
      g_regex_match_simple ("\\.html?$", *paths, G_REGEX_CASELESS | G_REGEX_RAW, 0))
    flags |= SL_LOAD_KEEP_TEXT; /* for the view that a page may hold */
  trace = load (self, paths, flags, job, error);
  for (char **path = paths; trace != NULL && *path != NULL; path++)
    {
      g_autoptr (SlViewState) view =
          g_str_equal (*path, "-") ? NULL : sl_view_state_read_page (*path, job);

      if (view != NULL && paths[1] == NULL)
        sl_view_state_fit (self->view = g_steal_pointer (&view), trace);
      else if (view != NULL && view->notes->len > 0)
        sl_problems_add (warnings, *path,
                         _ ("its notes are left out, because it is combined with other files"),
                         NULL, 1);
    }
  return trace;
}

SlTrace *
sl_invocation_load (SlInvocation *self, char **paths, SlLoadFlags flags)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SlProblems) warnings = sl_problems_new ();
  SlMeter *meter = sl_meter_start (_ ("Reading"));
  SlJob *job = sl_meter_get_job (meter);
  SlTrace *trace;

  if (!self->is_surveyed)
    survey (self, job);
  if (sl_filter_reads_arguments (self->filter))
    flags |= SL_LOAD_KEEP_TEXT;
  trace = load_with_view (self, paths, flags, job, warnings, &error);
  sl_meter_stop (meter);
  sl_terminal_warn (warnings);
  if (trace == NULL)
    sl_terminal_fail (error);
  else
    sl_terminal_warn (sl_trace_get_problems (trace));
  return trace;
}

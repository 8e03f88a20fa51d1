#include <glib/gi18n.h>

#include "cli/sl-terminal.h"
#include "recipe/sl-recipe.h"

/* Reads the files of a command line as one trace. */

static GFile *
dup_file (const char *path, char **name)
{
  gboolean is_standard = g_str_equal (path, "-");

  *name = is_standard ? g_strdup (_ ("standard input")) : g_filename_display_name (path);
  return is_standard ? NULL : g_file_new_for_path (path);
}

/* A pipe gives its head only once, so it stays open for loading, which also explains any error. */
static gboolean
finds_known_table (SlInvocation *self, char *path, SlJob *job)
{
  g_autofree char *name = NULL;
  g_autoptr (GFile) file = dup_file (path, &name);
  g_autoptr (SlInput) input = sl_input_open (file, name, self->read.encoding, job, NULL);
  gboolean is_pipe = g_str_equal (path, "-") || !g_file_test (path, G_FILE_TEST_IS_REGULAR);
  gboolean found = input != NULL && !(is_pipe && sl_input_is_archive (input)) &&
                   sl_open_finds_known_table (input, &self->read, job);

  if (input != NULL && is_pipe && !g_hash_table_contains (self->open_pipes, path))
    g_hash_table_insert (self->open_pipes, path, g_steal_pointer (&input));
  return found;
}

/* Finds out whether --unit is meant for tables, which the files beside them then ignore. Cycles
 * without a clock rate can only be meant for all. */
static void
survey (SlInvocation *self, SlJob *job)
{
  SlReadOptions *options = &self->read;

  self->open_pipes =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) sl_input_free);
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

      if (g_hash_table_steal_extended (self->open_pipes, *paths, NULL, &input))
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

SlTrace *
sl_invocation_load (SlInvocation *self, char **paths, SlLoadFlags flags)
{
  g_autoptr (GError) error = NULL;
  SlMeter *meter = sl_meter_start (_ ("Reading"));
  SlJob *job = sl_meter_get_job (meter);
  SlTrace *trace;

  if (self->open_pipes == NULL)
    survey (self, job);
  trace = load (self, paths, flags, job, &error);
  sl_meter_stop (meter);
  if (trace == NULL)
    sl_terminal_fail (error);
  else
    sl_terminal_warn (sl_trace_get_problems (trace));
  return trace;
}

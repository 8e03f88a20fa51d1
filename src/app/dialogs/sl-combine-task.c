#include "app/dialogs/sl-combine-task.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-widgets.h"
#include "app/window/sl-undo-toast.h"
#include "recipe/sl-recipe.h"

typedef struct
{
  GPtrArray *files;
  guint first;
  SlReadOptions options;
  GPtrArray *traces;
  SlTracesReadFunc read;
} Reading;

/* With its folder, which tells run1/trace.json from run2/trace.json. */
static char *
dup_name (GFile *file)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *folder_name = folder != NULL ? g_file_get_basename (folder) : g_strdup ("");
  g_autofree char *base = g_file_get_basename (file);
  g_autofree char *name = g_build_filename (folder_name, base, NULL);

  return g_filename_display_name (name);
}

static void
read_files (gpointer data, SlJob *job, GError **error)
{
  Reading *reading = data;

  for (guint i = reading->first; i < reading->files->len; i++)
    {
      g_autofree char *name = dup_name (reading->files->pdata[i]);
      SlTrace *trace;

      sl_job_set_stage (job, i, reading->files->len);
      trace = sl_load_file (reading->files->pdata[i], name,
                            i == reading->first ? &reading->options : &(SlReadOptions){ 0 },
                            SL_LOAD_KEEP_TEXT, job, error);
      if (trace == NULL)
        return;
      g_ptr_array_add (reading->traces, trace);
    }
}

static void
on_read (gpointer owner, gpointer data, const GError *error)
{
  const Reading *reading = data;

  reading->read (owner, reading->traces, error);
}

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  g_ptr_array_unref (reading->files);
  sl_read_options_clear (&reading->options);
  g_ptr_array_unref (reading->traces);
  g_free (reading);
}

void
sl_combine_task_read (SlJob **slot,
                      gpointer owner,
                      GPtrArray *files,
                      guint first,
                      const SlReadOptions *options,
                      SlTracesReadFunc read)
{
  static const SlTaskType type = { read_files, on_read, reading_free };
  Reading *reading = g_new (Reading, 1);

  *reading = (Reading){ g_ptr_array_ref (files), first,
                        .traces = g_ptr_array_new_with_free_func (g_object_unref), .read = read };
  sl_read_options_copy (&reading->options, options);
  sl_task_start (slot, owner, &type, reading);
}

typedef struct
{
  SlRecipe *recipe;
  guint n_added;
  SlTrace *result;
} Combining;

static void
combine (gpointer data, SlJob *job, GError **error)
{
  Combining *combining = data;

  combining->result = sl_recipe_load (combining->recipe, SL_LOAD_KEEP_TEXT, job, error);
}

static void
on_combined (gpointer tab, gpointer data, const GError *error)
{
  const Combining *combining = data;
  guint count = combining->n_added;
  g_autofree char *message =
      g_strdup_printf (ngettext ("Added %u trace", "Added %u traces", count), count);

  if (gtk_widget_get_root (tab) == NULL)
    return;
  if (error != NULL)
    {
      sl_widget_report (tab, _ ("Could Not Combine the Traces"), error);
      return;
    }
  sl_trace_tab_change_trace (tab, combining->result);
  sl_trace_tab_offer_undo (tab, message);
}

static void
combining_free (gpointer data)
{
  Combining *combining = data;

  sl_recipe_free (combining->recipe);
  g_clear_object (&combining->result);
  g_free (combining);
}

gboolean
sl_combine_task_start (SlTraceTab *tab,
                       GPtrArray *traces,
                       SlFootprint *footprints,
                       guint64 clock_hz)
{
  static const SlTaskType type = { combine, on_combined, combining_free };
  Combining *combining = g_new (Combining, 1);

  *combining = (Combining){ sl_recipe_new (), traces->len - 1, NULL };
  for (guint i = 0; i < traces->len; i++)
    sl_recipe_add_trace (combining->recipe, traces->pdata[i], footprints[i].shift, clock_hz);
  g_free (footprints);
  return sl_trace_tab_start_task (tab, _ ("Combining the traces…"), &type, combining);
}

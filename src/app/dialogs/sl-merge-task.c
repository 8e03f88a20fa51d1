#include "app/dialogs/sl-merge-task.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-widgets.h"
#include "app/window/sl-undo-toast.h"
#include "base/sl-strings.h"

typedef struct
{
  SlTrace *trace;
  SlReadings *readings;
  SlMergePlan plan;
  gboolean *wanted;
  SlTrace *merged;
  guint64 n_added;
} Merging;

static void
merge (gpointer data, SlJob *job, GError **error)
{
  Merging *merging = data;

  merging->plan.filter.wanted = merging->wanted;
  merging->merged =
      sl_merge (merging->trace, merging->readings, &merging->plan, &merging->n_added, job, error);
}

static void
offer_undo (SlTraceTab *tab, guint64 n_added)
{
  g_autofree char *count = sl_format_count (n_added);
  g_autofree char *text =
      g_strdup_printf (ngettext ("Added %s sample", "Added %s samples", n_added), count);

  sl_trace_tab_offer_undo (tab, text);
}

static void
on_merged (gpointer tab, gpointer data, const GError *error)
{
  const Merging *merging = data;

  if (gtk_widget_get_root (tab) == NULL)
    return;
  if (error != NULL)
    {
      sl_widget_report (tab, _ ("Could Not Add the Counters"), error);
      return;
    }
  if (merging->n_added == 0)
    {
      sl_widget_toast (tab, _ ("The trace has these samples already"));
      return;
    }
  sl_trace_tab_change_trace (tab, merging->merged);
  offer_undo (tab, merging->n_added);
}

static void
merging_free (gpointer data)
{
  Merging *merging = data;

  g_object_unref (merging->trace);
  sl_readings_unref (merging->readings);
  g_free (merging->wanted);
  g_clear_object (&merging->merged);
  g_free (merging);
}

gboolean
sl_merge_task_start (SlTraceTab *tab,
                     SlReadings *readings,
                     const SlMergePlan *plan,
                     gboolean *wanted)
{
  static const SlTaskType type = { merge, on_merged, merging_free };
  Merging *merging = g_new0 (Merging, 1);

  merging->trace = g_object_ref (sl_trace_tab_get_trace (tab));
  merging->readings = sl_readings_ref (readings);
  merging->plan = *plan;
  merging->wanted = wanted;
  return sl_trace_tab_start_task (tab, _ ("Adding counters…"), &type, merging);
}

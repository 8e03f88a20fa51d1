#include <glib/gi18n.h>
#include <time.h>

#include "app/tabs/sl-trace-tab-private.h"
#include "base/sl-error.h"

/* Reads a growing file again, whole, and then rests for long enough that this takes a bounded share
 * of one core. */

/* The rest is this many times the processor time of reading, which leaves room for the chart and
 * the panes within a quarter. */
#define REST_FACTOR 5
#define MIN_REST_MS 200

typedef struct
{
  SlOpening *opening;
  gint64 milliseconds;
} Growing;

static gint64
read_processor_clock (void)
{
  struct timespec time;

  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &time);
  return time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static void
read_again (gpointer data, SlJob *job, GError **error)
{
  Growing *growing = data;
  gint64 start = read_processor_clock ();

  sl_opening_run (growing->opening, job, error);
  growing->milliseconds = read_processor_clock () - start;
}

static void
growing_free (gpointer data)
{
  sl_opening_free (((Growing *) data)->opening);
  g_free (data);
}

static void
wake (gpointer data)
{
  SlTraceTab *self = data;

  self->resting = 0;
  sl_file_watch_check (self->watch);
}

static void
rest (SlTraceTab *self, gint64 milliseconds)
{
  self->resting = g_timeout_add_once (
      (guint) CLAMP (REST_FACTOR * milliseconds, MIN_REST_MS, G_MAXINT), wake, self);
}

/* A new trace would close the menu or the editor under the user's hands. */
static gboolean
is_popover_open (SlTraceTab *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  return focus != NULL && gtk_widget_get_mapped (focus) &&
         GTK_IS_POPOVER (gtk_widget_get_native (focus));
}

/* A file that was just emptied or replaced may hold nothing yet. */
static void
show_failure (SlTraceTab *self, const GError *error)
{
  g_autofree char *text =
      g_strjoin (" ", _ ("This is the file as it was last read."), error->message, NULL);

  sl_banner_show (self->rest_banner, text);
  if (g_error_matches (error, SL_ERROR, SL_ERROR_LIMIT))
    sl_trace_tab_set_following (self, FALSE);
}

static void
on_grown (SlTraceTab *self, const Growing *growing, const GError *error)
{
  const SlOpening *opening = growing->opening;

  rest (self, growing->milliseconds);
  if (sl_trace_tab_is_busy (self) || is_popover_open (self))
    return;
  g_free (self->stamp);
  self->stamp = g_strdup (opening->stamp != NULL ? opening->stamp : "");
  if (error != NULL)
    {
      show_failure (self, error);
      return;
    }
  if (sl_problems_get_length (sl_trace_get_problems (opening->trace)) !=
      sl_problems_get_length (sl_trace_get_problems (sl_trace_tab_get_trace (self))))
    sl_trace_tab_show_problems (self, opening->trace);
  sl_banner_show (self->rest_banner, NULL);
  self->is_file_replaced = FALSE;
  sl_trace_tab_adopt (self, opening, SL_GROWTH_TRAILS);
}

static void
on_file_seen (SlTraceTab *self)
{
  static const SlTaskType type = { read_again, (SlDoneFunc) on_grown, growing_free };
  const char *stamp = sl_file_watch_get_stamp (self->watch);
  Growing *growing;

  if (self->resting != 0 || self->growing != NULL || sl_trace_tab_is_busy (self) ||
      g_strcmp0 (stamp != NULL ? stamp : "", self->stamp) == 0 ||
      (stamp == NULL && self->view == NULL))
    return;
  if (is_popover_open (self))
    {
      rest (self, 0);
      return;
    }
  if (self->view == NULL)
    {
      rest (self, MIN_REST_MS);
      sl_trace_tab_reload (self);
      return;
    }
  growing = g_new (Growing, 1);
  *growing = (Growing){ sl_trace_tab_plan_opening (self), 0 };
  sl_task_start (&self->growing, self, &type, growing);
}

gboolean
sl_trace_tab_can_follow (SlTraceTab *self)
{
  return self->is_following || (self->stamp != NULL && !sl_trace_tab_is_modified (self) &&
                                (self->view == NULL || sl_trace_tab_is_whole (self)));
}

gboolean
sl_trace_tab_is_following (SlTraceTab *self)
{
  return self->is_following;
}

/* What was read as a finished file is read again, since a cut there is no damage now. */
void
sl_trace_tab_set_following (SlTraceTab *self, gboolean follows)
{
  if (self->is_following == follows)
    return;
  self->is_following = follows;
  sl_task_abandon (&self->growing);
  g_clear_handle_id (&self->resting, g_source_remove);
  if (follows && self->stamp != NULL)
    *self->stamp = '\0';
  sl_file_watch_divert (self->watch, follows ? G_CALLBACK (on_file_seen) : NULL, self);
  if (follows && self->view == NULL)
    {
      sl_task_abandon (&self->job);
      sl_trace_tab_reload (self);
    }
  g_signal_emit_by_name (self, "changed");
}

#include <glib/gi18n.h>

#include "app/tabs/sl-trace-tab-private.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-error.h"
#include "views/sl-view-loading.h"

/* Reads a tab's file: a large one in steps, each of which is shown. */

/* What the header bar, the tabs, the overview, the ruler and the strip of panes take of a window.
 */
#define HEIGHT_AROUND_LANES 200

static void
keep_options (SlTraceTab *self, const SlOpening *opening)
{
  sl_read_options_clear (&self->options);
  sl_read_options_copy (&self->options, &opening->options);
}

static const char *
get_error_title (SlTraceTab *self, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return _ ("Loading Was Cancelled");
  if (error->domain == SL_VIEW_ERROR)
    return _ ("Cannot Find the Trace");
  return self->is_following ? _ ("Waiting for the Trace") : _ ("Cannot Open This File");
}

static void
show_error (SlTraceTab *self, const GError *error)
{
  gboolean cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autofree char *markup = sl_error_dup_markup (error);

  if (error->domain != SL_VIEW_ERROR)
    g_ptr_array_set_size (self->found, 0);
  if (cancelled || error->domain == SL_VIEW_ERROR ||
      g_error_matches (error, SL_ERROR, SL_ERROR_LIMIT))
    sl_trace_tab_set_following (self, FALSE);
  adw_status_page_set_title (self->error_page, get_error_title (self, error));
  adw_status_page_set_icon_name (self->error_page, self->is_following ? "content-loading-symbolic"
                                                                      : "dialog-warning-symbolic");
  adw_status_page_set_description (self->error_page, cancelled ? NULL : markup);
  gtk_stack_set_visible_child_name (self->stack, "error");
  g_signal_emit_by_name (self, "changed");
  g_signal_emit_by_name (self, "failed", error);
}

static void
stay_early (SlTraceTab *self, const GError *error)
{
  gboolean cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autofree char *text = g_strjoin (" ", _ ("This is only the start of the file."),
                                     cancelled ? NULL : error->message, NULL);

  sl_trace_tab_set_following (self, FALSE);
  sl_banner_show (self->rest_banner, text);
  g_signal_emit_by_name (self, "changed");
}

static void
make_workspace (SlTraceTab *self, const SlOpening *opening)
{
  gboolean had_focus =
      (gtk_widget_get_state_flags (GTK_WIDGET (self)) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0;
  SlWorkspace *old = self->workspace;

  g_clear_object (&self->keeper);
  g_clear_object (&self->view);
  self->view = sl_keeper_restore_view (opening);
  self->workspace = sl_workspace_new (self->view, self->arrangement);
  keep_options (self, opening);
  gtk_box_insert_child_after (self->content, GTK_WIDGET (self->workspace),
                              GTK_WIDGET (self->task_bar));
  sl_workspace_restore_pane (self->workspace, opening->state->pane);
  self->keeper = sl_keeper_new (self->view, self->workspace);
  gtk_stack_set_visible_child_name (self->stack, "trace");
  if (old != NULL && had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self->workspace));
  if (old != NULL)
    gtk_box_remove (self->content, GTK_WIDGET (old));
}

void
sl_trace_tab_adopt (SlTraceTab *self, const SlOpening *opening, SlGrowth growth)
{
  sl_keeper_note_opened (self->keeper, opening);
  g_ptr_array_set_size (self->history, 0);
  g_ptr_array_set_size (self->undone, 0);
  g_ptr_array_add (self->history, g_object_ref (opening->trace));
  g_hash_table_remove_all (self->copies);
  if (!self->is_file_replaced)
    g_hash_table_insert (self->copies, g_object_ref (self->file), g_object_ref (opening->trace));
  sl_view_grow_trace (self->view, opening->trace, growth);
  g_signal_emit_by_name (self, "changed");
}

/* An early picture that nobody has touched gives way to what would have been shown without it. */
static void
show_opening (SlTraceTab *self, const SlOpening *opening)
{
  gboolean was_early = self->n_early_bytes > 0;
  gboolean holds = was_early && sl_keeper_is_touched (self->keeper);
  gboolean is_whole = opening->n_early_bytes == 0;

  self->n_early_bytes = opening->n_early_bytes;
  if (self->view == NULL || (was_early && is_whole && !holds))
    make_workspace (self, opening);
  else if (!was_early)
    sl_keeper_add_notes (self->keeper, opening->state);
  if (is_whole)
    {
      sl_banner_show (self->view_banner, opening->notices->len > 0 ? opening->notices->str : NULL);
      sl_trace_tab_show_problems (self, opening->trace);
    }
  sl_trace_tab_adopt (self, opening, holds ? SL_GROWTH_HOLDS : SL_GROWTH_FITS);
  if (!was_early)
    g_signal_emit_by_name (self, "loaded");
}

static void read_file (SlTraceTab *self, gboolean may_be_early, guint64 n_early_bytes);

/* The start of a file may be nothing that can be shown. */
static void
on_read (SlTraceTab *self, const SlOpening *opening, const GError *error)
{
  gboolean goes_on =
      opening->n_early_bytes > 0 && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  g_free (self->stamp);
  self->stamp = g_strdup (opening->stamp);
  if (error == NULL)
    show_opening (self, opening);
  if (goes_on)
    read_file (self, TRUE, opening->n_early_bytes);
  else if (error != NULL && self->view == NULL)
    {
      keep_options (self, opening);
      show_error (self, error);
    }
  else if (error != NULL && self->n_early_bytes > 0)
    stay_early (self, error);
  else if (error != NULL)
    sl_widget_report (self, _ ("Could Not Reload"), error);
  if (self->is_following && self->view != NULL && self->stamp == NULL)
    {
      sl_trace_tab_set_following (self, FALSE);
      sl_widget_toast (self, _ ("Only a file that holds a trace can be followed"));
    }
  if (self->is_following)
    sl_file_watch_check (self->watch);
}

SlOpening *
sl_trace_tab_plan_opening (SlTraceTab *self)
{
  SlOpening *opening =
      sl_opening_new (self->file, sl_arrangement_get_color_book (self->arrangement));
  int height;

  g_object_get (self->arrangement, "window-height", &height, NULL);
  opening->height = MAX (height - HEIGHT_AROUND_LANES, HEIGHT_AROUND_LANES);
  opening->is_first = !sl_trace_tab_is_whole (self);
  opening->is_followed = self->is_following;
  opening->has_options = self->has_options;
  sl_read_options_copy (&opening->options, &self->options);
  for (guint i = 0; i < self->found->len; i++)
    g_ptr_array_add (opening->found, g_strdup (self->found->pdata[i]));
  return opening;
}

static void
open_file (gpointer opening, SlJob *job, GError **error)
{
  sl_opening_run (opening, job, error);
}

static void
read_file (SlTraceTab *self, gboolean may_be_early, guint64 n_early_bytes)
{
  static const SlTaskType type = { open_file, (SlDoneFunc) on_read,
                                   (GDestroyNotify) sl_opening_free };
  g_autofree char *title = sl_trace_tab_dup_title (self);
  g_autofree char *activity = self->n_early_bytes > 0
                                  ? g_strdup (_ ("Reading the rest. Saving waits for the whole"))
                                  : g_strdup_printf (_ ("Reading %s…"), title);
  SlOpening *opening = sl_trace_tab_plan_opening (self);

  opening->noted = self->keeper != NULL ? sl_keeper_dup_noted (self->keeper, self->file) : NULL;
  opening->may_be_early = may_be_early;
  opening->n_early_bytes = n_early_bytes;
  if (sl_trace_tab_start_task (self, activity, &type, opening))
    self->is_file_replaced = FALSE;
  g_signal_emit_by_name (self, "changed");
}

void
sl_trace_tab_reload (SlTraceTab *self)
{
  if (self->view == NULL)
    gtk_stack_set_visible_child_name (self->stack, "loading");
  if (!sl_trace_tab_is_busy (self))
    sl_file_watch_accept (self->watch);
  sl_task_abandon (&self->growing);
  sl_banner_show (self->rest_banner, NULL);
  read_file (self, self->view == NULL, 0);
}

void
sl_trace_tab_locate (SlTraceTab *self, GFile *file)
{
  if (g_file_peek_path (file) != NULL)
    g_ptr_array_add (self->found, g_file_get_path (file));
  sl_trace_tab_reload (self);
}

#include "app/desktop/sl-desktop.h"
#include "app/desktop/sl-drop-sheet.h"
#include "app/dialogs/sl-combine-dialog.h"
#include "app/dialogs/sl-merge-dialog.h"
#include "readers/snapdragon/sl-readings.h"

typedef struct
{
  SlJob *job;
  GListModel *files;
  GFile *only_file;
  SlTraceTab *tab; /* the one with a trace that it fell on, if any */
  gboolean adds;
  gboolean has_counters;
} Drop;

static void
drop_free (gpointer data)
{
  Drop *drop = data;

  g_clear_object (&drop->job);
  g_clear_object (&drop->only_file);
  g_clear_weak_pointer (&drop->tab);
  g_object_unref (drop->files);
  g_free (drop);
}

static void
examine (gpointer data, SlJob *job, GError **error)
{
  Drop *drop = data;

  drop->has_counters = drop->only_file != NULL && sl_readings_detect (drop->only_file, job);
}

static void
deliver (gpointer window, gpointer data, const GError *error)
{
  const Drop *drop = data;
  gboolean is_on_trace;

  if (!gtk_widget_get_visible (window))
    return;
  is_on_trace = drop->tab != NULL && drop->tab == sl_window_get_trace_tab (window);
  if (is_on_trace && drop->has_counters)
    sl_merge_dialog_present (drop->tab, drop->only_file);
  else if (is_on_trace && drop->adds)
    sl_combine_dialog_present (drop->tab, drop->files);
  else
    for (guint i = 0; i < g_list_model_get_n_items (drop->files); i++)
      {
        g_autoptr (GFile) file = g_list_model_get_item (drop->files, i);

        sl_window_open (window, file, NULL);
      }
}

static SlWindow *
get_window (SlDropSheet *sheet)
{
  return SL_WINDOW (gtk_widget_get_root (GTK_WIDGET (sheet)));
}

static GListModel *
list_files (const GSList *files)
{
  GListStore *store = g_list_store_new (G_TYPE_FILE);

  for (; files != NULL; files = files->next)
    g_list_store_append (store, files->data);
  return G_LIST_MODEL (store);
}

static void
on_leave (SlDropSheet *sheet)
{
  gtk_widget_set_visible (GTK_WIDGET (sheet), FALSE);
}

static gboolean
on_drop (SlDropSheet *sheet, const GValue *value)
{
  static const SlTaskType type = { examine, deliver, drop_free };
  SlWindow *window = get_window (sheet);
  Drop *drop = g_new0 (Drop, 1);

  on_leave (sheet);
  drop->files = list_files (g_value_get_boxed (value));
  drop->adds = sl_drop_sheet_is_adding (sheet);
  if (sl_window_get_view (window) != NULL)
    g_set_weak_pointer (&drop->tab, sl_window_get_trace_tab (window));
  if (drop->tab != NULL && g_list_model_get_n_items (drop->files) == 1)
    drop->only_file = g_list_model_get_item (drop->files, 0);
  sl_task_start (&drop->job, window, &type, drop);
  gtk_window_present (GTK_WINDOW (window));
  return TRUE;
}

static GdkDragAction
on_motion (SlDropSheet *sheet, double x, double y)
{
  sl_drop_sheet_show (sheet, sl_window_get_view (get_window (sheet)) != NULL, y);
  return GDK_ACTION_COPY;
}

void
sl_drop_attach (SlWindow *window)
{
  GtkOverlay *overlay = sl_window_get_overlay (window);
  SlDropSheet *sheet = sl_drop_sheet_new ();
  GtkEventController *target =
      GTK_EVENT_CONTROLLER (gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY));

  /* Ahead of text entries, which would take the file's name. */
  gtk_event_controller_set_propagation_phase (target, GTK_PHASE_CAPTURE);
  g_signal_connect_object (target, "enter", G_CALLBACK (on_motion), sheet, G_CONNECT_SWAPPED);
  g_signal_connect_object (target, "motion", G_CALLBACK (on_motion), sheet, G_CONNECT_SWAPPED);
  g_signal_connect_object (target, "leave", G_CALLBACK (on_leave), sheet, G_CONNECT_SWAPPED);
  g_signal_connect_object (target, "drop", G_CALLBACK (on_drop), sheet, G_CONNECT_SWAPPED);
  gtk_overlay_add_overlay (overlay, GTK_WIDGET (sheet));
  gtk_widget_add_controller (GTK_WIDGET (overlay), target);
}

#include "app/saving/sl-save-task.h"

#include <glib/gi18n.h>

#include "app/desktop/sl-file-watch.h"
#include "app/widgets/sl-files.h"
#include "app/widgets/sl-widgets.h"
#include "export/sl-save.h"

#define REQUEST_KEY "sl-save-request"
#define RUNNING_KEY "sl-save-running"
#define MAX_WARNINGS_SHOWN 5

typedef struct
{
  SlSaveRequest request;
  SlTrace *trace;
  SlRange range;
  SlLaneSet *lanes;
  char *path;
  char *name;
  gboolean is_unconfirmed; /* the file dialog did not ask about replacing this path */
  SlProblems *warnings;
} Saving;

static void
saving_free (gpointer data)
{
  Saving *saving = data;

  g_object_unref (saving->trace);
  g_clear_pointer (&saving->lanes, g_hash_table_unref);
  sl_problems_free (saving->warnings);
  g_free (saving->path);
  g_free (saving->name);
  g_free (saving);
}

static void
save (gpointer data, SlJob *job, GError **error)
{
  Saving *saving = data;

  if (saving->path == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("%s: choose a folder on this computer"), saving->name);
  else if (saving->is_unconfirmed && g_file_test (saving->path, G_FILE_TEST_EXISTS))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                 _ ("%s: it exists already. To replace it, choose it by its full name"),
                 saving->name);
  else if (saving->request.scope == SL_SAVE_WHOLE)
    sl_save (saving->trace, saving->path, saving->warnings, job, error);
  else
    sl_save_range (saving->trace, saving->range, saving->lanes, saving->path, saving->warnings, job,
                   error);
}

static void
show_warnings (SlPage *page, const Saving *saving)
{
  g_autoptr (GString) body = g_string_new (NULL);
  guint count = sl_problems_get_length (saving->warnings);
  GtkWidget *dialog;

  for (guint i = 0; i < MIN (count, MAX_WARNINGS_SHOWN); i++)
    {
      g_autofree char *line = sl_problem_to_string (sl_problems_get (saving->warnings, i));

      g_string_append_printf (body, "%s%s", i > 0 ? "\n\n" : "", line);
    }
  g_string_append (body, count > MAX_WARNINGS_SHOWN ? "\n\n…" : "");
  dialog = adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (page))),
                                   _ ("Saved With Warnings"), body->str);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  if (saving->request.saved != NULL)
    g_signal_connect_object (dialog, "response", G_CALLBACK (saving->request.saved), page,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_saved (gpointer page, gpointer data, const GError *error)
{
  const Saving *saving = data;
  g_autofree char *message = g_strdup_printf (_ ("Saved %s"), saving->name);

  g_object_set_data (page, RUNNING_KEY, NULL);
  if (gtk_widget_get_root (page) == NULL)
    return;
  if (error != NULL)
    {
      sl_widget_report (page, _ ("Could Not Save"), error);
      return;
    }
  if (saving->request.scope == SL_SAVE_WHOLE)
    sl_page_mark_saved (page, saving->trace);
  sl_file_watch_note_saved (page, saving->path);
  sl_widget_toast (page, message);
  if (sl_problems_get_length (saving->warnings) > 0)
    show_warnings (page, saving);
  else if (saving->request.saved != NULL)
    saving->request.saved (page);
}

static void
set_destination (Saving *saving, GFile *file)
{
  g_autofree char *name = sl_file_dup_title (file);
  const char *ending = strchr (name, '.') == NULL ? saving->request.extension : "";

  saving->is_unconfirmed = *ending != '\0';
  saving->name = g_strconcat (name, ending, NULL);
  if (g_file_peek_path (file) != NULL)
    saving->path = g_strconcat (g_file_peek_path (file), ending, NULL);
}

void
sl_save_task_start (SlPage *page, const SlSaveRequest *request, GFile *file)
{
  static const SlTaskType type = { save, on_saved, saving_free };
  SlView *view = sl_page_get_view (page);
  Saving *saving = g_new0 (Saving, 1);
  g_autofree char *activity = NULL;

  saving->request = *request;
  saving->trace = g_object_ref (saving->request.scope == SL_SAVE_WHOLE ? sl_page_get_trace (page)
                                                                       : sl_view_get_trace (view));
  saving->range = sl_view_get_range (view);
  if (saving->request.scope == SL_SAVE_RANGE_OF_SHOWN_LANES)
    saving->lanes = sl_layout_dup_lanes (&sl_view_get_chart (view)->layout);
  saving->warnings = sl_problems_new ();
  set_destination (saving, file);
  activity = g_strdup_printf (_ ("Saving %s…"), saving->name);
  if (sl_page_start_task (page, activity, &type, saving))
    g_object_set_data (G_OBJECT (page), RUNNING_KEY, page);
}

static void
on_chosen (gpointer page, GListModel *files)
{
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);

  sl_save_task_start (page, g_object_get_data (page, REQUEST_KEY), file);
}

void
sl_save_task_begin (SlPage *page, const SlSaveRequest *request)
{
  gboolean is_whole = request->scope == SL_SAVE_WHOLE;
  g_autofree char *title = sl_page_dup_title (page);
  /* Translators: it is added to a file's name, as in trace-range.json. */
  g_autofree char *ending = g_strconcat (is_whole ? "" : _ ("-range"), request->extension, NULL);
  g_autofree char *name = sl_suggest_file_name (title, ending);
  SlFileChoice choice = { is_whole ? _ ("Save Trace") : _ ("Save Range"),
                          GTK_FILE_CHOOSER_ACTION_SAVE, .suggested_name = name,
                          .beside = sl_page_get_file (page) };

  g_object_set_data_full (G_OBJECT (page), REQUEST_KEY, g_memdup2 (request, sizeof *request),
                          g_free);
  sl_widget_choose_files (page, &choice, on_chosen);
}

gboolean
sl_save_task_is_running (SlPage *page)
{
  return g_object_get_data (G_OBJECT (page), RUNNING_KEY) != NULL;
}

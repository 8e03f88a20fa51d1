#include "app/saving/sl-save-task.h"

#include <glib/gi18n.h>

#include "app/panes/sl-pane.h"
#include "app/saving/sl-write-task.h"
#include "app/widgets/sl-files.h"
#include "app/widgets/sl-widgets.h"
#include "export/sl-save.h"

#define MAX_WARNINGS_SHOWN 5

typedef struct
{
  SlSaveRequest request;
  SlTrace *trace;
  SlHeldScope held; /* unless the whole is saved */
  SlViewState *view;
  char *copy;
  gboolean is_confirmed;
  SlSaveLoss loss;
  SlProblems *warnings;
} Saving;

static void
saving_free (gpointer data)
{
  Saving *saving = data;

  g_object_unref (saving->trace);
  sl_held_scope_clear (&saving->held);
  sl_view_state_free (saving->view);
  g_free (saving->copy);
  sl_problems_free (saving->warnings);
  g_free (saving);
}

static void
save (gpointer data, const char *path, SlJob *job, GError **error)
{
  Saving *saving = data;
  SlSaveOptions options = { .scope =
                                saving->request.scope != SL_SAVE_WHOLE ? &saving->held.scope : NULL,
                            .kind = saving->request.extension,
                            .view = saving->view,
                            .copy = saving->copy };

  saving->loss =
      saving->is_confirmed ? SL_LOSES_NOTHING : sl_save_find_loss (path, options.kind, job);
  if (saving->loss != SL_LOSES_NOTHING)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS, path);
  else
    sl_save (saving->trace, &options, path, saving->warnings, job, error);
}

static void
show_warnings (SlTraceTab *tab, const Saving *saving)
{
  g_autoptr (GString) body = g_string_new (NULL);
  guint count = sl_problems_get_length (saving->warnings);
  AdwMessageDialog *dialog;

  for (guint i = 0; i < MIN (count, MAX_WARNINGS_SHOWN); i++)
    {
      g_autofree char *line = sl_problem_to_string (sl_problems_get (saving->warnings, i));

      g_string_append_printf (body, "%s%s", i > 0 ? "\n\n" : "", line);
    }
  g_string_append (body, count > MAX_WARNINGS_SHOWN ? "\n\n…" : "");
  dialog = sl_message_dialog_new (tab, _ ("Saved With Warnings"), body->str);
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  if (saving->request.saved != NULL)
    g_signal_connect_object (dialog, "response", G_CALLBACK (saving->request.saved), tab,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void start (SlTraceTab *tab,
                   const SlSaveRequest *request,
                   GFile *file,
                   gboolean is_confirmed);

typedef struct
{
  SlTraceTab *tab;
  SlSaveRequest request;
  GFile *file;
} Question;

static void
question_free (gpointer data, GClosure *closure)
{
  g_object_unref (((Question *) data)->file);
  g_free (data);
}

static void
replace_file (const Question *question)
{
  if (sl_trace_tab_get_trace (question->tab) != NULL)
    start (question->tab, &question->request, question->file, TRUE);
}

static const char *
describe_loss (SlSaveLoss loss)
{
  if (loss == SL_LOSES_VIEWER)
    return _ ("“%s” is a web page that another program made. If you save over it, its trace viewer "
              "is lost.");
  if (loss == SL_LOSES_TRACE)
    return _ (
        "“%s” is not a saved view. If you save over it, it is lost, since a view holds no trace.");
  if (loss == SL_LOSES_NOTES)
    return _ ("“%s” is a saved view. If you save over it, the view is lost.");
  return _ ("“%s” is a table or an archive. If you save over it, it is lost, and only the trace "
            "remains.");
}

static void
ask_about_loss (SlTraceTab *tab, const SlSaveRequest *request, GFile *file, SlSaveLoss loss)
{
  g_autofree char *name = sl_file_dup_title (file);
  Question question = { tab, *request, g_object_ref (file) };
  GClosure *replace = g_cclosure_new_swap (G_CALLBACK (replace_file),
                                           g_memdup2 (&question, sizeof question), question_free);
  AdwMessageDialog *dialog =
      sl_message_dialog_new (tab,
                             loss == SL_LOSES_VIEWER ? _ ("Remove the Page’s Viewer?")
                                                     : _ ("Replace a File of Another Format?"),
                             NULL);

  adw_message_dialog_format_body (dialog, describe_loss (loss), name);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "replace", _ ("_Replace"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "cancel");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_object_watch_closure (G_OBJECT (tab), replace);
  g_signal_connect_closure (dialog, "response::replace", replace, FALSE);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
announce (SlTraceTab *tab, const Saving *saving, GFile *file)
{
  g_autofree char *name = sl_file_dup_title (file);
  g_autofree char *message = g_strdup_printf (_ ("Saved %s"), name);

  sl_trace_tab_note_saved (tab, file, saving->request.scope == SL_SAVE_WHOLE ? saving->trace : NULL,
                           sl_save_makes_page (name) ||
                               sl_save_makes_view (name, saving->request.extension));
  sl_widget_toast (tab, message);
  if (sl_problems_get_length (saving->warnings) > 0)
    show_warnings (tab, saving);
  else if (saving->request.saved != NULL)
    saving->request.saved (tab);
}

static void
on_saved (gpointer tab, gpointer data, GFile *file, const GError *error)
{
  const Saving *saving = data;

  if (saving->loss != SL_LOSES_NOTHING)
    ask_about_loss (tab, &saving->request, file, saving->loss);
  else if (error != NULL)
    sl_widget_report (tab, _ ("Could Not Save"), error);
  else
    announce (tab, saving, file);
}

static void
start (SlTraceTab *tab, const SlSaveRequest *request, GFile *file, gboolean is_confirmed)
{
  static const SlWriteType type = { SL_WRITES_TRACE, save, on_saved, saving_free };
  SlView *view = sl_trace_tab_get_view (tab);
  Saving *saving = g_new0 (Saving, 1);

  saving->request = *request;
  saving->is_confirmed = is_confirmed;
  saving->trace =
      g_object_ref (saving->request.scope == SL_SAVE_WHOLE ? sl_trace_tab_get_trace (tab)
                                                           : sl_view_get_trace (view));
  saving->view = sl_trace_tab_dup_state (tab, saving->trace);
  saving->copy = g_strdup (sl_trace_tab_find_copy (tab));
  if (saving->request.scope != SL_SAVE_WHOLE)
    saving->held = sl_held_scope_of (view);
  if (saving->request.scope == SL_SAVE_RANGE)
    saving->held.scope.lanes = NULL;
  saving->warnings = sl_problems_new ();
  sl_write_task_start (tab, file, &type, saving);
}

void
sl_save_task_start (SlTraceTab *tab, const SlSaveRequest *request, GFile *file)
{
  start (tab, request, file, FALSE);
}

static void
on_chosen (gpointer tab, GListModel *files, gpointer data)
{
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);

  sl_save_task_start (tab, data, file);
}

void
sl_save_task_begin (SlTraceTab *tab, const SlSaveRequest *request)
{
  gboolean is_whole = request->scope == SL_SAVE_WHOLE;
  const char *whole_title =
      g_str_equal (request->extension, SL_VIEW_EXTENSION) ? _ ("Save View") : _ ("Save Trace");
  g_autofree char *title = sl_trace_tab_dup_title (tab);
  gboolean is_filtered = sl_view_get_scope (sl_trace_tab_get_view (tab)).items != NULL;
  /* Translators: it is added to a file's name, as in trace-range.json. */
  const char *part = is_filtered ? _ ("-matches") : _ ("-range");
  const char *part_title = is_filtered ? _ ("Save Only the Matches") : _ ("Save Range");
  /* Translators: it is added to the name of a file that is still being written. */
  const char *whole =
      sl_trace_tab_is_following (tab) && !g_str_equal (request->extension, SL_VIEW_EXTENSION)
          ? _ ("-so-far")
          : "";
  g_autofree char *ending = g_strconcat (is_whole ? whole : part, request->extension, NULL);
  g_autofree char *name = sl_suggest_file_name (title, ending);
  SlFileChoice choice = { is_whole ? whole_title : part_title,
                          GTK_FILE_CHOOSER_ACTION_SAVE,
                          .suggested_name = name,
                          .beside = sl_trace_tab_get_file (tab),
                          .data = g_memdup2 (request, sizeof *request),
                          .free_data = g_free };

  sl_widget_choose_files (GTK_WIDGET (tab), &choice, on_chosen);
}

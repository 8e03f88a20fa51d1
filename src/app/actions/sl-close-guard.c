#include <glib/gi18n.h>

#include "app/actions/sl-actions.h"
#include "app/saving/sl-save-task.h"
#include "app/saving/sl-write-task.h"
#include "app/widgets/sl-widgets.h"

/* Closing a tab or the window is refused while that would lose work. Once the user has settled one
 * tab, it is closed, and then the window is asked to close again. */

static gboolean
has_work_at_risk (AdwTabPage *page)
{
  gpointer tab = adw_tab_page_get_child (page);

  return SL_IS_TRACE_TAB (tab) && sl_trace_tab_get_closing (tab) != SL_CLOSING_ALLOWED &&
         (sl_trace_tab_is_modified (tab) || sl_write_task_get_running (tab) != NULL);
}

static void
close_tab (SlTraceTab *tab)
{
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (tab));
  AdwTabView *tabs;

  if (window == NULL)
    return;
  tabs = sl_window_get_tabs (SL_WINDOW (window));
  adw_tab_view_close_page (tabs, adw_tab_view_get_page (tabs, GTK_WIDGET (tab)));
}

static void
close_tab_and_window (SlTraceTab *tab)
{
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (tab));

  close_tab (tab);
  if (window != NULL)
    gtk_window_close (GTK_WINDOW (window));
}

/* "stop" gives up only the file being written. If that has meanwhile replaced the tab's own, the
 * tab is refused again, with the other question. */
static void
follow_answer (SlTraceTab *tab, const char *response, void (*close) (SlTraceTab *tab))
{
  gboolean stops = g_str_equal (response, "stop");
  gboolean discards = g_str_equal (response, "discard");
  gboolean is_allowed = discards || (stops && !sl_trace_tab_is_modified (tab));

  sl_trace_tab_set_closing (tab, is_allowed ? SL_CLOSING_ALLOWED : SL_CLOSING_UNASKED);
  if (discards || stops)
    close (tab);
  else if (g_str_equal (response, "save"))
    sl_save_task_begin (tab, &(SlSaveRequest){ .extension = ".json", .saved = close });
}

static void
on_tab_answer (SlTraceTab *tab, const char *response)
{
  follow_answer (tab, response, close_tab);
}

static void
on_window_answer (SlTraceTab *tab, const char *response)
{
  follow_answer (tab, response, close_tab_and_window);
}

static void
add_destructive_response (AdwMessageDialog *dialog, const char *id, const char *label)
{
  adw_message_dialog_add_response (dialog, id, label);
  adw_message_dialog_set_response_appearance (dialog, id, ADW_RESPONSE_DESTRUCTIVE);
}

static char *
describe_changes (SlTraceTab *tab)
{
  g_autofree char *title = sl_trace_tab_dup_title (tab);

  return g_strdup_printf (_ ("“%s” has changes that will be lost unless they are saved."), title);
}

static void
word_stop_question (AdwMessageDialog *dialog, SlTraceTab *tab)
{
  gboolean is_saving = sl_write_task_get_running (tab)->kind == SL_WRITES_TRACE;
  g_autofree char *title = sl_trace_tab_dup_title (tab);
  g_autofree char *changes = describe_changes (tab);
  g_autoptr (GString) body = g_string_new (NULL);

  g_string_printf (
      body,
      is_saving ? _ ("“%s” is still being saved. If you close it now, no file is written.")
                : _ ("“%s” is still being exported. If you close it now, no file is written."),
      title);
  if (sl_trace_tab_is_modified (tab))
    {
      g_string_append_printf (body, "\n\n%s", changes);
      add_destructive_response (dialog, "discard", _ ("_Stop and Discard"));
    }
  else
    add_destructive_response (dialog, "stop", _ ("_Stop and Close"));
  adw_message_dialog_set_heading (dialog, is_saving ? _ ("Stop Saving?") : _ ("Stop Exporting?"));
  adw_message_dialog_set_body (dialog, body->str);
  adw_message_dialog_set_default_response (dialog, "cancel");
}

static void
word_save_question (AdwMessageDialog *dialog, SlTraceTab *tab)
{
  g_autofree char *changes = describe_changes (tab);

  adw_message_dialog_set_heading (dialog, _ ("Save Changes?"));
  adw_message_dialog_set_body (dialog, changes);
  add_destructive_response (dialog, "discard", _ ("_Discard"));
  adw_message_dialog_add_response (dialog, "save", _ ("_Save As…"));
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
}

static void
ask (SlWindow *window, AdwTabPage *page, GCallback on_answer)
{
  gpointer tab = adw_tab_page_get_child (page);
  AdwMessageDialog *dialog;

  if (sl_trace_tab_get_closing (tab) == SL_CLOSING_ASKED)
    return;
  dialog = sl_message_dialog_new (window, NULL, NULL);
  sl_trace_tab_set_closing (tab, SL_CLOSING_ASKED);
  adw_tab_view_set_selected_page (sl_window_get_tabs (window), page);
  adw_message_dialog_add_response (dialog, "cancel", _ ("_Cancel"));
  if (sl_write_task_get_running (tab) != NULL)
    word_stop_question (dialog, tab);
  else
    word_save_question (dialog, tab);
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response", on_answer, tab, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static gboolean
on_close_page (SlWindow *window, AdwTabPage *page, AdwTabView *tabs)
{
  GtkPopover *popover = sl_widget_find_shown (adw_tab_page_get_child (page), GTK_TYPE_POPOVER);

  /* One that is removed while it is open keeps its grab, and the window takes no more input. */
  if (popover != NULL)
    gtk_popover_popdown (popover);
  if (!has_work_at_risk (page))
    return GDK_EVENT_PROPAGATE;
  adw_tab_view_close_page_finish (tabs, page, FALSE);
  ask (window, page, G_CALLBACK (on_tab_answer));
  return GDK_EVENT_STOP;
}

static gboolean
on_close_request (SlWindow *window)
{
  AdwTabView *tabs = sl_window_get_tabs (window);

  for (int i = 0; i < adw_tab_view_get_n_pages (tabs); i++)
    if (has_work_at_risk (adw_tab_view_get_nth_page (tabs, i)))
      {
        ask (window, adw_tab_view_get_nth_page (tabs, i), G_CALLBACK (on_window_answer));
        return GDK_EVENT_STOP;
      }
  return GDK_EVENT_PROPAGATE;
}

void
sl_close_guard_attach (SlWindow *window)
{
  g_signal_connect_object (sl_window_get_tabs (window), "close-page", G_CALLBACK (on_close_page),
                           window, G_CONNECT_SWAPPED);
  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), NULL);
}

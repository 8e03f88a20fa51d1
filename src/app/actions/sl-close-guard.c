#include <glib/gi18n.h>

#include "app/actions/sl-actions.h"
#include "app/saving/sl-save-task.h"

/* Closing a tab or the window is refused while that would lose work. Once the user has settled one
 * tab, it is closed, and then the window is asked to close again. */

#define RELEASED_KEY "sl-may-close"
#define QUESTION_KEY "sl-close-question"

static gboolean
has_work_at_risk (AdwTabPage *tab)
{
  gpointer page = adw_tab_page_get_child (tab);

  return SL_IS_PAGE (page) && g_object_get_data (page, RELEASED_KEY) == NULL &&
         (sl_page_is_modified (page) || sl_save_task_is_running (page));
}

static void
close_tab (SlPage *page)
{
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (page));
  AdwTabView *tabs;

  if (window == NULL)
    return;
  tabs = sl_window_get_tabs (SL_WINDOW (window));
  sl_page_cancel_task (page);
  g_object_set_data (G_OBJECT (page), RELEASED_KEY, page);
  adw_tab_view_close_page (tabs, adw_tab_view_get_page (tabs, GTK_WIDGET (page)));
}

static void
close_tab_and_window (SlPage *page)
{
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (page));

  close_tab (page);
  if (window != NULL)
    gtk_window_close (GTK_WINDOW (window));
}

static void
follow_answer (SlPage *page, const char *response, void (*close) (SlPage *page))
{
  g_object_set_data (G_OBJECT (page), QUESTION_KEY, NULL);
  if (g_str_equal (response, "discard"))
    close (page);
  else if (g_str_equal (response, "save"))
    sl_save_task_begin (page, &(SlSaveRequest){ .extension = ".json", .saved = close });
}

static void
on_tab_answer (SlPage *page, const char *response)
{
  follow_answer (page, response, close_tab);
}

static void
on_window_answer (SlPage *page, const char *response)
{
  follow_answer (page, response, close_tab_and_window);
}

static void
word_question (AdwMessageDialog *dialog, SlPage *page)
{
  g_autofree char *title = sl_page_dup_title (page);

  adw_message_dialog_add_response (dialog, "cancel", _ ("_Cancel"));
  if (sl_save_task_is_running (page))
    {
      adw_message_dialog_set_heading (dialog, _ ("Stop Saving?"));
      adw_message_dialog_format_body (
          dialog, _ ("“%s” is still being saved. If you close it now, no file is written."), title);
      adw_message_dialog_add_response (dialog, "discard", _ ("_Stop and Close"));
      adw_message_dialog_set_default_response (dialog, "cancel");
      return;
    }
  adw_message_dialog_set_heading (dialog, _ ("Save Changes?"));
  adw_message_dialog_format_body (
      dialog, _ ("“%s” has changes that will be lost unless they are saved."), title);
  adw_message_dialog_add_responses (dialog, "discard", _ ("_Discard"), "save", _ ("_Save As…"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
}

static void
ask (SlWindow *window, AdwTabPage *tab, GCallback on_answer)
{
  gpointer page = adw_tab_page_get_child (tab);
  AdwMessageDialog *dialog;

  if (g_object_get_data (page, QUESTION_KEY) != NULL)
    return;
  dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (window), NULL, NULL));
  g_object_set_data (page, QUESTION_KEY, dialog);
  adw_tab_view_set_selected_page (sl_window_get_tabs (window), tab);
  word_question (dialog, page);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response", on_answer, page, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static gboolean
on_close_page (SlWindow *window, AdwTabPage *tab, AdwTabView *tabs)
{
  if (!has_work_at_risk (tab))
    return GDK_EVENT_PROPAGATE;
  adw_tab_view_close_page_finish (tabs, tab, FALSE);
  ask (window, tab, G_CALLBACK (on_tab_answer));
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

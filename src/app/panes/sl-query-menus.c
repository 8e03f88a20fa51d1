#include "app/panes/sl-query-menus.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"
#include "sql/sl-query.h"

#define HISTORY_KEY "recent-queries"
#define MAX_REMEMBERED 20
#define MAX_REMEMBERED_SIZE 20000
#define MAX_LABEL_LENGTH 70

static void
add_query (GMenu *menu, const char *title, const char *sql)
{
  g_autofree char *brief = sl_shorten (title, MAX_LABEL_LENGTH);
  g_autoptr (GString) label = g_string_new (brief);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, "query.load", "s", sql);
  g_menu_append_item (menu, item);
}

char *
sl_query_example_dup_text (guint index)
{
  return g_strdup_printf ("-- %s\n%s", _ (sl_query_examples[index].title),
                          sl_query_examples[index].sql);
}

static void
list_examples (GtkMenuButton *button, gpointer view)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; sl_query_examples[i].title != NULL; i++)
    {
      g_autofree char *sql = sl_query_example_dup_text (i);

      if (sl_query_examples[i].suits == NULL ||
          sl_query_examples[i].suits (sl_view_get_trace (view)))
        add_query (menu, _ (sl_query_examples[i].title), sql);
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

GtkWidget *
sl_query_examples_button_new (SlView *view)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("Examples"), "has-frame", FALSE, NULL);

  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), list_examples,
                                         g_object_ref (view), g_object_unref);
  return button;
}

static void
list_history (GtkMenuButton *button, gpointer data)
{
  g_autoptr (GSettings) settings = g_settings_new (APP_ID);
  g_auto (GStrv) queries = g_settings_get_strv (settings, HISTORY_KEY);
  g_autoptr (GRegex) space = g_regex_new ("\\s+", 0, 0, NULL);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) end = g_menu_new ();

  for (char **sql = queries; *sql != NULL; sql++)
    {
      g_autofree char *line = g_regex_replace_literal (space, *sql, -1, 0, " ", 0, NULL);

      add_query (menu, line, *sql);
    }
  g_menu_append (end, *queries != NULL ? _ ("_Clear History") : _ ("No queries yet"),
                 *queries != NULL ? "query.forget" : "query.none");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (end));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

GtkWidget *
sl_query_history_button_new (void)
{
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name",
                                    "document-open-recent-symbolic", "has-frame", FALSE, NULL);

  sl_widget_set_tip (button, _ ("Earlier Queries"));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), list_history, NULL, NULL);
  return button;
}

void
sl_query_history_add (const char *sql)
{
  g_autoptr (GSettings) settings = g_settings_new (APP_ID);
  g_auto (GStrv) old = g_settings_get_strv (settings, HISTORY_KEY);
  const char *queries[MAX_REMEMBERED + 1] = { sql };
  gboolean history_is_on;

  g_object_get (gtk_settings_get_default (), "gtk-recent-files-enabled", &history_is_on, NULL);
  for (guint i = 0, count = 1; old[i] != NULL && count < MAX_REMEMBERED; i++)
    if (!g_str_equal (old[i], sql))
      queries[count++] = old[i];
  if (history_is_on && strlen (sql) <= MAX_REMEMBERED_SIZE)
    g_settings_set_strv (settings, HISTORY_KEY, queries);
}

void
sl_query_history_clear (void)
{
  g_autoptr (GSettings) settings = g_settings_new (APP_ID);

  g_settings_reset (settings, HISTORY_KEY);
}

#include "app/panes/sl-argument-menu.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-widgets.h"
#include "filter/sl-argument-path.h"

static void
add_item (GMenu *menu, const char *label, const char *action, const char *target)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, action, "s", target);
  g_menu_append_item (menu, item);
}

static GMenu *
add_section (GMenu *menu)
{
  g_autoptr (GMenu) section = g_menu_new ();

  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  return section;
}

static void
add_filters (GMenu *section, const char *path, const char *value)
{
  g_autoptr (GString) term = g_string_new ("-" SL_ARGUMENT_PREFIX);

  sl_term_quote (term, path);
  sl_term_quote (g_string_append_c (term, '='), value);
  add_item (section, _ ("Show _Only This Value"), "argument.keep", term->str + 1);
  add_item (section, _ ("_Hide This Value"), "argument.keep", term->str);
  add_item (section, _ ("H_ighlight This Value"), "argument.highlight", term->str + 1);
}

GMenuModel *
sl_argument_menu_new (const char *path, SlSlice value)
{
  g_autofree char *key = g_strconcat (SL_ARGUMENT_PREFIX, path, NULL);
  g_autofree char *written = sl_json_dup_text (value);
  g_autoptr (GString) text = g_string_new (NULL);
  GMenu *menu = g_menu_new ();
  GMenu *section;

  if (sl_argument_decode (value, text) != SL_DATUM_NONE)
    {
      add_filters (add_section (menu), path, text->str);
      section = add_section (menu);
      add_item (section, _ ("_Group by This Argument"), "argument.group", key);
      add_item (section, _ ("Colou_r by This Argument"), "argument.color", key);
    }
  add_item (add_section (menu), _ ("_Copy Value"), "argument.copy", written);
  return G_MENU_MODEL (menu);
}

static void
on_narrow (GSimpleAction *action, GVariant *term, gpointer view)
{
  sl_view_narrow (view, g_variant_get_string (term, NULL),
                  g_str_equal (g_action_get_name (G_ACTION (action)), "keep"));
}

static void
on_group (GSimpleAction *action, GVariant *key, gpointer view)
{
  sl_view_set_grouping (view, g_variant_get_string (key, NULL), NULL);
  sl_view_show_pane (view, "statistics");
}

static void
on_color (GSimpleAction *action, GVariant *key, gpointer view)
{
  sl_chart_settings_set_color_by (sl_view_get_settings (view), g_variant_get_string (key, NULL));
  sl_view_apply_settings (view);
}

static void
on_copy (GSimpleAction *action, GVariant *text, gpointer widget)
{
  sl_widget_copy_text (widget, g_variant_get_string (text, NULL));
}

void
sl_argument_menu_attach (GtkWidget *widget, SlView *view)
{
  static const GActionEntry entries[] = {
    { .name = "copy", .activate = on_copy, .parameter_type = "s" },
    { .name = "keep", .activate = on_narrow, .parameter_type = "s" },
    { .name = "highlight", .activate = on_narrow, .parameter_type = "s" },
    { .name = "group", .activate = on_group, .parameter_type = "s" },
    { .name = "color", .activate = on_color, .parameter_type = "s" },
  };
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (group), entries, 1, widget);
  g_action_map_add_action_entries (G_ACTION_MAP (group), entries + 1, G_N_ELEMENTS (entries) - 1,
                                   view);
  gtk_widget_insert_action_group (widget, "argument", G_ACTION_GROUP (group));
}

#include "app/panes/sl-legend.h"

#include <glib/gi18n.h>

#include "analysis/sl-search.h"
#include "app/panes/sl-legend-row.h"
#include "app/widgets/sl-row-list.h"
#include "app/widgets/sl-task.h"
#include "app/widgets/sl-widgets.h"

struct _SlLegend
{
  GtkBox parent_instance;

  SlView *view;
  GtkEditable *filter;
  SlRowList *rows;

  SlPalette *wanted; /* the chart's; the one on show may lag behind */
  SlPalette *palette;
  SlVector entries; /* pointers into it */
  SlJob *filtering;
};

G_DEFINE_FINAL_TYPE (SlLegend, sl_legend, GTK_TYPE_BOX)

typedef struct
{
  SlPalette *palette;
  SlQuery query;
  SlVector entries;
} Filtering;

static void
filter_entries (gpointer data, SlJob *job, GError **error)
{
  Filtering *filtering = data;
  g_autoptr (SlMatcher) matcher = sl_matcher_new (&filtering->query, error);
  guint count;
  const SlPaletteEntry *entries = sl_palette_get_entries (filtering->palette, &count);

  for (guint i = 0; matcher != NULL && i < count && !sl_job_is_cancelled (job); i++)
    if (sl_matcher_matches (matcher, entries[i].label))
      *sl_vector_push (&filtering->entries, gconstpointer) = &entries[i];
}

static void
filtering_free (gpointer data)
{
  Filtering *filtering = data;

  sl_palette_unref (filtering->palette);
  g_free (filtering->query.text);
  sl_vector_clear (&filtering->entries);
  g_free (filtering);
}

static void
show_entries (SlLegend *self, Filtering *filtering, const GError *error)
{
  SlVector old = self->entries;

  sl_row_list_reset (self->rows, 0);
  g_clear_pointer (&self->palette, sl_palette_unref);
  self->palette = sl_palette_ref (filtering->palette);
  self->entries = filtering->entries;
  filtering->entries = old;
  sl_row_list_reset (self->rows, (guint) self->entries.len);
}

static void
refilter (SlLegend *self)
{
  static const SlTaskType type = { filter_entries, (SlDoneFunc) show_entries, filtering_free };
  Filtering *filtering = g_new0 (Filtering, 1);

  filtering->palette = sl_palette_ref (self->wanted);
  filtering->query.text = g_strdup (gtk_editable_get_text (self->filter));
  sl_task_start (&self->filtering, self, &type, filtering);
}

static void
on_chart_changed (SlLegend *self)
{
  SlPalette *palette = sl_view_get_chart (self->view)->palette;

  if (palette == self->wanted)
    return;
  g_clear_pointer (&self->wanted, sl_palette_unref);
  self->wanted = sl_palette_ref (palette);
  refilter (self);
}

static void
on_color_by_chosen (SlLegend *self, GParamSpec *pspec, GtkDropDown *choice)
{
  SlChartSettings *settings = sl_view_get_settings (self->view);

  settings->color_by = gtk_drop_down_get_selected (choice);
  g_clear_pointer (&settings->hidden_labels, g_hash_table_unref);
  g_clear_pointer (&settings->highlighted_label, g_free);
  sl_view_apply_settings (self->view);
}

static const SlPaletteEntry *
get_entry (SlLegend *self, guint row)
{
  return sl_vector_at (&self->entries, gconstpointer, row);
}

static void
toggle_highlight (SlLegend *self, guint row)
{
  SlChartSettings *settings = sl_view_get_settings (self->view);
  const char *label = get_entry (self, row)->label;
  gboolean was_highlighted = g_strcmp0 (settings->highlighted_label, label) == 0;

  g_free (settings->highlighted_label);
  settings->highlighted_label = was_highlighted ? NULL : g_strdup (label);
  if (sl_chart_settings_is_label_hidden (settings, label))
    sl_chart_settings_hide_label (settings, label, FALSE);
  sl_view_apply_settings (self->view);
}

/* The focus is on the list's own row widget, around ours. */
static gboolean
hide_focused (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  GtkWidget *row = gtk_widget_get_first_child (gtk_root_get_focus (gtk_widget_get_root (widget)));

  if (!SL_IS_LEGEND_ROW (row))
    return GDK_EVENT_PROPAGATE;
  sl_legend_row_toggle_hidden (SL_LEGEND_ROW (row));
  return GDK_EVENT_STOP;
}

static void
set_up_row (SlLegend *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, sl_legend_row_new (self->view));
}

static void
bind_row (SlLegend *self, GtkListItem *item)
{
  sl_legend_row_show (SL_LEGEND_ROW (gtk_list_item_get_child (item)),
                      get_entry (self, gtk_list_item_get_position (item)));
}

static void
sl_legend_dispose (GObject *object)
{
  sl_task_abandon (&SL_LEGEND (object)->filtering);
  G_OBJECT_CLASS (sl_legend_parent_class)->dispose (object);
}

static void
sl_legend_finalize (GObject *object)
{
  SlLegend *self = SL_LEGEND (object);

  sl_vector_clear (&self->entries);
  g_clear_pointer (&self->palette, sl_palette_unref);
  sl_palette_unref (self->wanted);
  g_object_unref (self->view);
  G_OBJECT_CLASS (sl_legend_parent_class)->finalize (object);
}

static void
sl_legend_class_init (SlLegendClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_legend_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_legend_finalize;
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_h, 0, hide_focused, NULL);
}

static GtkWidget *
make_list (SlLegend *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkWidget *list;

  self->rows = sl_row_list_new ();
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_row), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_row), self);
  list = gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (self->rows))),
                            factory);
  gtk_list_view_set_single_click_activate (GTK_LIST_VIEW (list), TRUE);
  gtk_widget_add_css_class (list, "legend");
  sl_widget_set_name (list, _ ("Legend"));
  g_signal_connect_swapped (list, "activate", G_CALLBACK (toggle_highlight), self);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "vexpand", TRUE,
                       "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
}

static void
sl_legend_init (SlLegend *self)
{
  const char *kinds[] = { _ ("By name"), _ ("By category"), _ ("By lane"), NULL };
  GtkWidget *color_by = gtk_drop_down_new_from_strings (kinds);
  GtkWidget *top = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->filter = sl_filter_entry_new (_ ("Find in legend"), G_CALLBACK (refilter), self);
  sl_widget_set_tip (color_by, _ ("Colour By"));
  g_signal_connect_swapped (color_by, "notify::selected", G_CALLBACK (on_color_by_chosen), self);
  gtk_widget_add_css_class (top, "pane-bar");
  gtk_box_append (GTK_BOX (top), color_by);
  gtk_box_append (GTK_BOX (top), GTK_WIDGET (self->filter));
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "width-request", 150, NULL);
  gtk_box_append (GTK_BOX (self), top);
  gtk_box_append (GTK_BOX (self), make_list (self));
}

GtkWidget *
sl_legend_new (SlView *view)
{
  SlLegend *self = g_object_new (SL_TYPE_LEGEND, NULL);

  self->view = g_object_ref (view);
  sl_view_watch (view, "chart", G_CALLBACK (on_chart_changed), self);
  on_chart_changed (self);
  return GTK_WIDGET (self);
}

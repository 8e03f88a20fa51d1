#include "app/panes/sl-legend.h"

#include <glib/gi18n.h>

#include "app/panes/sl-key-chooser.h"
#include "app/panes/sl-legend-row.h"
#include "app/widgets/sl-mistake-mark.h"
#include "app/widgets/sl-row-list.h"
#include "app/widgets/sl-task.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-decimal.h"
#include "base/sl-strings.h"

/* Counting waits until the timeline has been still for this long, in milliseconds. */
#define PAUSE 120

enum
{
  RANK_BY_TIME,
  RANK_BY_COUNT,
};

struct _SlLegend
{
  GtkBox parent_instance;

  SlView *view;
  GtkBox *top;
  SlKeyChooser *color_by;
  GtkDropDown *rank_by;
  GtkEditable *filter;
  SlRowList *rows;
  SlChart *chart;  /* which the entries point into; the view's may be newer */
  GArray *entries; /* SlPaletteEntry */
  gboolean shows_counts;
  guint pausing;
  SlJob *ranking;
};

G_DEFINE_FINAL_TYPE (SlLegend, sl_legend, GTK_TYPE_BOX)

typedef struct
{
  SlChart *chart;
  SlRange range;
  SlSight sight;
  gboolean by_count;
  char *words;
  GArray *entries;
} Ranking;

static gboolean
accepts_label (const SlTerm *term, guint index, gconstpointer label)
{
  return sl_term_accepts_text (term, label);
}

/* A search also finds what is out of sight. */
static void
rank_entries (gpointer data, SlJob *job, GError **error)
{
  Ranking *ranking = data;
  g_autoptr (SlFilter) filter =
      sl_filter_parse_for (ranking->words, (const char *[]){ NULL }, error);
  g_autoptr (GArray) all = sl_chart_dup_legend_in_sight (
      ranking->chart, ranking->range, ranking->sight.first_track, ranking->sight.last_track,
      ranking->by_count, *ranking->words != '\0');
  SlPaletteEntry *entries = (gpointer) all->data;
  guint count = 0;

  for (guint i = 0; filter != NULL && i < all->len && !sl_job_is_cancelled (job); i++)
    if (sl_filter_passes (filter, accepts_label, entries[i].label))
      entries[count++] = entries[i];
  g_array_unref (ranking->entries);
  ranking->entries = g_array_set_size (g_steal_pointer (&all), count);
}

static void
ranking_free (gpointer data)
{
  Ranking *ranking = data;

  sl_chart_unref (ranking->chart);
  g_free (ranking->words);
  g_array_unref (ranking->entries);
  g_free (ranking);
}

static gboolean
is_on_show (SlLegend *self, const Ranking *ranking)
{
  if (self->chart == NULL || self->chart->palette != ranking->chart->palette ||
      self->entries->len != ranking->entries->len || self->shows_counts != ranking->by_count)
    return FALSE;
  for (guint i = 0; i < self->entries->len; i++)
    {
      const SlPaletteEntry *old = &g_array_index (self->entries, SlPaletteEntry, i);
      const SlPaletteEntry *fresh = &g_array_index (ranking->entries, SlPaletteEntry, i);

      if (old->key != fresh->key || old->count != fresh->count || old->total != fresh->total)
        return FALSE;
    }
  return TRUE;
}

/* New rows would take the focus and the scroll position away, so the same ones stay. */
static void
show_entries (SlLegend *self, Ranking *ranking, const GError *error)
{
  gboolean is_same = is_on_show (self, ranking);

  sl_entry_show_mistake (self->filter, error);
  if (!is_same)
    sl_row_list_reset (self->rows, 0);
  g_clear_pointer (&self->chart, sl_chart_unref);
  g_clear_pointer (&self->entries, g_array_unref);
  self->chart = sl_chart_ref (ranking->chart);
  self->entries = g_array_ref (ranking->entries);
  self->shows_counts = ranking->by_count;
  if (!is_same)
    sl_row_list_reset (self->rows, self->entries->len);
}

static void
rank (SlLegend *self)
{
  static const SlTaskType type = { rank_entries, (SlDoneFunc) show_entries, ranking_free };
  SlChart *chart = sl_view_get_chart (self->view);
  Ranking *ranking = g_new0 (Ranking, 1);

  sl_delay_abandon (&self->pausing);
  ranking->chart = sl_chart_ref (chart);
  ranking->range = sl_viewport_get_range (sl_view_get_viewport (self->view));
  ranking->sight = sl_view_get_sight (self->view);
  ranking->by_count = gtk_drop_down_get_selected (self->rank_by) == RANK_BY_COUNT;
  ranking->words = g_strdup (gtk_editable_get_text (self->filter));
  ranking->entries = g_array_new (FALSE, FALSE, sizeof (SlPaletteEntry));
  sl_task_start (&self->ranking, self, &type, ranking);
}

/* While it is hidden it counts nothing, unless to let go of a trace. */
static void
rank_soon (SlLegend *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    sl_delay_start (&self->pausing, self->chart != NULL ? PAUSE : 0, G_CALLBACK (rank), self);
}

static void
on_color_by_chosen (SlLegend *self)
{
  sl_chart_settings_set_color_by (sl_view_get_settings (self->view),
                                  sl_key_chooser_get_key (self->color_by));
  sl_view_apply_settings (self->view);
}

static void
show_color_by (SlLegend *self)
{
  sl_key_chooser_set_key (self->color_by,
                          sl_chart_settings_get_color_by (sl_view_get_settings (self->view)));
}

static const SlPaletteEntry *
get_entry (SlLegend *self, guint row)
{
  return &g_array_index (self->entries, SlPaletteEntry, row);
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

/* What takes no time shows how often it happens. */
static char *
dup_amount (SlLegend *self, const SlPaletteEntry *entry)
{
  SlTrace *trace = self->chart->trace;
  g_autofree char *count = sl_format_count (entry->count);
  SlTimeSum total = (SlTimeSum) entry->total;

  if (self->shows_counts || entry->count == 0)
    return g_strdup (entry->count > 0 ? count : "–");
  if (total == 0 || sl_trace_is_in_capture_order (trace))
    return g_strconcat (count, "×", NULL);

  /* The view's edges cut cycles, and 123.456 is misread beside 123,456. */
  if (sl_trace_get_axis (trace) == SL_AXIS_CYCLES && total > SL_TICKS_PER_CYCLE)
    total = sl_divide_rounded (total, SL_TICKS_PER_CYCLE) * SL_TICKS_PER_CYCLE;
  return sl_time_format_cell (sl_trace_get_axis (trace), total);
}

static void
bind_row (SlLegend *self, GtkListItem *item)
{
  const SlPaletteEntry *entry = get_entry (self, gtk_list_item_get_position (item));
  g_autofree char *amount = dup_amount (self, entry);

  sl_legend_row_show (SL_LEGEND_ROW (gtk_list_item_get_child (item)), entry, amount);
}

static void
sl_legend_dispose (GObject *object)
{
  sl_delay_abandon (&SL_LEGEND (object)->pausing);
  sl_task_abandon (&SL_LEGEND (object)->ranking);
  G_OBJECT_CLASS (sl_legend_parent_class)->dispose (object);
}

static void
sl_legend_finalize (GObject *object)
{
  SlLegend *self = SL_LEGEND (object);

  g_clear_pointer (&self->entries, g_array_unref);
  g_clear_pointer (&self->chart, sl_chart_unref);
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
  GtkWidget *list;

  self->rows = sl_row_list_new ();
  list = sl_row_list_make_view (self->rows, G_CALLBACK (set_up_row), G_CALLBACK (bind_row), self);
  gtk_widget_add_css_class (list, "legend");
  sl_widget_set_name (list, _ ("Legend"));
  g_signal_connect_swapped (list, "activate", G_CALLBACK (toggle_highlight), self);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "vexpand", TRUE,
                       "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
}

static void
sl_legend_init (SlLegend *self)
{
  const char *ranks[] = { _ ("Time in view"), _ ("Count in view"), NULL };
  GtkWidget *rank_by = gtk_drop_down_new_from_strings (ranks);
  GtkWidget *top = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->filter = sl_filter_entry_new (_ ("Find in legend"), G_CALLBACK (rank), self);
  self->top = GTK_BOX (top);
  self->rank_by = GTK_DROP_DOWN (rank_by);
  sl_widget_set_tip (rank_by, _ ("Rank By"));
  gtk_widget_set_halign (rank_by, GTK_ALIGN_END);
  gtk_widget_add_css_class (rank_by, "column-title");
  g_signal_connect_swapped (rank_by, "notify::selected", G_CALLBACK (rank), self);
  gtk_widget_add_css_class (top, "pane-bar");
  gtk_box_append (GTK_BOX (top), GTK_WIDGET (self->filter));
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "width-request", 150, NULL);
  gtk_box_append (GTK_BOX (self), top);
  gtk_box_append (GTK_BOX (self), rank_by);
  gtk_box_append (GTK_BOX (self), make_list (self));
}

GtkWidget *
sl_legend_new (SlView *view)
{
  SlLegend *self = g_object_new (SL_TYPE_LEGEND, NULL);

  self->view = g_object_ref (view);
  self->color_by = sl_key_chooser_new (view, _ ("Colour By"), NULL);
  gtk_box_prepend (self->top, GTK_WIDGET (self->color_by));
  show_color_by (self);
  g_signal_connect_swapped (self->color_by, "chosen", G_CALLBACK (on_color_by_chosen), self);
  g_signal_connect (self, "map", G_CALLBACK (rank_soon), NULL);
  sl_view_watch (view, "settings", G_CALLBACK (show_color_by), self);
  sl_view_watch (view, "trace", G_CALLBACK (rank), self);
  sl_view_watch (view, "chart", G_CALLBACK (rank_soon), self);
  sl_view_watch (view, "viewport", G_CALLBACK (rank_soon), self);
  sl_view_watch (view, "sight", G_CALLBACK (rank_soon), self);
  return GTK_WIDGET (self);
}

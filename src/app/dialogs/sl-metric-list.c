#include "app/dialogs/sl-metric-list.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-row-list.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

#define MAX_CHARACTERS 200

struct _SlMetricList
{
  GtkBox parent_instance;

  GtkCheckButton *all;
  SlRowList *rows;
  GHashTable *shown; /* from check button to list item, for those that have a row */
  gboolean is_filling;

  SlReadings *readings;
  guint n_metrics;
  gboolean *wanted;
  guint64 *counts;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (SlMetricList, sl_metric_list, GTK_TYPE_BOX)

static void
fill_row (SlMetricList *self, GtkListItem *item)
{
  guint index = gtk_list_item_get_position (item);
  const SlMetric *metric = sl_readings_get_metric (self->readings, index);
  GtkCheckButton *check = GTK_CHECK_BUTTON (gtk_list_item_get_child (item));
  GtkGrid *grid = GTK_GRID (gtk_check_button_get_child (check));
  g_autofree char *name = sl_shorten (metric->name, MAX_CHARACTERS);
  g_autofree char *process = sl_shorten (metric->process, MAX_CHARACTERS);
  g_autofree char *count = sl_format_count (self->counts[index]);
  g_autofree char *spoken = g_strconcat (name, ", ", process, NULL);

  gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (grid, 0, 0)), name);
  gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (grid, 0, 1)), process);
  gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (grid, 1, 0)), count);
  sl_widget_set_name (check, spoken);
  gtk_check_button_set_active (check, self->wanted[index]);
}

static void
refresh (SlMetricList *self)
{
  guint n_wanted = 0;
  GHashTableIter iter;
  gpointer item;

  for (guint i = 0; i < self->n_metrics; i++)
    n_wanted += self->wanted[i] != FALSE;
  self->is_filling = TRUE;
  gtk_check_button_set_active (self->all, n_wanted == self->n_metrics);
  gtk_check_button_set_inconsistent (self->all, n_wanted > 0 && n_wanted < self->n_metrics);
  for (g_hash_table_iter_init (&iter, self->shown); g_hash_table_iter_next (&iter, NULL, &item);)
    fill_row (self, item);
  self->is_filling = FALSE;
}

static void
on_toggled (SlMetricList *self, GtkCheckButton *check)
{
  GtkListItem *item = g_hash_table_lookup (self->shown, check);
  guint first = item != NULL ? gtk_list_item_get_position (item) : 0;

  if (self->is_filling)
    return;
  for (guint i = first; i < self->n_metrics && (item == NULL || i == first); i++)
    self->wanted[i] = gtk_check_button_get_active (check);
  refresh (self);
  g_signal_emit (self, changed_signal, 0);
}

static GtkWidget *
new_label (gboolean expands, const char *const *css_classes)
{
  return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", expands, "ellipsize",
                       expands ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, "css-classes",
                       css_classes, NULL);
}

static void
on_setup (SlMetricList *self, GtkListItem *item)
{
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "column-spacing", 12, "margin-start", 8, "margin-end", 6, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", grid, "margin-start", 6, NULL);

  gtk_grid_attach (grid, new_label (TRUE, (const char *[]){ NULL }), 0, 0, 1, 1);
  gtk_grid_attach (grid, new_label (TRUE, (const char *[]){ "caption", "dim-label", NULL }), 0, 1,
                   1, 1);
  gtk_grid_attach (grid, new_label (FALSE, (const char *[]){ "numeric", "dim-label", NULL }), 1, 0,
                   1, 2);
  g_signal_connect_object (check, "toggled", G_CALLBACK (on_toggled), self, G_CONNECT_SWAPPED);
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, check);
}

static void
on_bind (SlMetricList *self, GtkListItem *item)
{
  g_hash_table_insert (self->shown, gtk_list_item_get_child (item), item);
  self->is_filling = TRUE;
  fill_row (self, item);
  self->is_filling = FALSE;
}

static void
on_unbind (SlMetricList *self, GtkListItem *item)
{
  g_hash_table_remove (self->shown, gtk_list_item_get_child (item));
}

static void
clear_readings (SlMetricList *self)
{
  g_clear_pointer (&self->readings, sl_readings_unref);
  g_clear_pointer (&self->wanted, g_free);
  g_clear_pointer (&self->counts, g_free);
}

void
sl_metric_list_set_readings (SlMetricList *self, SlReadings *readings)
{
  sl_row_list_reset (self->rows, 0);
  clear_readings (self);
  self->readings = sl_readings_ref (readings);
  self->n_metrics = sl_readings_get_n_metrics (readings);
  self->counts = g_new0 (guint64, self->n_metrics);
  self->wanted = g_new (gboolean, self->n_metrics);
  for (guint i = 0; i < self->n_metrics; i++)
    self->wanted[i] = TRUE;
  sl_row_list_reset (self->rows, self->n_metrics);
  refresh (self);
}

guint64
sl_metric_list_apply (SlMetricList *self, const SlReadingsFilter *filter)
{
  guint64 count = sl_readings_count (self->readings, filter, self->counts);

  refresh (self);
  return count;
}

guint64
sl_metric_list_count_wanted (SlMetricList *self)
{
  guint64 count = 0;

  for (guint i = 0; i < self->n_metrics; i++)
    count += self->wanted[i] ? self->counts[i] : 0;
  return count;
}

gboolean *
sl_metric_list_dup_wanted (SlMetricList *self)
{
  return g_memdup2 (self->wanted, self->n_metrics * sizeof (gboolean));
}

static void
sl_metric_list_finalize (GObject *object)
{
  SlMetricList *self = SL_METRIC_LIST (object);

  clear_readings (self);
  g_hash_table_unref (self->shown);
  G_OBJECT_CLASS (sl_metric_list_parent_class)->finalize (object);
}

static void
sl_metric_list_class_init (SlMetricListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_metric_list_finalize;
  changed_signal = g_signal_new ("changed", SL_TYPE_METRIC_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static GtkWidget *
new_list_view (SlMetricList *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkWidget *view;

  g_signal_connect_object (factory, "setup", G_CALLBACK (on_setup), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (on_bind), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (on_unbind), self, G_CONNECT_SWAPPED);
  self->rows = sl_row_list_new ();
  view = gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (self->rows))),
                            factory);
  gtk_list_view_set_show_separators (GTK_LIST_VIEW (view), TRUE);
  sl_widget_set_name (view, _ ("Metrics"));
  return view;
}

static void
sl_metric_list_init (SlMetricList *self)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                      GTK_POLICY_NEVER, "vexpand", TRUE, NULL);

  self->shown = g_hash_table_new (NULL, NULL);
  self->all = GTK_CHECK_BUTTON (gtk_check_button_new_with_mnemonic (_ ("A_ll")));
  g_signal_connect_object (self->all, "toggled", G_CALLBACK (on_toggled), self, G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (bar), sl_heading_new (_ ("Metrics")));
  gtk_box_append (GTK_BOX (bar), GTK_WIDGET (self->all));
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (scroller), new_list_view (self));
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  gtk_box_append (GTK_BOX (self), bar);
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_FRAME, "child", scroller, NULL));
}

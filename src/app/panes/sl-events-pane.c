#include "app/panes/sl-events-pane.h"

#include <glib/gi18n.h>

#include "analysis/reports/sl-events-report.h"
#include "analysis/sl-item-order.h"
#include "app/panes/sl-pane.h"
#include "app/report/sl-table-view.h"
#include "app/widgets/sl-row-list.h"
#include "app/widgets/sl-task.h"
#include "base/sl-strings.h"

struct _SlEventsPane
{
  AdwBin parent_instance;

  SlView *view;
  SlTableView *rows;
  SlJob *listing;
};

G_DEFINE_FINAL_TYPE (SlEventsPane, sl_events_pane, ADW_TYPE_BIN)

typedef struct
{
  SlHeldScope held;
  char *filter;
  SlItemOrder order;
  SlReportTable *table;
} Listing;

static void
list_items (gpointer data, SlJob *job, GError **error)
{
  Listing *listing = data;
  SlTrace *trace = listing->held.chart->trace;
  g_autoptr (SlFilter) filter = sl_filter_parse (listing->filter, 0, error);
  g_autoptr (SlItemSet) matches = NULL;
  g_auto (SlVector) items = { 0 };

  if (filter != NULL && filter->terms->len > 0)
    matches = sl_filter_apply (filter, trace, job, error);
  listing->order.within = matches;
  listing->order.scope = listing->held.scope;
  if (filter != NULL && (filter->terms->len == 0 || matches != NULL))
    sl_item_order_apply (&listing->order, trace, job, &items);
  listing->table = sl_tabulate_events (trace, &items);
}

static void
listing_free (gpointer data)
{
  Listing *listing = data;

  sl_held_scope_clear (&listing->held);
  g_free (listing->filter);
  g_clear_object (&listing->table);
  g_free (listing);
}

/* Empty while the rows on screen are still of an earlier trace. */
static SlVector
peek_items (SlEventsPane *self)
{
  SlReportTable *shown = sl_table_view_get_shown (self->rows);

  if (shown == NULL || sl_report_table_get_length (shown) == 0 ||
      sl_report_table_get_times (shown).trace != sl_view_get_trace (self->view))
    return (SlVector){ 0 };
  return (SlVector){ (gpointer) sl_report_table_get_data (shown, 0),
                     .len = sl_report_table_get_length (shown) };
}

static void
show_selection (SlEventsPane *self)
{
  SlTable *table = sl_table_view_get_table (self->rows);
  SlVector items = peek_items (self);
  SlItem item = sl_view_get_selection (self->view).item;
  guint row = sl_table_get_selected (table);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) ||
      (row < items.len && sl_vector_at (&items, SlItem, row) == item))
    return;
  row = sl_items_find (&items, item);
  sl_table_select (table, row < sl_table_get_n_rows (table) ? row : GTK_INVALID_LIST_POSITION);
}

static void
show_items (SlEventsPane *self, const Listing *listing, const GError *error)
{
  guint n_rows = sl_report_table_get_length (listing->table);
  g_autofree char *count = sl_format_count (n_rows);
  g_autofree char *most = sl_format_count (SL_ROW_LIST_MAX);
  g_autofree char *place = sl_held_scope_describe (&listing->held);
  g_autofree char *name = sl_trace_dup_name (listing->held.chart->trace);
  g_autoptr (GString) text = g_string_new (NULL);

  if (n_rows > SL_ROW_LIST_MAX)
    g_string_printf (text, _ ("The first %s of %s intervals"), most, count);
  else
    g_string_printf (text, ngettext ("%s interval", "%s intervals", n_rows), count);
  g_string_append_printf (text, " · %s", place);
  gtk_label_set_text (sl_table_view_get_caption (self->rows), text->str);
  sl_table_view_show_mistake (self->rows, error);
  sl_table_view_set_table (self->rows, listing->table, name);
}

static void
refresh (gpointer pane)
{
  static const SlTaskType type = { list_items, (SlDoneFunc) show_items, listing_free };
  SlEventsPane *self = pane;
  Listing *listing = g_new0 (Listing, 1);

  listing->held = sl_held_scope_of (self->view);
  listing->filter = g_strdup (sl_table_view_get_filter (self->rows));
  listing->order.order_by =
      sl_table_get_sort (sl_table_view_get_table (self->rows), &listing->order.descending);
  gtk_label_set_text (sl_table_view_get_caption (self->rows), _ ("Sorting…"));
  sl_task_start (&self->listing, self, &type, listing);
}

static void
reveal (SlEventsPane *self, SlReportRow *row, SlReveal how)
{
  SlVector items = peek_items (self);

  if (items.len > 0)
    sl_view_reveal_item (self->view,
                         sl_vector_at (&items, SlItem, sl_report_row_get_position (row)), how);
}

/* New rows come without a selection. */
static void
on_row_selected (SlEventsPane *self, SlReportRow *row)
{
  if (row != NULL)
    reveal (self, row, SL_REVEAL_LEGIBLE);
  else
    show_selection (self);
}

static void
on_row_activated (SlEventsPane *self, SlReportRow *row)
{
  reveal (self, row, SL_REVEAL_FIT);
}

static void
sl_events_pane_dispose (GObject *object)
{
  sl_task_abandon (&SL_EVENTS_PANE (object)->listing);
  G_OBJECT_CLASS (sl_events_pane_parent_class)->dispose (object);
}

static void
sl_events_pane_finalize (GObject *object)
{
  g_object_unref (SL_EVENTS_PANE (object)->view);
  G_OBJECT_CLASS (sl_events_pane_parent_class)->finalize (object);
}

static void
sl_events_pane_class_init (SlEventsPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_events_pane_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_events_pane_finalize;
}

static void
sl_events_pane_init (SlEventsPane *self)
{
  self->rows = sl_table_view_new_prearranged (&sl_events_kind, _ ("Filter events"));
  sl_table_set_sort (sl_table_view_get_table (self->rows), SL_ORDER_START, FALSE);
  gtk_widget_add_css_class (GTK_WIDGET (sl_table_view_get_caption (self->rows)), "heading");
  g_signal_connect_swapped (self->rows, "order-changed", G_CALLBACK (refresh), self);
  g_signal_connect_swapped (self->rows, "row-selected", G_CALLBACK (on_row_selected), self);
  g_signal_connect_swapped (self->rows, "row-activated", G_CALLBACK (on_row_activated), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->rows));
}

GtkWidget *
sl_events_pane_new (SlView *view)
{
  SlEventsPane *self = g_object_new (SL_TYPE_EVENTS_PANE, NULL);

  self->view = g_object_ref (view);
  sl_pane_follow_scope (GTK_WIDGET (self), view, refresh);
  sl_view_watch (view, "selection", G_CALLBACK (show_selection), self);
  g_signal_connect_after (self, "map", G_CALLBACK (show_selection), NULL);
  return GTK_WIDGET (self);
}

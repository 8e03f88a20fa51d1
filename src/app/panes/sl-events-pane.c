#include "app/panes/sl-events-pane.h"

#include <glib/gi18n.h>

#include "analysis/sl-item-order.h"
#include "analysis/sl-search.h"
#include "app/panes/sl-pane.h"
#include "app/view/sl-describe.h"
#include "app/widgets/sl-table.h"
#include "app/widgets/sl-task.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"
#include "report/sl-figures.h"

static const SlTableColumn columns[] = {
  [SL_ORDER_NAME] = { N_ ("Name"), SL_COLUMN_MAIN, 200 },
  [SL_ORDER_START] = { N_ ("Start"), SL_COLUMN_FIGURE, 150 },
  [SL_ORDER_DURATION] = { N_ ("Duration"), SL_COLUMN_FIGURE, 110 },
  [SL_ORDER_SELF] = { N_ ("Self"), SL_COLUMN_FIGURE, 110 },
  [SL_ORDER_LANE] = { N_ ("Lane"), SL_COLUMN_MAIN, 150 },
  [SL_ORDER_CATEGORY] = { N_ ("Category"), SL_COLUMN_TEXT, 110 },
};

struct _SlEventsPane
{
  GtkBox parent_instance;

  SlView *view;
  GtkLabel *summary;
  GtkEditable *filter;
  SlTable *table;

  SlTrace *trace; /* that the items are of */
  SlVector items;
  SlJob *listing;
};

G_DEFINE_FINAL_TYPE (SlEventsPane, sl_events_pane, GTK_TYPE_BOX)

typedef struct
{
  SlHeldScope held;
  SlQuery query;
  SlItemOrder order;
  SlVector items;
} Listing;

static void
list_items (gpointer data, SlJob *job, GError **error)
{
  Listing *listing = data;
  SlTrace *trace = listing->held.chart->trace;
  g_autoptr (SlItemSet) matches = NULL;

  if (*listing->query.text != '\0' &&
      (matches = sl_search (trace, &listing->query, job, error)) == NULL)
    return;
  listing->order.within = matches;
  listing->order.lanes = listing->held.scope.lanes;
  listing->order.range = listing->held.scope.range;
  sl_item_order_apply (&listing->order, trace, job, &listing->items);
}

static void
listing_free (gpointer data)
{
  Listing *listing = data;

  sl_held_scope_clear (&listing->held);
  g_free (listing->query.text);
  sl_vector_clear (&listing->items);
  g_free (listing);
}

static gboolean
is_current (SlEventsPane *self)
{
  return self->trace == sl_view_get_trace (self->view);
}

static void
show_selection (SlEventsPane *self)
{
  SlItem item = sl_view_get_selection (self->view).item;
  guint row = sl_table_get_selected (self->table);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || !is_current (self) ||
      (row != GTK_INVALID_LIST_POSITION && sl_vector_at (&self->items, SlItem, row) == item))
    return;
  row = sl_items_find (&self->items, item);
  sl_table_select (self->table,
                   row < sl_table_get_n_rows (self->table) ? row : GTK_INVALID_LIST_POSITION);
}

static void
show_summary (SlEventsPane *self, const SlHeldScope *held)
{
  guint n_rows = sl_table_get_n_rows (self->table);
  g_autofree char *count = sl_format_count (self->items.len);
  g_autofree char *shown = sl_format_count (n_rows);
  g_autofree char *place = sl_held_scope_describe (held);
  g_autoptr (GString) text = g_string_new (NULL);

  if (n_rows < self->items.len)
    g_string_printf (text, _ ("The first %s of %s intervals"), shown, count);
  else
    g_string_printf (text, ngettext ("%s interval", "%s intervals", n_rows), count);
  g_string_append_printf (text, " · %s", place);
  gtk_label_set_text (self->summary, text->str);
}

static void
show_items (SlEventsPane *self, Listing *listing, const GError *error)
{
  SlVector old = self->items;

  sl_table_reset (self->table, 0);
  self->items = listing->items;
  listing->items = old;
  g_set_object (&self->trace, listing->held.chart->trace);
  sl_table_reset (self->table, (guint) self->items.len);
  show_summary (self, &listing->held);
  show_selection (self);
}

static void
refresh (gpointer pane)
{
  static const SlTaskType type = { list_items, (SlDoneFunc) show_items, listing_free };
  SlEventsPane *self = pane;
  Listing *listing = g_new0 (Listing, 1);

  listing->held = sl_held_scope_of (self->view);
  listing->query.text = g_strdup (gtk_editable_get_text (self->filter));
  listing->order.order_by = sl_table_get_sort (self->table, &listing->order.descending);
  gtk_label_set_text (self->summary, _ ("Sorting…"));
  sl_task_start (&self->listing, self, &type, listing);
}

static char *
dup_cell (gpointer owner, GtkListItem *list_item, guint column)
{
  guint row = gtk_list_item_get_position (list_item);
  SlEventsPane *self = owner;
  SlTrace *trace = self->trace;
  SlItem item = sl_vector_at (&self->items, SlItem, row);
  const SlSpan *span = &sl_trace_get_spans (trace)[item];
  const char *detail = sl_trace_get_detail (trace, span);

  switch (column)
    {
    case SL_ORDER_NAME:
      return g_strconcat (sl_trace_get_string (trace, span->name), *detail != '\0' ? ": " : "",
                          detail, NULL);
    case SL_ORDER_START:
      return sl_format_moment (trace, span->start);
    case SL_ORDER_DURATION:
      return sl_time_format (sl_trace_get_axis (trace), span->end - span->start);
    case SL_ORDER_SELF:
      return sl_time_format (sl_trace_get_axis (trace), span->self);
    case SL_ORDER_LANE:
      return sl_describe_lane (SL_LANE (sl_trace_get_thread_of (trace, item)));
    default:
      return g_strdup (sl_trace_get_category (trace, span));
    }
}

static void
on_row_selected (SlEventsPane *self, guint row)
{
  if (is_current (self))
    sl_view_reveal_item (self->view, sl_vector_at (&self->items, SlItem, row), SL_REVEAL_LEGIBLE);
}

static void
on_row_activated (SlEventsPane *self, guint row)
{
  if (is_current (self))
    sl_view_reveal_item (self->view, sl_vector_at (&self->items, SlItem, row), SL_REVEAL_FIT);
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
  SlEventsPane *self = SL_EVENTS_PANE (object);

  sl_vector_clear (&self->items);
  g_clear_object (&self->trace);
  g_object_unref (self->view);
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
  GtkWidget *bar = sl_pane_bar_new ();

  self->summary = GTK_LABEL (sl_heading_new (""));
  self->filter = sl_filter_entry_new (_ ("Filter by name"), G_CALLBACK (refresh), self);
  self->table = sl_table_new (_ ("Events"), columns, G_N_ELEMENTS (columns), dup_cell, self);
  sl_table_set_sort (self->table, SL_ORDER_START, FALSE);
  g_signal_connect_swapped (self->table, "sorted", G_CALLBACK (refresh), self);
  g_signal_connect_swapped (self->table, "row-selected", G_CALLBACK (on_row_selected), self);
  g_signal_connect_swapped (self->table, "row-activated", G_CALLBACK (on_row_activated), self);
  gtk_box_append (GTK_BOX (bar), GTK_WIDGET (self->summary));
  gtk_box_append (GTK_BOX (bar), GTK_WIDGET (self->filter));
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append (GTK_BOX (self), bar);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->table));
}

GtkWidget *
sl_events_pane_new (SlView *view)
{
  SlEventsPane *self = g_object_new (SL_TYPE_EVENTS_PANE, NULL);

  self->view = g_object_ref (view);
  sl_pane_follow_scope (GTK_WIDGET (self), view, refresh);
  sl_view_watch (view, "selection", G_CALLBACK (show_selection), self);
  g_signal_connect (self, "map", G_CALLBACK (show_selection), NULL);
  return GTK_WIDGET (self);
}

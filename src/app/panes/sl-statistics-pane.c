#include "app/panes/sl-statistics-pane.h"

#include <glib/gi18n.h>

#include "analysis/reports/sl-statistics-report.h"
#include "app/panes/sl-histogram-view.h"
#include "app/panes/sl-key-chooser.h"
#include "app/panes/sl-pane.h"
#include "app/report/sl-table-view.h"
#include "app/widgets/sl-task.h"
#include "app/widgets/sl-widgets.h"

/* The figures of one scope. Each kind of task fills some of the rest. */
typedef struct
{
  SlHeldScope held;
  const char *keys[3];
  SlGrouping *grouping; /* NULL for names */
  SlReportTable *names;
  SlReportTable *counters;
  SlNameStatistics row;
  SlHistogram histogram;
} Figures;

struct _SlStatisticsPane
{
  AdwBin parent_instance;

  SlView *view;
  SlTableView *table;
  GtkToggleButton *shows_counters;
  SlKeyChooser *keys[2];
  GtkButton *jump;
  GtkWidget *side;
  SlHistogramView *histogram;

  Figures shown;
  SlJob *counting;
  SlJob *binning;
};

G_DEFINE_FINAL_TYPE (SlStatisticsPane, sl_statistics_pane, ADW_TYPE_BIN)

static Figures *
figures_new (SlHeldScope held)
{
  Figures *self = g_new0 (Figures, 1);

  self->held = held;
  return self;
}

static void
figures_clear (Figures *self)
{
  g_clear_pointer (&self->grouping, sl_grouping_unref);
  g_clear_object (&self->names);
  g_clear_object (&self->counters);
  sl_held_scope_clear (&self->held);
}

static void
figures_free (gpointer self)
{
  figures_clear (self);
  g_free (self);
}

static void
make_histogram (gpointer data, SlJob *job, GError **error)
{
  Figures *figures = data;

  figures->histogram = sl_histogram_new (figures->held.chart->trace, &figures->row,
                                         figures->held.scope, figures->grouping);
}

static void
show_histogram (SlStatisticsPane *self, const Figures *figures, const GError *error)
{
  const SlChart *chart = figures->held.chart;
  SlItem longest = figures->row.longest;

  sl_histogram_view_show (
      self->histogram, &figures->histogram, sl_trace_get_axis (chart->trace),
      sl_palette_get_color (chart->palette, &sl_trace_get_spans (chart->trace)[longest],
                            sl_thread_get_index (sl_trace_get_thread_of (chart->trace, longest))));
}

/* While new rows are being sorted, the old ones are still on screen. */
static gboolean
is_of_trace (SlReportRow *row, SlTrace *trace)
{
  return row != NULL && sl_report_table_get_times (sl_report_row_get_table (row)).trace == trace;
}

static void
on_row_selected (SlStatisticsPane *self, SlReportRow *row)
{
  static const SlTaskType type = { make_histogram, (SlDoneFunc) show_histogram, figures_free };
  Figures *figures;

  sl_task_abandon (&self->binning);
  if (!is_of_trace (row, self->shown.held.chart->trace) ||
      gtk_toggle_button_get_active (self->shows_counters))
    {
      sl_histogram_view_show (self->histogram, &(SlHistogram){ 0 }, SL_AXIS_TIME, 0);
      return;
    }
  figures = figures_new (sl_held_scope_copy (&self->shown.held));
  figures->row = *(const SlNameStatistics *) sl_report_table_get_data (
      sl_report_row_get_table (row), sl_report_row_get_position (row));
  if (self->shown.grouping != NULL)
    figures->grouping = sl_grouping_ref (self->shown.grouping);
  sl_task_start (&self->binning, self, &type, figures);
}

static void
show_table (SlStatisticsPane *self)
{
  gboolean counters = gtk_toggle_button_get_active (self->shows_counters);
  g_autofree char *name = NULL;

  sl_widget_set_tip (self->jump, counters ? _ ("Go to Peak") : _ ("Go to Longest"));
  gtk_widget_set_visible (self->side, !counters);
  for (gsize i = 0; i < G_N_ELEMENTS (self->keys); i++)
    gtk_widget_set_visible (GTK_WIDGET (self->keys[i]), !counters);
  if (self->shown.names == NULL)
    return;
  name = sl_trace_dup_name (self->shown.held.chart->trace);
  sl_table_view_set_table (self->table, counters ? self->shown.counters : self->shown.names, name);
}

static void
count (gpointer data, SlJob *job, GError **error)
{
  Figures *figures = data;

  SlTrace *trace = figures->held.chart->trace;

  if (figures->keys[1] != NULL || sl_key_get_kind (figures->keys[0]) != SL_KEY_NAME)
    figures->grouping = sl_grouping_new (trace, figures->keys, job, error);
  figures->names =
      figures->grouping != NULL
          ? sl_tabulate_groups (trace, figures->held.scope, figures->grouping, G_MAXUINT, job)
          : sl_tabulate_names (trace, figures->held.scope, G_MAXUINT, job);
  figures->counters = sl_tabulate_counters (trace, figures->held.scope);
}

static void
show_figures (SlStatisticsPane *self, Figures *figures, const GError *error)
{
  g_autofree char *scope = sl_held_scope_describe (&figures->held);
  gboolean has_counters = sl_report_table_get_length (figures->counters) > 0;

  if (error != NULL)
    {
      sl_widget_toast (self, error->message);
      sl_view_set_grouping (self->view, sl_key_for_kind (SL_KEY_NAME), NULL);
      return;
    }
  figures_clear (&self->shown);
  self->shown = *figures;
  *figures = (Figures){ 0 };
  gtk_label_set_text (sl_table_view_get_caption (self->table), scope);
  gtk_widget_set_visible (GTK_WIDGET (self->shows_counters), has_counters);
  if (!has_counters || sl_trace_get_counts (self->shown.held.chart->trace)->intervals == 0)
    gtk_toggle_button_set_active (self->shows_counters, has_counters);
  show_table (self);
}

static void
refresh (gpointer pane)
{
  static const SlTaskType type = { count, (SlDoneFunc) show_figures, figures_free };
  SlStatisticsPane *self = pane;
  Figures *figures = figures_new (sl_held_scope_of (self->view));

  if (sl_view_get_selection (self->view).counter != NULL)
    gtk_toggle_button_set_active (self->shows_counters, FALSE);
  for (gsize i = 0; i < G_N_ELEMENTS (self->keys); i++)
    sl_key_chooser_set_key (self->keys[i], figures->keys[i] = sl_view_get_grouping (self->view)[i]);
  if (figures->keys[0] != self->shown.keys[0] || figures->keys[1] != self->shown.keys[1])
    gtk_label_set_text (sl_table_view_get_caption (self->table), _ ("Grouping…"));
  sl_task_start (&self->counting, self, &type, figures);
}

static void
on_key_chosen (SlStatisticsPane *self)
{
  sl_view_set_grouping (self->view, sl_key_chooser_get_key (self->keys[0]),
                        sl_key_chooser_get_key (self->keys[1]));
}

static void
on_grouping_changed (SlStatisticsPane *self)
{
  gtk_toggle_button_set_active (self->shows_counters, FALSE);
  refresh (self);
}

static void
jump (SlStatisticsPane *self)
{
  g_autoptr (SlReportRow) row = sl_table_view_dup_selected (self->table);
  SlTarget target;

  if (!is_of_trace (row, sl_view_get_trace (self->view)))
    return;
  target = sl_report_table_locate (sl_report_row_get_table (row), sl_report_row_get_position (row));
  sl_view_reveal (self->view, (SlSelection){ target.item, target.counter, target.sample },
                  SL_REVEAL_LEGIBLE);
  gtk_widget_activate_action (GTK_WIDGET (self), "workspace.focus-timeline", NULL);
  sl_view_show_pane (self->view, "selection");
}

static void
sl_statistics_pane_dispose (GObject *object)
{
  SlStatisticsPane *self = SL_STATISTICS_PANE (object);

  sl_task_abandon (&self->counting);
  sl_task_abandon (&self->binning);
  G_OBJECT_CLASS (sl_statistics_pane_parent_class)->dispose (object);
}

static void
sl_statistics_pane_finalize (GObject *object)
{
  SlStatisticsPane *self = SL_STATISTICS_PANE (object);

  figures_clear (&self->shown);
  g_object_unref (self->view);
  G_OBJECT_CLASS (sl_statistics_pane_parent_class)->finalize (object);
}

static void
sl_statistics_pane_class_init (SlStatisticsPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_statistics_pane_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_statistics_pane_finalize;
}

static void
sl_statistics_pane_init (SlStatisticsPane *self)
{
  self->table = sl_table_view_new (TRUE);
  self->shows_counters = GTK_TOGGLE_BUTTON (gtk_toggle_button_new_with_label (_ ("Counters")));
  self->jump = GTK_BUTTON (gtk_button_new_from_icon_name ("go-jump-symbolic"));
  self->histogram = g_object_new (SL_TYPE_HISTOGRAM_VIEW, NULL);
  self->side = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_box_append (GTK_BOX (self->side), gtk_separator_new (GTK_ORIENTATION_VERTICAL));
  gtk_box_append (GTK_BOX (self->side), GTK_WIDGET (self->histogram));
  gtk_widget_add_css_class (GTK_WIDGET (sl_table_view_get_caption (self->table)), "heading");
  sl_table_view_add_end (self->table, GTK_WIDGET (self->shows_counters));
  sl_table_view_add_end (self->table, GTK_WIDGET (self->jump));
  sl_table_view_add_beside (self->table, self->side);
  g_signal_connect_swapped (self->shows_counters, "toggled", G_CALLBACK (show_table), self);
  g_signal_connect_swapped (self->jump, "clicked", G_CALLBACK (jump), self);
  g_signal_connect_swapped (self->table, "row-selected", G_CALLBACK (on_row_selected), self);
  g_signal_connect_swapped (self->table, "row-activated", G_CALLBACK (jump), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));
}

GtkWidget *
sl_statistics_pane_new (SlView *view)
{
  SlStatisticsPane *self = g_object_new (SL_TYPE_STATISTICS_PANE, NULL);

  self->view = g_object_ref (view);
  self->keys[0] = sl_key_chooser_new (view, _ ("Group By"), NULL);
  /* Translators: a choice of a second key to group by, while there is none. */
  self->keys[1] = sl_key_chooser_new (view, _ ("Then Group By"), _ ("Then…"));
  for (gsize i = G_N_ELEMENTS (self->keys); i-- > 0;)
    {
      sl_table_view_add_start (self->table, GTK_WIDGET (self->keys[i]));
      g_signal_connect_swapped (self->keys[i], "chosen", G_CALLBACK (on_key_chosen), self);
    }
  show_table (self);
  sl_view_watch (view, "grouping", G_CALLBACK (on_grouping_changed), self);
  sl_pane_follow_scope (GTK_WIDGET (self), view, refresh);
  return GTK_WIDGET (self);
}

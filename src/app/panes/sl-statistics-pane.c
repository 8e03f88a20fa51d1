#include "app/panes/sl-statistics-pane.h"

#include <glib/gi18n.h>

#include "app/panes/sl-histogram-view.h"
#include "app/panes/sl-statistics-model.h"
#include "app/saving/sl-write-task.h"
#include "app/sl-task.h"
#include "app/widgets/sl-files.h"
#include "app/widgets/sl-widgets.h"
#include "export/sl-output.h"
#include "export/sl-statistics-writer.h"

struct _SlStatisticsPane
{
  GtkBox parent_instance;

  SlView *view;
  GtkLabel *scope;
  GtkEditable *filter;
  GtkToggleButton *shows_counters;
  GtkButton *jump;
  GtkStack *stack;
  SlTable *names;
  SlTable *counters;
  SlHistogramView *histogram;

  SlStatisticsModel *model;
  gboolean model_has_scope; /* it is about the present range and lanes */
  SlJob *filling;
  SlJob *binning;
};

G_DEFINE_FINAL_TYPE (SlStatisticsPane, sl_statistics_pane, GTK_TYPE_BOX)

/* One request on a model. Each kind of task uses some of the fields. */
typedef struct
{
  SlStatisticsModel *model;
  SlStatisticsOrder order;
  SlNameStatistics row;
  SlHistogram histogram;
  gboolean of_counters;
} Request;

static Request *
request_new (SlStatisticsModel *model)
{
  Request *request = g_new0 (Request, 1);

  request->model = model;
  return request;
}

static void
request_free (gpointer data)
{
  Request *request = data;

  sl_statistics_model_unref (request->model);
  g_free (request->order.filter);
  g_free (request);
}

static const SlNameStatistics *
get_chosen_name (SlStatisticsPane *self)
{
  guint row = sl_table_get_selected (self->names);

  return row != GTK_INVALID_LIST_POSITION
             ? &g_array_index (self->model->names, SlNameStatistics, row)
             : NULL;
}

static void
make_histogram (gpointer data, SlJob *job, GError **error)
{
  Request *request = data;
  const SlStatisticsModel *model = request->model;

  request->histogram =
      sl_histogram_new (model->scope.trace, &request->row, model->scope.range, model->lanes);
}

static void
show_histogram (gpointer owner, gpointer data, const GError *error)
{
  const Request *request = data;
  const SlChart *chart = request->model->scope.chart;
  SlItem longest = request->row.longest;

  sl_histogram_view_show (
      SL_STATISTICS_PANE (owner)->histogram, &request->histogram, sl_trace_get_axis (chart->trace),
      sl_palette_get_color (chart->palette, &sl_trace_get_spans (chart->trace)[longest],
                            sl_thread_get_index (sl_trace_get_thread_of (chart->trace, longest))));
}

static void
on_name_chosen (SlStatisticsPane *self)
{
  static const SlTaskType type = { make_histogram, show_histogram, request_free };
  Request *request;

  sl_task_abandon (&self->binning);
  if (get_chosen_name (self) == NULL)
    {
      sl_histogram_view_show (self->histogram, &(SlHistogram){ 0 }, SL_AXIS_TIME, 0);
      return;
    }
  request = request_new (sl_statistics_model_ref (self->model));
  request->row = *get_chosen_name (self);
  sl_task_start (&self->binning, self, &type, request);
}

static void
fill_model (gpointer data, SlJob *job, GError **error)
{
  Request *request = data;

  sl_statistics_model_fill (request->model, &request->order, job);
}

static void
show_model (gpointer owner, gpointer data, const GError *error)
{
  SlStatisticsPane *self = owner;
  SlStatisticsModel *model = ((Request *) data)->model;
  g_autofree char *scope = sl_pane_scope_describe (&model->scope);

  sl_table_reset (self->names, 0);
  sl_table_reset (self->counters, 0);
  g_clear_pointer (&self->model, sl_statistics_model_unref);
  self->model = sl_statistics_model_ref (model);
  self->model_has_scope = TRUE;
  sl_table_reset (self->names, model->names->len);
  sl_table_reset (self->counters, model->counters->len);
  sl_table_select (self->names, model->names->len > 0 ? 0 : GTK_INVALID_LIST_POSITION);
  sl_table_select (self->counters, model->counters->len > 0 ? 0 : GTK_INVALID_LIST_POSITION);
  on_name_chosen (self);

  gtk_label_set_text (self->scope, scope);
  gtk_widget_set_visible (GTK_WIDGET (self->shows_counters), model->counters->len > 0);
  if (model->counters->len == 0 || sl_trace_get_counts (model->scope.trace)->intervals == 0)
    gtk_toggle_button_set_active (self->shows_counters, model->counters->len > 0);
}

static void
rearrange (SlStatisticsPane *self)
{
  static const SlTaskType type = { fill_model, show_model, request_free };
  Request *request = request_new (
      sl_statistics_model_new (self->view, self->model_has_scope ? self->model : NULL));

  request->order.filter = g_strdup (gtk_editable_get_text (self->filter));
  request->order.column = sl_table_get_sort (self->names, &request->order.descending);
  sl_task_start (&self->filling, self, &type, request);
}

static void
refresh (gpointer pane)
{
  SlStatisticsPane *self = pane;

  self->model_has_scope = FALSE;
  gtk_toggle_button_set_active (self->shows_counters,
                                gtk_toggle_button_get_active (self->shows_counters) &&
                                    sl_view_get_selection (self->view).counter == NULL);
  rearrange (self);
}

static void
jump (SlStatisticsPane *self)
{
  guint row = sl_table_get_selected (self->counters);
  SlSelection selection = SL_NO_SELECTION;

  if (self->model == NULL || self->model->scope.trace != sl_view_get_trace (self->view))
    return;
  if (!gtk_toggle_button_get_active (self->shows_counters))
    selection.item = get_chosen_name (self) != NULL ? get_chosen_name (self)->longest : SL_NO_ITEM;
  else if (row != GTK_INVALID_LIST_POSITION)
    {
      selection.counter = g_array_index (self->model->counters, SlCounterStatistics, row).counter;
      selection.sample = g_array_index (self->model->counters, SlCounterStatistics, row).peak;
    }
  if (sl_selection_is_empty (selection))
    return;
  sl_view_reveal (self->view, selection, SL_REVEAL_LEGIBLE);
  gtk_widget_activate_action (GTK_WIDGET (self), "workspace.focus-timeline", NULL);
  sl_view_show_pane (self->view, "selection");
}

static void
write_csv (gpointer data, const char *path, SlJob *job, GError **error)
{
  const Request *request = data;
  g_autoptr (SlOutput) output = sl_output_open (path, job, error);
  g_autoptr (GString) text = g_string_new (NULL);

  if (request->of_counters)
    sl_statistics_write_counters_csv (request->model->counters, text);
  else
    sl_statistics_write_csv (request->model->scope.trace, request->model->names, text);
  if (output != NULL && sl_output_write (output, text->str, text->len, error))
    sl_output_commit (output, error);
}

static void
save_csv (gpointer owner, GListModel *files)
{
  static const SlWriteType type = { SL_WRITES_EXPORT, write_csv, sl_write_task_report_export,
                                    request_free };
  SlStatisticsPane *self = owner;
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);
  GtkWidget *page = gtk_widget_get_ancestor (owner, SL_TYPE_PAGE);
  Request *request;

  if (page == NULL)
    return;
  request = request_new (sl_statistics_model_ref (self->model));
  request->of_counters = gtk_toggle_button_get_active (self->shows_counters);
  sl_write_task_start (SL_PAGE (page), file, &type, request);
}

static void
choose_csv (SlStatisticsPane *self)
{
  g_autofree char *name = sl_trace_dup_name (sl_view_get_trace (self->view));
  g_autofree char *suggestion = sl_suggest_file_name (name, "-statistics.csv");

  if (self->model != NULL)
    sl_widget_choose_files (self,
                            &(SlFileChoice){ _ ("Export Statistics"), GTK_FILE_CHOOSER_ACTION_SAVE,
                                             .suggested_name = suggestion },
                            save_csv);
}

static void
on_kind_toggled (SlStatisticsPane *self)
{
  gboolean counters = gtk_toggle_button_get_active (self->shows_counters);

  gtk_stack_set_visible_child_name (self->stack, counters ? "counters" : "names");
  gtk_widget_set_sensitive (GTK_WIDGET (self->filter), !counters);
  gtk_button_set_label (self->jump, counters ? _ ("Go to Peak") : _ ("Go to Longest"));
}

static char *
dup_name_cell (gpointer self, guint row, guint column)
{
  return sl_statistics_model_dup_name_cell (SL_STATISTICS_PANE (self)->model, row, column);
}

static char *
dup_counter_cell (gpointer self, guint row, guint column)
{
  return sl_statistics_model_dup_counter_cell (SL_STATISTICS_PANE (self)->model, row, column);
}

static void
sl_statistics_pane_dispose (GObject *object)
{
  SlStatisticsPane *self = SL_STATISTICS_PANE (object);

  sl_task_abandon (&self->filling);
  sl_task_abandon (&self->binning);
  G_OBJECT_CLASS (sl_statistics_pane_parent_class)->dispose (object);
}

static void
sl_statistics_pane_finalize (GObject *object)
{
  SlStatisticsPane *self = SL_STATISTICS_PANE (object);

  g_clear_pointer (&self->model, sl_statistics_model_unref);
  g_object_unref (self->view);
  G_OBJECT_CLASS (sl_statistics_pane_parent_class)->finalize (object);
}

static void
sl_statistics_pane_class_init (SlStatisticsPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_statistics_pane_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_statistics_pane_finalize;
}

static GtkWidget *
make_bar (SlStatisticsPane *self)
{
  GtkBox *bar = GTK_BOX (sl_pane_bar_new ());
  GtkWidget *save = gtk_button_new_from_icon_name ("document-save-symbolic");

  self->scope = GTK_LABEL (sl_heading_new (""));
  self->filter = sl_filter_entry_new (_ ("Name or category"), G_CALLBACK (rearrange), self);
  self->shows_counters = GTK_TOGGLE_BUTTON (gtk_toggle_button_new_with_label (_ ("Counters")));
  self->jump = GTK_BUTTON (gtk_button_new ());
  sl_widget_set_tip (save, _ ("Export as CSV"));
  g_signal_connect_swapped (self->shows_counters, "toggled", G_CALLBACK (on_kind_toggled), self);
  g_signal_connect_swapped (self->jump, "clicked", G_CALLBACK (jump), self);
  g_signal_connect_swapped (save, "clicked", G_CALLBACK (choose_csv), self);
  gtk_box_append (bar, GTK_WIDGET (self->scope));
  gtk_box_append (bar, GTK_WIDGET (self->filter));
  gtk_box_append (bar, GTK_WIDGET (self->shows_counters));
  gtk_box_append (bar, GTK_WIDGET (self->jump));
  gtk_box_append (bar, save);
  return GTK_WIDGET (bar);
}

static void
sl_statistics_pane_init (SlStatisticsPane *self)
{
  GtkBox *by_name = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));

  self->names = sl_table_new (_ ("Statistics by name"), sl_name_columns, SL_N_NAME_COLUMNS,
                              dup_name_cell, self);
  self->counters = sl_table_new (_ ("Statistics by counter"), sl_counter_columns,
                                 SL_N_COUNTER_COLUMNS, dup_counter_cell, self);
  self->histogram = g_object_new (SL_TYPE_HISTOGRAM_VIEW, NULL);
  sl_table_set_sort (self->names, SL_NAME_COLUMN_TOTAL, TRUE);
  g_signal_connect_swapped (self->names, "sorted", G_CALLBACK (rearrange), self);
  g_signal_connect_swapped (self->names, "row-selected", G_CALLBACK (on_name_chosen), self);
  g_signal_connect_swapped (self->names, "row-activated", G_CALLBACK (jump), self);
  g_signal_connect_swapped (self->counters, "row-activated", G_CALLBACK (jump), self);
  gtk_box_append (by_name, GTK_WIDGET (self->names));
  gtk_box_append (by_name, gtk_separator_new (GTK_ORIENTATION_VERTICAL));
  gtk_box_append (by_name, GTK_WIDGET (self->histogram));

  self->stack = GTK_STACK (gtk_stack_new ());
  gtk_stack_add_named (self->stack, GTK_WIDGET (by_name), "names");
  gtk_stack_add_named (self->stack, GTK_WIDGET (self->counters), "counters");
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append (GTK_BOX (self), make_bar (self));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->stack));
  on_kind_toggled (self);
}

GtkWidget *
sl_statistics_pane_new (SlView *view)
{
  SlStatisticsPane *self = g_object_new (SL_TYPE_STATISTICS_PANE, NULL);

  self->view = g_object_ref (view);
  sl_pane_follow_scope (GTK_WIDGET (self), view, refresh);
  return GTK_WIDGET (self);
}

#include "app/panes/sl-analysis-pane.h"

#include <glib/gi18n.h>

#include "analysis/sl-analyses.h"
#include "app/panes/sl-flame-view.h"
#include "app/panes/sl-pane.h"
#include "app/report/sl-findings-view.h"
#include "app/report/sl-report-view.h"
#include "app/widgets/sl-task.h"
#include "app/widgets/sl-widgets.h"

#define MAX_ROWS 1000
#define DELAY_MS 100

struct _SlAnalysisPane
{
  AdwBin parent_instance;

  SlView *view;
  SlReportView *report;
  GtkWidget *spinner;
  GtkWidget *scope;
  GtkWidget *scope_label;
  GtkWidget *scope_button;
  SlJob *job;
  guint delay;
  gboolean is_stale;
  SlPalette *palette; /* of the flame graph */
};

/* Each is followed by its bottom-up form. */
enum
{
  OF_STACKS = 0,
  OF_INTERVALS = 2,
  N_FLAMES = 4
};

static const struct
{
  const char *id;
  const char *title;
} flame_kinds[N_FLAMES] = {
  { "stacks", N_ ("Samples, top-down") },
  { "stacks-bottom-up", N_ ("Samples, bottom-up") },
  { "flame", N_ ("Flame graph") },
  { "flame-bottom-up", N_ ("Flame graph, bottom-up") },
};

typedef struct
{
  SlHeldScope held;
  SlReport *report;
  SlFlame *flames[N_FLAMES]; /* NULL where the trace has nothing of the kind */
} Work;

G_DEFINE_FINAL_TYPE (SlAnalysisPane, sl_analysis_pane, ADW_TYPE_BIN)

static void
analyze (gpointer data, SlJob *job, GError **error)
{
  Work *work = data;
  SlTrace *trace = work->held.chart->trace;
  const SlCounts *counts = sl_trace_get_counts (trace);
  g_autofree char *name = sl_trace_dup_name (trace);

  work->report = sl_analyze (&(SlRun){ name, trace, NULL, work->held.scope, MAX_ROWS }, job);
  if (counts->stack_samples > 0)
    work->flames[OF_STACKS] = sl_flame_new_for_stacks (trace, work->held.scope, job);
  if (counts->stack_samples == 0 || counts->intervals > 0)
    work->flames[OF_INTERVALS] = sl_flame_new (trace, work->held.scope, job);
  for (guint i = 0; i < N_FLAMES; i += 2)
    if (work->flames[i] != NULL)
      work->flames[i + 1] = sl_flame_new_bottom_up (work->flames[i], job);
}

static void
work_free (gpointer data)
{
  Work *work = data;

  g_clear_pointer (&work->report, sl_report_unref);
  for (guint i = 0; i < N_FLAMES; i++)
    g_clear_pointer (&work->flames[i], sl_flame_free);
  sl_held_scope_clear (&work->held);
  g_free (work);
}

static void
reveal_item (SlView *view, SlItem item)
{
  sl_view_reveal_item (view, item, SL_REVEAL_FIT);
}

static void
put_flames (SlAnalysisPane *self, Work *work, guint first)
{
  for (guint i = first; i <= first + 1 && work->flames[i] != NULL; i++)
    {
      GtkWidget *graph = sl_flame_view_new (g_steal_pointer (&work->flames[i]),
                                            sl_view_get_chart (self->view)->palette);

      g_signal_connect_object (graph, "item-chosen", G_CALLBACK (reveal_item), self->view,
                               G_CONNECT_SWAPPED);
      sl_sections_put (sl_report_view_get_sections (self->report), flame_kinds[i].id,
                       _ (flame_kinds[i].title), graph);
    }
}

static void
set_busy (SlAnalysisPane *self, gboolean busy)
{
  g_object_set (self->spinner, "visible", busy, "spinning", busy, NULL);
}

static void
put_findings (SlAnalysisPane *self, SlReport *report)
{
  SlSections *sections = sl_report_view_get_sections (self->report);
  GtkWidget *findings = sl_findings_view_new (report);

  g_signal_connect_object (findings, "target-chosen", G_CALLBACK (sl_view_show_target), self->view,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (findings, "table-chosen", G_CALLBACK (sl_sections_choose), sections,
                           G_CONNECT_SWAPPED);
  sl_sections_put (sections, "findings", _ ("Findings"), findings);
}

/* Another scope may lack tables that the last one had. */
static void
drop_stale_sections (SlAnalysisPane *self, const SlReport *report)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (guint i = 0; i < N_FLAMES; i++)
    g_ptr_array_add (names, (char *) flame_kinds[i].id);
  g_ptr_array_add (names, (char *) "summary");
  if (report->findings->len > 0)
    g_ptr_array_add (names, (char *) "findings");
  for (guint i = 0; i < report->tables->len; i++)
    if (sl_report_table_is_shown (report->tables->pdata[i], SL_IN_WINDOW))
      g_ptr_array_add (names, (char *) sl_report_table_get_kind (report->tables->pdata[i])->id);
  sl_sections_keep (sl_report_view_get_sections (self->report), (const char *const *) names->pdata);
}

static void
show_scope (SlAnalysisPane *self, const SlHeldScope *held)
{
  gboolean has_range = !sl_range_is_all (held->scope.range);
  gboolean is_narrowed = held->scope.items != NULL || sl_trace_is_partial (held->chart->trace);
  g_autofree char *text =
      is_narrowed ? sl_held_scope_describe (held) : g_strdup (_ ("Only the selected range"));

  gtk_label_set_text (GTK_LABEL (self->scope_label), text);
  gtk_widget_set_visible (self->scope_button, has_range);
  gtk_widget_set_visible (self->scope, has_range || is_narrowed);
}

/* The flame graph comes first unless the report knows more of the trace than its names. */
static void
show_results (SlAnalysisPane *self, Work *work, const GError *error)
{
  set_busy (self, FALSE);
  show_scope (self, &work->held);
  if (work->report->findings->len > 0)
    put_findings (self, work->report);
  put_flames (self, work, OF_STACKS);
  if (work->report->tables->pdata[0] == sl_report_find_table (work->report, "self_times"))
    put_flames (self, work, OF_INTERVALS);
  sl_report_view_show (self->report, work->report);
  put_flames (self, work, OF_INTERVALS);
  drop_stale_sections (self, work->report);
}

static void
follow_row (SlAnalysisPane *self, SlReportRow *row)
{
  SlTarget target =
      sl_report_table_locate (sl_report_row_get_table (row), sl_report_row_get_position (row));

  sl_view_show_target (self->view, &target);
}

static void
refresh_if_needed (SlAnalysisPane *self)
{
  static const SlTaskType type = { analyze, (SlDoneFunc) show_results, work_free };
  Work *work;

  if (!self->is_stale || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  self->is_stale = FALSE;
  work = g_new0 (Work, 1);
  work->held = sl_held_scope_of (self->view);
  g_clear_pointer (&self->palette, sl_palette_unref);
  self->palette = sl_palette_ref (work->held.chart->palette);
  set_busy (self, TRUE);
  sl_task_start (&self->job, self, &type, work);
}

static void
end_delay (gpointer pane)
{
  SL_ANALYSIS_PANE (pane)->delay = 0;
  refresh_if_needed (pane);
}

/* A range changes on every frame while it is dragged. */
static void
invalidate (SlAnalysisPane *self)
{
  sl_task_abandon (&self->job);
  g_clear_handle_id (&self->delay, g_source_remove);
  self->is_stale = TRUE;
  self->delay = g_timeout_add_once (DELAY_MS, end_delay, self);
}

static void
on_trace_changed (SlAnalysisPane *self)
{
  sl_sections_clear (sl_report_view_get_sections (self->report));
}

static void
on_chart_changed (SlAnalysisPane *self)
{
  if (sl_view_get_chart (self->view)->palette != self->palette)
    invalidate (self);
}

static void
forget_range (SlAnalysisPane *self)
{
  sl_view_set_range (self->view, SL_RANGE_EMPTY);
}

static void
sl_analysis_pane_dispose (GObject *object)
{
  sl_task_abandon (&SL_ANALYSIS_PANE (object)->job);
  g_clear_handle_id (&SL_ANALYSIS_PANE (object)->delay, g_source_remove);
  G_OBJECT_CLASS (sl_analysis_pane_parent_class)->dispose (object);
}

static void
sl_analysis_pane_finalize (GObject *object)
{
  SlAnalysisPane *self = SL_ANALYSIS_PANE (object);

  g_clear_pointer (&self->palette, sl_palette_unref);
  g_object_unref (self->view);
  G_OBJECT_CLASS (sl_analysis_pane_parent_class)->finalize (object);
}

static void
sl_analysis_pane_class_init (SlAnalysisPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_analysis_pane_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_analysis_pane_finalize;
}

static GtkWidget *
make_scope (SlAnalysisPane *self)
{
  GtkWidget *bar = sl_pane_bar_new ();
  GtkWidget *button = gtk_button_new_with_label (_ ("Whole Trace"));

  gtk_widget_add_css_class (bar, "notice");
  gtk_widget_add_css_class (button, "flat");
  gtk_widget_set_visible (bar, FALSE);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (forget_range), self);
  self->scope_label = sl_heading_new ("");
  self->scope_button = button;
  gtk_box_append (GTK_BOX (bar), self->scope_label);
  gtk_box_append (GTK_BOX (bar), button);
  return bar;
}

static void
sl_analysis_pane_init (SlAnalysisPane *self)
{
  GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *overlay = g_object_new (GTK_TYPE_OVERLAY, "child", column, NULL);

  self->is_stale = TRUE;
  self->report = sl_report_view_new ();
  g_signal_connect_swapped (self->report, "row-selected", G_CALLBACK (follow_row), self);
  g_signal_connect_swapped (self->report, "row-activated", G_CALLBACK (follow_row), self);
  self->scope = make_scope (self);
  self->spinner =
      g_object_new (GTK_TYPE_SPINNER, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER,
                    "width-request", 32, "height-request", 32, "can-target", FALSE, NULL);
  sl_widget_set_name (self->spinner, _ ("Analyzing…"));
  gtk_box_append (GTK_BOX (column), self->scope);
  gtk_box_append (GTK_BOX (column), GTK_WIDGET (self->report));
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), self->spinner);
  adw_bin_set_child (ADW_BIN (self), overlay);
  g_signal_connect_after (self, "map", G_CALLBACK (refresh_if_needed), NULL);
}

GtkWidget *
sl_analysis_pane_new (SlView *view)
{
  SlAnalysisPane *self = g_object_new (SL_TYPE_ANALYSIS_PANE, NULL);

  self->view = g_object_ref (view);
  sl_view_watch (view, "trace", G_CALLBACK (on_trace_changed), self);
  sl_view_watch (view, "scope", G_CALLBACK (invalidate), self);
  sl_view_watch (view, "chart", G_CALLBACK (on_chart_changed), self);
  return GTK_WIDGET (self);
}

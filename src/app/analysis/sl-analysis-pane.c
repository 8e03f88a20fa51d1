#include "app/analysis/sl-analysis-pane.h"

#include <glib/gi18n.h>

#include "app/analysis/sl-build-sections.h"
#include "app/analysis/sl-flame-view.h"
#include "app/analysis/sl-lane-sections.h"
#include "app/sl-task.h"
#include "app/widgets/sl-widgets.h"

#define MAX_GAPS 1000
#define RANGE_DELAY_MS 100

struct _SlAnalysisPane
{
  AdwBin parent_instance;

  SlView *view;
  SlSections *sections;
  GtkWidget *spinner;
  GtkWidget *scope;
  SlJob *job;
  guint delay;
  gboolean is_stale;
  GPtrArray *chosen; /* the lanes of the last analysis; NULL for all */
  SlPalette *palette;
};

typedef struct
{
  SlTrace *trace;
  GPtrArray *chosen;
  SlRange range;
  SlExamination *examination;
  SlFlame *flame;
} Work;

G_DEFINE_FINAL_TYPE (SlAnalysisPane, sl_analysis_pane, ADW_TYPE_BIN)

static void
examine (gpointer data, SlJob *job, GError **error)
{
  Work *work = data;

  work->examination = sl_examination_new (work->trace, work->chosen, work->range, MAX_GAPS, job);
  work->flame = sl_flame_new (work->trace, work->range, job);
}

static void
work_free (gpointer data)
{
  Work *work = data;

  g_clear_pointer (&work->examination, sl_examination_unref);
  g_clear_pointer (&work->flame, sl_flame_free);
  g_clear_pointer (&work->chosen, g_ptr_array_unref);
  g_object_unref (work->trace);
  g_free (work);
}

static void
reveal_item (SlView *view, SlItem item)
{
  sl_view_reveal_item (view, item, SL_REVEAL_FIT);
}

static void
put_flame (SlAnalysisPane *self, SlFlame *flame)
{
  GtkWidget *graph = sl_flame_view_new (flame, sl_view_get_chart (self->view)->palette);

  g_signal_connect_object (graph, "item-chosen", G_CALLBACK (reveal_item), self->view,
                           G_CONNECT_SWAPPED);
  sl_sections_put (self->sections, "flame", _ ("Flame graph"), graph);
}

static void
set_busy (SlAnalysisPane *self, gboolean busy)
{
  g_object_set (self->spinner, "visible", busy, "spinning", busy, NULL);
}

static void
show_results (gpointer owner, gpointer data, const GError *error)
{
  SlAnalysisPane *self = owner;
  Work *work = data;
  SlExamination *examination = work->examination;

  set_busy (self, FALSE);
  gtk_widget_set_visible (self->scope, !sl_range_is_empty (sl_view_get_range (self->view)));
  if (examination->build != NULL)
    {
      g_autoptr (SlBuildSource) source =
          sl_build_source_new_for_view (examination->build, self->view, work->range);

      sl_build_sections_put (self->sections, source);
    }
  if (examination->kernels != NULL)
    sl_kernel_sections_put (self->sections, examination, self->view);
  else
    put_flame (self, g_steal_pointer (&work->flame));
  sl_lane_sections_put (self->sections, examination, self->view);
  if (work->flame != NULL)
    put_flame (self, g_steal_pointer (&work->flame));
}

static GPtrArray *
dup_shown_threads (const SlChart *chart)
{
  const GPtrArray *threads = sl_trace_get_threads (chart->trace);
  GPtrArray *shown = chart->layout.n_left_out > 0 ? g_ptr_array_new () : NULL;

  for (guint i = 0; shown != NULL && i < threads->len; i++)
    if (sl_layout_get_track (&chart->layout, threads->pdata[i]) != NULL)
      g_ptr_array_add (shown, threads->pdata[i]);
  return shown;
}

static void
refresh_if_needed (SlAnalysisPane *self)
{
  static const SlTaskType type = { examine, show_results, work_free };
  SlChart *chart = sl_view_get_chart (self->view);
  Work *work;

  if (!self->is_stale || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  self->is_stale = FALSE;
  g_clear_pointer (&self->chosen, g_ptr_array_unref);
  g_clear_pointer (&self->palette, sl_palette_unref);
  self->chosen = dup_shown_threads (chart);
  self->palette = sl_palette_ref (chart->palette);
  work = g_new0 (Work, 1);
  work->trace = g_object_ref (chart->trace);
  work->chosen = self->chosen != NULL ? g_ptr_array_ref (self->chosen) : NULL;
  work->range = sl_view_get_range_or_all (self->view);
  set_busy (self, TRUE);
  sl_task_start (&self->job, self, &type, work);
}

static void
invalidate (SlAnalysisPane *self)
{
  sl_task_abandon (&self->job);
  g_clear_handle_id (&self->delay, g_source_remove);
  self->is_stale = TRUE;
  refresh_if_needed (self);
}

/* A range changes on every frame while it is dragged. */
static void
on_range_changed (SlAnalysisPane *self)
{
  sl_task_abandon (&self->job);
  g_clear_handle_id (&self->delay, g_source_remove);
  self->delay = g_timeout_add_once (RANGE_DELAY_MS, (GSourceOnceFunc) invalidate, self);
}

static void
on_trace_changed (SlAnalysisPane *self)
{
  sl_sections_clear (self->sections);
  invalidate (self);
}

static gboolean
are_same_lanes (const GPtrArray *one, const GPtrArray *other)
{
  if (one == NULL || other == NULL)
    return one == other;
  return one->len == other->len &&
         (one->len == 0 || memcmp (one->pdata, other->pdata, one->len * sizeof (gpointer)) == 0);
}

static void
on_chart_changed (SlAnalysisPane *self)
{
  SlChart *chart = sl_view_get_chart (self->view);
  g_autoptr (GPtrArray) shown = dup_shown_threads (chart);

  if (chart->palette != self->palette || !are_same_lanes (shown, self->chosen))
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

  g_clear_pointer (&self->chosen, g_ptr_array_unref);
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
  gtk_box_append (GTK_BOX (bar), sl_heading_new (_ ("Only the selected range")));
  gtk_box_append (GTK_BOX (bar), button);
  return bar;
}

static void
sl_analysis_pane_init (SlAnalysisPane *self)
{
  GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *overlay = g_object_new (GTK_TYPE_OVERLAY, "child", column, NULL);

  self->is_stale = TRUE;
  self->sections = sl_sections_new ();
  self->scope = make_scope (self);
  self->spinner =
      g_object_new (GTK_TYPE_SPINNER, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER,
                    "width-request", 32, "height-request", 32, "can-target", FALSE, NULL);
  sl_widget_set_name (self->spinner, _ ("Analyzing…"));
  gtk_box_append (GTK_BOX (column), self->scope);
  gtk_box_append (GTK_BOX (column), GTK_WIDGET (self->sections));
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
  sl_view_watch (view, "range", G_CALLBACK (on_range_changed), self);
  sl_view_watch (view, "chart", G_CALLBACK (on_chart_changed), self);
  return GTK_WIDGET (self);
}

#include "app/compare/sl-compare-tab.h"

#include <glib/gi18n.h>

#include "analysis/reports/sl-problems-report.h"
#include "analysis/sl-comparison.h"
#include "app/tabs/sl-report-tab.h"
#include "chart/sl-folding.h"

#define TIMELINES_SHARE 0.66
#define LANES_SHARE 0.22 /* of the window, for each run */

typedef struct
{
  SlCompareSide *sides[2];
  SlChart *charts[2]; /* NULL unless both sides are traces */
  SlProblems *problems;
  SlComparison *comparison;
  SlArrangement *arrangement;
  double side_height;
} Pair;

static void
pair_free (gpointer data)
{
  Pair *self = data;

  for (guint side = 0; side < G_N_ELEMENTS (self->sides); side++)
    {
      sl_compare_side_free (self->sides[side]);
      g_clear_pointer (&self->charts[side], sl_chart_unref);
    }
  sl_problems_free (self->problems);
  g_object_unref (self->arrangement);
  g_clear_pointer (&self->comparison, sl_comparison_free);
  g_free (self);
}

static void
compare (gpointer data, SlJob *job, GError **error)
{
  Pair *self = data;
  SlRun runs[2];

  for (guint side = 0; side < G_N_ELEMENTS (runs); side++)
    {
      if (!sl_compare_side_load (self->sides[side], self->problems, job, error))
        return;
      runs[side] = sl_compare_side_get_run (self->sides[side]);
    }
  self->comparison = sl_comparison_new (&runs[0], &runs[1], NULL, job, error);
  if (self->comparison == NULL)
    return;
  sl_report_add_problems (self->comparison->report, self->problems);
  if (runs[0].trace == NULL || runs[1].trace == NULL)
    return;
  for (guint side = 0; side < G_N_ELEMENTS (runs); side++)
    {
      SlChartSettings settings = { .color_book = sl_arrangement_get_color_book (self->arrangement),
                                   .colors_like = side > 0 ? self->charts[0]->palette : NULL };
      g_autoptr (SlChart) chart = sl_chart_new (runs[side].trace, &settings, NULL);

      self->charts[side] = sl_fold_for_screen (chart, self->side_height);
    }
}

static void
highlight (SlLinkedTimelines *timelines, SlReportRow *row)
{
  const SlValue *kind = sl_report_row_get_value (row, "kind");

  if (kind != NULL)
    sl_linked_timelines_highlight (timelines, sl_subject_from_id (kind->text),
                                   sl_report_row_get_value (row, "name")->text);
}

/* The paned learns its height only when it is first laid out. */
static void
place_divider (GtkPaned *paned)
{
  g_signal_handlers_disconnect_by_func (paned, place_divider, NULL);
  gtk_paned_set_position (paned,
                          (int) (gtk_widget_get_height (GTK_WIDGET (paned)) * TIMELINES_SHARE));
}

static GtkWidget *
make_content (Pair *self, GtkWidget *tables)
{
  const char *names[] = { self->sides[0]->name, self->sides[1]->name };
  SlLinkedTimelines *timelines;
  GtkWidget *paned;

  if (self->charts[0] == NULL)
    return tables;
  timelines = sl_linked_timelines_new (self->charts, names);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    sl_view_take_notes (sl_linked_timelines_get_view (timelines, i),
                        sl_notes_copy (self->sides[i]->notes));
  g_signal_connect_object (tables, "row-selected", G_CALLBACK (highlight), timelines,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (tables, "row-activated", G_CALLBACK (highlight), timelines,
                           G_CONNECT_SWAPPED);
  paned = g_object_new (GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "start-child",
                        timelines, "end-child", tables, "shrink-start-child", FALSE,
                        "shrink-end-child", FALSE, NULL);
  g_signal_connect (paned, "notify::max-position", G_CALLBACK (place_divider), NULL);

  /* A comparison starts with its tables, which the menu can then hide like the bottom panes. */
  g_object_set (self->arrangement, "show-panes", TRUE, NULL);
  g_object_bind_property (self->arrangement, "show-panes", tables, "visible", G_BINDING_DEFAULT);
  return paned;
}

static void
show_comparison (gpointer tab, gpointer pair, const GError *error)
{
  SlReportView *report;

  if (error != NULL)
    {
      sl_report_tab_fail (tab, _ ("Cannot Compare These"), error);
      return;
    }
  report = sl_report_view_new ();
  sl_report_view_show (report, ((Pair *) pair)->comparison->report);
  sl_report_tab_show (tab, make_content (pair, GTK_WIDGET (report)), report);
}

void
sl_compare_tab_open (SlWindow *window, SlCompareSide *before, SlCompareSide *after)
{
  static const SlTaskType type = { compare, show_comparison, pair_free };
  g_autofree char *title = g_strdup_printf ("%s → %s", before->name, after->name);
  SlReportTab *tab = sl_report_tab_new (NULL);
  Pair *pair = g_new (Pair, 1);

  *pair = (Pair){ .sides = { before, after },
                  .problems = sl_problems_new (),
                  .side_height = gtk_widget_get_height (GTK_WIDGET (window)) * LANES_SHARE,
                  .arrangement = g_object_ref (sl_window_get_arrangement (window)) };
  sl_window_add_tab (window, GTK_WIDGET (tab), title);
  sl_report_tab_start (tab, _ ("Comparing…"), &type, pair);
}

SlLinkedTimelines *
sl_compare_tab_get_timelines (SlWindow *window)
{
  SlReportView *report = sl_window_get_report (window);
  gpointer paned = report != NULL ? gtk_widget_get_parent (GTK_WIDGET (report)) : NULL;
  gpointer above = GTK_IS_PANED (paned) ? gtk_paned_get_start_child (paned) : NULL;

  return SL_IS_LINKED_TIMELINES (above) ? above : NULL;
}

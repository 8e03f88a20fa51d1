#include "app/compare/sl-compare-tab.h"

#include <glib/gi18n.h>

#include "analysis/sl-figures.h"
#include "app/analysis/sl-data-table.h"
#include "app/analysis/sl-folder-tab.h"
#include "app/analysis/sl-slow-page.h"
#include "app/compare/sl-linked-timelines.h"

#define TIMELINES_SHARE 0.66
#define SIDE_FIGURE_WIDTH 96
#define NAME_WIDTH 300

/* The task's data, which the tables go on to share. */
typedef struct
{
  SlCompareSide *sides[2];
  SlChart *charts[2]; /* NULL unless both sides are traces */
  SlProblems *problems;
  SlComparison *comparison;
  SlLinkedTimelines *timelines;
  SlArrangement *arrangement;
} Pair;

static void
clear_pair (gpointer data)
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
}

static void
pair_unref (gpointer self)
{
  g_rc_box_release_full (self, clear_pair);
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
  self->comparison = sl_comparison_new (&runs[0], &runs[1], job, error);
  if (self->comparison == NULL || runs[0].trace == NULL || runs[1].trace == NULL)
    return;
  self->charts[0] = sl_chart_new (runs[0].trace, &(SlChartSettings){ .is_compact = TRUE }, NULL);
  self->charts[1] = sl_chart_new (
      runs[1].trace,
      &(SlChartSettings){ .colors_like = self->charts[0]->palette, .is_compact = TRUE }, NULL);
}

static SlValue
get_value (const Pair *self, const SlChange *row, guint column, gboolean is_by_total)
{
  SlAxis axis = self->comparison->axis;
  const SlCost *cost = column % 2 == 0 ? &row->before : &row->after;
  SlTimeSum change = sl_change_get (row, is_by_total);

  if (column == 0)
    return (SlValue){ (double) ABS (change), sl_format_change (axis, change) };
  if (column == 1)
    return sl_value_text (row->name);
  if (cost->count == 0)
    return sl_value_text ("–");
  return column < 6 ? sl_value_time (axis, column < 4 ? cost->self : cost->total)
                    : sl_value_count (cost->count);
}

static SlValue
get_value_by_self (gpointer context, gconstpointer row, guint column)
{
  return get_value (context, row, column, FALSE);
}

static SlValue
get_value_by_total (gpointer context, gconstpointer row, guint column)
{
  return get_value (context, row, column, TRUE);
}

static void
highlight (gpointer context, gconstpointer data)
{
  const Pair *self = context;
  const SlChange *row = data;

  if (self->timelines != NULL)
    sl_linked_timelines_highlight (self->timelines, row->subject, row->name);
}

static void
put_table (Pair *self, SlSections *sections, const SlChangeTable *table)
{
  static const SlTableColumn columns[] = {
    { N_ ("Change"), SL_COLUMN_FIGURE, SIDE_FIGURE_WIDTH },
    { N_ ("Name"), SL_COLUMN_PATH, NAME_WIDTH },
    { N_ ("Self before"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Self after"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Total before"), SL_COLUMN_FIGURE, SIDE_FIGURE_WIDTH },
    { N_ ("Total after"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Count before"), SL_COLUMN_FIGURE, SIDE_FIGURE_WIDTH },
    { N_ ("Count after"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
  };
  static const SlDataTableType types[] = {
    { N_ ("Changes"), columns, G_N_ELEMENTS (columns), 0, get_value_by_self, highlight, highlight },
    { N_ ("Changes"), columns, G_N_ELEMENTS (columns), 0, get_value_by_total, highlight,
      highlight },
  };
  g_autofree char *summary = sl_comparison_describe (self->comparison);
  g_autofree char *advice =
      g_strjoin (" ", summary,
                 table->is_by_total ? _ ("“Change” is that of the total time.")
                                    : _ ("“Change” is that of the self time."),
                 NULL);

  sl_sections_put_advised (sections, table->id, table->title, advice,
                           sl_data_table_new (&types[table->is_by_total], table->changes,
                                              g_rc_box_acquire (self), pair_unref));
}

static GtkWidget *
make_tables (Pair *self)
{
  SlSections *sections = sl_sections_new ();
  SlChangeTable table;

  for (guint i = 0; sl_comparison_get_table (self->comparison, i, &table); i++)
    put_table (self, sections, &table);
  sl_sections_put_problems (sections, self->problems);
  return GTK_WIDGET (sections);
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
make_content (Pair *self)
{
  const char *names[] = { self->sides[0]->name, self->sides[1]->name };
  GtkWidget *tables = make_tables (self);
  GtkWidget *paned;

  if (self->charts[0] == NULL)
    return tables;
  self->timelines = sl_linked_timelines_new (self->charts, names);
  paned = g_object_new (GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "start-child",
                        self->timelines, "end-child", tables, "shrink-start-child", FALSE,
                        "shrink-end-child", FALSE, NULL);
  g_signal_connect (paned, "notify::max-position", G_CALLBACK (place_divider), NULL);

  /* A comparison starts with its tables, which the menu can then hide like the bottom panes. */
  g_object_set (self->arrangement, "show-panes", TRUE, NULL);
  g_object_bind_property (self->arrangement, "show-panes", tables, "visible", G_BINDING_DEFAULT);
  return paned;
}

static void
show_comparison (gpointer page, gpointer pair, const GError *error)
{
  if (error != NULL)
    sl_slow_page_fail (page, _ ("Cannot Compare These"), error);
  else
    sl_slow_page_show (page, make_content (pair));
}

void
sl_compare_tab_open (SlWindow *window, SlCompareSide *before, SlCompareSide *after)
{
  static const SlTaskType type = { compare, show_comparison, pair_unref };
  g_autofree char *title = g_strdup_printf ("%s → %s", before->name, after->name);
  SlSlowPage *page = sl_slow_page_new ();
  Pair *pair = g_rc_box_new0 (Pair);

  *pair = (Pair){ .sides = { before, after },
                  .problems = sl_problems_new (),
                  .arrangement = g_object_ref (sl_window_get_arrangement (window)) };
  sl_window_add_tab (window, GTK_WIDGET (page), title);
  sl_slow_page_start (page, _ ("Comparing…"), &type, pair);
}

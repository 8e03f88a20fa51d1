#include "app/compare/sl-compare-tab.h"

#include <glib/gi18n.h>

#include "analysis/sl-figures.h"
#include "app/analysis/sl-data-table.h"
#include "app/analysis/sl-folder-tab.h"
#include "app/analysis/sl-slow-page.h"
#include "app/compare/sl-linked-timelines.h"

#define TIMELINES_SHARE 0.62
#define SIDE_FIGURE_WIDTH 96

/* The task's data, which the tables go on to share. */
typedef struct
{
  SlCompareSide *sides[2];
  SlChart *charts[2]; /* NULL unless both sides are traces */
  SlProblems *problems;
  SlComparison *comparison;
  SlLinkedTimelines *timelines;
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
  self->charts[0] = sl_chart_new (runs[0].trace, NULL, NULL);
  self->charts[1] = sl_chart_new (
      runs[1].trace, &(SlChartSettings){ .colors_like = self->charts[0]->palette }, NULL);
}

static SlValue
get_value (gpointer context, gconstpointer data, guint column)
{
  SlAxis axis = ((Pair *) context)->comparison->axis;
  const SlChange *row = data;
  const SlCost *cost = column % 2 == 0 ? &row->before : &row->after;
  SlTimeSum change = row->after.self - row->before.self;

  if (column == 0)
    return (SlValue){ (double) ABS (change), sl_format_change (axis, change) };
  if (column == 1)
    return sl_value_text (row->name);
  if (cost->count == 0)
    return sl_value_text ("–");
  return column < 6 ? sl_value_time (axis, column < 4 ? cost->self : cost->total)
                    : sl_value_count (cost->count);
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
put_table (Pair *self,
           SlSections *sections,
           const char *name,
           const char *title,
           const GArray *changes)
{
  static const SlTableColumn columns[] = {
    { N_ ("Change"), SL_COLUMN_FIGURE, SIDE_FIGURE_WIDTH },
    { N_ ("Name"), SL_COLUMN_PATH, SL_NAME_WIDTH },
    { N_ ("Self before"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Self after"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Total before"), SL_COLUMN_FIGURE, SIDE_FIGURE_WIDTH },
    { N_ ("Total after"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Count before"), SL_COLUMN_FIGURE, SIDE_FIGURE_WIDTH },
    { N_ ("Count after"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
  };
  static const SlDataTableType type = {
    N_ ("Changes"), columns, G_N_ELEMENTS (columns), 0, get_value, highlight, highlight
  };
  g_autofree char *summary = sl_comparison_describe (self->comparison);
  g_autofree char *advice =
      g_strjoin (" ", summary, _ ("“Change” is that of the self time."), NULL);

  sl_sections_put_advised (sections, name, title, advice,
                           sl_data_table_new (&type, changes, g_rc_box_acquire (self), pair_unref));
}

static GtkWidget *
make_tables (Pair *self)
{
  static const SlSubject further[] = { SL_SUBJECT_TEMPLATE_FAMILY, SL_SUBJECT_FUNCTION,
                                       SL_SUBJECT_EVENT };
  const SlComparison *comparison = self->comparison;
  SlSections *sections = sl_sections_new ();

  put_table (self, sections, "names",
             comparison->is_build ? _ ("Templates and headers") : _ ("Events"), comparison->names);
  for (gsize i = 0; comparison->is_build && i < G_N_ELEMENTS (further); i++)
    put_table (self, sections, sl_subject_get_list_id (further[i]),
               sl_subject_get_title (further[i]), comparison->by_subject[further[i]]);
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
  GtkWidget *paned;

  if (self->charts[0] == NULL)
    return make_tables (self);
  self->timelines = sl_linked_timelines_new (self->charts, names);
  paned = g_object_new (GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "start-child",
                        self->timelines, "end-child", make_tables (self), "shrink-start-child",
                        FALSE, "shrink-end-child", FALSE, NULL);
  g_signal_connect (paned, "notify::max-position", G_CALLBACK (place_divider), NULL);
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

  *pair = (Pair){ .sides = { before, after }, .problems = sl_problems_new () };
  sl_window_add_tab (window, GTK_WIDGET (page), title);
  sl_slow_page_start (page, _ ("Comparing…"), &type, pair);
}

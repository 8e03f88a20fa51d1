#include "analysis/sl-item-order.h"
#include "analysis/sl-search.h"
#include "analysis/sl-statistics.h"
#include "chart/sl-chart.h"
#include "recipe/sl-recipe.h"

/* explore FILE TEXT: times the work behind the window's search, statistics and table, against the
 * load of the same file. */

static gint64 started;
static double load_seconds;

static void
report (const char *what)
{
  double seconds = (double) (g_get_monotonic_time () - started) / G_USEC_PER_SEC;

  if (load_seconds == 0)
    load_seconds = seconds;
  g_print ("| %s | %.2f s | %.2f |\n", what, seconds, seconds / load_seconds);
  started = g_get_monotonic_time ();
}

static void
search (const SlChart *chart, SlQuery query)
{
  g_auto (SlChartSettings) settings = { .matches = sl_search (chart->trace, &query, NULL, NULL) };
  SlItemOrder order = { settings.matches, NULL, SL_RANGE_ALL, TRUE, SL_ORDER_START, FALSE };
  g_auto (SlVector) items = { 0 };

  sl_item_order_apply (&order, chart->trace, NULL, &items);
  sl_chart_unref (sl_chart_new (chart->trace, &settings, chart));
}

static void
sort (SlTrace *trace, SlOrderBy order_by)
{
  g_auto (SlVector) items = { 0 };

  sl_item_order_apply (&(SlItemOrder){ .range = SL_RANGE_ALL, .order_by = order_by }, trace, NULL,
                       &items);
}

int
main (int argc, char **argv)
{
  g_autoptr (GFile) file = argc == 3 ? g_file_new_for_path (argv[1]) : NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (SlTrace) trace = NULL;
  g_autoptr (SlChart) chart = NULL;

  started = g_get_monotonic_time ();
  if (file != NULL)
    trace = sl_load_file (file, argv[1], &(SlReadOptions){ 0 }, SL_LOAD_KEEP_TEXT, NULL, &error);
  if (trace == NULL)
    {
      g_printerr ("%s\n", error != NULL ? error->message : "Usage: explore FILE TEXT");
      return 1;
    }
  chart = sl_chart_new (trace, NULL, NULL);
  g_print ("| Work | Time | Of the load |\n|---|---|---|\n");
  report ("load");
  search (chart, (SlQuery){ .text = argv[2] });
  report ("search names, with the highlight");
  search (chart, (SlQuery){ .text = argv[2], .in_arguments = TRUE });
  report ("search arguments too");
  g_array_unref (
      sl_statistics_by_name (trace, (SlScope){ sl_trace_get_range (trace), NULL }, NULL));
  report ("statistics of everything");
  sort (trace, SL_ORDER_NAME);
  report ("sort the table by name");
  sort (trace, SL_ORDER_START);
  report ("sort by start");
  sort (trace, SL_ORDER_DURATION);
  report ("sort by duration");
  return 0;
}

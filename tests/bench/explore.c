#include "analysis/sl-item-order.h"
#include "analysis/sl-statistics.h"
#include "chart/sl-chart.h"
#include "recipe/sl-recipe.h"
#include "sql/sl-query.h"

/* explore FILE TEXT KEY: times the work behind the window's search, statistics, table and queries,
 * against the load of the same file. */

static gint64 started;
static double load_seconds;

static void
report (const char *what)
{
  double seconds = (double) (g_get_monotonic_time () - started) / G_USEC_PER_SEC;

  if (load_seconds == 0)
    load_seconds = seconds;
  g_print ("| %s | %.3f s | %.2f |\n", what, seconds, seconds / load_seconds);
  started = g_get_monotonic_time ();
}

static void
search (const SlChart *chart, const char *text, SlFilterFlags flags)
{
  g_autoptr (SlFilter) filter = sl_filter_parse (text, flags, NULL);
  g_auto (SlChartSettings) settings = { .matches =
                                            sl_filter_apply (filter, chart->trace, NULL, NULL) };
  SlItemOrder order = { settings.matches, SL_SCOPE_ALL, TRUE, SL_ORDER_START, FALSE };
  g_auto (SlVector) items = { 0 };

  sl_item_order_apply (&order, chart->trace, NULL, &items);
  sl_chart_unref (sl_chart_new (chart->trace, &settings, chart));
}

static void
sort (SlTrace *trace, SlOrderBy order_by)
{
  g_auto (SlVector) items = { 0 };

  sl_item_order_apply (&(SlItemOrder){ .scope = SL_SCOPE_ALL, .order_by = order_by }, trace, NULL,
                       &items);
}

static void
group (SlTrace *trace, const char *key, const char *other)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SlGrouping) grouping =
      sl_grouping_new (trace, (const char *[]){ key, other, NULL }, NULL, &error);

  g_assert_no_error (error);
  g_array_unref (
      sl_statistics_of_leading (trace, SL_SCOPE_ALL, grouping, G_MAXUINT, &(guint){ 0 }, NULL));
}

static void
query (SlTrace *trace, const char *sql)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SlQueryResult) result = sl_query_run (trace, SL_SCOPE_ALL, sql, NULL, &error);

  g_assert_no_error (error);
  g_assert_nonnull (result);
  report (sql);
}

int
main (int argc, char **argv)
{
  g_autoptr (GFile) file = argc == 4 ? g_file_new_for_path (argv[1]) : NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (SlTrace) trace = NULL;
  g_autoptr (SlChart) chart = NULL;

  started = g_get_monotonic_time ();
  if (file != NULL)
    trace = sl_load_file (file, argv[1], &(SlReadOptions){ 0 }, SL_LOAD_KEEP_TEXT, NULL, &error);
  if (trace == NULL)
    {
      g_printerr ("%s\n", error != NULL ? error->message : "Usage: explore FILE TEXT KEY");
      return 1;
    }
  chart = sl_chart_new (trace, NULL, NULL);
  g_print ("| Work | Time | Of the load |\n|---|---|---|\n");
  report ("load");
  search (chart, argv[2], 0);
  report ("search names, with the highlight");
  search (chart, argv[2], SL_FILTER_IN_ARGUMENTS);
  report ("search arguments too");
  g_array_unref (
      sl_statistics_by_name (trace, (SlScope){ .range = sl_trace_get_range (trace) }, NULL));
  report ("statistics of everything");
  sort (trace, SL_ORDER_NAME);
  report ("sort the table by name");
  sort (trace, SL_ORDER_START);
  report ("sort by start");
  sort (trace, SL_ORDER_DURATION);
  report ("sort by duration");
  group (trace, argv[3], NULL);
  report ("group by an argument");
  group (trace, argv[3], NULL);
  report ("group by it again");
  group (trace, argv[3], "name");
  report ("group by it and the name");
  query (trace, "select name, count(*), sum(dur) from slice group by 1");
  query (trace, "select count(*) from slice c join slice p on p.id = c.parent_id");
  query (trace, "select count(*) from slice p left join slice c on c.parent_id = p.id");
  query (trace, "select count(*) from track t left join slice s on s.track_id = t.id");
  return 0;
}

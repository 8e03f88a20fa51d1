#include "analysis/sl-distribution.h"
#include "analysis/sl-item-order.h"
#include "support/sl-test.h"

#define EVENTS                                                                                     \
  "[{'ph':'X','name':'Größe 10','cat':'b','ts':0,'dur':50,'args':{'path':'C:\\\\tmp\\u00e9'}},"  \
  " {'ph':'X','name':'größe 9','cat':'a','ts':10,'dur':5,'args':{'deep':[{'k':1.50}]}},"         \
  " {'ph':'B','name':'a.b','tid':1,'ts':5},{'ph':'E','tid':1,'ts':30,'args':{'result':'late'}},"   \
  " {'ph':'i','name':'axb','tid':1,'ts':7}]"

static char *
join_names (SlTrace *trace, const SlItemOrder *order)
{
  GString *names = g_string_new (NULL);
  g_auto (SlVector) items = { 0 };

  sl_item_order_apply (order, trace, NULL, &items);
  for (gsize i = 0; i < items.len; i++)
    g_string_append_printf (
        names, "%s;",
        sl_trace_get_string (trace,
                             sl_trace_get_spans (trace)[sl_vector_at (&items, SlItem, i)].name));
  return g_string_free (names, FALSE);
}

static void
test_search (void)
{
  static const struct
  {
    const char *text;
    gboolean is_regex;
    gboolean in_arguments;
    const char *names;
  } cases[] = {
    { "GRÖ", FALSE, FALSE, "Größe 10;größe 9;" },
    { "A.B", FALSE, FALSE, "a.b;" },
    { "a.b", TRUE, FALSE, "a.b;axb;" },
    { "late", FALSE, FALSE, "" },
    { "late", FALSE, TRUE, "a.b;" },
    { "c:\\tmpé", FALSE, TRUE, "Größe 10;" },
    { "^1\\.50$", TRUE, TRUE, "größe 9;" },
  };
  g_autoptr (SlTrace) trace = sl_test_load (EVENTS);
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SlItemSet) found =
          sl_test_filter (trace, cases[i].text,
                          (cases[i].is_regex ? SL_FILTER_REGEX : 0) |
                              (cases[i].in_arguments ? SL_FILTER_IN_ARGUMENTS : 0),
                          NULL);
      g_autofree char *names = join_names (
          trace, &(SlItemOrder){ found, SL_SCOPE_ALL, TRUE, .order_by = SL_ORDER_START });

      g_assert_cmpstr (names, ==, cases[i].names);
    }
  g_assert_null (sl_filter_parse ("(", SL_FILTER_REGEX, &error));
  g_assert_true (error->domain == SL_MISTAKE);
}

static void
test_cancelled_search (void)
{
  g_autoptr (SlTrace) trace = sl_test_load (EVENTS);
  g_autoptr (SlFilter) filter = sl_filter_parse ("a", SL_FILTER_IN_ARGUMENTS, NULL);
  g_autoptr (SlJob) job = sl_job_new ();
  g_autoptr (GError) error = NULL;

  sl_job_cancel (job);
  g_assert_null (sl_filter_apply (filter, trace, job, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_orders (void)
{
  static const char *const expected[] = {
    [SL_ORDER_NAME] = "größe 9;a.b;Größe 10;",     [SL_ORDER_START] = "größe 9;a.b;Größe 10;",
    [SL_ORDER_DURATION] = "Größe 10;a.b;größe 9;", [SL_ORDER_SELF] = "Größe 10;a.b;größe 9;",
    [SL_ORDER_LANE] = "a.b;Größe 10;größe 9;",     [SL_ORDER_CATEGORY] = "Größe 10;größe 9;a.b;",
  };
  g_autoptr (SlTrace) trace = sl_test_load (EVENTS);
  g_autofree char *in_range = join_names (
      trace, &(SlItemOrder){ .scope.range = { 15000, 20000 }, .order_by = SL_ORDER_START });

  g_assert_cmpstr (in_range, ==, "Größe 10;a.b;");
  for (SlOrderBy by = 0; by < G_N_ELEMENTS (expected); by++)
    {
      g_autofree char *names = join_names (
          trace, &(SlItemOrder){ .scope = SL_SCOPE_ALL, .order_by = by, .descending = TRUE });

      g_assert_cmpstr (names, ==, expected[by]);
    }
}

static void
test_histogram (void)
{
  for (guint seed = 0; seed < 20; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) json = g_string_new ("[");
      g_autoptr (SlTrace) trace = NULL;
      g_autoptr (GArray) names = NULL;
      SlHistogram histogram;
      guint64 total = 0;

      for (int i = 0; i < 200; i++)
        g_string_append_printf (json, "{'ph':'X','ts':%d,'dur':%de-3},", i,
                                g_rand_int_range (random, 0, 1 << seed));
      trace = sl_test_load (json->str);
      names = sl_statistics_by_name (trace, SL_SCOPE_ALL, NULL);
      histogram =
          sl_histogram_new (trace, &g_array_index (names, SlNameStatistics, 0), SL_SCOPE_ALL, NULL);
      for (guint bin = 0; bin < histogram.n_bins; bin++)
        {
          guint64 count = 0;

          for (const SlSpan *span = sl_trace_get_spans (trace);
               span < sl_trace_get_spans (trace) + 200; span++)
            count += span->end - span->start >= histogram.edges[bin] &&
                     span->end - span->start < histogram.edges[bin + 1];
          g_assert_cmpuint (histogram.counts[bin], ==, count);
          total += count;
        }
      g_assert_cmpuint (total, ==, 200);
    }
}

static void
test_counter_statistics (void)
{
  static const struct
  {
    SlRange range;
    double min, mean, max;
  } cases[] = { { { G_MININT64, G_MAXINT64 }, 2, 4, 10 },
                { { 20000, 35000 }, 2, 14.0 / 3, 10 },
                { { 5000, 30000 }, 2, 2, 2 } };
  g_autoptr (SlTrace) trace =
      sl_test_load ("[{'ph':'C','ts':0,'args':{'v':2}},{'ph':'C','ts':30,'args':{'v':10}},"
                    " {'ph':'C','ts':40,'args':{'v':'NaN'}},{'ph':'X','ts':0,'dur':100}]");
  g_autoptr (GArray) in_gap =
      sl_statistics_by_counter (trace, (SlScope){ .range = { 50000, 60000 } });

  g_assert_cmpuint (in_gap->len, ==, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GArray) rows =
          sl_statistics_by_counter (trace, (SlScope){ .range = cases[i].range });
      const SlCounterStatistics *row = &g_array_index (rows, SlCounterStatistics, 0);

      g_assert_cmpfloat (row->min, ==, cases[i].min);
      g_assert_cmpfloat_with_epsilon (row->mean, cases[i].mean, 1e-9);
      g_assert_cmpfloat (row->max, ==, cases[i].max);
    }
}

static void
test_mean_of_a_huge_counter (void)
{
  g_autoptr (SlTrace) trace =
      sl_test_load ("[{'ph':'C','ts':0,'args':{'v':1e300}},{'ph':'X','ts':0,'dur':2e6}]");
  g_autoptr (GArray) rows = sl_statistics_by_counter (trace, SL_SCOPE_ALL);

  g_assert_cmpfloat_with_epsilon (g_array_index (rows, SlCounterStatistics, 0).mean / 1e300, 1,
                                  1e-9);
}

int
main (int argc, char **argv)
{
  sl_test_init (&argc, &argv);
  g_test_add_func ("/explore/search", test_search);
  g_test_add_func ("/explore/cancelled-search", test_cancelled_search);
  g_test_add_func ("/explore/orders", test_orders);
  g_test_add_func ("/explore/histogram", test_histogram);
  g_test_add_func ("/explore/counter-statistics", test_counter_statistics);
  g_test_add_func ("/explore/mean-of-a-huge-counter", test_mean_of_a_huge_counter);
  return g_test_run ();
}

#include "analysis/sl-statistics.h"
#include "sql/sl-query.h"
#include "support/sl-test-reader.h"
#include "support/sl-test.h"

/* Filters, groups and queries on random traces, against plain loops over what was written. */

#define N_ROUNDS 40
#define ABSENT (-1)

static const char *const names[] = { "Gemm", "copy to device", "aten::mul", "gemm<int>" };
static const char *const categories[] = { "kernel", "gpu_kernel", "io,Kernel", "" };

typedef struct
{
  int name;
  int category;
  int lane;
  int start; /* in microseconds */
  int duration;
  int stream;
  int grid;
} Event;

typedef struct
{
  GArray *events;
  SlTrace *trace;
  guint *numbers; /* by item */
} Sample;

static int
roll (int count)
{
  return g_test_rand_int_range (0, count);
}

/* Half are pairs, whose end has the stream that counts. */
static void
write_event (GString *json, const Event *event)
{
  static const char *const spellings[] = { "%d", "%d.0", "%d0e-1" };
  g_autofree char *head =
      g_strdup_printf ("{'name':'%s','cat':'%s','pid':1,'tid':%d,", names[event->name],
                       categories[event->category], event->lane);
  g_autoptr (GString) stream = g_string_new (NULL);
  gboolean is_pair = roll (2);

  if (event->stream != ABSENT)
    {
      g_string_printf (stream, "'stream':%s", spellings[roll (3)]);
      g_string_replace (stream, "%d", (char[]){ (char) ('0' + event->stream), 0 }, 1);
    }
  g_string_append_printf (json, "%s'ph':'%s','ts':%d,'dur':%d,'args':{'a.b':{'grid':[0,%d]}%s%s}},",
                          head, is_pair ? "B" : "X", event->start, event->duration, event->grid,
                          stream->len > 0 ? "," : "",
                          is_pair && stream->len > 0 ? "'stream':99" : stream->str);
  if (is_pair)
    g_string_append_printf (json, "%s'ph':'E','ts':%d,'args':{%s}},", head,
                            event->start + event->duration, stream->str);
}

static Sample
sample_new (int count)
{
  Sample self = { g_array_new (FALSE, FALSE, sizeof (Event)), NULL, g_new0 (guint, (gsize) count) };
  g_autoptr (GString) json = g_string_new ("[");

  for (int i = 0; i < count; i++)
    {
      Event event = { roll (4), roll (4),      roll (3),
                      100 * i,  1 + roll (90), i > 0 && roll (4) == 0 ? ABSENT : 1 + roll (8),
                      roll (20) };

      g_array_append_val (self.events, event);
      write_event (json, &event);
    }
  json->str[json->len - 1] = ']';
  self.trace = sl_test_load (json->str);
  g_assert_cmpuint (sl_trace_get_first_state (self.trace), ==, (guint) count);
  for (SlItem item = 0; item < (guint) count; item++)
    self.numbers[item] = (guint) (sl_trace_get_spans (self.trace)[item].start / 100000);
  return self;
}

static void
sample_clear (Sample *self)
{
  g_array_unref (self->events);
  g_object_unref (self->trace);
  g_free (self->numbers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sample, sample_clear)

static const Event *
get_event (const Sample *self, SlItem item)
{
  return &g_array_index (self->events, Event, self->numbers[item]);
}

/* Each condition as a filter and as SQL, with a number for the #. */
static const char *const conditions[][2] = {
  { "gEMM", "name like '%gemm%'" },
  { "\"to dev\"", "name like '%to dev%'" },
  { "name=Gemm", "name = 'Gemm'" },
  { "name~^aten::", "name glob 'aten::*'" },
  { "category:kernel", "category in ('kernel', 'io,Kernel')" },
  { "lane=\"Thread 1\"", "lane = 'Thread 1'" },
  { "duration>#0us", "dur > #0000" },
  { "dur <= #0 us", "dur <= #0000" },
  { "start>=#ms", "ts >= #000000" },
  { "args.stream:#", "extract_arg(arg_set_id, 'args.stream') = #" },
  { "args.stream!=#", "extract_arg(arg_set_id, 'args.stream') != #" },
  { "args.stream:*", "id in (select arg_set_id from args where flat_key = 'args.stream')" },
  { "args.a.b.grid[1]<#",
    "id in (select arg_set_id from args where key = 'args.a.b.grid[1]' and int_value < #)" },
};

static gboolean
meets (const Event *event, int condition, int number)
{
  const gboolean truths[G_N_ELEMENTS (conditions)] = {
    event->name == 0 || event->name == 3,
    event->name == 1,
    event->name == 0,
    event->name == 2,
    event->category == 0 || event->category == 2,
    event->lane == 1,
    event->duration > 10 * number,
    event->duration <= 10 * number,
    event->start >= 1000 * number,
    event->stream == number,
    event->stream != ABSENT && event->stream != number,
    event->stream != ABSENT,
    event->grid < number,
  };

  return truths[condition];
}

typedef struct
{
  GString *text;
  GString *sql;
  guint8 *passes; /* by item */
} Wish;

static void
add_alternative (Wish *wish, const Sample *sample, guint8 *any, gboolean is_first)
{
  int condition = roll (G_N_ELEMENTS (conditions));
  char digit[] = { (char) ('1' + roll (8)), 0 };
  gboolean is_negated = roll (4) == 0;

  g_string_append_printf (wish->text, " %s%s%s", is_first ? "" : "OR ", is_negated ? "-" : "",
                          conditions[condition][0]);
  g_string_append_printf (wish->sql, is_negated ? " or not ifnull(%s, 0)" : " or %s",
                          conditions[condition][1]);
  g_string_replace (wish->text, "#", digit, 0);
  g_string_replace (wish->sql, "#", digit, 0);
  for (SlItem item = 0; item < sample->events->len; item++)
    any[item] |= meets (get_event (sample, item), condition, *digit - '0') != is_negated;
}

static Wish
wish_new (const Sample *sample)
{
  guint count = sample->events->len;
  Wish self = { g_string_new (NULL), g_string_new ("select id from slice where 1"),
                memset (g_malloc (count), 1, count) };

  for (int n_clauses = 1 + roll (3); n_clauses > 0; n_clauses--)
    {
      g_autofree guint8 *any = g_malloc0 (count);

      g_string_append (self.sql, " and (0");
      for (int i = 0, n_terms = 1 + roll (3); i < n_terms; i++)
        add_alternative (&self, sample, any, i == 0);
      g_string_append_c (self.sql, ')');
      for (SlItem item = 0; item < count; item++)
        self.passes[item] &= any[item];
    }
  g_string_replace (self.sql, "(0 or ", "(", 0);
  return self;
}

static void
wish_clear (Wish *self)
{
  g_string_free (self->text, TRUE);
  g_string_free (self->sql, TRUE);
  g_free (self->passes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Wish, wish_clear)

static void
check_wish (const Sample *sample)
{
  g_auto (Wish) wish = wish_new (sample);
  g_autoptr (SlItemSet) found = sl_test_filter (sample->trace, wish.text->str, 0, NULL);
  g_autoptr (SlQueryResult) result =
      sl_query_run (sample->trace, SL_SCOPE_ALL, wish.sql->str, NULL, NULL);
  guint n_passing = 0;

  for (SlItem item = 0; item < sample->events->len; item++)
    {
      if (sl_item_set_has (found, item) != wish.passes[item])
        g_error ("%s: wrong for item %u", wish.text->str, item);
      n_passing += wish.passes[item];
    }
  g_assert_cmpuint (sl_query_result_count_rows (result), ==, n_passing);
  for (guint row = 0; row < sl_query_result_count_rows (result); row++)
    g_assert_true (wish.passes[sl_query_result_get_item (result, row)]);
}

static void
test_filters (void)
{
  for (int round = 0; round < N_ROUNDS; round++)
    {
      g_auto (Sample) sample = sample_new (1 + roll (150));

      for (int i = 0; i < 10; i++)
        check_wish (&sample);
    }
}

static void
check_groups (const Sample *sample)
{
  g_auto (Wish) wish = wish_new (sample);
  g_autoptr (SlItemSet) items = sl_test_filter (sample->trace, wish.text->str, 0, NULL);
  g_autoptr (SlGrouping) grouping = sl_grouping_new (
      sample->trace, (const char *[]){ "args.stream", "category", NULL }, NULL, NULL);
  SlScope scope = { { 1000 * (gint64) roll (3000), G_MAXINT64 }, .items = items };
  g_autoptr (GArray) rows =
      sl_statistics_of_leading (sample->trace, scope, grouping, G_MAXUINT, &(guint){ 0 }, NULL);
  guint64 counts[10][4] = { 0 };
  gint64 totals[10][4] = { 0 };
  guint n_groups = 0;

  for (SlItem item = 0; item < sample->events->len; item++)
    {
      const Event *event = get_event (sample, item);
      gint64 inside = 1000 * ((gint64) event->start + event->duration) -
                      MAX (1000 * (gint64) event->start, scope.range.start);

      if (!wish.passes[item] || inside <= 0)
        continue;
      n_groups += counts[event->stream + 1][event->category]++ == 0;
      totals[event->stream + 1][event->category] += inside;
    }
  g_assert_cmpuint (rows->len, ==, n_groups);
  for (guint i = 0; i < rows->len; i++)
    {
      const SlNameStatistics *row = &g_array_index (rows, SlNameStatistics, i);
      const Event *event = get_event (sample, row->longest);
      SlDatum stream = sl_column_get (grouping->columns->pdata[0], row->longest);

      g_assert_cmpint (stream.kind == SL_DATUM_INTEGER ? stream.integer : ABSENT, ==,
                       event->stream);
      g_assert_cmpuint (row->count, ==, counts[event->stream + 1][event->category]);
      g_assert_cmpint ((gint64) row->total, ==, totals[event->stream + 1][event->category]);
      g_assert_true (row->self == row->total && (i == 0 || row[-1].total >= row->total));
    }
}

static void
test_groups (void)
{
  for (int round = 0; round < N_ROUNDS; round++)
    {
      g_auto (Sample) sample = sample_new (1 + roll (150));

      check_groups (&sample);
    }
}

/* Enough for every core to have a share of the sweep. */
static void
test_many (void)
{
  g_auto (Sample) sample = sample_new (70000);

  check_groups (&sample);
}

static void
test_mistakes (void)
{
  static const char *const cases[][2] = {
    { "a \"b c", "\"b c" },
    { "a category:", "category:" },
    { "OR a", "OR" },
    { "a OR", "OR" },
    { "dur>1xs", "1xs" },
    { "dur>3cycles", "3cycles" },
    { "name~( a", "(" },
    { "depth>deep", "deep" },
    { "self~1", "self~1" },
    { "a stream:7", "stream" },
    { "-args.strem=1", "-args.strem=1" },
  };
  g_autoptr (SlTrace) trace =
      sl_test_load ("[{'ph':'X','name':'nccl:sum file::open','ts':0,'dur':1}]");
  g_autoptr (SlItemSet) found =
      sl_test_filter (trace, "nccl:sum file::open -vector<int> -\"x:1\"", 0, NULL);

  g_assert_cmpuint (sl_item_set_count (found), ==, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      SlPassage place;

      g_assert_null (sl_test_filter (trace, cases[i][0], 0, &error));
      g_assert_true (sl_mistake_get_place (error, &place));
      g_assert_cmpmem (cases[i][0] + place.start, place.end - place.start, cases[i][1],
                       strlen (cases[i][1]));
    }
}

static void
test_cancelled_query (void)
{
  g_autoptr (SlTrace) trace = sl_test_load ("[{'ph':'X','name':'a','ts':0,'dur':1}]");
  g_autoptr (SlJob) job = sl_job_new ();
  g_autoptr (GError) error = NULL;

  sl_job_cancel (job);
  g_assert_null (sl_query_run (
      trace, SL_SCOPE_ALL,
      "with recursive n(i) as (select 1 union all select i from n) select count(*) from n", job,
      &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* The manual has each example, where another test runs it. */
static void
test_examples (void)
{
  g_autofree char *manual = NULL;

  g_assert_true (
      g_file_get_contents (sl_test_get_path ("../docs/queries.md"), &manual, NULL, NULL));
  for (const SlQueryExample *example = sl_query_examples; example->title != NULL; example++)
    {
      g_autofree char *block = g_strdup_printf ("-- %s\n%s\n```", example->title, example->sql);

      g_assert_nonnull (strstr (manual, block));
    }
}

static void
write_hidden (GString *json, const char *text)
{
  g_string_append_c (json, '"');
  for (; *text != '\0'; text++)
    if (roll (12) == 0)
      g_string_append_printf (json, "\\u%04x", *text);
    else
      g_string_append_printf (json, *text == '/' && roll (2) ? "\\%c" : "%c", *text);
  g_string_append_c (json, '"');
}

/* A regular expression reads every event, where a word skips those that the sieve clears. */
static void
test_words_in_arguments (void)
{
  static const char *const texts[] = { "Needle/eye", "hay", "straw", "chaff",
                                       "a long stalk of hay" };
  static const char *const words[] = {
    "needle/EYE", "dle", "y", "stalk", "long stalk of hay", "7"
  };

  for (int round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GString) json = g_string_new ("[");
      g_autoptr (SlTrace) trace = NULL;

      for (int i = 0; i < 60; i++)
        {
          g_string_append_printf (json, "%s{\"ph\":\"%c\",\"name\":\"n\",\"ts\":%d,%*s\"args\":{",
                                  i > 0 ? "," : "", "BiE"[i % 3], i, roll (3) * roll (150), "");
          write_hidden (json, texts[roll (5)]);
          write_hidden (g_string_append_c (json, ':'), texts[1 + roll (4)]);
          g_string_append (json, "}}");
        }
      g_string_append_c (json, ']');
      trace = sl_test_read_in_blocks (json->str, json->len, 16 + (gsize) roll (200));
      for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
        {
          g_autofree char *quoted = g_strdup_printf ("\"%s\"", words[i]);
          g_autoptr (SlFilter) word = sl_filter_parse (quoted, SL_FILTER_IN_ARGUMENTS, NULL);
          g_autoptr (SlFilter) regex =
              sl_filter_parse (words[i], SL_FILTER_IN_ARGUMENTS | SL_FILTER_REGEX, NULL);
          g_autoptr (SlItemSet) found = sl_filter_apply (word, trace, NULL, NULL);
          g_autoptr (SlItemSet) expected = sl_filter_apply (regex, trace, NULL, NULL);

          g_assert_true ((sl_item_set_count (expected) == 0) == g_str_equal (words[i], "7"));
          g_assert_cmpuint (found->words[0], ==, expected->words[0]);
        }
    }
}

int
main (int argc, char **argv)
{
  sl_test_init (&argc, &argv);
  g_test_add_func ("/filter/filters", test_filters);
  g_test_add_func ("/filter/groups", test_groups);
  g_test_add_func ("/filter/words-in-arguments", test_words_in_arguments);
  g_test_add_func ("/filter/many", test_many);
  g_test_add_func ("/filter/mistakes", test_mistakes);
  g_test_add_func ("/filter/cancelled-query", test_cancelled_query);
  g_test_add_func ("/filter/examples", test_examples);
  return g_test_run ();
}

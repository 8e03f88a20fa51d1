/* Rows, parents, self times and statistics, against the rules applied by brute force. */

#include <stdlib.h>

#include "analysis/sl-statistics.h"
#include "base/sl-sort.h"
#include "support/sl-test.h"

#define N_NAMES 5
#define NO_PARENT G_MAXUINT

typedef struct
{
  gint64 start;
  gint64 end;
  guint name;
  guint source;
  guint row;
  guint parent;
} Interval;

typedef struct
{
  guint count;
  int latest_start;
  int longest;
  guint rounds;
} Shape;

static int
compare_intervals (const void *a, const void *b)
{
  const Interval *one = a;
  const Interval *other = b;

  if (one->start != other->start)
    return SL_COMPARE (one->start, other->start);
  return one->end != other->end ? SL_COMPARE (other->end, one->end)
                                : SL_COMPARE (one->source, other->source);
}

static void
place (Interval *all, guint index)
{
  g_autofree gboolean *is_taken = g_new0 (gboolean, index + 1);
  Interval *self = &all[index];

  for (guint i = 0; i < index; i++)
    {
      is_taken[all[i].row] |= all[i].end > self->start;
      if (all[i].end >= self->end && all[i].start < all[i].end)
        {
          self->row = MAX (self->row, all[i].row + 1);
          self->parent = i;
        }
    }
  while (is_taken[self->row])
    self->row++;
}

/* Writes the intervals once for each of @n_threads, and leaves them in @all, sorted and placed. */
static SlTrace *
make_trace (GRand *random, const Shape *shape, guint n_threads, Interval *all)
{
  const SlReadOptions options = { .time_base.unit = SL_UNIT_NS };
  g_autoptr (GString) text = g_string_new ("[");

  for (guint i = 0; i < shape->count; i++)
    {
      int start = g_rand_int_range (random, -3, shape->latest_start);
      int length = g_rand_int_range (random, 0, shape->longest);

      all[i] = (Interval){ start, start + length, g_rand_int (random) % N_NAMES, (guint) text->len,
                           0,     NO_PARENT };
      for (guint tid = 0; tid < n_threads; tid++)
        g_string_append_printf (text,
                                "{\"ph\":\"X\",\"name\":\"%u\",\"tid\":%u,\"ts\":%d,\"dur\":%d},",
                                all[i].name, tid, start, length);
    }
  qsort (all, shape->count, sizeof *all, compare_intervals);
  for (guint i = 0; i < shape->count; i++)
    place (all, i);
  return sl_test_try_load (text->str, (gssize) text->len, &options, NULL);
}

/* Counts the ticks of @range that an interval covers and none of its children does. */
static gint64
count_self (const Interval *all, guint count, guint index, SlRange range)
{
  const Interval *self = &all[index];
  g_autofree guint8 *is_covered = g_new0 (guint8, self->end - self->start + 1);
  gint64 ticks = 0;

  for (guint i = index + 1; i < count; i++)
    if (all[i].parent == index)
      memset (is_covered + all[i].start - self->start, TRUE, all[i].end - all[i].start);
  for (gint64 tick = MAX (self->start, range.start); tick < MIN (self->end, range.end); tick++)
    ticks += !is_covered[tick - self->start];
  return ticks;
}

static void
check_nesting (SlTrace *trace, const Interval *all, guint count)
{
  const SlRows *rows = sl_thread_get_rows (sl_trace_get_threads (trace)->pdata[0]);
  const SlSpan *spans = sl_trace_get_spans (trace);

  g_assert_cmpuint (rows->n_intervals, ==, count);
  for (SlItem item = 0; item < count; item++)
    {
      const SlSpan *span = &spans[item];
      Interval key = { span->start, span->end, .source = (guint) span->source };
      const Interval *model = bsearch (&key, all, count, sizeof key, compare_intervals);

      g_assert_nonnull (model);
      g_assert_cmpuint (sl_rows_locate (rows, item), ==, model->row);
      g_assert_cmpuint (span->parent == SL_NO_ITEM ? 0 : (guint) spans[span->parent].source, ==,
                        model->parent == NO_PARENT ? 0 : all[model->parent].source);
      g_assert_cmpint (span->self, ==,
                       count_self (all, count, (guint) (model - all), SL_RANGE_ALL));
    }
}

static int
compare_times (const void *a, const void *b)
{
  return SL_COMPARE (*(const gint64 *) a, *(const gint64 *) b);
}

static gboolean
reaches (const Interval *interval, SlRange range)
{
  return MIN (interval->end, range.end) > MAX (interval->start, range.start) ||
         (interval->start == interval->end && sl_range_contains (range, interval->start));
}

static void
check_name (const SlNameStatistics *row,
            guint name,
            const Interval *all,
            guint count,
            guint copies,
            SlRange range)
{
  g_autofree gint64 *times = g_new (gint64, count);
  gint64 total = 0;
  gint64 self = 0;
  gint64 n = 0;

  for (guint i = 0; i < count; i++)
    if (all[i].name == name && reaches (&all[i], range))
      {
        total += times[n++] = MIN (all[i].end, range.end) - MAX (all[i].start, range.start);
        self += count_self (all, count, i, range);
      }
  qsort (times, n, sizeof *times, compare_times);
  if (n == 0 || row->count != (guint64) n * copies)
    g_error ("name %u has the wrong count", name);
  g_assert_cmpint ((gint64) row->total, ==, total * copies);
  g_assert_cmpint ((gint64) row->self, ==, self * copies);
  g_assert_cmpint (row->min, ==, times[0]);
  g_assert_cmpint (row->max, ==, times[n - 1]);
  g_assert_cmpint (row->mean, ==, (2 * total + n) / (2 * n));
  g_assert_cmpint (row->p50, ==, times[(n * 50 - 1) / 100]);
  g_assert_cmpint (row->p95, ==, times[(n * 95 - 1) / 100]);
}

static void
check_statistics (SlTrace *trace, const Interval *all, guint count, guint copies, SlRange range)
{
  g_autoptr (GArray) names = sl_statistics_by_name (trace, (SlScope){ .range = range }, NULL);
  guint64 n_left = 0;

  for (guint i = 0; i < count; i++)
    n_left += reaches (&all[i], range) ? copies : 0;
  g_assert_cmpuint (sl_statistics_count (trace, (SlScope){ .range = range }).intervals, ==, n_left);
  for (guint i = 0; i < names->len; i++)
    {
      const SlNameStatistics *row = &g_array_index (names, SlNameStatistics, i);

      check_name (row, *sl_trace_get_string (trace, row->name) - '0', all, count, copies, range);
      g_assert_true (i == 0 || row[-1].total >= row->total);
      n_left -= row->count;
    }
  g_assert_cmpuint (n_left, ==, 0);
}

static void
test_shape (gconstpointer data)
{
  const Shape *shape = data;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree Interval *all = g_new (Interval, shape->count);

  for (guint round = 0; round < shape->rounds; round++)
    {
      g_autoptr (SlTrace) trace = make_trace (random, shape, 1, all);
      int start = g_rand_int_range (random, -5, shape->latest_start);

      check_nesting (trace, all, shape->count);
      check_statistics (trace, all, shape->count, 1, SL_RANGE_ALL);
      check_statistics (trace, all, shape->count, 1,
                        (SlRange){ start, start + g_rand_int_range (random, 1, shape->longest) });
    }
}

static void
test_statistics_in_parallel (void)
{
  static const Shape shape = { 600, 2000, 60, 1 };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autofree Interval *all = g_new (Interval, shape.count);
  g_autoptr (SlTrace) trace = make_trace (random, &shape, 100, all);

  check_statistics (trace, all, shape.count, 100, SL_RANGE_ALL);
  check_statistics (trace, all, shape.count, 100, (SlRange){ 500, 1500 });
}

int
main (int argc, char **argv)
{
  static const Shape ties = { 12, 6, 6, 1000 };
  static const Shape sparse = { 200, 900, 40, 30 };
  static const Shape pile = { 2500, 300, 900, 2 }; /* deep enough for the tree of rows */

  g_setenv ("SPANLANE_THREADS", "5", TRUE);
  sl_test_init (&argc, &argv);
  g_test_add_data_func ("/nesting/ties", &ties, test_shape);
  g_test_add_data_func ("/nesting/sparse", &sparse, test_shape);
  g_test_add_data_func ("/nesting/pile", &pile, test_shape);
  g_test_add_func ("/nesting/statistics-in-parallel", test_statistics_in_parallel);
  return g_test_run ();
}

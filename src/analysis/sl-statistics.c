#include "analysis/sl-statistics.h"

#include "analysis/sl-cut-spans.h"
#include "base/sl-parallel.h"
#include "base/sl-sort.h"
#include "model/sl-item-set.h"
#include "report/sl-figures.h"

/* Below this, starting threads costs more than it saves. */
#define MIN_PARALLEL_ITEMS 50000

/* With more names than this, a tally for each worker would cost more than it saves. */
#define MAX_PARALLEL_NAMES 200000

#define ITEMS_PER_STRETCH 65536
#define LOOK_AHEAD 24

typedef struct
{
  SlItem first;
  SlItem last;
} Stretch;

/* One worker's share of one name. */
typedef struct
{
  SlTimeSum self;
  gint64 max;
  SlItem longest;
  guint32 place; /* first its count, then where its next duration goes */
} Tally;

typedef struct
{
  SlTrace *trace;
  const SlSpan *spans;
  SlRange range;
  const SlItemSet *items;
  const SlGrouping *grouping; /* its groups stand in for names */
  SlJob *job;
  SlVector stretches;
  guint32 n_names;
  SlItemSet *wanted; /* of names; NULL for all */
  guint n_shares;
  Tally *tallies; /* n_names for each share */
  gint64 *durations;
  GArray *rows;
  guint32 *row_starts;
} Census;

/* G_MAXUINT32 if the item does not count. */
static inline guint32
get_name (const Census *census, SlItem item)
{
  guint32 name = sl_grouping_get_code (census->grouping, census->spans, item);

  return sl_item_set_has (census->items, item) && sl_item_set_has (census->wanted, name)
             ? name
             : G_MAXUINT32;
}

/* tally_share() takes an interval that the range cuts as all self time, so its children's share is
 * taken off here. Only the first and the last of a row can be cut. */
static void
subtract_children (Census *census, SlCutSpans *cuts, const SlRows *rows, SlItem item)
{
  const SlSpan *span = &census->spans[item];

  if (!sl_span_is_cut (span, census->range) || !sl_item_set_has (census->items, item))
    return;
  if (cuts->spans == NULL)
    sl_cut_spans_init (cuts, census->trace, rows, census->range);
  census->tallies[get_name (census, item)].self -=
      sl_span_get_clipped_duration (span, census->range) - sl_cut_spans_get_self (cuts, item);
}

static guint64
survey_lane (Census *census, const SlRows *rows)
{
  g_auto (SlCutSpans) cuts = { 0 };
  guint64 count = 0;

  for (guint row = 0; row < rows->n_rows; row++)
    {
      SlItem first;
      SlItem last;

      sl_rows_find_in_range (rows, census->spans, row, census->range, &first, &last);
      if (last - first > 0)
        subtract_children (census, &cuts, rows, first);
      if (last - first > 1)
        subtract_children (census, &cuts, rows, last - 1);
      count += last - first;
      for (guint64 item = first; item < last; item += ITEMS_PER_STRETCH)
        *sl_vector_push (&census->stretches, Stretch) =
            (Stretch){ (SlItem) item, (SlItem) MIN (item + ITEMS_PER_STRETCH, last) };
    }
  return count;
}

static void
tally_share (gsize share, guint worker, gpointer data)
{
  const Census *census = data;
  Tally *tallies = census->tallies + share * census->n_names;

  for (gsize i = share; i < census->stretches.len && !sl_job_is_cancelled (census->job);
       i += census->n_shares)
    {
      Stretch stretch = sl_vector_at (&census->stretches, Stretch, i);

      for (SlItem item = stretch.first; item < stretch.last; item++)
        {
          const SlSpan *span = &census->spans[item];
          gint64 duration = sl_span_get_clipped_duration (span, census->range);
          guint32 name = get_name (census, item);
          Tally *tally;

          if (name == G_MAXUINT32)
            continue;
          tally = &tallies[name];
          tally->self += sl_span_is_cut (span, census->range) ? duration : span->self;
          if (tally->place++ == 0 || duration > tally->max)
            {
              tally->max = duration;
              tally->longest = item;
            }
        }
    }
}

static void
make_rows (Census *census)
{
  guint32 place = 0;

  for (guint32 name = 0; name < census->n_names; name++)
    {
      SlNameStatistics row = { .name = name, .max = -1 };

      if (!sl_item_set_has (census->wanted, name))
        continue;
      census->row_starts[census->rows->len] = place;
      for (gsize share = 0; share < census->n_shares; share++)
        {
          Tally *tally = &census->tallies[share * census->n_names + name];
          guint32 count = tally->place;

          if (count > 0 &&
              (tally->max > row.max || (tally->max == row.max && tally->longest < row.longest)))
            {
              row.max = tally->max;
              row.longest = tally->longest;
            }
          row.self += tally->self;
          row.count += count;
          tally->place = place;
          place += count;
        }
      if (row.count > 0)
        g_array_append_val (census->rows, row);
    }
}

static void
gather_share (gsize share, guint worker, gpointer data)
{
  const Census *census = data;
  Tally *tallies = census->tallies + share * census->n_names;

  for (gsize i = share; i < census->stretches.len; i += census->n_shares)
    {
      Stretch stretch = sl_vector_at (&census->stretches, Stretch, i);

      for (SlItem item = stretch.first; item < stretch.last; item++)
        {
          guint32 name = get_name (census, item);

          if (name != G_MAXUINT32)
            census->durations[tallies[name].place++] =
                sl_span_get_clipped_duration (&census->spans[item], census->range);
        }
    }
}

static void
finish_row (SlNameStatistics *row, gint64 *durations, SlAxis axis)
{
  gsize middle = (row->count + 1) / 2 - 1;
  gsize high = (row->count * 95 + 99) / 100 - 1;

  row->min = row->max;
  for (gsize i = 0; i < row->count; i++)
    {
      row->total += durations[i];
      row->min = MIN (row->min, durations[i]);
    }
  row->mean = sl_mean_between (axis, row->total, row->count, row->min, row->max);
  row->p50 = sl_select_rank (durations, row->count, middle);
  row->p95 = sl_select_rank (durations + middle, row->count - middle, high - middle);
}

static void
finish_share (gsize share, guint worker, gpointer data)
{
  const Census *census = data;

  for (gsize i = share; i < census->rows->len; i += census->n_shares)
    finish_row (&g_array_index (census->rows, SlNameStatistics, i),
                census->durations + census->row_starts[i], sl_trace_get_axis (census->trace));
}

/* What orders a row, within easy reach. */
typedef struct
{
  gint64 negated_total; /* held at the limit of 64 bits */
  const char *name;
  const SlNameStatistics *row;
} RowKey;

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer grouping)
{
  const RowKey *one = a;
  const RowKey *other = b;

  if (one->negated_total == -G_MAXINT64 && one->row->total != other->row->total)
    return SL_COMPARE (other->row->total, one->row->total);
  return grouping != NULL ? sl_grouping_compare (grouping, one->row->longest, other->row->longest)
                          : strcmp (one->name, other->name);
}

static void
sort_rows (SlTrace *trace, const SlGrouping *grouping, SlNameStatistics *rows, gsize count)
{
  g_autofree RowKey *keys = sl_alloc_array (count, sizeof *keys);
  g_autofree guint64 *order = NULL;

  for (gsize i = 0; i < count; i++)
    keys[i] =
        (RowKey){ -(gint64) MIN (rows[i].total, G_MAXINT64),
                  grouping == NULL ? sl_trace_get_string (trace, rows[i].name) : NULL, &rows[i] };
  order = sl_sort_order (keys, count, sizeof *keys, compare_keys, (gpointer) grouping);
  sl_sort_apply (rows, count, sizeof *rows, order);
}

/* One above each name's total, held at the limit of 64 bits, or 0 if it does not occur. */
static gint64 *
weigh_names (const Census *census)
{
  gint64 *weights = sl_alloc_zeros (census->n_names, sizeof *weights);

  for (gsize i = 0; i < census->stretches.len; i++)
    {
      Stretch stretch = sl_vector_at (&census->stretches, Stretch, i);

      for (SlItem item = stretch.first; item < stretch.last; item++)
        {
          guint32 name = get_name (census, item);
          gint64 duration = sl_span_get_clipped_duration (&census->spans[item], census->range);

          if (stretch.last - item > LOOK_AHEAD)
            __builtin_prefetch (&weights[sl_grouping_get_code (census->grouping, census->spans,
                                                               item + LOOK_AHEAD)]);
          if (name != G_MAXUINT32 &&
              __builtin_add_overflow (MAX (weights[name], 1), duration, &weights[name]))
            weights[name] = G_MAXINT64;
        }
    }
  return weights;
}

/* Wants only the @top names with the largest totals, and their ties. Returns how many names occur.
 */
static guint
narrow_names (Census *census, guint top)
{
  g_autofree gint64 *weights = weigh_names (census);
  g_autofree gint64 *ranked = memcpy (sl_alloc_array (census->n_names, sizeof *weights), weights,
                                      census->n_names * sizeof *weights);
  gint64 least = sl_select_rank (ranked, census->n_names, census->n_names - MAX (top, 1));
  guint n_found = 0;

  census->wanted = sl_item_set_new (census->n_names);
  for (guint32 name = 0; name < census->n_names; name++)
    {
      n_found += weights[name] > 0;
      if (weights[name] >= least)
        sl_item_set_add (census->wanted, name);
    }
  return n_found;
}

GArray *
sl_statistics_by_name (SlTrace *trace, SlScope scope, SlJob *job)
{
  return sl_statistics_of_leading (trace, scope, NULL, G_MAXUINT, &(guint){ 0 }, job);
}

GArray *
sl_statistics_of_leading (SlTrace *trace,
                          SlScope scope,
                          const SlGrouping *grouping,
                          guint top,
                          guint *n_more,
                          SlJob *job)
{
  const GPtrArray *threads = sl_trace_get_threads (trace);
  Census census = {
    trace, sl_trace_get_spans (trace), scope.range, scope.items, grouping, job, .n_shares = 1
  };
  guint64 count = 0;
  guint n_found = 0;

  census.n_names = grouping != NULL ? grouping->n_groups : sl_trace_get_n_strings (trace);
  if (sl_trace_get_n_items (trace) >= MIN_PARALLEL_ITEMS && census.n_names <= MAX_PARALLEL_NAMES)
    census.n_shares = sl_parallel_get_width ();
  census.tallies = g_new0 (Tally, (gsize) census.n_names * census.n_shares);
  for (guint i = 0; i < threads->len; i++)
    if (sl_scope_has_intervals_of (scope, threads->pdata[i]))
      count += survey_lane (&census, sl_thread_get_rows (threads->pdata[i]));
  if (census.n_names > MAX_PARALLEL_NAMES && top < census.n_names / 2)
    n_found = narrow_names (&census, top);
  sl_parallel_for (census.n_shares, tally_share, &census);

  if (!sl_job_is_cancelled (job))
    {
      census.rows = g_array_new (FALSE, FALSE, sizeof (SlNameStatistics));
      census.row_starts = g_new (guint32, census.n_names + 1);
      census.durations = sl_alloc_array (count, sizeof (gint64));
      make_rows (&census);
      sl_parallel_for (census.n_shares, gather_share, &census);
      sl_parallel_for (census.n_shares, finish_share, &census);
    }
  sl_vector_clear (&census.stretches);
  g_free (census.tallies);
  g_free (census.durations);
  g_free (census.row_starts);
  g_clear_pointer (&census.wanted, sl_item_set_unref);
  if (census.rows == NULL)
    return NULL;
  sort_rows (trace, grouping, (SlNameStatistics *) census.rows->data, census.rows->len);
  *n_more = MAX (n_found, census.rows->len) - MIN (census.rows->len, top);
  return g_array_set_size (census.rows, MIN (census.rows->len, top));
}

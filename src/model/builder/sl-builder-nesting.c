#include "base/sl-sort.h"
#include "model/builder/sl-builder-private.h"
#include "model/builder/sl-draining-array.h"
#include "model/builder/sl-row-planner.h"

/* Gives each interval of a lane its row, parent and self time, and lays them out row by row. */

#define LOOK_AHEAD 16

typedef struct
{
  SlItem item;
  gint64 end;
  gint64 covered_until; /* by its children so far */
} Container;

static int
longer_first (gconstpointer a, gconstpointer b, gpointer data)
{
  const SlRawSpan *one = a;
  const SlRawSpan *other = b;

  if (one->end != other->end)
    return SL_COMPARE (other->end, one->end);
  return SL_COMPARE ((guint64) one->source, (guint64) other->source);
}

static inline void
copy_span (SlSpan *span, const SlRawSpan *raw)
{
  *span =
      (SlSpan){ raw->start, raw->end,  raw->end - raw->start, raw->source, raw->traits, raw->name,
                raw->flags, SL_NO_ITEM };
}

/* The span at place @i of @order. One further on is fetched meanwhile. */
static inline const SlRawSpan *
walk_to (const SlRawSpan *raw, const guint64 *order, gsize count, gsize i)
{
  if (i + LOOK_AHEAD < count)
    __builtin_prefetch (&raw[(guint32) order[i + LOOK_AHEAD]]);
  return &raw[(guint32) order[i]];
}

/* Puts each interval's row in the high half of its entry, and counts each row's intervals. */
static void
assign_rows (const SlRawSpan *raw, guint64 *order, gsize count, SlVector *row_sizes)
{
  g_auto (SlRowPlanner) rows = { 0 };
  gint64 empty_at = SL_OPEN_END;
  guint32 row = 0;

  for (gsize i = 0; i < count; i++)
    {
      const SlRawSpan *span = walk_to (raw, order, count, i);

      /* Empty intervals come last among those of one start, and share a row. */
      if (span->start != empty_at)
        row =
            sl_row_planner_place (&rows, sl_row_planner_find_below (&rows, span->start, span->end),
                                  span->start, span->end);
      if (span->start == span->end)
        empty_at = span->start;
      while (row >= row_sizes->len)
        *sl_vector_push (row_sizes, SlItem) = 0;
      sl_vector_at (row_sizes, SlItem, row)++;
      order[i] = (guint64) row << 32 | (guint32) order[i];
    }
}

/* In a call stack an interval has as many containers as its row says. Going there without a branch
 * spares the processor a wrong guess at how many have ended. */
static inline gsize
skip_to_row (const SlVector *containers, gsize row, gint64 end)
{
  gsize place;

  if (containers->len == 0)
    return 0;
  place = MIN (row, containers->len - 1);
  return containers->len -
         (containers->len - place) * (sl_vector_at (containers, Container, place).end < end);
}

/* Writes the spans to their rows, and replaces each entry of @order by its item. It uses up
 * @raw. */
static void
lay_out (SlRawSpan *raw, guint64 *order, gsize count, SlItem *next_in_row, SlSpan *spans)
{
  g_auto (SlDrainingArray) stock = sl_draining_array_new (raw, count, sizeof *raw);
  g_auto (SlVector) containers = { 0 };

  for (gsize i = 0; i < count; i++)
    {
      gsize row = order[i] >> 32;
      SlItem item = next_in_row[row]++;
      const SlRawSpan *span = walk_to (raw, order, count, i);

      copy_span (&spans[item], span);
      containers.len = skip_to_row (&containers, row, span->end);
      while (containers.len > 0 && sl_vector_last (&containers, Container).end < span->end)
        containers.len--;
      if (containers.len > 0)
        {
          Container *parent = &sl_vector_last (&containers, Container);

          spans[item].parent = parent->item;
          spans[parent->item].self -= MAX (span->end - MAX (span->start, parent->covered_until), 0);
          parent->covered_until = MAX (parent->covered_until, span->end);
        }
      if (span->start < span->end)
        *sl_vector_push (&containers, Container) = (Container){ item, span->end, span->start };
      sl_draining_array_use_up (&stock, (guint32) order[i]);
      order[i] = item;
    }
}

/* Appends the rows of one band, whose first item is the last of @row_starts. */
static guint64 *
nest_band (SlRawSpan *raw, gsize count, SlVector *row_starts, SlSpan *spans)
{
  guint64 *order = sl_sort_order (raw, count, sizeof *raw, longer_first, NULL);
  g_auto (SlVector) rows = { 0 };

  assign_rows (raw, order, count, &rows);
  for (gsize row = 0; row < rows.len; row++)
    {
      SlItem start = sl_vector_last (row_starts, SlItem);

      *sl_vector_push (row_starts, SlItem) = start + sl_vector_at (&rows, SlItem, row);
      sl_vector_at (&rows, SlItem, row) = start;
    }
  if (rows.len > 0)
    lay_out (raw, order, count, rows.data, spans);
  return order;
}

static void
lay_out_instants (SlRawLane *lane, SlSpan *spans, SlItem first)
{
  const SlRawSpan *raw = lane->instants.data;
  gsize count = lane->instants.len;
  g_autofree guint64 *order = sl_sort_order (raw, count, sizeof *raw, longer_first, NULL);

  for (gsize i = 0; i < count; i++)
    {
      copy_span (&spans[first + i], walk_to (raw, order, count, i));
      order[i] = first + i;
    }
  sl_raw_lane_bind (lane, spans, order, count, FALSE);
  sl_vector_clear (&lane->instants);
}

static gboolean
has_crossing_scopes (SlTrace *trace, const SlVector *spans)
{
  const SlPart *part = spans->len > 0
                           ? sl_parts_find (trace->parts, sl_vector_last (spans, SlRawSpan).source)
                           : NULL;
  guint32 name;

  if (part == NULL || part->producer->crossing_name == NULL ||
      !sl_trace_find_string (trace, part->producer->crossing_name, &name))
    return FALSE;
  for (gsize i = 0; i < spans->len; i++)
    if (sl_vector_at (spans, SlRawSpan, i).name == name)
      return TRUE;
  return FALSE;
}

static void
share_time (SlSpan *spans, const guint64 *sequence, gsize count)
{
  g_autofree gint64 *shares = sl_sequence_share_time (spans, sequence, count, SL_RANGE_ALL);

  for (gsize i = 0; i < count; i++)
    spans[sequence[i]].self = shares[i];
}

void
sl_raw_lane_nest (SlRawLane *raw, SlThread *thread)
{
  SlTrace *trace = thread->lane.trace;
  SlRows *rows = &thread->rows;
  SlRawSpan *raw_spans = raw->spans.data;
  SlVector row_starts = { 0 };

  for (gsize i = 0; raw->n_unfinished > 0 && i < raw->spans.len; i++)
    if (raw_spans[i].end == SL_OPEN_END)
      raw_spans[i].end = thread->process->open_end;

  *sl_vector_push (&row_starts, SlItem) = rows->first;
  if (raw->band_ends.len == 0)
    {
      g_autofree guint64 *sequence = NULL;

      rows->scopes_cross = has_crossing_scopes (trace, &raw->spans);
      sequence = nest_band (raw_spans, raw->spans.len, &row_starts, trace->spans);
      if (rows->scopes_cross)
        share_time (trace->spans, sequence, raw->spans.len);
      sl_raw_lane_bind (raw, trace->spans, sequence, raw->spans.len, FALSE);
    }
  else if (sl_vector_last (&raw->band_ends, guint32) < raw->spans.len)
    *sl_vector_push (&raw->band_ends, guint32) = (guint32) raw->spans.len;
  for (gsize band = 0, first = 0; band < raw->band_ends.len; band++)
    {
      gsize last = sl_vector_at (&raw->band_ends, guint32, band);

      g_free (nest_band (raw_spans + first, last - first, &row_starts, trace->spans));
      first = last;
    }
  sl_vector_release (&raw->spans, sizeof (SlRawSpan));

  rows->n_rows = (guint32) row_starts.len - 1;
  rows->row_starts = row_starts.data;
  lay_out_instants (raw, trace->spans, rows->first + rows->n_intervals);
}

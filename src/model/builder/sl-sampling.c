#include <glib/gi18n.h>

#include "base/sl-sort.h"
#include "model/builder/sl-builder-private.h"

#define NOT_YET G_MAXUINT32

guint32
sl_builder_add_frame (SlBuilder *self, guint32 callers, guint32 name, guint32 place)
{
  SlFrame frame = { 0 };

  if (self->frames == NULL)
    {
      self->frames = sl_interner_new_unshared ();
      sl_interner_add (self->frames, &frame, sizeof frame);
    }
  if (sl_builder_get_frame (self, callers)->depth == SL_MAX_STACK_DEPTH)
    {
      callers = sl_builder_get_frame (self, callers)->callers;
      self->has_cut_stacks = TRUE;
    }
  frame = (SlFrame){ callers, name, place, sl_builder_get_frame (self, callers)->depth + 1 };
  return sl_interner_add (self->frames, &frame, sizeof frame)->id;
}

/* For each of the sorted @samples, the index of its thread's next of that event, or NOT_YET. */
static guint32 *
link_samples (const SlVector *samples, guint32 n_lanes)
{
  g_autofree guint32 *firsts = memset (g_new (guint32, n_lanes), 0xff, n_lanes * sizeof (guint32));
  guint32 *nexts = g_new (guint32, samples->len);
  const SlRawStackSample *all = samples->data;

  for (gsize i = samples->len; i-- > 0;)
    {
      guint32 *first = &firsts[all[i].lane];

      nexts[i] = *first != NOT_YET && all[*first].event == all[i].event ? *first : NOT_YET;
      *first = (guint32) i;
    }
  return nexts;
}

static gint64
measure_gap (const SlRawStackSample *all, const guint32 *nexts, gsize i)
{
  return (gint64) MIN ((SlTimeSum) all[nexts[i]].start - all[i].start, G_MAXINT64 / 2);
}

/* The median gap: busy threads give the most gaps, and theirs are the sampler's. Events that are
 * counted have no period, so each gets the length for which all have room. */
static gint64
find_period (const SlRawStackSample *all, const guint32 *nexts, gsize first, gsize end)
{
  g_autofree gint64 *gaps = g_new (gint64, end - first);
  gsize count = 0;

  for (gsize i = first; i < end; i++)
    if (nexts[i] != NOT_YET && measure_gap (all, nexts, i) > 0)
      gaps[count++] = measure_gap (all, nexts, i);
  return count > 0 ? sl_select_rank (gaps, count, all[first].event != 0 ? 0 : (count - 1) / 2) : 1;
}

/* The frames of @stack that @before does not share. */
static guint
count_new_frames (SlBuilder *self, guint32 before, guint32 stack)
{
  return sl_builder_get_frame (self, stack)->depth -
         sl_builder_get_frame (self, sl_builder_find_shared_stack (self, before, stack))->depth;
}

guint32
sl_builder_find_shared_stack (SlBuilder *self, guint32 one, guint32 other)
{
  while (one != other)
    if (sl_builder_get_frame (self, one)->depth > sl_builder_get_frame (self, other)->depth)
      one = sl_builder_get_frame (self, one)->callers;
    else
      other = sl_builder_get_frame (self, other)->callers;
  return one;
}

/* A longer gap than one and a half periods is time in which the thread was not sampled. */
static void
settle_ends (SlBuilder *self, SlRawStackSample *all, const guint32 *nexts, gsize first, gsize end)
{
  gboolean counts_events = all[first].event != 0;
  gint64 usual_period = find_period (all, nexts, first, end);

  for (gsize i = first; i < end; i++)
    {
      gint64 period = all[i].period != 0 ? all[i].period : usual_period;
      gint64 gap = nexts[i] != NOT_YET ? measure_gap (all, nexts, i) : G_MAXINT64;
      gboolean goes_on =
          nexts[i] != NOT_YET &&
          (all[i].end == SL_UNTIL_NEXT_SAMPLE ||
           (all[i].end == SL_FOR_ONE_PERIOD && gap <= period + (counts_events ? 0 : period / 2)));

      if (all[i].end <= SL_FOR_ONE_PERIOD)
        all[i].end =
            (gint64) MIN ((SlTimeSum) all[i].start + (goes_on ? gap : period), SL_OPEN_END - 1);
      if (nexts[i] != NOT_YET && self->n_records < SL_NO_ITEM &&
          self->n_records * sizeof (SlSpan) <= self->memory_limit)
        self->n_records += count_new_frames (
            self, all[i].end < all[nexts[i]].start ? SL_EMPTY_STACK : all[i].stack,
            all[nexts[i]].stack);
      else
        self->n_records += sl_builder_get_frame (self, all[i].stack)->depth;
    }
}

static int
compare_events (gconstpointer a, gconstpointer b, gpointer data)
{
  return SL_COMPARE (((const SlRawStackSample *) a)->event, ((const SlRawStackSample *) b)->event);
}

static void
settle_each_event (SlBuilder *self, SlVector *samples)
{
  SlRawStackSample *all = samples->data;
  g_autofree guint32 *nexts = NULL;

  g_qsort_with_data (all, (int) samples->len, sizeof *all, compare_events, NULL);
  nexts = link_samples (samples, sl_interner_get_count (self->trace->tables.lanes));
  for (gsize first = 0, end = 1; first < samples->len; end++)
    if (end == samples->len || all[end].event != all[first].event)
      {
        settle_ends (self, all, nexts, first, end);
        first = end;
      }
}

gboolean
sl_builder_add_stack_samples (SlBuilder *self, SlVector *samples, GError **error)
{
  SlPart *part = self->trace->parts->pdata[self->trace->parts->len - 1];
  g_auto (SlBatch) batch = { 0 };

  if (samples->len == 0)
    return TRUE;
  sl_batch_reset (&batch);
  sl_sort_records (samples->data, samples->len, sizeof (SlRawStackSample), NULL);
  for (gsize i = 0; i < samples->len; i++)
    sl_vector_at (samples, SlRawStackSample, i).source = part->source + MIN (i, part->length - 1);
  settle_each_event (self, samples);
  for (gsize i = 0; i < samples->len; i++)
    sl_range_include (&batch.extent, sl_vector_at (samples, SlRawStackSample, i).start,
                      sl_vector_at (samples, SlRawStackSample, i).end);
  if (self->has_cut_stacks)
    sl_builder_add_problem (
        self, _ ("stacks over the limit of 1,000 frames have lost those next to the innermost"));
  self->has_cut_stacks = FALSE;
  part->has_stacks = TRUE;
  sl_vector_append (&self->stack_samples, sizeof (SlRawStackSample), samples->data, samples->len);
  self->n_records += 2 * samples->len;
  return sl_builder_add_batch (self, &batch, error);
}

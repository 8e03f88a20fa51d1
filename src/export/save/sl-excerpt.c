#include "export/save/sl-excerpt.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/sl-statistics.h"
#include "base/sl-sort.h"
#include "model/sl-schedule.h"
#include "model/sl-stacks.h"

#define DRAWN_PHASES "XBEbeSFnTpstfCiIR"

typedef enum
{
  ROLE_ITEM = 1 << 0,
  ROLE_ARROW_TAIL = 1 << 1,
  ROLE_ARROW_HEAD = 1 << 2,
  ROLE_SAMPLE = 1 << 3,
  ROLE_EARLIER_SAMPLE = 1 << 4, /* it still holds when the range starts */
} Role;

/* One reason to keep one event. */
typedef struct
{
  gint64 source;
  guint32 role;
  guint32 counter;
} Pick;

struct _SlExcerpt
{
  SlTrace *trace;
  SlRange range;
  SlLaneSet *lanes;
  const SlItemSet *items;
  SlVector picks;
  gsize next_pick;
  SlRange extent;
  gint64 last_time; /* of the picked events */
  gint64 last_end;  /* of the intervals that they make */
  gboolean has_open_end;
};

static void
pick (SlExcerpt *self, guint64 source, Role role, guint32 counter)
{
  *sl_vector_push (&self->picks, Pick) = (Pick){ (gint64) source, role, counter };
}

static void
pick_item (SlExcerpt *self, SlItem item)
{
  const SlSpan *span = &sl_trace_get_spans (self->trace)[item];
  guint64 end_source;

  pick (self, span->source, ROLE_ITEM, 0);
  if (sl_trace_get_end_source (self->trace, item, &end_source))
    pick (self, end_source, ROLE_ITEM, 0);
  self->last_time =
      MAX (self->last_time, span->flags & SL_SPAN_UNFINISHED ? span->start : span->end);
  self->last_end = MAX (self->last_end, span->end);
  self->has_open_end |=
      (span->flags & SL_SPAN_UNFINISHED) && span->end == sl_trace_get_range (self->trace).end;
  sl_range_include (&self->extent, span->start, span->end);
}

/* The pairs that end at the range's start, one of which ends an unfinished interval there. */
static void
pick_pairs_before (SlExcerpt *self, const SlRows *rows)
{
  const SlSpan *spans = sl_trace_get_spans (self->trace);

  for (guint row = 0; row < rows->n_rows; row++)
    {
      SlItem item;
      SlItem last;

      sl_rows_get_items (rows, row, &item, &last);
      item = sl_spans_find (spans, item, last, self->range.start);
      if (item < last && spans[item].end == self->range.start &&
          (spans[item].flags & SL_SPAN_PAIRED))
        pick_item (self, item);
    }
}

/* An unfinished interval ends with the pair around it, whether or not that passes the filter. */
static void
pick_ending_pair (SlExcerpt *self, SlItem item)
{
  const SlSpan *spans = sl_trace_get_spans (self->trace);

  if (self->items == NULL || !(spans[item].flags & SL_SPAN_UNFINISHED))
    return;
  do
    item = spans[item].parent;
  while (item != SL_NO_ITEM && !(spans[item].flags & SL_SPAN_PAIRED) &&
         !sl_item_set_has (self->items, item));
  if (item != SL_NO_ITEM && !sl_item_set_has (self->items, item))
    pick_item (self, item);
}

static void
pick_lane (SlExcerpt *self, const SlRows *rows)
{
  const SlSpan *spans = sl_trace_get_spans (self->trace);
  gboolean needs_pairs_before = FALSE;

  for (guint row = 0; row <= rows->n_rows; row++)
    {
      SlItem item;
      SlItem last;

      for (sl_rows_find_in_range (rows, spans, row, self->range, &item, &last); item < last; item++)
        {
          if (!sl_item_set_has (self->items, item))
            continue;
          pick_item (self, item);
          pick_ending_pair (self, item);
          needs_pairs_before |=
              (spans[item].flags & SL_SPAN_UNFINISHED) && spans[item].end == self->range.start;
        }
    }
  if (needs_pairs_before)
    pick_pairs_before (self, rows);
}

static void
pick_samples (SlExcerpt *self, SlCounter *counter)
{
  guint32 index = sl_counter_get_index (counter);
  gsize count;
  const SlSample *samples = sl_counter_get_samples (counter, &count);
  gsize first = sl_counter_count_until (counter, self->range.start);

  if (first > 0 && samples[first - 1].time < self->range.start && !isnan (samples[first - 1].value))
    {
      pick (self, samples[first - 1].source, ROLE_EARLIER_SAMPLE, index);
      self->last_time = MAX (self->last_time, self->range.start);
    }
  while (first > 0 && samples[first - 1].time == self->range.start)
    first--;
  for (gsize i = first; i < count && samples[i].time <= self->range.end; i++)
    {
      pick (self, samples[i].source, ROLE_SAMPLE, index);
      if (!isnan (samples[i].value))
        self->last_time = MAX (self->last_time, samples[i].time);
    }
}

static gboolean
holds_flow_end (SlExcerpt *self, gint64 time, SlItem item)
{
  return sl_range_contains (self->range, time) &&
         sl_span_reaches (&sl_trace_get_spans (self->trace)[item], self->range) &&
         sl_item_set_has (self->items, item) &&
         sl_lane_set_has_item (self->lanes, self->trace, item);
}

gboolean
sl_excerpt_holds_flow (SlExcerpt *self, const SlFlow *flow)
{
  return holds_flow_end (self, flow->start, flow->from) &&
         holds_flow_end (self, flow->end, flow->to);
}

static void
pick_flows (SlExcerpt *self)
{
  gsize count;
  const SlFlow *flows = sl_trace_get_flows (self->trace, &count);

  for (gsize i = 0; i < count; i++)
    if (sl_excerpt_holds_flow (self, &flows[i]))
      {
        pick (self, flows[i].from_source, ROLE_ARROW_TAIL, 0);
        pick (self, flows[i].to_source, ROLE_ARROW_HEAD, 0);
      }
}

static gboolean
holds_states_or_stacks (SlExcerpt *self)
{
  const GPtrArray *threads = sl_trace_get_threads (self->trace);

  for (guint i = 0; i < threads->len; i++)
    {
      SlItem first = 0;
      SlItem last = 0;
      gsize n_samples = 0;

      if (sl_lane_set_has (self->lanes, threads->pdata[i]))
        sl_thread_find_reaching_stack_samples (threads->pdata[i], self->range, &n_samples);
      if (sl_lane_holds_scheduling (threads->pdata[i]) &&
          sl_lane_set_has (self->lanes, threads->pdata[i]))
        sl_rows_find_in_range (sl_thread_get_rows (threads->pdata[i]),
                               sl_trace_get_spans (self->trace), 0, self->range, &first, &last);
      if (first < last || n_samples > 0)
        return TRUE;
    }
  return FALSE;
}

SlExcerpt *
sl_excerpt_new (SlTrace *trace, SlScope scope)
{
  const GPtrArray *threads = sl_trace_get_threads (trace);
  const GPtrArray *counters = sl_trace_get_counters (trace);
  g_autoptr (SlExcerpt) self = g_new0 (SlExcerpt, 1);

  *self = (SlExcerpt){ trace,
                       scope.range,
                       scope.lanes,
                       scope.items,
                       .extent = sl_range_clip (scope.range, sl_trace_get_range (trace)),
                       .last_time = G_MININT64,
                       .last_end = G_MININT64 };
  for (guint i = 0; i < threads->len; i++)
    if (sl_lane_get_kind (threads->pdata[i]) == SL_LANE_INTERVALS &&
        sl_lane_set_has (scope.lanes, threads->pdata[i]))
      pick_lane (self, sl_thread_get_rows (threads->pdata[i]));
  for (guint i = 0; i < counters->len; i++)
    if (sl_lane_set_has (scope.lanes, counters->pdata[i]))
      pick_samples (self, counters->pdata[i]);
  pick_flows (self);
  sl_sort_records (self->picks.data, self->picks.len, sizeof (Pick), NULL);
  return self->last_time != G_MININT64 || holds_states_or_stacks (self) ? g_steal_pointer (&self)
                                                                        : NULL;
}

void
sl_excerpt_free (SlExcerpt *self)
{
  sl_vector_clear (&self->picks);
  g_free (self);
}

gboolean
sl_excerpt_needs_end (SlExcerpt *self, gboolean has_kernel_text)
{
  return self->last_end > self->last_time || (has_kernel_text && self->has_open_end);
}

/* Leaves the arguments that are the series of the picks from @first up to the next event's. */
static void
narrow_series (SlExcerpt *self, gsize first, SlEventEdit *edit)
{
  g_autoptr (GHashTable) wanted = g_hash_table_new (g_str_hash, g_str_equal);
  const GPtrArray *counters = sl_trace_get_counters (self->trace);
  GString *args = g_string_append_c (sl_event_edit_set (edit, SL_FIELD_ARGS), '{');
  SlJsonIter iter;
  SlSlice key;
  SlSlice value;

  for (gsize i = first; i < self->next_pick; i++)
    g_hash_table_add (wanted, (gpointer) sl_counter_get_series (
                                  counters->pdata[sl_vector_at (&self->picks, Pick, i).counter]));
  sl_json_iter_init (&iter, sl_event_get (edit->event, SL_FIELD_ARGS));
  while (sl_json_iter_next (&iter, &key, &value))
    {
      g_autofree char *series = sl_json_dup_text (key);

      if (!g_hash_table_contains (wanted, series))
        continue;
      sl_json_write_key (g_string_append (args, args->len > 1 ? "," : ""), key);
      sl_json_write_strict (args, value);
    }
  g_string_append_c (args, '}');
}

/* A step that lost the arrow on one side starts or finishes its flow. Otherwise it would join
 * whatever else is left with the same id. */
static void
close_flow (guint roles, SlEventEdit *edit)
{
  if (!(roles & ROLE_ARROW_HEAD))
    g_string_append (sl_event_edit_set (edit, SL_FIELD_PH), "\"s\"");
  else if (!(roles & ROLE_ARROW_TAIL))
    {
      g_string_append (sl_event_edit_set (edit, SL_FIELD_PH), "\"f\"");
      g_string_append (sl_event_edit_set (edit, SL_FIELD_BP), "\"e\"");
    }
}

static gboolean
is_undrawn_inside (SlExcerpt *self, SlRewriter *rewriter, const SlPart *part, const SlEvent *event)
{
  SlTimeSum time;

  return self->lanes == NULL && self->items == NULL &&
         strchr (DRAWN_PHASES, sl_event_get_phase (event)) == NULL &&
         sl_rewriter_read_time (rewriter, part, event, &time) && time >= self->range.start &&
         time <= self->range.end;
}

SlRange
sl_excerpt_get_range (SlExcerpt *self)
{
  return self->range;
}

SlRange
sl_excerpt_get_extent (SlExcerpt *self)
{
  return self->extent;
}

static gsize
skip_to (SlExcerpt *self, guint64 source)
{
  while (self->next_pick < self->picks.len &&
         sl_vector_at (&self->picks, Pick, self->next_pick).source < (gint64) source)
    self->next_pick++;
  return self->next_pick;
}

static guint
take_roles (SlExcerpt *self, guint64 source)
{
  const Pick *picks = self->picks.data;
  guint roles = 0;

  skip_to (self, source);

  while (self->next_pick < self->picks.len && picks[self->next_pick].source == (gint64) source)
    roles |= picks[self->next_pick++].role;
  return roles;
}

static int
compare_picks (const void *a, const void *b)
{
  return SL_COMPARE (((const Pick *) a)->source, ((const Pick *) b)->source);
}

gboolean
sl_excerpt_holds (SlExcerpt *self, guint64 source)
{
  const Pick wanted = { .source = (gint64) source };

  return self->picks.len > 0 &&
         bsearch (&wanted, self->picks.data, self->picks.len, sizeof wanted, compare_picks) != NULL;
}

gboolean
sl_excerpt_take (SlExcerpt *self,
                 SlRewriter *rewriter,
                 const SlPart *part,
                 guint64 source,
                 SlEventEdit *edit)
{
  gsize first = skip_to (self, source);
  guint roles = take_roles (self, source);

  if (roles == 0)
    return is_undrawn_inside (self, rewriter, part, edit->event);

  if (roles & ROLE_EARLIER_SAMPLE)
    sl_rewriter_write_time (rewriter, self->range.start, sl_event_edit_set (edit, SL_FIELD_TS));
  if ((roles & ROLE_EARLIER_SAMPLE) || ((roles & ROLE_SAMPLE) && self->lanes != NULL))
    narrow_series (self, first, edit);
  if (sl_event_get_phase (edit->event) == 't')
    close_flow (roles, edit);
  return TRUE;
}

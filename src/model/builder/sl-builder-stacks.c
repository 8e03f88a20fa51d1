#include <glib/gi18n.h>

#include "base/sl-sort.h"
#include "model/builder/sl-builder-private.h"
#include "model/builder/sl-deriving.h"

/* Turns each thread's samples into a lane of frames. It goes through them twice: to count each
 * row's frames, and then to write them in their place. */

#define IDLE_COLOR 0x389a9996

/* Translators: the name of a lane of sampled stacks; %s is a thread's. */
static const SlLaneRole role = { "stacks", .title = N_ ("%s (samples)") };

typedef struct
{
  SlBuilder *builder;
  SlSpan *spans; /* NULL while it only counts */
  guint32 idle_name;
  SlItem
      next[SL_MAX_STACK_DEPTH]; /* by row: where its next frame goes; at first, how many it has */
  guint n_rows;
} Sweep;

static const SlLaneKey *
get_key (SlBuilder *builder, guint32 lane)
{
  return sl_table_get (builder->trace->tables.lanes, SlLaneKey, lane);
}

void
sl_objects_find_sampled (SlObjects *objects)
{
  SlBuilder *builder = objects->builder;
  SlVector *samples = &builder->stack_samples;

  sl_sort_records (samples->data, samples->len, sizeof (SlRawStackSample), NULL);
  for (gsize i = 0; i < samples->len; i++)
    {
      const SlRawStackSample *sample = &sl_vector_at (samples, SlRawStackSample, i);
      const SlLaneKey *key = get_key (builder, sample->lane);
      SlRawLane *lane = sl_builder_get_lane (builder, sample->lane);

      if (lane->sampled_process == NULL)
        lane->sampled_process = sl_objects_find_process (objects, key->group, key->pid, TRUE);
      if (builder->tasks.len > 0)
        lane->sampled_process->marked_time += (double) ((SlTimeSum) sample->end - sample->start);
      *sl_vector_push (&lane->stack_samples, SlRawStackSample) = *sample;
      sl_range_include (&builder->trace->range, sample->start, sample->end);
    }
  builder->trace->counts.stack_samples = samples->len;
  sl_vector_clear (samples);
}

static void
write_frame (Sweep *self, const SlFrame *frame, const SlRawStackSample *sample, SlItem parent)
{
  SlTraits traits = { frame->place, .color = frame->name == self->idle_name ? IDLE_COLOR : 0 };
  guint32 number =
      sl_interner_add (self->builder->trace->tables.traits, &traits, sizeof traits)->id;

  self->spans[self->next[frame->depth - 1]] =
      (SlSpan){ sample->start,
                sample->start,
                .source = sample->source,
                .traits = number < SL_MAX_TRAITS ? number : 0,
                .name = frame->name,
                .parent = parent };
}

/* A frame's caller is the next of its row, unless that is shared and so already there. */
static void
open_frames (Sweep *self, const SlRawStackSample *sample, guint32 shared)
{
  for (guint32 stack = sample->stack; stack != shared;)
    {
      const SlFrame *frame = sl_builder_get_frame (self->builder, stack);

      stack = frame->callers;
      if (self->spans != NULL)
        write_frame (self, frame, sample,
                     frame->depth > 1 ? self->next[frame->depth - 2] - (stack == shared)
                                      : SL_NO_ITEM);
      self->next[frame->depth - 1]++;
      self->n_rows = MAX (self->n_rows, frame->depth);
    }
}

static void
sweep (Sweep *self, const SlVector *raw, SlVector *samples)
{
  const SlRawStackSample *all = raw->data;

  for (gsize i = 0; i < raw->len; i++)
    {
      gint64 end = i + 1 < raw->len ? MIN (all[i].end, all[i + 1].start) : all[i].end;
      SlItem leaf;

      open_frames (
          self, &all[i],
          i > 0 && all[i - 1].end >= all[i].start
              ? sl_builder_find_shared_stack (self->builder, all[i - 1].stack, all[i].stack)
              : SL_EMPTY_STACK);
      if (self->spans == NULL)
        continue;
      leaf = self->next[sl_builder_get_frame (self->builder, all[i].stack)->depth - 1] - 1;
      self->spans[leaf].end = end;
      self->spans[leaf].self += end - all[i].start;
      *sl_vector_push (samples, SlStackSample) =
          (SlStackSample){ { all[i].start, end }, all[i].weight, all[i].source, leaf };
    }
}

static void
fill_lane (SlBuilder *builder, SlThread *thread, const SlVector *samples)
{
  SlTrace *trace = builder->trace;
  Sweep self = { builder, .idle_name = sl_builder_intern (builder, SL_IDLE_FRAME) };
  SlRows *rows = &thread->rows;

  sweep (&self, samples, NULL);
  rows->n_rows = self.n_rows;
  rows->row_starts = g_renew (SlItem, rows->row_starts, self.n_rows + 1);
  for (guint row = 0; row < self.n_rows; row++)
    {
      rows->row_starts[row + 1] = rows->row_starts[row] + self.next[row];
      self.next[row] = rows->row_starts[row];
    }
  trace->n_items = rows->row_starts[self.n_rows];
  rows->n_intervals = trace->n_items - rows->first;
  sl_builder_reserve_spans (builder, rows->first, trace->n_items);
  self.spans = trace->spans;
  sweep (&self, samples, &thread->samples);
  for (SlSpan *span = self.spans + trace->n_items; span-- > self.spans + rows->first;)
    if (span->parent != SL_NO_ITEM)
      self.spans[span->parent].end = MAX (self.spans[span->parent].end, span->end);
}

/* By lane. Metadata comes later, and so stands. */
static guint32 *
list_names (SlBuilder *self)
{
  guint32 *names = g_new0 (guint32, sl_interner_get_count (self->trace->tables.lanes));

  for (gsize i = 0; i < self->tasks.len; i++)
    names[sl_vector_at (&self->tasks, SlRawTask, i).lane] =
        sl_vector_at (&self->tasks, SlRawTask, i).name;
  for (gsize i = 0; i < self->metas.len; i++)
    {
      const SlMeta *meta = &sl_vector_at (&self->metas, SlMeta, i);

      if (meta->kind == SL_META_THREAD_NAME)
        names[meta->lane] = (guint32) meta->value;
    }
  return names;
}

static void
add_lane (SlBuilder *self, guint32 lane, guint32 name, const SlVector *samples)
{
  const SlRawLane *raw = sl_builder_get_lane (self, lane);
  guint32 event = sl_vector_at (samples, SlRawStackSample, 0).event;
  SlThread *thread = sl_process_add_states (raw->sampled_process, &role, NULL, 0);

  thread->lane.kind = SL_LANE_STACKS;
  thread->tid = get_key (self, lane)->tid;
  thread->id = sl_id_to_text (self->trace->tables.strings, thread->tid);
  thread->lane.name = name != 0 ? g_strdup (sl_trace_get_string (self->trace, name)) : NULL;
  sl_thread_complete_name (thread);
  if (event != 0)
    {
      thread->sampled_event = sl_trace_get_string (self->trace, event);
      g_free (thread->lane.name);
      /* Translators: the name of a lane: a thread's, and an event such as page-faults. */
      thread->lane.name =
          g_strdup_printf (_ ("%s (samples of %s)"), thread->own_name, thread->sampled_event);
    }
  fill_lane (self, thread, samples);
}

static int
compare_events (gconstpointer a, gconstpointer b, gpointer trace)
{
  return strcmp (sl_trace_get_string (trace, ((const SlRawStackSample *) a)->event),
                 sl_trace_get_string (trace, ((const SlRawStackSample *) b)->event));
}

/* One for each kind of sample, time first. */
static void
add_lanes (SlBuilder *self, guint32 lane, guint32 name)
{
  const SlVector *samples = &sl_builder_get_lane (self, lane)->stack_samples;
  SlRawStackSample *all = samples->data;

  g_qsort_with_data (all, (int) samples->len, sizeof *all, compare_events, self->trace);
  for (gsize first = 0, end = 1; first < samples->len; end++)
    if (end == samples->len || all[end].event != all[first].event)
      {
        add_lane (self, lane, name, &(SlVector){ .data = all + first, .len = end - first });
        first = end;
      }
}

static int
compare_lanes (gconstpointer a, gconstpointer b, gpointer builder)
{
  const SlLaneKey *one = get_key (builder, *(const guint32 *) a);
  const SlLaneKey *other = get_key (builder, *(const guint32 *) b);
  const SlInterner *strings = ((SlBuilder *) builder)->trace->tables.strings;
  int order = one->group != other->group ? SL_COMPARE (one->group, other->group)
                                         : sl_id_compare (strings, one->pid, other->pid);

  return order != 0 ? order : sl_id_compare (strings, one->tid, other->tid);
}

/* Each of @lanes follows its thread's work. Those of threads without any come first. */
static void
arrange (SlProcess *process, SlThread *const *lanes, guint count)
{
  g_autoptr (GHashTable) by_tid = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GPtrArray) others = g_ptr_array_new ();
  gsize n_old;
  g_autofree gpointer *old = g_ptr_array_steal (process->lane.children, &n_old);

  for (guint i = count; i-- > 0;)
    g_hash_table_insert (by_tid, &lanes[i]->tid, GUINT_TO_POINTER (i));
  for (gsize i = 0; i < n_old; i++)
    {
      gpointer first;

      g_ptr_array_add (others, old[i]);
      if (sl_lane_holds_work (old[i]) && !SL_THREAD (old[i])->is_async &&
          g_hash_table_steal_extended (by_tid, &SL_THREAD (old[i])->tid, NULL, &first))
        for (guint k = GPOINTER_TO_UINT (first);
             k < count && lanes[k]->tid == SL_THREAD (old[i])->tid; k++)
          g_ptr_array_add (others, lanes[k]);
    }
  for (guint i = 0; i < count; i++)
    if (g_hash_table_contains (by_tid, &lanes[i]->tid))
      g_ptr_array_add (process->lane.children, lanes[i]);
  g_ptr_array_extend (process->lane.children, others, NULL, NULL);
}

void
sl_builder_add_stacks (SlBuilder *self)
{
  g_autoptr (GArray) lanes = NULL;
  g_autofree guint32 *names = NULL;
  GPtrArray *threads = self->trace->threads;
  guint first = threads->len;

  if (self->trace->counts.stack_samples == 0)
    return;
  lanes = g_array_new (FALSE, FALSE, sizeof (guint32));
  names = list_names (self);
  for (guint32 i = 0; i < self->lanes.len; i++)
    if (sl_builder_get_lane (self, i)->sampled_process != NULL)
      g_array_append_val (lanes, i);
  g_array_sort_with_data (lanes, compare_lanes, self);
  for (guint i = 0; i < lanes->len; i++)
    {
      guint32 lane = g_array_index (lanes, guint32, i);
      SlProcess *process = sl_builder_get_lane (self, lane)->sampled_process;

      add_lanes (self, lane, names[lane]);

      if (i + 1 < lanes->len &&
          sl_builder_get_lane (self, g_array_index (lanes, guint32, i + 1))->sampled_process ==
              process)
        continue;
      arrange (process, (SlThread *const *) threads->pdata + first, threads->len - first);
      first = threads->len;
    }
}

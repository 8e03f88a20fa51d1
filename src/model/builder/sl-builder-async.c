#include <stdlib.h>

#include "base/sl-sort.h"
#include "model/builder/sl-builder-private.h"
#include "model/builder/sl-open-stack.h"
#include "model/builder/sl-row-planner.h"

/* Pairs async events and gives them lanes.
 *
 * The intervals of one id and process that overlap in time are a family. A family goes on the lane
 * named after its first member, in a band of rows that it shares with no other family at that time.
 * So one request never counts as the child of another. */

typedef struct
{
  SlRawSpan span; /* its lane is the thread that began it */
  guint64 end_source;
  const SlAsyncMark *mark;
  const SlLaneKey *thread;
} Paired;

typedef struct
{
  gint64 start;
  gint64 end;
  guint32 lane;
  guint32 band;
  const Paired *first;
  const Paired *last;
} Family;

static int
compare_ids (const SlAsyncMark *a, const SlAsyncMark *b)
{
  return a->id != b->id ? SL_COMPARE (a->id, b->id) : SL_COMPARE (a->space, b->space);
}

static int
compare_marks (const void *a, const void *b)
{
  const SlAsyncMark *one = *(const SlAsyncMark *const *) a;
  const SlAsyncMark *other = *(const SlAsyncMark *const *) b;
  int order = compare_ids (one, other);

  if (order == 0)
    order = SL_COMPARE (one->mark.time, other->mark.time);
  return order != 0 ? order : SL_COMPARE (one, other);
}

static const SlLaneKey *
get_thread (const SlBuilder *self, const SlAsyncMark *mark)
{
  return sl_table_get (self->trace->tables.lanes, SlLaneKey, mark->lane);
}

static guint32
add_paired (SlBuilder *self, SlVector *paired, const SlAsyncMark *begin)
{
  Paired *entry = sl_vector_push (paired, Paired);

  *entry = (Paired){ .mark = begin, .thread = get_thread (self, begin) };
  sl_raw_span_begin (&entry->span, &begin->mark, begin->lane);
  if (begin->mark.kind == SL_MARK_STEP)
    {
      entry->span.end = entry->span.start;
      entry->span.flags = SL_SPAN_INSTANT | (entry->span.flags & SL_SPAN_LINKED);
    }
  return (guint32) paired->len - 1;
}

static void
finish_paired (SlVector *paired, guint32 index, const SlMark *end)
{
  Paired *entry;

  g_assert (index < paired->len);
  entry = &sl_vector_at (paired, Paired, index);
  sl_raw_span_finish (&entry->span, end->time);
  entry->end_source = end->source;
}

static gboolean
directly_ends (const SlBuilder *self, const SlAsyncMark *begin, const SlAsyncMark *end)
{
  return begin->mark.kind == SL_MARK_BEGIN && end->mark.kind == SL_MARK_END &&
         end->ordinal == begin->ordinal + 1 && compare_ids (begin, end) == 0 &&
         (end->mark.name == begin->mark.name || end->mark.name == 0) &&
         end->mark.time >= begin->mark.time &&
         (!end->has_plain_id || get_thread (self, end)->pid == get_thread (self, begin)->pid);
}

static void
free_stack (gpointer stack)
{
  sl_open_stack_clear (stack);
  g_free (stack);
}

static SlOpenStack *
get_own_stack (GHashTable *by_pid, const SlLaneKey *thread)
{
  SlOpenStack *stack = g_hash_table_lookup (by_pid, &thread->pid);

  if (stack == NULL)
    g_hash_table_insert (by_pid, (gpointer) &thread->pid, stack = g_new0 (SlOpenStack, 1));
  return stack;
}

/* A begin waits on two stacks, so it may have been closed through the other. */
static gboolean
close_on (SlOpenStack *open, SlVector *paired, const SlMark *end)
{
  for (;;)
    {
      guint32 index = end->name != 0 ? sl_open_stack_close_named (open, end->name)
                                     : sl_open_stack_close_innermost (open);

      if (index >= paired->len)
        return FALSE;
      if (!(sl_vector_at (paired, Paired, index).span.flags & SL_SPAN_PAIRED))
        {
          finish_paired (paired, index, end);
          return TRUE;
        }
    }
}

/* @by_pid is NULL if all the marks are of one process. */
static void
pair_one_id (SlBuilder *self,
             const SlAsyncMark **marks,
             gsize count,
             GHashTable *by_pid,
             SlVector *paired)
{
  g_auto (SlOpenStack) open = { 0 };

  for (gsize i = 0; i < count; i++)
    {
      const SlMark *mark = &marks[i]->mark;
      SlOpenStack *own =
          by_pid != NULL ? get_own_stack (by_pid, get_thread (self, marks[i])) : NULL;
      guint32 index = mark->kind != SL_MARK_END ? add_paired (self, paired, marks[i]) : 0;

      if (mark->kind == SL_MARK_BEGIN)
        sl_open_stack_push (&open, mark->name, index);
      if (mark->kind == SL_MARK_BEGIN && own != NULL)
        sl_open_stack_push (own, mark->name, index);
      if (mark->kind == SL_MARK_END &&
          !(own != NULL && marks[i]->has_plain_id && close_on (own, paired, mark)) &&
          !close_on (&open, paired, mark))
        sl_stray_ends_add (&self->async_strays, mark, 1);
    }
}

static void
pair_in_time_order (SlBuilder *self, const SlAsyncMark **marks, gsize count, SlVector *paired)
{
  qsort (marks, count, sizeof (const SlAsyncMark *), compare_marks);
  for (gsize first = 0, last = 0; first < count; first = last)
    {
      g_autoptr (GHashTable) by_pid = NULL;

      while (++last < count && compare_ids (marks[first], marks[last]) == 0)
        if (by_pid == NULL &&
            get_thread (self, marks[first])->pid != get_thread (self, marks[last])->pid)
          by_pid = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, free_stack);
      pair_one_id (self, marks + first, last - first, by_pid, paired);
    }
}

static void
pair_marks (SlBuilder *self, SlVector *paired)
{
  const SlAsyncMark *marks = self->asyncs.data;
  g_autofree const SlAsyncMark **rest = g_new (const SlAsyncMark *, self->asyncs.len);
  gsize n_rest = 0;

  for (gsize i = 0; i < self->asyncs.len; i++)
    if (i + 1 < self->asyncs.len && directly_ends (self, &marks[i], &marks[i + 1]))
      {
        finish_paired (paired, add_paired (self, paired, &marks[i]), &marks[i + 1].mark);
        i++;
      }
    else
      rest[n_rest++] = &marks[i];
  pair_in_time_order (self, rest, n_rest, paired);
}

static void
put_on_lane (SlBuilder *self, const Paired *entry, guint32 lane_number)
{
  const SlRawSpan *span = &entry->span;
  const SlRawLane *origin = sl_builder_get_lane (self, span->lane);
  gboolean origin_has_flows = origin->points.len > 0 || origin->links.len > 0;
  SlRawLane *lane = sl_builder_get_lane (self, lane_number);
  gboolean unfinished = (span->flags & SL_SPAN_UNFINISHED) != 0;

  if (origin_has_flows && (lane_number != span->lane || entry->thread->is_async))
    *sl_vector_push (&self->async_origins, SlAsyncOrigin) =
        (SlAsyncOrigin){ (gint64) span->source, span->lane };
  *sl_vector_push (span->flags & SL_SPAN_INSTANT ? &lane->instants : &lane->spans, SlRawSpan) =
      *span;
  sl_range_include (&lane->extent, span->start, unfinished ? span->start : span->end);
  lane->n_unfinished += unfinished;
  if (self->keeps_text && (span->flags & SL_SPAN_PAIRED) && entry->end_source != span->source)
    *sl_vector_push (&lane->closers, SlCloser) =
        (SlCloser){ (gint64) span->source, entry->end_source };
}

static int
compare_kinship (const Paired *a, const Paired *b)
{
  int order = compare_ids (a->mark, b->mark);

  if (order == 0)
    order = SL_COMPARE (a->mark->on_thread, b->mark->on_thread);
  return order != 0 ? order : SL_COMPARE (a->thread->pid, b->thread->pid);
}

static int
compare_paired (const void *a, const void *b)
{
  const Paired *one = a;
  const Paired *other = b;
  int order = compare_kinship (one, other);

  if (order == 0)
    order = SL_COMPARE (one->span.start, other->span.start);
  if (order == 0)
    order = SL_COMPARE (other->span.end, one->span.end);
  return order != 0 ? order : SL_COMPARE (one->mark, other->mark);
}

static gboolean
joins (const Family *family, const Paired *entry)
{
  return compare_kinship (family->first, entry) == 0 &&
         (entry->span.start < family->end || entry->span.end <= family->end);
}

static Family
found_family (SlBuilder *self, const Paired *entry)
{
  SlLaneKey key = { entry->thread->pid, SL_ID_TEXT | entry->span.name, NULL, entry->thread->group,
                    TRUE };

  return (Family){
    .start = entry->span.start,
    .end = entry->span.end,
    .lane = entry->thread->is_async
                ? entry->span.lane
                : sl_interner_add (self->trace->tables.lanes, &key, sizeof key)->id,
    .first = entry,
    .last = entry,
  };
}

/* What belongs to no family goes on its own thread at once. */
static void
find_families (SlBuilder *self, const SlVector *paired, SlVector *families)
{
  for (gsize i = 0; i < paired->len; i++)
    {
      const Paired *entry = &sl_vector_at (paired, Paired, i);
      Family *family = families->len > 0 ? &sl_vector_last (families, Family) : NULL;

      if (family != NULL && joins (family, entry))
        {
          family->last = entry;
          family->end = MAX (family->end, entry->span.end);
        }
      else if (entry->mark->on_thread || (entry->span.flags & SL_SPAN_INSTANT))
        put_on_lane (self, entry, entry->span.lane);
      else
        *sl_vector_push (families, Family) = found_family (self, entry);
    }
}

static int
compare_families (const void *a, const void *b)
{
  const Family *one = a;
  const Family *other = b;

  if (one->lane != other->lane)
    return SL_COMPARE (one->lane, other->lane);
  if (one->band != other->band)
    return SL_COMPARE (one->band, other->band);
  if (one->start != other->start)
    return SL_COMPARE (one->start, other->start);
  if (one->end != other->end)
    return SL_COMPARE (other->end, one->end);
  return SL_COMPARE (one->first->mark, other->first->mark);
}

static void
place_families (SlBuilder *self, Family *families, gsize count)
{
  g_auto (SlRowPlanner) bands = { 0 };

  qsort (families, count, sizeof *families, compare_families);
  for (gsize i = 0; i < count; i++)
    {
      Family *family = &families[i];

      if (i > 0 && family->lane != family[-1].lane)
        sl_row_planner_clear (&bands);

      /* An empty family would count as the child of one that ends where it is, unless that is
       * empty too. */
      if (i > 0 && family->lane == family[-1].lane && family[-1].start == family[-1].end &&
          family[-1].start == family->start)
        family->band = family[-1].band;
      else
        family->band = sl_row_planner_place (
            &bands, 0, family->start - (family->start == family->end), family->end);
    }

  qsort (families, count, sizeof *families, compare_families);
  for (gsize i = 0; i < count; i++)
    {
      SlRawLane *lane;

      for (const Paired *entry = families[i].first; entry <= families[i].last; entry++)
        put_on_lane (self, entry, families[i].lane);
      lane = sl_builder_get_lane (self, families[i].lane);
      if (lane->band_ends.len == families[i].band)
        sl_vector_push (&lane->band_ends, guint32);
      sl_vector_last (&lane->band_ends, guint32) = (guint32) lane->spans.len;
    }
}

void
sl_builder_pair_async (SlBuilder *self)
{
  g_auto (SlVector) paired = { 0 };
  g_auto (SlVector) families = { 0 };

  if (self->asyncs.len > 0)
    pair_marks (self, &paired);
  if (paired.len > 0)
    qsort (paired.data, paired.len, sizeof (Paired), compare_paired);
  find_families (self, &paired, &families);
  if (families.len > 0)
    place_families (self, families.data, families.len);
  sl_vector_clear (&self->asyncs);
}

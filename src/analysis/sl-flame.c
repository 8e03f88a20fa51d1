#include "analysis/sl-flame.h"

#include <stdlib.h>

#include "analysis/sl-cut-spans.h"
#include "analysis/sl-statistics.h"
#include "base/sl-sort.h"
#include "model/sl-stacks.h"

#define CACHE_BITS 14
#define MAX_BOTTOM_UP_NODES 2000000
#define NO_NODE G_MAXUINT32

typedef struct
{
  guint32 parent;
  guint32 name;
  guint32 detail;
  guint32 place;
} Path;

/* Nodes in the order in which they are met, so that a parent precedes its children. */
typedef struct
{
  SlTrace *trace;
  const SlSpan *spans;
  SlRange range;
  const SlItemSet *items;
  gboolean is_sampled;
  SlInternCache paths;
  SlVector nodes;
} Merger;

static guint32
find_node (Merger *self, Path path, SlItem item)
{
  guint32 number = sl_intern (&self->paths, &path, sizeof path);

  if (number == self->nodes.len)
    *sl_vector_push (&self->nodes, SlFlameNode) = (SlFlameNode){ .name = path.name,
                                                                 .detail = path.detail,
                                                                 .place = path.place,
                                                                 .parent = path.parent,
                                                                 .longest = item };
  return number;
}

static guint32
add_interval (Merger *self, SlItem item, guint32 parent, gint64 duration, gint64 self_time)
{
  const SlSpan *span = &self->spans[item];
  guint32 detail = sl_trace_get_detail_number (self->trace, span);
  guint32 place = self->is_sampled ? sl_trace_get_traits (self->trace, span->traits)->category : 0;
  guint32 number = find_node (
      self, (Path){ parent, sl_trace_get_family (self->trace, span->name), detail, place }, item);
  SlFlameNode *node = &sl_vector_at (&self->nodes, SlFlameNode, number);

  if (sl_span_get_clipped_duration (span, self->range) >
      sl_span_get_clipped_duration (&self->spans[node->longest], self->range))
    node->longest = item;
  node->count += !self->is_sampled;
  node->own_count += !self->is_sampled;
  node->total += duration;
  node->self += self_time;
  return number;
}

/* A filter keeps the samples whose leaves match. The result has their time below each frame. */
static gint64 *
dup_matching_times (const Merger *self, const SlRows *rows, const SlCutSpans *cuts)
{
  gint64 *times = g_new0 (gint64, rows->n_intervals + 1);
  const SlSpan *spans = self->spans + rows->first;

  for (SlItem i = rows->n_intervals; i-- > 0;)
    {
      if (sl_item_set_has (self->items, rows->first + i) &&
          sl_span_reaches (&spans[i], self->range))
        times[i] += sl_cut_spans_get_self (cuts, rows->first + i);
      if (spans[i].parent != SL_NO_ITEM)
        times[spans[i].parent - rows->first] += times[i];
    }
  return times;
}

/* An interval that is left out passes its place on to its children. @time may be NULL. */
static guint32
place_item (Merger *self, SlItem item, guint32 parent, const gint64 *time, const SlCutSpans *cuts)
{
  const SlSpan *span = &self->spans[item];

  if (self->is_sampled && span->parent == SL_NO_ITEM &&
      g_str_equal (sl_trace_get_string (self->trace, span->name), SL_IDLE_FRAME))
    return 0;
  if (!sl_item_set_has (self->items, item))
    return time != NULL && *time > 0 ? add_interval (self, item, parent, *time, 0) : parent;
  return add_interval (self, item, parent,
                       time != NULL ? *time : sl_span_get_clipped_duration (span, self->range),
                       sl_cut_spans_get_self (cuts, item));
}

static void
add_lane (Merger *self, SlThread *thread, SlJob *job)
{
  const SlRows *rows = sl_thread_get_rows (thread);
  gsize n_samples;
  const SlStackSample *samples = sl_thread_find_stack_samples (thread, self->range, &n_samples);

  /* Idling is left out, as is a parent that only touches the range. Their place is the root. */
  g_autofree guint32 *node_of = g_new0 (guint32, rows->n_intervals);
  g_autofree gint64 *times = NULL;
  g_auto (SlCutSpans) cuts = { 0 };

  sl_cut_spans_init (&cuts, self->trace, rows, self->range);
  if (self->is_sampled && self->items != NULL)
    times = dup_matching_times (self, rows, &cuts);
  for (guint row = 0; row < rows->n_rows && !sl_job_is_cancelled (job); row++)
    {
      SlItem item;
      SlItem last;

      sl_rows_find_in_range (rows, self->spans, row, self->range, &item, &last);
      for (; item < last; item++)
        {
          SlItem parent = self->spans[item].parent;

          node_of[item - rows->first] =
              place_item (self, item, parent != SL_NO_ITEM ? node_of[parent - rows->first] : 0,
                          times != NULL ? &times[item - rows->first] : NULL, &cuts);
        }
    }
  for (gsize i = 0; i < n_samples; i++)
    if (sl_item_set_has (self->items, samples[i].leaf))
      sl_vector_at (&self->nodes, SlFlameNode, node_of[samples[i].leaf - rows->first]).own_count++;
}

static void
add_up_samples (SlFlameNode *nodes, gsize count)
{
  for (gsize i = count - 1; i > 0; i--)
    {
      nodes[i].count += nodes[i].own_count;
      nodes[nodes[i].parent].count += nodes[i].parent != 0 ? nodes[i].count : 0;
    }
}

static void
add_up_widths (SlFlameNode *nodes, gsize count)
{
  for (gsize i = count - 1; i > 0; i--)
    {
      SlFlameNode *parent = &nodes[nodes[i].parent];

      nodes[i].width = MAX (nodes[i].width, (double) nodes[i].total);
      parent->width += nodes[i].width;
      parent->n_children++;
      if (nodes[i].parent == 0)
        {
          parent->total += nodes[i].total;
          parent->count += nodes[i].count;
        }
    }
}

/* Siblings become adjacent. The last resort is an item, because string numbers vary. */
static int
compare_nodes (const void *a, const void *b)
{
  const SlFlameNode *one = *(SlFlameNode *const *) a;
  const SlFlameNode *other = *(SlFlameNode *const *) b;

  if (one->parent != other->parent)
    return SL_COMPARE (one->parent, other->parent);
  if (one->width != other->width)
    return SL_COMPARE (other->width, one->width);
  return SL_COMPARE (one->longest, other->longest);
}

static void
place_children (SlFlame *self, guint32 number, SlFlameNode *const *sorted)
{
  SlFlameNode *parent = &self->nodes[number];
  SlFlameNode *const *children = sorted + parent->first_child;
  double offset = parent->offset;

  parent->first_child = self->n_nodes;
  for (guint32 i = 0; i < parent->n_children; i++)
    {
      SlFlameNode *child = &self->nodes[self->n_nodes++];

      *child = *children[i];
      child->parent = number;
      child->depth = parent->depth + 1;
      child->offset = offset;
      offset += child->width;
    }
}

static SlFlame *
lay_out (SlTrace *trace, SlFlameNode *met, gsize count)
{
  g_autofree SlFlameNode **sorted = g_new (SlFlameNode *, count);
  SlFlame *self = g_new0 (SlFlame, 1);

  add_up_widths (met, count);
  for (gsize i = 1; i < count; i++)
    sorted[i - 1] = &met[i];
  qsort (sorted, count - 1, sizeof (SlFlameNode *), compare_nodes);
  for (gsize i = count - 1; i > 0; i--)
    met[sorted[i - 1]->parent].first_child = (guint32) i - 1;

  *self = (SlFlame){ g_object_ref (trace), g_new (SlFlameNode, count), .n_nodes = 1 };
  self->nodes[0] = met[0];
  self->nodes[0].parent = 0;
  for (guint32 i = 0; i < self->n_nodes; i++)
    place_children (self, i, sorted);
  return self;
}

static Merger
merger_new (SlTrace *trace, SlScope scope, gboolean is_sampled)
{
  Merger self = { trace, sl_trace_get_spans (trace), scope.range, scope.items,
                  .is_sampled = is_sampled };

  sl_intern_cache_init (&self.paths, sl_interner_new_unshared (), CACHE_BITS);
  find_node (&self, (Path){ .parent = NO_NODE }, SL_NO_ITEM);
  return self;
}

static SlFlame *
merger_finish (Merger *self, SlJob *job)
{
  SlFlame *flame =
      !sl_job_is_cancelled (job) ? lay_out (self->trace, self->nodes.data, self->nodes.len) : NULL;

  if (flame != NULL)
    flame->is_sampled = self->is_sampled;
  sl_interner_free (self->paths.interner);
  sl_intern_cache_clear (&self->paths);
  sl_vector_clear (&self->nodes);
  return flame;
}

SlFlame *
sl_flame_new (SlTrace *trace, SlScope scope, SlJob *job)
{
  const GPtrArray *threads = sl_trace_get_threads (trace);
  Merger merger = merger_new (trace, scope, FALSE);

  for (guint i = 0; i < threads->len && !sl_job_is_cancelled (job); i++)
    if (sl_scope_has_intervals_of (scope, threads->pdata[i]))
      add_lane (&merger, threads->pdata[i], job);
  return merger_finish (&merger, job);
}

static gboolean
has_stacks (SlTrace *trace, SlScope scope, SlThread *thread)
{
  SlItem first = 0;
  SlItem last = 0;

  if (sl_lane_get_kind (SL_LANE (thread)) == SL_LANE_STACKS &&
      sl_lane_set_has (scope.lanes, thread))
    sl_rows_find_in_range (sl_thread_get_rows (thread), sl_trace_get_spans (trace), 0, scope.range,
                           &first, &last);
  return first < last;
}

SlFlame *
sl_flame_new_for_stacks (SlTrace *trace, SlScope scope, SlJob *job)
{
  const GPtrArray *threads = sl_trace_get_threads (trace);
  g_autoptr (GPtrArray) lanes = g_ptr_array_new ();
  Merger merger = merger_new (trace, scope, TRUE);
  const char *event = NULL;
  const char *other = NULL;
  SlFlame *self;

  for (guint i = 0; i < threads->len; i++)
    if (has_stacks (trace, scope, threads->pdata[i]))
      {
        if (lanes->len == 0 ||
            g_strcmp0 (sl_thread_get_sampled_event (threads->pdata[i]), event) < 0)
          event = sl_thread_get_sampled_event (threads->pdata[i]);
        g_ptr_array_add (lanes, threads->pdata[i]);
      }
  for (guint i = 0; i < lanes->len && !sl_job_is_cancelled (job); i++)
    if (sl_thread_get_sampled_event (lanes->pdata[i]) == event)
      add_lane (&merger, lanes->pdata[i], job);
    else
      other = sl_thread_get_sampled_event (lanes->pdata[i]);
  add_up_samples (merger.nodes.data, merger.nodes.len);
  if ((self = merger_finish (&merger, job)) == NULL)
    return NULL;
  self->sampled_event = event;
  self->other_event = other;
  return self;
}

/* The most rows in which the paths of all nodes with self time have room, even if none merge. */
static guint
count_bottom_up_rows (const SlFlame *flame)
{
  g_autofree guint32 *by_depth = g_new0 (guint32, flame->nodes[flame->n_nodes - 1].depth + 2);
  guint64 n_paths = 0;
  guint64 n_nodes = 0;
  guint n_rows = 0;

  for (guint32 i = 1; i < flame->n_nodes; i++)
    by_depth[flame->nodes[i].depth] += flame->nodes[i].self > 0;
  for (guint depth = 1; depth <= flame->nodes[flame->n_nodes - 1].depth; depth++)
    n_paths += by_depth[depth];
  for (; n_paths > 0 && (n_rows < 2 || n_nodes + n_paths <= MAX_BOTTOM_UP_NODES);
       n_paths -= by_depth[++n_rows])
    n_nodes += n_paths;
  return n_rows;
}

SlFlame *
sl_flame_new_bottom_up (const SlFlame *flame, SlJob *job)
{
  Merger merger = merger_new (flame->trace, SL_SCOPE_ALL, flame->is_sampled);
  guint n_rows = count_bottom_up_rows (flame);
  SlFlame *self;

  for (guint32 i = 1; i < flame->n_nodes && !sl_job_is_cancelled (job); i++)
    {
      const SlFlameNode *leaf = &flame->nodes[i];
      const SlFlameNode *caller = leaf;
      guint32 number = 0;

      for (guint row = 0; row < n_rows && leaf->self > 0 && caller != flame->nodes; row++)
        {
          SlFlameNode *node;

          number =
              find_node (&merger, (Path){ number, caller->name, caller->detail, caller->place },
                         caller->longest);
          node = &sl_vector_at (&merger.nodes, SlFlameNode, number);
          node->total += leaf->self;
          node->count += leaf->own_count;
          caller = &flame->nodes[caller->parent];
        }
    }
  if ((self = merger_finish (&merger, job)) == NULL)
    return NULL;
  self->is_bottom_up = TRUE;
  self->sampled_event = flame->sampled_event;
  return self;
}

void
sl_flame_free (SlFlame *self)
{
  g_object_unref (self->trace);
  g_free (self->nodes);
  g_free (self);
}

const char *
sl_flame_get_place (const SlFlame *self, const SlFlameNode *node)
{
  return sl_trace_get_string (self->trace, node->place);
}

const char *
sl_flame_get_label (const SlFlame *self, const SlFlameNode *node)
{
  return sl_trace_get_string (self->trace, node->detail != 0 ? node->detail : node->name);
}

static int
compare_with_place (const void *key, const void *element)
{
  const SlFlameNode *place = key;
  const SlFlameNode *node = element;

  if (place->depth != node->depth)
    return SL_COMPARE (place->depth, node->depth);
  return place->offset < node->offset ? -1 : place->offset >= node->offset + node->width;
}

const SlFlameNode *
sl_flame_find (const SlFlame *self, guint depth, double offset)
{
  SlFlameNode place = { .offset = offset, .depth = depth };

  return bsearch (&place, self->nodes, self->n_nodes, sizeof place, compare_with_place);
}

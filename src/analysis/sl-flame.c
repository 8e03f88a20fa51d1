#include "analysis/sl-flame.h"

#include <stdlib.h>

#include "analysis/sl-cut-spans.h"
#include "analysis/sl-statistics.h"
#include "base/sl-sort.h"

#define CACHE_BITS 14
#define NO_NODE G_MAXUINT32

typedef struct
{
  guint32 parent;
  guint32 name;
  guint32 detail;
} Path;

/* Nodes in the order in which they are met, so that a parent precedes its children. */
typedef struct
{
  SlTrace *trace;
  const SlSpan *spans;
  SlRange range;
  SlInternCache paths;
  SlVector nodes;
} Merger;

static guint32
find_node (Merger *self, Path path, SlItem item)
{
  guint32 number = sl_intern (&self->paths, &path, sizeof path);

  if (number == self->nodes.len)
    *sl_vector_push (&self->nodes, SlFlameNode) = (SlFlameNode){
      .name = path.name, .detail = path.detail, .parent = path.parent, .longest = item
    };
  return number;
}

static guint32
add_interval (Merger *self, SlItem item, guint32 parent, gint64 self_time)
{
  const SlSpan *span = &self->spans[item];
  guint32 detail = sl_trace_get_detail_number (self->trace, span);
  guint32 number = find_node (
      self, (Path){ parent, sl_trace_get_family (self->trace, span->name), detail }, item);
  SlFlameNode *node = &sl_vector_at (&self->nodes, SlFlameNode, number);
  gint64 duration = sl_span_get_clipped_duration (span, self->range);

  if (duration > sl_span_get_clipped_duration (&self->spans[node->longest], self->range))
    node->longest = item;
  node->count++;
  node->total += duration;
  node->self += self_time;
  return number;
}

static void
add_lane (Merger *self, const SlRows *rows, SlJob *job)
{
  /* A parent that only touches the range is left out, and its place stays at the root. */
  g_autofree guint32 *node_of = g_new0 (guint32, rows->n_intervals);
  g_auto (SlCutSpans) cuts = { 0 };

  sl_cut_spans_init (&cuts, self->trace, rows, self->range);
  for (guint row = 0; row < rows->n_rows && !sl_job_is_cancelled (job); row++)
    {
      SlItem item;
      SlItem last;

      sl_rows_find_in_range (rows, self->spans, row, self->range, &item, &last);
      for (; item < last; item++)
        {
          SlItem parent = self->spans[item].parent;

          node_of[item - rows->first] =
              add_interval (self, item, parent != SL_NO_ITEM ? node_of[parent - rows->first] : 0,
                            sl_cut_spans_get_self (&cuts, item));
        }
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

  *self = (SlFlame){ g_object_ref (trace), g_new (SlFlameNode, count), 1 };
  self->nodes[0] = met[0];
  self->nodes[0].parent = 0;
  for (guint32 i = 0; i < self->n_nodes; i++)
    place_children (self, i, sorted);
  return self;
}

SlFlame *
sl_flame_new (SlTrace *trace, SlScope scope, SlJob *job)
{
  const GPtrArray *threads = sl_trace_get_threads (trace);
  g_autoptr (SlInterner) paths = sl_interner_new ();
  Merger merger = { trace, sl_trace_get_spans (trace), .range = scope.range };
  SlFlame *self = NULL;

  sl_intern_cache_init (&merger.paths, paths, CACHE_BITS);
  find_node (&merger, (Path){ .parent = NO_NODE }, SL_NO_ITEM);
  for (guint i = 0; i < threads->len && !sl_job_is_cancelled (job); i++)
    if (sl_scope_has_intervals_of (scope, threads->pdata[i]))
      add_lane (&merger, sl_thread_get_rows (threads->pdata[i]), job);
  if (!sl_job_is_cancelled (job))
    self = lay_out (trace, merger.nodes.data, merger.nodes.len);
  sl_intern_cache_clear (&merger.paths);
  sl_vector_clear (&merger.nodes);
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

#include <stdlib.h>

#include "base/sl-sort.h"
#include "readers/perfetto/sl-perfetto-private.h"

/* Follows each flow id from slice to slice. The builder gets each arrow under an id of its own,
 * since an event may have many and an id may be used again. */

typedef struct
{
  gint64 time;
  const SlFlowUse *use;
  const SlFlowAnchor *anchor;
} Step;

static int
compare_sources (const void *a, const void *b)
{
  return SL_COMPARE (*(const gint64 *) a, *(const gint64 *) b);
}

static void
list_steps (SlPerfetto *self, SlVector *steps)
{
  SlVector *anchors = &self->flow_anchors;

  sl_sort_records (anchors->data, anchors->len, sizeof (SlFlowAnchor), NULL);
  for (gsize i = 0; i < self->flow_uses.len && anchors->len > 0; i++)
    {
      const SlFlowUse *use = &sl_vector_at (&self->flow_uses, SlFlowUse, i);
      const SlFlowAnchor *anchor =
          bsearch (&use->source, anchors->data, anchors->len, sizeof *anchor, compare_sources);

      if (anchor != NULL)
        *sl_vector_push (steps, Step) = (Step){ anchor->time, use, anchor };
    }
  sl_sort_records (steps->data, steps->len, sizeof (Step), NULL);
}

typedef struct
{
  gint64 source;
  SlFlowPoint point;
} Link;

static void
add_link (SlVector *links, const SlFlowAnchor *anchor, SlPointKind kind, SlId id, guint32 space)
{
  *sl_vector_push (links, Link) =
      (Link){ (gint64) anchor->slice_source,
              { anchor->time, id, anchor->slice_source, space, 0, kind, anchor->lane } };
}

static void
add_arrows (SlPerfetto *self, const SlVector *steps)
{
  g_autoptr (GHashTable) latest = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_auto (SlVector) links = { 0 };
  SlIdSpace key = { .group = self->part->placement.group,
                    .scope = sl_perfetto_intern (self, sl_slice_of ("arrows")) };
  guint32 space = sl_interner_add (self->tables->spaces, &key, sizeof key)->id;

  for (gsize i = 0; i < steps->len; i++)
    {
      const Step *step = &sl_vector_at (steps, Step, i);
      SlFlowRole role = step->use->role;
      const SlFlowAnchor *from =
          role != SL_FLOW_STARTS ? g_hash_table_lookup (latest, &step->use->id) : NULL;

      if (from != NULL)
        {
          add_link (&links, from, SL_POINT_LINK_OUT, self->part->source + i, space);
          add_link (&links, step->anchor, SL_POINT_LINK_IN, self->part->source + i, space);
        }
      if (role == SL_FLOW_ENDS)
        g_hash_table_remove (latest, &step->use->id);
      else if (role != SL_FLOW_BRANCHES)
        g_hash_table_insert (latest, (gpointer) &step->use->id, (gpointer) step->anchor);
    }
  sl_sort_records (links.data, links.len, sizeof (Link), NULL);
  for (gsize i = 0; i < links.len; i++)
    *sl_vector_push (&self->batch.points, SlFlowPoint) = sl_vector_at (&links, Link, i).point;
}

void
sl_perfetto_add_flows (SlPerfetto *self)
{
  g_auto (SlVector) steps = { 0 };

  list_steps (self, &steps);
  add_arrows (self, &steps);
  for (gsize i = 0; i < self->legacy_flows.len; i++)
    {
      SlPending *pending = &sl_vector_at (&self->legacy_flows, SlPending, i);

      pending->point.place = pending->track->lane;
      if (!sl_perfetto_convert (self, pending->clock, &pending->point.time))
        continue;
      *sl_vector_push (&self->batch.points, SlFlowPoint) = pending->point;
      sl_range_include (&self->batch.extent, pending->point.time, pending->point.time);
    }
}

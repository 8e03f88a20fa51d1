#pragma once

#include "base/sl-job.h"
#include "model/sl-scope.h"

/* The intervals or the sampled stacks of a scope, merged by call path. */

typedef struct
{
  SlTimeSum total;
  SlTimeSum self;
  guint64 count;     /* of intervals, or of samples */
  guint64 own_count; /* for samples, those in which it is innermost */

  /* Its place in a flame graph, in ticks. The width is the total, or more where children that
   * overlap each other need the room. */
  double offset;
  double width;

  guint32 name; /* string numbers; the detail is 0 unless the producer has details */
  guint32 detail;
  guint32 place;
  SlItem longest;
  guint32 depth;
  guint32 parent;
  guint32 first_child; /* children are adjacent, the widest first */
  guint32 n_children;
} SlFlameNode;

typedef struct
{
  SlTrace *trace;
  SlFlameNode *nodes; /* by depth, then offset; the first is a nameless root */
  guint32 n_nodes;
  gboolean is_sampled;
  const char *sampled_event; /* as for a lane */
  const char *other_event;   /* one whose samples are left out, or NULL */
  gboolean is_bottom_up;
} SlFlame;

/* Times are clipped to the range. NULL if the job was cancelled. */
SlFlame *sl_flame_new (SlTrace *trace, SlScope scope, SlJob *job);

/* Without idling, and of one kind of sample: those of time if the scope has any. */
SlFlame *sl_flame_new_for_stacks (SlTrace *trace, SlScope scope, SlJob *job);

/* Turns a graph round: the first row has self times, and the children of a node are its callers.
 * A very large one loses its farthest callers. */
SlFlame *sl_flame_new_bottom_up (const SlFlame *flame, SlJob *job);
void sl_flame_free (SlFlame *flame);

/* Where a sampled function is in the code, or an empty text. */
const char *sl_flame_get_place (const SlFlame *flame, const SlFlameNode *node);

/* The detail if there is one, else the name. */
const char *sl_flame_get_label (const SlFlame *flame, const SlFlameNode *node);

/* The node that covers @offset at @depth, or NULL. */
const SlFlameNode *sl_flame_find (const SlFlame *flame, guint depth, double offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlFlame, sl_flame_free)

#pragma once

#include <glib.h>

/* The shape of a summary tree that is stored level by level, the lowest first. */

#define SL_LEAVES_PER_NODE 8
#define SL_NODES_PER_NODE 4
#define SL_MAX_LEVELS 18

typedef struct
{
  guint n_levels;
  gsize starts[SL_MAX_LEVELS + 1]; /* the last is the number of nodes in all */
} SlLevels;

static inline SlLevels
sl_levels_new (gsize n_lowest)
{
  SlLevels levels = { 0 };

  for (gsize count = n_lowest; count > 0;
       count = count > 1 ? (count - 1) / SL_NODES_PER_NODE + 1 : 0)
    {
      levels.starts[levels.n_levels + 1] = levels.starts[levels.n_levels] + count;
      levels.n_levels++;
    }
  return levels;
}

/* A few leaves need no tree. */
static inline SlLevels
sl_levels_for_leaves (gsize n_leaves)
{
  return sl_levels_new (n_leaves > SL_LEAVES_PER_NODE ? (n_leaves - 1) / SL_LEAVES_PER_NODE + 1
                                                      : 0);
}

static inline gsize
sl_levels_get_size (const SlLevels *levels)
{
  return levels->starts[levels->n_levels];
}

/* Where the children of @node, on @level above 0, are. Nodes are numbered across all levels. */
static inline void
sl_levels_get_children (const SlLevels *levels, guint level, gsize node, gsize *first, gsize *last)
{
  *first = levels->starts[level - 1] + (node - levels->starts[level]) * SL_NODES_PER_NODE;
  *last = MIN (*first + SL_NODES_PER_NODE, levels->starts[level]);
}

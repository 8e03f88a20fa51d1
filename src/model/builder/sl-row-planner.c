#include "model/builder/sl-row-planner.h"

#define STEPS_PER_INTERVAL 24
#define MAX_DEBT 4096

/* Rows that do not exist yet end at G_MININT64. */
typedef struct SlRowPlannerNode
{
  gint64 min_end;
  gint64 max_end;
} Node;

static void
update_node (Node *tree, gsize node)
{
  tree[node].min_end = MIN (tree[2 * node].min_end, tree[2 * node + 1].min_end);
  tree[node].max_end = MAX (tree[2 * node].max_end, tree[2 * node + 1].max_end);
}

static void
build_tree (SlRowPlanner *self)
{
  self->n_leaves = (gsize) 1 << g_bit_storage (self->ends.len);
  self->tree = g_renew (Node, self->tree, 2 * self->n_leaves);
  for (gsize row = 0; row < self->n_leaves; row++)
    {
      gint64 end = row < self->ends.len ? sl_vector_at (&self->ends, gint64, row) : G_MININT64;

      self->tree[self->n_leaves + row] = (Node){ end, end };
    }
  for (gsize node = self->n_leaves - 1; node > 0; node--)
    update_node (self->tree, node);
}

static gsize
tree_find_below (const SlRowPlanner *self, gint64 end)
{
  gsize node = 1;

  if (self->tree[node].max_end < end)
    return 0;
  while (node < self->n_leaves)
    node = 2 * node + (self->tree[2 * node + 1].max_end >= end);
  return node - self->n_leaves + 1;
}

/* There is always one, because the tree has more leaves than there are rows. */
static gsize
tree_find_free (const SlRowPlanner *self, gsize row, gint64 start)
{
  gsize node = self->n_leaves + row;

  while (self->tree[node].min_end > start)
    {
      while (node % 2 == 1)
        node /= 2;
      node++;
    }
  while (node < self->n_leaves)
    node = 2 * node + (self->tree[2 * node].min_end > start);
  return node - self->n_leaves;
}

static void
tree_set_end (SlRowPlanner *self, gsize row, gint64 end)
{
  if (self->tree == NULL || self->ends.len == self->n_leaves)
    {
      build_tree (self);
      return;
    }
  self->tree[self->n_leaves + row] = (Node){ end, end };
  for (gsize node = (self->n_leaves + row) / 2; node > 0; node /= 2)
    update_node (self->tree, node);
}

void
sl_row_planner_clear (SlRowPlanner *self)
{
  sl_vector_clear (&self->ends);
  g_free (self->tree);
  *self = (SlRowPlanner){ 0 };
}

guint32
sl_row_planner_find_below (SlRowPlanner *self, gint64 start, gint64 end)
{
  const gint64 *ends = self->ends.data;
  gsize row = self->n_active;

  if (self->tree != NULL)
    return (guint32) tree_find_below (self, end);
  while (row > 0 && ends[row - 1] < start)
    row--;
  self->n_active = row;
  while (row > 0 && ends[row - 1] < end)
    row--;
  self->credit -= (gint64) (self->n_active - row);
  return (guint32) row;
}

guint32
sl_row_planner_place (SlRowPlanner *self, guint32 first_row, gint64 start, gint64 end)
{
  gsize row = first_row;

  if (self->tree != NULL)
    row = tree_find_free (self, row, start);
  else
    while (row < self->ends.len && sl_vector_at (&self->ends, gint64, row) > start)
      row++;

  if (row == self->ends.len)
    sl_vector_push (&self->ends, gint64);
  sl_vector_at (&self->ends, gint64, row) = end;
  self->n_active = MAX (self->n_active, row + 1);
  self->credit += STEPS_PER_INTERVAL - (gint64) (row - first_row);
  if (self->tree != NULL || self->credit < -MAX_DEBT)
    tree_set_end (self, row, end);
  return (guint32) row;
}

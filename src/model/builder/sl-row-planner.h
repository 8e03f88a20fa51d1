#pragma once

#include "base/sl-vector.h"

/* When each row of a lane is next free, while intervals are placed in order of their start.
 *
 * Looking at neighbouring rows is quickest for call stacks. Once that has cost too much, as with
 * a million intervals that all overlap, a tree takes over. All zeros is a lane without rows. */
typedef struct
{
  SlVector ends;  /* gint64, of each row's latest interval */
  gsize n_active; /* later rows are over */
  gint64 credit;
  struct SlRowPlannerNode *tree;
  gsize n_leaves;
} SlRowPlanner;

void sl_row_planner_clear (SlRowPlanner *rows);

/* The row after the last one that is busy until @end or later. */
guint32 sl_row_planner_find_below (SlRowPlanner *rows, gint64 start, gint64 end);

/* Puts an interval in the first row from @row on that is free at @start, and returns that row. */
guint32 sl_row_planner_place (SlRowPlanner *rows, guint32 row, gint64 start, gint64 end);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlRowPlanner, sl_row_planner_clear)

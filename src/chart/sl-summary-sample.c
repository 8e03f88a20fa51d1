#include "chart/sl-summary-private.h"

/* Walks one row from left to right and sums what falls into each column. */

typedef struct
{
  SlColor color;
  SlItem item;
  float weight;
} Candidate;

typedef struct
{
  SlSamples *samples;
  SlProjection projection;
  double ticks_per_column;
  const SlStretch *runs;
  SlLevels levels;

  /* The row's intervals, below the lowest runs. A merged_row has none. */
  const SlSummary *summary;
  guint thread;
  SlItem first;
  SlItem last;

  /* The column in hand, and the two colours that lead in it. */
  int column;
  float busy;
  Candidate leader;
  Candidate rival;
} Walk;

static inline void
flush_column (Walk *walk)
{
  SlPixelColumn *column;

  if (walk->leader.color == 0)
    return;
  column = &walk->samples->columns[walk->column];
  *column = (SlPixelColumn){ column->busy + walk->busy, walk->leader.color, walk->leader.item };
}

static inline void
add_to_column (Walk *walk, int column, const SlStretch *run, float share)
{
  Candidate candidate = { run->color, run->item, run->weight * share };

  if (column != walk->column)
    {
      flush_column (walk);
      walk->column = column;
      walk->busy = run->busy * share;
      walk->leader = candidate;
      walk->rival = (Candidate){ 0 };
      return;
    }
  walk->busy += run->busy * share;
  if (candidate.color == walk->leader.color)
    {
      walk->leader.item = candidate.weight > walk->leader.weight ? run->item : walk->leader.item;
      walk->leader.weight += candidate.weight;
      return;
    }
  if (candidate.color == walk->rival.color)
    candidate.weight += walk->rival.weight;
  if (candidate.weight > walk->leader.weight)
    {
      walk->rival = walk->leader;
      walk->leader = candidate;
    }
  else if (candidate.weight >= walk->rival.weight)
    walk->rival = candidate;
}

/* @run is one interval, or is narrower than a column. */
static inline void
add_run (Walk *walk, const SlStretch *run)
{
  SlSamples *samples = walk->samples;
  double n_columns = walk->projection.n_columns;
  double per_tick = walk->projection.columns_per_tick;
  double left = sl_project (&walk->projection, run->start);
  double right = sl_project (&walk->projection, run->end);
  double shown_left = MAX (left, 0);
  double shown_right = MIN (right, n_columns);
  int first;
  int last;

  /* The slack keeps an instant at the very end of the view from being lost to rounding. */
  if (right < 0 || left > n_columns + 1e-6 || (right > left && shown_right <= shown_left))
    return;
  first = (int) MIN (shown_left, n_columns - 1);
  if (right == left || (left >= first && right <= first + 1))
    {
      add_to_column (walk, first, run, (float) per_tick);
      return;
    }

  per_tick /= right - left;
  last = (int) shown_right - (shown_right == (int) shown_right);
  add_to_column (walk, first, run,
                 (float) (per_tick * (MIN (shown_right, first + 1) - shown_left)));
  for (int column = first + 1; column < last; column++)
    samples->columns[column] =
        (SlPixelColumn){ samples->columns[column].busy + 1, run->color, run->item };
  if (last > first)
    add_to_column (walk, last, run, (float) (per_tick * (shown_right - last)));
  if (right - left >= samples->min_bar_width)
    *sl_vector_push (&samples->bars, SlBar) = (SlBar){ left, right, run->item, run->color };
}

static inline void
add_leaves (Walk *walk, gsize first)
{
  for (gsize item = first; item < MIN (first + SL_LEAVES_PER_NODE, walk->last); item++)
    if (sl_item_set_has (walk->summary->included, (SlItem) item))
      {
        SlStretch leaf = sl_summary_get_leaf (walk->summary, (SlItem) item, walk->thread);

        add_run (walk, &leaf);
      }
}

static void
visit (Walk *walk, guint level, gsize first, gsize last)
{
  for (gsize node = first; node < last; node++)
    {
      const SlStretch *run = &walk->runs[node];
      gsize first_child;
      gsize last_child;

      if (run->color == 0 || run->end < walk->projection.range.start ||
          run->start > walk->projection.range.end)
        continue;
      if ((double) (run->end - run->start) <= walk->ticks_per_column ||
          (level == 0 && walk->summary == NULL))
        add_run (walk, run);
      else if (level == 0)
        add_leaves (walk, walk->first + node * SL_LEAVES_PER_NODE);
      else
        {
          sl_levels_get_children (&walk->levels, level, node, &first_child, &last_child);
          visit (walk, level - 1, first_child, last_child);
        }
    }
}

static void
walk_row (Walk *walk, SlSamples *samples)
{
  gsize size = sl_levels_get_size (&walk->levels);

  walk->samples = samples;
  walk->projection = *samples->projection;
  walk->ticks_per_column = 1 / walk->projection.columns_per_tick;
  walk->column = -1;
  if (size > 0)
    visit (walk, walk->levels.n_levels - 1, size - 1, size);
  else if (walk->summary != NULL)
    add_leaves (walk, walk->first);
  flush_column (walk);
}

void
sl_summary_sample (const SlSummary *summary, SlThread *thread, guint row, SlSamples *samples)
{
  Walk walk = { .summary = summary, .thread = sl_thread_get_index (thread) };

  sl_rows_get_items (sl_thread_get_rows (thread), row, &walk.first, &walk.last);
  walk.levels = sl_levels_for_leaves (walk.last - walk.first);
  walk.runs = summary->runs + summary->first_runs[summary->first_rows[walk.thread] + row];
  walk_row (&walk, samples);
}

void
sl_merged_row_sample (const SlMergedRow *merged_row, SlSamples *samples)
{
  Walk walk = { .runs = merged_row->runs, .levels = merged_row->levels };

  walk_row (&walk, samples);
}

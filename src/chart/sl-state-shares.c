#include "chart/sl-state-shares.h"

#include <math.h>

#include "model/sl-schedule.h"

#define STATES_PER_SUM 16
#define MIN_COLUMNS_PER_STATE 3

typedef struct
{
  gint64 by_level[SL_MAX_STATE_KINDS];
} Sums;

struct _SlStateShares
{
  SlTrace *trace;
  const SlSpan *states;
  SlItem count;
  Sums *sums; /* of all states before every so many */
  SlColor colors[SL_MAX_STATE_KINDS];
};

static const SlTraits *
get_traits (const SlStateShares *self, SlItem state)
{
  return sl_trace_get_traits (self->trace, self->states[state].traits);
}

SlStateShares *
sl_state_shares_new (SlTrace *trace, SlThread *thread)
{
  const SlRows *rows = sl_thread_get_rows (thread);
  SlStateShares *self;
  Sums sums = { 0 };
  guint n_kinds = 0;

  if (sl_lane_get_kind (SL_LANE (thread)) != SL_LANE_STATES ||
      sl_lane_get_role (SL_LANE (thread)) == &sl_role_cpu)
    return NULL;
  self = g_new (SlStateShares, 1);
  *self = (SlStateShares){ trace, sl_trace_get_spans (trace) + rows->first, rows->n_intervals,
                           .sums = g_new (Sums, rows->n_intervals / STATES_PER_SUM + 1) };
  for (SlItem state = 0; state < self->count; state++)
    {
      const SlTraits *traits = get_traits (self, state);

      if (state % STATES_PER_SUM == 0)
        self->sums[state / STATES_PER_SUM] = sums;
      sums.by_level[traits->level] += self->states[state].end - self->states[state].start;
      n_kinds += self->colors[traits->level] == 0;
      self->colors[traits->level] = traits->color;
    }
  if (n_kinds < 2)
    g_clear_pointer (&self, sl_state_shares_free);
  return self;
}

void
sl_state_shares_free (SlStateShares *self)
{
  g_free (self->sums);
  g_free (self);
}

static SlItem
find_state (const SlStateShares *self, gint64 time)
{
  SlItem state = sl_spans_find (self->states, 0, self->count, time);

  return MIN (state, self->count - 1);
}

static Sums
sum_until (const SlStateShares *self, gint64 time)
{
  SlItem last = find_state (self, time);
  Sums sums = self->sums[last / STATES_PER_SUM];

  for (SlItem state = last - last % STATES_PER_SUM; state <= last; state++)
    sums.by_level[get_traits (self, state)->level] +=
        CLAMP (time, self->states[state].start, self->states[state].end) -
        self->states[state].start;
  return sums;
}

static gint64
get_edge (const SlProjection *projection, int column)
{
  SlTimeSum time = projection->origin +
                   (SlTimeSum) llround (column / projection->columns_per_tick + projection->shift);

  return (gint64) CLAMP (time, -G_MAXINT64, G_MAXINT64);
}

gboolean
sl_state_shares_paint (const SlStateShares *self,
                       SlCanvas *canvas,
                       const SlProjection *projection,
                       SlBox box)
{
  int n_columns = projection->n_columns;
  SlItem n_in_view =
      find_state (self, projection->range.end) - find_state (self, projection->range.start);
  g_autofree double *edges = NULL; /* for each level from the bottom up, the edge in each column */
  Sums before;

  if (n_in_view < (SlItem) n_columns / MIN_COLUMNS_PER_STATE || projection->columns_per_tick > 1)
    return FALSE;
  edges = g_new (double, (gsize) (SL_MAX_STATE_KINDS + 1) * n_columns);
  before = sum_until (self, get_edge (projection, 0));
  for (int x = 0; x < n_columns; x++)
    {
      Sums after = sum_until (self, get_edge (projection, x + 1));
      double width = (double) MAX (get_edge (projection, x + 1) - get_edge (projection, x), 1);
      gint64 below = 0;

      edges[x] = box.y + box.height;
      for (int level = 0; level < SL_MAX_STATE_KINDS; level++)
        {
          below += after.by_level[level] - before.by_level[level];
          edges[(level + 1) * n_columns + x] = edges[x] - box.height * (double) below / width;
        }
      before = after;
    }
  for (gsize level = 0; level < SL_MAX_STATE_KINDS; level++)
    if (self->colors[level] != 0)
      sl_canvas_fill_between (canvas, box.x, edges + (level + 1) * n_columns,
                              edges + level * n_columns, n_columns, self->colors[level]);
  return TRUE;
}

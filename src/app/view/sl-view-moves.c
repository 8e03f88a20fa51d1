#include "app/view/sl-view.h"
#include "model/sl-lane-filter.h"

/* Where panning, zooming, fitting and revealing take the viewport. */

/* Shares of the view's width. */
#define FIT_MARGIN 0.05
#define LEGIBLE_WIDTH 0.004
#define COMFORTABLE_WIDTH 0.1

void
sl_view_pan (SlView *self, double widths)
{
  SlViewport viewport = *sl_view_get_viewport (self);

  viewport.shift += widths * viewport.length;
  sl_view_set_viewport (self, viewport);
}

void
sl_view_zoom (SlView *self, double factor, double position)
{
  SlViewport viewport = *sl_view_get_viewport (self);

  sl_viewport_zoom (&viewport, factor, position, sl_view_get_limits (self),
                    sl_trace_get_axis (sl_view_get_trace (self)));
  sl_view_set_viewport (self, viewport);
}

static void
centre_on (SlView *self, SlRange range, double length)
{
  SlViewport viewport = { range.start, 0, length };

  sl_viewport_clamp (&viewport, sl_view_get_limits (self),
                     sl_trace_get_axis (sl_view_get_trace (self)));
  viewport.origin = range.start;
  viewport.shift = ((double) ((SlTimeSum) range.end - range.start) - viewport.length) / 2;
  sl_view_set_viewport (self, viewport);
}

void
sl_view_fit (SlView *self, SlRange range)
{
  double length = (double) ((SlTimeSum) range.end - range.start);

  centre_on (self, range,
             length > 0 ? length / (1 - 2 * FIT_MARGIN)
                        : sl_view_get_viewport (self)->length * COMFORTABLE_WIDTH);
}

void
sl_view_fit_all (SlView *self)
{
  SlTrace *trace = sl_view_get_trace (self);
  SlRange main_range = sl_trace_get_main_range (trace);
  SlViewport fitted = sl_viewport_for_range (main_range);
  const SlViewport *current = sl_view_get_viewport (self);

  /* Stray times come into view only from the main range. */
  sl_viewport_clamp (&fitted, sl_view_get_limits (self), sl_trace_get_axis (trace));
  if (sl_range_equal (main_range, sl_trace_get_range (trace)) ||
      (current->origin == fitted.origin && current->length == fitted.length))
    fitted = sl_viewport_for_range (sl_view_get_limits (self));
  sl_view_set_viewport (self, fitted);
}

void
sl_view_fit_selection (SlView *self)
{
  if (!sl_selection_is_empty (sl_view_get_selection (self)))
    sl_view_reveal (self, sl_view_get_selection (self), SL_REVEAL_FIT);
  else if (!sl_range_is_empty (sl_view_get_range (self)))
    sl_view_fit (self, sl_view_get_range (self));
  else
    sl_view_fit_all (self);
}

/* Whether the selection lies among the rows that one row of @track stands for. */
static gboolean
is_folded_away (SlView *self, const SlTrack *track)
{
  SlItem item = sl_view_get_selection (self).item;
  guint row;

  if (item == SL_NO_ITEM || !(track->flags & SL_TRACK_FOLDED))
    return FALSE;
  if (track->thread == NULL)
    return TRUE;
  row = sl_rows_locate (sl_thread_get_rows (track->thread), item);
  return row >= track->n_rows && row < sl_thread_get_rows (track->thread)->n_rows;
}

void
sl_view_unhide_selection (SlView *self)
{
  SlChartSettings *settings = sl_view_get_settings (self);
  g_autoptr (SlLaneFilter) filter = sl_lane_filter_new (settings->lane_pattern);
  SlLane *lane = sl_selection_get_lane (sl_view_get_trace (self), sl_view_get_selection (self));
  SlItem item = sl_view_get_selection (self).item;
  SlLane *lanes[] = { lane, sl_lane_get_parent (lane) };
  const SlTrack *track = sl_layout_get_track (&sl_view_get_chart (self)->layout, lane);

  if (item != SL_NO_ITEM && !sl_item_set_has (sl_chart_settings_get_unhidden (settings), item))
    settings->hides_others = FALSE;
  else if (track != NULL && !is_folded_away (self, track))
    return;
  if (!sl_lane_filter_has (filter, lane))
    g_clear_pointer (&settings->lane_pattern, g_free);
  sl_chart_settings_change_flags (settings, lanes, G_N_ELEMENTS (lanes),
                                  SL_TRACK_HIDDEN | SL_TRACK_FOLDED, FALSE);
  sl_view_apply_settings (self);
}

void
sl_view_reveal (SlView *self, SlSelection selection, SlReveal how)
{
  SlRange time;
  double left;
  double right;

  if (sl_selection_is_empty (selection))
    return;
  sl_view_select (self, selection);
  time = sl_view_get_selection_time (self);
  left = sl_viewport_locate (sl_view_get_viewport (self), time.start);
  right = sl_viewport_locate (sl_view_get_viewport (self), time.end);
  if (how == SL_REVEAL_FIT)
    sl_view_fit (self, time);
  else if (how == SL_REVEAL_LEGIBLE && time.end > time.start && right - left < LEGIBLE_WIDTH)
    centre_on (self, time, (double) (time.end - time.start) / COMFORTABLE_WIDTH);
  else if (right - left < 1 - FIT_MARGIN && (left < 0 || right > 1))
    centre_on (self, time, sl_view_get_viewport (self)->length);
  else if (right < FIT_MARGIN || left > 1 - FIT_MARGIN)
    centre_on (self, (SlRange){ time.start, time.start }, sl_view_get_viewport (self)->length);
  sl_view_unhide_selection (self);
  g_signal_emit_by_name (self, "reveal");
}

void
sl_view_reveal_item (SlView *self, SlItem item, SlReveal how)
{
  sl_view_reveal (self, (SlSelection){ .item = item }, how);
}

/* The trace may be another version of the file, in which the item is something else. */
void
sl_view_show_target (SlView *self, const SlTarget *target)
{
  SlTrace *trace = sl_view_get_trace (self);
  const SlSpan *span = target->item < sl_trace_get_n_items (trace)
                           ? &sl_trace_get_spans (trace)[target->item]
                           : NULL;
  gboolean has_range = !sl_range_is_empty (target->range);

  if (target->counter != NULL ||
      (span != NULL &&
       (!has_range || (span->start <= target->range.end && span->end >= target->range.start))))
    sl_view_reveal (self, (SlSelection){ target->item, target->counter, target->sample },
                    has_range ? SL_REVEAL_PAN : SL_REVEAL_LEGIBLE);
  if (has_range)
    sl_view_fit (self, target->range);
  if (target->is_scope)
    sl_view_set_range (self, target->range);
}

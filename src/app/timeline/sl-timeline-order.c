#include "app/timeline/sl-timeline-private.h"

/* Moving a lane among its siblings, or among those that are pinned. */

static const SlTrack *
get_moving (SlTimeline *self, const SlLayout *layout)
{
  const SlTrack *track = self->lane != NULL ? sl_layout_get_track (layout, self->lane) : NULL;

  return track != NULL && track->lane == self->lane ? track : NULL;
}

static gboolean
is_pinned (const SlLayout *layout, const SlTrack *track)
{
  return track < layout->tracks + layout->n_pinned;
}

static gboolean
are_siblings (const SlLayout *layout, const SlTrack *one, const SlTrack *other)
{
  return is_pinned (layout, one) == is_pinned (layout, other) &&
         (is_pinned (layout, one) ||
          sl_lane_get_parent (one->lane) == sl_lane_get_parent (other->lane));
}

/* It goes past @target: below one that is below it, and else above. */
static void
move (SlTimeline *self, const SlChart *chart, const SlTrack *moving, const SlTrack *target)
{
  SlChartSettings *settings = sl_view_get_settings (self->view);
  g_autoptr (GPtrArray) lanes =
      sl_layout_dup_siblings (&chart->layout, settings, chart->trace, moving);
  guint place;

  if (!g_ptr_array_find (lanes, target->lane, &place) || !g_ptr_array_remove (lanes, moving->lane))
    return;
  g_ptr_array_insert (lanes, (int) place, moving->lane);
  sl_chart_settings_set_order (settings, lanes, is_pinned (&chart->layout, moving));
  sl_view_apply_settings (self->view);
}

void
sl_timeline_step_lane (SlTimeline *self, int direction)
{
  const SlChart *chart = sl_view_get_chart (self->view);
  const SlLayout *layout = &chart->layout;
  const SlTrack *moving = get_moving (self, layout);

  if (moving == NULL)
    return;
  for (gint64 i = moving - layout->tracks + direction; i >= 0 && i < layout->n_tracks;
       i += direction)
    if (are_siblings (layout, moving, &layout->tracks[i]))
      {
        move (self, chart, moving, &layout->tracks[i]);
        return;
      }
  gtk_widget_error_bell (GTK_WIDGET (self));
}

/* The last sibling that starts above the pointer, or else the first. */
static const SlTrack *
find_target (SlTimeline *self, const SlScene *scene, const SlTrack *moving)
{
  const SlLayout *layout = &scene->chart->layout;
  const SlTrack *target = NULL;

  for (const SlTrack *track = layout->tracks;
       moving != NULL && track < layout->tracks + layout->n_tracks; track++)
    if (are_siblings (layout, moving, track) &&
        (target == NULL || sl_scene_locate_track (scene, track) <= self->pointer_y))
      target = track;
  return target != moving ? target : NULL;
}

gboolean
sl_timeline_locate_drop (SlTimeline *self, double *y)
{
  SlScene scene = sl_timeline_get_scene (self);
  const SlLayout *layout = &scene.chart->layout;
  const SlTrack *moving = get_moving (self, layout);
  const SlTrack *target = find_target (self, &scene, moving);
  const SlTrack *last = target;

  if (target == NULL)
    return FALSE;
  while (last + 1 < layout->tracks + layout->n_tracks &&
         sl_lane_get_parent (last[1].lane) == target->lane)
    last++;
  *y = target < moving ? sl_scene_locate_track (&scene, target)
                       : sl_scene_locate_track (&scene, last) + last->height;
  return TRUE;
}

void
sl_timeline_drop_lane (SlTimeline *self)
{
  SlScene scene = sl_timeline_get_scene (self);
  const SlTrack *moving = get_moving (self, &scene.chart->layout);
  const SlTrack *target = find_target (self, &scene, moving);

  if (target != NULL)
    move (self, scene.chart, moving, target);
}

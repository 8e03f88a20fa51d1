#include "analysis/sl-neighbours.h"
#include "app/timeline/sl-timeline-private.h"
#include "app/view/sl-note-editing.h"
#include "model/sl-schedule.h"

/* The keys that act once. Each function gets a direction of -1 or 1, which some ignore. */

typedef void (*KeyFunc) (SlTimeline *self, int direction);

static SlSelection
get_sample_near (SlCounter *counter, gint64 time)
{
  gsize count;
  const SlSample *samples = sl_counter_get_samples (counter, &count);
  gsize index = MAX (sl_counter_count_until (counter, time), 1) - 1;

  while (index > 0 && isnan (samples[index].value))
    index--;
  while (isnan (samples[index].value))
    index++;
  return (SlSelection){ SL_NO_ITEM, counter, index };
}

/* Selects in the first lane from @index on, in @direction, that has anything. */
static void
enter_lane (SlTimeline *self, gint64 index, int direction, gint64 time)
{
  const SlChart *chart = sl_view_get_chart (self->view);

  for (; index >= 0 && index < chart->layout.n_tracks; index += direction)
    {
      const SlTrack *track = &chart->layout.tracks[index];
      SlSelection selection = SL_NO_SELECTION;

      if (track->kind == SL_LANE_COUNTER)
        selection = get_sample_near (SL_COUNTER (track->lane), time);
      else if (track->thread != NULL)
        selection.item = sl_neighbour_in_thread (chart->trace, track->thread, time);
      if (!sl_selection_is_empty (selection))
        {
          sl_view_reveal (self->view, selection, SL_REVEAL_PAN);
          return;
        }
    }
}

/* With nothing selected, an arrow key starts in the first lane on screen. */
static gboolean
start_selecting (SlTimeline *self)
{
  SlScene scene = sl_timeline_get_scene (self);

  if (!sl_selection_is_empty (scene.selection))
    return FALSE;
  enter_lane (self, sl_layout_find (&scene.chart->layout, scene.scroll), 1,
              sl_viewport_get_time (&scene.viewport, 0));
  return TRUE;
}

static void
step_along (SlTimeline *self, int direction)
{
  SlSelection selection = sl_view_get_selection (self->view);
  gsize count = 0;
  const SlSample *samples =
      selection.counter != NULL ? sl_counter_get_samples (selection.counter, &count) : NULL;

  if (start_selecting (self))
    return;
  if (samples == NULL)
    selection.item =
        sl_neighbour_in_row (sl_view_get_trace (self->view), selection.item, direction > 0);
  else
    do
      selection.sample += (gsize) direction;
    while (selection.sample < count && isnan (samples[selection.sample].value));
  if (samples == NULL || selection.sample < count)
    sl_view_reveal (self->view, selection, SL_REVEAL_PAN);
}

static void
step_lane (SlTimeline *self, int direction)
{
  const SlChart *chart = sl_view_get_chart (self->view);
  SlSelection selection = sl_view_get_selection (self->view);
  const SlTrack *track;

  if (start_selecting (self))
    return;
  track = sl_layout_get_track (&chart->layout, sl_selection_get_lane (chart->trace, selection));
  if (track != NULL)
    enter_lane (self, track - chart->layout.tracks + direction, direction,
                sl_view_get_selection_time (self->view).start);
}

static void
step_across (SlTimeline *self, int direction)
{
  SlTrace *trace = sl_view_get_trace (self->view);
  SlItem item = sl_view_get_selection (self->view).item;

  if (item != SL_NO_ITEM)
    item = direction < 0 ? sl_trace_get_spans (trace)[item].parent
                         : sl_neighbour_first_child (trace, item);
  if (item != SL_NO_ITEM)
    sl_view_reveal_item (self->view, item, SL_REVEAL_PAN);
  else
    step_lane (self, direction);
}

static void
follow_flow (SlTimeline *self, int direction)
{
  const SlVector *touching = sl_view_get_selected_flows (self->view);
  SlItem item = sl_view_get_selection (self->view).item;
  gsize count;
  const SlFlow *flows = sl_trace_get_flows (sl_view_get_trace (self->view), &count);
  SlItem waker = item != SL_NO_ITEM && direction < 0
                     ? sl_trace_find_waker (sl_view_get_trace (self->view), item)
                     : SL_NO_ITEM;

  if (waker != SL_NO_ITEM)
    {
      sl_view_reveal_item (self->view, waker, SL_REVEAL_LEGIBLE);
      return;
    }
  for (gsize i = 0; i < touching->len; i++)
    {
      const SlFlow *flow = &flows[sl_vector_at (touching, gsize, i)];
      SlItem other = direction > 0 ? flow->to : flow->from;

      if (other != item)
        {
          sl_view_reveal_item (self->view, other, SL_REVEAL_LEGIBLE);
          return;
        }
    }
  gtk_widget_error_bell (GTK_WIDGET (self));
}

static void
fit (SlTimeline *self, int direction)
{
  if (direction > 0)
    sl_view_fit_selection (self->view);
  else
    sl_view_fit_all (self->view);
}

static void
zoom (SlTimeline *self, int direction)
{
  sl_view_zoom (self->view, exp2 (direction), sl_timeline_get_focus (self));
}

static void
turn_page (SlTimeline *self, int direction)
{
  sl_timeline_scroll_by (self, direction * gtk_adjustment_get_page_increment (self->scroll));
}

static void
mark (SlTimeline *self, int direction)
{
  if (direction < 0)
    sl_view_remove_bare_markers (self->view);
  else
    sl_view_add_marker (self->view, sl_timeline_choose_time (self));
}

static void
measure (SlTimeline *self, int direction)
{
  sl_view_set_range (self->view,
                     direction > 0 ? sl_view_get_selection_time (self->view) : SL_RANGE_ALL);
  if (!sl_range_is_empty (sl_view_get_range (self->view)))
    sl_view_show_pane (self->view, "statistics");
}

static void
clear (SlTimeline *self, int direction)
{
  SlChartSettings *settings = sl_view_get_settings (self->view);

  if (!sl_selection_is_empty (sl_view_get_selection (self->view)))
    sl_view_select (self->view, SL_NO_SELECTION);
  else if (!sl_range_is_empty (sl_view_get_range (self->view)))
    sl_view_set_range (self->view, SL_RANGE_EMPTY);
  else if (settings->highlighted_label != NULL)
    {
      g_clear_pointer (&settings->highlighted_label, g_free);
      sl_view_apply_settings (self->view);
    }
}

static void
open_menu (SlTimeline *self, int direction)
{
  SlScene scene = sl_timeline_get_scene (self);
  const SlTrack *track = NULL;
  double y = scene.box.y;

  if (!sl_selection_is_empty (scene.selection))
    track = sl_layout_get_track (&scene.chart->layout,
                                 sl_selection_get_lane (scene.chart->trace, scene.selection));
  if (track != NULL)
    y = CLAMP (sl_scene_locate_track (&scene, track) + scene.chart->layout.row_height, y,
               y + scene.box.height);
  sl_timeline_show_lane_menu (self, track, scene.name_width / 2, y);
}

static const struct
{
  const char *trigger;
  KeyFunc func;
  int direction;
} keys[] = {
  { "Left", step_along, -1 },
  { "Right", step_along, 1 },
  { "Up", step_across, -1 },
  { "Down", step_across, 1 },
  { "<Control>Up", step_lane, -1 },
  { "<Control>Down", step_lane, 1 },
  { "bracketleft", follow_flow, -1 },
  { "bracketright", follow_flow, 1 },
  { "f", fit, 1 },
  { "Home|0", fit, -1 },
  { "plus|equal", zoom, 1 },
  { "minus", zoom, -1 },
  { "Page_Up", turn_page, -1 },
  { "Page_Down", turn_page, 1 },
  { "m", mark, 1 },
  { "<Shift>m", mark, -1 },
  { "r", measure, 1 },
  { "<Control>a", measure, -1 },
  { "Escape", clear, 1 },
  { "Menu|<Shift>F10", open_menu, 1 },
};

static gboolean
on_key (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  gsize index = GPOINTER_TO_SIZE (data);

  keys[index].func (SL_TIMELINE (widget), keys[index].direction);
  return GDK_EVENT_STOP;
}

void
sl_timeline_class_add_keys (GtkWidgetClass *widget_class)
{
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autoptr (GtkShortcut) shortcut =
          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i].trigger),
                            gtk_callback_action_new (on_key, GSIZE_TO_POINTER (i), NULL));

      gtk_widget_class_add_shortcut (widget_class, shortcut);
    }
}

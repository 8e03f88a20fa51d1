#include "views/sl-view-state.h"

#include "model/sl-schedule.h"

#define MAX_CPU_COUNTERS_SHOWN 4

SlViewState *
sl_view_state_new (void)
{
  SlViewState *self = g_new0 (SlViewState, 1);

  self->notes = sl_notes_new ();
  self->zoom = self->range = SL_RANGE_EMPTY;
  return self;
}

SlViewState *
sl_view_state_copy (const SlViewState *self)
{
  SlViewState *copy = g_memdup2 (self, sizeof *self);

  copy->notes = sl_notes_copy (self->notes);
  copy->pane = g_strdup (self->pane);
  copy->selection.lane = g_strdup (self->selection.lane);
  copy->selection.name = g_strdup (self->selection.name);
  sl_chart_settings_copy (&copy->settings, &self->settings);
  if (self->colors != NULL)
    g_hash_table_ref (self->colors);
  return copy;
}

void
sl_view_state_free (SlViewState *self)
{
  g_array_unref (self->notes);
  sl_chart_settings_clear (&self->settings);
  g_clear_pointer (&self->colors, g_hash_table_unref);
  g_free (self->pane);
  sl_identity_clear (&self->selection);
  g_free (self);
}

static SlRange
map_range (SlRange range, SlTimeFunc map, gconstpointer data)
{
  return sl_range_is_empty (range) ? range
                                   : (SlRange){ map (data, range.start), map (data, range.end) };
}

void
sl_view_state_map_times (SlViewState *self, SlTimeFunc map, gconstpointer data)
{
  g_autoptr (GArray) old = self->notes;

  self->notes = sl_notes_new ();
  for (guint i = 0; i < old->len; i++)
    {
      const SlNote *note = &g_array_index (old, SlNote, i);

      sl_notes_add (self->notes, map_range (note->time, map, data), note->name, note->text);
    }
  self->zoom = map_range (self->zoom, map, data);
  self->range = map_range (self->range, map, data);
}

static gint64
convert_time (gconstpointer data, gint64 time)
{
  const SlAxis *axes = data;

  return (gint64) CLAMP (sl_axis_convert (time, axes[0], axes[1]), -G_MAXINT64, G_MAXINT64);
}

static SlRange
clip (SlRange range, SlRange limits)
{
  range = sl_range_clip (range, limits);
  return range.start < range.end ? range : SL_RANGE_EMPTY;
}

static void
collapse_background (SlChartSettings *settings, SlTrace *trace)
{
  const GPtrArray *processes = sl_trace_get_processes (trace);

  for (guint i = 0; i < processes->len; i++)
    {
      SlSystemGroup group = sl_process_get_system_group (processes->pdata[i]);

      if (group == SL_GROUP_KERNEL_THREADS || group == SL_GROUP_KERNEL_EVENTS ||
          (group == SL_GROUP_CPU_COUNTERS &&
           sl_process_get_counters (processes->pdata[i])->len > MAX_CPU_COUNTERS_SHOWN))
        sl_chart_settings_change_flags (settings, (SlLane *const *) &processes->pdata[i], 1,
                                        SL_TRACK_COLLAPSED, TRUE);
    }
}

void
sl_view_state_fit (SlViewState *self, SlTrace *trace)
{
  const SlAxis axes[] = { self->axis, sl_trace_get_axis (trace) };

  if (self->has_axis && sl_axis_get_plain (axes[0]) != sl_axis_get_plain (axes[1]))
    sl_view_state_forget_place (self);
  else if (self->has_axis && axes[0] != axes[1])
    sl_view_state_map_times (self, convert_time, axes);
  if (!self->has_settings && sl_trace_get_presentation (trace).colors_by_category)
    sl_chart_settings_set_color_by (&self->settings, "category");
  if (!self->has_settings)
    collapse_background (&self->settings, trace);
  self->has_axis = TRUE;
  self->axis = axes[1];
  self->zoom = clip (self->zoom, sl_trace_get_range (trace));
  self->range = clip (self->range, sl_trace_get_range (trace));
}

void
sl_view_state_forget_place (SlViewState *self)
{
  self->zoom = self->range = SL_RANGE_EMPTY;
  self->scroll = 0;
  sl_identity_clear (&self->selection);
}

void
sl_view_state_use_colors (SlViewState *self, SlColorBook *book)
{
  g_clear_pointer (&self->settings.color_book, sl_color_book_unref);
  self->settings.color_book = book != NULL ? sl_color_book_ref (book) : sl_color_book_new ();
  if (self->colors != NULL)
    sl_color_book_add (self->settings.color_book, self->colors);
}

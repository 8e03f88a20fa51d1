#include "app/view/sl-view.h"

#include "analysis/sl-neighbours.h"
#include "app/view/sl-time-map.h"
#include "app/widgets/sl-task.h"
#include "model/sl-identity.h"

/* A viewport that stops short of the end by this share of its width is at the end. */
#define END_MARGIN 0.01

struct _SlView
{
  GObject parent_instance;

  SlChart *chart;
  SlTrace *wanted_trace;
  SlGrowth growth;
  SlChartSettings settings;
  SlJob *charting;
  gboolean is_stale; /* the settings changed while a chart was being made */

  SlViewport viewport;
  SlRange extra_limits;
  SlSelection selection;
  SlVector selected_flows;
  GArray *related;
  SlRange range;
  SlScope scope; /* what its property last pointed to */
  SlSight sight;
  GArray *notes;
  gint64 last_marker;
  gboolean shows_all_flows;
  double name_width;
  const char *grouping[3];
};

enum
{
  PROP_TRACE = 1,
  PROP_SETTINGS,
  PROP_CHART,
  PROP_SCOPE,
  PROP_VIEWPORT,
  PROP_SELECTION,
  PROP_RELATED,
  PROP_RANGE,
  PROP_NOTES,
  PROP_SIGHT,
  PROP_GROUPING,
  PROP_SHOWS_ALL_FLOWS,
  PROP_NAME_WIDTH,
  N_PROPS
};

enum
{
  REVEAL,
  SHOW_PANE,
  NARROW,
  N_SIGNALS
};

static GParamSpec *properties[N_PROPS];
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (SlView, sl_view, G_TYPE_OBJECT)

static void
sl_view_finalize (GObject *object)
{
  SlView *self = SL_VIEW (object);

  sl_task_abandon (&self->charting);
  sl_chart_unref (self->chart);
  g_object_unref (self->wanted_trace);
  sl_chart_settings_clear (&self->settings);
  sl_vector_clear (&self->selected_flows);
  g_clear_pointer (&self->related, g_array_unref);
  g_array_unref (self->notes);
  G_OBJECT_CLASS (sl_view_parent_class)->finalize (object);
}

static void
sl_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  SlView *self = SL_VIEW (object);
  const gpointer pointers[N_PROPS] = {
    [PROP_SETTINGS] = &self->settings,   [PROP_CHART] = self->chart,
    [PROP_SCOPE] = &self->scope,         [PROP_VIEWPORT] = &self->viewport,
    [PROP_SELECTION] = &self->selection, [PROP_RANGE] = &self->range,
    [PROP_NOTES] = self->notes,          [PROP_SIGHT] = &self->sight,
    [PROP_RELATED] = self->related,      [PROP_GROUPING] = self->grouping,
  };

  self->scope = sl_view_get_scope (self);
  if (id == PROP_TRACE)
    g_value_set_object (value, self->chart->trace);
  else if (id == PROP_SHOWS_ALL_FLOWS)
    g_value_set_boolean (value, self->shows_all_flows);
  else if (id == PROP_NAME_WIDTH)
    g_value_set_double (value, self->name_width);
  else
    g_value_set_pointer (value, pointers[id]);
}

static void
sl_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_SHOWS_ALL_FLOWS)
    sl_view_set_shows_all_flows (SL_VIEW (object), g_value_get_boolean (value));
  else
    sl_view_set_name_width (SL_VIEW (object), g_value_get_double (value));
}

static void
sl_view_class_init (SlViewClass *klass)
{
  const GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GParamFlags writable = readable | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = sl_view_finalize;
  object_class->get_property = sl_view_get_property;
  object_class->set_property = sl_view_set_property;
  properties[PROP_TRACE] = g_param_spec_object ("trace", NULL, NULL, SL_TYPE_TRACE, readable);
  properties[PROP_SETTINGS] = g_param_spec_pointer ("settings", NULL, NULL, readable);
  properties[PROP_CHART] = g_param_spec_pointer ("chart", NULL, NULL, readable);
  properties[PROP_SCOPE] = g_param_spec_pointer ("scope", NULL, NULL, readable);
  properties[PROP_VIEWPORT] = g_param_spec_pointer ("viewport", NULL, NULL, readable);
  properties[PROP_SELECTION] = g_param_spec_pointer ("selection", NULL, NULL, readable);
  properties[PROP_RELATED] = g_param_spec_pointer ("related", NULL, NULL, readable);
  properties[PROP_RANGE] = g_param_spec_pointer ("range", NULL, NULL, readable);
  properties[PROP_NOTES] = g_param_spec_pointer ("notes", NULL, NULL, readable);
  properties[PROP_SIGHT] = g_param_spec_pointer ("sight", NULL, NULL, readable);
  properties[PROP_GROUPING] = g_param_spec_pointer ("grouping", NULL, NULL, readable);
  properties[PROP_SHOWS_ALL_FLOWS] =
      g_param_spec_boolean ("shows-all-flows", NULL, NULL, FALSE, writable);
  properties[PROP_NAME_WIDTH] =
      g_param_spec_double ("name-width", NULL, NULL, 0, G_MAXDOUBLE, 0, writable);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  signals[REVEAL] =
      g_signal_new ("reveal", SL_TYPE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[SHOW_PANE] = g_signal_new ("show-pane", SL_TYPE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[NARROW] = g_signal_new ("narrow", SL_TYPE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);
}

static void
sl_view_init (SlView *self)
{
  self->selection = SL_NO_SELECTION;
  self->range = self->extra_limits = SL_RANGE_EMPTY;
  self->notes = sl_notes_new ();
  self->sight.last_track = G_MAXUINT;
  self->last_marker = G_MININT64;
  self->grouping[0] = g_intern_string (sl_key_for_kind (SL_KEY_NAME));
}

SlView *
sl_view_new (SlChart *chart)
{
  SlView *self = g_object_new (SL_TYPE_VIEW, NULL);

  self->chart = sl_chart_ref (chart);
  self->wanted_trace = g_object_ref (chart->trace);
  sl_chart_settings_copy (&self->settings, &chart->settings);
  sl_view_fit_all (self);
  return self;
}

static void
notify (SlView *self, guint property)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

void
sl_view_watch (SlView *self, const char *property, GCallback callback, gpointer object)
{
  g_autofree char *name = g_strconcat ("notify::", property, NULL);

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (self), property) == NULL)
    g_error ("SlView has no property called %s", property);
  g_signal_connect_object (self, name, callback, object, G_CONNECT_SWAPPED);
}

SlChart *
sl_view_get_chart (SlView *self)
{
  return self->chart;
}

SlTrace *
sl_view_get_trace (SlView *self)
{
  return self->chart->trace;
}

typedef struct
{
  SlTrace *trace;
  SlChartSettings settings;
  SlChart *previous;
  SlSelection selected; /* in the previous chart's trace */
  SlChart *chart;
  SlSelection found; /* the same in the new trace */
} Charting;

static void
make_chart (gpointer data, SlJob *job, GError **error)
{
  Charting *charting = data;

  charting->chart = sl_chart_new (charting->trace, &charting->settings, charting->previous);
  if (charting->trace != charting->previous->trace && !sl_selection_is_empty (charting->selected))
    {
      g_auto (SlIdentity) identity = sl_identity_of (charting->previous->trace, charting->selected);

      charting->found = sl_identity_find (&identity, charting->trace);
    }
}

static void
charting_free (gpointer data)
{
  Charting *charting = data;

  g_object_unref (charting->trace);
  sl_chart_settings_clear (&charting->settings);
  sl_chart_unref (charting->previous);
  g_clear_pointer (&charting->chart, sl_chart_unref);
  g_free (charting);
}

/* Notes that now fall on one time become one. Words are kept even where their time means nothing.
 */
static void
move_notes (SlView *self, const SlTimeMap *map, gboolean is_comparable)
{
  g_autoptr (GArray) old = self->notes;

  self->notes = sl_notes_new ();
  for (guint i = 0; i < old->len; i++)
    {
      const SlNote *note = &g_array_index (old, SlNote, i);

      if (is_comparable || sl_note_is_worded (note))
        sl_notes_add (self->notes, sl_time_map_apply_to_range (map, note->time), note->name,
                      note->text);
    }
  self->last_marker = sl_time_map_apply (map, self->last_marker);
}

/* Whether it shows the trace as it did on opening: all but its stray times. */
static gboolean
is_fitted (SlRange shown, SlTrace *trace)
{
  return sl_range_equal (sl_range_clip (shown, sl_trace_get_range (trace)),
                         sl_trace_get_main_range (trace));
}

/* The zoom, range and notes stay on the same events, if the new trace has them. */
static void
carry_over (SlView *self, SlTrace *old)
{
  SlRange limits = sl_view_get_limits (self);
  SlRange shown = sl_viewport_get_range (&self->viewport);
  gboolean was_fitted = self->growth != SL_GROWTH_HOLDS && is_fitted (shown, old);
  gboolean trails = self->growth == SL_GROWTH_TRAILS &&
                    shown.end >= sl_trace_get_main_range (old).end -
                                     (gint64) (self->viewport.length * END_MARGIN);
  SlTimeMap map;
  gboolean comparable = sl_time_map_init (&map, old, self->chart->trace, shown);

  shown = sl_time_map_apply_to_range (&map, shown);
  comparable &= !sl_range_is_empty (sl_range_clip (shown, limits));
  g_clear_pointer (&self->settings.matches, sl_item_set_unref);
  self->range = sl_range_clip (sl_time_map_apply_to_range (&map, self->range), limits);
  if (!comparable || self->range.start >= self->range.end)
    self->range = SL_RANGE_EMPTY;
  move_notes (self, &map, comparable);
  if (!comparable || was_fitted)
    self->viewport = sl_viewport_for_range (sl_trace_get_main_range (self->chart->trace));
  else if (!sl_time_map_is_identity (&map))
    self->viewport = sl_viewport_for_range (shown);
  else if (trails)
    self->viewport = (SlViewport){ sl_trace_get_main_range (self->chart->trace).end,
                                   -self->viewport.length, self->viewport.length };
  sl_viewport_clamp (&self->viewport, limits, sl_trace_get_axis (self->chart->trace));
}

static void
set_selection (SlView *self, SlSelection selection)
{
  self->selection = selection;
  self->selected_flows.len = 0;
  g_clear_pointer (&self->related, g_array_unref);
  if (selection.item != SL_NO_ITEM)
    sl_neighbour_find_flows (self->chart->trace, selection.item, &self->selected_flows);
}

static void start_charting (SlView *self);

static void
adopt_chart (SlView *self, Charting *charting, const GError *error)
{
  static const guint consequences[] = { PROP_TRACE, PROP_VIEWPORT, PROP_SELECTION, PROP_RANGE,
                                        PROP_NOTES };
  g_autoptr (SlChart) old = self->chart;

  self->chart = sl_chart_ref (charting->chart);
  if (old->trace != self->chart->trace)
    {
      carry_over (self, old->trace);
      set_selection (self, sl_selection_equal (self->selection, charting->selected)
                               ? charting->found
                               : SL_NO_SELECTION);
      for (gsize i = 0; i < G_N_ELEMENTS (consequences); i++)
        notify (self, consequences[i]);
    }
  notify (self, PROP_CHART);
  if (old->trace != self->chart->trace || !sl_lane_set_equal (old->lanes, self->chart->lanes) ||
      old->settings.filter != self->chart->settings.filter)
    notify (self, PROP_SCOPE);
  if (self->is_stale)
    start_charting (self);

  /* Parents that end later in the file push it down, perhaps among rows that are folded. */
  if (old->trace != self->chart->trace && self->growth == SL_GROWTH_HOLDS &&
      self->selection.item != SL_NO_ITEM)
    sl_view_unhide_selection (self);
}

/* One chart is made at a time, so a burst of edits costs two. */
static void
start_charting (SlView *self)
{
  static const SlTaskType type = { make_chart, (SlDoneFunc) adopt_chart, charting_free };
  Charting *charting;

  self->is_stale = self->charting != NULL;
  if (self->is_stale)
    return;
  charting = g_new0 (Charting, 1);
  charting->trace = g_object_ref (self->wanted_trace);
  charting->previous = sl_chart_ref (self->chart);
  charting->selected = self->selection;
  charting->found = SL_NO_SELECTION;
  sl_chart_settings_copy (&charting->settings, &self->settings);
  if (charting->trace != self->chart->trace)
    g_clear_pointer (&charting->settings.matches, sl_item_set_unref);
  sl_task_start (&self->charting, self, &type, charting);
}

void
sl_view_set_trace (SlView *self, SlTrace *trace)
{
  sl_view_grow_trace (self, trace, SL_GROWTH_FITS);
}

void
sl_view_grow_trace (SlView *self, SlTrace *trace, SlGrowth growth)
{
  self->growth = growth;
  if (g_set_object (&self->wanted_trace, trace))
    start_charting (self);
}

SlChartSettings *
sl_view_get_settings (SlView *self)
{
  return &self->settings;
}

void
sl_view_apply_settings (SlView *self)
{
  start_charting (self);
  notify (self, PROP_SETTINGS);
}

const SlViewport *
sl_view_get_viewport (SlView *self)
{
  return &self->viewport;
}

SlRange
sl_view_get_limits (SlView *self)
{
  SlRange limits = sl_trace_get_range (self->chart->trace);

  sl_range_include (&limits, self->extra_limits.start, self->extra_limits.end);
  return limits;
}

void
sl_view_widen_limits (SlView *self, SlRange extra)
{
  self->extra_limits = extra;
  sl_view_set_viewport (self, self->viewport);
}

void
sl_view_set_viewport (SlView *self, SlViewport viewport)
{
  sl_viewport_clamp (&viewport, sl_view_get_limits (self), sl_trace_get_axis (self->chart->trace));
  if (viewport.origin == self->viewport.origin && viewport.shift == self->viewport.shift &&
      viewport.length == self->viewport.length)
    return;
  self->viewport = viewport;
  notify (self, PROP_VIEWPORT);
}

SlSelection
sl_view_get_selection (SlView *self)
{
  return self->selection;
}

void
sl_view_select (SlView *self, SlSelection selection)
{
  if (sl_selection_equal (selection, self->selection))
    return;
  set_selection (self, selection);
  notify (self, PROP_SELECTION);
}

const GArray *
sl_view_get_related (SlView *self)
{
  return self->related;
}

void
sl_view_set_related (SlView *self, GArray *items)
{
  g_clear_pointer (&self->related, g_array_unref);
  self->related = g_array_ref (items);
  notify (self, PROP_RELATED);
}

SlRange
sl_view_get_selection_time (SlView *self)
{
  return sl_selection_get_time (self->chart->trace, self->selection);
}

SlRange
sl_view_get_range (SlView *self)
{
  return self->range;
}

SlScope
sl_view_get_scope (SlView *self)
{
  return sl_chart_get_scope (self->chart,
                             sl_range_is_empty (self->range) ? SL_RANGE_ALL : self->range);
}

void
sl_view_set_range (SlView *self, SlRange range)
{
  range = sl_range_clip (range, sl_trace_get_range (self->chart->trace));
  if (range.start >= range.end)
    range = SL_RANGE_EMPTY;
  if (range.start == self->range.start && range.end == self->range.end)
    return;
  self->range = range;
  notify (self, PROP_RANGE);
  notify (self, PROP_SCOPE);
}

GArray *
sl_view_get_notes (SlView *self)
{
  return self->notes;
}

void
sl_view_take_notes (SlView *self, GArray *notes)
{
  g_autoptr (GArray) old = self->notes;

  self->notes = notes;
  if (!sl_notes_equal (old, notes))
    notify (self, PROP_NOTES);
}

void
sl_view_add_marker (SlView *self, gint64 time)
{
  gint64 last = self->last_marker;
  GArray *notes;

  if (sl_notes_find (self->notes, (SlRange){ time, time }) != NULL)
    return;
  if (sl_notes_find (self->notes, (SlRange){ last, last }) != NULL)
    sl_view_set_range (self, (SlRange){ MIN (time, last), MAX (time, last) });
  self->last_marker = time;
  notes = sl_notes_copy (self->notes);
  sl_notes_add (notes, (SlRange){ time, time }, "", "");
  sl_view_take_notes (self, notes);
}

SlSight
sl_view_get_sight (SlView *self)
{
  return self->sight;
}

void
sl_view_set_sight (SlView *self, SlSight sight)
{
  SlSight old = self->sight;

  self->sight = sight;
  if (sight.scroll != old.scroll || sight.first_track != old.first_track ||
      sight.last_track != old.last_track)
    notify (self, PROP_SIGHT);
}

const SlVector *
sl_view_get_selected_flows (SlView *self)
{
  return &self->selected_flows;
}

gboolean
sl_view_get_shows_all_flows (SlView *self)
{
  return self->shows_all_flows;
}

void
sl_view_set_shows_all_flows (SlView *self, gboolean shows)
{
  if (shows == self->shows_all_flows)
    return;
  self->shows_all_flows = shows;
  notify (self, PROP_SHOWS_ALL_FLOWS);
}

double
sl_view_get_name_width (SlView *self)
{
  return self->name_width;
}

void
sl_view_set_name_width (SlView *self, double width)
{
  if (width == self->name_width)
    return;
  self->name_width = width;
  notify (self, PROP_NAME_WIDTH);
}

const char *const *
sl_view_get_grouping (SlView *self)
{
  return self->grouping;
}

void
sl_view_set_grouping (SlView *self, const char *first, const char *second)
{
  self->grouping[0] = g_intern_string (first);
  self->grouping[1] = g_intern_string (second);
  notify (self, PROP_GROUPING);
}

void
sl_view_narrow (SlView *self, const char *term, gboolean hides_others)
{
  g_signal_emit (self, signals[NARROW], 0, term, hides_others);
}

void
sl_view_show_pane (SlView *self, const char *name)
{
  g_signal_emit (self, signals[SHOW_PANE], 0, name);
}

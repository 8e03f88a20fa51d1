#pragma once

#include "chart/sl-notes.h"
#include "chart/sl-scene.h"
#include "model/sl-scope.h"
#include "report/sl-report-table.h"

/* How one trace is being looked at. Widgets observe it and change it; they do not know each other.
 *
 * Its properties, and when they notify:
 *   trace      another trace took its place, so items from the old one mean nothing
 *   settings   the chart settings were edited; the chart follows when it is ready
 *   chart      there is a new chart
 *   scope      the trace, the range, the filter or the set of shown lanes is another
 *   viewport, selection, related, range, notes, sight, grouping, shows-all-flows, name-width
 * Only the last two can be written. Those between the trace and these point into the view.
 *
 * The signal "reveal" asks timelines to scroll to the selection's lane. The signal "show-pane",
 * with a pane's name, asks for that pane. The signal "narrow", with a term of a filter and whether
 * to hide the rest, asks the search bar to add it. */
#define SL_TYPE_VIEW (sl_view_get_type ())
G_DECLARE_FINAL_TYPE (SlView, sl_view, SL, VIEW, GObject)

SlView *sl_view_new (SlChart *chart);

/* Calls @callback with @object whenever @property changes, until @object goes away. Unlike a
 * connection to "notify", it aborts if there is no such property. */
void sl_view_watch (SlView *view, const char *property, GCallback callback, gpointer object);

SlChart *sl_view_get_chart (SlView *view);
SlTrace *sl_view_get_trace (SlView *view);

/* The view changes over once the chart is ready, and keeps its zoom and settings. */
void sl_view_set_trace (SlView *view, SlTrace *trace);

/* What becomes of the viewport when the trace is a longer one. */
typedef enum
{
  SL_GROWTH_FITS,   /* one that showed all still does, and any other stays */
  SL_GROWTH_HOLDS,  /* it stays */
  SL_GROWTH_TRAILS, /* as the first, but one that showed the end moves on with it */
} SlGrowth;

void sl_view_grow_trace (SlView *view, SlTrace *trace, SlGrowth growth);

/* Edit these, then apply them. */
SlChartSettings *sl_view_get_settings (SlView *view);
void sl_view_apply_settings (SlView *view);

const SlViewport *sl_view_get_viewport (SlView *view);
void sl_view_set_viewport (SlView *view, SlViewport viewport);

/* How far the viewport may go: the trace's range and @extra, which is empty at first. */
SlRange sl_view_get_limits (SlView *view);
void sl_view_widen_limits (SlView *view, SlRange extra);
void sl_view_pan (SlView *view, double widths);
void sl_view_zoom (SlView *view, double factor, double position);
void sl_view_fit (SlView *view, SlRange range);
void sl_view_fit_all (SlView *view);

/* Fits the selection, else the range, else everything. */
void sl_view_fit_selection (SlView *view);

SlSelection sl_view_get_selection (SlView *view);
void sl_view_select (SlView *view, SlSelection selection);

/* A sample's time runs until the next one. Empty without a selection. */
SlRange sl_view_get_selection_time (SlView *view);

typedef enum
{
  SL_REVEAL_PAN,     /* keep the zoom */
  SL_REVEAL_LEGIBLE, /* zoom in only if it would be too small to see */
  SL_REVEAL_FIT,
} SlReveal;

/* Selects and brings into view, unhiding its lane if need be. */
void sl_view_reveal (SlView *view, SlSelection selection, SlReveal how);
void sl_view_reveal_item (SlView *view, SlItem item, SlReveal how);

/* Only the showing of its lane and row. There must be a selection. */
void sl_view_unhide_selection (SlView *view);

/* Goes where a row of a report leads. */
void sl_view_show_target (SlView *view, const SlTarget *target);

/* The measured range. It is empty if there is none. */
SlRange sl_view_get_range (SlView *view);
void sl_view_set_range (SlView *view, SlRange range);

/* The range, or all time, on the lanes that are shown and under the filter. It is valid as long as
 * the chart. */
SlScope sl_view_get_scope (SlView *view);

/* SlNote. The list is replaced, never changed. The second takes @notes. */
GArray *sl_view_get_notes (SlView *view);
void sl_view_take_notes (SlView *view, GArray *notes);

/* A new marker makes the range reach from the one before it. */
void sl_view_add_marker (SlView *view, gint64 time);

/* Which tracks the timeline shows. */
typedef struct
{
  double scroll;
  guint first_track;
  guint last_track;
} SlSight;

SlSight sl_view_get_sight (SlView *view);
void sl_view_set_sight (SlView *view, SlSight sight);

/* The numbers, as gsize, of the flows that touch the selection. */
const SlVector *sl_view_get_selected_flows (SlView *view);

/* SlItem: what belongs with the selection, such as an operator's kernels. NULL if nothing does, as
 * after each change of the selection. */
const GArray *sl_view_get_related (SlView *view);
void sl_view_set_related (SlView *view, GArray *items);

gboolean sl_view_get_shows_all_flows (SlView *view);
void sl_view_set_shows_all_flows (SlView *view, gboolean shows);

/* 0 until a timeline or the user has chosen one. */
double sl_view_get_name_width (SlView *view);
void sl_view_set_name_width (SlView *view, double width);

/* The interned keys by which statistics are grouped. The first is "name" at first, and the second
 * may be NULL. */
const char *const *sl_view_get_grouping (SlView *view);
void sl_view_set_grouping (SlView *view, const char *first, const char *second);

void sl_view_narrow (SlView *view, const char *term, gboolean hides_others);
void sl_view_show_pane (SlView *view, const char *name);

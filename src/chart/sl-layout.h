#pragma once

#include "chart/sl-chart-settings.h"
#include "chart/sl-summary.h"
#include "model/sl-lane-set.h"

/* Which tracks a chart shows, from top to bottom, in logical pixels. */

typedef struct
{
  double padding; /* above and below a lane's rows */
  double low_row;
  double heading;
  double counter;
} SlSpacing;

typedef struct
{
  double top;
  double height;
  const SlSpacing *spacing;
  SlLane *lane;
  SlLaneKind kind;
  SlThread *thread; /* the same lane, if it has spans */
  SlTrackFlags flags;
  guint n_rows;      /* that are shown */
  const char *title; /* the user's, or NULL */

  /* What the last row of a folded track stands for, and what of that is highlighted. The first is
   * NULL where the row's own intervals cover it all. */
  SlMergedRow *merged_row;
  SlMergedRow *highlight;
} SlTrack;

typedef struct
{
  SlTrack *tracks; /* the pinned ones first */
  guint n_tracks;
  guint n_pinned;
  guint n_left_out; /* lanes that are hidden or filtered out */
  SlVector lanes;   /* pointers to the other threads and counters */
  double pinned_height;
  double height;
  double row_height;
  guint *thread_tracks; /* by thread: its track, or its collapsed process's; else G_MAXUINT */
} SlLayout;

/* The merged_rows are left for the chart to add. */
void sl_layout_init (SlLayout *layout, SlTrace *trace, const SlChartSettings *settings);
void sl_layout_clear (SlLayout *layout);

/* The height of a row at which the tracks fill @height, within what looks well. */
double sl_layout_fit_rows (const SlLayout *layout, double height);

/* Makes each track at least as high as its number in @heights. */
void sl_layout_stretch (SlLayout *layout, const double *heights);

/* The lanes among which @track can move, in their order, hidden ones too. */
GPtrArray *sl_layout_dup_siblings (const SlLayout *layout,
                                   const SlChartSettings *settings,
                                   SlTrace *trace,
                                   const SlTrack *track);

/* The last track that starts at or above @y. There must be one track at least. */
guint sl_layout_find (const SlLayout *layout, double y);

/* NULL if it is not shown. For a thread in a collapsed process, that process's track. */
const SlTrack *sl_layout_get_track (const SlLayout *layout, SlLane *lane);

/* Where a row lies within its track. Row n_rows is the strip of instants above the others. A
 * folded track has one place for all rows from its last on. */
void sl_layout_get_row (const SlLayout *layout,
                        const SlTrack *track,
                        guint row,
                        double *top,
                        double *height);

/* The row of a thread's track that is nearest to @y, measured from the track's top. */
guint sl_layout_find_row (const SlLayout *layout, const SlTrack *track, double y);

/* The lanes that are neither hidden nor filtered out, collapsed ones too. NULL if that is all. */
SlLaneSet *sl_layout_dup_lanes (const SlLayout *layout);

/* The thin, unnamed lane of states above a thread. */
gboolean sl_track_is_strip (const SlTrack *track);
gboolean sl_track_can_collapse (const SlTrack *track);

/* Its height with the lowest rows, if it showed no more than @max_rows. */
double sl_track_measure (const SlTrack *track, guint max_rows);

/* A pinned lane is away from its heading, so it also names its process. */
char *sl_track_dup_title (const SlTrack *track);

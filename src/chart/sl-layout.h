#pragma once

#include "chart/sl-chart-settings.h"
#include "chart/sl-summary.h"
#include "model/sl-lane-set.h"

/* Which tracks a chart shows, from top to bottom, in logical pixels. */

#define SL_LANE_PADDING 3

typedef struct
{
  double top;
  double height;
  SlLane *lane;
  SlLaneKind kind;
  SlThread *thread; /* the same lane, if it has spans */
  SlTrackFlags flags;

  /* Of a collapsed track: all of it, and what is highlighted. */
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

/* The last track that starts at or above @y. There must be one track at least. */
guint sl_layout_find (const SlLayout *layout, double y);

/* NULL if it is not shown. For a thread in a collapsed process, that process's track. */
const SlTrack *sl_layout_get_track (const SlLayout *layout, SlLane *lane);

/* Where a row lies within its track. Row n_rows is the strip of instants above the others. A
 * collapsed track has one place for all rows. */
void sl_layout_get_row (const SlLayout *layout,
                        const SlTrack *track,
                        guint row,
                        double *top,
                        double *height);

/* The row of a thread's track that is nearest to @y, measured from the track's top. */
guint sl_layout_find_row (const SlLayout *layout, const SlTrack *track, double y);

/* The lanes that are neither hidden nor filtered out, collapsed ones too. NULL if that is all. */
SlLaneSet *sl_layout_dup_lanes (const SlLayout *layout);

gboolean sl_track_can_collapse (const SlTrack *track);

/* A pinned lane is away from its heading, so it also names its process. */
char *sl_track_dup_title (const SlTrack *track);

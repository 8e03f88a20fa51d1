#pragma once

#include "chart/sl-palette.h"
#include "model/sl-item-set.h"

typedef enum
{
  SL_TRACK_COLLAPSED = 1 << 0,
  SL_TRACK_PINNED = 1 << 1,
  SL_TRACK_HIDDEN = 1 << 2,
} SlTrackFlags;

/* The user's choices about a chart. Apart from the matches they name things by text, so they also
 * fit a trace that was reloaded. All zeros is the default. The tables are replaced, never changed,
 * so a copy is cheap and can go to another thread. */
typedef struct
{
  SlColorBy color_by;
  SlPalette *colors_like;
  GHashTable *hidden_labels;
  char *highlighted_label;
  SlItemSet *matches; /* highlighted instead of that label */
  GHashTable *track_flags;
  char *lane_pattern;
  gboolean is_compact; /* low rows, however few there are */
} SlChartSettings;

void sl_chart_settings_copy (SlChartSettings *copy, const SlChartSettings *settings);
void sl_chart_settings_clear (SlChartSettings *settings);

gboolean sl_chart_settings_is_label_hidden (const SlChartSettings *settings, const char *label);
void sl_chart_settings_hide_label (SlChartSettings *settings, const char *label, gboolean hidden);

SlTrackFlags sl_chart_settings_get_flags (const SlChartSettings *settings, SlLane *lane);
void sl_chart_settings_change_flags (SlChartSettings *settings,
                                     SlLane *const *lanes,
                                     guint n_lanes,
                                     SlTrackFlags flags,
                                     gboolean set);
void sl_chart_settings_reset_flags (SlChartSettings *settings, SlTrackFlags flags);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlChartSettings, sl_chart_settings_clear)

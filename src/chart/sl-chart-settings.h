#pragma once

#include "chart/sl-palette.h"
#include "filter/sl-filter.h"
#include "model/sl-lane-set.h"

typedef enum
{
  SL_TRACK_COLLAPSED = 1 << 0,
  SL_TRACK_PINNED = 1 << 1,
  SL_TRACK_HIDDEN = 1 << 2,
  SL_TRACK_SHORTENED = 1 << 3, /* to `n_short_rows` */
} SlTrackFlags;

#define SL_TRACK_FOLDED (SL_TRACK_COLLAPSED | SL_TRACK_SHORTENED)

/* The user's choices about a chart. Apart from the matches they name things by text, so they also
 * fit a trace that was reloaded. All zeros is the default. The tables are replaced, never changed,
 * so a copy is cheap and can go to another thread. */
typedef struct
{
  const char *color_by; /* an interned key, or NULL for names */
  SlColorBook *color_book;
  SlPalette *colors_like;
  GHashTable *hidden_labels;
  char *highlighted_label;
  SlFilter *filter;
  SlItemSet
      *matches; /* highlighted instead of that label; for a filter, NULL until it is applied */
  gboolean hides_others;   /* than those of the filter, which are otherwise dimmed */
  GHashTable *track_flags; /* these four go by the lanes' keys */
  GHashTable *lane_titles;
  GHashTable *lane_ranks; /* from 1, among its siblings */
  GHashTable *pin_ranks;
  char *lane_pattern;
  guint n_short_rows;
  gboolean is_tight; /* as little room as the text allows */
  double height;     /* that the rows grow to fill, or 0 */
} SlChartSettings;

void sl_chart_settings_copy (SlChartSettings *copy, const SlChartSettings *settings);
void sl_chart_settings_clear (SlChartSettings *settings);

/* Another key has other labels, so none stays hidden or highlighted. */
const char *sl_chart_settings_get_color_by (const SlChartSettings *settings);
void sl_chart_settings_set_color_by (SlChartSettings *settings, const char *key);

/* Both may be NULL. */
void sl_chart_settings_set_filter (SlChartSettings *settings, SlFilter *filter, SlItemSet *matches);

/* Whether a chart with these settings needs the kept text. */
gboolean sl_chart_settings_read_arguments (const SlChartSettings *settings);

/* The items that are drawn at all, or NULL if no filter hides any. */
static inline SlItemSet *
sl_chart_settings_get_unhidden (const SlChartSettings *settings)
{
  return settings->filter != NULL && settings->hides_others ? settings->matches : NULL;
}

gboolean sl_chart_settings_is_label_hidden (const SlChartSettings *settings, const char *label);
void sl_chart_settings_hide_label (SlChartSettings *settings, const char *label, gboolean hidden);

SlTrackFlags sl_chart_settings_get_flags (const SlChartSettings *settings, SlLane *lane);
void sl_chart_settings_change_flags (SlChartSettings *settings,
                                     SlLane *const *lanes,
                                     guint n_lanes,
                                     SlTrackFlags flags,
                                     gboolean set);
void sl_chart_settings_reset_flags (SlChartSettings *settings, SlTrackFlags flags);

/* Hides every thread and counter of @trace that is not among @lanes. */
void sl_chart_settings_show_only (SlChartSettings *settings, SlTrace *trace, SlLaneSet *lanes);

/* The name that the user gave, or NULL. An empty @title takes it back. */
const char *sl_chart_settings_get_title (const SlChartSettings *settings, SlLane *lane);
void sl_chart_settings_set_title (SlChartSettings *settings, SlLane *lane, const char *title);

/* @lanes are siblings, or else all that are pinned. The first puts them in the user's order, with
 * new ones last. The second makes theirs that order. */
void sl_chart_settings_sort (const SlChartSettings *settings,
                             GPtrArray *lanes,
                             gboolean are_pinned);
void sl_chart_settings_set_order (SlChartSettings *settings,
                                  const GPtrArray *lanes,
                                  gboolean are_pinned);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlChartSettings, sl_chart_settings_clear)

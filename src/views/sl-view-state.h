#pragma once

#include "chart/sl-chart-settings.h"
#include "chart/sl-notes.h"
#include "model/sl-identity.h"

/* How a trace was being looked at, in terms that outlast the program. */
typedef struct
{
  gboolean has_axis; /* else its times are those of whichever trace it meets */
  SlAxis axis;
  GArray *notes;

  gboolean has_settings; /* else lanes are folded as for a first look */
  SlChartSettings settings;
  GHashTable *colors; /* as for sl_color_book_add(), or NULL */
  gboolean shows_all_flows;
  double name_width; /* 0 if none was chosen */
  double scroll;
  char *pane; /* the one that is open, or NULL */

  SlRange zoom;         /* empty for all of the trace */
  SlRange range;        /* empty for none */
  SlIdentity selection; /* its lane is NULL for none */
} SlViewState;

SlViewState *sl_view_state_new (void);
SlViewState *sl_view_state_copy (const SlViewState *state);
void sl_view_state_free (SlViewState *state);

/* Passes each of its times through @map. */
typedef gint64 (*SlTimeFunc) (gconstpointer data, gint64 time);
void sl_view_state_map_times (SlViewState *state, SlTimeFunc map, gconstpointer data);

/* Puts its times on the axis of @trace. A note always stays, even one that lies outside. */
void sl_view_state_fit (SlViewState *state, SlTrace *trace);

/* For a trace whose events have changed: it keeps the lanes' settings and the notes. */
void sl_view_state_forget_place (SlViewState *state);

/* Makes its settings give the colours that it had, as far as @book, which may be NULL, agrees. */
void sl_view_state_use_colors (SlViewState *state, SlColorBook *book);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlViewState, sl_view_state_free)

#pragma once

#include <adwaita.h>

#include "analysis/build/sl-subject.h"
#include "app/view/sl-view.h"
#include "chart/sl-figure.h"

/* Two timelines, one above the other, that share one zoom and count from a zero each. */
#define SL_TYPE_LINKED_TIMELINES (sl_linked_timelines_get_type ())
G_DECLARE_FINAL_TYPE (SlLinkedTimelines, sl_linked_timelines, SL, LINKED_TIMELINES, GtkBox)

/* Each array holds the run before and the run after. */
SlLinkedTimelines *sl_linked_timelines_new (SlChart *const *charts, const char *const *names);
SlView *sl_linked_timelines_get_view (SlLinkedTimelines *timelines, guint side);

/* What a picture needs beside the first view. It is valid until a view changes. */
SlFigureComparison sl_linked_timelines_get_comparison (SlLinkedTimelines *timelines);

/* Highlights, in both, the bars that count in a row, and selects the longest. */
void sl_linked_timelines_highlight (SlLinkedTimelines *timelines,
                                    SlSubject subject,
                                    const char *name);

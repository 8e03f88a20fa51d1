#pragma once

#include "chart/sl-chart.h"
#include "views/sl-remembered.h"

/* Reads a trace, a page or a saved view for a tab, with the way that it is to be looked at. */
typedef struct
{
  GFile *file;
  SlReadOptions options; /* those that were remembered, unless the user gave any */
  gboolean has_options;
  GPtrArray *found; /* where the user says that a view's files are */
  SlColorBook *color_book;
  double height;        /* that the lanes will have */
  gboolean is_first;    /* else only the trace is wanted */
  char *noted;          /* the fingerprint of the file as the tab's notes know it, or NULL */
  gboolean is_followed; /* the file may still grow */

  /* An opening that may be early reads only the start of a large file, and more than the one
   * before. */
  gboolean may_be_early;
  guint64 n_early_bytes; /* that the one before read; then this one's, or 0 if it read all */
  char *stamp;           /* of the file, from before it was read */

  SlTrace *trace;
  SlProvenance *home; /* of the file itself; NULL if nothing can be remembered for it */
  GArray *known;      /* the notes that were remembered */
  SlViewState *state;
  SlChart *chart;
  SlSelection selection;
  GString *notices; /* lines on what has moved, changed or come back */
} SlOpening;

SlOpening *sl_opening_new (GFile *file, SlColorBook *color_book);
void sl_opening_free (SlOpening *opening);

/* It blocks. */
void sl_opening_run (SlOpening *opening, SlJob *job, GError **error);

#pragma once

#include "analysis/sl-explanation.h"
#include "analysis/sl-run.h"

/* One analysis. A new one is a file under reports/ and a row in sl-analyses.c, and then shows in
 * `analyze` and `diff`, the Analysis pane, and the tabs of builds and comparisons. */
typedef struct
{
  gboolean (*applies) (const SlRun *run);

  /* Each adds facts and tables, and may be NULL. The second's tables are compared, not shown. */
  void (*report) (SlReport *report, const SlRun *run, SlJob *job);
  void (*measure) (SlReport *report, const SlRun *run, SlJob *job);

  /* Optional: adds what it knows of the selected item. */
  void (*explain) (SlExplanation *explanation);
} SlAnalysis;

/* The report of all that apply. NULL if the job was cancelled. */
SlReport *sl_analyze (const SlRun *run, SlJob *job);

/* What all that apply to both runs measure of @run. */
SlReport *sl_measure (const SlRun *run, const SlRun *other, SlJob *job);

/* Fills in @explanation. It may take time in proportion to the trace. */
void sl_explain (SlExplanation *explanation);

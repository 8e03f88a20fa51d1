#pragma once

#include "app/tabs/sl-keeper.h"
#include "app/tabs/sl-trace-tab.h"
#include "app/widgets/sl-job-bar.h"

struct _SlTraceTab
{
  AdwBin parent_instance;

  GtkStack *stack;
  SlJobBar *loading_bar;
  AdwStatusPage *error_page;
  GtkBox *remedies;
  GtkBox *content;
  SlJobBar *task_bar;
  SlJobBar *rest_bar; /* under the timeline, so that this holds still when the bar goes */
  SlBanner *rest_banner;
  SlBanner *problems_banner;
  SlBanner *view_banner;
  SlWorkspace *workspace;
  SlKeeper *keeper;

  SlArrangement *arrangement;
  GFile *file;
  SlReadOptions options;
  gboolean has_options;
  GPtrArray *found; /* as in SlOpening */
  SlFileWatch *watch;
  SlJob *job;
  const SlTaskType *task_type; /* these two are of the job, while there is one */
  gpointer task_data;
  SlClosing closing;
  SlView *view;
  GPtrArray *history;        /* SlTrace; the last is the current one */
  GPtrArray *undone;         /* SlTrace; the last is the next to redo */
  GHashTable *copies;        /* from GFile to the SlTrace that it holds whole */
  gboolean is_file_replaced; /* since the last reading began */
  char *stamp;               /* of the file as it was last read; NULL if it cannot be followed */
  guint64 n_early_bytes;     /* that were read, while the rest is missing */

  gboolean is_following;
  SlJob *growing;
  guint resting; /* until the file may be read again */
};

void sl_trace_tab_show_problems (SlTraceTab *tab, SlTrace *trace);

/* For reading its file as things stand. */
SlOpening *sl_trace_tab_plan_opening (SlTraceTab *tab);

/* Makes the trace of @opening the only one of a tab that has a view. */
void sl_trace_tab_adopt (SlTraceTab *tab, const SlOpening *opening, SlGrowth growth);

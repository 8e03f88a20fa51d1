#pragma once

#include "analysis/sl-distribution.h"
#include "app/panes/sl-pane.h"
#include "app/widgets/sl-table.h"

/* What the Statistics pane shows, computed and sorted on a thread. It does not change afterwards.
 */
typedef struct
{
  SlPaneScope scope;
  SlLaneSet *lanes;
  GArray *all_names; /* SlNameStatistics */
  GArray *names;     /* those that pass the filter, in the table's order */
  GArray *counters;  /* SlCounterStatistics */
} SlStatisticsModel;

typedef struct
{
  char *filter; /* on name and category */
  guint column;
  gboolean descending;
} SlStatisticsOrder;

#define SL_N_NAME_COLUMNS 11
#define SL_NAME_COLUMN_TOTAL 2
#define SL_N_COUNTER_COLUMNS 4

extern const SlTableColumn sl_name_columns[SL_N_NAME_COLUMNS];
extern const SlTableColumn sl_counter_columns[SL_N_COUNTER_COLUMNS];

/* An empty model for the view's present scope. It shares the figures of @same_scope, if not NULL.
 */
SlStatisticsModel *sl_statistics_model_new (SlView *view, const SlStatisticsModel *same_scope);
SlStatisticsModel *sl_statistics_model_ref (SlStatisticsModel *model);
void sl_statistics_model_unref (SlStatisticsModel *model);
void sl_statistics_model_fill (SlStatisticsModel *model,
                               const SlStatisticsOrder *order,
                               SlJob *job);

char *sl_statistics_model_dup_name_cell (const SlStatisticsModel *model, guint row, guint column);
char *sl_statistics_model_dup_counter_cell (const SlStatisticsModel *model,
                                            guint row,
                                            guint column);

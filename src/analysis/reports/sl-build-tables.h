#pragma once

#include "analysis/sl-run.h"

/* A run's build with all that its tables need, which they share. */
typedef struct
{
  SlBuild *build;
  SlTimeContext times;
  SlBuildFolder *folder; /* NULL for one trace */
  SlScope scope;         /* it holds the lanes */
} SlBuildTables;

SlBuildTables *sl_build_tables_new (const SlRun *run);
void sl_build_tables_unref (SlBuildTables *tables);

/* Whether they are of a folder or of several compiles, so that rows name their files. */
gboolean sl_build_tables_have_files (const SlBuildTables *tables);

SlTarget sl_build_tables_aim (const SlBuildTables *tables, const SlOccurrence *occurrence);

SlReportTable *sl_build_tabulate_files (SlBuildTables *tables);

/* For programs, which count each file as one lane. */
SlReportTable *sl_build_tabulate_files_as_lanes (SlBuildTables *tables);
SlReportTable *sl_build_tabulate_subject (SlBuildTables *tables, SlSubject subject);
SlReportTable *sl_build_tabulate_frequent_templates (SlBuildTables *tables);
SlReportTable *sl_build_tabulate_instantiations (SlBuildTables *tables);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlBuildTables, sl_build_tables_unref)

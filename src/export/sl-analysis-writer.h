#pragma once

#include "analysis/sl-comparison.h"
#include "analysis/sl-kernels.h"
#include "analysis/sl-lane-use.h"

/* Analyses as JSON. A report is begun, gets any members, and is ended. Ranked lists stop after
 * @top rows. */
typedef struct
{
  GString *out;
  SlAxis axis;
  guint top;
} SlAnalysisWriter;

void sl_analysis_writer_begin (SlAnalysisWriter *writer);
void sl_analysis_writer_end (SlAnalysisWriter *writer);

void sl_analysis_writer_add_count (SlAnalysisWriter *writer, const char *key, guint64 count);
void sl_analysis_writer_add_text (SlAnalysisWriter *writer, const char *key, const char *text);
void sl_analysis_writer_add_build (SlAnalysisWriter *writer, SlBuild *build);

/* For a build of many files, where each counts as one lane. */
void sl_analysis_writer_add_files_as_lanes (SlAnalysisWriter *writer, SlBuild *build);
void sl_analysis_writer_add_lanes (SlAnalysisWriter *writer, const SlLaneUse *use);
void sl_analysis_writer_add_overlaps (SlAnalysisWriter *writer, const GArray *overlaps);
void sl_analysis_writer_add_kernels (SlAnalysisWriter *writer, const GArray *kernels);
void sl_analysis_writer_add_comparison (SlAnalysisWriter *writer, const SlComparison *comparison);

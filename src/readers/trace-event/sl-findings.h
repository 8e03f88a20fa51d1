#pragma once

#include "model/sl-records.h"
#include "readers/trace-event/sl-scanner.h"

/* Words and places what is wrong in one stretch of text, and counts its lines. */

typedef enum
{
  SL_FINDING_DAMAGE,                                  /* plus an SlDamage */
  SL_FINDING_FLAW = SL_FINDING_DAMAGE + SL_N_DAMAGES, /* plus an SlJsonFlaw */
  SL_FINDING_NO_PHASE = SL_FINDING_FLAW + SL_JSON_FLAW_TRAILING_COMMA + 1,
  SL_FINDING_NO_TIME,
  SL_FINDING_BAD_TIME,
  SL_FINDING_BAD_DURATION,
  SL_FINDING_TIME_OVERFLOW,
  SL_N_FINDINGS,
} SlFinding;

typedef struct
{
  const char *file;
  SlBatch *batch;
  const char *text;
  const char *counted_until;
  const char *next_feed; /* no line ends from counted_until up to here */
  guint64 n_lines;
  guint64 counts[SL_N_FINDINGS];
  gboolean is_loss[SL_N_FINDINGS];
} SlFindings;

void sl_findings_begin (SlFindings *findings, const char *file, SlBatch *batch, const char *text);
void sl_findings_add (SlFindings *findings, guint finding, const char *at, SlSlice context);

/* The line of @at within the stretch, from 1. */
guint64 sl_findings_get_line (SlFindings *findings, const char *at);

/* Completes the batch's problems and line count, for the text up to @end. */
void sl_findings_end (SlFindings *findings, const char *end);

#pragma once

#include "export/save/sl-excerpt.h"
#include "io/sl-compressor.h"
#include "views/sl-view-state.h"

/* Writes the documents of a trace as one strict JSON document. */

typedef struct
{
  SlTrace *trace;
  SlScope scope;
  SlExcerpt *excerpt;            /* of that; NULL for the whole trace */
  gboolean holds_foreign_blocks; /* they go into systemTraceEvents */
  const SlViewState *view;       /* that a page shows; may be NULL */
  SlProblems *warnings;
  SlJob *job;
} SlWriteSetup;

gboolean sl_trace_write (const SlWriteSetup *setup,
                         SlOutput *output,
                         SlCompression encoding,
                         GError **error);

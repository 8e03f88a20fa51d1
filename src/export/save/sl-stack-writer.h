#pragma once

#include "export/save/sl-event-heads.h"
#include "export/save/sl-trace-writer.h"

/* Writes sampled stacks as "samples" and "stackFrames". */

/* Whether the samples of @part are written from the trace, in place of the form that it has. That
 * stays only in JSON which is saved whole and unchanged. */
gboolean sl_stacks_are_written_anew (const SlWriteSetup *setup,
                                     SlRewriter *rewriter,
                                     const SlPart *part);

/* The names of the lanes that no document's own events give. */
void sl_stacks_write_names (const SlWriteSetup *setup,
                            SlRewriter *rewriter,
                            SlEventStart start_event,
                            gpointer data);

/* Appends the two values. */
void sl_stacks_write (const SlWriteSetup *setup,
                      SlRewriter *rewriter,
                      GString *samples,
                      GString *frames);

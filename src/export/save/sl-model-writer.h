#pragma once

#include "export/save/sl-event-heads.h"
#include "export/save/sl-excerpt.h"

/* Writes the events of documents that are not JSON, from what the trace has of them. */
typedef struct _SlModelWriter SlModelWriter;

/* It can write @first and the parts after it. @excerpt may be NULL. */
SlModelWriter *sl_model_writer_new (SlTrace *trace,
                                    const SlPart *first,
                                    SlRewriter *rewriter,
                                    SlExcerpt *excerpt,
                                    SlEventStart start_event,
                                    gpointer data);
void sl_model_writer_free (SlModelWriter *writer);

/* Writes some more of @part, and says how far it has come. FALSE once there is no more. */
gboolean sl_model_writer_step (SlModelWriter *writer, const SlPart *part, guint64 *source);

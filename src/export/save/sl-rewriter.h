#pragma once

#include "export/save/sl-event-edit.h"
#include "model/sl-trace.h"
#include "readers/trace-event/sl-stored-settings.h"

/* Rewrites times and ids, so that the documents of a trace mean in one file what they mean in the
 * trace. */
typedef struct _SlRewriter SlRewriter;

SlRewriter *sl_rewriter_new (SlTrace *trace);
void sl_rewriter_free (SlRewriter *rewriter);

/* What the numbers of the saved file mean: microseconds, unless they can stay cycles. */
SlStoredSettings sl_rewriter_get_settings (SlRewriter *rewriter);
gboolean sl_rewriter_changes_times (SlRewriter *rewriter, const SlPart *part);

/* Appends a time on the trace's axis as such a number. */
void sl_rewriter_write_time (SlRewriter *rewriter, gint64 time, GString *out);
void sl_rewriter_write_length (SlRewriter *rewriter, SlRange range, GString *out);

/* Where an event of @part is on the trace's axis. FALSE if it has no time. */
gboolean sl_rewriter_read_time (SlRewriter *rewriter,
                                const SlPart *part,
                                const SlEvent *event,
                                SlTimeSum *time);

/* The text of the event's pid in the trace, and of its tid there, before any shift. Each lasts
 * until the next call. */
const char *sl_rewriter_read_pid (SlRewriter *rewriter, const SlPart *part, const SlEvent *event);
const char *sl_rewriter_read_tid (SlRewriter *rewriter, const SlPart *part, const SlEvent *event);

/* The same for a pid of kernel text. */
const char *sl_rewriter_rename_pid (SlRewriter *rewriter, const SlPart *part, guint32 pid);

/* What the tids of @part's kernel text grow by. */
guint32 sl_rewriter_get_tid_shift (SlRewriter *rewriter, const SlPart *part);

/* What a @tid of @process is saved as. It lasts until the next call. */
const char *sl_rewriter_move_tid (SlRewriter *rewriter, SlProcess *process, const char *tid);

/* FALSE if the event's time is too large to be read, and so cannot be rewritten. */
gboolean sl_rewriter_rewrite (SlRewriter *rewriter, const SlPart *part, SlEventEdit *edit);

/* The same for an element of a top-level list of samples that is not drawn. */
void sl_rewriter_rewrite_sample (SlRewriter *rewriter, const SlPart *part, SlEventEdit *edit);

/* Each appends an id for what is written from the trace, which no document has. */
void sl_rewriter_write_new_id (SlRewriter *rewriter, guint64 number, GString *out);
void sl_rewriter_write_new_frame (SlRewriter *rewriter, guint64 number, GString *out);

/* The number that stands for a stack frame's @id, or NULL if the id stays. */
const char *sl_rewriter_rename_frame (SlRewriter *rewriter, const SlPart *part, SlSlice id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlRewriter, sl_rewriter_free)

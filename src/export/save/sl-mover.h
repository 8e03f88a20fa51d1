#pragma once

#include "export/save/sl-event-edit.h"
#include "formats/json/sl-stored-settings.h"
#include "model/sl-trace.h"

/* Rewrites times and ids, so that the documents of a trace mean in one file what they mean in the
 * trace. */
typedef struct _SlMover SlMover;

SlMover *sl_mover_new (SlTrace *trace);
void sl_mover_free (SlMover *mover);

/* What the numbers of the saved file mean: microseconds, unless they can stay cycles. */
SlStoredSettings sl_mover_get_settings (SlMover *mover);
gboolean sl_mover_changes_times (SlMover *mover, const SlPart *part);

/* Appends a time on the trace's axis as such a number. */
void sl_mover_write_time (SlMover *mover, gint64 time, GString *out);

/* Where an event of @part is on the trace's axis. FALSE if it has no time. */
gboolean sl_mover_read_time (SlMover *mover,
                             const SlPart *part,
                             const SlEvent *event,
                             SlTimeSum *time);

/* The text of the event's pid in the trace, and of its tid. Each lasts until the next call. */
const char *sl_mover_read_pid (SlMover *mover, const SlPart *part, const SlEvent *event);
const char *sl_mover_read_tid (SlMover *mover, const SlEvent *event);

/* FALSE if the event's time is too large to be read, and so cannot be rewritten. */
gboolean sl_mover_move (SlMover *mover, const SlPart *part, SlEventEdit *edit);

/* The same for an element of the top-level list of samples. */
void sl_mover_move_sample (SlMover *mover, const SlPart *part, SlEventEdit *edit);

/* The number that stands for a stack frame's @id, or NULL if the id stays. */
const char *sl_mover_rename_frame (SlMover *mover, const SlPart *part, SlSlice id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlMover, sl_mover_free)

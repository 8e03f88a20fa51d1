#pragma once

#include "model/sl-trace.h"

/* A saved trace has one kernel, so the tids of each further machine grow to follow those before. */
typedef struct _SlTidShifts SlTidShifts;

SlTidShifts *sl_tid_shifts_new (SlTrace *trace);
void sl_tid_shifts_free (SlTidShifts *shifts);

/* What the kernel's tids in @part grow by. */
guint32 sl_tid_shifts_get (const SlTidShifts *shifts, const SlPart *part);

/* Its id, or the shifted one in @buffer where its events must stay with their scheduling. */
const char *sl_tid_shifts_spell (const SlTidShifts *shifts,
                                 SlThread *thread,
                                 char *buffer,
                                 gsize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlTidShifts, sl_tid_shifts_free)

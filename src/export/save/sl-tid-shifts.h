#pragma once

#include "model/sl-trace.h"

/* A saved trace has one kernel, so the tids of each further machine grow to follow those before. */
typedef struct _SlTidShifts SlTidShifts;

SlTidShifts *sl_tid_shifts_new (SlTrace *trace);
void sl_tid_shifts_free (SlTidShifts *shifts);

guint32 sl_tid_shifts_get (const SlTidShifts *shifts, guint group);

/* The text that stands for @tid of @group until the next call, or NULL if it is @tid. */
const char *sl_tid_shifts_move (SlTidShifts *shifts, guint group, const char *tid);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlTidShifts, sl_tid_shifts_free)

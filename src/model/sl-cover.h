#pragma once

#include "model/sl-item-set.h"
#include "model/sl-trace.h"

/* A stretch of time in which a lane is busy, and an outermost interval that fills it. */
typedef struct
{
  gint64 start;
  gint64 end;
  SlItem item;
} SlCoverPiece;

/* Fills @pieces with the union of the intervals of @threads that are in @included, which may be
 * NULL for all. The pieces are sorted and do not overlap, but they may touch or be empty. */
void sl_cover_collect (SlTrace *trace,
                       SlThread *const *threads,
                       guint n_threads,
                       const SlItemSet *included,
                       SlVector *pieces);

/* The length of the union of a thread's intervals. */
gint64 sl_cover_measure (SlTrace *trace, SlThread *thread);

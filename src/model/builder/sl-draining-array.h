#pragma once

#include "base/sl-vector.h"

/* An array whose records are each used once, in any order. Stretches that are used up go back to
 * the system, so that a stage of the builder never holds its input and its output in full. */
typedef struct
{
  char *records;
  gsize record_size;
  guint32 *n_used; /* by stretch */
} SlDrainingArray;

#define SL_DRAINING_STRETCH 65536

static inline SlDrainingArray
sl_draining_array_new (void *records, gsize count, gsize record_size)
{
  return (SlDrainingArray){ records, record_size,
                            g_new0 (guint32, count / SL_DRAINING_STRETCH + 1) };
}

static inline void
sl_draining_array_clear (SlDrainingArray *stock)
{
  g_free (stock->n_used);
}

/* The record must not be read afterwards. */
static inline void
sl_draining_array_use_up (SlDrainingArray *stock, gsize index)
{
  gsize stretch = index / SL_DRAINING_STRETCH;
  gsize size = SL_DRAINING_STRETCH * stock->record_size;

  if (G_UNLIKELY (++stock->n_used[stretch] == SL_DRAINING_STRETCH))
    sl_discard_pages (stock->records + stretch * size, size);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlDrainingArray, sl_draining_array_clear)

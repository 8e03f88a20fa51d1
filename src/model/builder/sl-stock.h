#pragma once

#include "base/sl-vector.h"

/* An array whose records are each used once, in any order. Stretches that are used up go back to
 * the system, so that a stage of the builder never holds its input and its output in full. */
typedef struct
{
  char *records;
  gsize record_size;
  guint32 *n_used; /* by stretch */
} SlStock;

#define SL_STOCK_STRETCH 65536

static inline SlStock
sl_stock_new (void *records, gsize count, gsize record_size)
{
  return (SlStock){ records, record_size, g_new0 (guint32, count / SL_STOCK_STRETCH + 1) };
}

static inline void
sl_stock_clear (SlStock *stock)
{
  g_free (stock->n_used);
}

/* The record must not be read afterwards. */
static inline void
sl_stock_use_up (SlStock *stock, gsize index)
{
  gsize stretch = index / SL_STOCK_STRETCH;
  gsize size = SL_STOCK_STRETCH * stock->record_size;

  if (G_UNLIKELY (++stock->n_used[stretch] == SL_STOCK_STRETCH))
    sl_discard_pages (stock->records + stretch * size, size);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlStock, sl_stock_clear)

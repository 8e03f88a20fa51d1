#pragma once

#include "base/sl-json.h"
#include "io/sl-text.h"

/* A few unpacked blocks of kept texts, so reading in file order is fastest. Use one for each
 * thread. */
typedef struct _SlTextCache SlTextCache;

SlTextCache *sl_text_cache_new (void);
void sl_text_cache_free (SlTextCache *cache);

/* More than @beyond bytes from @offset on, unless the text ends first. They are padded, and valid
 * until the next call. */
SlSlice sl_text_cache_read (SlTextCache *cache, SlText *text, guint64 offset, gsize beyond);

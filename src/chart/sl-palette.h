#pragma once

#include "chart/sl-color-book.h"
#include "chart/sl-theme.h"
#include "model/sl-trace.h"

typedef enum
{
  SL_COLOR_BY_NAME,
  SL_COLOR_BY_CATEGORY,
  SL_COLOR_BY_LANE,
} SlColorBy;

/* "name", "category" or "lane". */
const char *sl_color_by_get_id (SlColorBy color_by);
gboolean sl_color_by_parse (const char *id, SlColorBy *color_by);

/* One line of the legend. */
typedef struct
{
  const char *label;
  guint64 count;
  double total;
  guint32 key;
  SlColor color;
  gboolean is_state;
} SlPaletteEntry;

/* The colours of one trace. They do not depend on the zoom or the run. */
typedef struct _SlPalette SlPalette;

/* Labels that @like also has get its colours, and the others none of those. Then labels get what
 * @book has for them, which learns the rest. Both may be NULL. */
SlPalette *sl_palette_new (SlTrace *trace,
                           SlColorBy color_by,
                           const SlPalette *like,
                           SlColorBook *book);
SlPalette *sl_palette_ref (SlPalette *palette);
void sl_palette_unref (SlPalette *palette);

/* States first, since their colours mean something, and then the most frequent. */
const SlPaletteEntry *sl_palette_get_entries (const SlPalette *palette, guint *count);

/* Keys are below sl_palette_get_n_keys(). @thread is the span's. */
guint32 sl_palette_get_n_keys (const SlPalette *palette);
guint32 sl_palette_get_key (const SlPalette *palette, const SlSpan *span, guint thread);
SlColor sl_palette_get_color (const SlPalette *palette, const SlSpan *span, guint thread);

/* Its distinct colours, for sl_color_book_add(). */
GHashTable *sl_palette_dup_pages (const SlPalette *palette);

/* The distinct colours, in the order in which they are given out. */
SlColor sl_palette_get_nth (guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlPalette, sl_palette_unref)

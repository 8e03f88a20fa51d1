#pragma once

#include "chart/sl-color-book.h"
#include "chart/sl-theme.h"
#include "filter/sl-column.h"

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
 * @book has for them, which learns the rest. Both may be NULL. @color_by is a key, or NULL for
 * names. An argument that is too large to read gives way to names. */
SlPalette *sl_palette_new (SlTrace *trace,
                           const char *color_by,
                           const SlPalette *like,
                           SlColorBook *book);
SlPalette *sl_palette_ref (SlPalette *palette);
void sl_palette_unref (SlPalette *palette);

SlKeyKind sl_palette_get_kind (const SlPalette *palette);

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

#pragma once

#include "chart/sl-color-book.h"
#include "chart/sl-theme.h"
#include "filter/sl-column.h"

/* One line of the legend. */
typedef struct
{
  const char *label;
  double total;
  guint32 count;
  guint32 key;
  SlColor color;
  gboolean is_state;
} SlPaletteEntry;

#define SL_N_DISTINCT_COLORS 36

/* The colours of one trace. They do not depend on the zoom or the run. Its fields are here only for
 * the functions that are inline. */
typedef struct _SlPalette
{
  SlTrace *trace;
  SlKeyKind color_by;
  SlColumn *column; /* NULL for names, categories and lanes */
  const SlSpan *spans;
  SlVector entries;
  guint32 n_keys;
  SlColor *colors;                                    /* by key */
  SlColor *cnames;                                    /* by traits */
  guint32 *families;                                  /* by name; NULL if each is its own */
  guint32 *categories;                                /* by traits */
  const SlPaletteEntry *owners[SL_N_DISTINCT_COLORS]; /* of those that were not borrowed */
} SlPalette;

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

/* States first, since their colours mean something, and then the most frequent. Past the first
 * 100,000, the rest are in the order of the chart. */
const SlPaletteEntry *sl_palette_get_entries (const SlPalette *palette, guint *count);

/* Keys are below sl_palette_get_n_keys(). @thread is the span's. */
guint32 sl_palette_get_n_keys (const SlPalette *palette);

static inline guint32
sl_palette_get_key (const SlPalette *palette, const SlSpan *span, guint thread)
{
  if (palette->color_by == SL_KEY_NAME)
    return palette->families != NULL ? palette->families[span->name] : span->name;
  if (palette->column != NULL)
    return palette->column->codes[span - palette->spans];
  return palette->color_by == SL_KEY_LANE ? thread : palette->categories[span->traits];
}

static inline SlColor
sl_palette_get_color (const SlPalette *palette, const SlSpan *span, guint thread)
{
  if (palette->cnames[span->traits] != 0)
    return palette->cnames[span->traits];
  return palette->colors[sl_palette_get_key (palette, span, thread)];
}

/* Its distinct colours, for sl_color_book_add(). */
GHashTable *sl_palette_dup_pages (const SlPalette *palette);

/* The distinct colours, in the order in which they are given out. */
SlColor sl_palette_get_nth (guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlPalette, sl_palette_unref)

#pragma once

#include "chart/sl-palette.h"

#define SL_N_DISTINCT_COLORS 36

struct _SlPalette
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
};

/* Colours the entries, which are sorted, that have no fixed colour. */
void sl_palette_assign_colors (SlPalette *palette, const SlPalette *like, SlColorBook *book);

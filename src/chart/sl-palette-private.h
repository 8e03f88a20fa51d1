#pragma once

#include "chart/sl-palette.h"

#define ENTRIES_PER_STRETCH 65536

const char *sl_palette_get_label (const SlPalette *palette, guint32 key);

/* Colours the entries, which are sorted, that have no fixed colour. */
void sl_palette_assign_colors (SlPalette *palette, const SlPalette *like, SlColorBook *book);

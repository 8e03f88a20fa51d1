#pragma once

#include <glib.h>

/* Packs blocks for an SlText with zstd. Use one for each thread. */
typedef struct _SlPacker SlPacker;

SlPacker *sl_packer_new (void);
void sl_packer_free (SlPacker *packer);
GBytes *sl_packer_pack (SlPacker *packer, const char *text, gsize length);
void sl_packer_unpack (GBytes *packed, char *text, gsize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlPacker, sl_packer_free)

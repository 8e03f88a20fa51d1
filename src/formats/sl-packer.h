#pragma once

#include "model/sl-text.h"

/* Packs blocks for an SlText with zstd. Use one for each thread. */
typedef struct _SlPacker SlPacker;

SlPacker *sl_packer_new (void);
void sl_packer_free (SlPacker *packer);
GBytes *sl_packer_pack (SlPacker *packer, const char *text, gsize length);

/* An empty text that takes such blocks. */
SlText *sl_packer_new_text (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlPacker, sl_packer_free)

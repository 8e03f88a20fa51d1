#pragma once

#include <gio/gio.h>

/* A document's text, in packed blocks. One thread appends; once it is done, any may read. */
#define SL_TYPE_TEXT (sl_text_get_type ())
G_DECLARE_FINAL_TYPE (SlText, sl_text, SL, TEXT, GObject)

SlText *sl_text_new (void);
SlText *sl_text_new_from (const char *bytes, gsize length);

/* Takes @packed, which holds @length bytes of text. */
void sl_text_append (SlText *text, GBytes *packed, gsize length);
guint64 sl_text_get_length (SlText *text);
guint64 sl_text_get_memory (SlText *text);
guint sl_text_get_n_blocks (SlText *text);
guint sl_text_find_block (SlText *text, guint64 offset);
guint64 sl_text_get_block_offset (SlText *text, guint block);
void sl_text_append_block_to (SlText *text, guint block, GString *out);

/* A stream of the whole text. */
GInputStream *sl_text_open (SlText *text);

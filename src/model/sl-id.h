#pragma once

#include "base/sl-interner.h"

/* A pid, tid, flow id or async id: a number below 2^63, or the string number of any other text. */
typedef guint64 SlId;

#define SL_ID_TEXT (G_GUINT64_CONSTANT (1) << 63)

SlId sl_id_from_text (SlInternCache *strings, const char *text, gsize length);
char *sl_id_to_text (const SlInterner *strings, SlId id);

/* 0 unless it is up to 20 digits. */
__int128_t sl_id_get_number (const SlInterner *strings, SlId id);

/* Numbers by value come first, then text in natural order. */
int sl_id_compare (const SlInterner *strings, SlId a, SlId b);

/* Whether an id's text is an integer, which JSON output writes without quotes. */
gboolean sl_id_text_is_number (const char *text);
void sl_id_text_write_json (GString *out, const char *text);

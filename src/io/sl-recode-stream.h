#pragma once

#include <gio/gio.h>

#include "base/sl-problems.h"

/* Turns text into UTF-8. A bad or cut character becomes U+FFFD, where GCharsetConverter would end
 * the stream. */
#define SL_TYPE_RECODE_STREAM (sl_recode_stream_get_type ())
G_DECLARE_FINAL_TYPE (SlRecodeStream, sl_recode_stream, SL, RECODE_STREAM, GFilterInputStream)

SlRecodeStream *sl_recode_stream_new (GInputStream *base, const char *encoding, GError **error);

/* Adds the characters that were replaced so far. */
void sl_recode_stream_report (SlRecodeStream *stream, const char *file, SlProblems *problems);

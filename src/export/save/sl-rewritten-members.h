#pragma once

#include "export/save/sl-rewriter.h"

/* If the top-level member @key of @part holds times or ids that @rewriter changes, appends its new
 * value. */
gboolean sl_moved_member_write (SlRewriter *rewriter,
                                const SlPart *part,
                                const char *key,
                                SlSlice value,
                                GString *out);

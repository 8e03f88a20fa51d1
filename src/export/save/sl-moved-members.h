#pragma once

#include "export/save/sl-mover.h"

/* If the top-level member @key of @part holds times or ids that @mover changes, appends its new
 * value. */
gboolean sl_moved_member_write (SlMover *mover,
                                const SlPart *part,
                                const char *key,
                                SlSlice value,
                                GString *out);

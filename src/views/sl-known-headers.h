#pragma once

#include <gio/gio.h>

#include "base/sl-job.h"
#include "readers/sl-read-options.h"

/* The mapping that the user last chose for each header, kept in their state folder. Both functions
 * block, and are for regular files only. */

void sl_known_headers_keep (GFile *file, const SlReadOptions *options, SlJob *job);

/* Whether it has replaced @options, but for their encoding. */
gboolean sl_known_headers_recall (GFile *file, SlReadOptions *options, SlJob *job);

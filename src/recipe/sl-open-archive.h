#pragma once

#include "recipe/sl-open.h"

/* Adds the traces in @archive, each as a group of its own from that of @options on, and reports its
 * other files. It fails if there is no trace. */
gboolean sl_open_archive (SlLoader *loader,
                          SlInput *archive,
                          const SlReadOptions *options,
                          GError **error);

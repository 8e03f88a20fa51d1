#pragma once

#include "readers/sl-loader.h"

/* The text of ftrace, atrace and `trace-cmd report`. */

gboolean sl_part_is_kernel_text (const SlPart *part);
gboolean sl_kernel_text_matches (SlSlice head);

/* @input starts at @first_line of its file. */
SlPart *sl_loader_add_kernel_text (SlLoader *loader,
                                   SlInput *input,
                                   guint64 first_line,
                                   const SlPlacement *placement,
                                   GError **error);

/* Adds the kernel text that the JSON of @part holds, if any, as a further document. */
gboolean sl_loader_add_system_events (SlLoader *loader,
                                      SlPart *part,
                                      const SlPlacement *placement,
                                      GError **error);

/* Whether @text is a systrace page's list of processes. If so, their names are appended to @out as
 * comments of kernel text. */
gboolean sl_process_dump_convert (SlSlice text, GString *out);

#pragma once

#include "model/sl-trace.h"

/* Perfetto's protobuf traces. */

gboolean sl_part_is_protobuf (const SlPart *part);

/* For saving: the switches, wakeups and CPU counters of such a part, as lines of kernel text in
 * order of time. The second appends one, and returns its source. */
gsize sl_perfetto_count_kernel_lines (const SlPart *part);
guint64 sl_perfetto_write_kernel_line (const SlPart *part,
                                       gsize index,
                                       SlTrace *trace,
                                       GString *out);

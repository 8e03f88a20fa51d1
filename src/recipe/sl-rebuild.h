#pragma once

#include "readers/sl-loader.h"

/* A trace never changes, so a change is a new trace, read from the kept text of the old one's
 * documents. The two share that text. */

/* Adds the documents of @trace where they are in it, then moved by @shift and put in the groups
 * from @first_group on. */
gboolean sl_rebuild_add_trace (SlLoader *loader,
                               SlTrace *trace,
                               SlTimeSum shift,
                               guint first_group,
                               GError **error);

/* A loader that holds the documents of @trace, to add more to and then finish. */
SlLoader *sl_rebuild_begin (SlTrace *trace, SlJob *job, GError **error);

/* @trace with another unit and clock rate, for the part @only or, if that is NULL, for all. */
SlTrace *sl_rebuild_with_time_base (SlTrace *trace,
                                    const SlPart *only,
                                    SlTimeBase time_base,
                                    SlJob *job,
                                    GError **error);

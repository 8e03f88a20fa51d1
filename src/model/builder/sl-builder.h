#pragma once

#include "base/sl-job.h"
#include "model/sl-trace.h"

/* Gathers the records of one or more documents and turns them into a trace. */

/* Each document goes to the first of @producers, a list that ends with NULL, that recognizes it. */
SlBuilder *sl_builder_new (const SlProducer *const *producers, gboolean skips_states);
void sl_builder_free (SlBuilder *builder);
const SlTables *sl_builder_get_tables (SlBuilder *builder);
const GPtrArray *sl_builder_get_parts (SlBuilder *builder);

/* Starts the next document. The part belongs to the builder; the caller keeps its length up to
 * date, and may change its offset until the builder finishes. */
SlPart *sl_builder_begin_part (SlBuilder *builder,
                               SlDocument *document,
                               const SlPlacement *placement);

/* Adds the next stretch of the current document. Fails if that passes a limit. */
gboolean sl_builder_add_batch (SlBuilder *builder, SlBatch *batch, GError **error);

/* Takes finished intervals of one lane, which lie within @extent, without a copy. A batch that has
 * that extent must follow. */
void sl_builder_take_intervals (SlBuilder *builder, guint32 lane, SlVector *spans, SlRange extent);

/* Adds a problem of the current document as a whole. */
void sl_builder_add_problem (SlBuilder *builder, const char *message);

/* The line of the current document at which the next batch starts. */
guint64 sl_builder_get_line (SlBuilder *builder);

/* Fails if there is nothing to show. Afterwards the builder can only be freed. */
SlTrace *sl_builder_finish (SlBuilder *builder, SlJob *job, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlBuilder, sl_builder_free)

#pragma once

#include "export/save/sl-trace-writer.h"

/* Writes the kernel text of a trace as the inside of one JSON string. Its lines stay, with the
 * times and ids that they have in the trace. */
typedef struct _SlKernelWriter SlKernelWriter;

SlKernelWriter *sl_kernel_writer_new (const SlWriteSetup *setup, SlRewriter *rewriter);
void sl_kernel_writer_free (SlKernelWriter *writer);

/* 0 if @part has no events of the kernel. */
guint sl_kernel_writer_count_steps (const SlPart *part);

/* How many of @parts have such events. */
guint sl_kernel_writer_count_parts (const GPtrArray *parts);

/* Appends some lines of @part. Give every step of every part, in their order. */
void sl_kernel_writer_step (SlKernelWriter *writer, const SlPart *part, guint step, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlKernelWriter, sl_kernel_writer_free)

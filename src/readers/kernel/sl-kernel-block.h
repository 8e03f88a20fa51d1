#pragma once

#include "model/sl-reader.h"
#include "readers/kernel/sl-kernel-line.h"

/* A stretch of whole lines, parsed without regard to those before it. */

#define SL_NO_PID G_MAXUINT32

/* Names are string numbers. */
typedef struct
{
  gint64 time;
  union
  {
    gint64 value;
    double number;
    SlId cookie;
    struct
    {
      guint32 previous;
      guint32 previous_name;
    };
  };
  guint32 offset; /* these two count from the start of the block */
  guint32 line;
  guint32 tid;
  guint32 tgid;
  guint32 task_name;
  guint32 name;
  guint32 subject; /* a marker's pid, a counter's CPU, or the tid that is next or woken */
  guint16 cpu;
  guint8 kind;
  guint8 detail; /* a switch's state; whether an interrupt woke */
} SlKernelRecord;

typedef struct
{
  GString *text;
  guint64 offset;
  SlVector records;
  guint32 n_lines;
  GBytes *packed;
} SlKernelBlock;

/* Sets the record's kind and all that goes with it, but nothing that every line has. */
void sl_kernel_record_fill (SlKernelRecord *record,
                            const SlKernelLine *line,
                            SlInternCache *strings);
void sl_kernel_block_parse (SlKernelBlock *block, SlInternCache *strings);

/* Gives the arguments of a marker or a counter. */
void sl_kernel_line_visit_marker (const SlKernelLine *line, SlLookup *lookup);

/* Turns the blocks of one document, in their order, into the builder's batches. */
typedef struct _SlKernelEvents SlKernelEvents;

/* Messages count lines from @first_line. */
SlKernelEvents *sl_kernel_events_new (const SlReading *reading, guint64 first_line);
void sl_kernel_events_free (SlKernelEvents *events);
gboolean sl_kernel_events_add (SlKernelEvents *events, const SlKernelBlock *block, GError **error);
gboolean sl_kernel_events_finish (SlKernelEvents *events, GError **error);

/* For a document that is not text: adds an event or a name to the batch, which is the caller's to
 * flush. @offset is where it stands in the document. */
void sl_kernel_events_add_record (SlKernelEvents *events,
                                  const SlKernelRecord *record,
                                  guint64 offset);
SlBatch *sl_kernel_events_get_batch (SlKernelEvents *events);
gboolean sl_kernel_events_flush (SlKernelEvents *events, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlKernelEvents, sl_kernel_events_free)

/* Reads, parses and adds on all cores. */
gboolean sl_kernel_pipeline_run (const SlReading *reading, guint64 first_line, GError **error);

#pragma once

#include "model/sl-records.h"
#include "readers/trace-event/sl-scanner.h"

/* Turns the events in a stretch of text into records. Use one for each thread. */
typedef struct _SlDecoder SlDecoder;

/* What the decoders of one document share. */
typedef struct
{
  const SlTables *tables;
  const char *file;
  guint group;
  guint scale; /* the power of ten from the file's numbers to ticks */

  /* While this is unset there is only one decoder, and stored settings may change the scale. */
  gboolean scale_is_fixed;
  guint host; /* as in SlPlacement */
} SlDecodeContext;

/* A decoder for a @small document keeps its caches small. */
SlDecoder *sl_decoder_new (SlDecodeContext *context, gboolean small);
void sl_decoder_free (SlDecoder *decoder);

/* Scans as sl_scan() does and refills @batch. @source is that of the text's first byte. */
gsize sl_decoder_run (SlDecoder *decoder,
                      SlScanState *state,
                      SlSlice text,
                      gboolean last,
                      guint64 source,
                      SlBatch *batch);

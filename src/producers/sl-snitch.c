#include "producers/sl-producers.h"

/* Snitch's tracevis.py writes either the cycle or the time as ts, and does not say which. */

static gboolean
recognizes (const SlBatch *batch, const SlTables *tables)
{
  return batch->n_instructions > 0;
}

static gboolean
counts_cycles (const SlPart *part)
{
  return part->n_at_their_cycle == part->n_instructions;
}

const SlProducer sl_producer_snitch = { .recognizes = recognizes, .counts_cycles = counts_cycles };

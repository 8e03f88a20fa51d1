#include "producers/sl-producers.h"

/* clang -ftime-trace. */

static gboolean
has_interval (const SlBatch *batch, const SlTables *tables, const char *name, gboolean needs_detail)
{
  const SlInterned *wanted = sl_interner_find (tables->strings, name, strlen (name));

  for (gsize i = 0; wanted != NULL && i < batch->spans.len; i++)
    {
      const SlRawSpan *span = &sl_vector_at (&batch->spans, SlRawSpan, i);
      const SlTraits *traits;

      if (span->name != wanted->id || span->flags & SL_SPAN_INSTANT)
        continue;
      traits = sl_table_get (tables->traits, SlTraits, span->traits);
      if (traits->detail != 0 || (!needs_detail && traits->category == 0))
        return TRUE;
    }
  return FALSE;
}

static gboolean
recognizes (const SlBatch *batch, const SlTables *tables)
{
  static const char *const scopes[] = { SL_CLANG_HEADER, "ParseClass", "InstantiateClass",
                                        "InstantiateFunction" };

  for (gsize i = 0; i < batch->asyncs.len; i++)
    if (sl_vector_at (&batch->asyncs, SlAsyncMark, i).on_thread)
      return TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (scopes); i++)
    if (has_interval (batch, tables, scopes[i], TRUE))
      return TRUE;
  return batch->totals.len > 0 || has_interval (batch, tables, "ExecuteCompiler", FALSE);
}

const SlProducer sl_producer_clang = {
  .recognizes = recognizes,
  .path_name = SL_CLANG_HEADER,
  .crossing_name = SL_CLANG_HEADER, /* from version 19 */
  .has_details = TRUE,
};

#include <glib/gi18n.h>

#include "producers/sl-producers.h"

/* mlir-aie's parser: a process for each tile, and a thread for each signal that was watched. */

static gboolean
is_tile (const char *name)
{
  return strstr (name, "_trace for tile") != NULL &&
         g_regex_match_simple ("^(core|mem|shim|intfc|memtile)_trace for tile ?\\(?\\d+, ?\\d+",
                               name, 0, 0);
}

static gboolean
recognizes (const SlBatch *batch, const SlTables *tables)
{
  for (gsize i = 0; i < batch->metas.len; i++)
    {
      const SlMeta *meta = &sl_vector_at (&batch->metas, SlMeta, i);

      if (meta->kind == SL_META_PROCESS_NAME &&
          is_tile (sl_interner_get_string (tables->strings, (guint32) meta->value)))
        return TRUE;
    }
  return FALSE;
}

static gboolean
counts_cycles (const SlPart *part)
{
  return TRUE;
}

static const char *
label (const char *name, GString *buffer)
{
  if (g_str_has_prefix (name, "INSTR_") || g_str_has_prefix (name, "DMA_"))
    name = strchr (name, '_') + 1;
  return g_strdelimit (g_string_assign (buffer, name)->str, "_", ' ');
}

const SlProducer sl_producer_ai_engine = {
  .recognizes = recognizes,
  .counts_cycles = counts_cycles,
  .label = label,
  .picture_title = N_ ("MLIR Trace Timeline"),
  .shows_silent_threads = TRUE,
  .capture_order_warning =
      N_ ("a tile was traced in EVENT_PC mode, so its events stand in capture order and "
          "the distances between them are not time"),
};

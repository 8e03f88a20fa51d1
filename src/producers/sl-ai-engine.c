#include <glib/gi18n.h>

#include "base/sl-sort.h"
#include "model/builder/sl-deriving.h"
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
label (const char *name, const char *category, GString *buffer)
{
  if (g_str_has_prefix (name, "INSTR_") || g_str_has_prefix (name, "DMA_"))
    name = strchr (name, '_') + 1;
  return g_strdelimit (g_string_assign (buffer, name)->str, "_", ' ');
}

/* Today's names and the older. */
static const char *const call_starts[] = { "INSTR_EVENT_0", "Event0", NULL };
static const char *const call_ends[] = { "INSTR_EVENT_1", "Event1", NULL };

static gboolean
has_any (const char *name, const char *const *words)
{
  for (; *words != NULL; words++)
    if (strcasestr (name, *words) != NULL)
      return TRUE;
  return FALSE;
}

SlSignalKind
sl_signal_get_kind (const char *name)
{
  if (g_strv_contains (call_starts, name) || g_strv_contains (call_ends, name))
    return SL_SIGNAL_MARKER;
  if (has_any (name, (const char *[]){ "STALL", "STARVATION", "BACKPRESSURE", "CONFLICT", NULL }))
    return SL_SIGNAL_STALL;
  if (has_any (name, (const char *[]){ "PORT_RUNNING", "PortRunning", "DMA_", NULL }))
    return SL_SIGNAL_TRANSFER;
  return has_any (name, (const char *[]){ "VECTOR", NULL }) ? SL_SIGNAL_COMPUTE : SL_SIGNAL_OTHER;
}

/* Work is green, stalls are warm, transfers blue and markers violet. Each shows on white and on
 * dark grey. */
static guint32
color (const char *name)
{
  static const guint32 stalls[] = { 0xffd9480f, 0xffe03a5e, 0xffef9b1a, 0xffb8642c };
  static const guint32 transfers[] = { 0xff2f74d0, 0xff52aee8, 0xff1f97b5, 0xff7f95e8 };
  static const guint32 others[] = { 0xff8d8d99, 0xffa39a6b, 0xff7d9a94, 0xffa88aa0 };
  guint sum = 0;

  for (const char *p = name; *p != '\0'; p++)
    sum += (guint8) *p;
  switch (sl_signal_get_kind (name))
    {
    case SL_SIGNAL_COMPUTE:
      return 0xff1fa463;
    case SL_SIGNAL_MARKER:
      return g_strv_contains (call_starts, name) ? 0xff9a4dff : 0xffe040d0;
    case SL_SIGNAL_STALL:
      if (g_str_has_prefix (name, "LOCK") || g_str_has_prefix (name, "MEMORY"))
        return stalls[*name == 'M'];
      return stalls[2 + (sum % 2 != 0 && !g_str_has_prefix (name, "STREAM"))];
    case SL_SIGNAL_TRANSFER:
      return transfers[sum % G_N_ELEMENTS (transfers)];
    default:
      return others[sum % G_N_ELEMENTS (others)];
    }
}

const SlLaneRole sl_role_kernel_calls = { "call", N_ ("Kernel calls"), "call" };

typedef struct
{
  gint64 time;
  guint64 source;
  gboolean is_start;
} Marker;

static void
collect_markers (SlTrace *trace, SlThread *thread, const guint32 *names, SlVector *markers)
{
  const SlRows *rows = sl_thread_get_rows (thread);
  const SlSpan *first = sl_trace_get_spans (trace) + rows->first;

  for (const SlSpan *span = first; span < first + rows->n_intervals; span++)
    {
      gboolean is_start = span->name == names[0] || span->name == names[1];

      if ((is_start || span->name == names[2] || span->name == names[3]) &&
          sl_trace_get_producer (trace, span) == &sl_producer_ai_engine)
        *sl_vector_push (markers, Marker) = (Marker){ span->start, span->source, is_start };
    }
}

static int
in_file_order (gconstpointer a, gconstpointer b, gpointer data)
{
  return SL_COMPARE (((const Marker *) a)->source, ((const Marker *) b)->source);
}

/* A call runs from a start to the next end. Further markers of either kind are ignored. */
static void
add_calls (SlBuilder *builder, SlProcess *tile, const guint32 *names)
{
  static const SlStateKind call = { N_ ("Kernel call"), 0xff3fb8a8 };
  const GPtrArray *threads = sl_process_get_threads (tile);
  g_auto (SlVector) markers = { 0 };
  SlVector calls = { 0 };
  const Marker *open = NULL;

  for (guint i = 0; i < threads->len; i++)
    collect_markers (sl_builder_get_trace (builder), threads->pdata[i], names, &markers);
  sl_sort_records (markers.data, markers.len, sizeof (Marker), in_file_order);
  for (gsize i = 0; i < markers.len; i++)
    {
      const Marker *marker = &sl_vector_at (&markers, Marker, i);

      if (open == NULL && marker->is_start)
        open = marker;
      else if (open != NULL && !marker->is_start)
        {
          *sl_vector_push (&calls, SlState) =
              (SlState){ { open->time, marker->time }, open->source, 0 };
          open = NULL;
        }
    }
  sl_builder_add_states (builder, tile, &sl_role_kernel_calls, &call, &calls);
}

static void
derive (SlBuilder *builder)
{
  SlTrace *trace = sl_builder_get_trace (builder);
  const GPtrArray *tiles = sl_trace_get_processes (trace);
  guint32 names[] = { G_MAXUINT32, G_MAXUINT32, G_MAXUINT32, G_MAXUINT32 };

  for (guint i = 0; i < 2; i++)
    {
      sl_trace_find_string (trace, call_starts[i], &names[i]);
      sl_trace_find_string (trace, call_ends[i], &names[2 + i]);
    }
  for (guint i = 0; i < tiles->len && sl_builder_wants_states (builder); i++)
    add_calls (builder, tiles->pdata[i], names);
}

const SlProducer sl_producer_ai_engine = {
  .recognizes = recognizes,
  .counts_cycles = counts_cycles,
  .label = label,
  .color = color,
  .derive = derive,
  .has_signals = TRUE,
  .picture_title = N_ ("MLIR Trace Timeline"),
  .shows_silent_threads = TRUE,
  .capture_order_warning =
      N_ ("a tile was traced in EVENT_PC mode, so its events stand in capture order and "
          "the distances between them are not time"),
};

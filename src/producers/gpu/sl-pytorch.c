#include <glib/gi18n.h>

#include "base/sl-decimal.h"
#include "producers/gpu/sl-gpu.h"
#include "producers/sl-producers.h"

/* PyTorch's profiler, on NVIDIA and AMD. */

#define ON_GPU " (GPU)"
#define ANONYMOUS "(anonymous namespace)"

static const struct
{
  const char *name;
  SlGpuCategory category;
  gboolean is_telling; /* other programs hardly use it */
} spellings[] = {
  { "kernel", SL_GPU_KERNEL, TRUE },
  { "gpu_memcpy", SL_GPU_TRANSFER, TRUE },
  { "gpu_memset", SL_GPU_TRANSFER, TRUE },
  { "cuda_runtime", SL_GPU_LAUNCH, TRUE },
  { "cuda_driver", SL_GPU_LAUNCH, TRUE },
  { "cpu_op", SL_GPU_OPERATOR, TRUE },
  { "gpu_user_annotation", SL_GPU_ANNOTATION, TRUE },
  { "cuda_sync", SL_GPU_SYNC, TRUE },
  { "Trace", SL_GPU_PROFILER, FALSE },

  /* Those of 2021. */
  { "Kernel", SL_GPU_KERNEL, FALSE },
  { "Memcpy", SL_GPU_TRANSFER, FALSE },
  { "Memset", SL_GPU_TRANSFER, FALSE },
  { "Runtime", SL_GPU_LAUNCH, FALSE },
  { "Operator", SL_GPU_OPERATOR, FALSE },
};

SlGpuCategory
sl_gpu_category_parse (const char *category)
{
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (g_str_equal (category, spellings[i].name))
      return spellings[i].category;
  return SL_GPU_OTHER;
}

guint8 *
sl_gpu_dup_categories (SlTrace *trace)
{
  guint8 *categories = g_new (guint8, sl_trace_get_n_traits (trace));

  for (guint32 i = 0; i < sl_trace_get_n_traits (trace); i++)
    categories[i] = sl_gpu_category_parse (
        sl_trace_get_string (trace, sl_trace_get_traits (trace, i)->category));
  return categories;
}

static gboolean
has_category (const SlBatch *batch, const SlTables *tables, const char *name)
{
  const SlInterned *wanted = sl_interner_find (tables->strings, name, strlen (name));

  for (gsize i = 0; wanted != NULL && i < batch->spans.len; i++)
    if (sl_table_get (tables->traits, SlTraits, sl_vector_at (&batch->spans, SlRawSpan, i).traits)
            ->category == wanted->id)
      return TRUE;
  for (gsize i = 0; wanted != NULL && i < batch->marks.len; i++)
    {
      const SlMark *mark = &sl_vector_at (&batch->marks, SlLaneMark, i).mark;

      if (mark->kind == SL_MARK_BEGIN &&
          sl_table_get (tables->traits, SlTraits, mark->traits)->category == wanted->id)
        return TRUE;
    }
  return FALSE;
}

static gboolean
recognizes (const SlBatch *batch, const SlTables *tables)
{
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    if ((spellings[i].is_telling || batch->correlations.len > 0) &&
        has_category (batch, tables, spellings[i].name))
      return TRUE;
  return FALSE;
}

/* Puts the last name of the declaration at @p into @buffer. Returns its template arguments, or
 * NULL. */
static const char *
find_last_name (const char *p, GString *buffer)
{
  const char *start = p;
  const char *end = NULL;

  for (gsize depth = 0; *p != '\0'; p++)
    if (depth == 0 && g_str_has_prefix (p, ANONYMOUS))
      p += strlen (ANONYMOUS) - 1;
    else if (depth == 0 && strchr ("(,>", *p) != NULL)
      break;
    else if (*p == '<' && depth++ == 0)
      end = p;
    else if (*p == '>')
      depth--;
    else if (depth == 0 && (*p == ':' || *p == ' ') && (g_ascii_isalpha (p[1]) || p[1] == '_'))
      {
        start = p + 1;
        end = NULL;
      }
  g_string_append_len (g_string_truncate (buffer, 0), start, (end != NULL ? end : p) - start);
  g_strchomp (buffer->str);
  return end != NULL ? end + 1 : NULL;
}

const char *
sl_gpu_shorten_kernel (const char *name, GString *buffer)
{
  /* CUTLASS runs every kernel through one of these, so only their argument says anything. */
  static const char *const wrappers[] = { "Kernel", "Kernel2", "device_kernel", NULL };
  const char *arguments;

  if (strpbrk (name, "<(") == NULL && strstr (name, "::") == NULL)
    return name;
  arguments = find_last_name (name, buffer);
  if (arguments != NULL && g_strv_contains (wrappers, buffer->str) &&
      strstr (name, "cutlass") != NULL)
    find_last_name (arguments, buffer);
  return *buffer->str != '\0' ? buffer->str : name;
}

static const char *
label (const char *name, const char *category, GString *buffer)
{
  return sl_gpu_category_parse (category) == SL_GPU_KERNEL ? sl_gpu_shorten_kernel (name, buffer)
                                                           : name;
}

gboolean
sl_gpu_get_rank (const SlPart *part, gint64 *rank)
{
  SlSlice value = sl_json_get_member (sl_part_get_member (part, "distributedInfo"), "rank");

  return value.data != NULL &&
         sl_decimal_parse (value.data, value.length, 0, rank) == SL_DECIMAL_OK;
}

static const SlLaneRole *
set_aside (const char *category)
{
  /* Translators: %s is the name of a GPU's stream. */
  static const SlLaneRole annotations = { "annotations", .title = N_ ("%s, annotations") };
  static const SlLaneRole profiler = { .id = "profiler" };
  SlGpuCategory parsed = sl_gpu_category_parse (category);

  if (parsed == SL_GPU_PROFILER)
    return &profiler;
  return parsed == SL_GPU_ANNOTATION || parsed == SL_GPU_SYNC ? &annotations : NULL;
}

static void
find_step_family (SlBuilder *builder, guint32 name)
{
  const char *text = sl_trace_get_string (sl_builder_get_trace (builder), name);

  if (g_str_has_prefix (text, SL_GPU_STEP_PREFIX))
    sl_builder_set_family (
        builder, name, g_str_has_suffix (text, ON_GPU) ? "ProfilerStep" ON_GPU : "ProfilerStep");
}

/* A device's annotation repeats the host's, so it gets a name of its own. */
static void
settle_names (SlBuilder *builder, const guint8 *categories)
{
  SlTrace *trace = sl_builder_get_trace (builder);
  const SlSpan *spans = sl_trace_get_spans (trace);
  g_autofree guint8 *is_shortened = g_new0 (guint8, sl_trace_get_n_strings (trace));
  g_autoptr (GString) buffer = g_string_new (NULL);
  SlItem n_items = sl_trace_get_first_state (trace);

  for (SlItem item = 0; item < n_items; item++)
    {
      SlGpuCategory category = categories[spans[item].traits];
      guint32 name = spans[item].name;

      if ((category != SL_GPU_ANNOTATION && (category != SL_GPU_KERNEL || is_shortened[name])) ||
          sl_trace_get_producer (trace, &spans[item]) != &sl_producer_pytorch)
        continue;
      if (category == SL_GPU_KERNEL)
        {
          is_shortened[name] = TRUE;
          sl_builder_set_family (builder, name,
                                 sl_gpu_shorten_kernel (sl_trace_get_string (trace, name), buffer));
          continue;
        }
      g_string_append (g_string_assign (buffer, sl_trace_get_string (trace, name)), ON_GPU);
      sl_builder_rename (builder, item, buffer->str);
    }
  for (guint32 name = 0; name < sl_trace_get_n_strings (trace); name++)
    find_step_family (builder, name);
}

static void
derive (SlBuilder *builder)
{
  SlTrace *trace = sl_builder_get_trace (builder);
  g_autofree guint8 *categories = sl_gpu_dup_categories (trace);
  const GPtrArray *processes = sl_trace_get_processes (trace);

  settle_names (builder, categories);
  sl_gpu_link_launches (builder, categories);
  for (guint i = 0; i < processes->len && sl_builder_wants_states (builder); i++)
    sl_gpu_add_strip (builder, categories, processes->pdata[i]);
}

const SlProducer sl_producer_pytorch = {
  .recognizes = recognizes,
  .label = label,
  .set_aside = set_aside,
  .derive = derive,
};

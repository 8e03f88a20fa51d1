#include "producers/sl-demangle.h"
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

/* Paths and places share their start, so a bar has only the file's name, and the line. */
static const char *
label_detail (const char *name, const char *detail, GString *buffer)
{
  const char *place = detail + (*detail == '<');
  gboolean is_path = *place == '/' || g_str_equal (name, SL_CLANG_HEADER) ||
                     (*place != '\0' && g_str_has_prefix (place + 1, ":\\"));
  const char *end = place + strcspn (place, ",<>");
  const char *line = memchr (place + MIN (end - place, 2), ':', (gsize) MAX (end - place - 2, 0));
  const char *start;

  if (g_str_equal (detail, "[module]") || g_str_has_prefix (detail, "<invalid"))
    return name;
  if (*detail == '_' && strlen (detail) <= SL_SHORT_SYMBOL_LENGTH)
    {
      g_autofree char *function = sl_cxx_demangle (detail);

      return g_string_assign (buffer, function)->str;
    }
  if (line != NULL && g_ascii_isdigit (line[1]))
    end = line + 1 + strspn (line + 1, "0123456789");
  else if (is_path)
    end = place + strlen (place);
  else
    return detail;
  for (start = end; start > place && start[-1] != '/' && start[-1] != '\\';)
    start--;
  return start < end ? g_string_append_len (g_string_truncate (buffer, 0), start, end - start)->str
                     : detail;
}

const SlProducer sl_producer_clang = {
  .recognizes = recognizes,
  .label = sl_ninja_label, /* a saved build has its jobs in the same document */
  .label_detail = label_detail,
  .crossing_name = SL_CLANG_HEADER, /* from version 19 */
  .has_details = TRUE,
};

#include "export/save/sl-saved-settings.h"

#include "export/save/sl-kernel-writer.h"
#include "readers/kernel/sl-kernel.h"

/* Settings that say what is in force are kept as they are, with whatever else they hold. */
static gboolean
has_valid_settings (const SlPart *part, SlRewriter *rewriter)
{
  SlSlice value = sl_part_get_member (part, SL_SETTINGS_KEY);
  SlTimeBase stored;

  sl_stored_settings_read (value, &stored);
  stored = sl_time_base_complete (stored, (SlTimeBase){ .unit = sl_part_get_implied_unit (part) });
  return value.data != NULL && !sl_rewriter_changes_times (rewriter, part) &&
         sl_stored_settings_read_scale (value) == part->scale &&
         sl_time_base_equal (stored, sl_rewriter_get_settings (rewriter).time_base);
}

/* Snitch's instructions imply their unit only as long as they are all there, and unmoved. */
static gboolean
is_implied (const GPtrArray *parts, SlRewriter *rewriter, gboolean is_one_whole)
{
  SlStoredSettings settings = sl_rewriter_get_settings (rewriter);

  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];

      if (sl_part_get_implied_unit (part) != settings.time_base.unit ||
          (part->n_instructions > 0 &&
           (!is_one_whole || sl_rewriter_changes_times (rewriter, part))))
        return FALSE;
    }
  return settings.time_base.clock_hz == 0 &&
         settings.scale == sl_unit_get_scale (settings.time_base.unit);
}

static gboolean
has_early_ends (SlTrace *trace)
{
  const GPtrArray *processes = sl_trace_get_processes (trace);
  gint64 end;

  for (guint i = 0; i < processes->len; i++)
    if (sl_process_get_open_end (processes->pdata[i], &end) && end < sl_trace_get_range (trace).end)
      return TRUE;
  return FALSE;
}

static char *
dup_process_ends (SlTrace *trace, SlRewriter *rewriter)
{
  const GPtrArray *processes = sl_trace_get_processes (trace);
  GString *out = g_string_new ("{");
  gint64 end;

  for (guint i = 0; i < processes->len; i++)
    if (sl_process_get_open_end (processes->pdata[i], &end))
      {
        sl_json_write_string (g_string_append (out, out->len > 1 ? "," : ""),
                              sl_process_get_id (processes->pdata[i]), -1);
        sl_rewriter_write_time (rewriter, end, g_string_append_c (out, ':'));
      }
  return g_string_free (g_string_append_c (out, '}'), FALSE);
}

static gboolean
has_stored_ends (const GPtrArray *parts)
{
  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];

      if ((part->has_end && !sl_part_is_kernel_text (part)) || part->process_ends != NULL)
        return TRUE;
    }
  return FALSE;
}

void
sl_saved_settings_write (SlTrace *trace, SlRewriter *rewriter, SlExcerpt *excerpt, GString *out)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);
  gboolean is_one_whole = parts->len == 1 && excerpt == NULL;
  gboolean has_kernel_text = sl_kernel_writer_count_parts (parts) > 0;
  SlStoredSettings settings = sl_rewriter_get_settings (rewriter);
  g_autofree char *process_ends =
      has_early_ends (trace) ? dup_process_ends (trace, rewriter) : NULL;
  g_autoptr (GString) end = g_string_new (NULL);

  if (excerpt != NULL ? process_ends == NULL && sl_excerpt_needs_end (excerpt, has_kernel_text)
                      : has_stored_ends (parts))
    {
      sl_rewriter_write_time (rewriter, sl_trace_get_range (trace).end, end);
      settings.end = end->str;
    }
  settings.process_ends = process_ends;
  settings.presentation = sl_trace_get_presentation (trace);
  if (is_one_whole && has_valid_settings (parts->pdata[0], rewriter))
    sl_json_write_strict (out, sl_part_get_member (parts->pdata[0], SL_SETTINGS_KEY));
  else if (!is_implied (parts, rewriter, is_one_whole) || settings.end != NULL ||
           process_ends != NULL || !sl_presentation_is_plain (settings.presentation))
    sl_stored_settings_write (&settings, out);
}

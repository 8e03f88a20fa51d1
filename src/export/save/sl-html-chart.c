#include "export/save/sl-html-chart.h"

#include <glib/gi18n.h>

#include "export/sl-picture.h"

/* In logical pixels. */
#define WIDTH 1400
#define MAX_HEIGHT 12000
#define MAX_SHARP_HEIGHT 4000

static void
hide_others (SlChartSettings *settings, const GPtrArray *candidates, SlLaneSet *lanes)
{
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  for (guint i = 0; i < candidates->len; i++)
    if (!sl_lane_set_has (lanes, candidates->pdata[i]))
      g_ptr_array_add (others, candidates->pdata[i]);
  sl_chart_settings_change_flags (settings, (SlLane *const *) others->pdata, others->len,
                                  SL_TRACK_HIDDEN, TRUE);
}

static SlChart *
make_chart (const SlWriteSetup *setup)
{
  const GPtrArray *processes = sl_trace_get_processes (setup->trace);
  g_auto (SlChartSettings) settings = { 0 };
  g_autoptr (SlChart) chart = NULL;

  hide_others (&settings, sl_trace_get_threads (setup->trace), setup->lanes);
  hide_others (&settings, sl_trace_get_counters (setup->trace), setup->lanes);
  chart = sl_chart_new (setup->trace, &settings, NULL);
  if (chart->layout.height <= MAX_HEIGHT)
    return g_steal_pointer (&chart);
  sl_chart_settings_change_flags (&settings, (SlLane *const *) processes->pdata, processes->len,
                                  SL_TRACK_COLLAPSED, TRUE);
  return sl_chart_new (setup->trace, &settings, chart);
}

static gboolean
append_bytes (gpointer png, const void *bytes, gsize length, GError **error)
{
  g_string_append_len (png, bytes, (gssize) length);
  return TRUE;
}

gboolean
sl_html_chart_write (const SlWriteSetup *setup, GString *out, GError **error)
{
  g_autoptr (SlChart) chart = make_chart (setup);
  g_autoptr (GString) png = g_string_new (NULL);
  g_autofree char *label = g_markup_escape_text (_ ("Timeline"), -1);
  g_autofree char *name = sl_trace_dup_name (setup->trace);
  g_autofree char *letters = NULL;
  SlPictureOptions options = SL_PICTURE_OPTIONS_DEFAULT;

  if (chart->layout.height > MAX_HEIGHT)
    {
      sl_problems_add (setup->warnings, name,
                       _ ("the page has no chart, because the trace has too many processes"), NULL,
                       1);
      return TRUE;
    }
  options.figure.width = WIDTH;
  options.figure.range = setup->range;
  options.scale = chart->layout.height <= MAX_SHARP_HEIGHT ? 2 : 1;
  if (!sl_picture_write (chart, &options, append_bytes, png, setup->job, error))
    return FALSE;
  letters = g_base64_encode ((const guchar *) png->str, png->len);
  g_string_append_printf (out, "<img alt=\"%s\" src=\"data:image/png;base64,%s\">\n", label,
                          letters);
  return TRUE;
}

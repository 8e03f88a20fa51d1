#include "export/save/sl-html-chart.h"

#include <glib/gi18n.h>

#include "export/sl-picture.h"

/* In logical pixels. */
#define WIDTH 1400
#define MAX_SHARP_HEIGHT 4000

static SlChart *
make_chart (const SlWriteSetup *setup, const SlViewState *view)
{
  g_autoptr (SlViewState) shown = sl_view_state_copy (view);

  sl_view_state_use_colors (shown, NULL);
  sl_chart_settings_show_only (&shown->settings, setup->trace, setup->scope.lanes);
  shown->settings.hides_others |= setup->scope.items != NULL;
  return sl_chart_new (setup->trace, &shown->settings, NULL);
}

static gboolean
append_bytes (gpointer png, const void *bytes, gsize length, GError **error)
{
  g_string_append_len (png, bytes, (gssize) length);
  return TRUE;
}

gboolean
sl_html_chart_write (const SlWriteSetup *setup,
                     const SlViewState *view,
                     GString *out,
                     GError **error)
{
  g_autoptr (SlChart) chart = make_chart (setup, view);
  g_autoptr (GString) png = g_string_new (NULL);
  g_autofree char *label = g_markup_escape_text (_ ("Timeline"), -1);
  g_autofree char *letters = NULL;
  g_autoptr (SlFigure) figure = NULL;
  SlPictureOptions options = SL_PICTURE_OPTIONS_DEFAULT;

  options.figure.width = WIDTH;
  options.figure.range = sl_range_is_empty (view->zoom) ? setup->scope.range : view->zoom;
  options.figure.notes = view->notes;
  options.figure.omits_note_texts = TRUE;
  options.figure.shows_flows = view->shows_all_flows;
  figure = sl_figure_new (chart, &options.figure);
  options.scale = sl_figure_get_height (figure) <= MAX_SHARP_HEIGHT ? 2 : 1;
  if (!sl_picture_write (figure, &options, append_bytes, png, setup->job, error))
    return FALSE;
  letters = g_base64_encode ((const guchar *) png->str, png->len);
  g_string_append_printf (out, "<img alt=\"%s\" src=\"data:image/png;base64,%s\">\n", label,
                          letters);
  return TRUE;
}

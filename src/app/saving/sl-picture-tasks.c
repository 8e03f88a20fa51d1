#include "app/saving/sl-picture-tasks.h"

#include <glib/gi18n.h>

#include "app/saving/sl-write-task.h"
#include "app/widgets/sl-widgets.h"

SlPictureRequest *
sl_picture_request_dup (const SlPictureRequest *request, const char *title)
{
  SlPictureRequest *self = g_memdup2 (request, sizeof *request);
  SlFigureOptions *figure = &self->options.figure;

  sl_chart_ref (self->chart);
  self->bytes = g_byte_array_new ();
  figure->title = g_strdup (title);
  figure->notes = sl_notes_copy (figure->notes);
  if (figure->comparison.notes != NULL)
    figure->comparison.notes = sl_notes_copy (figure->comparison.notes);
  for (gsize i = 0; i < G_N_ELEMENTS (figure->comparison.names); i++)
    figure->comparison.names[i] = g_strdup (figure->comparison.names[i]);
  if (figure->comparison.chart != NULL)
    sl_chart_ref (figure->comparison.chart);
  return self;
}

SlPictureRequest *
sl_picture_request_new (SlView *view, const SlFigureComparison *comparison)
{
  SlChart *chart = sl_view_get_chart (view);
  SlPictureRequest request = { chart, chart->settings.color_by,
                               .options = SL_PICTURE_OPTIONS_DEFAULT };
  g_autofree char *title = comparison != NULL ? sl_figure_dup_comparison_title (comparison->names)
                                              : sl_figure_dup_default_title (chart->trace);

  request.options.figure.range = sl_viewport_get_range (sl_view_get_viewport (view));
  request.options.figure.shows_flows = sl_view_get_shows_all_flows (view);
  request.options.figure.notes = sl_view_get_notes (view);
  if (comparison != NULL)
    request.options.figure.comparison = *comparison;
  return sl_picture_request_dup (&request, title);
}

void
sl_picture_request_free (SlPictureRequest *self)
{
  SlFigureOptions *figure = &self->options.figure;

  sl_chart_unref (self->chart);
  g_byte_array_unref (self->bytes);
  g_clear_object (&self->job);
  g_free ((char *) figure->title);
  g_array_unref ((GArray *) figure->notes);
  if (figure->comparison.notes != NULL)
    g_array_unref ((GArray *) figure->comparison.notes);
  for (gsize i = 0; i < G_N_ELEMENTS (figure->comparison.names); i++)
    g_free ((char *) figure->comparison.names[i]);
  g_clear_pointer (&figure->comparison.chart, sl_chart_unref);
  g_free (self);
}

static SlChart *
recolor (SlChart *chart, const char *color_by, SlPalette *like)
{
  SlChartSettings settings = chart->settings;

  if (settings.color_by == color_by)
    return sl_chart_ref (chart);
  settings.color_by = color_by;
  settings.colors_like = like;
  settings.hidden_labels = NULL;
  settings.highlighted_label = NULL;
  return sl_chart_new (chart->trace, &settings, chart);
}

SlFigure *
sl_picture_request_make_figure (const SlPictureRequest *self)
{
  SlFigureOptions options = self->options.figure;
  g_autoptr (SlChart) chart = recolor (self->chart, self->color_by, NULL);
  g_autoptr (SlChart) second =
      options.comparison.chart != NULL
          ? recolor (options.comparison.chart, self->color_by, chart->palette)
          : NULL;

  options.comparison.chart = second;
  return sl_figure_new (chart, &options);
}

static void
save (gpointer data, const char *path, SlJob *job, GError **error)
{
  SlPictureRequest *self = data;
  g_autoptr (SlFigure) figure = sl_picture_request_make_figure (self);

  sl_picture_format_from_path (path, &self->options.format);
  sl_picture_save (figure, &self->options, path, job, error);
}

void
sl_picture_request_save (SlPictureRequest *self, GtkWidget *tab, GFile *file)
{
  static const SlWriteType type = { SL_WRITES_EXPORT, save, sl_write_task_report_export,
                                    (GDestroyNotify) sl_picture_request_free };

  sl_write_task_start (tab, file, &type, self);
}

static gboolean
append_bytes (gpointer array, const void *bytes, gsize length, GError **error)
{
  g_byte_array_append (array, bytes, (guint) length);
  return TRUE;
}

static void
encode (gpointer data, SlJob *job, GError **error)
{
  const SlPictureRequest *self = data;
  g_autoptr (SlFigure) figure = sl_picture_request_make_figure (self);

  sl_picture_write (figure, &self->options, append_bytes, self->bytes, job, error);
}

static void
on_encoded (gpointer tab, gpointer data, const GError *error)
{
  const SlPictureRequest *self = data;
  g_autoptr (GBytes) bytes = g_bytes_new (self->bytes->data, self->bytes->len);
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_for_bytes ("image/png", bytes);

  if (error != NULL)
    {
      sl_widget_report (tab, _ ("Could Not Copy the Picture"), error);
      return;
    }
  gdk_clipboard_set_content (gtk_widget_get_clipboard (tab), content);
  sl_widget_toast (tab, _ ("Picture copied"));
}

void
sl_picture_request_copy (SlPictureRequest *self, GtkWidget *tab)
{
  static const SlTaskType type = { encode, on_encoded, (GDestroyNotify) sl_picture_request_free };

  self->options.format = SL_PICTURE_PNG;
  if (SL_IS_TRACE_TAB (tab))
    sl_trace_tab_start_task (SL_TRACE_TAB (tab), _ ("Drawing the picture…"), &type, self);
  else
    sl_task_start (&self->job, gtk_widget_get_root (tab), &type, self);
}

#include "app/saving/sl-picture-tasks.h"

#include <glib/gi18n.h>

#include "app/saving/sl-write-task.h"
#include "app/widgets/sl-widgets.h"

SlPictureRequest *
sl_picture_request_new (SlView *view, const char *title)
{
  SlPictureRequest *self = g_new0 (SlPictureRequest, 1);

  self->chart = sl_chart_ref (sl_view_get_chart (view));
  self->title = g_strdup (title);
  self->bytes = g_byte_array_new ();
  self->options = SL_PICTURE_OPTIONS_DEFAULT;
  self->options.figure.title = self->title;
  self->options.figure.range = sl_viewport_get_range (sl_view_get_viewport (view));
  self->options.figure.shows_flows = sl_view_get_shows_all_flows (view);
  return self;
}

void
sl_picture_request_free (SlPictureRequest *self)
{
  sl_chart_unref (self->chart);
  g_byte_array_unref (self->bytes);
  g_free (self->title);
  g_free (self);
}

static void
save (gpointer data, const char *path, SlJob *job, GError **error)
{
  SlPictureRequest *self = data;

  sl_picture_format_from_path (path, &self->options.format);
  sl_picture_save (self->chart, &self->options, path, job, error);
}

void
sl_picture_request_save (SlPictureRequest *self, SlTraceTab *tab, GFile *file)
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

  sl_picture_write (self->chart, &self->options, append_bytes, self->bytes, job, error);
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
sl_picture_request_copy (SlPictureRequest *self, SlTraceTab *tab)
{
  static const SlTaskType type = { encode, on_encoded, (GDestroyNotify) sl_picture_request_free };

  self->options.format = SL_PICTURE_PNG;
  sl_trace_tab_start_task (tab, _ ("Drawing the picture…"), &type, self);
}

#include "app/report/sl-table-export.h"

#include <glib/gi18n.h>

#include "app/saving/sl-write-task.h"
#include "app/widgets/sl-files.h"
#include "app/widgets/sl-widgets.h"
#include "export/sl-output.h"
#include "report/sl-render.h"

#define REQUEST_KEY "sl-table-export"

typedef struct
{
  SlReportTable *table;
  char *subject;
  const char *extension; /* interned */
  guint row;
  GString *text;
} Request;

static Request *
request_new (SlReportTable *table)
{
  Request *self = g_new (Request, 1);

  *self = (Request){ g_object_ref (table), .text = g_string_new (NULL) };
  return self;
}

static void
request_free (gpointer data)
{
  Request *self = data;

  g_object_unref (self->table);
  g_free (self->subject);
  g_string_free (self->text, TRUE);
  g_free (self);
}

static void
render (Request *self, const char *path)
{
  g_autoptr (SlReport) report =
      sl_report_new (self->subject, sl_report_table_get_times (self->table));
  g_autofree char *lower = g_ascii_strdown (path, -1);
  const char *extension = strrchr (lower, '.');

  /* A name that the user typed says more than the menu item did. */
  if (extension == NULL ||
      !g_strv_contains ((const char *[]){ ".csv", ".json", ".html", NULL }, extension))
    extension = self->extension;
  sl_report_take_table (report, sl_report_table_new_subset (self->table, NULL));
  if (g_str_equal (extension, ".csv"))
    sl_render_csv (self->table, self->text);
  else if (g_str_equal (extension, ".json"))
    sl_render_json (report, G_MAXUINT, self->text);
  else
    {
      sl_render_html_head (report, self->text);
      sl_render_html_tables (report, self->text);
      g_string_append (self->text, "</body>\n</html>\n");
    }
}

static void
write_table (gpointer data, const char *path, SlJob *job, GError **error)
{
  Request *self = data;
  g_autoptr (SlOutput) output = sl_output_open (path, job, error);

  if (output == NULL)
    return;
  render (self, path);
  if (sl_output_write (output, self->text->str, self->text->len, error))
    sl_output_commit (output, error);
}

static void
on_chosen (gpointer widget, GListModel *files)
{
  static const SlWriteType type = { SL_WRITES_EXPORT, write_table, sl_write_task_report_export,
                                    request_free };
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);
  Request *request = g_object_steal_data (widget, REQUEST_KEY);

  if (request != NULL)
    sl_write_task_start (widget, file, &type, request);
}

void
sl_table_export (gpointer widget, SlReportTable *table, const char *subject, const char *extension)
{
  g_autofree char *ending =
      g_strconcat ("-", sl_report_table_get_kind (table)->id, extension, NULL);
  g_autofree char *name = sl_suggest_file_name (subject, ending);
  Request *request = request_new (table);

  request->subject = g_strdup (subject);
  request->extension = g_intern_string (extension);
  g_object_set_data_full (widget, REQUEST_KEY, request, request_free);
  sl_widget_choose_files (
      widget,
      &(SlFileChoice){ _ ("Export Table"), GTK_FILE_CHOOSER_ACTION_SAVE, .suggested_name = name },
      on_chosen);
}

static void
render_for_clipboard (gpointer data, SlJob *job, GError **error)
{
  Request *self = data;

  if (self->row == G_MAXUINT)
    sl_render_tabbed (self->table, 0, sl_report_table_get_length (self->table), TRUE, self->text);
  else
    sl_render_tabbed (self->table, self->row, 1, FALSE, self->text);
}

static void
fill_clipboard (gpointer widget, gpointer data, const GError *error)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), ((Request *) data)->text->str);
  sl_widget_toast (widget, _ ("Copied"));
}

void
sl_table_copy (SlJob **slot, gpointer widget, SlReportTable *table, guint row)
{
  static const SlTaskType type = { render_for_clipboard, fill_clipboard, request_free };
  Request *request = request_new (table);

  request->row = row;
  sl_task_start (slot, widget, &type, request);
}

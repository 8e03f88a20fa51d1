#include "app/saving/sl-table-export.h"

#include <glib/gi18n.h>

#include "app/panes/sl-pane.h"
#include "app/saving/sl-write-task.h"
#include "app/widgets/sl-files.h"
#include "report/sl-render.h"

typedef struct
{
  SlReport *report;      /* of the one table */
  const char *extension; /* interned */
} Request;

static void
request_clear (gpointer data)
{
  sl_report_unref (((Request *) data)->report);
}

static void
request_unref (gpointer data)
{
  g_atomic_rc_box_release_full (data, request_clear);
}

static void
render (const Request *self, const char *path, GString *out, SlDrain *drain)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  const char *extension = strrchr (lower, '.');

  /* A name that the user typed says more than the menu item did. */
  if (extension == NULL ||
      !g_strv_contains ((const char *[]){ ".csv", ".json", ".html", NULL }, extension))
    extension = self->extension;
  if (g_str_equal (extension, ".csv"))
    sl_render_csv (self->report->tables->pdata[0], out, drain);
  else if (g_str_equal (extension, ".json"))
    sl_render_json (self->report, G_MAXUINT, out, drain);
  else
    {
      sl_render_html_head (self->report, "", out);
      sl_render_html_tables (self->report, G_MAXUINT, out, drain);
      g_string_append (out, "</body>\n</html>\n");
    }
}

static void
write_table (gpointer request, const char *path, SlJob *job, GError **error)
{
  g_autoptr (SlOutput) output = sl_output_open (path, job, error);
  g_autoptr (GString) text = g_string_new (NULL);
  SlDrain drain = { output, job, NULL };

  if (output == NULL)
    return;
  render (request, path, text, &drain);
  sl_drain_finish (&drain, text, error);
}

static void
on_chosen (gpointer view, GListModel *files, gpointer request)
{
  static const SlWriteType type = { SL_WRITES_EXPORT, write_table, sl_write_task_report_export,
                                    request_unref };
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);

  sl_write_task_start (view, file, &type, g_atomic_rc_box_acquire (request));
}

static void
add_text (SlReport *report, const char *id, const char *title, const char *text)
{
  if (*text != '\0')
    sl_report_add_fact (report, (SlReportColumn){ id, title, .type = SL_VALUE_TEXT },
                        (SlValue){ .text = text });
}

/* A part must not pass for the whole. */
static void
describe_rows (SlReport *report, SlTableView *view)
{
  gpointer tab = gtk_widget_get_ancestor (GTK_WIDGET (view), SL_TYPE_TRACE_TAB);
  guint64 n_omitted = sl_report_table_get_n_omitted (report->tables->pdata[0]);

  if (tab != NULL)
    {
      SlHeldScope held = sl_held_scope_of (sl_trace_tab_get_view (tab));
      SlRange range = sl_range_clip (held.scope.range, sl_trace_get_range (held.chart->trace));
      g_autofree char *scope = sl_held_scope_describe (&held);

      add_text (report, "scope", N_ ("Covers"), scope);
      sl_report_add_amount (report, "start", N_ ("Start"), SL_VALUE_MOMENT, range.start);
      sl_report_add_amount (report, "end", NULL, SL_VALUE_MOMENT, range.end);
      sl_held_scope_clear (&held);
    }
  report->summary = sl_table_view_get_summary (view) != NULL
                        ? g_string_chunk_insert (report->strings, sl_table_view_get_summary (view))
                        : NULL;
  add_text (report, "filter", N_ ("Only rows with"), sl_table_view_get_filter (view));
  if (n_omitted > 0)
    sl_report_add_amount (report, "omitted_rows", NULL, SL_VALUE_COUNT, n_omitted);
}

void
sl_table_export (SlTableView *view, const char *extension)
{
  SlReportTable *table = sl_table_view_get_shown (view);
  const char *subject = sl_table_view_get_subject (view);
  g_autofree char *ending = NULL;
  g_autofree char *name = NULL;
  Request *request;

  if (table == NULL)
    return;
  ending = g_strconcat ("-", sl_report_table_get_kind (table)->id, extension, NULL);
  name = sl_suggest_file_name (subject, ending);
  request = g_atomic_rc_box_new (Request);
  *request = (Request){ sl_report_new (subject, sl_report_table_get_times (table)),
                        g_intern_string (extension) };
  sl_report_take_table (request->report, sl_report_table_new_subset (table, NULL));
  describe_rows (request->report, view);
  sl_widget_choose_files (GTK_WIDGET (view),
                          &(SlFileChoice){ _ ("Export Table"), GTK_FILE_CHOOSER_ACTION_SAVE,
                                           .suggested_name = name, .data = request,
                                           .free_data = request_unref },
                          on_chosen);
}

#include <glib/gi18n.h>
#include <math.h>

#include "base/sl-decimal.h"
#include "base/sl-error.h"
#include "base/sl-memory.h"
#include "base/sl-strings.h"
#include "readers/trace-event/sl-trace-json.h"
#include "recipe/sl-recipe.h"
#include "sql/sl-query.h"

/* Writes a result as trace events, which join the trace as one more document. */

#define MAX_TITLE_LENGTH 60
#define DECIMALS 3 /* from nanoseconds to microseconds, and from ticks to cycles */

typedef struct
{
  const SlQueryResult *result;
  SlAxis axis;
  guint number;
  char *title;
  GString *out;
} Writer;

static char *
dup_title (const char *sql, guint number)
{
  g_autofree char *comment = NULL;

  sql += strspn (sql, " \t\r\n");
  if (g_str_has_prefix (sql, "--"))
    comment = g_strstrip (g_strndup (sql + 2, strcspn (sql + 2, "\n")));
  return comment != NULL && *comment != '\0' ? sl_shorten (comment, MAX_TITLE_LENGTH)
                                             : g_strdup_printf (_ ("Query %u"), number);
}

static void
begin_event (const Writer *self, const char *phase, const char *name)
{
  g_string_append_printf (self->out,
                          "%s{\"ph\":\"%s\",\"pid\":\"" SL_RESULTS_PID "\",\"tid\":%u,\"name\":",
                          self->out->len > 0 ? ",\n" : "[", phase, self->number);
  sl_json_write_string (self->out, name, -1);
}

static void
write_name (const Writer *self, const char *kind, const char *name)
{
  begin_event (self, "M", kind);
  sl_json_write_string (g_string_append (self->out, ",\"args\":{\"name\":"), name, -1);
  g_string_append (self->out, "}}");
}

static void
write_time (const Writer *self, const char *key, SlTimeSum ticks)
{
  g_string_append_printf (self->out, ",\"%s\":", key);
  sl_decimal_write (self->out, sl_axis_convert (ticks, self->axis, sl_axis_get_plain (self->axis)),
                    DECIMALS);
}

static SlDatum
get_cell (const Writer *self, guint row, const char *name)
{
  return sl_query_result_get (self->result, row, sl_query_result_find_column (self->result, name));
}

static void
write_bar (const Writer *self, guint row, SlRange time)
{
  const SlQueryResult *result = self->result;
  SlItem item = sl_query_result_get_item (result, row);
  g_autoptr (GString) name = g_string_new (NULL);

  sl_datum_write_text (get_cell (self, row, "name"), name);
  if (name->len == 0)
    g_string_append (name, item != SL_NO_ITEM
                               ? sl_trace_get_string (result->trace,
                                                      sl_trace_get_spans (result->trace)[item].name)
                               : self->title);
  begin_event (self, time.start < time.end ? "X" : "i", name->str);
  write_time (self, "ts", time.start);
  if (time.start < time.end)
    write_time (self, "dur", time.end - time.start);
  g_string_append (self->out, ",\"args\":{");
  for (guint i = 0; i < result->columns->len; i++)
    {
      sl_json_write_string (g_string_append (self->out, i > 0 ? "," : ""),
                            g_array_index (result->columns, SlReportColumn, i).id, -1);
      sl_datum_write_json (sl_query_result_get (result, row, i),
                           g_string_append_c (self->out, ':'));
    }
  g_string_append (self->out, "}}");
}

static gboolean
write_row (const Writer *self, guint row, gboolean is_counter)
{
  SlRange time = sl_query_result_get_time (self->result, row);
  SlDatum value = get_cell (self, row, "value");

  time = sl_range_clip (time, sl_trace_get_range (self->result->trace));
  if (sl_range_is_empty (time) || (is_counter && !sl_datum_is_number (value)))
    return FALSE;
  if (!is_counter)
    {
      write_bar (self, row, time);
      return TRUE;
    }
  begin_event (self, "C", self->title);
  write_time (self, "ts", time.start);
  g_string_append_printf (self->out, ",\"id\":%u,\"args\":{\"value\":", self->number);
  sl_datum_write_json (value, self->out);
  g_string_append (self->out, "}}");
  return TRUE;
}

static gboolean
write_events (const Writer *self, SlJob *job, GError **error)
{
  gboolean is_counter = sl_query_result_find_column (self->result, "value") != G_MAXUINT &&
                        sl_query_result_find_column (self->result, "dur") == G_MAXUINT;
  guint64 limit = sl_memory_get_limit ();
  gboolean has_rows = FALSE;

  write_name (self, "process_name", _ ("Query results"));

  /* Last among the items, so that the ids of the others stay. */
  begin_event (self, "M", "process_sort_index");
  g_string_append_printf (self->out, ",\"args\":{\"sort_index\":%d}}", G_MAXINT);
  if (!is_counter)
    write_name (self, "thread_name", self->title);
  for (guint row = 0; row < sl_query_result_count_rows (self->result); row++)
    {
      if (!sl_job_check (job, error) ||
          !sl_memory_check (self->out->len, limit, self->title, error))
        return FALSE;
      has_rows |= write_row (self, row, is_counter);
    }
  g_string_append (self->out, "]\n");
  if (!has_rows)
    g_set_error_literal (error, SL_ERROR, SL_ERROR_INVALID,
                         _ ("No row has a “ts” within the trace, or the “id” of a slice"));
  return has_rows;
}

SlTrace *
sl_query_add_lane (const SlQueryResult *result, const char *sql, SlJob *job, GError **error)
{
  SlProcess *earlier = sl_trace_find_results (result->trace);
  guint number = 1 + (earlier != NULL ? sl_lane_get_children (SL_LANE (earlier))->len : 0);
  g_autofree char *title = dup_title (sql, number);
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (SlDocument) document = sl_document_new (title, &sl_reader_json);
  g_autoptr (SlRecipe) recipe = sl_recipe_new ();
  Writer writer = { result, sl_trace_get_axis (result->trace), number, title, out };
  SlPlacement placement = { .group =
                                sl_parts_count_groups (sl_trace_get_parts (result->trace)) - 1 };

  if (!write_events (&writer, job, error))
    return NULL;
  document->text = sl_text_new_from (out->str, out->len);
  document->is_derived = TRUE;
  placement.time_base.unit = writer.axis == SL_AXIS_CYCLES ? SL_UNIT_CYCLES : SL_UNIT_US;
  sl_recipe_add_trace (recipe, result->trace, 0, 0);
  sl_recipe_add_document (recipe, document, placement);
  return sl_recipe_load (recipe, SL_LOAD_KEEP_TEXT, job, error);
}

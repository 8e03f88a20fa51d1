#include "sql/sl-query-result.h"

#include <glib/gi18n.h>
#include <math.h>

/* Longer texts get the window's spare width. */
#define MAX_SHORT_TEXT 14

SlQueryResult *
sl_query_result_new (SlTrace *trace)
{
  SlQueryResult *self = g_atomic_rc_box_new (SlQueryResult);

  *self =
      (SlQueryResult){ g_object_ref (trace), g_array_new (FALSE, FALSE, sizeof (SlReportColumn)),
                       G_MAXUINT, .texts = sl_interner_new_unshared () };
  return self;
}

SlQueryResult *
sl_query_result_ref (SlQueryResult *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
result_clear (gpointer data)
{
  SlQueryResult *self = data;

  g_object_unref (self->trace);
  g_array_unref (self->columns);
  sl_vector_clear (&self->cells);
  sl_interner_free (self->texts);
}

void
sl_query_result_unref (SlQueryResult *self)
{
  g_atomic_rc_box_release_full (self, result_clear);
}

/* SQL can make any bytes. */
static const char *
keep_text (SlQueryResult *self, const char *text)
{
  g_autofree char *valid = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);

  text = valid != NULL ? valid : text;
  return sl_interner_add (self->texts, text, strlen (text))->bytes;
}

void
sl_query_result_add_column (SlQueryResult *self, const char *name)
{
  const char *kept = keep_text (self, name);
  SlReportColumn column = { kept, kept, SL_VALUE_NUMERIC_DATUM, .is_short = TRUE,
                            .is_verbatim = TRUE };

  g_array_append_val (self->columns, column);
}

void
sl_query_result_add_cell (SlQueryResult *self, SlDatum cell)
{
  SlReportColumn *column =
      &g_array_index (self->columns, SlReportColumn, self->cells.len % self->columns->len);

  if (cell.kind == SL_DATUM_TEXT)
    {
      cell.text = keep_text (self, cell.text);
      column->type = SL_VALUE_DATUM;
      column->is_short = column->is_short && strlen (cell.text) <= MAX_SHORT_TEXT;
    }
  else if (cell.kind == SL_DATUM_INTEGER && (cell.integer >= 1000000000 || cell.integer < -1000000))
    column->is_wide = TRUE;
  column->is_wide |= cell.kind == SL_DATUM_REAL && cell.real != floor (cell.real);
  *sl_vector_push (&self->cells, SlDatum) = cell;
}

guint
sl_query_result_count_rows (const SlQueryResult *self)
{
  return (guint) (self->cells.len / self->columns->len);
}

guint
sl_query_result_find_column (const SlQueryResult *self, const char *name)
{
  for (guint i = 0; i < self->columns->len; i++)
    if (g_ascii_strcasecmp (g_array_index (self->columns, SlReportColumn, i).id, name) == 0)
      return i;
  return G_MAXUINT;
}

SlDatum
sl_query_result_get (const SlQueryResult *self, guint row, guint column)
{
  return column != G_MAXUINT
             ? sl_vector_at (&self->cells, SlDatum, (gsize) row * self->columns->len + column)
             : SL_NO_DATUM;
}

SlItem
sl_query_result_get_item (const SlQueryResult *self, guint row)
{
  SlDatum id = sl_query_result_get (self, row, self->item_column);

  return id.kind == SL_DATUM_INTEGER && id.integer >= 0 &&
                 id.integer < sl_trace_get_n_items (self->trace)
             ? (SlItem) id.integer
             : SL_NO_ITEM;
}

static gboolean
read_time (const SlQueryResult *self, guint row, const char *name, gint64 *ticks)
{
  SlDatum cell = sl_query_result_get (self, row, sl_query_result_find_column (self, name));

  if (!sl_datum_is_number (cell) || (cell.kind == SL_DATUM_REAL && fabs (cell.real) >= 0x1p63))
    return FALSE;
  *ticks = sl_time_from_units (sl_trace_get_axis (self->trace),
                               cell.kind == SL_DATUM_INTEGER ? cell.integer : llround (cell.real));
  return TRUE;
}

SlRange
sl_query_result_get_time (const SlQueryResult *self, guint row)
{
  SlItem item = sl_query_result_get_item (self, row);
  const SlSpan *span = item != SL_NO_ITEM ? &sl_trace_get_spans (self->trace)[item] : NULL;
  gint64 length = 0;
  gint64 start;

  if (!read_time (self, row, "ts", &start))
    return span != NULL ? (SlRange){ span->start, span->end } : SL_RANGE_EMPTY;
  if (!read_time (self, row, "dur", &length) && span != NULL && span->start == start)
    return (SlRange){ start, span->end };
  if (length < 0)
    return (SlRange){ start, MAX (span != NULL ? span->end : sl_trace_get_range (self->trace).end,
                                  start) };
  return (SlRange){ start, (gint64) MIN ((SlTimeSum) start + length, G_MAXINT64) };
}

gboolean
sl_query_result_has_times (const SlQueryResult *self)
{
  return self->item_column != G_MAXUINT || sl_query_result_find_column (self, "ts") != G_MAXUINT;
}

static void
fill_row (gpointer context, gconstpointer row, SlValueList *values)
{
  const SlQueryResult *self = context;

  for (guint i = 0; i < self->columns->len; i++)
    sl_value_list_add (values)->datum = sl_query_result_get (self, *(const guint *) row, i);
}

static void
locate_row (gpointer self, gconstpointer row, SlTarget *target)
{
  target->item = sl_query_result_get_item (self, *(const guint *) row);
  target->range = sl_query_result_get_time (self, *(const guint *) row);
}

SlReportTable *
sl_query_result_tabulate (SlQueryResult *self)
{
  SlTableKind kind = { "query",
                       N_ ("Query result"),
                       .columns = (gconstpointer) self->columns->data,
                       .n_columns = self->columns->len,
                       .fill = fill_row,
                       .keeps_order = TRUE,
                       .locate = locate_row };
  guint count = sl_query_result_count_rows (self);
  g_autoptr (GArray) rows = g_array_sized_new (FALSE, FALSE, sizeof (guint), count);

  for (guint row = 0; row < count; row++)
    g_array_append_val (rows, row);
  return sl_report_table_new (&kind,
                              (SlTimeContext){ sl_trace_get_axis (self->trace), self->trace }, rows,
                              sl_query_result_ref (self), (GDestroyNotify) sl_query_result_unref);
}

void
sl_query_result_write_json (const SlQueryResult *self, GString *out, SlDrain *drain)
{
  guint count = sl_query_result_count_rows (self);

  g_string_append (out, "{\n  \"columns\": [");
  for (guint i = 0; i < self->columns->len; i++)
    sl_json_write_string (g_string_append (out, i > 0 ? ", " : ""),
                          g_array_index (self->columns, SlReportColumn, i).id, -1);
  g_string_append (out, "],\n  \"rows\": [");
  for (guint row = 0; row < count && sl_drain_before_row (drain, out, row, count); row++)
    {
      g_string_append (out, row > 0 ? ",\n    [" : "\n    [");
      for (guint i = 0; i < self->columns->len; i++)
        sl_datum_write_json (sl_query_result_get (self, row, i),
                             g_string_append (out, i > 0 ? ", " : ""));
      g_string_append_c (out, ']');
    }
  g_string_append (out, count > 0 ? "\n  ]\n}\n" : "]\n}\n");
}

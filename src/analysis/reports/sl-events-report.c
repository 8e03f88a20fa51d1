#include "analysis/reports/sl-events-report.h"

#include <glib/gi18n.h>

static const SlReportColumn columns[] = {
  { NULL, N_ ("Name"), .type = SL_VALUE_TEXT },
  { "name", .type = SL_VALUE_TEXT },
  { "start", N_ ("Start"), .type = SL_VALUE_MOMENT },
  { "duration", N_ ("Duration"), .type = SL_VALUE_DURATION },
  { "self", N_ ("Self"), .type = SL_VALUE_DURATION },
  { "lane", N_ ("Lane"), .type = SL_VALUE_LANE },
  { "category", N_ ("Category"), SL_VALUE_TEXT, .is_short = TRUE },
  { "detail", .type = SL_VALUE_TEXT },
};

static void
fill_event (gpointer trace, gconstpointer row, SlValueList *values)
{
  SlItem item = *(const SlItem *) row;
  const SlSpan *span = &sl_trace_get_spans (trace)[item];
  const char *name = sl_trace_get_string (trace, span->name);
  const char *detail = sl_trace_get_detail (trace, span);

  if (*detail != '\0')
    sl_value_list_take_text (values, g_strconcat (name, ": ", detail, NULL));
  else
    sl_value_list_add_text (values, name);
  sl_value_list_add_text (values, name);
  sl_value_list_add_amount (values, span->start);
  sl_value_list_add_amount (values, span->end - span->start);
  sl_value_list_add_amount (values, span->self);
  sl_value_list_add_lane (values, sl_trace_get_thread_of (trace, item));
  sl_value_list_add_text (values, sl_trace_get_category (trace, span));
  sl_value_list_add_text (values, detail);
}

const SlTableKind sl_events_kind = { "events", N_ ("Events"), SL_COLUMNS (columns),
                                     .fill = fill_event };

SlReportTable *
sl_tabulate_events (SlTrace *trace, const SlVector *items)
{
  g_autoptr (GArray) rows = g_array_sized_new (FALSE, FALSE, sizeof (SlItem), (guint) items->len);

  g_array_append_vals (rows, items->data, (guint) items->len);
  return sl_report_table_new (&sl_events_kind, (SlTimeContext){ sl_trace_get_axis (trace), trace },
                              rows, trace, NULL);
}

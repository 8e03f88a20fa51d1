#include "export/sl-statistics-writer.h"

#include "analysis/sl-distribution.h"
#include "base/sl-decimal.h"
#include "base/sl-strings.h"

#define N_TIMES 7

/* Each time follows its own entry of @prefixes. */
static void
write_figures (SlTrace *trace,
               const SlNameStatistics *row,
               const char *const *prefixes,
               GString *out)
{
  const SlTimeSum times[N_TIMES] = { row->total, row->self, row->min, row->mean,
                                     row->p50,   row->p95,  row->max };

  sl_decimal_write (out, row->count, 0);
  for (guint i = 0; i < N_TIMES; i++)
    sl_time_write (g_string_append (out, prefixes[i]), sl_trace_get_axis (trace), times[i]);
}

void
sl_statistics_write_json (SlTrace *trace, const GArray *names, GString *out)
{
  static const char *const prefixes[N_TIMES] = { ", \"total\": ", ", \"self\": ", ", \"min\": ",
                                                 ", \"mean\": ",  ", \"p50\": ",  ", \"p95\": ",
                                                 ", \"max\": " };

  g_string_append_c (out, '[');
  for (guint i = 0; i < names->len; i++)
    {
      const SlNameStatistics *row = &g_array_index (names, SlNameStatistics, i);

      g_string_append (out, i > 0 ? ",\n    {\"name\": " : "\n    {\"name\": ");
      sl_json_write_string (out, sl_trace_get_string (trace, row->name), -1);
      write_figures (trace, row, prefixes, g_string_append (out, ", \"count\": "));
      g_string_append_c (out, '}');
    }
  g_string_append (out, names->len > 0 ? "\n  ]" : "]");
}

void
sl_statistics_write_csv (SlTrace *trace, const GArray *names, GString *out)
{
  static const char *const prefixes[N_TIMES] = { ",", ",", ",", ",", ",", ",", "," };

  g_string_append (out, "name,count,total,self,min,mean,p50,p95,max\n");
  for (guint i = 0; i < names->len; i++)
    {
      const SlNameStatistics *row = &g_array_index (names, SlNameStatistics, i);

      sl_append_csv_text (out, sl_trace_get_string (trace, row->name));
      write_figures (trace, row, prefixes, g_string_append_c (out, ','));
      g_string_append_c (out, '\n');
    }
}

void
sl_statistics_write_counters_csv (const GArray *counters, GString *out)
{
  g_string_append (out, "process,name,series,min,mean,max\n");
  for (guint i = 0; i < counters->len; i++)
    {
      const SlCounterStatistics *row = &g_array_index (counters, SlCounterStatistics, i);
      const double figures[] = { row->min, row->mean, row->max };
      char digits[G_ASCII_DTOSTR_BUF_SIZE];

      sl_append_csv_text (out, sl_process_get_name (sl_counter_get_process (row->counter)));
      sl_append_csv_text (g_string_append_c (out, ','), sl_counter_get_name (row->counter));
      sl_append_csv_text (g_string_append_c (out, ','), sl_counter_get_series (row->counter));
      for (gsize k = 0; k < G_N_ELEMENTS (figures); k++)
        g_string_append_printf (out, ",%s",
                                g_ascii_formatd (digits, sizeof digits, "%.15g", figures[k]));
      g_string_append_c (out, '\n');
    }
}

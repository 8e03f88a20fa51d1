#include "analysis/reports/sl-problems-report.h"

#include <glib/gi18n.h>

#include "base/sl-strings.h"

static void
fill_problem (gpointer context, gconstpointer line, SlValueList *values)
{
  sl_value_list_add_text (values, *(char *const *) line);
}

static void
clear_line (gpointer line)
{
  g_free (*(char **) line);
}

void
sl_report_add_problems (SlReport *report, const SlProblems *problems)
{
  static const SlReportColumn columns[] = { { "problem", N_ ("Problem"), .type = SL_VALUE_TEXT } };
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (char *));
  g_autofree char *count = sl_format_count (sl_problems_get_length (problems));
  char *title;

  if (sl_problems_get_length (problems) == 0)
    return;
  g_array_set_clear_func (lines, clear_line);
  for (guint i = 0; i < sl_problems_get_length (problems); i++)
    g_array_append_vals (lines, &(char *){ sl_problem_to_string (sl_problems_get (problems, i)) },
                         1);
  title = g_strdup_printf (_ ("Problems (%s)"), count);
  sl_report_take_table (
      report,
      sl_report_table_new (&(SlTableKind){ "problems", title,
                                           N_ ("These files count as far as they could be read."),
                                           SL_COLUMNS (columns), .fill = fill_problem },
                           report->times, lines, title, g_free));
}

#include <glib/gi18n.h>

#include "base/sl-strings.h"
#include "report/sl-render.h"

#define MAX_TEXT_LENGTH 300

static const char style[] =
    ":root { color-scheme: light dark; --line: #8884; }\n"
    "body { font: 15px/1.45 system-ui, sans-serif; max-width: 1400px; margin: 2em auto;"
    " padding: 0 1.5em; }\n"
    "h1 { font-size: 1.6em; margin-bottom: .5em; overflow-wrap: anywhere; }\n"
    "h2 { font-size: 1.15em; margin-top: 1.8em; }\n"
    "dl { display: flex; flex-wrap: wrap; gap: .6em 2.5em; margin: 0 0 1.5em; }\n"
    "dt, p { opacity: .7; font-size: .9em; }\n"
    "dd { margin: 0; font-weight: 600; }\n"
    "blockquote { margin: 1em 0; padding: .1em 1em; border-left: 3px solid #e66100;"
    " white-space: pre-wrap; overflow-wrap: anywhere; }\n"
    "small { opacity: .7; margin-left: .8em; }\n"
    "img { max-width: 100%; border: 1px solid var(--line); border-radius: 8px; }\n"
    "table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }\n"
    "th, td { padding: .3em .7em; border-bottom: 1px solid var(--line); text-align: right;"
    " white-space: nowrap; }\n"
    ".text { text-align: left; white-space: normal; overflow-wrap: anywhere; min-width: 10em; }\n";

static void
write_element (const char *tag, const char *attributes, const char *text, GString *out)
{
  g_autofree char *shown = sl_shorten (text, MAX_TEXT_LENGTH);
  g_autofree char *escaped = g_markup_escape_text (shown, -1);

  g_string_append_printf (out, "<%s%s>%s</%s>", tag, attributes, escaped, tag);
}

void
sl_render_html_element (const char *tag, const char *text, GString *out)
{
  write_element (tag, "", text, out);
  g_string_append_c (out, '\n');
}

void
sl_render_html_note (const char *heading, const char *place, const char *text, GString *out)
{
  g_autofree char *start =
      g_markup_printf_escaped ("<blockquote><b>%s</b> <small>%s</small>", heading, place);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  g_string_append (out, start);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_autofree char *line = sl_printable (lines[i], -1);
      g_autofree char *escaped = g_markup_escape_text (line, -1);

      g_string_append_printf (out, "<br>%s", escaped);
    }
  g_string_append (out, "</blockquote>\n");
}

static void
write_facts (const SlReport *report, GString *out)
{
  g_string_append (out, "<dl>\n");
  for (guint i = 0; i < report->facts->len; i++)
    {
      const SlFact *fact = &g_array_index (report->facts, SlFact, i);
      g_autofree char *value = NULL;

      if (!sl_report_column_is_shown (&fact->column, SL_IN_HTML))
        continue;
      value = sl_fact_format (fact, report->times);
      write_element ("dt", "", _ (fact->column.title), g_string_append (out, "<div>"));
      write_element ("dd", "", value, out);
      g_string_append (out, "</div>\n");
    }
  g_string_append (out, "</dl>\n");
}

void
sl_render_html_head (const SlReport *report, const char *meta_lines, GString *out)
{
  g_string_append (out, "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n"
                        "<meta name=\"viewport\" content=\"width=device-width\">\n"
                        "<meta name=\"generator\" content=\"Spanlane " PACKAGE_VERSION "\">\n");
  g_string_append (out, meta_lines);
  sl_render_html_element ("title", report->title, out);
  g_string_append_printf (out, "<style>\n%s</style>\n</head>\n<body>\n", style);
  sl_render_html_element ("h1", report->title, out);
  if (report->summary != NULL)
    sl_render_html_element ("p", report->summary, out);
  g_string_append (out, report->findings->len > 0 ? "<ul>\n" : "");
  for (guint i = 0; i < report->findings->len; i++)
    sl_render_html_element ("li", g_array_index (report->findings, SlReportFinding, i).text, out);
  g_string_append (out, report->findings->len > 0 ? "</ul>\n" : "");
  write_facts (report, out);
}

/* Without @values, the titles. */
static void
write_row (SlReportTable *table, const SlValueList *values, GString *out)
{
  const SlTableKind *kind = sl_report_table_get_kind (table);

  g_string_append (out, "<tr>");
  for (guint i = 0; i < kind->n_columns; i++)
    {
      const SlReportColumn *column = &kind->columns[i];
      g_autofree char *text = NULL;

      if (!sl_report_column_is_shown (column, SL_IN_HTML))
        continue;
      text = values != NULL ? sl_value_format (&values->values[i], column->type,
                                               sl_report_table_get_times (table))
                            : sl_report_column_dup_title (column);
      write_element (values != NULL ? "td" : "th",
                     sl_value_type_is_figure (column->type) ? "" : " class=\"text\"", text, out);
    }
  g_string_append (out, "</tr>\n");
}

static void
write_table (SlReportTable *table, guint limit, GString *out, SlDrain *drain)
{
  guint n_rows = MIN (sl_report_table_get_length (table), limit);
  const SlTableKind *kind = sl_report_table_get_kind (table);
  guint64 n_omitted =
      sl_report_table_get_n_omitted (table) + sl_report_table_get_length (table) - n_rows;
  g_autofree char *count = sl_format_count (n_omitted);
  g_autofree char *more = g_strdup_printf (
      ngettext ("%s more row is not listed.", "%s more rows are not listed.", n_omitted), count);
  /* Translators: %s is the title of a table. */
  g_autofree char *in_cycles = g_strdup_printf (_ ("%s, in cycles"), _ (kind->title));
  g_auto (SlValueList) values = { 0 };

  sl_render_html_element (
      "h2", sl_report_table_get_times (table).axis == SL_AXIS_CYCLES ? in_cycles : _ (kind->title),
      out);
  if (kind->advice != NULL)
    sl_render_html_element ("p", _ (kind->advice), out);
  write_row (table, NULL, g_string_append (out, "<table>\n"));
  for (guint row = 0; row < n_rows && sl_drain_before_row (drain, out, row, n_rows); row++)
    {
      sl_report_table_fill (table, row, &values);
      write_row (table, &values, out);
    }
  g_string_append (out, "</table>\n");
  if (n_omitted > 0)
    sl_render_html_element ("p", more, out);
}

void
sl_render_html_tables (const SlReport *report, guint limit, GString *out, SlDrain *drain)
{
  for (guint i = 0; i < report->tables->len; i++)
    if (sl_report_table_is_shown (report->tables->pdata[i], SL_IN_HTML) &&
        sl_report_table_get_length (report->tables->pdata[i]) > 0)
      write_table (report->tables->pdata[i], limit, out, drain);
}

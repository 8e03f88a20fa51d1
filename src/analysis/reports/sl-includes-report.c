#include "analysis/reports/sl-includes-report.h"

#include <glib/gi18n.h>

/* An include is worth a finding from this part of the compile time on. */
#define LEAST_SHARE_DIVISOR 50

/* Its trace is named after its object file, and so after the source, less the extension. */
static char *
dup_source_name (const char *trace_name)
{
  g_autofree char *name = g_path_get_basename (trace_name);
  const char *extension = g_strrstr (name, ".json");

  return g_strndup (name, extension != NULL && extension > name ? (gsize) (extension - name)
                                                                : strlen (name));
}

static char *
describe (const SlBuildTables *tables, const SlInclude *include)
{
  const char *header = sl_build_get_label (tables->build, include->header);
  g_autofree char *source = NULL;

  if (include->includer != NULL)
    /* Translators: the names of two files, as in “common.h includes regex”. */
    return g_strdup_printf (_ ("%s includes %s"),
                            sl_build_get_label (tables->build, include->includer), header);
  if (include->n_files > 1 || include->file == NULL)
    return g_strdup_printf (_ ("source files include %s"), header);
  if (sl_build_get_compiles (tables->build)->len == 1)
    return g_strdup_printf (_ ("the source file includes %s"), header);
  return g_strdup_printf (_ ("%s includes %s"), source = dup_source_name (include->file), header);
}

static void
add_name (SlValueList *values, const char *name)
{
  sl_value_list_add_text (values, name != NULL ? name : "");
}

static gboolean
is_mostly_kept (const SlInclude *include)
{
  return include->rival != NULL && 2 * include->saving < include->self;
}

static const char *
name_rival (const SlBuildTables *tables, const SlInclude *include)
{
  /* Translators: it stands for a file's name in “so does %s”. */
  return *include->rival != '\0' ? sl_build_get_label (tables->build, include->rival)
                                 : _ ("a source file");
}

static void
fill_include (gpointer tables, gconstpointer data, SlValueList *values)
{
  const SlInclude *row = data;
  g_autofree char *text = describe (tables, row);

  sl_value_list_add_amount (values, row->self);
  sl_value_list_add_amount (values, row->total);
  sl_value_list_add_amount (values, row->saving);
  sl_value_list_add_amount (values, row->n_files);
  if (is_mostly_kept (row))
    /* Translators: as in “common.h includes regex (so does log.h)”. */
    sl_value_list_take_text (
        values, g_strdup_printf (_ ("%s (so does %s)"), text, name_rival (tables, row)));
  else
    sl_value_list_take_text (values, g_strdup (text));
  sl_value_list_take_text (values, g_steal_pointer (&text));
  add_name (values, row->includer);
  add_name (values, row->header);
  add_name (values, row->rival);
  add_name (values, row->file);
}

static void
fill_rival (gpointer tables, gconstpointer row, SlValueList *values)
{
  /* Translators: it stands under a row such as “common.h includes regex”. */
  sl_value_list_take_text (values, g_strdup_printf (_ ("so does %s"), name_rival (tables, row)));
}

static SlReportTable *
nest_rival (gpointer tables, gconstpointer row)
{
  static const SlReportColumn columns[] = { { NULL, N_ ("Include"), .type = SL_VALUE_TEXT } };
  static const SlTableKind kind = { NULL, N_ ("Include"), SL_COLUMNS (columns),
                                    .fill = fill_rival };
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (SlInclude));

  return is_mostly_kept (row) ? sl_report_table_new (&kind, ((SlBuildTables *) tables)->times,
                                                     g_array_append_vals (rows, row, 1),
                                                     g_atomic_rc_box_acquire (tables),
                                                     (GDestroyNotify) sl_build_tables_unref)
                              : NULL;
}

static void
locate_include (gpointer tables, gconstpointer row, SlTarget *target)
{
  *target = sl_build_tables_aim (tables, &((const SlInclude *) row)->longest);
}

static void
add_table (SlReport *report, SlBuildTables *tables, const SlTableKind *kind)
{
  sl_report_take_table (report, sl_report_table_new (kind, tables->times,
                                                     sl_build_get_includes (tables->build),
                                                     g_atomic_rc_box_acquire (tables),
                                                     (GDestroyNotify) sl_build_tables_unref));
}

static void
add_finding (SlReport *report, SlBuildTables *tables, const SlInclude *include)
{
  g_autofree char *text = describe (tables, include);
  g_autofree char *cost = g_strdup_printf (
      ngettext ("%s: %s in %s file.", "%s: %s in %s files.", include->n_files),
      sl_report_spell_name (report, text), sl_report_spell_time (report, include->total),
      sl_report_spell_count (report, include->n_files));
  SlTarget target = sl_build_tables_aim (tables, &include->longest);

  if (is_mostly_kept (include))
    sl_report_add_finding (report, SL_INCLUDES_TABLE, target,
                           /* Translators: the first %s is a sentence on what an include costs. */
                           _ ("%s So does %s, so dropping it here alone saves little. Precompile "
                              "it, or drop it everywhere."),
                           cost, sl_report_spell_name (report, name_rival (tables, include)));
  else
    sl_report_add_finding (report, SL_INCLUDES_TABLE, target,
                           /* Translators: the first %s is a sentence on what an include costs. */
                           _ ("%s Dropping this include saves up to %s, %s of the compile time."),
                           cost, sl_report_spell_time (report, include->saving),
                           sl_report_spell_share (report, include->saving,
                                                  sl_build_get_sums (tables->build)->compile));
}

/* Source files can hardly do without the project's own headers. NULL if nothing else saves @least.
 */
static const SlInclude *
find_greatest_saving (const GArray *includes, SlTimeSum least)
{
  const SlInclude *best = NULL;

  for (guint i = 1; i < includes->len; i++)
    {
      const SlInclude *include = &g_array_index (includes, SlInclude, i);

      if (include->saving > least && !is_mostly_kept (include) &&
          include->header != g_array_index (includes, SlInclude, 0).includer &&
          (include->includer != NULL || include->self == include->total))
        least = (best = include)->saving;
    }
  return best;
}

static void
add_findings (SlReport *report, SlBuildTables *tables)
{
  const GArray *includes = sl_build_get_includes (tables->build);
  SlTimeSum least = sl_build_get_sums (tables->build)->compile / LEAST_SHARE_DIVISOR;
  const SlInclude *first = &g_array_index (includes, SlInclude, 0);
  const SlInclude *next = find_greatest_saving (includes, least);

  /* What can be cut alone comes first. */
  if (next != NULL && is_mostly_kept (first))
    add_finding (report, tables, g_steal_pointer (&next));
  if (includes->len > 0 && first->self > least)
    add_finding (report, tables, first);
  if (next != NULL)
    add_finding (report, tables, next);
}

void
sl_report_add_includes (SlReport *report, SlBuildTables *tables)
{
  static const SlReportColumn columns[] = {
    /* Translators: a column: the time that an include costs. */
    { "self", N_ ("Cost"), .type = SL_VALUE_DURATION },
    { "total", N_ ("Total"), .type = SL_VALUE_DURATION },
    /* Translators: a column: the most time that dropping an include can save. */
    { "saving", N_ ("Saves up to"), .type = SL_VALUE_DURATION },
    { "files", N_ ("Files"), .type = SL_VALUE_COUNT },
    /* Translators: a column, with rows such as “common.h includes regex”. */
    { "name", N_ ("Include"), SL_VALUE_TEXT, .hidden_in = SL_ANYWHERE & ~SL_IN_WINDOW },
    { NULL, N_ ("Include"), SL_VALUE_TEXT, .hidden_in = SL_IN_WINDOW },
    { "includer", .type = SL_VALUE_TEXT },
    { "header", .type = SL_VALUE_TEXT },
    { "also_included_by", .type = SL_VALUE_TEXT },
    { "slowest_file", .type = SL_VALUE_TEXT },
  };
  const SlTableKind kind = {
    SL_INCLUDES_TABLE,
    N_ ("What to cut"),
    N_ ("The includes in your own files. Total also has your includes inside a header, and the "
        "saving leaves out what another include would still bring in."),
    SL_COLUMNS (columns),
    .fill = fill_include,
    .hidden_in = sl_build_get_includes (tables->build)->len == 0 ? SL_IN_WINDOW : 0,
    .order = "self",
    .locate = locate_include,
    .nest = nest_rival
  };

  add_findings (report, tables);
  add_table (report, tables, &kind);
}

static void
fill_measure (gpointer tables, gconstpointer data, SlValueList *values)
{
  const SlInclude *row = data;

  sl_value_list_take_text (values, describe (tables, row));
  add_name (values, row->includer);
  add_name (values, row->header);
  sl_value_list_add_amount (values, row->self);
  sl_value_list_add_amount (values, row->n_files);
}

void
sl_report_measure_includes (SlReport *report, SlBuildTables *tables)
{
  static const SlReportColumn columns[] = {
    { "name", N_ ("Include"), SL_VALUE_TEXT, SL_FOR_PROGRAMS, .role = SL_COMPARISON_LABEL },
    { "includer", NULL, SL_VALUE_TEXT, .role = SL_COMPARISON_KEY },
    { "header", NULL, SL_VALUE_TEXT, .role = SL_COMPARISON_KEY },
    { "self", N_ ("Cost"), SL_VALUE_DURATION, .role = SL_COMPARISON_FIGURE },
    { "files", N_ ("Files"), SL_VALUE_COUNT, .role = SL_COMPARISON_FIGURE },
  };
  static const SlTableKind kind = {
    SL_INCLUDES_TABLE,
    N_ ("Includes"),
    N_ ("Those in your own files, with the library headers that they bring in. A dash can also "
        "mean that another include gets to the header first."),
    SL_COLUMNS (columns),
    .fill = fill_measure,
    .order = "self"
  };

  add_table (report, tables, &kind);
}

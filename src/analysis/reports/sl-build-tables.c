#include "analysis/reports/sl-build-tables.h"

#include <glib/gi18n.h>

#include "analysis/sl-ranking.h"
#include "base/sl-strings.h"
#include "report/sl-figures.h"

typedef struct
{
  SlBuildTables *tables;
  SlSubject subject;
} Context;

SlBuildTables *
sl_build_tables_new (const SlRun *run)
{
  SlBuildTables *self = g_atomic_rc_box_new0 (SlBuildTables);

  self->times = sl_run_get_times (run);
  self->scope = run->scope;
  if (self->scope.lanes != NULL)
    g_hash_table_ref (self->scope.lanes);
  if (self->scope.items != NULL)
    sl_item_set_ref (self->scope.items);
  self->folder = run->trace == NULL ? sl_build_folder_ref (run->folder) : NULL;
  self->build = run->trace == NULL
                    ? sl_build_ref (run->folder->build)
                    : sl_build_new_for_trace (g_object_ref (run->trace), self->scope);
  return self;
}

static void
clear_tables (gpointer data)
{
  SlBuildTables *self = data;

  sl_build_unref (self->build);
  g_clear_pointer (&self->folder, sl_build_folder_unref);
  g_clear_pointer (&self->scope.lanes, g_hash_table_unref);
  g_clear_pointer (&self->scope.items, sl_item_set_unref);
  g_clear_object (&self->times.trace);
}

void
sl_build_tables_unref (SlBuildTables *self)
{
  g_atomic_rc_box_release_full (self, clear_tables);
}

gboolean
sl_build_tables_have_files (const SlBuildTables *self)
{
  return self->folder != NULL || sl_build_get_compiles (self->build)->len > 1;
}

static void
context_free (gpointer context)
{
  sl_build_tables_unref (((Context *) context)->tables);
  g_free (context);
}

static SlReportTable *
tabulate (SlBuildTables *self, const SlTableKind *kind, const GArray *rows, SlSubject subject)
{
  Context context = { g_atomic_rc_box_acquire (self), subject };

  return sl_report_table_new (kind, self->times, rows, g_memdup2 (&context, sizeof context),
                              context_free);
}

static SlBuildTables *
get_tables (gpointer context)
{
  return ((Context *) context)->tables;
}

static GFile *
get_file (const SlBuildTables *self, guint number)
{
  return self->folder != NULL ? g_array_index (self->folder->files, SlNamedFile, number).file
                              : NULL;
}

static void
fill_file (gpointer context, gconstpointer data, SlValueList *values)
{
  const SlCompile *row = data;
  const SlTimeSum times[] = { row->compile, row->frontend, row->backend, row->headers,
                              row->templates };

  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    sl_value_list_add_amount (values, times[i]);
  sl_value_list_add_text (values, row->name);
}

static void
locate_file (gpointer context, gconstpointer row, SlTarget *target)
{
  target->file = get_file (get_tables (context), ((const SlCompile *) row)->file);
}

SlReportTable *
sl_build_tabulate_files (SlBuildTables *self)
{
  static const SlReportColumn columns[] = {
    /* Translators: a column: the time that compiling a file took. */
    { "compile_time", N_ ("Compile"), .type = SL_VALUE_DURATION },
    { "frontend_time", N_ ("Frontend"), .type = SL_VALUE_DURATION },
    { "backend_time", N_ ("Backend"), .type = SL_VALUE_DURATION },
    { "header_time", N_ ("Headers"), .type = SL_VALUE_DURATION },
    { "template_time", N_ ("Templates"), .type = SL_VALUE_DURATION },
    { "name", N_ ("File"), .type = SL_VALUE_TEXT },
  };
  const SlTableKind kind = {
    "slowest_files",
    sl_build_tables_have_files (self) ? N_ ("Slowest files") : NULL,
    N_ ("The frontend parses and instantiates; the backend optimizes and writes machine code."),
    SL_COLUMNS (columns),
    .fill = fill_file,
    .order = "compile_time",
    .locate = locate_file
  };

  return tabulate (self, &kind, sl_build_get_compiles (self->build), 0);
}

static void
fill_file_as_lane (gpointer context, gconstpointer data, SlValueList *values)
{
  const SlCompile *row = data;

  sl_value_list_add_text (values, row->name);
  sl_value_list_add_amount (values, row->busy);
}

SlReportTable *
sl_build_tabulate_files_as_lanes (SlBuildTables *self)
{
  static const SlReportColumn columns[] = {
    { "name", .type = SL_VALUE_TEXT },
    { "busy", .type = SL_VALUE_DURATION },
  };
  static const SlTableKind kind = { "lanes", SL_COLUMNS (columns), .fill = fill_file_as_lane,
                                    .is_never_cut = TRUE };

  return tabulate (self, &kind, sl_build_get_compiles (self->build), 0);
}

static void
fill_occurrence (gpointer context, gconstpointer data, SlValueList *values)
{
  const SlOccurrence *row = data;

  sl_value_list_add_amount (values, row->range.end - row->range.start);
  sl_value_list_add_amount (values, row->self);
  sl_value_list_add_amount (values, row->range.start);
  sl_value_list_add_text (values, row->name);
  sl_value_list_add_text (values, sl_build_get_file_name (get_tables (context)->build, row->file));
}

SlTarget
sl_build_tables_aim (const SlBuildTables *self, const SlOccurrence *occurrence)
{
  return (SlTarget){ occurrence->range, occurrence->item,
                     .file = get_file (self, occurrence->file) };
}

static void
locate_occurrence (gpointer context, gconstpointer row, SlTarget *target)
{
  *target = sl_build_tables_aim (get_tables (context), row);
}

static SlReportTable *
tabulate_occurrences (SlBuildTables *self, SlTableKind kind, const GArray *rows)
{
#define OCCURRENCE_COLUMNS(file_title)                                                             \
  {                                                                                                \
    { "duration", N_ ("Duration"), .type = SL_VALUE_DURATION },                                    \
        { "self", N_ ("Self"), .type = SL_VALUE_DURATION }, { "start", .type = SL_VALUE_MOMENT },  \
        { "name", N_ ("Name"), .type = SL_VALUE_TEXT },                                            \
        { "file", (file_title), .type = SL_VALUE_TEXT },                                           \
  }
  static const SlReportColumn in_folder[] = OCCURRENCE_COLUMNS (N_ ("File"));
  static const SlReportColumn in_trace[] = OCCURRENCE_COLUMNS (NULL);

  kind.columns = sl_build_tables_have_files (self) ? in_folder : in_trace;
  kind.n_columns = G_N_ELEMENTS (in_folder);
  kind.fill = fill_occurrence;
  kind.order = "duration";
  kind.locate = locate_occurrence;
  return tabulate (self, &kind, rows, 0);
}

SlReportTable *
sl_build_tabulate_instantiations (SlBuildTables *self)
{
  const SlTableKind kind = { "slowest_instantiations", N_ ("Instantiations"),
                             .advice = N_ ("The slowest single ones."),
                             .hint = N_ ("Each leads to its place in the timeline."),
                             .hidden_in = SL_IN_TERMINAL };
  const GArray *rows = sl_build_get_slowest_instantiations (self->build);
  SlReportTable *table = tabulate_occurrences (self, kind, rows);

  sl_report_table_set_n_omitted (table,
                                 sl_build_get_sums (self->build)->template_count - rows->len);
  return table;
}

static GArray *
find_in_trace (const SlBuildTables *self, SlSubject subject, const SlBuildRow *row)
{
  g_autoptr (GArray) all =
      sl_build_find_occurrences (self->build, subject, row, 0, self->times.trace);
  g_auto (SlRanking) longest = { 0 };

  sl_ranking_init (&longest, sizeof (SlOccurrence), SL_BUILD_MAX_OCCURRENCES,
                   sl_occurrence_compare);
  for (guint i = 0; i < all->len; i++)
    {
      SlOccurrence *one = &g_array_index (all, SlOccurrence, i);
      const SlSpan *span = &sl_trace_get_spans (self->times.trace)[one->item];

      one->file = sl_build_find_file (self->build, self->times.trace, one->item);
      if (sl_span_reaches (span, self->scope.range) &&
          sl_scope_admits (self->scope, self->times.trace, one->item) &&
          sl_build_get_file_name (self->build, one->file) != NULL)
        sl_ranking_offer (&longest, one);
    }
  return g_array_ref (sl_ranking_settle (&longest));
}

static SlReportTable *
open_occurrences (gpointer data, gconstpointer record, SlJob *job)
{
  const Context *context = data;
  const SlBuildRow *row = record;
  SlBuildTables *self = context->tables;
  g_autoptr (GArray) found =
      self->folder != NULL
          ? sl_build_folder_find_occurrences (self->folder, context->subject, row, job)
          : find_in_trace (self, context->subject, row);
  SlReportTable *table;

  if (found == NULL)
    return NULL;
  table = tabulate_occurrences (self, (SlTableKind){ "occurrences", .title = N_ ("Occurrences") },
                                found);
  sl_report_table_set_n_omitted (table, row->cost.count - MIN (found->len, row->cost.count));
  return table;
}

static void
fill_chain (gpointer context, gconstpointer data, SlValueList *values)
{
  const SlChain *chain = *(const SlChain *const *) data;
  g_autofree const char **includers = sl_chain_dup_includers (chain);
  g_autofree char *count = sl_format_count (chain->count);
  g_autofree char *path = sl_chain_describe (chain, get_tables (context)->build);
  GString *through = g_string_new ("[");

  for (gsize i = 0; includers[i] != NULL; i++)
    sl_json_write_string (g_string_append (through, i > 0 ? ", " : ""), includers[i], -1);
  sl_value_list_add_amount (values, chain->count);
  sl_value_list_add_amount (values, chain->total);
  sl_value_list_take_text (values, g_string_free (g_string_append_c (through, ']'), FALSE));
  sl_value_list_take_text (values, g_strdup_printf ("%s× %s", count, path));
}

static SlReportTable *
nest_chains (gpointer context, gconstpointer header)
{
  static const SlReportColumn columns[] = {
    { "count", .type = SL_VALUE_COUNT },
    { "total", .type = SL_VALUE_DURATION },
    { "through", .type = SL_VALUE_JSON },
    { NULL, N_ ("Include chains"), .type = SL_VALUE_TEXT },
  };
  static const SlTableKind kind = { "chains", N_ ("Include chains"), SL_COLUMNS (columns),
                                    .fill = fill_chain };
  const GPtrArray *chains = sl_build_get_chains (get_tables (context)->build, header);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (SlChain *));

  return tabulate (get_tables (context), &kind,
                   g_array_append_vals (rows, chains->pdata, chains->len), 0);
}

static void
fill_cause (gpointer context, gconstpointer data, SlValueList *values)
{
  const SlBuildRow *row = data;
  g_autofree char *self = sl_time_format (get_tables (context)->times.axis, row->cost.self);
  g_autofree char *count = sl_format_count (row->cost.count);

  sl_value_list_add_amount (values, row->cost.self);
  sl_value_list_add_amount (values, row->cost.count);
  sl_value_list_add_text (values, row->name);
  /* Translators: a time, a count and a family of templates. */
  sl_value_list_take_text (
      values, g_strdup_printf (_ ("its slowest: %s in %s× %s"), self, count, row->name));
}

static SlReportTable *
nest_causes (gpointer context, gconstpointer root)
{
  static const SlReportColumn columns[] = {
    { "self", .type = SL_VALUE_DURATION },
    { "count", .type = SL_VALUE_COUNT },
    { "name", .type = SL_VALUE_TEXT },
    { NULL, N_ ("Name"), .type = SL_VALUE_TEXT },
  };
  static const SlTableKind kind = { "causes", N_ ("Name"), SL_COLUMNS (columns),
                                    .fill = fill_cause };
  g_autoptr (GArray) causes = sl_build_dup_causes (get_tables (context)->build, root);

  return causes != NULL ? tabulate (get_tables (context), &kind, causes, 0) : NULL;
}

static void
fill_cost (gpointer context, gconstpointer data, SlValueList *values)
{
  const SlBuildRow *row = data;

  sl_value_list_add_amount (values, row->cost.total);
  sl_value_list_add_amount (values, row->cost.self);
  sl_value_list_add_amount (values, row->cost.count);
  sl_value_list_add_amount (
      values, sl_mean (get_tables (context)->times.axis, row->cost.total, row->cost.count));
  sl_value_list_add_text (values, row->name);
}

static const SlReportColumn cost_columns[] = {
  { "total", N_ ("Total"), .type = SL_VALUE_DURATION },
  { "self", N_ ("Self"), .type = SL_VALUE_DURATION },
  { "count", N_ ("Count"), .type = SL_VALUE_COUNT },
  { "mean", N_ ("Mean"), .type = SL_VALUE_DURATION },
  { "name", N_ ("Name"), .type = SL_VALUE_TEXT },
};

SlReportTable *
sl_build_tabulate_subject (SlBuildTables *self, SlSubject subject)
{
  SlTableKind kind = { sl_subject_get_list_id (subject),
                       sl_subject_get_title (subject),
                       sl_subject_get_advice (subject),
                       SL_COLUMNS (cost_columns),
                       .fill = fill_cost,
                       .order = "total",
                       .hidden_in = subject == SL_SUBJECT_TEMPLATE ? SL_IN_TERMINAL : 0,
                       .open = open_occurrences };

  if (subject == SL_SUBJECT_HEADER || subject == SL_SUBJECT_ROOT)
    kind.nest = subject == SL_SUBJECT_HEADER ? nest_chains : nest_causes;
  return tabulate (self, &kind, sl_build_get_rows (self->build, subject), subject);
}

SlReportTable *
sl_build_tabulate_frequent_templates (SlBuildTables *self)
{
  const SlSubject subject = SL_SUBJECT_INSTANTIATION;
  const SlTableKind kind = { sl_subject_get_list_id (subject),
                             sl_subject_get_title (subject),
                             sl_subject_get_advice (subject),
                             SL_COLUMNS (cost_columns),
                             .fill = fill_cost,
                             .hidden_in = SL_IN_JSON,
                             .order = "count",
                             .open = open_occurrences };
  g_autoptr (GArray) rows = sl_build_dup_most_frequent (self->build, subject);

  return tabulate (self, &kind, rows, subject);
}

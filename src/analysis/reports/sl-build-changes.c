#include "analysis/reports/sl-build-changes.h"

#include <glib/gi18n.h>

#include "analysis/reports/sl-includes-report.h"
#include "report/sl-figures.h"

/* A change has a cause if it is this part of the build, and the cause is that part of it. */
#define NOISE_DIVISOR 50
#define CAUSE_DIVISOR 5

typedef struct
{
  SlReport *report;
  int sign;
  SlTimeSum size; /* that a cause must exceed */
  char *sentence;
} Search;

static void
fill_file (gpointer context, gconstpointer data, SlValueList *values)
{
  const SlFileChange *row = data;
  const char *status = row->is_absent[0] ? N_ ("added") : row->is_absent[1] ? N_ ("removed") : NULL;

  sl_value_list_add_amount (values, row->times[1] - row->times[0]);
  /* Translators: a file, and “added” or “removed”. */
  sl_value_list_take_text (values, status != NULL
                                       ? g_strdup_printf (_ ("%s (%s)"), row->name, _ (status))
                                       : g_strdup (row->name));
  sl_value_list_add_text (values, row->name);
  sl_value_list_add_text (values, status != NULL ? status : "both");
  for (guint side = 0; side < G_N_ELEMENTS (row->times); side++)
    *sl_value_list_add (values) = (SlValue){ row->times[side], .is_absent = row->is_absent[side] };
}

static void
clear_name (gpointer row)
{
  g_free ((char *) ((SlFileChange *) row)->name);
}

void
sl_report_add_file_changes (SlReport *comparison, const GArray *files)
{
  static const SlReportColumn columns[] = {
    { "change", N_ ("Change"), SL_VALUE_CHANGE, .hidden_in = SL_IN_JSON },
    { NULL, N_ ("File"), .type = SL_VALUE_TEXT },
    { "name", .type = SL_VALUE_TEXT },
    { "status", .type = SL_VALUE_TEXT },
    { "compile_time", N_ ("Compile"), SL_VALUE_DURATION, .role = SL_COMPARISON_BEFORE },
    { "compile_time", N_ ("Compile"), SL_VALUE_DURATION, .role = SL_COMPARISON_AFTER },
  };
  static const SlTableKind kind = { "files", N_ ("Files"), SL_COLUMNS (columns), .fill = fill_file,
                                    .order = "change" };
  g_autoptr (GArray) rows = g_array_copy ((GArray *) files);

  /* The table may outlive the report, which holds the names. */
  for (guint i = 0; i < rows->len; i++)
    g_array_index (rows, SlFileChange, i).name =
        g_strdup (g_array_index (rows, SlFileChange, i).name);
  g_array_set_clear_func (rows, clear_name);
  g_ptr_array_insert (comparison->tables, MIN (comparison->tables->len, 1),
                      sl_report_table_new (&kind, comparison->times, rows, NULL, NULL));
}

/* Takes @sentence. */
static void
offer (Search *self, SlTimeSum change, char *sentence)
{
  g_autofree char *loser = sentence;

  if (change * self->sign <= self->size)
    return;
  loser = self->sentence;
  self->sentence = sentence;
  self->size = change * self->sign;
}

/* Fills @values with the row that changes most in the direction of the whole. */
static SlReportTable *
find_leader (const Search *self, const char *id, SlValueList *values)
{
  SlReportTable *table = sl_report_find_table (self->report, id);

  for (guint row = 0; table != NULL && row < sl_report_table_get_length (table); row++)
    {
      sl_report_table_fill (table, row, values);
      if (values->values[0].amount * self->sign >= 0)
        return table;
    }
  return NULL;
}

static const SlValue *
get_value (SlReportTable *table, const SlValueList *values, const char *id)
{
  return &values->values[sl_report_table_find_column (table, id)];
}

/* An include that moves takes its cost along, so a header counts with its change over all
 * includers. Returns the row that changes most, of the header that does, or G_MAXUINT. */
static guint
find_leading_include (const Search *self, SlReportTable *table, SlTimeSum *net)
{
  g_autoptr (GHashTable) nets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_auto (SlValueList) values = { 0 };
  guint leader = G_MAXUINT;

  for (guint pass = 0; pass < 2; pass++)
    for (guint row = 0; row < sl_report_table_get_length (table); row++)
      {
        const char *header;
        SlTimeSum *sum;

        sl_report_table_fill (table, row, &values);
        header = get_value (table, &values, "header")->text;
        if ((sum = g_hash_table_lookup (nets, header)) == NULL)
          g_hash_table_insert (nets, g_strdup (header), sum = g_new0 (SlTimeSum, 1));
        if (pass == 0)
          *sum += values.values[0].amount * self->sign;
        else if (*sum > *net && values.values[0].amount * self->sign > 0)
          {
            *net = *sum;
            leader = row;
          }
      }
  return leader;
}

static char *
describe_include (const Search *self, SlReportTable *table, const SlValueList *values)
{
  const SlValue *files = get_value (table, values, "files");
  g_autofree char *change = sl_format_change (self->report->times.axis, values->values[0].amount);
  guint64 count = (guint64) files[!files[1].is_absent].amount;
  const char *format;

  if (files[0].is_absent)
    /* Translators: the first %s is such as “common.h includes regex”. */
    format = ngettext ("New: %s, %s in %s file.", "New: %s, %s in %s files.", count);
  else if (files[1].is_absent)
    format = ngettext ("Gone: %s, %s in %s file.", "Gone: %s, %s in %s files.", count);
  else
    format = ngettext ("The largest change: %s, %s in %s file.",
                       "The largest change: %s, %s in %s files.", count);
  return g_strdup_printf (
      format, sl_report_spell_name (self->report, get_value (table, values, "name")->text), change,
      sl_report_spell_count (self->report, count));
}

/* It may only have taken over what other includes cost, so it counts no more than all headers do.
 */
static void
offer_include (Search *self, SlTimeSum in_headers)
{
  SlReportTable *table = sl_report_find_table (self->report, SL_INCLUDES_TABLE);
  g_auto (SlValueList) values = { 0 };
  g_autofree char *whole = sl_format_change (self->report->times.axis, in_headers);
  g_autofree char *sentence = NULL;
  SlTimeSum net = 0;
  guint row = find_leading_include (self, table, &net);

  if (row == G_MAXUINT)
    return;
  sl_report_table_fill (table, row, &values);
  if (ABS (values.values[0].amount) > CAUSE_DIVISOR * net)
    return;
  sentence = describe_include (self, table, &values);
  offer (self, MIN (net, in_headers * self->sign) * self->sign,
         4 * ABS (values.values[0].amount) > 5 * ABS (in_headers)
             /* Translators: the first %s is a sentence on one include. */
             ? g_strdup_printf (
                   _ ("%s Part of that moved between includes; all headers together: %s."),
                   sentence, whole)
             : g_strdup (sentence));
}

/* A file or a phase holds the finer causes, so it must outweigh them clearly. */
static SlTimeSum
discount (SlTimeSum change)
{
  return change * 2 / 3;
}

static void
offer_row (Search *self, const char *id, const char *format, gboolean is_broad)
{
  g_auto (SlValueList) values = { 0 };
  SlReportTable *table = find_leader (self, id, &values);
  g_autofree char *change = sl_format_change (self->report->times.axis, values.values[0].amount);

  if (table != NULL)
    offer (self, is_broad ? discount (values.values[0].amount) : values.values[0].amount,
           g_strdup_printf (
               format,
               sl_report_spell_name (self->report, get_value (table, &values, "name")->text),
               change));
}

/* If files only changed their names, those that came make up for those that went. */
static void
offer_lone_files (Search *self, const GArray *files)
{
  SlTimeSum sum = 0;
  int count = 0;
  g_autofree char *change = NULL;

  for (guint i = 0; i < files->len; i++)
    {
      const SlFileChange *file = &g_array_index (files, SlFileChange, i);

      sum += file->is_absent[0] || file->is_absent[1] ? file->times[1] - file->times[0] : 0;
      count += file->is_absent[self->sign < 0] ? 1 : 0;
      count -= file->is_absent[self->sign > 0] ? 1 : 0;
    }
  if (count <= 0)
    return;
  change = sl_format_change (self->report->times.axis, sum);
  offer (self, sum,
         g_strdup_printf (self->sign > 0
                              ? ngettext ("There is %s file more, %s.",
                                          "There are %s files more, %s.", (gulong) count)
                              : ngettext ("There is %s file fewer, %s.",
                                          "There are %s files fewer, %s.", (gulong) count),
                          sl_report_spell_count (self->report, (guint64) count), change));
}

static SlCompile
convert_sums (SlBuild *build, SlAxis axis)
{
  const SlCompile *sums = sl_build_get_sums (build);
  SlAxis own = sl_build_get_axis (build);

  return (SlCompile){ .compile = sl_axis_convert (sums->compile, own, axis),
                      .backend = sl_axis_convert (sums->backend, own, axis),
                      .headers = sl_axis_convert (sums->headers, own, axis) };
}

char *
sl_build_change_dup_cause (SlReport *comparison,
                           const GArray *files,
                           SlBuild *before,
                           SlBuild *after)
{
  SlCompile old = convert_sums (before, comparison->times.axis);
  SlCompile new = convert_sums (after, comparison->times.axis);
  SlTimeSum change = new.compile - old.compile;
  Search search = { comparison, change > 0 ? 1 : -1, ABS (change) / CAUSE_DIVISOR, NULL };
  g_autofree char *in_backend =
      sl_format_change (comparison->times.axis, new.backend - old.backend);

  if (ABS (change) <= old.compile / NOISE_DIVISOR)
    return NULL;
  offer_include (&search, new.headers - old.headers);
  offer_row (&search, sl_subject_get_list_id (SL_SUBJECT_ROOT),
             _ ("The largest change: instantiating “%s”, %s."), FALSE);
  if (files != NULL)
    offer_lone_files (&search, files);
  offer_row (&search, "files", _ ("The largest change: compiling %s, %s."), TRUE);
  offer (
      &search, discount (new.backend - old.backend),
      g_strdup_printf (_ ("The largest change: optimizing and generating code, %s."), in_backend));
  return search.sentence;
}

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

static void
offer_include (Search *self)
{
  g_auto (SlValueList) values = { 0 };
  SlReportTable *table = find_leader (self, SL_INCLUDES_TABLE, &values);
  const SlValue *files = table != NULL ? get_value (table, &values, "files") : NULL;
  g_autofree char *change = sl_format_change (self->report->times.axis, values.values[0].amount);
  guint64 count;
  const char *format;

  if (table == NULL)
    return;
  count = (guint64) files[!files[1].is_absent].amount;
  if (files[0].is_absent)
    /* Translators: the first %s is such as “common.h includes regex”. */
    format = ngettext ("New: %s, %s in %s file.", "New: %s, %s in %s files.", count);
  else if (files[1].is_absent)
    format = ngettext ("Gone: %s, %s in %s file.", "Gone: %s, %s in %s files.", count);
  else
    format = ngettext ("The largest change: %s, %s in %s file.",
                       "The largest change: %s, %s in %s files.", count);
  offer (self, values.values[0].amount,
         g_strdup_printf (
             format, sl_report_spell_name (self->report, get_value (table, &values, "name")->text),
             change, sl_report_spell_count (self->report, count)));
}

static void
offer_row (Search *self, const char *id, const char *format)
{
  g_auto (SlValueList) values = { 0 };
  SlReportTable *table = find_leader (self, id, &values);
  g_autofree char *change = sl_format_change (self->report->times.axis, values.values[0].amount);

  if (table != NULL)
    offer (self, values.values[0].amount,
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

char *
sl_build_change_dup_cause (SlReport *comparison,
                           const GArray *files,
                           SlTimeSum before,
                           SlTimeSum after)
{
  Search search = { comparison, after > before ? 1 : -1, ABS (after - before) / CAUSE_DIVISOR,
                    NULL };

  if (ABS (after - before) <= before / NOISE_DIVISOR)
    return NULL;
  offer_include (&search);
  offer_row (&search, sl_subject_get_list_id (SL_SUBJECT_ROOT),
             _ ("The largest change: instantiating “%s”, %s."));
  if (files != NULL)
    offer_lone_files (&search, files);
  if (search.sentence == NULL)
    offer_row (&search, "files", _ ("The largest change: compiling %s, %s."));
  return search.sentence;
}

#include "report/sl-compare.h"

#include <glib/gi18n.h>

#include "base/sl-interner.h"
#include "base/sl-sort.h"

#define ABSENT G_MAXUINT

enum
{
  BEFORE,
  AFTER,
  N_SIDES,
};

typedef struct
{
  SlTimeSum change;
  const SlInterned *key;
  guint rows[N_SIDES];
} Match;

typedef struct
{
  SlReportTable *sides[N_SIDES];
  SlAxis axis;
  GArray *columns;
} Join;

static void
join_free (gpointer data)
{
  Join *self = data;

  g_object_unref (self->sides[BEFORE]);
  g_object_unref (self->sides[AFTER]);
  g_array_unref (self->columns);
  g_free (self);
}

static SlTimeSum
convert (const Join *self, guint side, guint column, SlTimeSum amount)
{
  SlReportTable *table = self->sides[side];

  return sl_report_table_get_kind (table)->columns[column].type == SL_VALUE_DURATION
             ? sl_axis_convert (amount, sl_report_table_get_times (table).axis, self->axis)
             : amount;
}

static void
add_figure (const Join *self, guint side, const SlValueList *row, guint column, SlValueList *out)
{
  SlValue *value = sl_value_list_add (out);

  *value = row->length > 0 ? row->values[column] : (SlValue){ .is_absent = TRUE };
  value->amount = convert (self, side, column, value->amount);
}

static gboolean
is_text (const SlReportColumn *column)
{
  return column->role == SL_COMPARISON_KEY || column->role == SL_COMPARISON_LABEL;
}

static void
fill_match (gpointer context, gconstpointer row, SlValueList *out)
{
  const Join *self = context;
  const Match *match = row;
  const SlTableKind *kind = sl_report_table_get_kind (self->sides[BEFORE]);
  g_auto (SlValueList) before = { 0 };
  g_auto (SlValueList) after = { 0 };

  if (match->rows[BEFORE] != ABSENT)
    sl_report_table_fill (self->sides[BEFORE], match->rows[BEFORE], &before);
  if (match->rows[AFTER] != ABSENT)
    sl_report_table_fill (self->sides[AFTER], match->rows[AFTER], &after);
  sl_value_list_add_amount (out, match->change);
  for (guint i = 0; i < kind->n_columns; i++)
    if (is_text (&kind->columns[i]))
      sl_value_list_take_text (out,
                               g_strdup ((after.length > 0 ? &after : &before)->values[i].text));
    else if (kind->columns[i].role == SL_COMPARISON_FIGURE)
      {
        add_figure (self, BEFORE, &before, i, out);
        add_figure (self, AFTER, &after, i, out);
      }
}

static GArray *
make_columns (SlReportTable *table)
{
  const SlTableKind *kind = sl_report_table_get_kind (table);
  gboolean is_count =
      kind->columns[sl_report_table_find_column (table, kind->order)].type == SL_VALUE_COUNT;
  SlReportColumn change = { "change", N_ ("Change"),
                            is_count ? SL_VALUE_COUNT_CHANGE : SL_VALUE_CHANGE,
                            .hidden_in = SL_IN_JSON };
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (SlReportColumn));

  g_array_append_val (columns, change);
  for (guint i = 0; i < kind->n_columns; i++)
    {
      SlReportColumn column = kind->columns[i];

      if (is_text (&column))
        g_array_append_val (columns, column);
      else if (column.role == SL_COMPARISON_FIGURE)
        for (column.role = SL_COMPARISON_BEFORE; column.role <= SL_COMPARISON_AFTER; column.role++)
          g_array_append_val (columns, column);
    }
  return columns;
}

/* @keys numbers the matches. */
static void
match_side (const Join *self, guint side, SlInterner *keys, GArray *matches, SlJob *job)
{
  SlReportTable *table = self->sides[side];
  const SlTableKind *kind = sl_report_table_get_kind (table);
  guint lead = sl_report_table_find_column (table, kind->order);
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (SlValueList) values = { 0 };

  for (guint row = 0; row < sl_report_table_get_length (table) && !sl_job_is_cancelled (job); row++)
    {
      const SlInterned *key;
      Match *match;

      sl_report_table_fill (table, row, &values);
      g_string_truncate (text, 0);
      for (guint i = 0; i < kind->n_columns; i++)
        if (kind->columns[i].role == SL_COMPARISON_KEY)
          g_string_append_c (g_string_append (text, values.values[i].text), '\0');
      key = sl_interner_add (keys, text->str, text->len);
      if (key->id == matches->len)
        g_array_append_vals (matches, &(Match){ 0, key, { ABSENT, ABSENT } }, 1);
      match = &g_array_index (matches, Match, key->id);
      match->rows[side] = row;
      match->change +=
          convert (self, side, lead, values.values[lead].amount) * (side == AFTER ? 1 : -1);
    }
}

static int
larger_change_first (gconstpointer a, gconstpointer b)
{
  const Match *one = a;
  const Match *other = b;
  int order = SL_COMPARE (ABS (other->change), ABS (one->change));

  return order != 0 ? order
                    : memcmp (one->key->bytes, other->key->bytes,
                              MIN (one->key->length, other->key->length));
}

static SlReportTable *
compare_tables (SlReportTable *before, SlReportTable *after, SlTimeContext times, SlJob *job)
{
  const SlTableKind *source = sl_report_table_get_kind (before);
  g_autoptr (GArray) matches = g_array_new (FALSE, FALSE, sizeof (Match));
  g_autoptr (SlInterner) keys = sl_interner_new ();
  Join *join = g_new (Join, 1);
  SlTableKind kind = { source->id,
                       source->title,
                       source->advice,
                       .fill = fill_match,
                       .hidden_in = source->hidden_in,
                       .order = "change" };

  *join =
      (Join){ { g_object_ref (before), g_object_ref (after) }, times.axis, make_columns (before) };
  kind.columns = &g_array_index (join->columns, SlReportColumn, 0);
  kind.n_columns = join->columns->len;
  match_side (join, BEFORE, keys, matches, job);
  match_side (join, AFTER, keys, matches, job);
  g_array_sort (matches, larger_change_first);
  kind.hidden_in |= matches->len == 0 ? SL_IN_WINDOW : 0;
  return sl_report_table_new (&kind, times, matches, join, join_free);
}

void
sl_report_compare (SlReport *comparison, const SlReport *before, const SlReport *after, SlJob *job)
{
  for (guint i = 0; i < before->tables->len; i++)
    {
      SlReportTable *table = before->tables->pdata[i];
      SlReportTable *other = sl_report_find_table (after, sl_report_table_get_kind (table)->id);

      if (other != NULL)
        sl_report_take_table (comparison, compare_tables (table, other, comparison->times, job));
    }
}

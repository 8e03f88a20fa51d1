#include "analysis/sl-key-figures.h"

#include <glib/gi18n.h>

#include "base/sl-sort.h"
#include "base/sl-strings.h"
#include "report/sl-figures.h"

#define MIN_REAL_PERCENT 2
#define MAX_SUBJECT_LENGTH 60

static const SlKeyFigure *
get_either (const SlFigureChange *self)
{
  return &self->sides[self->sides[0].id == NULL];
}

static SlTimeSum
get_change (const SlFigureChange *self)
{
  return self->sides[1].amount - self->sides[0].amount;
}

gboolean
sl_figure_change_is_comparable (const SlFigureChange *self)
{
  const SlKeyFigure *sides = self->sides;

  return sides[0].id != NULL && sides[1].id != NULL &&
         (sides[0].kind != SL_FIGURE_TOTAL || sides[0].count == sides[1].count);
}

gboolean
sl_figure_change_is_real (const SlFigureChange *self)
{
  const SlKeyFigure *sides = self->sides;

  return sl_figure_change_is_comparable (self) && get_change (self) != 0 &&
         ABS (get_change (self)) * 100 >= sides[0].amount * MIN_REAL_PERCENT;
}

/* What a call or a step typically takes says more than the totals that follow from it. */
static int
rate (const SlFigureChange *self)
{
  return sl_figure_change_is_real (self) ? 1 + (self->sides[0].kind == SL_FIGURE_TYPICAL) : 0;
}

static int
more_telling_first (gconstpointer a, gconstpointer b)
{
  int order = SL_COMPARE (rate (b), rate (a));

  return order != 0 ? order : SL_COMPARE (ABS (get_change (b)), ABS (get_change (a)));
}

GArray *
sl_key_figures_match (SlReport *comparison, const SlReport *before, const SlReport *after)
{
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *changes = g_array_new (FALSE, TRUE, sizeof (SlFigureChange));
  const SlReport *runs[] = { before, after };

  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < runs[side]->key_figures->len; i++)
      {
        SlKeyFigure figure = g_array_index (runs[side]->key_figures, SlKeyFigure, i);
        char *key = g_strconcat (figure.id, "\n", figure.subject, NULL);
        guint place;

        /* Namesakes pair up in their order. */
        while ((place = GPOINTER_TO_UINT (g_hash_table_lookup (places, key))) != 0 &&
               g_array_index (changes, SlFigureChange, place - 1).sides[side].id != NULL)
          {
            g_autofree char *taken = key;

            key = g_strconcat (taken, "\n", NULL);
          }
        if (place == 0)
          place = g_array_set_size (changes, changes->len + 1)->len;
        g_hash_table_insert (places, key, GUINT_TO_POINTER (place));
        figure.subject = g_string_chunk_insert (comparison->strings, figure.subject);
        figure.amount =
            sl_axis_convert (figure.amount, runs[side]->times.axis, comparison->times.axis);
        g_array_index (changes, SlFigureChange, place - 1).sides[side] = figure;
      }
  g_array_sort (changes, more_telling_first);
  return changes;
}

static char *
dup_title (const SlFigureChange *self)
{
  const SlKeyFigure *figure = get_either (self);
  g_autofree char *subject = sl_shorten (figure->subject, MAX_SUBJECT_LENGTH);

  return *subject != '\0' ? g_strdup_printf ("%s (%s)", _ (figure->title), subject)
                          : g_strdup (_ (figure->title));
}

char *
sl_figure_change_describe (const SlFigureChange *self, SlAxis axis)
{
  g_autofree char *title = dup_title (self);
  g_autofree char *before = sl_time_format (axis, self->sides[0].amount);
  g_autofree char *after = sl_time_format (axis, self->sides[1].amount);
  g_autofree char *growth = sl_format_growth (self->sides[0].amount, self->sides[1].amount);

  /* Translators: the title of a figure, two durations and a percentage. */
  return g_strdup_printf (_ ("%s: from %s to %s (%s)."), title, before, after, growth);
}

static void
fill_change (gpointer context, gconstpointer data, SlValueList *values)
{
  const SlFigureChange *row = data;

  sl_value_list_add_amount (values, get_change (row));
  sl_value_list_add_text (values, get_either (row)->id);
  sl_value_list_take_text (values, g_strdup (get_either (row)->subject));
  sl_value_list_take_text (values, dup_title (row));
  for (guint side = 0; side < 2; side++)
    *sl_value_list_add (values) =
        (SlValue){ row->sides[side].amount, .is_absent = row->sides[side].id == NULL };
  for (guint side = 0; side < 2; side++)
    *sl_value_list_add (values) =
        (SlValue){ row->sides[side].count, .is_absent = row->sides[side].count == 0 };
}

void
sl_report_add_figure_changes (SlReport *comparison, const GArray *changes)
{
  static const SlReportColumn columns[] = {
    { "change", N_ ("Change"), SL_VALUE_CHANGE, .hidden_in = SL_IN_JSON },
    { "metric", .type = SL_VALUE_TEXT },
    { "subject", .type = SL_VALUE_TEXT },
    { NULL, N_ ("Figure"), .type = SL_VALUE_TEXT },
    { "time", N_ ("Time"), SL_VALUE_DURATION, .role = SL_COMPARISON_BEFORE },
    { "time", N_ ("Time"), SL_VALUE_DURATION, .role = SL_COMPARISON_AFTER },
    { "count", N_ ("Count"), SL_VALUE_COUNT, .role = SL_COMPARISON_BEFORE },
    { "count", N_ ("Count"), SL_VALUE_COUNT, .role = SL_COMPARISON_AFTER },
  };
  static const SlTableKind kind = {
    "metrics",
    N_ ("Key figures"),
    N_ ("The count is of calls or steps. Where it differs, totals do not compare."),
    SL_COLUMNS (columns),
    .fill = fill_change,
    .is_never_cut = TRUE
  };
  g_autoptr (GArray) rows = g_array_copy ((GArray *) changes);
  GStringChunk *subjects;

  if (changes->len == 0)
    return;

  /* A table may outlive its report. */
  subjects = g_string_chunk_new (256);
  for (guint i = 0; i < 2 * rows->len; i++)
    {
      SlKeyFigure *figure = &g_array_index (rows, SlFigureChange, i / 2).sides[i % 2];

      figure->subject =
          figure->id != NULL ? g_string_chunk_insert (subjects, figure->subject) : NULL;
    }
  sl_report_take_table (comparison, sl_report_table_new (&kind, comparison->times, rows, subjects,
                                                         (GDestroyNotify) g_string_chunk_free));
}

#include "report/sl-row-filter.h"

#include "base/sl-sort.h"
#include "filter/sl-filter.h"
#include "model/sl-moments.h"

/* What a term with a field is compared with. */
typedef struct
{
  guint column;
  gint64 ticks;
  double number;
} Operand;

struct _SlRowFilter
{
  const SlTableKind *kind;
  SlTimeContext times;
  SlFilter *filter;
  Operand *operands;
};

static gboolean
is_time (SlValueType type)
{
  return type == SL_VALUE_DURATION || type == SL_VALUE_MOMENT || type == SL_VALUE_CHANGE;
}

static gboolean
read_operand (const SlRowFilter *self, const SlTerm *term, Operand *operand, GError **error)
{
  SlValueType type = self->kind->columns[operand->column].type;
  g_autofree char *digits =
      g_strndup (term->value, strlen (term->value) -
                                  (type == SL_VALUE_SHARE && g_str_has_suffix (term->value, "%")));
  SlTerm plain = *term;

  if (type == SL_VALUE_MOMENT && self->times.trace != NULL &&
      sl_trace_parse_time (self->times.trace, term->value, &operand->ticks, NULL))
    return TRUE;
  if (is_time (type))
    return sl_term_read_duration (term, self->times.axis, &operand->ticks, error);
  plain.number = sl_datum_parse (digits);
  operand->number = g_ascii_strtod (digits, NULL);
  return !sl_value_type_is_figure (type) || sl_value_type_is_datum (type) ||
         sl_term_check_number (&plain, error);
}

static char *
spell_field (const char *name)
{
  return g_strdelimit (g_ascii_strdown (name, -1), " ", '_');
}

SlRowFilter *
sl_row_filter_new (SlReportTable *table, const char *text, GError **error)
{
  g_autoptr (SlRowFilter) self = g_new0 (SlRowFilter, 1);
  g_autoptr (GPtrArray) fields = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  guint columns[2 * SL_MAX_COLUMNS] = { 0 };

  self->kind = sl_report_table_get_kind (table);
  self->times = sl_report_table_get_times (table);
  for (guint i = 0; i < self->kind->n_columns; i++)
    if (sl_report_column_is_shown (&self->kind->columns[i], SL_IN_WINDOW))
      {
        const SlReportColumn *column = &self->kind->columns[i];
        g_autofree char *title = sl_report_column_dup_title (column);

        columns[fields->len] = columns[fields->len + 1] = i;
        g_ptr_array_add (fields, spell_field (title));
        g_ptr_array_add (fields, spell_field (column->id != NULL ? column->id : title));
      }
  if ((self->filter = sl_filter_parse_for (text, (const char *const *) fields->pdata, error)) ==
      NULL)
    return NULL;
  self->operands = g_new0 (Operand, self->filter->terms->len);
  for (guint i = 0; i < self->filter->terms->len; i++)
    {
      const SlTerm *term = sl_filter_get_term (self->filter, i);
      guint place;

      if (term->field == NULL ||
          !g_ptr_array_find_with_equal_func (fields, term->field, g_str_equal, &place))
        continue;
      self->operands[i].column = columns[place];
      if (!read_operand (self, term, &self->operands[i], error))
        return NULL;
    }
  return g_steal_pointer (&self);
}

void
sl_row_filter_free (SlRowFilter *self)
{
  g_clear_pointer (&self->filter, sl_filter_unref);
  g_free (self->operands);
  g_free (self);
}

static gboolean
accepts_text (const SlRowFilter *self, const SlTerm *term, const SlValueList *row, guint column)
{
  const SlReportColumn *kind = &self->kind->columns[column];
  g_autofree char *text = sl_value_format (&row->values[column], kind->type, self->times);
  SlDatum datum = { row->values[column].datum.kind, .text = text };

  if (term->field != NULL && g_strcmp0 (kind->id, "category") == 0)
    return sl_term_accepts_categories (term, text);
  if (term->field == NULL || !sl_value_type_is_datum (kind->type))
    return sl_term_accepts_text (term, text);
  return sl_term_accepts_datum (term, sl_datum_is_number (datum) ? sl_datum_parse (text) : datum);
}

static gboolean
accepts_figure (const SlTerm *term, const Operand *operand, SlValueType type, const SlValue *value)
{
  double number = type == SL_VALUE_NUMBER ? value->number : (double) value->amount;

  if (type == SL_VALUE_SHARE)
    number = value->whole != 0 ? 100 * number / (double) value->whole : 0;
  return !value->is_absent &&
         sl_term_accepts_order (term, is_time (type) ? SL_COMPARE (value->amount, operand->ticks)
                                                     : SL_COMPARE (number, operand->number));
}

typedef struct
{
  const SlRowFilter *filter;
  const SlValueList *row;
} Candidate;

static gboolean
accepts_row (const SlTerm *term, guint index, gconstpointer data)
{
  const SlRowFilter *self = ((const Candidate *) data)->filter;
  const SlValueList *row = ((const Candidate *) data)->row;
  const SlReportColumn *columns = self->kind->columns;
  const Operand *operand = &self->operands[index];
  SlValueType type = columns[operand->column].type;

  if (term->field != NULL)
    return sl_value_type_is_figure (type) && !sl_value_type_is_datum (type)
               ? accepts_figure (term, operand, type, &row->values[operand->column])
               : accepts_text (self, term, row, operand->column);
  for (guint i = 0; i < row->length; i++)
    if (!sl_value_type_is_figure (columns[i].type) &&
        sl_report_column_is_shown (&columns[i], SL_IN_WINDOW) && accepts_text (self, term, row, i))
      return TRUE;
  return FALSE;
}

gboolean
sl_row_filter_passes (const SlRowFilter *self, const SlValueList *row)
{
  return sl_filter_passes (self->filter, accepts_row, &(Candidate){ self, row });
}

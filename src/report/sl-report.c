#include "report/sl-report.h"

#include <glib/gi18n.h>

#include "base/sl-strings.h"
#include "report/sl-figures.h"

#define MAX_NAME_LENGTH 60

SlReport *
sl_report_new (const char *title, SlTimeContext times)
{
  SlReport *self = g_atomic_rc_box_new0 (SlReport);

  self->times.axis = times.axis;
  g_set_object (&self->times.trace, times.trace);
  self->strings = g_string_chunk_new (256);
  self->title = g_string_chunk_insert (self->strings, title);
  self->findings = g_array_new (FALSE, FALSE, sizeof (SlReportFinding));
  self->key_figures = g_array_new (FALSE, FALSE, sizeof (SlKeyFigure));
  self->facts = g_array_new (FALSE, FALSE, sizeof (SlFact));
  self->tables = g_ptr_array_new_with_free_func (g_object_unref);
  return self;
}

SlReport *
sl_report_ref (SlReport *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_report (gpointer data)
{
  SlReport *self = data;

  g_ptr_array_unref (self->tables);
  g_array_unref (self->findings);
  g_array_unref (self->key_figures);
  g_array_unref (self->facts);
  g_string_chunk_free (self->strings);
  g_clear_object (&self->times.trace);
}

void
sl_report_unref (SlReport *self)
{
  g_atomic_rc_box_release_full (self, clear_report);
}

static const char *
take_string (SlReport *self, char *text)
{
  g_autofree char *owned = text;

  return g_string_chunk_insert (self->strings, owned);
}

void
sl_report_add_finding (SlReport *self, const char *table, SlTarget target, const char *format, ...)
{
  SlReportFinding finding = { .table = table, .target = target };
  va_list arguments;

  va_start (arguments, format);
  finding.text = take_string (self, g_strdup_vprintf (format, arguments));
  va_end (arguments);
  g_array_append_val (self->findings, finding);
}

void
sl_report_add_key_figure (SlReport *self, SlKeyFigure figure)
{
  figure.subject = g_string_chunk_insert (self->strings, figure.subject);
  g_array_append_val (self->key_figures, figure);
}

const char *
sl_report_spell_name (SlReport *self, const char *name)
{
  return g_strchomp ((char *) take_string (self, sl_shorten (name, MAX_NAME_LENGTH)));
}

const char *
sl_report_spell_time (SlReport *self, SlTimeSum duration)
{
  return take_string (self, sl_time_format (self->times.axis, duration));
}

const char *
sl_report_spell_share (SlReport *self, SlTimeSum part, SlTimeSum whole)
{
  return take_string (self, sl_format_share (part, whole));
}

const char *
sl_report_spell_count (SlReport *self, guint64 count)
{
  return take_string (self, sl_format_count (count));
}

void
sl_report_add_fact (SlReport *self, SlReportColumn column, SlValue value)
{
  if (value.text != NULL)
    value.text = g_string_chunk_insert (self->strings, value.text);
  g_array_append_vals (self->facts, &(SlFact){ column, value }, 1);
}

void
sl_report_add_amount (SlReport *self,
                      const char *id,
                      const char *title,
                      SlValueType type,
                      SlTimeSum amount)
{
  sl_report_add_fact (self, (SlReportColumn){ id, title, .type = type },
                      (SlValue){ .amount = amount });
}

void
sl_report_add_filter (SlReport *self, const char *filter)
{
  if (filter != NULL)
    sl_report_add_fact (self, (SlReportColumn){ "filter", N_ ("Filter"), .type = SL_VALUE_TEXT },
                        (SlValue){ .text = filter });
}

void
sl_report_take_table (SlReport *self, SlReportTable *table)
{
  g_ptr_array_add (self->tables, table);
}

const SlFact *
sl_report_find_fact (const SlReport *self, const char *id)
{
  for (guint i = 0; i < self->facts->len; i++)
    if (g_strcmp0 (g_array_index (self->facts, SlFact, i).column.id, id) == 0)
      return &g_array_index (self->facts, SlFact, i);
  return NULL;
}

SlReportTable *
sl_report_find_table (const SlReport *self, const char *id)
{
  for (guint i = 0; i < self->tables->len; i++)
    if (g_strcmp0 (sl_report_table_get_kind (self->tables->pdata[i])->id, id) == 0)
      return self->tables->pdata[i];
  return NULL;
}

char *
sl_fact_format (const SlFact *self, SlTimeContext times)
{
  g_autofree char *amount = NULL;
  g_autofree char *share = NULL;

  if (self->column.type != SL_VALUE_DURATION)
    return sl_value_format (&self->value, self->column.type, times);
  amount = sl_time_format (times.axis, self->value.amount);
  if (self->value.whole == 0)
    return g_steal_pointer (&amount);
  share = sl_format_share (self->value.amount, self->value.whole);
  return g_strdup_printf ("%s (%s)", amount, share);
}

#include "readers/tables/sl-mapping.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-strings.h"
#include "readers/tables/sl-column-names.h"

#define MAX_LISTED_COLUMNS 20
#define MAX_LISTED_CHARACTERS 40

const SlRow *
sl_table_head_get_header (const SlTableHead *head)
{
  const SlRow *first = sl_table_head_get (head, 0);

  return sl_row_count_times (first) == 0 || sl_column_names_rate (first, head->options) > 0 ? first
                                                                                            : NULL;
}

/* @wanted is a name, or a number from 1. */
static guint
find_column (const SlRow *header, const char *wanted)
{
  guint64 number;

  if (g_ascii_string_to_unsigned (wanted, 10, 1, SL_TABLE_MAX_COLUMNS, &number, NULL))
    return (guint) number - 1;
  return header != NULL ? sl_row_find (header, wanted) : SL_NO_COLUMN;
}

/* Rows may be wider than the first. */
static guint
count_columns (const SlTableHead *head)
{
  guint count = sl_table_head_get (head, 0)->n_cells;

  for (guint i = 1; i < head->rows->len; i++)
    count = MAX (count, sl_table_head_get (head, i)->width);
  return count;
}

gboolean
sl_mapping_uses (const SlMapping *self, guint column)
{
  for (SlRole role = 0; role < SL_N_ROLES; role++)
    if (self->columns[role] == column)
      return TRUE;
  return FALSE;
}

static gboolean
is_complete (const SlMapping *self)
{
  return sl_mapping_has (self, SL_ROLE_START) &&
         (sl_mapping_has (self, SL_ROLE_END) || sl_mapping_has (self, SL_ROLE_DURATION) ||
          sl_mapping_has (self, SL_ROLE_VALUE));
}

static gboolean
holds_times (const SlMapping *self, guint column, SlWrittenKind *kind)
{
  return sl_table_head_holds_times (self->head, self->header, column, kind);
}

static gboolean
is_empty (const SlTableHead *head, guint column)
{
  for (guint i = 1; i < head->rows->len; i++)
    if (sl_row_has (sl_table_head_get (head, i), column))
      return FALSE;
  return head->rows->len > 1;
}

/* An export has all its program's columns, and an empty one names no task. */
static void
propose_by_names (SlMapping *self, const SlFormat *format)
{
  g_autofree SlRow *filled = sl_row_copy (self->header);
  guint columns[SL_N_ROLES];

  format->propose_columns (self->header, self->columns);
  if (format != &sl_format_table)
    return;
  for (guint column = 0; column < MIN (filled->width, SL_MAX_STUDIED_COLUMNS); column++)
    if (is_empty (self->head, column))
      filled->cells[column].text.length = 0;
  format->propose_columns (filled, columns);
  for (SlRole role = 0; role < SL_ROLE_START; role++)
    if (columns[role] != SL_NO_COLUMN || role == SL_ROLE_COLOR)
      self->columns[role] = columns[role];
}

/* By the options if they name any column, and else by the names. */
static SlMapping
map (const SlTableHead *head, const SlFormat *format)
{
  SlMapping self = { head, .header = sl_table_head_get_header (head) };
  guint n_columns = count_columns (head);

  for (SlRole role = 0; role < SL_N_ROLES; role++)
    {
      const char *wanted = head->options->columns[role];

      self.columns[role] = wanted != NULL ? find_column (self.header, wanted) : SL_NO_COLUMN;
      if (wanted != NULL && self.columns[role] >= n_columns)
        {
          self.missing = self.missing != NULL ? self.missing : wanted;
          self.columns[role] = SL_NO_COLUMN;
        }
    }
  if (self.header != NULL && !sl_read_options_has_columns (head->options))
    propose_by_names (&self, format);
  return self;
}

/* The first column from @first on that has no role yet, and holds such times. With -1, it holds
 * none. */
static guint
find_free (const SlMapping *self, guint first, int wanted)
{
  SlWrittenKind kind;

  for (guint column = first;
       column < MIN (sl_table_head_get (self->head, 0)->width, SL_MAX_STUDIED_COLUMNS); column++)
    if (!sl_mapping_uses (self, column) &&
        (holds_times (self, column, &kind) ? (int) kind : -1) == wanted)
      return column;
  return SL_NO_COLUMN;
}

static gboolean
is_mostly_larger (const SlMapping *self, guint column)
{
  int balance = 0;

  for (guint i = 0; i < self->head->rows->len; i++)
    {
      const SlRow *row = sl_table_head_get (self->head, i);
      SlNumber one;
      SlNumber other;

      if (sl_number_read (&one, sl_row_get (row, column), self->head->mark) == SL_NUMBER_OK &&
          sl_number_read (&other, sl_row_get (row, self->columns[SL_ROLE_START]),
                          self->head->mark) == SL_NUMBER_OK)
        balance += g_ascii_strtod (one.text, NULL) >= g_ascii_strtod (other.text, NULL) ? 1 : -1;
    }
  return balance >= 0;
}

static void
guess_times (SlMapping *self)
{
  static const SlWrittenKind starts[] = { SL_WRITTEN_DATE, SL_WRITTEN_CLOCK, SL_WRITTEN_NONE };
  static const SlWrittenKind lengths[] = { SL_WRITTEN_LENGTH, SL_WRITTEN_CLOCK, SL_WRITTEN_NONE };
  guint *columns = self->columns;
  SlWrittenKind kind;
  guint next;

  for (gsize i = 0; i < G_N_ELEMENTS (starts) && !sl_mapping_has (self, SL_ROLE_START); i++)
    columns[SL_ROLE_START] = find_free (self, 0, (int) starts[i]);
  if (is_complete (self) || !holds_times (self, columns[SL_ROLE_START], &kind))
    return;
  next = find_free (self, columns[SL_ROLE_START], (int) kind);
  if (next != SL_NO_COLUMN && is_mostly_larger (self, next))
    columns[SL_ROLE_END] = next;
  for (gsize i = 0; i < G_N_ELEMENTS (lengths) && !is_complete (self); i++)
    columns[SL_ROLE_DURATION] = find_free (self, columns[SL_ROLE_START], (int) lengths[i]);
  if (!is_complete (self))
    columns[SL_ROLE_DURATION] = find_free (self, 0, SL_WRITTEN_NONE);
}

static gboolean
is_named (const SlMapping *self)
{
  return sl_mapping_has (self, SL_ROLE_NAME) || sl_mapping_has (self, SL_ROLE_LANE) ||
         sl_mapping_has (self, SL_ROLE_VALUE);
}

/* A column called "Completed" may hold yes and no. */
static gboolean
drop_what_holds_no_times (SlMapping *self)
{
  gboolean has_dropped = FALSE;
  SlWrittenKind kind;

  for (SlRole role = SL_ROLE_START; role <= SL_ROLE_DURATION && self->head->rows->len > 1; role++)
    if (sl_mapping_has (self, role) && !holds_times (self, self->columns[role], &kind))
      {
        self->columns[role] = SL_NO_COLUMN;
        has_dropped = TRUE;
      }
  return has_dropped;
}

SlMapping
sl_mapping_propose (const SlTableHead *head, const SlFormat *format)
{
  SlMapping self = map (head, format);
  SlMapping guess = self;
  gboolean is_open = !sl_read_options_has_columns (head->options) && format == &sl_format_table;

  if (is_open)
    drop_what_holds_no_times (&guess);
  if (!is_complete (&guess) || (is_open && !is_named (&guess)))
    {
      guess_times (&guess);
      if (!sl_mapping_has (&guess, SL_ROLE_NAME))
        guess.columns[SL_ROLE_NAME] = find_free (&guess, 0, -1);
    }
  self = is_complete (&guess) ? guess : self;
  self.times = sl_time_columns_study (head, self.header, self.columns);
  return self;
}

gboolean
sl_table_head_names_roles (const SlTableHead *head)
{
  SlMapping self = map (head, &sl_format_table);

  return is_complete (&self) && is_named (&self) && !drop_what_holds_no_times (&self);
}

static char *
list_first_row (const SlMapping *self)
{
  const SlRow *row = sl_table_head_get (self->head, 0);
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < MIN (row->width, MAX_LISTED_COLUMNS); i++)
    {
      g_autofree char *name = sl_row_dup (row, i);
      g_autofree char *shown = sl_shorten (name, MAX_LISTED_CHARACTERS);

      g_string_append_printf (list, "%s%u “%s”", i > 0 ? ", " : "", i + 1, shown);
    }
  return g_string_free (g_string_append (list, row->width > MAX_LISTED_COLUMNS ? ", …" : ""),
                        FALSE);
}

/* All that would have to be added to the command line to read it as proposed. */
static char *
spell_proposal (SlConversion *conversion, gboolean with_columns)
{
  SlMapping example = sl_mapping_propose (conversion->head, conversion->format);
  SlUnit unit = sl_time_columns_propose_unit (&example.times, conversion->head);
  SlDateOrder order = sl_time_columns_propose_order (&example.times, conversion->head);
  GString *text = g_string_new (NULL);

  if (!is_complete (&example))
    return g_string_free (g_string_assign (text, "--columns start=1,end=2 --unit us"), FALSE);
  for (SlRole role = 0; with_columns && role < SL_N_ROLES; role++)
    if (sl_mapping_has (&example, role))
      g_string_append_printf (text, "%s%s=%u", text->len > 0 ? "," : "--columns ",
                              sl_role_get_id (role), example.columns[role] + 1);
  if (unit != SL_UNIT_AUTO)
    g_string_append_printf (
        text, " --unit %s",
        sl_unit_get_id (conversion->unit != SL_UNIT_AUTO ? conversion->unit : unit));
  if (order != SL_DATE_ORDER_UNKNOWN && conversion->options->date_order == SL_DATE_ORDER_UNKNOWN)
    g_string_append_printf (text, " --date-order %s", sl_date_order_get_id (order));
  return g_strchug (g_string_free (text, FALSE));
}

static gboolean
ask_for_columns (const SlMapping *self, SlConversion *conversion, const char *reason)
{
  g_autofree char *columns = list_first_row (self);
  g_autofree char *example = spell_proposal (conversion, TRUE);

  sl_conversion_fail (
      conversion, SL_ERROR_AMBIGUOUS, 0,
      /* Translators: the first %s says what is wrong, and the last is some options. */
      _ ("%s\nIts columns are %s. Map them by name or number, such as: %s"), reason, columns,
      example);
  return FALSE;
}

static gboolean
ask_for_unit (SlConversion *conversion)
{
  g_autofree char *example = spell_proposal (conversion, FALSE);

  sl_conversion_fail (conversion, SL_ERROR_AMBIGUOUS, 0,
                      _ ("the unit of its times is not known, and a table needs both its columns "
                         "and its unit\nGive it as ns, us, ms, s, min, h, d "
                         "or cycles, such as: %s"),
                      example);
  return FALSE;
}

/* NULL if the names may stand without a word from the user. */
static char *
dup_doubt (SlConversion *conversion)
{
  const SlFormat *format = conversion->format;

  if (sl_read_options_has_columns (conversion->options) || conversion->options->format != NULL)
    return NULL;
  if (format != &sl_format_table)
    return g_strdup_printf (_ ("this looks like “%s”, whose columns and unit need confirming\nTo "
                               "accept them, use --format %s"),
                            _ (format->title), format->id);
  return sl_table_head_names_roles (conversion->head)
             ? NULL
             : g_strdup (_ ("this table needs its columns named"));
}

gboolean
sl_mapping_settle (SlMapping *self, SlConversion *conversion)
{
  g_autofree char *doubt = NULL;

  *self = map (conversion->head, conversion->format);
  doubt = self->missing != NULL
              ? g_strdup_printf (_ ("the table has no column “%s”"), self->missing)
              : dup_doubt (conversion);
  if (doubt != NULL)
    return ask_for_columns (self, conversion, doubt);
  if (!is_complete (self))
    return ask_for_columns (
        self, conversion,
        _ ("intervals need a start and an end or duration, and counters a time and a value"));
  self->times = sl_time_columns_study (self->head, self->header, self->columns);
  if (conversion->unit == SL_UNIT_AUTO &&
      sl_time_columns_propose_unit (&self->times, self->head) != SL_UNIT_AUTO)
    return ask_for_unit (conversion);
  return sl_time_columns_settle_units (&self->times, conversion);
}

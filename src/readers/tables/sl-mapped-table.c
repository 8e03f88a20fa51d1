#include "readers/tables/sl-mapped-table.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-strings.h"
#include "readers/tables/sl-cells.h"
#include "readers/tables/sl-column-names.h"

#define MAX_LISTED_COLUMNS 20
#define MAX_LISTED_CHARACTERS 40
#define MAX_WIDTHS_TRIED 10

typedef struct
{
  SlRow *header;
  guint columns[SL_N_ROLES];
  SlTableQuirks quirks;
  guint spare_width; /* of most rows, if that shows the header to be short; else 0 */

  /* Only while the table is read. */
  SlConversion *conversion;
  GString *lane;
} Mapping;

const SlRow *
sl_mapped_table_get_header (const SlTableHead *head)
{
  const SlRow *first = sl_table_head_get (head, 0);

  return sl_row_count_numbers (first) == 0 || sl_column_names_rate (first, head->options) > 0
             ? first
             : NULL;
}

guint
sl_mapped_table_find_column (const SlRow *header, const char *wanted)
{
  guint64 number;

  if (g_ascii_string_to_unsigned (wanted, 10, 1, SL_TABLE_MAX_COLUMNS, &number, NULL))
    return (guint) number - 1;
  return header != NULL ? sl_row_find (header, wanted) : SL_NO_COLUMN;
}

static gboolean
is_mapped (const Mapping *self, SlRole role)
{
  return self->columns[role] != SL_NO_COLUMN;
}

static gboolean
is_complete (const Mapping *self)
{
  return is_mapped (self, SL_ROLE_START) &&
         (is_mapped (self, SL_ROLE_END) || is_mapped (self, SL_ROLE_DURATION) ||
          is_mapped (self, SL_ROLE_VALUE));
}

static char *
list_first_row (const Mapping *self)
{
  const SlRow *row = sl_table_head_get (self->conversion->head, 0);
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

static gboolean
is_taken (const Mapping *self, guint column)
{
  for (SlRole role = 0; role < SL_N_ROLES; role++)
    if (self->columns[role] == column)
      return TRUE;
  return FALSE;
}

static gboolean
holds_numbers (const Mapping *self, guint column)
{
  const SlTableHead *head = self->conversion->head;

  for (guint i = self->header != NULL; i < head->rows->len; i++)
    if (sl_row_has (sl_table_head_get (head, i), column))
      return sl_number_is_valid (sl_row_get (sl_table_head_get (head, i), column));
  return FALSE;
}

static void
guess_column (Mapping *self, SlRole role, gboolean wants_numbers)
{
  guint width = sl_table_head_get (self->conversion->head, 0)->width;

  for (guint column = 0; column < width && !is_mapped (self, role); column++)
    if (!is_taken (self, column) && holds_numbers (self, column) == wants_numbers)
      self->columns[role] = column;
}

/* The mapping so far, completed from columns that the table has, for an example. */
static char *
spell_mapping (Mapping example)
{
  GString *text = g_string_new (NULL);

  if (!is_complete (&example))
    {
      guess_column (&example, SL_ROLE_START, TRUE);
      if (!is_complete (&example))
        guess_column (&example, SL_ROLE_END, TRUE);
      guess_column (&example, SL_ROLE_NAME, FALSE);
    }
  if (!is_complete (&example))
    return g_string_free (g_string_assign (text, "start=1,end=2"), FALSE);
  for (SlRole role = 0; role < SL_N_ROLES; role++)
    if (is_mapped (&example, role))
      g_string_append_printf (text, "%s%s=%u", text->len > 0 ? "," : "", sl_role_get_id (role),
                              example.columns[role] + 1);
  return g_string_free (text, FALSE);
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

static gboolean
ask_for_columns (const Mapping *self, const char *reason)
{
  g_autofree char *columns = list_first_row (self);
  g_autofree char *example = spell_mapping (*self);

  sl_conversion_fail (
      self->conversion, SL_ERROR_AMBIGUOUS, 0,
      /* Translators: the first %s says what is wrong. */
      _ ("%s\nIts columns are %s. Map them by name or number, such as: --columns %s --unit us"),
      reason, columns, example);
  return FALSE;
}

static gboolean
find_columns (Mapping *self)
{
  guint n_columns = count_columns (self->conversion->head);

  for (SlRole role = 0; role < SL_N_ROLES; role++)
    {
      const char *wanted = self->conversion->options->columns[role];
      guint column =
          wanted != NULL ? sl_mapped_table_find_column (self->header, wanted) : SL_NO_COLUMN;

      if (wanted != NULL && column >= n_columns)
        {
          g_autofree char *reason = g_strdup_printf (_ ("the table has no column “%s”"), wanted);

          return ask_for_columns (self, reason);
        }
      self->columns[role] = column;
    }
  return TRUE;
}

static gboolean
offer_proposal (const Mapping *self)
{
  const SlFormat *format = self->conversion->format;
  g_autofree char *reason = NULL;

  if (format->unit == SL_UNIT_AUTO)
    return ask_for_columns (self, _ ("this table needs its columns and its unit named"));
  reason = g_strdup_printf (_ ("this looks like “%s”, whose columns and unit need confirming\nTo "
                               "accept them, use --format %s"),
                            _ (format->title), format->id);
  return ask_for_columns (self, reason);
}

static gboolean
settle_mapping (Mapping *self)
{
  SlConversion *conversion = self->conversion;

  for (SlRole role = 0; role < SL_N_ROLES; role++)
    self->columns[role] = SL_NO_COLUMN;
  if (sl_read_options_has_columns (conversion->options))
    {
      if (!find_columns (self))
        return FALSE;
    }
  else
    {
      if (self->header != NULL)
        conversion->format->propose_columns (self->header, self->columns);
      if (conversion->options->format == NULL)
        return offer_proposal (self);
    }
  if (!is_complete (self))
    return ask_for_columns (
        self, _ ("intervals need a start and an end or duration, and counters a time and a value"));
  if (conversion->unit == SL_UNIT_AUTO)
    sl_conversion_fail (
        conversion, SL_ERROR_AMBIGUOUS, 0,
        _ ("the unit of its times is not known\nGive it with --unit ns, us, ms, s or cycles"));
  return conversion->error == NULL;
}

static SlSlice
get_cell (const Mapping *self, const SlRow *row, SlRole role)
{
  return sl_row_get (row, self->columns[role]);
}

static SlSlice
get_context (const Mapping *self, const SlRow *row)
{
  return sl_row_get (row, self->quirks.context_column);
}

static SlSlice
get_lane (const Mapping *self, const SlRow *row)
{
  SlSlice lane = get_cell (self, row, SL_ROLE_LANE);
  SlSlice context = get_context (self, row);

  if (context.length == 0)
    return lane;
  g_string_printf (self->lane, "%.*s (%.*s)", (int) lane.length, lane.data, (int) context.length,
                   context.data);
  return (SlSlice){ self->lane->str, self->lane->len };
}

static gboolean
check_not_total (const Mapping *self, const SlRow *row, gint64 start, gint64 end)
{
  gboolean lacks_name =
      is_mapped (self, SL_ROLE_NAME) && !sl_row_has (row, self->columns[SL_ROLE_NAME]);

  return sl_cells_check_not_total (self->conversion, row, lacks_name, (SlRange){ start, end });
}

/* A counter has no lane of its own, so the lane names whatever else is missing. */
static void
convert_sample (const Mapping *self, const SlRow *row)
{
  SlEmitter *emitter = self->conversion->emitter;
  SlEmittedSample sample = { row->offset, .name = get_cell (self, row, SL_ROLE_NAME),
                             .id = get_context (self, row) };
  SlSlice lane = get_cell (self, row, SL_ROLE_LANE);
  SlSlice process = get_cell (self, row, SL_ROLE_PROCESS);
  SlNumber value;

  if (sample.name.length == 0)
    sample.name = lane;
  else if (!is_mapped (self, SL_ROLE_PROCESS))
    process = lane;
  if (sample.name.length == 0 && self->header != NULL)
    sample.name = get_cell (self, self->header, SL_ROLE_VALUE);
  if (!sl_cells_read_time (self->conversion, row, self->columns[SL_ROLE_START], &sample.time) ||
      !check_not_total (self, row, sample.time, 0) ||
      !sl_cells_read_value (self->conversion, row, self->columns[SL_ROLE_VALUE], &value))
    return;
  sample.pid = sl_emitter_get_pid (emitter, process);
  sample.value = sl_number_get_value (value.text);
  sl_emitter_add_sample (emitter, &sample);
}

static gboolean
read_span (const Mapping *self, const SlRow *row, SlEmittedInterval *interval)
{
  const guint *columns = self->columns;
  gint64 duration;

  if (!sl_row_has (row, columns[SL_ROLE_DURATION]) || sl_row_has (row, columns[SL_ROLE_END]))
    return sl_cells_read_span (self->conversion, row, columns[SL_ROLE_START], columns[SL_ROLE_END],
                               interval);
  if (!sl_cells_read_time (self->conversion, row, columns[SL_ROLE_START], &interval->start) ||
      !sl_cells_read_time (self->conversion, row, columns[SL_ROLE_DURATION], &duration))
    return FALSE;
  return (duration >= 0 && !__builtin_add_overflow (interval->start, duration, &interval->end) &&
          interval->end != SL_OPEN_END) ||
         sl_conversion_warn (self->conversion, row->line, row->raw,
                             _ ("skipped an interval whose duration is negative or too large"));
}

static void
convert_interval (const Mapping *self, const SlRow *row)
{
  SlEmitter *emitter = self->conversion->emitter;
  SlEmittedInterval interval = { row->offset, .name = get_cell (self, row, SL_ROLE_NAME) };

  if (!read_span (self, row, &interval) ||
      !check_not_total (self, row, interval.start, interval.end))
    return;
  interval.pid = sl_emitter_get_pid (emitter, get_cell (self, row, SL_ROLE_PROCESS));
  interval.tid = sl_emitter_get_tid (emitter, interval.pid, get_lane (self, row));
  sl_emitter_add_interval (emitter, &interval);
}

/* A stray separator pushes the last number further right. If none is there, the times stand. */
static gboolean
may_be_shifted (const Mapping *self, const SlRow *row)
{
  guint last = 0;

  for (SlRole role = SL_ROLE_START; role < SL_N_ROLES; role++)
    if (is_mapped (self, role))
      last = MAX (last, self->columns[role]);
  for (guint column = last + 1; column < row->width; column++)
    if (sl_number_is_valid (sl_row_get (row, column)))
      return TRUE;
  return FALSE;
}

static gboolean
has_width (const SlRow *row, gconstpointer width)
{
  return row->width == *(const guint *) width;
}

/* Between commas, a further number in every row may as well be the decimals of the last one, unless
 * the user has mapped it. */
static guint
find_spare_width (const Mapping *self)
{
  const SlTableHead *head = self->conversion->head;

  for (guint i = 1; i < MIN (head->rows->len, MAX_WIDTHS_TRIED); i++)
    {
      guint width = sl_table_head_get (head, i)->width;

      if ((head->separator != ',' || is_taken (self, width - 1)) &&
          sl_table_head_test_most (head, 1, has_width, &width) &&
          !sl_table_head_test_most (head, 1, has_width, &self->header->width))
        return width;
    }
  return 0;
}

static gboolean
check_width (const Mapping *self, const SlRow *row)
{
  if (self->header == NULL || row->width <= self->header->n_cells)
    return TRUE;
  if (row->width != self->spare_width && may_be_shifted (self, row))
    return sl_cells_check_width (self->conversion, row, self->header);
  sl_conversion_note (self->conversion, row->line, row->raw,
                      _ ("this row has more cells than the header; read only the columns that are "
                         "named or mapped"));
  return TRUE;
}

static void
repair (const Mapping *self, SlRow *row, GString *buffer)
{
  if (self->quirks.repair != NULL)
    self->quirks.repair (row, &self->quirks, buffer);
}

static gboolean
is_sample (const Mapping *self, const SlRow *row)
{
  return is_mapped (self, SL_ROLE_VALUE) && !sl_row_has (row, self->columns[SL_ROLE_END]) &&
         !sl_row_has (row, self->columns[SL_ROLE_DURATION]);
}

static void
mapping_free (gpointer data)
{
  g_free (((Mapping *) data)->header);
  g_free (data);
}

void
sl_mapped_table_convert_with (SlConversion *conversion, const SlTableQuirks *quirks)
{
  g_autoptr (GString) lane = g_string_new (NULL);
  g_autoptr (GString) repaired = g_string_new (NULL);
  Mapping *self = g_new (Mapping, 1);
  SlRow *row;

  *self = (Mapping){ .quirks = *quirks, .conversion = conversion, .lane = lane };
  conversion->layout = (SlReaderData){ self, mapping_free };
  if (sl_mapped_table_get_header (conversion->head) != NULL)
    self->header = sl_conversion_take_header (conversion);
  if (!settle_mapping (self))
    return;
  self->spare_width = self->header != NULL ? find_spare_width (self) : 0;
  while ((row = sl_conversion_next_row (conversion)) != NULL)
    {
      repair (self, row, repaired);
      if (check_width (self, row))
        (is_sample (self, row) ? convert_sample : convert_interval) (self, row);
    }
}

void
sl_mapped_table_convert (SlConversion *conversion)
{
  sl_mapped_table_convert_with (conversion, &(SlTableQuirks){ .context_column = SL_NO_COLUMN });
}

static gboolean
is_argument (const Mapping *self, guint column)
{
  for (SlRole role = 0; role < SL_N_ROLES; role++)
    if (role != SL_ROLE_VALUE && self->columns[role] == column)
      return FALSE;
  return self->header != NULL && sl_row_has (self->header, column);
}

static void
visit_row (SlLookup *lookup, const SlTableHead *head, SlRow *row)
{
  const Mapping *self = lookup->part->layout.data;

  repair (self, row, lookup->scratch[0]);
  if (is_sample (self, row))
    sl_cells_give_value (lookup, head->mark, get_cell (self, row, SL_ROLE_VALUE));
  else
    for (guint column = 0; column < row->width; column++)
      if (is_argument (self, column))
        sl_cells_give_argument (lookup, head->mark, sl_row_get (self->header, column),
                                sl_row_get (row, column));
}

void
sl_mapped_table_visit_arguments (SlLookup *lookup)
{
  sl_conversion_visit_row (lookup, lookup->offset, visit_row);
}

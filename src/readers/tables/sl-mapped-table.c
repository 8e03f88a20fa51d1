#include "readers/tables/sl-mapped-table.h"

#include <glib/gi18n.h>

#include "readers/tables/sl-cells.h"
#include "readers/tables/sl-look-ahead.h"

#define MAX_WIDTHS_TRIED 10

/* They are saved and matched by --lanes, so they are the same in every language. */
#define TASKS "Tasks"
#define COUNTERS "Counters"
#define ALL_ROWS "All"
#define NO_NAME "–"

typedef struct
{
  SlRow *header;
  SlMapping map;
  SlTableQuirks quirks;
  guint spare_width; /* of most rows, if that shows the header to be short; else 0 */

  /* Only while the table is read. */
  SlConversion *conversion;
  GString *lane;
  gboolean names_lanes; /* it gives names to those that the table leaves without */
  gboolean lists_tasks;
  gboolean has_samples;
} Mapping;

static SlSlice
get_cell (const Mapping *self, const SlRow *row, SlRole role)
{
  return sl_row_get (row, self->map.columns[role]);
}

static SlSlice
get_context (const Mapping *self, const SlRow *row)
{
  return sl_row_get (row, self->quirks.context_column);
}

static SlSlice
get_lane (const Mapping *self, const SlRow *row)
{
  SlSlice lane = get_cell (self, row, self->lists_tasks ? SL_ROLE_NAME : SL_ROLE_LANE);
  SlSlice context = get_context (self, row);

  if (lane.length == 0 && self->names_lanes)
    return sl_slice_of (self->lists_tasks || sl_mapping_has (&self->map, SL_ROLE_LANE) ? NO_NAME
                                                                                       : ALL_ROWS);
  if (context.length == 0)
    return lane;
  g_string_printf (self->lane, "%.*s (%.*s)", (int) lane.length, lane.data, (int) context.length,
                   context.data);
  return (SlSlice){ self->lane->str, self->lane->len };
}

static SlEmittedId
get_pid (const Mapping *self, SlSlice process)
{
  if (process.length == 0 && self->names_lanes)
    process = sl_slice_of (sl_mapping_has (&self->map, SL_ROLE_PROCESS) ? NO_NAME
                           : sl_mapping_has (&self->map, SL_ROLE_VALUE) ? COUNTERS
                                                                        : TASKS);
  return sl_emitter_get_pid (self->conversion->emitter, process);
}

static gboolean
check_not_total (const Mapping *self, const SlRow *row, gint64 start, gint64 end)
{
  gboolean lacks_name = sl_mapping_has (&self->map, SL_ROLE_NAME) &&
                        !sl_row_has (row, self->map.columns[SL_ROLE_NAME]);

  return sl_cells_check_not_total (self->conversion, row, lacks_name, (SlRange){ start, end });
}

/* A counter has no lane of its own, so the lane names whatever else is missing. */
static void
convert_sample (Mapping *self, const SlRow *row)
{
  SlEmitter *emitter = self->conversion->emitter;
  SlEmittedSample sample = { row->offset, .name = get_cell (self, row, SL_ROLE_NAME),
                             .id = get_context (self, row) };
  SlSlice lane = get_cell (self, row, SL_ROLE_LANE);
  SlSlice process = get_cell (self, row, SL_ROLE_PROCESS);
  SlNumber value;

  if (sample.name.length == 0)
    sample.name = lane;
  else if (!sl_mapping_has (&self->map, SL_ROLE_PROCESS))
    process = lane;
  if (sample.name.length == 0 && self->header != NULL)
    sample.name = get_cell (self, self->header, SL_ROLE_VALUE);
  if (!sl_time_columns_read_start (&self->map.times, self->conversion, row, &sample.time) ||
      !check_not_total (self, row, sample.time, 0) ||
      !sl_cells_read_value (self->conversion, row, self->map.columns[SL_ROLE_VALUE], &value))
    return;
  self->has_samples = TRUE;
  sample.pid = get_pid (self, process);
  sample.value = sl_number_get_value (value.text);
  sl_emitter_add_sample (emitter, &sample);
}

static void
convert_interval (Mapping *self, const SlRow *row)
{
  SlEmitter *emitter = self->conversion->emitter;
  SlEmittedInterval interval = { row->offset, .name = get_cell (self, row, SL_ROLE_NAME) };

  interval.category = get_cell (self, row, SL_ROLE_COLOR);
  if (!sl_time_columns_read_start (&self->map.times, self->conversion, row, &interval.start) ||
      !sl_time_columns_read_end (&self->map.times, self->conversion, row, interval.start,
                                 &interval.end) ||
      !check_not_total (self, row, interval.start, interval.end))
    return;
  interval.pid = get_pid (self, get_cell (self, row, SL_ROLE_PROCESS));
  interval.tid = sl_emitter_get_tid (emitter, interval.pid, get_lane (self, row));
  sl_emitter_add_interval (emitter, &interval);
}

/* A stray separator pushes the last number further right. If none is there, the times stand. */
static gboolean
may_be_shifted (const Mapping *self, const SlRow *row)
{
  guint last = 0;

  for (SlRole role = SL_ROLE_START; role < SL_N_ROLES; role++)
    if (sl_mapping_has (&self->map, role))
      last = MAX (last, self->map.columns[role]);
  for (guint column = last + 1; column < row->width; column++)
    if (sl_number_is_valid (sl_row_get (row, column)) ||
        sl_written_time_read (sl_row_get (row, column), (SlWritingStyle){ 0 }).kind !=
            SL_WRITTEN_NONE)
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

      if ((head->separator != ',' || sl_mapping_uses (&self->map, width - 1)) &&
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
  return sl_mapping_has (&self->map, SL_ROLE_VALUE) &&
         !sl_row_has (row, self->map.columns[SL_ROLE_END]) &&
         !sl_row_has (row, self->map.columns[SL_ROLE_DURATION]);
}

static void
mapping_free (gpointer data)
{
  g_free (((Mapping *) data)->header);
  g_free (data);
}

static void
convert_row (Mapping *self, SlRow *row, GString *buffer)
{
  repair (self, row, buffer);
  if (check_width (self, row))
    (is_sample (self, row) ? convert_sample : convert_interval) (self, row);
}

static void
convert_first_rows (Mapping *self, GString *buffer)
{
  gboolean may_list_tasks = self->names_lanes && sl_mapping_has (&self->map, SL_ROLE_NAME) &&
                            !sl_mapping_has (&self->map, SL_ROLE_LANE);
  g_auto (SlLookAhead) ahead = sl_look_ahead_new (self->conversion, &self->map);

  if (may_list_tasks || sl_time_columns_have_dates (&self->map.times))
    self->lists_tasks = sl_look_ahead_run (&ahead) && may_list_tasks;
  for (guint i = 0; i < ahead.rows->len && sl_conversion_is_running (self->conversion); i++)
    convert_row (self, ahead.rows->pdata[i], buffer);
}

void
sl_mapped_table_convert_with (SlConversion *conversion, const SlTableQuirks *quirks)
{
  g_autoptr (GString) lane = g_string_new (NULL);
  g_autoptr (GString) repaired = g_string_new (NULL);
  Mapping *self = g_new (Mapping, 1);
  SlRow *row;

  *self = (Mapping){ .quirks = *quirks,
                     .conversion = conversion,
                     .lane = lane,
                     .names_lanes = conversion->format == &sl_format_table };
  conversion->layout = (SlReaderData){ self, mapping_free };
  sl_emitter_get_part (conversion->emitter)->is_mapped = TRUE;
  if (sl_table_head_get_header (conversion->head) != NULL)
    self->header = sl_conversion_take_header (conversion);
  if (!sl_mapping_settle (&self->map, conversion))
    return;
  self->spare_width = self->header != NULL ? find_spare_width (self) : 0;
  convert_first_rows (self, repaired);
  while ((row = sl_conversion_next_row (conversion)) != NULL)
    convert_row (self, row, repaired);
  sl_part_present (
      sl_emitter_get_part (conversion->emitter),
      (SlPresentation){ sl_time_columns_get_calendar (&self->map.times),
                        self->lists_tasks && !self->has_samples,
                        sl_mapping_has (&self->map, SL_ROLE_COLOR) && !self->has_samples });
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
    if (role != SL_ROLE_VALUE && role != SL_ROLE_COLOR && self->map.columns[role] == column)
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

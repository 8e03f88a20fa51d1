#include <glib/gi18n.h>

#include "readers/tables/sl-cells.h"

/* Each row is a hart. The columns N_tstart and N_tend are the times of region N, N_start and N_end
 * its cycles, and every other N_... one of its figures. */

typedef struct
{
  SlSlice name;
  guint first_column;
  guint start[2]; /* by SlAxis */
  guint end[2];
  GArray *columns;
} Region;

static void
region_free (gpointer data)
{
  g_array_unref (((Region *) data)->columns);
  g_free (data);
}

/* Splits "3_tstart". */
static gboolean
split_name (SlSlice name, SlSlice *region, SlSlice *figure)
{
  gsize digits = 0;

  while (digits < name.length && g_ascii_isdigit (name.data[digits]))
    digits++;
  if (digits == 0 || digits + 1 >= name.length ||
      (name.data[digits] != '_' && name.data[digits] != ' '))
    return FALSE;
  *region = (SlSlice){ name.data, digits };
  *figure = (SlSlice){ name.data + digits + 1, name.length - digits - 1 };
  return TRUE;
}

static void
add_column (Region *region, guint column, SlSlice figure)
{
  g_autofree char *name = sl_column_name_fold (figure);
  SlAxis axis = *name == 't' ? SL_AXIS_TIME : SL_AXIS_CYCLES;

  if (g_str_equal (name + (*name == 't'), "start"))
    region->start[axis] = column;
  else if (g_str_equal (name + (*name == 't'), "end"))
    region->end[axis] = column;
  g_array_append_val (region->columns, column);
}

static Region *
add_region (GPtrArray *regions, SlSlice name, guint column)
{
  Region *region = g_new (Region, 1);

  *region = (Region){ name,
                      column,
                      { SL_NO_COLUMN, SL_NO_COLUMN },
                      { SL_NO_COLUMN, SL_NO_COLUMN },
                      g_array_new (FALSE, FALSE, sizeof (guint)) };
  g_ptr_array_add (regions, region);
  return region;
}

static GPtrArray *
list_regions (const SlRow *header)
{
  GPtrArray *regions = g_ptr_array_new_with_free_func (region_free);
  g_autoptr (GHashTable) by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  SlSlice name;
  SlSlice figure;

  for (guint column = 0; column < header->width; column++)
    if (split_name (sl_row_get (header, column), &name, &figure))
      {
        char *key = g_strndup (name.data, name.length);
        Region *region = g_hash_table_lookup (by_name, key);

        if (region == NULL)
          region = add_region (regions, name, column);
        g_hash_table_replace (by_name, key, region);
        add_column (region, column, figure);
      }
  return regions;
}

static gboolean
has_columns (const GPtrArray *regions, SlAxis axis)
{
  for (guint i = 0; i < regions->len; i++)
    {
      const Region *region = regions->pdata[i];

      if (region->start[axis] != SL_NO_COLUMN && region->end[axis] != SL_NO_COLUMN)
        return TRUE;
    }
  return FALSE;
}

/* The hart's is the first column that belongs to no region. */
static guint
find_hart_column (const SlRow *header)
{
  SlSlice name;
  SlSlice figure;
  guint column = 0;

  while (split_name (sl_row_get (header, column), &name, &figure))
    column++;
  return column;
}

static gboolean
has_hart (const SlRow *row, gconstpointer column)
{
  return sl_cells_is_hart (row, *(const guint *) column);
}

static gboolean
starts_table (const SlTableHead *head)
{
  g_autoptr (GPtrArray) regions = list_regions (sl_table_head_get (head, 0));
  guint hart_column = find_hart_column (sl_table_head_get (head, 0));

  return (has_columns (regions, SL_AXIS_TIME) || has_columns (regions, SL_AXIS_CYCLES)) &&
         (head->rows->len == 1 || head->options->format == &sl_format_snitch_perf ||
          sl_table_head_test_most (head, 1, has_hart, &hart_column));
}

/* An event's offset is that of its row plus the number of its region. */
typedef struct
{
  SlConversion *conversion; /* only while the table is read */
  SlRow *header;
  GPtrArray *regions;
  SlAxis axis;          /* which of the columns are read */
  SlVector row_offsets; /* guint64 */
} Perf;

static void
perf_free (gpointer data)
{
  Perf *self = data;

  g_free (self->header);
  g_ptr_array_unref (self->regions);
  sl_vector_clear (&self->row_offsets);
  g_free (self);
}

/* A short row costs nothing for the regions beyond its end. */
static const Region *
get_region (const Perf *self, const SlRow *row, guint index)
{
  const Region *region = index < self->regions->len ? self->regions->pdata[index] : NULL;

  return region != NULL && region->first_column < row->width ? region : NULL;
}

static void
convert_row (Perf *self, const SlRow *row, guint hart_column)
{
  SlEmittedInterval interval = { 0 };
  guint64 n_before = sl_emitter_get_count (self->conversion->emitter);
  const Region *region;

  if (!sl_cells_check_width (self->conversion, row, self->header) ||
      !sl_cells_read_hart (self->conversion, row, hart_column, &interval.tid))
    return;
  for (guint i = 0; (region = get_region (self, row, i)) != NULL; i++)
    {
      guint start = region->start[self->axis];
      guint end = region->end[self->axis];

      interval.offset = row->offset + i;
      interval.name = region->name;
      if ((sl_row_has (row, start) || sl_row_has (row, end)) &&
          sl_cells_read_span (self->conversion, row, start, end, &interval))
        sl_cells_add_region (self->conversion, &interval);
    }
  if (sl_emitter_get_count (self->conversion->emitter) > n_before)
    *sl_vector_push (&self->row_offsets, guint64) = row->offset;
}

static gboolean
is_nonzero (SlSlice text)
{
  SlNumber number;

  return sl_number_read (&number, text, SL_MARK_POINT) == SL_NUMBER_OK &&
         g_ascii_strtod (number.text, NULL) != 0;
}

static gboolean
has_time (const Perf *self, const SlRow *row)
{
  const Region *region;

  for (guint i = 0; (region = get_region (self, row, i)) != NULL; i++)
    if (is_nonzero (sl_row_get (row, region->start[SL_AXIS_TIME])) ||
        is_nonzero (sl_row_get (row, region->end[SL_AXIS_TIME])))
      return TRUE;
  return FALSE;
}

/* Some simulators write 0 for every time. Rows wait in @held until one shows otherwise. */
static gboolean
find_time (const Perf *self, GPtrArray *held)
{
  SlConversion *conversion = self->conversion;
  guint64 size = 0;
  const SlRow *row;

  while ((row = sl_conversion_next_row (conversion)) != NULL)
    {
      g_ptr_array_add (held, sl_row_copy (row));
      if (has_time (self, row))
        return TRUE;
      size += sizeof (SlRow) + row->n_cells * sizeof (SlCell) + 2 * row->raw.length;
      sl_conversion_hold (conversion, size);
    }
  return FALSE;
}

static void
convert (SlConversion *conversion)
{
  SlRow *header = sl_conversion_take_header (conversion);
  g_autoptr (GPtrArray) held = g_ptr_array_new_with_free_func (g_free);
  guint hart_column;
  const SlRow *row;
  Perf *self;

  if (header == NULL)
    return;
  self = g_new (Perf, 1);
  *self = (Perf){ conversion, header, list_regions (header), .axis = SL_AXIS_TIME };
  conversion->layout = (SlReaderData){ self, perf_free };
  if (has_columns (self->regions, SL_AXIS_CYCLES) &&
      (conversion->unit == SL_UNIT_CYCLES || !find_time (self, held)))
    self->axis = SL_AXIS_CYCLES;
  if (self->axis == SL_AXIS_CYCLES && !conversion->is_unit_chosen)
    conversion->unit = SL_UNIT_CYCLES;

  hart_column = find_hart_column (header);
  for (guint i = 0; i < held->len && sl_conversion_is_running (conversion); i++)
    convert_row (self, held->pdata[i], hart_column);
  while ((row = sl_conversion_next_row (conversion)) != NULL)
    convert_row (self, row, hart_column);
}

static guint64
find_row (const SlLookup *lookup)
{
  const SlVector *offsets = &((const Perf *) lookup->part->layout.data)->row_offsets;
  gsize low = 0;

  for (gsize high = offsets->len; high - low > 1;)
    {
      gsize middle = low + (high - low) / 2;

      *(sl_vector_at (offsets, guint64, middle) <= lookup->offset ? &low : &high) = middle;
    }
  return sl_vector_at (offsets, guint64, low);
}

static void
visit_row (SlLookup *lookup, const SlTableHead *head, SlRow *row)
{
  const Perf *self = lookup->part->layout.data;
  const Region *region = self->regions->pdata[lookup->offset - find_row (lookup)];

  for (guint i = 0; i < region->columns->len; i++)
    {
      guint column = g_array_index (region->columns, guint, i);
      SlSlice name;
      SlSlice figure;

      if (column != region->start[self->axis] && column != region->end[self->axis] &&
          split_name (sl_row_get (self->header, column), &name, &figure))
        sl_cells_give_argument (lookup, head->mark, figure, sl_row_get (row, column));
    }
}

static void
visit_arguments (SlLookup *lookup)
{
  sl_conversion_visit_row (lookup, find_row (lookup), visit_row);
}

const SlFormat sl_format_snitch_perf = {
  .id = "snitch-perf",
  .title = N_ ("Snitch Performance Table"),
  .description =
      N_ ("A row for each hart, with the columns N_tstart and N_tend for each region N."),
  .unit = SL_UNIT_NS,
  .starts_table = starts_table,
  .convert = convert,
  .visit_arguments = visit_arguments,
};

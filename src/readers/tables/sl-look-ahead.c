#include "readers/tables/sl-look-ahead.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"

#define ENOUGH_ROWS 1000
#define MAX_TASKS 200

SlLookAhead
sl_look_ahead_new (SlConversion *conversion, SlMapping *mapping)
{
  return (SlLookAhead){ conversion, mapping, .rows = g_ptr_array_new_with_free_func (g_free) };
}

void
sl_look_ahead_clear (SlLookAhead *self)
{
  g_ptr_array_unref (self->rows);
}

/* Dates in columns that are not mapped have their say too. */
static void
count_votes (SlLookAhead *self, const SlRow *row)
{
  const SlTimeColumns *times = &self->mapping->times;

  for (guint column = 0; column < row->width; column++)
    {
      SlWrittenTime time = sl_written_time_read (sl_row_get (row, column), (SlWritingStyle){ 0 });

      self->votes[time.shown_order] += time.kind == SL_WRITTEN_DATE;
      if (time.needs_order && self->doubtful_row == NULL &&
          (column == times->start.column || column == times->end.column))
        {
          self->doubtful_row = row;
          self->doubtful_column = column;
        }
    }
}

static SlDateOrder
find_majority (const SlLookAhead *self)
{
  if (self->votes[SL_DATE_ORDER_DMY] == self->votes[SL_DATE_ORDER_MDY])
    return SL_DATE_ORDER_UNKNOWN;
  return self->votes[SL_DATE_ORDER_DMY] > self->votes[SL_DATE_ORDER_MDY] ? SL_DATE_ORDER_DMY
                                                                         : SL_DATE_ORDER_MDY;
}

static gboolean
is_in_doubt (const SlLookAhead *self)
{
  return self->doubtful_row != NULL && self->mapping->times.style.order == SL_DATE_ORDER_UNKNOWN &&
         find_majority (self) == SL_DATE_ORDER_UNKNOWN;
}

static void
settle_order (SlLookAhead *self)
{
  SlDateOrder *order = &self->mapping->times.style.order;
  SlDateOrder shown = find_majority (self);

  if (is_in_doubt (self))
    sl_conversion_ask_for_date_order (self->conversion, self->doubtful_row->line,
                                      sl_row_get (self->doubtful_row, self->doubtful_column));
  else if (*order == SL_DATE_ORDER_UNKNOWN)
    *order = shown;
  else if (shown != SL_DATE_ORDER_UNKNOWN && self->votes[*order] == 0 && self->votes[shown] > 1)
    sl_conversion_fail (
        self->conversion, SL_ERROR_AMBIGUOUS, 0,
        _ ("its dates have their day and month in the other order\nUse --date-order %s"),
        sl_date_order_get_id (shown));
}

static gboolean
has_few_tasks (const SlLookAhead *self)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->rows->len; i++)
    g_hash_table_add (names,
                      sl_row_dup (self->rows->pdata[i], self->mapping->columns[SL_ROLE_NAME]));
  return g_hash_table_size (names) <= MAX_TASKS;
}

gboolean
sl_look_ahead_run (SlLookAhead *self)
{
  const SlRow *row = NULL;

  while ((self->rows->len <= ENOUGH_ROWS || is_in_doubt (self)) &&
         (row = sl_conversion_next_row (self->conversion)) != NULL)
    {
      self->memory += sizeof *row + row->n_cells * sizeof (SlCell) + 2 * row->raw.length;
      g_ptr_array_add (self->rows, sl_row_copy (row));
      if (!sl_conversion_hold (self->conversion, self->memory))
        return FALSE;
      if (sl_time_columns_have_dates (&self->mapping->times))
        count_votes (self, self->rows->pdata[self->rows->len - 1]);
    }
  settle_order (self);
  return self->rows->len <= ENOUGH_ROWS && has_few_tasks (self);
}

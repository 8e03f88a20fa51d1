#include "readers/tables/sl-row.h"

#include <string.h>

#include "model/sl-written-time.h"
#include "readers/tables/sl-number.h"

static SlSlice
copy_slice (SlSlice slice, char **space)
{
  SlSlice copy = { memcpy (*space, slice.data, slice.length), slice.length };

  *space += slice.length;
  return copy;
}

SlRow *
sl_row_copy (const SlRow *row)
{
  gsize size = sizeof (SlRow) + row->n_cells * sizeof (SlCell) + row->raw.length;
  SlRow *copy;
  char *space;

  for (guint i = 0; i < row->n_cells; i++)
    size += row->cells[i].text.length;
  copy = g_malloc (size);
  *copy = *row;
  copy->cells = (SlCell *) (copy + 1);
  space = (char *) (copy->cells + row->n_cells);
  copy->raw = copy_slice (row->raw, &space);
  for (guint i = 0; i < row->n_cells; i++)
    {
      SlSlice raw = row->cells[i].raw;

      raw.data = copy->raw.data + (raw.data - row->raw.data);
      copy->cells[i] = (SlCell){ copy_slice (row->cells[i].text, &space), raw };
    }
  return copy;
}

char *
sl_row_dup (const SlRow *row, guint column)
{
  SlSlice text = sl_row_get (row, column);

  return g_strndup (text.data, text.length);
}

guint
sl_row_count_filled (const SlRow *row)
{
  guint count = 0;

  for (guint i = 0; i < row->width; i++)
    count += sl_row_has (row, i);
  return count;
}

guint
sl_row_count_numbers (const SlRow *row)
{
  guint count = 0;

  for (guint i = 0; i < row->width; i++)
    count += sl_number_is_valid (sl_row_get (row, i));
  return count;
}

guint
sl_row_count_times (const SlRow *row)
{
  guint count = 0;

  for (guint i = 0; i < row->width; i++)
    count +=
        sl_number_is_valid (sl_row_get (row, i)) ||
        sl_written_time_read (sl_row_get (row, i), (SlWritingStyle){ 0 }).kind != SL_WRITTEN_NONE;
  return count;
}

gboolean
sl_row_has_space_before (const SlRow *row, guint column)
{
  const char *start = row->cells[column].raw.data;

  return start > row->raw.data && start[-1] == ' ';
}

gboolean
sl_row_looks_like_data (const SlRow *row)
{
  return sl_row_count_times (row) >= 2 && sl_row_count_filled (row) >= 3;
}

char *
sl_column_name_fold (SlSlice name)
{
  char *folded = g_utf8_casefold (name.data, (gssize) name.length);
  char *out = folded;

  for (const char *p = folded; *p != '\0'; p++)
    if (*p != ' ' && *p != '_' && *p != '-')
      *out++ = *p;
  *out = '\0';
  return folded;
}

guint
sl_row_find (const SlRow *header, const char *name)
{
  g_autofree char *wanted = sl_column_name_fold ((SlSlice){ name, strlen (name) });

  for (guint i = 0; i < header->width; i++)
    if (sl_slice_equal (sl_row_get (header, i), name))
      return i;
  for (guint i = 0; i < header->width; i++)
    {
      g_autofree char *folded = sl_column_name_fold (sl_row_get (header, i));

      if (*folded != '\0' && g_str_equal (folded, wanted))
        return i;
    }
  return SL_NO_COLUMN;
}

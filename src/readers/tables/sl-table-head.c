#include "readers/tables/sl-table-head.h"

#include "base/sl-error.h"
#include "readers/tables/sl-table-reader.h"

#define MAX_TITLE_ROWS 50
#define MAX_TESTED_ROWS 50
#define ROWS_PER_HEAD 4
#define SEPARATOR_LINE "sep="

/* The separator is not known yet, so every quote counts. */
static gsize
measure_longest_row (SlSlice text)
{
  gboolean is_quoted = FALSE;
  gsize longest = 0;
  gsize start = 0;

  for (gsize i = 0; i < text.length; i++)
    if (text.data[i] == '"')
      is_quoted = !is_quoted;
    else if ((text.data[i] == '\n' || text.data[i] == '\r') &&
             (!is_quoted || i - start > SL_TABLE_MAX_QUOTED_SIZE))
      {
        longest = MAX (longest, i - start);
        start = i;
        is_quoted = FALSE;
      }
  return MAX (longest, text.length - start);
}

gboolean
sl_table_head_widen (SlInput *input, GError **error)
{
  while (!sl_input_head_is_all (input))
    {
      SlSlice head = sl_input_get_head (input);
      gsize longest = measure_longest_row (head);

      if (longest * ROWS_PER_HEAD <= head.length || longest > SL_TABLE_MAX_ROW_SIZE)
        break;
      if (!sl_input_widen_head (input, 2 * head.length, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
sl_table_head_check_limits (SlInput *input, const char *separators, GError **error)
{
  SlSlice text = sl_input_get_head (input);
  g_autoptr (GError) excess = NULL;

  for (; *separators != '\0' && excess == NULL; separators++)
    if (text.length > SL_TABLE_MAX_COLUMNS && memchr (text.data, *separators, text.length) != NULL)
      {
        g_autoptr (SlTableReader) reader = sl_table_reader_new_for_text (text, *separators);

        for (guint i = 0; i <= MAX_TITLE_ROWS && sl_table_reader_next (reader, &excess) != NULL;)
          i++;
      }
  if (excess != NULL)
    g_set_error (error, SL_ERROR, SL_ERROR_INVALID, "%s%s", sl_input_get_name (input),
                 excess->message);
  return excess == NULL;
}

static GPtrArray *
split_rows (SlSlice text, char separator)
{
  g_autoptr (SlTableReader) reader = sl_table_reader_new_for_text (text, separator);
  GPtrArray *rows = g_ptr_array_new_with_free_func (g_free);
  gsize size = 0;
  const SlRow *row;

  while ((size < SL_INPUT_HEAD_SIZE || rows->len <= MAX_TITLE_ROWS + MAX_TESTED_ROWS) &&
         (row = sl_table_reader_next (reader, NULL)) != NULL)
    {
      g_ptr_array_add (rows, sl_row_copy (row));
      size += row->raw.length;
    }
  return rows;
}

static SlDecimalMark
find_mark (const SlTableHead *self)
{
  gboolean seen[SL_MARK_COMMA + 1] = { FALSE };

  if (self->options->decimal_mark != '\0')
    return self->options->decimal_mark == ',' ? SL_MARK_COMMA : SL_MARK_POINT;
  for (guint i = 0; i < self->rows->len; i++)
    for (guint column = 0; column < sl_table_head_get (self, i)->width; column++)
      seen[sl_number_reveal_mark (sl_row_get (sl_table_head_get (self, i), column))] = TRUE;
  if (seen[SL_MARK_POINT] != seen[SL_MARK_COMMA])
    return seen[SL_MARK_POINT] ? SL_MARK_POINT : SL_MARK_COMMA;
  /* Semicolons come from spreadsheets whose language has a decimal comma. */
  return self->separator == ';' || seen[SL_MARK_COMMA] ? SL_MARK_UNKNOWN : SL_MARK_LIKELY_POINT;
}

static SlTableHead *
try_separator (SlSlice text, char separator, SlTableTest test, const SlReadOptions *options)
{
  g_autoptr (SlTableHead) self = g_new (SlTableHead, 1);

  *self = (SlTableHead){ split_rows (text, separator), separator, .options = options };
  self->mark = find_mark (self);
  for (guint n_titles = 0; n_titles <= MAX_TITLE_ROWS && self->rows->len > 0; n_titles++)
    {
      if (test (self))
        {
          self->mark = find_mark (self);
          return g_steal_pointer (&self);
        }
      g_ptr_array_remove_index (self->rows, 0);
    }
  return NULL;
}

static char
find_named_separator (SlSlice text, const SlReadOptions *options)
{
  SlReadOptions named = { .separator = options->separator };
  gsize length = strlen (SEPARATOR_LINE);

  if (named.separator == '\0' && text.length > length + 1 &&
      g_ascii_strncasecmp (text.data, SEPARATOR_LINE, length) == 0)
    sl_read_options_parse_separator (&named, (char[]){ text.data[length], '\0' });
  return named.separator;
}

SlTableHead *
sl_table_head_find (SlSlice text,
                    const char *separators,
                    SlTableTest test,
                    const SlReadOptions *options)
{
  char named = find_named_separator (text, options);
  SlTableHead *self = NULL;

  if (named != '\0')
    return try_separator (text, named, test, options);
  for (; self == NULL && *separators != '\0'; separators++)
    if (memchr (text.data, *separators, text.length) != NULL)
      self = try_separator (text, *separators, test, options);
  return self;
}

void
sl_table_head_free (SlTableHead *self)
{
  g_ptr_array_unref (self->rows);
  g_free (self);
}

gboolean
sl_table_head_test_most (const SlTableHead *self, guint first, SlRowTest test, gconstpointer data)
{
  guint end = MIN (self->rows->len, first + MAX_TESTED_ROWS);
  guint count = 0;

  for (guint i = first; i < end; i++)
    count += test (sl_table_head_get (self, i), data) != FALSE;
  return count > 0 && 2 * count >= end - first;
}

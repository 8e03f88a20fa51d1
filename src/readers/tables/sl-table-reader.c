#include "readers/tables/sl-table-reader.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/sl-error.h"
#include "base/sl-strings.h"
#include "base/sl-vector.h"

#define READ_SIZE ((gsize) 256 << 10)
#define MAX_UNUSED_SIZE ((guint64) 128 * 1000 * 1000)
#define MAX_NORMALIZED_SIZE 1024 /* normalizing is quadratic in a run of combining marks */
#define NO_BREAK_SPACE "\u00a0"

struct _SlTableReader
{
  SlInput *input;
  SlProblems *problems;
  SlJob *job;
  char separator;
  gboolean ends_cell[256];

  GString *buffer;
  guint64 offset; /* of the buffer in the input */
  gsize position;
  gboolean at_end;
  guint64 line;
  guint64 unused; /* the bytes read since a row was of use */

  SlRow row;
  gboolean is_plain; /* it is one line of ASCII */
  SlVector cells;
  GPtrArray *strings; /* the row's text where it differs from the buffer's */
};

/* Text to split, padded as for JSON. */
typedef struct
{
  const char *end;
  gboolean is_complete;
} Window;

SlTableReader *
sl_table_reader_new (SlInput *input, char separator, SlProblems *problems, SlJob *job)
{
  SlTableReader *self = g_new0 (SlTableReader, 1);

  self->input = input;
  self->problems = problems;
  self->job = job;
  self->separator = separator;
  self->ends_cell[(guint8) separator] = self->ends_cell['\0'] = TRUE;
  self->ends_cell['\n'] = self->ends_cell['\r'] = TRUE;
  self->buffer = g_string_new (NULL);
  sl_json_pad_string (self->buffer);
  self->strings = g_ptr_array_new_with_free_func (g_free);
  self->line = 1;
  return self;
}

SlTableReader *
sl_table_reader_new_for_text (SlSlice text, char separator)
{
  SlTableReader *self = sl_table_reader_new (NULL, separator, NULL, NULL);

  g_string_append_len (self->buffer, text.data, (gssize) text.length);
  sl_json_pad_string (self->buffer);
  self->at_end = TRUE;
  return self;
}

void
sl_table_reader_free (SlTableReader *self)
{
  g_string_free (self->buffer, TRUE);
  g_ptr_array_unref (self->strings);
  sl_vector_clear (&self->cells);
  g_free (self);
}

static SlSlice
keep_string (SlTableReader *self, char *text)
{
  g_ptr_array_add (self->strings, text);
  return (SlSlice){ text, strlen (text) };
}

static inline SlSlice
trim (const char *start, const char *end)
{
  if (G_LIKELY (start < end && (gint8) *start > ' ' && (gint8) end[-1] > ' '))
    return (SlSlice){ start, (gsize) (end - start) };
  for (;;)
    if (start < end && sl_json_is_space (*start))
      start++;
    else if (start < end && sl_json_is_space (end[-1]))
      end--;
    else if (end - start >= 2 && memcmp (start, NO_BREAK_SPACE, 2) == 0)
      start += 2;
    else if (end - start >= 2 && memcmp (end - 2, NO_BREAK_SPACE, 2) == 0)
      end -= 2;
    else
      return (SlSlice){ start, (gsize) (end - start) };
}

static inline const char *
skip_padding (const SlTableReader *self, const char *p)
{
  while ((*p == ' ' || *p == '\t') && *p != self->separator)
    p++;
  return p;
}

static SlSlice
undouble_quotes (SlTableReader *self, SlSlice text)
{
  GString *plain;

  if (memchr (text.data, '"', text.length) == NULL)
    return text;
  plain = g_string_new (NULL);
  for (gsize i = 0; i < text.length; i += text.data[i] == '"' ? 2 : 1)
    g_string_append_c (plain, text.data[i]);
  return keep_string (self, g_string_free (plain, FALSE));
}

/* @limit if there is none. */
static const char *
find_closing_quote (const char *p, const char *limit)
{
  for (; p < limit && (p = memchr (p, '"', (gsize) (limit - p))) != NULL; p += 2)
    if (p[1] != '"')
      return p;
  return limit;
}

/* These return the end of the cell. That is the window's end if more text might change it. */

static const char *
split_plain_cell (SlTableReader *self, const char *start, Window window, SlCell *cell)
{
  const char *p = start;

  while (!self->ends_cell[(guint8) *p] || (*p == '\0' && p < window.end))
    p++;
  cell->text = cell->raw = trim (start, p);
  return p;
}

static const char *
split_quoted_cell (SlTableReader *self, const char *quote, Window window, SlCell *cell)
{
  const char *limit = quote + MIN ((gsize) (window.end - quote), SL_TABLE_MAX_QUOTED_SIZE);
  const char *closing = find_closing_quote (quote + 1, limit);
  const char *end = closing < limit ? skip_padding (self, closing + 1) : limit;

  if (end == window.end && !window.is_complete)
    return end;
  if (closing == limit || !self->ends_cell[(guint8) *end] || (*end == '\0' && end < window.end))
    return split_plain_cell (self, quote, window, cell);
  cell->text = undouble_quotes (self, trim (quote + 1, closing));
  cell->raw = (SlSlice){ quote, (gsize) (closing + 1 - quote) };
  return end;
}

/* These return where the row's line end is. They give up one column beyond the limit. */

/* The quick way, for ASCII without quotes. NULL for any other row. */
static inline const char *
split_plain_row (SlTableReader *self, const char *start)
{
  const char separator = self->separator;

  self->cells.len = 0;
  for (const char *p = start;; p += SL_BYTES_WIDTH)
    for (guint stops = sl_bytes_equal (p, separator) | sl_bytes_string_stops (p); stops != 0;
         stops &= stops - 1)
      {
        const char *stop = p + __builtin_ctz (stops);
        SlSlice text;

        if (G_UNLIKELY (*stop != separator && *stop != '\n' && *stop != '\r'))
          return NULL;
        text = trim (start, stop);
        *sl_vector_push (&self->cells, SlCell) = (SlCell){ text, text };
        if (*stop != separator || self->cells.len > SL_TABLE_MAX_COLUMNS)
          return stop;
        start = stop + 1;
      }
}

static const char *
split_any_row (SlTableReader *self, const char *p, Window window)
{
  for (self->cells.len = 0;; p++)
    {
      SlCell *cell = sl_vector_push (&self->cells, SlCell);

      p = skip_padding (self, p);
      p = *p == '"' ? split_quoted_cell (self, p, window, cell)
                    : split_plain_cell (self, p, window, cell);
      if (*p != self->separator || self->cells.len > SL_TABLE_MAX_COLUMNS)
        return p;
    }
}

static inline const char *
split_row (SlTableReader *self, const char *start, Window window)
{
  const char *end = split_plain_row (self, start);

  self->is_plain = end != NULL;
  if (end == NULL)
    end = split_any_row (self, start, window);
  self->row.raw = (SlSlice){ start, (gsize) (end - start) };
  return end;
}

static gboolean
refuse_row (SlTableReader *self, GError **error)
{
  g_autofree char *line = g_strdup_printf ("%" G_GUINT64_FORMAT, self->line);
  g_autofree char *columns = sl_format_count (SL_TABLE_MAX_COLUMNS);
  g_autofree char *size = g_format_size (SL_TABLE_MAX_ROW_SIZE);

  g_set_error (
      error, SL_ERROR, SL_ERROR_LIMIT,
      _ ("%s:%s: this row is over the limit for a table, which is %s columns and %s in one row"),
      self->input != NULL ? sl_input_get_name (self->input) : "", line, columns, size);
  return FALSE;
}

void
sl_table_reader_note_use (SlTableReader *self)
{
  self->unused = 0;
}

/* Blank and skipped rows take no memory, so that limit would never end them. */
static gboolean
check_use (SlTableReader *self, GError **error)
{
  g_autofree char *line = NULL;
  g_autofree char *size = NULL;

  if (self->unused <= MAX_UNUSED_SIZE)
    return TRUE;
  line = g_strdup_printf ("%" G_GUINT64_FORMAT, self->line);
  size = g_format_size (MAX_UNUSED_SIZE);
  g_set_error (error, SL_ERROR, SL_ERROR_LIMIT,
               _ ("%s:%s: no row within %s could be used, which is the limit for a table"),
               sl_input_get_name (self->input), line, size);
  return FALSE;
}

/* Reading as much again as is left keeps a long row from being split once for each block. */
static gboolean
read_more (SlTableReader *self, GError **error)
{
  gsize kept = g_string_erase (self->buffer, 0, (gssize) self->position)->len;
  gsize wanted = MAX (READ_SIZE, kept);
  gsize count = 0;
  gboolean succeeded;

  self->offset += self->position;
  self->position = 0;
  g_string_set_size (self->buffer, kept + wanted);
  succeeded =
      sl_input_read (self->input, self->buffer->str + kept, wanted, &count, self->job, error);
  g_string_truncate (self->buffer, kept + count);
  sl_json_pad_string (self->buffer);
  self->at_end = count < wanted;
  self->unused += count;
  return succeeded && check_use (self, error);
}

static gboolean
split_next_row (SlTableReader *self, GError **error)
{
  for (;;)
    {
      Window window = { self->buffer->str + self->buffer->len, self->at_end };
      const char *end = split_row (self, self->buffer->str + self->position, window);

      if (self->cells.len > SL_TABLE_MAX_COLUMNS || self->row.raw.length > SL_TABLE_MAX_ROW_SIZE)
        return refuse_row (self, error);
      /* The byte after a carriage return must be known too. */
      if (self->at_end || window.end - end >= 2)
        {
          end += end == window.end ? 0 : 1 + (end[0] == '\r' && end[1] == '\n');
          self->position = (gsize) (end - self->buffer->str);
          return TRUE;
        }
      if (!read_more (self, error))
        return FALSE;
    }
}

/* Whether every byte is ASCII from the space on, or a tab. */
static gboolean
is_one_ascii_line (SlSlice text)
{
  guint8 others = 0;

  for (gsize i = 0; i < text.length; i++)
    others |= (gint8) text.data[i] < ' ' && text.data[i] != '\t';
  return others == 0;
}

static guint
count_line_ends (SlSlice text)
{
  guint count = 0;

  for (const char *p = text.data; p < text.data + text.length; p++)
    count += *p == '\n' || (*p == '\r' && p[1] != '\n');
  return count;
}

static void
replace_invalid_bytes (SlTableReader *self)
{
  SlSlice raw = self->row.raw;
  SlSlice valid = keep_string (self, g_utf8_make_valid (raw.data, (gssize) raw.length));
  g_autofree char *excerpt = sl_shorten (valid.data, 60);

  self->row.raw = valid;
  split_any_row (self, valid.data, (Window){ valid.data + valid.length, TRUE });
  if (self->problems != NULL)
    sl_problems_add (
        self->problems, sl_input_get_name (self->input),
        _ ("replaced bytes that are not UTF-8 text; name the file's encoding with --encoding"),
        &(SlPlace){ .line = self->row.line, .excerpt = excerpt }, 1);
}

/* A name is one lane or counter, whether its accents are composed or not. */
static void
compose_accents (SlTableReader *self)
{
  for (gsize i = 0; i < self->cells.len; i++)
    {
      SlSlice *text = &sl_vector_at (&self->cells, SlCell, i).text;

      if (text->length <= MAX_NORMALIZED_SIZE && !is_one_ascii_line (*text))
        *text = keep_string (self,
                             g_utf8_normalize (text->data, (gssize) text->length, G_NORMALIZE_NFC));
    }
}

static inline void
finish_row (SlTableReader *self)
{
  SlRow *row = &self->row;

  row->line = self->line++;
  if (!self->is_plain && !is_one_ascii_line (row->raw))
    {
      self->line += count_line_ends (row->raw);
      if (!g_utf8_validate_len (row->raw.data, row->raw.length, NULL))
        replace_invalid_bytes (self);
      compose_accents (self);
    }
  row->cells = self->cells.data;
  row->n_cells = row->width = (guint) self->cells.len;
  while (row->width > 0 && !sl_row_has (row, row->width - 1))
    row->width--;
}

SlRow *
sl_table_reader_next (SlTableReader *self, GError **error)
{
  while (!self->at_end || self->position < self->buffer->len)
    {
      if (self->strings->len > 0)
        g_ptr_array_set_size (self->strings, 0);
      self->row.offset = self->offset + self->position;
      if (!split_next_row (self, error))
        return NULL;
      finish_row (self);
      if (self->row.width > 0)
        return &self->row;
    }
  return NULL;
}

SlRow *
sl_table_reader_split (SlTableReader *self, SlSlice text, gboolean is_all)
{
  Window window = { text.data + text.length, is_all };

  if (split_row (self, text.data, window) == window.end && !is_all)
    return NULL;
  finish_row (self);
  return &self->row;
}

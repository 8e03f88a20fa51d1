#include "readers/kernel/sl-cursor.h"
#include "readers/kernel/sl-kernel.h"

/* Two outputs of ps, each under its header: "USER PID PPID … NAME COMM", and "USER PID TID CMD". */

typedef struct
{
  guint name;
  gboolean has_threads;
} Columns;

static SlSlice
take_cell (SlSlice *line)
{
  sl_cursor_skip_spaces (line);
  return sl_cursor_take_word (line);
}

static Columns
read_header (SlSlice line)
{
  Columns columns = { 0 };

  for (guint i = 1; line.length > 0; i++)
    {
      SlSlice cell = take_cell (&line);

      columns.has_threads |= i == 2 && sl_slice_equal (cell, "TID");
      if (columns.name == 0 && (sl_slice_equal (cell, "NAME") || sl_slice_equal (cell, "CMD")))
        columns.name = i;
    }
  return columns;
}

static void
convert_row (SlSlice line, Columns columns, GString *out)
{
  SlSlice pid = take_cell (&line);
  SlSlice tid = take_cell (&line);

  for (guint i = 3; i < columns.name; i++)
    take_cell (&line);
  sl_cursor_skip_spaces (&line);
  if (columns.has_threads)
    g_string_append_printf (out, "# thread %.*s %.*s ", (int) pid.length, pid.data,
                            (int) tid.length, tid.data);
  else
    {
      g_string_append_printf (out, "# process %.*s ", (int) pid.length, pid.data);
      line = take_cell (&line);
    }
  g_string_append_c (g_string_append_len (out, line.data, (gssize) line.length), '\n');
}

gboolean
sl_process_dump_convert (SlSlice text, GString *out)
{
  Columns columns = { 0 };

  if (!sl_cursor_take (&text, "PROCESS DUMP"))
    return FALSE;
  while (text.length > 0)
    {
      SlSlice line = sl_take_line (&text);

      sl_cursor_trim_end (&line);
      if (sl_slice_equal (take_cell (&line), "USER"))
        columns = read_header (line);
      else if (columns.name > 0 && line.length > 0)
        convert_row (line, columns, out);
    }
  return TRUE;
}

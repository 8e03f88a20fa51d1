#include "base/sl-decimal.h"
#include "readers/kernel/sl-cursor.h"

/* What all lines share: "task-tid (tgid) [cpu] flags seconds.fraction: event: details". */

#define MAX_HEAD_SIZE 256
#define NS_DIGITS 9

/* @text ends before the CPU's bracket. */
static inline gboolean
parse_task (SlKernelLine *self, SlSlice text)
{
  self->tgid = (SlLineNumber){ 0 };
  sl_cursor_trim_end (&text);
  if (sl_cursor_take_last (&text, ")"))
    {
      sl_cursor_take_last_number (&text, &self->tgid);
      while (sl_cursor_take_last (&text, " ") || sl_cursor_take_last (&text, "-"))
        ;
      if (!sl_cursor_take_last (&text, "("))
        return FALSE;
      sl_cursor_trim_end (&text);
    }
  if (!sl_cursor_take_last_number (&text, &self->task.tid) || !sl_cursor_take_last (&text, "-"))
    return FALSE;
  self->task.name = text;
  return TRUE;
}

static inline gboolean
take_time (SlSlice *text, gint64 *time)
{
  static const gint64 powers[] = { 1000000000, 100000000, 10000000, 1000000, 100000,
                                   10000,      1000,      100,      10,      1 };
  SlSlice rest = *text;
  SlLineNumber seconds;
  SlLineNumber fraction;
  SlSlice number;

  if (G_LIKELY (sl_cursor_take_number (&rest, &seconds) && sl_cursor_take (&rest, ".") &&
                sl_cursor_take_number (&rest, &fraction) && fraction.text.length <= NS_DIGITS &&
                sl_cursor_take (&rest, ":")))
    *time = seconds.value * powers[0] + fraction.value * powers[fraction.text.length];
  else
    {
      rest = *text;
      number = sl_cursor_take_word (&rest);
      if (!sl_cursor_take_last (&number, ":") || memchr (number.data, '.', number.length) == NULL ||
          sl_decimal_parse (number.data, number.length, NS_DIGITS, time) != SL_DECIMAL_OK ||
          *time == SL_OPEN_END)
        return FALSE;
    }
  *text = rest;
  return TRUE;
}

/* @text follows the CPU's opening bracket. */
static inline gboolean
parse_rest (SlKernelLine *self, SlSlice text)
{
  if (!sl_cursor_take_number (&text, &self->cpu) || self->cpu.value >= SL_MAX_CPUS ||
      !sl_cursor_take (&text, "]"))
    return FALSE;
  sl_cursor_skip_spaces (&text);
  self->flags = (SlSlice){ text.data, 0 };
  if (text.length == 0 || !(sl_is_digit (*text.data) || *text.data == '-'))
    self->flags = sl_cursor_take_word (&text);
  sl_cursor_skip_spaces (&text);
  if (!take_time (&text, &self->time))
    return FALSE;
  sl_cursor_skip_spaces (&text);
  self->event = sl_cursor_take_word (&text);
  sl_cursor_take_last (&self->event, ":");
  sl_cursor_skip_spaces (&text);
  self->details = text;
  return self->event.length > 0;
}

/* A task's name may hold brackets too. */
static inline gboolean
parse_head (SlKernelLine *self, SlSlice text)
{
  const char *end = text.data + MIN (text.length, MAX_HEAD_SIZE);

  for (const char *p = text.data; (p = memchr (p, '[', (gsize) (end - p))) != NULL; p++)
    if (parse_task (self, (SlSlice){ text.data, (gsize) (p - text.data) }) &&
        parse_rest (self, (SlSlice){ p + 1, text.length - (gsize) (p + 1 - text.data) }))
      return TRUE;
  return FALSE;
}

static SlLineKind
parse_name (SlKernelLine *self, SlSlice text, gboolean is_thread)
{
  if (!sl_cursor_take_number (&text, &self->pid) || !sl_cursor_take (&text, " ") ||
      (is_thread &&
       !(sl_cursor_take_number (&text, &self->next.tid) && sl_cursor_take (&text, " "))))
    return SL_LINE_NOTHING;
  self->name = text;
  return is_thread ? SL_LINE_THREAD_NAME : SL_LINE_PROCESS_NAME;
}

/* A long recording counts past 32 bits. */
static gboolean
is_greater (SlSlice digits, SlSlice others)
{
  gint64 one;
  gint64 other;

  return sl_decimal_parse (digits.data, digits.length, 0, &one) == SL_DECIMAL_OK &&
         sl_decimal_parse (others.data, others.length, 0, &other) == SL_DECIMAL_OK && one > other;
}

static SlLineKind
parse_comment (SlKernelLine *self, SlSlice text)
{
  SlSlice kept;

  if (sl_cursor_take (&text, "# process "))
    return parse_name (self, text, FALSE);
  if (sl_cursor_take (&text, "# thread "))
    return parse_name (self, text, TRUE);
  if (sl_cursor_take (&text, "##### CPU "))
    return SL_LINE_LATE_BUFFER;
  if (!sl_cursor_take (&text, "# entries-in-buffer/entries-written: ") ||
      !sl_cursor_take_until (&text, "/", &kept))
    return SL_LINE_NOTHING;
  return is_greater (sl_cursor_take_word (&text), kept) ? SL_LINE_OVERWRITTEN : SL_LINE_NOTHING;
}

static SlLineKind
parse_remark (SlKernelLine *self, SlSlice text)
{
  static const char *const chatter[] = { "TRACE:", "capturing trace", "version = " };

  if (text.length == 0 || *text.data == '#')
    return parse_comment (self, text);
  if (sl_cursor_take (&text, "cpus="))
    return SL_LINE_TRACE_CMD;
  for (gsize i = 0; i < G_N_ELEMENTS (chatter); i++)
    if (sl_cursor_take (&text, chatter[i]))
      return SL_LINE_NOTHING;
  if (sl_slice_equal (text, "done") ||
      (sl_cursor_take (&text, "CPU ") && sl_cursor_take_last (&text, " is empty")))
    return SL_LINE_NOTHING;

  /* "CPU:3 [LOST 12 EVENTS]", or trace-cmd's "CPU:3 [12 EVENTS DROPPED]". */
  if (!sl_cursor_take (&text, "CPU:") || !sl_cursor_take_number (&text, &self->cpu_id) ||
      self->cpu_id.value >= SL_MAX_CPUS || !sl_cursor_take (&text, " ["))
    return SL_LINE_BAD;
  return SL_LINE_LOST;
}

G_ALWAYS_INLINE static inline gboolean
starts_with (SlSlice text, const char *word)
{
  return sl_cursor_take (&text, word);
}

void
sl_kernel_line_parse (SlKernelLine *self, SlSlice text)
{
  /* Unindented, these give a name, even one that looks like the head of an event. */
  gboolean is_name = starts_with (text, "# thread ") || starts_with (text, "# process ");

  self->previous.tid.text.data = self->next.tid.text.data = NULL;
  self->pid.text.data = self->cpu_id.text.data = NULL;
  self->name = self->track = self->amount = (SlSlice){ text.data, 0 };
  sl_cursor_skip_spaces (&text);
  sl_cursor_trim_end (&text);
  if (G_LIKELY (!is_name && parse_head (self, text)))
    sl_kernel_line_parse_details (self);
  else
    self->kind = parse_remark (self, text);
}

gboolean
sl_kernel_line_is_in_interrupt (const SlKernelLine *self)
{
  return self->flags.length > 2 && self->flags.data[2] != '.';
}

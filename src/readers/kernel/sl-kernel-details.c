#include "base/sl-decimal.h"
#include "readers/kernel/sl-cursor.h"

/* What follows the name of each event that is more than an instant. */

#define NS_PER_S_DIGITS 9
#define NS_PER_MS_DIGITS 6

static SlThreadState
read_state (SlSlice letters)
{
  switch (letters.length > 0 ? *letters.data : '\0')
    {
    case 'R':
      return SL_STATE_RUNNABLE;
    case 'S':
    case 'I':
      return SL_STATE_SLEEPING;
    case 'D':
      return SL_STATE_BLOCKED;
    case '?':
      return SL_STATE_UNKNOWN;
    default:
      return SL_STATE_OTHER;
    }
}

/* trace-cmd's "name:tid [priority]". */
static gboolean
take_short_task (SlSlice *text, SlLineTask *task)
{
  for (SlSlice rest = *text, skipped; sl_cursor_take_until (&rest, " [", &skipped);)
    {
      task->name = (SlSlice){ text->data, (gsize) (skipped.data + skipped.length - text->data) };
      if (sl_cursor_take_last_number (&task->name, &task->tid) &&
          sl_cursor_take_last (&task->name, ":") && sl_cursor_take_until (&rest, "]", &skipped))
        {
          sl_cursor_skip_spaces (&rest);
          *text = rest;
          return TRUE;
        }
    }
  return FALSE;
}

static gboolean
parse_switch (SlKernelLine *self, SlSlice text)
{
  gboolean is_long = sl_cursor_take (&text, "prev_comm=");
  SlSlice skipped;

  if (is_long ? !(sl_cursor_take_until (&text, " prev_pid=", &self->previous.name) &&
                  sl_cursor_take_number (&text, &self->previous.tid) &&
                  sl_cursor_take_until (&text, " prev_state=", &skipped))
              : !take_short_task (&text, &self->previous))
    return FALSE;
  self->state = read_state (sl_cursor_take_word (&text));
  if (!sl_cursor_take (&text, " ==> "))
    return FALSE;
  if (!is_long)
    return take_short_task (&text, &self->next);

  /* A line that is cut off within the number must not name another thread. */
  return sl_cursor_take (&text, "next_comm=") &&
         sl_cursor_take_until (&text, " next_pid=", &self->next.name) &&
         sl_cursor_take_number (&text, &self->next.tid) && sl_cursor_take (&text, " ");
}

static gboolean
parse_wakeup (SlKernelLine *self, SlSlice text)
{
  if (!sl_cursor_take (&text, "comm="))
    return take_short_task (&text, &self->next);
  return sl_cursor_take_until (&text, " pid=", &self->next.name) &&
         sl_cursor_take_number (&text, &self->next.tid) && sl_cursor_take (&text, " ");
}

static gboolean
parse_cpu_counter (SlKernelLine *self, SlSlice text)
{
  if (!sl_cursor_take (&text, "state="))
    return FALSE;
  self->name = self->event;
  self->amount = sl_cursor_take_word (&text);
  if (sl_slice_equal (self->amount, "4294967295"))
    self->amount = sl_slice_of ("-1");
  return sl_json_is_number (self->amount.data, self->amount.length) &&
         sl_cursor_take (&text, " cpu_id=") && sl_cursor_take_number (&text, &self->cpu_id) &&
         self->cpu_id.value < SL_MAX_CPUS;
}

static SlLineKind
parse_clock (SlKernelLine *self, SlSlice text)
{
  gboolean is_real = sl_cursor_take (&text, "realtime_ts=");

  if (sl_cursor_take (&text, "name="))
    {
      self->name = sl_cursor_take_word (&text);
      return SL_LINE_SYNC_POINT;
    }
  if (!is_real && !sl_cursor_take (&text, "parent_ts="))
    return SL_LINE_OTHER;
  if (sl_decimal_parse (text.data, text.length, is_real ? NS_PER_MS_DIGITS : NS_PER_S_DIGITS,
                        &self->value) != SL_DECIMAL_OK)
    return SL_LINE_BAD;
  return is_real ? SL_LINE_REAL_CLOCK : SL_LINE_PARENT_CLOCK;
}

/* Chrome adds a bar and a category. */
static gboolean
take_value (SlKernelLine *self, SlSlice *text)
{
  for (guint i = 0; i < 2 && sl_cursor_take_after_last (text, '|', &self->amount); i++)
    if (sl_json_is_number (self->amount.data, self->amount.length))
      return TRUE;
  return FALSE;
}

/* @text follows "X|pid|". */
static SlLineKind
parse_named_marker (SlKernelLine *self, char letter, SlSlice text)
{
  gboolean is_async = letter == 'S' || letter == 'F' || letter == 'G' || letter == 'H';

  if ((is_async && !sl_cursor_take_after_last (&text, '|', &self->amount)) ||
      (letter == 'C' && !take_value (self, &text)))
    return SL_LINE_BAD;
  if ((letter == 'G' || letter == 'H' || letter == 'N') &&
      !sl_cursor_take_until (&text, "|", &self->track))
    self->track = text;
  self->name = text;
  if (is_async)
    return letter == 'S' || letter == 'G' ? SL_LINE_ASYNC_BEGIN : SL_LINE_ASYNC_END;
  if (letter == 'B')
    return SL_LINE_BEGIN;
  return letter == 'C' ? SL_LINE_COUNTER : SL_LINE_INSTANT;
}

static inline SlLineKind
parse_marker (SlKernelLine *self, SlSlice text)
{
  char letter =
      (char) (text.length == 1 || (text.length > 1 && text.data[1] == '|') ? *text.data : ' ');

  if (letter != 'B' && letter != 'E' && (letter == '\0' || strchr ("SFGHINC", letter) == NULL))
    return sl_cursor_take (&text, "trace_event_clock_sync: ") ? parse_clock (self, text)
                                                              : SL_LINE_OTHER;
  sl_cursor_advance (&text, MIN (text.length, 2));
  sl_cursor_take_number (&text, &self->pid);
  if (letter == 'E')
    return SL_LINE_END;
  return self->pid.text.data != NULL && sl_cursor_take (&text, "|")
             ? parse_named_marker (self, letter, text)
             : SL_LINE_BAD;
}

G_ALWAYS_INLINE static inline gboolean
is_event (const SlKernelLine *self, const char *name)
{
  return self->event.length == strlen (name) && memcmp (self->event.data, name, strlen (name)) == 0;
}

void
sl_kernel_line_parse_details (SlKernelLine *self)
{
  SlSlice text = self->details;

  if (is_event (self, "tracing_mark_write") || is_event (self, "0") ||
      (is_event (self, "print") && sl_cursor_take (&text, "tracing_mark_write: ")))
    self->kind = parse_marker (self, text);
  else if (is_event (self, "sched_switch"))
    self->kind = parse_switch (self, text) ? SL_LINE_SWITCH : SL_LINE_BAD;
  else if (is_event (self, "sched_waking") || is_event (self, "sched_wakeup") ||
           is_event (self, "sched_wakeup_new"))
    self->kind = parse_wakeup (self, text) ? SL_LINE_WAKEUP : SL_LINE_BAD;
  else if (is_event (self, SL_CPU_FREQUENCY) || is_event (self, SL_CPU_IDLE))
    self->kind = parse_cpu_counter (self, text) ? SL_LINE_CPU_COUNTER : SL_LINE_BAD;
  else
    self->kind = SL_LINE_OTHER;
}

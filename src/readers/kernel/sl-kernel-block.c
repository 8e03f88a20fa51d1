#include "readers/kernel/sl-kernel-block.h"

/* The kernel cuts a task's name after 15 bytes, also within a character. */
static inline guint32
intern (SlInternCache *strings, SlSlice text)
{
  return sl_intern_text (strings, text.data, text.length);
}

/* An unknown task reads "<...>" or "<1234>". */
static inline guint32
intern_task (SlInternCache *strings, SlSlice name)
{
  return name.length == 0 || (*name.data == '<' && name.data[name.length - 1] == '>')
             ? 0
             : intern (strings, name);
}

static double
read_number (SlSlice digits)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE] = "";
  g_autofree char *longer =
      digits.length < sizeof text ? NULL : g_strndup (digits.data, digits.length);

  return g_ascii_strtod (longer != NULL ? longer : memcpy (text, digits.data, digits.length), NULL);
}

/* An end names only its track and cookie, or else its name and cookie. */
static SlId
make_cookie (SlInternCache *strings, const SlKernelLine *line)
{
  g_autoptr (GString) text = g_string_new (NULL);
  SlSlice scope = line->track.length > 0 ? line->track : line->name;

  g_string_append_c (g_string_append_len (text, scope.data, (gssize) scope.length), '|');
  g_string_append_len (text, line->amount.data, (gssize) line->amount.length);
  return SL_ID_TEXT | intern (strings, (SlSlice){ text->str, text->len });
}

G_ALWAYS_INLINE static inline void
fill_details (SlKernelRecord *record, const SlKernelLine *line, SlInternCache *strings)
{
  switch (line->kind)
    {
    case SL_LINE_SWITCH:
    case SL_LINE_WAKEUP:
      record->subject = line->next.tid.value;
      record->name = intern_task (strings, line->next.name);
      record->detail = line->kind == SL_LINE_SWITCH
                           ? line->state
                           : (guint8) sl_kernel_line_is_in_interrupt (line);
      if (line->kind == SL_LINE_WAKEUP)
        return;
      record->previous = line->previous.tid.value;
      record->previous_name = intern_task (strings, line->previous.name);
      return;
    case SL_LINE_END:
    case SL_LINE_NOTHING:
    case SL_LINE_BAD:
    case SL_LINE_OVERWRITTEN:
    case SL_LINE_LATE_BUFFER:
    case SL_LINE_TRACE_CMD:
      return;
    case SL_LINE_OTHER:
      record->name = intern (strings, line->event);
      return;
    case SL_LINE_LOST:
      record->cpu = (guint16) line->cpu_id.value;
      return;
    case SL_LINE_PARENT_CLOCK:
    case SL_LINE_REAL_CLOCK:
      record->value = line->value;
      return;
    case SL_LINE_THREAD_NAME:
      record->tid = line->next.tid.value;
      break;
    case SL_LINE_ASYNC_BEGIN:
    case SL_LINE_ASYNC_END:
      record->cookie = make_cookie (strings, line);
      break;
    case SL_LINE_COUNTER:
    case SL_LINE_CPU_COUNTER:
      record->number = read_number (line->amount);
      break;
    default:
      break;
    }
  record->subject = line->kind == SL_LINE_CPU_COUNTER ? line->cpu_id.value : line->pid.value;
  record->name = intern (strings, line->name);
}

void
sl_kernel_record_fill (SlKernelRecord *record, const SlKernelLine *line, SlInternCache *strings)
{
  record->kind = (guint8) line->kind;
  fill_details (record, line, strings);
}

void
sl_kernel_block_parse (SlKernelBlock *self, SlInternCache *strings)
{
  SlSlice rest = { self->text->str, self->text->len };
  SlKernelLine line = { 0 };

  self->records.len = self->n_lines = 0;
  while (rest.length > 0)
    {
      SlSlice text = sl_take_line (&rest);
      SlKernelRecord *record;

      self->n_lines++;
      sl_kernel_line_parse (&line, text);
      if (line.kind == SL_LINE_NOTHING)
        continue;
      record = sl_vector_push (&self->records, SlKernelRecord);
      *record = (SlKernelRecord){ .offset = (guint32) (text.data - self->text->str),
                                  .line = self->n_lines,
                                  .kind = (guint8) line.kind };
      if (line.kind >= SL_LINE_SWITCH)
        {
          record->time = line.time;
          record->tid = line.task.tid.value;
          record->tgid = line.tgid.text.data != NULL ? line.tgid.value : SL_NO_PID;
          record->task_name = intern_task (strings, line.task.name);
          record->cpu = (guint16) line.cpu.value;
        }
      fill_details (record, &line, strings);
    }
}

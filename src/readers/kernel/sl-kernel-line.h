#pragma once

#include "base/sl-json.h"
#include "model/sl-schedule.h"

/* One line of ftrace, atrace or `trace-cmd report`. Its slices lie in the line, and may not be
 * UTF-8. */

#define SL_MAX_CPUS 8192

typedef enum
{
  SL_LINE_NOTHING, /* a blank line, a comment or a tool's chatter */
  SL_LINE_BAD,
  SL_LINE_LOST,         /* events of the CPU in its cpu_id */
  SL_LINE_OVERWRITTEN,  /* a full buffer dropped its oldest events */
  SL_LINE_LATE_BUFFER,  /* a CPU's recording starts only here */
  SL_LINE_TRACE_CMD,    /* the messages that follow may span lines */
  SL_LINE_PROCESS_NAME, /* "# process PID NAME" */
  SL_LINE_THREAD_NAME,  /* "# thread PID TID NAME" */

  /* These have a time. */
  SL_LINE_SWITCH,
  SL_LINE_WAKEUP,
  SL_LINE_BEGIN,
  SL_LINE_END,
  SL_LINE_ASYNC_BEGIN,
  SL_LINE_ASYNC_END,
  SL_LINE_INSTANT,
  SL_LINE_COUNTER,
  SL_LINE_CPU_COUNTER,
  SL_LINE_PARENT_CLOCK, /* these two have another clock's nanoseconds as their value */
  SL_LINE_REAL_CLOCK,
  SL_LINE_SYNC_POINT, /* its name is the id */
  SL_LINE_OTHER,
} SlLineKind;

typedef struct
{
  SlSlice text; /* without data if the line has none */
  guint32 value;
} SlLineNumber;

typedef struct
{
  SlSlice name;
  SlLineNumber tid;
} SlLineTask;

typedef struct
{
  SlLineKind kind;
  gint64 time;
  SlLineTask task;
  SlLineNumber tgid;
  SlLineNumber cpu;
  SlSlice flags;
  SlSlice event;
  SlSlice details;

  SlLineTask previous; /* of a switch */
  SlLineTask next;     /* of a switch, or the one that is woken */
  SlThreadState state; /* in which the previous is left */
  SlLineNumber pid;    /* of a marker */
  SlLineNumber cpu_id; /* of a CPU's counter */
  SlSlice name;
  SlSlice track;
  SlSlice amount; /* a cookie, or a counter's value */
  gint64 value;
} SlKernelLine;

/* @text is a line without its newline. */
void sl_kernel_line_parse (SlKernelLine *line, SlSlice text);

/* Whether the kernel was serving an interrupt, so that the line's task had no part in it. */
gboolean sl_kernel_line_is_in_interrupt (const SlKernelLine *line);

/* Cuts the next line off @text. */
static inline SlSlice
sl_take_line (SlSlice *text)
{
  const char *end = memchr (text->data, '\n', text->length);
  SlSlice line = { text->data, end != NULL ? (gsize) (end - text->data) : text->length };

  text->data += line.length + (end != NULL);
  text->length -= line.length + (end != NULL);
  return line;
}

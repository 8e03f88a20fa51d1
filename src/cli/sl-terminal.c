#include "cli/sl-terminal.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/sl-strings.h"
#include "report/sl-fit-names.h"
#include "report/sl-render.h"

#define DEFAULT_WIDTH 100
#define METER_INTERVAL (300 * G_TIME_SPAN_MILLISECOND)
#define ERASE_LINE "\r\033[K"

struct _SlMeter
{
  const char *activity;
  SlJob *job;
  GAsyncQueue *stop;
  GThread *thread;
};

void
sl_terminal_say (const char *format, ...)
{
  g_autofree char *message = NULL;
  g_auto (GStrv) lines = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  lines = g_strsplit (message, "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_autofree char *line = sl_printable (lines[i], -1);

      fprintf (stderr, "%s\n", line);
    }
}

void
sl_terminal_mark (const char *text, SlPassage place)
{
  const char *start = text + MIN (place.start, strlen (text));
  const char *line = start;
  gsize n_rest = strcspn (start, "\n");
  gsize n_marked = MIN (place.end - place.start, n_rest);
  g_autofree char *before = NULL;
  g_autofree char *marked = sl_printable (start, (gssize) n_marked);
  g_autofree char *rest = sl_printable (start, (gssize) n_rest);
  g_autofree char *marks = g_strnfill ((gsize) MAX (sl_text_measure (marked), 1), '^');

  while (line > text && line[-1] != '\n')
    line--;
  before = sl_printable (line, start - line);
  fprintf (stderr, "  %s%s\n  %*s%s\n", before, rest, sl_text_measure (before), "", marks);
}

void
sl_terminal_warn (const SlProblems *problems)
{
  for (guint i = 0; i < sl_problems_get_length (problems); i++)
    {
      g_autofree char *line = sl_problem_to_string (sl_problems_get (problems, i));

      sl_terminal_say ("%s", line);
    }
}

SlExit
sl_terminal_fail (const GError *error)
{
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
    sl_terminal_say ("%s", error->message);
  return SL_EXIT_FAILED;
}

SlExit
sl_terminal_flush (GString *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SlOutput) output = sl_output_open ("-", NULL, &error);

  if (output == NULL || !sl_output_write (output, text->str, text->len, &error))
    return sl_terminal_fail (error);
  g_string_truncate (text, 0);
  return SL_EXIT_DONE;
}

/* In columns: COLUMNS, else the terminal's, else 100. */
guint
sl_terminal_get_width (void)
{
  const char *setting = g_getenv ("COLUMNS");
  struct winsize size;
  guint64 columns;

  if (setting != NULL && g_ascii_string_to_unsigned (setting, 10, 1, G_MAXUINT16, &columns, NULL))
    return (guint) columns;
  if (ioctl (STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
    return size.ws_col;
  return DEFAULT_WIDTH;
}

SlExit
sl_terminal_print (const SlReport *report, gboolean as_json, guint limit)
{
  g_autoptr (GString) out = g_string_new (NULL);

  if (as_json)
    sl_render_json (report, limit, out, NULL);
  else
    sl_render_text (report, limit, sl_terminal_get_width (), out);
  return sl_terminal_flush (out);
}

static gpointer
show_progress (gpointer data)
{
  SlMeter *self = data;
  gboolean shown = FALSE;

  while (g_async_queue_timeout_pop (self->stop, METER_INTERVAL) == NULL)
    {
      double progress = sl_job_get_progress (self->job);

      fprintf (stderr, ERASE_LINE "%s…", self->activity);
      if (progress >= 0)
        fprintf (stderr, " %.0f%%", progress * 100);
      shown = TRUE;
    }
  if (shown)
    fputs (ERASE_LINE, stderr);
  return NULL;
}

SlMeter *
sl_meter_start (const char *activity)
{
  SlMeter *self = g_new0 (SlMeter, 1);

  if (isatty (STDERR_FILENO))
    {
      self->activity = activity;
      self->job = sl_job_new ();
      self->stop = g_async_queue_new ();
      self->thread = g_thread_new ("meter", show_progress, self);
    }
  return self;
}

SlJob *
sl_meter_get_job (SlMeter *self)
{
  return self->job;
}

void
sl_meter_stop (SlMeter *self)
{
  if (self->thread != NULL)
    {
      g_async_queue_push (self->stop, self);
      g_thread_join (self->thread);
      g_async_queue_unref (self->stop);
      g_object_unref (self->job);
    }
  g_free (self);
}

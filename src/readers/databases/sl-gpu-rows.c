#include "readers/databases/sl-gpu-rows.h"

#include <glib/gi18n.h>

#include "base/sl-decimal.h"

/* Linux has no pid as large. */
#define FIRST_DEVICE_PID 100000000

/* Each process counts its calls from 1, so those of a further one start at a multiple of this. */
#define CALLS_PER_PROCESS G_GINT64_CONSTANT (1000000000000)
#define MAX_PROCESSES 1000000

#define BYTES_PER_LANE 500

typedef struct
{
  const char *key; /* NULL after an event's last */
  gint64 value;    /* a number, or that of a text */
  SlArgumentKind kind;
} Argument;

/* An event's offset is the index of its first argument. */
typedef struct
{
  SlVector arguments;
  SlInterner *texts;
} Layout;

typedef struct
{
  gint64 pid;
  gint64 id;
} Key;

struct _SlGpuRows
{
  SlDatabase *database;
  SlEmitter *emitter;
  SlPart *part;
  Layout *layout;
  gsize first_argument;
  SlInterner *processes; /* these four hold Key */
  SlInterner *threads;
  SlInterner *devices;
  SlInterner *streams;
  GPtrArray *process_names;
  SlProblems *problems;
};

static void
layout_free (gpointer data)
{
  Layout *self = data;

  sl_vector_clear (&self->arguments);
  sl_interner_free (self->texts);
  g_free (self);
}

SlGpuRows *
sl_gpu_rows_new (const SlReading *reading, SlDatabase *database)
{
  SlGpuRows *self = g_new (SlGpuRows, 1);

  *self = (SlGpuRows){ database,
                       sl_emitter_new (reading),
                       reading->part,
                       g_new0 (Layout, 1),
                       .processes = sl_interner_new_unshared (),
                       .threads = sl_interner_new_unshared (),
                       .devices = sl_interner_new_unshared (),
                       .streams = sl_interner_new_unshared (),
                       .process_names = g_ptr_array_new_with_free_func (g_free),
                       .problems = sl_problems_new () };
  self->layout->texts = sl_interner_new_unshared ();
  self->part->layout = (SlReaderData){ self->layout, layout_free };
  return self;
}

void
sl_gpu_rows_free (SlGpuRows *self)
{
  sl_emitter_free (self->emitter);
  sl_interner_free (self->processes);
  sl_interner_free (self->threads);
  sl_interner_free (self->devices);
  sl_interner_free (self->streams);
  g_ptr_array_unref (self->process_names);
  sl_problems_free (self->problems);
  g_free (self);
}

static void
give (SlGpuRows *self, const char *key, SlArgumentKind kind, gint64 value)
{
  if (self->part->document->text != NULL || key == NULL)
    *sl_vector_push (&self->layout->arguments, Argument) = (Argument){ key, value, kind };
}

static void
give_spelled (SlGpuRows *self, const char *key, SlArgumentKind kind, const char *text)
{
  if (*text != '\0' && self->part->document->text != NULL)
    give (self, key, kind, sl_interner_add (self->layout->texts, text, strlen (text))->id);
}

void
sl_gpu_rows_give_text (SlGpuRows *self, const char *key, const char *text)
{
  give_spelled (self, key, SL_ARGUMENT_TEXT, text);
}

void
sl_gpu_rows_give_number (SlGpuRows *self, const char *key, SlRowCursor *row, const char *column)
{
  gint64 value;

  if (sl_row_cursor_read (row, column, &value))
    give (self, key, SL_ARGUMENT_LITERAL, value);
}

void
sl_gpu_rows_give_shape (SlGpuRows *self,
                        const char *key,
                        SlRowCursor *row,
                        const char *prefix,
                        const char *axes)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const char *axis = axes; *axis != '\0'; axis++)
    {
      g_autofree char *column = g_strconcat (prefix, (const char[]){ *axis, '\0' }, NULL);
      gint64 size;

      if (!sl_row_cursor_read (row, column, &size))
        return;
      sl_decimal_write (g_string_append_c (text, axis == axes ? '[' : ','), size, 0);
    }
  give_spelled (self, key, SL_ARGUMENT_JSON, g_string_append_c (text, ']')->str);
}

static guint32
number_key (SlInterner *keys, gint64 pid, gint64 id)
{
  return sl_interner_add (keys, &(Key){ pid, id }, sizeof (Key))->id;
}

static gint64
find_device (SlGpuRows *self, const SlGpuEvent *event)
{
  gint64 pid = FIRST_DEVICE_PID + (gint64) number_key (self->devices, event->pid, event->device);
  guint32 n_known = sl_interner_get_count (self->streams);

  if (number_key (self->streams, pid, event->lane) == n_known)
    {
      g_autofree char *name = g_strdup_printf ("stream %" G_GINT64_FORMAT, event->lane);

      sl_emitter_name_thread (self->emitter, pid, event->lane, sl_slice_of (name));
    }
  give (self, "device", SL_ARGUMENT_LITERAL, event->device);
  give (self, "stream", SL_ARGUMENT_LITERAL, event->lane);
  return pid;
}

static gboolean
read_times (SlRowCursor *row, const SlGpuEvent *event, SlEmittedInterval *interval)
{
  if (!sl_row_cursor_read (row, "start", &interval->start) || interval->start < -G_MAXINT64 / 2 ||
      interval->start > G_MAXINT64 / 2)
    return FALSE;
  if (event->is_instant)
    interval->flags = SL_SPAN_INSTANT;
  else if (!sl_row_cursor_read (row, "end", &interval->end))
    interval->flags = SL_SPAN_UNFINISHED;
  if (interval->flags != 0)
    interval->end = interval->start;
  return interval->end >= interval->start && interval->end <= G_MAXINT64 / 2;
}

static guint64
measure_memory (SlGpuRows *self)
{
  return self->layout->arguments.len * sizeof (Argument) +
         sl_interner_get_memory (self->layout->texts) +
         sl_emitter_get_count (self->emitter) * SL_EMITTED_EVENT_MEMORY +
         ((guint64) sl_interner_get_count (self->threads) + sl_interner_get_count (self->streams)) *
             BYTES_PER_LANE;
}

void
sl_gpu_rows_add (SlGpuRows *self, SlRowCursor *row, const SlGpuEvent *event)
{
  SlEmittedInterval interval = { self->first_argument, event->pid, event->lane,
                                 sl_slice_of (event->name),
                                 .category = sl_slice_of (event->category) };
  guint32 process = number_key (self->processes, event->pid, 0);

  if (!read_times (row, event, &interval))
    {
      sl_problems_add_loss (self->problems, self->part->document->name,
                            _ ("skipped a row that has no valid start, or ends before it"), NULL,
                            1);
      self->layout->arguments.len = self->first_argument;
      return;
    }
  if (event->is_on_device)
    interval.pid = find_device (self, event);
  else
    number_key (self->threads, event->pid, event->lane);
  if (event->correlation > 0 && event->correlation < CALLS_PER_PROCESS && process < MAX_PROCESSES)
    {
      interval.correlation = process * CALLS_PER_PROCESS + event->correlation;
      give (self, "correlation", SL_ARGUMENT_LITERAL, interval.correlation);
    }
  give (self, NULL, SL_ARGUMENT_LITERAL, 0);
  self->first_argument = self->layout->arguments.len;
  sl_emitter_add_interval (self->emitter, &interval);
  sl_database_hold (self->database, measure_memory (self));
}

void
sl_gpu_rows_name_process (SlGpuRows *self, gint64 pid, const char *name)
{
  const SlInterned *known = sl_interner_find (self->processes, &(Key){ pid, 0 }, sizeof (Key));

  g_ptr_array_set_size (self->process_names, (int) sl_interner_get_count (self->processes));
  if (known != NULL && *name != '\0' && self->process_names->pdata[known->id] == NULL)
    self->process_names->pdata[known->id] = g_strdup (name);
}

void
sl_gpu_rows_name_thread (SlGpuRows *self, gint64 pid, gint64 tid, const char *name)
{
  if (*name != '\0' && sl_interner_find (self->threads, &(Key){ pid, tid }, sizeof (Key)) != NULL)
    sl_emitter_name_thread (self->emitter, pid, tid, sl_slice_of (name));
}

void
sl_gpu_rows_count_undrawn (SlGpuRows *self, const char *name, guint64 count)
{
  sl_emitter_count_undrawn (self->emitter, sl_slice_of (name), count);
}

/* Each process is followed by its devices, which several may share. */
static void
name_groups (SlGpuRows *self)
{
  guint32 n_processes = sl_interner_get_count (self->processes);

  g_ptr_array_set_size (self->process_names, (int) n_processes);
  for (guint32 i = 0; i < n_processes; i++)
    {
      gint64 pid = sl_table_get (self->processes, Key, i)->pid;
      const char *command = self->process_names->pdata[i];
      g_autofree char *name =
          g_strdup_printf ("%s %" G_GINT64_FORMAT, command != NULL ? command : "", pid);

      if (command != NULL)
        sl_emitter_name_process (self->emitter, pid,
                                 sl_slice_of (n_processes > 1 ? name : command));
      sl_emitter_sort_process (self->emitter, pid, (int) (2 * MIN (i, MAX_PROCESSES)));
    }
  for (guint32 i = 0; i < sl_interner_get_count (self->devices); i++)
    {
      const Key *key = sl_table_get (self->devices, Key, i);
      g_autofree char *name =
          n_processes > 1 ? g_strdup_printf ("GPU %" G_GINT64_FORMAT " (pid %" G_GINT64_FORMAT ")",
                                             key->id, key->pid)
                          : g_strdup_printf ("GPU %" G_GINT64_FORMAT, key->id);

      sl_emitter_name_process (self->emitter, FIRST_DEVICE_PID + (gint64) i, sl_slice_of (name));
      sl_emitter_sort_process (
          self->emitter, FIRST_DEVICE_PID + (gint64) i,
          (int) (2 * MIN (number_key (self->processes, key->pid, 0), MAX_PROCESSES) + 1));
    }
}

gboolean
sl_gpu_rows_finish (SlGpuRows *self, GError **error)
{
  if (!sl_database_check (self->database, error))
    return FALSE;
  name_groups (self);
  return sl_emitter_finish (self->emitter, SL_UNIT_NS, self->problems, error);
}

void
sl_gpu_rows_visit_arguments (SlLookup *lookup)
{
  const Layout *layout = lookup->part->layout.data;

  for (const Argument *argument = &sl_vector_at (&layout->arguments, Argument, lookup->offset);
       argument->key != NULL; argument++)
    {
      GString *text = g_string_truncate (lookup->scratch[0], 0);

      if (argument->kind == SL_ARGUMENT_LITERAL)
        sl_decimal_write (text, argument->value, 0);
      else
        g_string_append (text, sl_interner_get_string (layout->texts, (guint32) argument->value));
      sl_lookup_give (lookup, sl_slice_of (argument->key), argument->kind,
                      sl_json_pad_string (text));
    }
}

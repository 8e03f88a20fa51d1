#include "readers/perfetto/sl-ftrace.h"

#include "base/sl-sort.h"

#define BYTES_PER_THREAD 1000
#define EVENTS_PER_BATCH 65536
#define KERNEL_PARENT 2
#define EARLY_EVENTS "ftrace_before_start"

enum
{
  TREE_PROCESS = 1,
  TREE_THREAD = 2,
};

enum
{
  ENTRY_ID = 1,
  PROCESS_PARENT = 2,
  PROCESS_COMMAND = 3,
  THREAD_NAME = 2,
  THREAD_PID = 3,
};

enum
{
  SERVICE_STARTED = 2,
};

SlFtrace *
sl_ftrace_new (SlPerfetto *load)
{
  SlFtrace *self = g_new0 (SlFtrace, 1);

  self->load = load;
  self->thread_places = g_hash_table_new (NULL, NULL);
  self->process_places = g_hash_table_new (NULL, NULL);
  self->skipped = g_hash_table_new (NULL, NULL);
  return self;
}

void
sl_ftrace_free (SlFtrace *self)
{
  sl_vector_clear (&self->events);
  sl_vector_clear (&self->forks);
  sl_vector_clear (&self->threads);
  sl_vector_clear (&self->names);
  g_hash_table_unref (self->thread_places);
  g_hash_table_unref (self->process_places);
  g_hash_table_unref (self->skipped);
  g_clear_pointer (&self->kernel, sl_kernel_events_free);
  g_free (self);
}

static SlKernelRecord *
find_name (SlFtrace *self, SlLineKind kind, guint32 id)
{
  GHashTable *places = kind == SL_LINE_THREAD_NAME ? self->thread_places : self->process_places;
  gsize place = GPOINTER_TO_SIZE (g_hash_table_lookup (places, GUINT_TO_POINTER (id)));

  if (place > 0)
    return &sl_vector_at (&self->threads, SlKernelRecord, place - 1);
  *sl_vector_push (&self->threads, SlKernelRecord) = (SlKernelRecord){
    .tid = id, .subject = kind == SL_LINE_THREAD_NAME ? SL_NO_PID : id, .kind = (guint8) kind
  };
  g_hash_table_insert (places, GUINT_TO_POINTER (id), GSIZE_TO_POINTER (self->threads.len));
  self->load->memory += BYTES_PER_THREAD;
  return &sl_vector_last (&self->threads, SlKernelRecord);
}

void
sl_ftrace_note_thread (SlFtrace *self, guint32 tid, guint32 pid, guint32 name)
{
  SlKernelRecord *thread = find_name (self, SL_LINE_THREAD_NAME, tid);

  thread->subject = pid != SL_NO_PID ? pid : thread->subject;
  thread->name = name != 0 ? name : thread->name;
}

/* A kernel thread gets brackets, as ps gives it. */
static void
read_process (SlFtrace *self, SlSlice process)
{
  guint32 pid = (guint32) sl_proto_get (process, ENTRY_ID).value;
  gboolean is_kernel =
      pid == KERNEL_PARENT || sl_proto_get (process, PROCESS_PARENT).value == KERNEL_PARENT;
  GString *name = g_string_assign (self->load->scratch, is_kernel ? "[" : "");
  SlProtoField command;

  sl_ftrace_note_thread (self, pid, pid, 0);
  if (!sl_proto_find (&process, PROCESS_COMMAND, &command) || command.bytes.length == 0)
    return;
  g_string_append (g_string_append_len (name, command.bytes.data, (gssize) command.bytes.length),
                   is_kernel ? "]" : "");
  find_name (self, SL_LINE_PROCESS_NAME, pid)->name =
      sl_perfetto_intern (self->load, (SlSlice){ name->str, name->len });
}

void
sl_ftrace_read_process_tree (SlFtrace *self, SlSlice tree)
{
  for (SlProtoField entry; sl_proto_next (&tree, &entry);)
    if (entry.number == TREE_PROCESS)
      read_process (self, entry.bytes);
    else if (entry.number == TREE_THREAD)
      {
        SlProtoField pid = sl_proto_get (entry.bytes, THREAD_PID);

        sl_ftrace_note_thread (
            self, (guint32) sl_proto_get (entry.bytes, ENTRY_ID).value,
            pid.number != 0 ? (guint32) pid.value : SL_NO_PID,
            sl_perfetto_intern (self->load, sl_proto_get (entry.bytes, THREAD_NAME).bytes));
      }
}

/* Of several recordings in one file, the earliest counts. */
void
sl_ftrace_read_service_event (SlFtrace *self, SlSlice event)
{
  if (sl_proto_get (event, SERVICE_STARTED).value != 0 &&
      (self->started == 0 || self->load->time < self->started))
    self->started = self->load->time;
}

static void
follow_forks (SlFtrace *self)
{
  sl_sort_records (self->forks.data, self->forks.len, sizeof (SlFork), NULL);
  for (gsize i = 0; i < self->forks.len; i++)
    {
      const SlFork *fork = &sl_vector_at (&self->forks, SlFork, i);
      guint32 pid = fork->is_thread ? find_name (self, SL_LINE_THREAD_NAME, fork->parent)->subject
                                    : fork->tid;

      if (find_name (self, SL_LINE_THREAD_NAME, fork->tid)->subject == SL_NO_PID)
        sl_ftrace_note_thread (self, fork->tid, pid, 0);
    }
}

/* Where there are switches, they have the threads' latest names. */
static void
add_names (SlFtrace *self)
{
  for (gsize i = 0; i < self->threads.len; i++)
    {
      const SlKernelRecord *record = &sl_vector_at (&self->threads, SlKernelRecord, i);
      gboolean is_thread = record->kind == SL_LINE_THREAD_NAME;

      if (self->kernel != NULL && record->tid != 0)
        sl_kernel_events_add_record (self->kernel, record, 0);
      if (record->subject != SL_NO_PID && !(is_thread && self->kernel != NULL))
        sl_perfetto_add_meta (self->load,
                              sl_perfetto_find_lane (self->load, record->subject, record->tid),
                              is_thread ? SL_META_THREAD_NAME : SL_META_PROCESS_NAME, record->name);
    }
}

static void
count_skipped (SlFtrace *self)
{
  GHashTableIter iter;
  gpointer kind;
  gpointer count;

  for (g_hash_table_iter_init (&iter, self->skipped);
       g_hash_table_iter_next (&iter, &kind, &count);)
    {
      g_autofree char *name = sl_ftrace_kind_dup_name (GPOINTER_TO_UINT (kind));

      sl_perfetto_count_undrawn (self->load, sl_slice_of (name), GPOINTER_TO_SIZE (count));
    }
}

static gint64
convert_limit (SlFtrace *self, guint32 clock, gint64 time)
{
  return time > 0 && sl_trace_clocks_convert (self->load->clocks, clock, &time) ? time : G_MININT64;
}

static void
sort_events (SlFtrace *self)
{
  SlPerfetto *load = self->load;
  SlFtraceEvent *events = self->events.data;
  gint64 started =
      convert_limit (self, sl_trace_clocks_find (load->clocks, 0, SL_CLOCK_BOOT), self->started);
  gsize count = self->events.len;
  gsize n_early = 0;

  self->events.len = 0;
  for (gsize i = 0; i < count; i++)
    if (!sl_perfetto_convert (load, events[i].clock, &events[i].record.time))
      continue;
    else if (events[i].record.time >= started)
      events[self->events.len++] = events[i];
    else
      n_early++;
  sl_perfetto_count_undrawn (load, sl_slice_of (EARLY_EVENTS), n_early);
  sl_sort_records (events, self->events.len, sizeof *events, NULL);
}

typedef struct
{
  gboolean is_known;
  guint32 tid;
  guint32 name;
} Running;

/* A compact event is of the thread that its CPU last switched to. FALSE if that is not known for
 * a switch. */
static gboolean
follow_running (SlFtraceEvent *event, Running *running)
{
  SlKernelRecord *record = &event->record;
  gboolean is_switch = record->kind == SL_LINE_SWITCH;
  gboolean is_usable = running->is_known || !event->is_compact || !is_switch;

  if (event->is_compact)
    record->tid = running->tid;
  if (event->is_compact && is_switch)
    {
      record->previous = running->tid;
      record->previous_name = running->name;
    }
  if (is_switch)
    *running = (Running){ TRUE, record->subject, record->name };
  return is_usable;
}

/* The markers of a thread that has track events too are paired with those. */
static void
share_markers (SlPerfetto *load, SlVector *marks)
{
  SlLaneMark *all = marks->data;
  gsize count = marks->len;

  marks->len = 0;
  for (gsize i = 0; i < count; i++)
    {
      const SlLaneKey *key = sl_table_get (load->tables->lanes, SlLaneKey, all[i].lane);
      SlEventTrack *track = sl_event_tracks_look_up (
          load, (SlTrackKey){ SL_TRACK_OF_THREAD, key->tid, .pid = key->pid });
      const SlMark *mark = &all[i].mark;

      if (track == NULL)
        all[marks->len++] = all[i];
      else if (mark->kind == SL_MARK_BEGIN)
        *sl_vector_push (&track->edges, SlEdge) =
            (SlEdge){ mark->time, mark->source, mark->traits, mark->name, .kind = SL_EDGE_BEGIN };
      else
        *sl_vector_push (&track->edges, SlEdge) =
            (SlEdge){ mark->time, mark->source, .kind = SL_EDGE_END };
    }
}

static gboolean
flush (SlFtrace *self, GError **error)
{
  if (self->load->tracks->len > 0)
    share_markers (self->load, &sl_kernel_events_get_batch (self->kernel)->marks);
  return sl_job_check (self->load->reading->job, error) &&
         sl_kernel_events_flush (self->kernel, error);
}

static gboolean
is_saved_as_text (const SlKernelRecord *record)
{
  return record->kind == SL_LINE_SWITCH || record->kind == SL_LINE_WAKEUP ||
         record->kind == SL_LINE_CPU_COUNTER;
}

static gboolean
add_sorted (SlFtrace *self, GError **error)
{
  g_autofree Running *running = g_new0 (Running, SL_MAX_CPUS);
  gint64 valid_from = convert_limit (self, self->valid_from_clock, self->valid_from);
  SlFtraceEvent *events = self->events.data;
  gsize n_kept = 0;
  gsize n_early = 0;

  for (gsize i = 0; i < self->events.len; i++)
    {
      if (!follow_running (&events[i], &running[events[i].record.cpu]) ||
          events[i].record.time < valid_from)
        {
          n_early++;
          continue;
        }
      sl_kernel_events_add_record (self->kernel, &events[i].record, events[i].offset);
      if (self->load->keeps_text && is_saved_as_text (&events[i].record))
        events[n_kept++] = events[i];
      if (i % EVENTS_PER_BATCH == 0 && !flush (self, error))
        return FALSE;
    }
  sl_perfetto_count_undrawn (self->load, sl_slice_of (EARLY_EVENTS), n_early);
  self->load->layout->kernel_events =
      (SlVector){ g_renew (SlFtraceEvent, events, n_kept), n_kept, n_kept };
  self->events = (SlVector){ 0 };
  return flush (self, error);
}

gboolean
sl_ftrace_add_events (SlFtrace *self, GError **error)
{
  count_skipped (self);
  follow_forks (self);
  sort_events (self);
  if (self->events.len > 0)
    self->kernel = sl_kernel_events_new (self->load->reading, 1);
  add_names (self);
  return self->kernel == NULL || add_sorted (self, error);
}

gboolean
sl_ftrace_finish (SlFtrace *self, GError **error)
{
  return self->kernel == NULL || sl_kernel_events_finish (self->kernel, error);
}

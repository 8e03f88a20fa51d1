#include <glib/gi18n.h>
#include <math.h>

#include "base/sl-strings.h"
#include "readers/kernel/sl-kernel-tasks.h"
#include "readers/sl-emitter.h"

#define EXCERPT_CHARACTERS 100
#define MAX_EXCERPT_SIZE 400
#define CATEGORY_OF_MARKERS "atrace"
#define CATEGORY_OF_OTHERS "ftrace"

struct _SlKernelEvents
{
  const SlReading *reading;
  const SlTables *tables;
  SlPart *part;
  SlBatch batch;
  SlKernelTasks tasks;
  SlInternCache strings;
  SlInternCache lanes;
  SlInternCache series;
  GHashTable *open_asyncs; /* numbers from async_keys */
  SlInterner *async_keys;
  guint32 marker_traits;
  guint32 other_traits;
  guint32 series_name;
  SlId counters_pid;
  SlId others_pid;
  gboolean has_other_lane[SL_MAX_CPUS];
  gboolean has_switched[SL_MAX_CPUS];
  gint64 last_times[SL_MAX_CPUS];
  gboolean is_trace_cmd;
  gboolean may_go_on; /* the last event's message, on a further line */
  guint32 lines_before;

  const SlKernelBlock *block;
  guint64 offset; /* from which those of records count */
};

static guint32
intern (SlKernelEvents *self, const char *text)
{
  return sl_intern (&self->strings, text, strlen (text));
}

static guint32
make_traits (SlKernelEvents *self, const char *category)
{
  SlTraits traits = { .category = intern (self, category) };

  return sl_interner_add (self->tables->traits, &traits, sizeof traits)->id;
}

SlKernelEvents *
sl_kernel_events_new (const SlReading *reading, guint64 first_line)
{
  SlKernelEvents *self = g_new0 (SlKernelEvents, 1);

  self->reading = reading;
  self->tables = sl_builder_get_tables (reading->builder);
  self->part = reading->part;
  self->lines_before = (guint32) first_line - 1;
  sl_batch_reset (&self->batch);
  sl_kernel_tasks_init (&self->tasks);
  sl_intern_cache_init (&self->strings, self->tables->strings, 4);
  sl_intern_cache_init (&self->lanes, self->tables->lanes, 8);
  sl_intern_cache_init (&self->series, self->tables->series, 10);
  self->open_asyncs = g_hash_table_new (NULL, NULL);
  self->async_keys = sl_interner_new_unshared ();
  self->marker_traits = make_traits (self, CATEGORY_OF_MARKERS);
  self->other_traits = make_traits (self, CATEGORY_OF_OTHERS);
  self->series_name = intern (self, SL_EMITTED_SERIES);
  self->counters_pid = SL_ID_TEXT | intern (self, sl_system_group_get_id (SL_GROUP_CPU_COUNTERS));
  self->others_pid = SL_ID_TEXT | intern (self, sl_system_group_get_id (SL_GROUP_KERNEL_EVENTS));
  return self;
}

void
sl_kernel_events_free (SlKernelEvents *self)
{
  sl_batch_clear (&self->batch);
  sl_kernel_tasks_clear (&self->tasks);
  sl_intern_cache_clear (&self->strings);
  sl_intern_cache_clear (&self->lanes);
  sl_intern_cache_clear (&self->series);
  g_hash_table_unref (self->open_asyncs);
  sl_interner_free (self->async_keys);
  g_free (self);
}

static inline guint64
get_source (const SlKernelEvents *self, const SlKernelRecord *record)
{
  return self->part->source + self->offset + record->offset;
}

static guint32
find_lane (SlKernelEvents *self, SlId pid, SlId tid)
{
  SlLaneKey key = { pid, tid, .group = self->part->placement.group };

  return sl_intern (&self->lanes, &key, sizeof key);
}

static void
report (SlKernelEvents *self, const SlKernelRecord *record, const char *message)
{
  const char *start = self->block->text->str + record->offset;
  SlSlice rest = { start, MIN (self->block->text->len - record->offset, MAX_EXCERPT_SIZE) };
  g_autofree char *line = g_strstrip (g_strndup (start, sl_take_line (&rest).length));
  g_autofree char *excerpt = sl_shorten (line, EXCERPT_CHARACTERS);

  sl_problems_add_loss (self->batch.problems, self->part->document->name, message,
                        &(SlPlace){ self->lines_before + record->line, .excerpt = excerpt }, 1);
}

static inline SlKernelTask *
get_task (SlKernelEvents *self, guint32 number)
{
  return &sl_vector_at (&self->tasks.all, SlKernelTask, number);
}

static inline guint32
find_scheduled (SlKernelEvents *self, guint32 tid, guint32 name)
{
  guint32 number = tid != 0 ? sl_kernel_tasks_find (&self->tasks, tid, name) : SL_NO_TASK;

  if (number != SL_NO_TASK)
    get_task (self, number)->is_scheduled = TRUE;
  return number;
}

static void
add_scheduling (SlKernelEvents *self, const SlKernelRecord *record, guint32 own)
{
  SlSchedEvent event = { record->time, get_source (self, record), .cpu = record->cpu,
                         .is_switch = record->kind == SL_LINE_SWITCH };

  if (event.is_switch)
    {
      self->has_switched[record->cpu] |= record->subject != 0;
      event.state = record->detail;
      event.from = find_scheduled (self, record->previous, record->previous_name);
    }
  else
    event.from = record->detail || record->tid == 0 ? SL_NO_TASK : own;
  event.to = find_scheduled (self, record->subject, record->name);
  if (event.to != SL_NO_TASK || event.is_switch)
    *sl_vector_push (&self->batch.scheduling, SlSchedEvent) = event;
}

static inline guint32
get_marker_lane (SlKernelEvents *self, SlKernelTask *task, const SlKernelRecord *record)
{
  if (G_UNLIKELY (task->lane == SL_NO_LANE))
    {
      task->pid = task->pid != SL_NO_PID ? task->pid : record->subject;
      task->lane = find_lane (self, task->pid, task->tid);
    }
  return task->lane;
}

static inline SlMark
make_mark (const SlKernelEvents *self, const SlKernelRecord *record, gboolean is_begin)
{
  return (SlMark){ record->time,
                   get_source (self, record),
                   self->marker_traits,
                   is_begin ? record->name : 0,
                   .kind = is_begin ? SL_MARK_BEGIN : SL_MARK_END,
                   .line = self->lines_before + record->line };
}

/* Ends without begins are normal where recording starts. */
static inline void
add_mark (SlKernelEvents *self, const SlKernelRecord *record, SlKernelTask *task)
{
  gboolean is_begin = record->kind == SL_LINE_BEGIN;

  if (!is_begin && task->depth == 0)
    return;
  task->depth += is_begin ? 1 : -1;
  *sl_vector_push (&self->batch.marks, SlLaneMark) =
      (SlLaneMark){ make_mark (self, record, is_begin), get_marker_lane (self, task, record) };
}

static void
add_async (SlKernelEvents *self, const SlKernelRecord *record)
{
  gboolean is_begin = record->kind == SL_LINE_ASYNC_BEGIN;
  SlIdSpace space = { record->subject, TRUE, .group = self->part->placement.group };
  const guint64 both[] = { record->subject, record->cookie };
  gpointer key = GUINT_TO_POINTER (sl_interner_add (self->async_keys, both, sizeof both)->id);

  /* Android does not nest these, so a begin of one that is open says nothing. */
  if (!(is_begin ? g_hash_table_add (self->open_asyncs, key)
                 : g_hash_table_remove (self->open_asyncs, key)))
    return;
  *sl_vector_push (&self->batch.asyncs, SlAsyncMark) = (SlAsyncMark){
    make_mark (self, record, is_begin),
    record->cookie,
    sl_interner_add (self->tables->spaces, &space, sizeof space)->id,
    find_lane (self, record->subject, record->tid),
    .ordinal = (guint32) self->batch.n_events,
  };
}

static void
add_instant (SlKernelEvents *self, const SlKernelRecord *record, guint32 traits, guint32 lane)
{
  *sl_vector_push (&self->batch.spans, SlRawSpan) =
      (SlRawSpan){ record->time,    record->time, get_source (self, record), traits, record->name,
                   SL_SPAN_INSTANT, lane };
}

static void
add_other (SlKernelEvents *self, const SlKernelRecord *record)
{
  guint32 lane = find_lane (self, self->others_pid, record->cpu);

  if (!self->has_other_lane[record->cpu])
    {
      g_autofree char *name = sl_cpu_dup_name (record->cpu);

      *sl_vector_push (&self->batch.metas, SlMeta) =
          (SlMeta){ intern (self, name), SL_META_THREAD_NAME, .lane = lane };
      self->has_other_lane[record->cpu] = TRUE;
    }
  add_instant (self, record, self->other_traits, lane);
}

static void
add_sample (SlKernelEvents *self, const SlKernelRecord *record)
{
  gboolean is_of_cpu = record->kind == SL_LINE_CPU_COUNTER;
  SlSeriesKey key = { is_of_cpu ? self->counters_pid : record->subject,
                      is_of_cpu ? record->subject : 0,
                      self->part->placement.group,
                      (guint32) is_of_cpu,
                      record->name,
                      self->series_name };

  if (!is_of_cpu)
    find_lane (self, key.pid, key.pid); /* its ids are taken too */
  *sl_vector_push (&self->batch.samples, SlSeriesSample) =
      (SlSeriesSample){ { record->time, isfinite (record->number) ? record->number : (double) NAN,
                          get_source (self, record) },
                        sl_intern (&self->series, &key, sizeof key) };
}

static void
add_clock (SlKernelEvents *self, const SlKernelRecord *record)
{
  SlPart *part = self->part;

  if (record->kind == SL_LINE_SYNC_POINT)
    *sl_vector_push (&self->batch.sync_points, SlSyncPoint) =
        (SlSyncPoint){ record->time, record->name };
  else if (record->kind == SL_LINE_REAL_CLOCK && !part->has_clock_offset)
    part->has_clock_offset =
        !__builtin_sub_overflow (record->value, record->time, &part->clock_offset);
  else if (record->kind == SL_LINE_PARENT_CLOCK && !part->has_parent_clock)
    part->has_parent_clock =
        record->value == 0 ||
        !__builtin_sub_overflow (record->value, record->time, &part->parent_shift);
}

G_ALWAYS_INLINE static inline void
add_timed (SlKernelEvents *self, const SlKernelRecord *record)
{
  guint32 own = sl_kernel_tasks_find (&self->tasks, record->tid, record->task_name);
  SlKernelTask *task = get_task (self, own);

  if (record->tgid != SL_NO_PID && task->lane == SL_NO_LANE)
    task->pid = record->tgid;
  switch (record->kind)
    {
    case SL_LINE_BEGIN:
    case SL_LINE_END:
      add_mark (self, record, task);
      break;
    case SL_LINE_SWITCH:
    case SL_LINE_WAKEUP:
      add_scheduling (self, record, own);
      break;
    case SL_LINE_ASYNC_BEGIN:
    case SL_LINE_ASYNC_END:
      add_async (self, record);
      break;
    case SL_LINE_INSTANT:
      add_instant (self, record, self->marker_traits, get_marker_lane (self, task, record));
      break;
    case SL_LINE_COUNTER:
    case SL_LINE_CPU_COUNTER:
      add_sample (self, record);
      break;
    case SL_LINE_OTHER:
      add_other (self, record);
      break;
    default:
      add_clock (self, record);
      sl_range_include (&self->batch.undrawn_extent, record->time, record->time);
      return;
    }
  self->last_times[record->cpu] = record->time;
  sl_range_include (&self->batch.extent, record->time, record->time);
}

static void
name_thread (SlKernelEvents *self, const SlKernelRecord *record)
{
  SlKernelTask *task = get_task (self, sl_kernel_tasks_find (&self->tasks, record->tid, 0));

  task->name = task->name != 0 ? task->name : record->name;
  task->pid = task->pid != SL_NO_PID ? task->pid : record->subject;
}

static void
add_remark (SlKernelEvents *self, const SlKernelRecord *record)
{
  /* Who ran is known only up to the CPU's last event. */
  if (record->kind == SL_LINE_LOST && self->has_switched[record->cpu])
    *sl_vector_push (&self->batch.scheduling, SlSchedEvent) =
        (SlSchedEvent){ self->last_times[record->cpu],
                        get_source (self, record),
                        .is_switch = TRUE,
                        .cpu = record->cpu,
                        .from = SL_NO_TASK,
                        .to = SL_NO_TASK };

  if (record->kind == SL_LINE_TRACE_CMD)
    self->is_trace_cmd = TRUE;
  else if (record->kind == SL_LINE_PROCESS_NAME)
    g_hash_table_insert (self->tasks.process_names, GUINT_TO_POINTER (record->subject),
                         GUINT_TO_POINTER (record->name));
  else if (record->kind == SL_LINE_THREAD_NAME)
    name_thread (self, record);
  else if (record->kind == SL_LINE_LOST)
    report (self, record,
            _ ("the kernel lost events here, so the intervals and states around may be wrong"));
  else if (record->kind == SL_LINE_OVERWRITTEN)
    report (self, record, _ ("the kernel’s buffer was full, and its oldest events are lost"));
  else if (record->kind == SL_LINE_LATE_BUFFER)
    report (self, record,
            _ ("the events of this CPU start only here, so earlier states may be wrong"));
  else if (!self->is_trace_cmd || !self->may_go_on)
    report (self, record, _ ("skipped a line that is not a whole kernel event"));
}

gboolean
sl_kernel_events_flush (SlKernelEvents *self, GError **error)
{
  gboolean is_added = sl_builder_add_batch (self->reading->builder, &self->batch, error);

  sl_batch_reset (&self->batch);
  return is_added;
}

gboolean
sl_kernel_events_add (SlKernelEvents *self, const SlKernelBlock *block, GError **error)
{
  const SlKernelRecord *records = block->records.data;

  self->block = block;
  self->offset = block->offset;
  for (gsize i = 0; i < block->records.len; i++)
    if (G_UNLIKELY (records[i].kind < SL_LINE_SWITCH))
      add_remark (self, &records[i]);
    else
      {
        add_timed (self, &records[i]);
        self->may_go_on = records[i].kind == SL_LINE_OTHER;
        self->batch.n_events++;
      }
  self->batch.n_lines = self->lines_before + block->n_lines;
  self->lines_before = 0;
  return sl_kernel_events_flush (self, error);
}

void
sl_kernel_events_add_record (SlKernelEvents *self, const SlKernelRecord *record, guint64 offset)
{
  self->offset = offset;
  if (record->kind < SL_LINE_SWITCH)
    add_remark (self, record);
  else
    add_timed (self, record);
}

SlBatch *
sl_kernel_events_get_batch (SlKernelEvents *self)
{
  return &self->batch;
}

gboolean
sl_kernel_events_finish (SlKernelEvents *self, GError **error)
{
  self->part->has_end = !sl_range_is_empty (self->part->extent);
  self->part->end = self->part->extent.end;
  sl_kernel_tasks_hand_over (&self->tasks, self->tables, self->part->placement.group, &self->batch);
  return sl_kernel_events_flush (self, error);
}

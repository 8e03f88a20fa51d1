#include "export/save/sl-kernel-writer.h"

#include "readers/kernel/sl-kernel-line.h"
#include "readers/kernel/sl-kernel.h"
#include "readers/perfetto/sl-perfetto.h"

#define NS_PER_US 1000
#define LINES_PER_STEP 4096
#define MAX_NAME_SIZE 64 /* the kernel has 15 bytes for one */

struct _SlKernelWriter
{
  const SlWriteSetup *setup;
  SlRewriter *rewriter;
  SlTrace *trace;
  gboolean keeps_scheduling;
  gboolean states_bounds; /* of each CPU's recording, in place of any that were read */
  GString *text;
  GString *lines;

  /* The document in hand. */
  const SlPart *part;
  GHashTable *tasks;  /* by tid */
  GHashTable *depths; /* of open markers by tid, if an earlier document is of the same machine */
  guint32 first_tid;
  guint32 first_cpu;
  guint32 n_cpus;
  gint64 now;
  gint64 end;
  SlRange range; /* of the scheduling that is kept */
};

static gboolean
has_scheduling (SlTrace *trace, SlLaneSet *lanes)
{
  const GPtrArray *threads = sl_trace_get_threads (trace);

  for (guint i = 0; lanes != NULL && i < threads->len; i++)
    if (sl_lane_holds_scheduling (threads->pdata[i]) && sl_lane_set_has (lanes, threads->pdata[i]))
      return TRUE;
  return lanes == NULL;
}

static gboolean
has_several_recordings (SlTrace *trace)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);

  return sl_kernel_writer_count_parts (parts) > 1 || sl_parts_count_groups (parts) > 1;
}

SlKernelWriter *
sl_kernel_writer_new (const SlWriteSetup *setup, SlRewriter *rewriter)
{
  SlKernelWriter *self = g_new (SlKernelWriter, 1);

  *self = (SlKernelWriter){ setup,
                            rewriter,
                            setup->trace,
                            has_scheduling (setup->trace, setup->scope.lanes),
                            .text = g_string_new (NULL),
                            .lines = g_string_new (NULL),
                            .tasks = g_hash_table_new (NULL, NULL) };
  self->states_bounds =
      self->keeps_scheduling && (setup->excerpt != NULL || has_several_recordings (setup->trace));
  return self;
}

void
sl_kernel_writer_free (SlKernelWriter *self)
{
  g_string_free (self->text, TRUE);
  g_string_free (self->lines, TRUE);
  g_hash_table_unref (self->tasks);
  g_clear_pointer (&self->depths, g_hash_table_unref);
  g_free (self);
}

static GString *
append (GString *out, SlSlice text)
{
  return g_string_append_len (out, text.data, (gssize) text.length);
}

static guint32
move_tid (const SlKernelWriter *self, guint32 tid)
{
  return tid != 0 ? self->first_tid + tid : 0;
}

static const char *
move_pid (SlKernelWriter *self, guint32 pid)
{
  return sl_rewriter_rename_pid (self->rewriter, self->part, pid);
}

static const SlTask *
find_task (const SlKernelWriter *self, guint32 tid)
{
  return g_hash_table_lookup (self->tasks, GUINT_TO_POINTER (tid));
}

/* Blocks of a page may each have the thread, and not all of them know its process. */
static void
offer_task (SlKernelWriter *self, const SlTask *task)
{
  if (task->has_process || find_task (self, task->tid) == NULL)
    g_hash_table_insert (self->tasks, GUINT_TO_POINTER (task->tid), (gpointer) task);
}

/* It claims that pid for the machine in hand, unless an earlier one has it. */
static const char *
claim_pid (SlKernelWriter *self, const SlTask *task)
{
  return move_pid (self, task->has_process || task->is_in_process ? task->written_pid
                                                                  : move_tid (self, task->tid));
}

/* Without a pid, a thread is read as one of the process that has its tid, on whichever machine. */
static gboolean
needs_pid (SlKernelWriter *self, const SlTask *task)
{
  return task->has_process ||
         (task->tid != 0 &&
          g_ascii_strtoull (claim_pid (self, task), NULL, 10) != move_tid (self, task->tid));
}

static void
write_head (SlKernelWriter *self, const SlKernelLine *line, gint64 time)
{
  const SlTask *task = find_task (self, line->task.tid.value);
  SlTimeSum ns = sl_axis_convert (time, sl_trace_get_axis (self->trace), SL_AXIS_TIME);
  gboolean is_whole = ns % NS_PER_US == 0;

  /* It must not pass for a comment. */
  if (line->task.name.length > 0 && *line->task.name.data == '#')
    g_string_append_c (self->lines, ' ');
  g_string_append_printf (
      append (self->lines,
              (SlSlice){ line->task.name.data, MIN (line->task.name.length, MAX_NAME_SIZE) }),
      "-%u (%5s) [%03u] ", move_tid (self, line->task.tid.value),
      task != NULL && needs_pid (self, task) ? claim_pid (self, task) : "-----",
      self->first_cpu + line->cpu.value);
  g_string_append_printf (
      append (self->lines, line->flags.length > 0 ? line->flags : sl_slice_of ("....")),
      " %s%" G_GINT64_FORMAT ".%0*d: ", ns < 0 ? "-" : "", (gint64) (ABS (ns) / SL_SECOND),
      is_whole ? 6 : 9, (int) (ABS (ns) % SL_SECOND / (is_whole ? NS_PER_US : 1)));
}

/* Copies @text up to @number, and leaves what follows that. FALSE if the line has no such number.
 */
static gboolean
reach (SlKernelWriter *self, SlSlice *text, SlLineNumber number)
{
  gsize skipped;

  if (number.text.data == NULL)
    return FALSE;
  append (self->lines, (SlSlice){ text->data, (gsize) (number.text.data - text->data) });
  skipped = (gsize) (number.text.data + number.text.length - text->data);
  *text = (SlSlice){ text->data + skipped, text->length - skipped };
  return TRUE;
}

static void
write_with_ids (SlKernelWriter *self, const SlKernelLine *line, SlSlice text)
{
  if (reach (self, &text, line->pid))
    g_string_append (self->lines, move_pid (self, line->pid.value));
  if (reach (self, &text, line->previous.tid))
    g_string_append_printf (self->lines, "%u", move_tid (self, line->previous.tid.value));
  if (reach (self, &text, line->next.tid))
    g_string_append_printf (self->lines, "%u", move_tid (self, line->next.tid.value));
  if (reach (self, &text, line->cpu_id))
    g_string_append_printf (self->lines, "%u", self->first_cpu + line->cpu_id.value);
  g_string_append_c (append (self->lines, text), '\n');
}

static guint32
get_cpu_number (SlThread *cpu)
{
  return (guint32) g_ascii_strtoull (sl_thread_get_id (cpu), NULL, 10);
}

static void
write_idle_head (SlKernelWriter *self, guint32 cpu, gint64 time)
{
  write_head (self, &(SlKernelLine){ .task.name = sl_slice_of ("<idle>"), .cpu.value = cpu }, time);
}

static void
write_thread_name (SlKernelWriter *self, guint32 tid)
{
  const SlTask *task = find_task (self, tid);
  g_autofree char *name = g_strdelimit (g_strdup (task->name), "\r\n", ' ');

  if (needs_pid (self, task))
    g_string_append_printf (self->lines, "# thread %s %u %s\n", claim_pid (self, task),
                            move_tid (self, task->tid), name);
}

static void
write_leaving (SlKernelWriter *self, const SlTask *task, const char *name, char state)
{
  g_string_append_printf (self->lines,
                          "sched_switch: prev_comm=%s prev_pid=%u prev_prio=120 prev_state=%c "
                          "==> next_comm=swapper next_pid=0 next_prio=120\n",
                          name, move_tid (self, task->tid), state);
}

/* An excerpt starts with each thread's state, the running ones last. */
static void
write_first_state (SlKernelWriter *self, const SlTask *task, gboolean if_running)
{
  SlItem item =
      task->states != NULL ? sl_thread_find_state (task->states, self->range.start) : SL_NO_ITEM;
  g_autofree char *name = g_strdelimit (g_strdup (task->name), "\r\n", ' ');
  SlThread *cpu;

  if (item == SL_NO_ITEM || sl_trace_get_spans (self->trace)[item].start == self->range.start ||
      ((cpu = sl_trace_get_cpu_of (self->trace, item)) != NULL) != if_running)
    return;
  write_idle_head (self, if_running ? get_cpu_number (cpu) : 0, self->range.start);
  if (if_running)
    g_string_append_printf (self->lines,
                            "sched_switch: prev_comm=swapper prev_pid=0 prev_prio=120 prev_state=R "
                            "==> next_comm=%s next_pid=%u next_prio=120\n",
                            name, move_tid (self, task->tid));
  else
    write_leaving (self, task, name,
                   sl_thread_state_get_letter (sl_trace_get_state (self->trace, item)));
  write_thread_name (self, task->tid);
}

/* Without these marks, an idle CPU would be lost, and one that was not recorded would seem idle. */
static void
write_bounds (SlKernelWriter *self, gboolean are_ends)
{
  const GPtrArray *cpus = sl_trace_get_cpus (self->trace);
  SlRange kept =
      self->setup->excerpt != NULL ? sl_excerpt_get_extent (self->setup->excerpt) : SL_RANGE_ALL;

  for (guint i = 0; i < cpus->len && self->states_bounds; i++)
    {
      SlThread *cpu = cpus->pdata[i];
      SlRange recorded = sl_cpu_get_recorded (cpu);

      if (sl_process_get_group (sl_thread_get_process (cpu)) != self->part->placement.group)
        continue;
      write_idle_head (self, get_cpu_number (cpu),
                       CLAMP (are_ends ? recorded.end : recorded.start, kept.start, kept.end));
      write_leaving (self, &(SlTask){ .tid = 0 }, "swapper", '?');
    }
}

/* The lines that named a process may be left out, or give it another pid. */
static void
write_names (SlKernelWriter *self, const SlTask *task)
{
  g_autofree char *name = g_strdelimit (g_strdup (task->process_name), "\r\n", ' ');
  gboolean lacks_name_lines =
      sl_part_is_protobuf (self->part) || (!task->has_process && needs_pid (self, task));

  if (lacks_name_lines)
    write_thread_name (self, task->tid);
  if (lacks_name_lines ||
      (task->tid == task->written_pid && (self->setup->excerpt != NULL || self->first_tid > 0)))
    g_string_append_printf (self->lines, "# process %s %s\n", claim_pid (self, task), name);
}

static void
begin_part (SlKernelWriter *self, const SlPart *part)
{
  SlAxis axis = sl_trace_get_axis (self->trace);
  gboolean begins_machine =
      self->part == NULL || self->part->placement.group != part->placement.group;
  gsize count;
  const SlTask *tasks = sl_trace_get_tasks (self->trace, &count);

  g_clear_pointer (&self->depths, g_hash_table_unref);
  if (self->part == NULL)
    g_string_append (self->lines, "# tracer: nop\n");
  else if (!begins_machine)
    self->depths = g_hash_table_new (NULL, NULL);
  else
    {
      self->first_cpu += self->n_cpus;
      self->n_cpus = 0;
    }
  self->part = part;
  self->first_tid = sl_rewriter_get_tid_shift (self->rewriter, part);
  self->range =
      self->setup->excerpt != NULL ? sl_excerpt_get_extent (self->setup->excerpt) : SL_RANGE_ALL;
  self->end = sl_part_place_end (part, axis);
  self->range.end = MIN (self->range.end, self->end);
  g_hash_table_remove_all (self->tasks);
  for (gsize i = 0; i < count; i++)
    if (tasks[i].group == part->placement.group)
      offer_task (self, &tasks[i]);
  for (gsize i = 0; i < count; i++)
    if (tasks[i].group == part->placement.group && tasks[i].tid != 0 &&
        (tasks[i].states != NULL || tasks[i].work != NULL))
      write_names (self, find_task (self, tasks[i].tid));
  if (!begins_machine)
    return;
  write_bounds (self, FALSE);
  if (self->setup->excerpt == NULL || !self->keeps_scheduling)
    return;
  for (guint if_running = FALSE; if_running <= TRUE; if_running++)
    for (gsize i = 0; i < count; i++)
      if (tasks[i].group == part->placement.group)
        write_first_state (self, &tasks[i], (gboolean) if_running);
}

/* FALSE for an end without a begin, which would close a marker of the document before. */
static gboolean
follow_depth (SlKernelWriter *self, const SlKernelLine *line)
{
  gpointer tid = GUINT_TO_POINTER (line->task.tid.value);
  int depth = GPOINTER_TO_INT (g_hash_table_lookup (self->depths, tid)) +
              (line->kind == SL_LINE_BEGIN) - (line->kind == SL_LINE_END);

  g_hash_table_insert (self->depths, tid, GINT_TO_POINTER (MAX (depth, 0)));
  return depth >= 0;
}

/* The saved file has one clock, so the marks that joined two are left out. */
static gboolean
keeps_event (SlKernelWriter *self, const SlKernelLine *line, guint64 source, gint64 time)
{
  if (line->kind == SL_LINE_PARENT_CLOCK || line->kind == SL_LINE_SYNC_POINT)
    return FALSE;
  if (self->states_bounds && line->kind == SL_LINE_SWITCH && line->state == SL_STATE_UNKNOWN &&
      line->previous.tid.value == 0 && line->next.tid.value == 0)
    return FALSE;
  if (self->setup->excerpt == NULL)
    return self->depths == NULL || follow_depth (self, line);
  if (line->kind == SL_LINE_REAL_CLOCK)
    return time <= self->range.end;
  if (line->kind == SL_LINE_SWITCH || line->kind == SL_LINE_WAKEUP)
    return self->keeps_scheduling && sl_range_contains (self->range, time);
  return sl_excerpt_holds (self->setup->excerpt, source);
}

static void
write_event (SlKernelWriter *self, const SlKernelLine *line, guint64 source)
{
  gint64 time = (gint64) sl_part_place (self->part, line->time, sl_trace_get_axis (self->trace));

  self->n_cpus =
      MAX (self->n_cpus,
           MAX (line->cpu.value, line->cpu_id.text.data != NULL ? line->cpu_id.value : 0) + 1);
  self->now = time;
  if (!keeps_event (self, line, source, time))
    return;
  if (self->setup->excerpt != NULL &&
      (line->kind == SL_LINE_COUNTER || line->kind == SL_LINE_CPU_COUNTER))
    time = MAX (time, sl_excerpt_get_range (self->setup->excerpt).start);
  write_head (self, line, time);
  g_string_append (append (self->lines, line->event), ": ");
  write_with_ids (self, line, line->details);
}

static void
write_line (SlKernelWriter *self, SlSlice text, guint64 source)
{
  SlKernelLine line;

  sl_kernel_line_parse (&line, text);
  if (line.kind >= SL_LINE_SWITCH)
    write_event (self, &line, source);
  else if (line.kind == SL_LINE_PROCESS_NAME || line.kind == SL_LINE_THREAD_NAME)
    write_with_ids (self, &line, text);
  else if (line.kind == SL_LINE_OVERWRITTEN || line.kind == SL_LINE_LATE_BUFFER ||
           (line.kind == SL_LINE_LOST && sl_range_contains (self->range, self->now)))
    write_with_ids (self, &line, text);
}

/* Another recording may be longer, so each thread leaves in a state that is unknown, unless its
 * state goes on in a later block. */
static void
write_last_state (SlKernelWriter *self, const SlTask *task, gboolean if_running)
{
  const SlRows *rows = sl_thread_get_rows (task->states);
  const SlSpan *spans = sl_trace_get_spans (self->trace);
  SlItem item = rows->first + rows->n_intervals;
  g_autofree char *name = g_strdelimit (g_strdup (task->name), "\r\n", ' ');
  SlThread *cpu;

  while (item > rows->first && spans[item - 1].start > self->range.end)
    item--;
  if (item-- == rows->first || spans[item].end > self->end ||
      sl_parts_find (sl_trace_get_parts (self->trace), spans[item].source) != self->part ||
      ((cpu = sl_trace_get_cpu_of (self->trace, item)) != NULL) != if_running)
    return;
  write_idle_head (self, if_running ? get_cpu_number (cpu) : 0, self->range.end);
  write_leaving (self, task, name, '?');
  write_thread_name (self, task->tid);
}

/* It says where unfinished intervals end, and that the clocks are joined. */
static void
end_part (SlKernelWriter *self)
{
  gsize count;
  const SlTask *tasks = sl_trace_get_tasks (self->trace, &count);

  write_bounds (self, TRUE);
  if (!self->part->has_end || sl_range_is_empty (self->range))
    return;
  if (self->keeps_scheduling && has_several_recordings (self->trace))
    for (guint if_running = TRUE + 1; if_running-- > 0;)
      for (gsize i = 0; i < count; i++)
        if (tasks[i].group == self->part->placement.group && tasks[i].states != NULL)
          write_last_state (self, &tasks[i], (gboolean) if_running);
  write_idle_head (self, 0, self->range.end);
  g_string_append (self->lines, "tracing_mark_write: trace_event_clock_sync: parent_ts=0\n");
}

guint
sl_kernel_writer_count_steps (const SlPart *part)
{
  if (sl_part_is_protobuf (part) && part->has_end)
    return (guint) (sl_perfetto_count_kernel_lines (part) / LINES_PER_STEP + 1);
  return sl_part_is_kernel_text (part) ? sl_text_get_n_blocks (part->document->text) : 0;
}

guint
sl_kernel_writer_count_parts (const GPtrArray *parts)
{
  guint count = 0;

  for (guint i = 0; i < parts->len; i++)
    count += sl_kernel_writer_count_steps (parts->pdata[i]) > 0;
  return count;
}

static void
write_block (SlKernelWriter *self, guint block)
{
  SlText *kept = self->part->document->text;
  guint64 source = self->part->source + sl_text_get_block_offset (kept, block);

  sl_text_append_block_to (kept, block, g_string_truncate (self->text, 0));
  for (SlSlice rest = { self->text->str, self->text->len }; rest.length > 0;)
    {
      SlSlice line = sl_take_line (&rest);

      write_line (self, line, source + (guint64) (line.data - self->text->str));
    }
}

static void
write_spelled_lines (SlKernelWriter *self, gsize first)
{
  for (gsize i = first;
       i < MIN (first + LINES_PER_STEP, sl_perfetto_count_kernel_lines (self->part)); i++)
    {
      guint64 source = sl_perfetto_write_kernel_line (self->part, i, self->trace,
                                                      g_string_truncate (self->text, 0));

      write_line (self, (SlSlice){ self->text->str, self->text->len }, source);
    }
}

void
sl_kernel_writer_step (SlKernelWriter *self, const SlPart *part, guint step, GString *out)
{
  g_autofree char *valid = NULL;
  gsize start = out->len;

  g_string_truncate (self->lines, 0);
  if (step == 0)
    begin_part (self, part);
  if (sl_part_is_protobuf (part))
    write_spelled_lines (self, (gsize) step * LINES_PER_STEP);
  else
    write_block (self, step);
  if (step + 1 == sl_kernel_writer_count_steps (part))
    end_part (self);
  valid = g_utf8_make_valid (self->lines->str, (gssize) self->lines->len);
  sl_json_write_string (out, valid, -1);
  g_string_erase (g_string_truncate (out, out->len - 1), (gssize) start, 1);
}

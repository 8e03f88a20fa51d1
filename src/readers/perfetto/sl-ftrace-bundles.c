#include <glib/gi18n.h>

#include "readers/kernel/sl-cursor.h"
#include "readers/perfetto/sl-ftrace.h"

/* Notes the events of each bundle. */

#define BYTES_PER_EVENT 200
#define CLONE_THREAD_FLAG 0x10000
#define INTERRUPT_FLAGS 0x18
#define LEAVING_IDLE G_MAXUINT32

/* Below the ids of private clocks, and above Perfetto's own. */
#define FIRST_FTRACE_CLOCK 56

enum
{
  BUNDLE_CPU = 1,
  BUNDLE_LOST = 3,
  BUNDLE_COMPACT = 4,
  BUNDLE_CLOCK = 5,
  BUNDLE_READING = 6,
  BUNDLE_BOOT_READING = 7,
  BUNDLE_LAST_READ = 9,
  BUNDLE_PREVIOUS_END = 10,
  N_BUNDLE_FIELDS
};

enum
{
  CLOCK_IS_MONOTONIC_RAW = 4,
};

enum
{
  SWITCH_TIMES = 1,
  SWITCH_STATES = 2,
  SWITCH_TIDS = 3,
  COMPACT_NAMES = 5,
  SWITCH_NAMES = 6,
  WAKING_TIMES = 7,
  WAKING_TIDS = 8,
  WAKING_NAMES = 11,
  WAKING_FLAGS = 12,
};

enum
{
  EVENT_TIME = 1,
  EVENT_SWITCH = 4,
  EVENT_FLAGS = 5,
  EVENT_FREQUENCY = 11,
  EVENT_IDLE = 13,
  EVENT_WAKEUP = 17,
  EVENT_WAKING = 20,
  EVENT_WAKEUP_NEW = 114,
  EVENT_NEW_TASK = 235,
  EVENT_RENAME = 236,
  EVENT_TASK_FREED = 240,
  EVENT_GENERIC = 327,
};

/* The fields of those events, none of which has more. */
enum
{
  TASK_NAME = 1,
  TASK_TID = 2,
  PREVIOUS_STATE = 4,
  NEXT_NAME = 5,
  NEXT_TID = 6,
  COUNTER_VALUE = 1,
  COUNTER_CPU = 2,
  CHANGED_TID = 1,
  NEW_TASK_NAME = 2,
  NEW_TASK_FLAGS = 3,
  RENAMED_TO = 3,
  PRINT_TEXT = 2,
  GENERIC_NAME = 1,
  N_EVENT_FIELDS = 7
};

typedef struct
{
  SlFtrace *ftrace;
  SlPerfetto *load;
  guint16 cpu;
  guint32 clock;
} Bundle;

/* The kernel's bits. Where the one for preemption lies depends on its version. */
static SlThreadState
read_state (guint64 bits)
{
  enum
  {
    INTERRUPTIBLE = 1,
    UNINTERRUPTIBLE = 2,
    IDLE = 128,
    OLD_IDLE = 1026,
  };

  if ((bits & 0xff) == 0)
    return SL_STATE_RUNNABLE;
  if ((bits & INTERRUPTIBLE) || bits == IDLE || bits == OLD_IDLE)
    return SL_STATE_SLEEPING;
  return bits & UNINTERRUPTIBLE ? SL_STATE_BLOCKED : SL_STATE_OTHER;
}

static void
add (Bundle *self, const SlKernelRecord *record, const char *start, gboolean is_compact)
{
  *sl_vector_push (&self->ftrace->events, SlFtraceEvent) =
      (SlFtraceEvent){ *record, sl_perfetto_locate (self->load, start), self->clock,
                       is_compact != FALSE };
  self->load->memory += BYTES_PER_EVENT;
}

/* Its arrays run in parallel. @details are the states of switches, or the flags of wakings. */
static void
read_compact_arrays (Bundle *self, SlSlice compact, SlLineKind kind)
{
  gboolean is_switch = kind == SL_LINE_SWITCH;
  SlProtoList times =
      sl_proto_list (compact, is_switch ? SWITCH_TIMES : WAKING_TIMES, SL_WIRE_VARINT);
  SlProtoList tids = sl_proto_list (compact, is_switch ? SWITCH_TIDS : WAKING_TIDS, SL_WIRE_VARINT);
  SlProtoList names =
      sl_proto_list (compact, is_switch ? SWITCH_NAMES : WAKING_NAMES, SL_WIRE_VARINT);
  SlProtoList details =
      sl_proto_list (compact, is_switch ? SWITCH_STATES : WAKING_FLAGS, SL_WIRE_VARINT);
  const SlVector *table = &self->ftrace->names;
  guint64 time = 0;

  for (guint64 delta, tid, name, detail; sl_proto_list_next (&times, &delta);)
    {
      SlKernelRecord record = { (gint64) (time += delta), .tgid = SL_NO_PID, .cpu = self->cpu,
                                .kind = (guint8) kind };

      if (!sl_proto_list_next (&tids, &tid))
        {
          sl_perfetto_warn (self->load, _ ("skipped an event that is damaged"));
          return;
        }
      detail = sl_proto_list_next (&details, &detail) ? detail : 0;
      record.subject = (guint32) tid;
      record.name = sl_proto_list_next (&names, &name) && name < table->len
                        ? sl_vector_at (table, guint32, name)
                        : 0;
      record.detail = is_switch ? (guint8) read_state (detail) : (detail & INTERRUPT_FLAGS) != 0;
      add (self, &record, compact.data, TRUE);
      self->load->batch.n_events++;
    }
}

static void
read_compact (Bundle *self, SlSlice compact)
{
  SlSlice rest = compact;

  self->ftrace->names.len = 0;
  for (SlProtoField field; sl_proto_find (&rest, COMPACT_NAMES, &field);)
    *sl_vector_push (&self->ftrace->names, guint32) = sl_perfetto_intern (self->load, field.bytes);
  read_compact_arrays (self, compact, SL_LINE_SWITCH);
  read_compact_arrays (self, compact, SL_LINE_WAKEUP);
}

void
sl_ftrace_parse_print (SlSlice print, SlKernelLine *line)
{
  SlSlice text = sl_proto_get (print, PRINT_TEXT).bytes;

  while (text.length > 0 &&
         (text.data[text.length - 1] == '\n' || text.data[text.length - 1] == '\0'))
    text.length--;
  *line = (SlKernelLine){ .event = sl_slice_of ("tracing_mark_write"),
                          .details = text.data != NULL ? text : sl_slice_of ("") };
  sl_kernel_line_parse_details (line);
}

/* Snapshots say more of the clocks than such markers do. */
static gboolean
read_print (Bundle *self, SlSlice print, SlKernelRecord *record)
{
  SlKernelLine line;

  sl_ftrace_parse_print (print, &line);
  if (line.kind == SL_LINE_BAD)
    line.kind = SL_LINE_OTHER;
  if (line.kind >= SL_LINE_PARENT_CLOCK && line.kind <= SL_LINE_SYNC_POINT)
    return FALSE;
  sl_kernel_record_fill (record, &line, &self->load->strings);
  return TRUE;
}

static void
read_task_change (Bundle *self,
                  guint32 kind,
                  const SlProtoField *fields,
                  const SlKernelRecord *record)
{
  guint32 tid = (guint32) fields[CHANGED_TID].value;

  if (kind == EVENT_NEW_TASK)
    *sl_vector_push (&self->ftrace->forks, SlFork) =
        (SlFork){ record->time, record->tid, tid,
                  (fields[NEW_TASK_FLAGS].value & CLONE_THREAD_FLAG) != 0 };
  sl_ftrace_note_thread (
      self->ftrace, tid, SL_NO_PID,
      sl_perfetto_intern (self->load,
                          fields[kind == EVENT_NEW_TASK ? NEW_TASK_NAME : RENAMED_TO].bytes));
  self->load->memory += sizeof (SlFork);
}

/* FALSE if it makes no record. */
static gboolean
read_details (Bundle *self, const SlProtoField *payload, SlKernelRecord *record)
{
  gpointer key = GUINT_TO_POINTER (payload->number);
  SlProtoField fields[N_EVENT_FIELDS];

  sl_proto_index (payload->bytes, fields, N_EVENT_FIELDS);
  switch (payload->number)
    {
    case EVENT_SWITCH:
      record->kind = SL_LINE_SWITCH;
      record->previous = (guint32) fields[TASK_TID].value;
      record->previous_name = sl_perfetto_intern (self->load, fields[TASK_NAME].bytes);
      record->detail = (guint8) read_state (fields[PREVIOUS_STATE].value);
      record->subject = (guint32) fields[NEXT_TID].value;
      record->name = sl_perfetto_intern (self->load, fields[NEXT_NAME].bytes);
      return TRUE;
    case EVENT_WAKEUP:
    case EVENT_WAKING:
    case EVENT_WAKEUP_NEW:
      record->kind = SL_LINE_WAKEUP;
      record->subject = (guint32) fields[TASK_TID].value;
      record->name = sl_perfetto_intern (self->load, fields[TASK_NAME].bytes);
      return TRUE;
    case EVENT_FREQUENCY:
    case EVENT_IDLE:
      record->kind = SL_LINE_CPU_COUNTER;
      record->name = sl_perfetto_intern (
          self->load, sl_slice_of (payload->number == EVENT_IDLE ? SL_CPU_IDLE : SL_CPU_FREQUENCY));
      record->number = (guint32) fields[COUNTER_VALUE].value == LEAVING_IDLE
                           ? -1.0
                           : (guint32) fields[COUNTER_VALUE].value;
      record->subject = (guint32) fields[COUNTER_CPU].value;
      return record->subject < SL_MAX_CPUS;
    case EVENT_NEW_TASK:
    case EVENT_RENAME:
      read_task_change (self, payload->number, fields, record);
      return FALSE;
    case EVENT_TASK_FREED:
      return FALSE;
    case EVENT_GENERIC:
      sl_perfetto_count_undrawn (self->load, fields[GENERIC_NAME].bytes, 1);
      return FALSE;
    default:
      g_hash_table_insert (
          self->ftrace->skipped, key,
          GSIZE_TO_POINTER (GPOINTER_TO_SIZE (g_hash_table_lookup (self->ftrace->skipped, key)) +
                            1));
      return FALSE;
    }
}

static void
read_event (Bundle *self, SlSlice event, const char *start)
{
  SlKernelRecord record = { .tgid = SL_NO_PID, .cpu = self->cpu };
  SlProtoField payload = { 0 };

  for (SlProtoField field; sl_proto_next (&event, &field);)
    if (field.wire == SL_WIRE_BYTES)
      payload = field;
    else if (field.number == EVENT_TIME)
      record.time = (gint64) field.value;
    else if (field.number == SL_FTRACE_TID)
      record.tid = (guint32) field.value;
    else if (field.number == EVENT_FLAGS)
      record.detail = (field.value & INTERRUPT_FLAGS) != 0;
  if (event.length > 0)
    {
      sl_perfetto_warn (self->load, _ ("skipped an event that is damaged"));
      return;
    }
  self->load->batch.n_events++;
  if (payload.number == SL_FTRACE_PRINT ? read_print (self, payload.bytes, &record)
                                        : read_details (self, &payload, &record))
    add (self, &record, start, FALSE);
}

static guint32
find_clock (SlPerfetto *load, const SlProtoField *fields)
{
  guint32 boot = sl_trace_clocks_find (load->clocks, 0, SL_CLOCK_BOOT);
  guint64 kind = fields[BUNDLE_CLOCK].value;
  guint32 clock;

  if (kind == 0)
    return boot;
  clock = sl_trace_clocks_find (load->clocks, 0,
                                kind == CLOCK_IS_MONOTONIC_RAW
                                    ? SL_CLOCK_MONOTONIC_RAW
                                    : FIRST_FTRACE_CLOCK +
                                          (guint32) MIN (kind, CLOCK_IS_MONOTONIC_RAW));
  if (fields[BUNDLE_READING].number != 0 && fields[BUNDLE_BOOT_READING].number != 0)
    sl_trace_clocks_tie (load->clocks, clock, (gint64) fields[BUNDLE_READING].value, boot,
                         (gint64) fields[BUNDLE_BOOT_READING].value);
  return clock;
}

void
sl_ftrace_read_bundle (SlFtrace *ftrace, SlSlice message)
{
  SlProtoField fields[N_BUNDLE_FIELDS];
  Bundle self = { ftrace, .load = ftrace->load };
  const char *start = message.data;
  gint64 valid_from;

  sl_proto_index (message, fields, N_BUNDLE_FIELDS);
  if (fields[BUNDLE_CPU].value >= SL_MAX_CPUS)
    {
      sl_perfetto_warn (self.load, _ ("skipped the events of a CPU over the limit of 8,192"));
      return;
    }
  self.cpu = (guint16) fields[BUNDLE_CPU].value;
  self.clock = find_clock (self.load, fields);
  valid_from = (gint64) MAX (fields[BUNDLE_LAST_READ].value, fields[BUNDLE_PREVIOUS_END].value);
  if (!ftrace->has_bundle[self.cpu] && valid_from > ftrace->valid_from)
    {
      ftrace->valid_from = valid_from;
      ftrace->valid_from_clock = self.clock;
    }
  if (fields[BUNDLE_LOST].value != 0 && ftrace->has_bundle[self.cpu])
    sl_perfetto_warn (
        self.load,
        _ ("the kernel lost events here, so the intervals and states around may be wrong"));
  ftrace->has_bundle[self.cpu] = TRUE;
  for (SlProtoField field; sl_proto_next (&message, &field); start = message.data)
    if (field.number == SL_FTRACE_BUNDLE_EVENT && field.wire == SL_WIRE_BYTES)
      read_event (&self, field.bytes, start);
    else if (field.number == BUNDLE_COMPACT && field.wire == SL_WIRE_BYTES)
      read_compact (&self, field.bytes);
  if (message.length > 0)
    sl_perfetto_warn (self.load, _ ("skipped an event that is damaged"));
}

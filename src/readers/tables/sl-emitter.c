#include "readers/tables/sl-emitter.h"

#include "base/sl-decimal.h"
#include "base/sl-interner.h"
#include "base/sl-memory.h"
#include "io/sl-packer.h"
#include "readers/trace-event/sl-stored-settings.h"

#define BLOCK_SIZE ((gsize) 256 << 10)
#define TICKS_SCALE 3 /* to microseconds, and to cycles */

/* A long name on countless rows packs to nothing, so the plain size counts for a part too. */
#define MAX_PACKING_RATIO 32

#define APPEND(out, literal) g_string_append_len ((out), (literal), sizeof (literal) - 1)

struct _SlEmitter
{
  SlDocument *document;
  SlPacker *packer;
  GString *out;
  gboolean has_events;
  guint64 count;
  guint64 memory;
  guint64 memory_limit;
  SlInterner *processes;
  SlInterner *lanes;
  GString *key;
};

SlEmitter *
sl_emitter_new (SlDocument *document, SlAxis axis)
{
  SlEmitter *self = g_new0 (SlEmitter, 1);

  document->text = sl_text_new ();
  self->document = document;
  self->packer = sl_packer_new ();
  self->memory_limit = sl_memory_get_limit ();
  self->processes = sl_interner_new ();
  self->lanes = sl_interner_new ();
  self->key = g_string_new (NULL);
  self->out = g_string_new ("{");
  if (axis == SL_AXIS_CYCLES)
    {
      APPEND (self->out, "\"" SL_SETTINGS_KEY "\":");
      sl_stored_settings_write (&(SlStoredSettings){ .time_base.unit = SL_UNIT_CYCLES }, self->out);
      APPEND (self->out, ",");
    }
  APPEND (self->out, "\"traceEvents\":[\n");
  return self;
}

void
sl_emitter_free (SlEmitter *self)
{
  sl_packer_free (self->packer);
  sl_interner_free (self->processes);
  sl_interner_free (self->lanes);
  g_string_free (self->key, TRUE);
  g_string_free (self->out, TRUE);
  g_free (self);
}

static gboolean
is_full (const SlEmitter *self)
{
  return self->memory > self->memory_limit;
}

static void
flush (SlEmitter *self)
{
  SlText *text = self->document->text;

  if (!is_full (self))
    sl_text_append (text, sl_packer_pack (self->packer, self->out->str, self->out->len),
                    self->out->len);
  g_string_truncate (self->out, 0);
  self->memory = MAX (sl_text_get_memory (text), sl_text_get_length (text) / MAX_PACKING_RATIO) +
                 sl_interner_get_memory (self->processes) + sl_interner_get_memory (self->lanes) +
                 self->count * SL_EMITTED_EVENT_MEMORY;
}

static GString *
begin_event (SlEmitter *self, char phase, SlSlice name, SlEmittedId pid, SlEmittedId tid)
{
  GString *out = self->out;

  if (self->has_events)
    APPEND (out, ",\n");
  self->has_events = TRUE;
  if (out->len >= BLOCK_SIZE)
    flush (self);
  g_string_append_c (APPEND (out, "{\"ph\":\""), phase);
  sl_json_write_string (APPEND (out, "\",\"name\":"), name.data, (gssize) name.length);
  sl_decimal_write (APPEND (out, ",\"pid\":"), pid, 0);
  sl_decimal_write (APPEND (out, ",\"tid\":"), tid, 0);
  return out;
}

static GString *
begin_metadata (SlEmitter *self, const char *kind, SlEmittedId pid, SlEmittedId tid)
{
  return APPEND (begin_event (self, 'M', (SlSlice){ kind, strlen (kind) }, pid, tid),
                 ",\"args\":{");
}

static void
add_name (SlEmitter *self, const char *kind, SlEmittedId pid, SlEmittedId tid, SlSlice name)
{
  GString *out = begin_metadata (self, kind, pid, tid);

  sl_json_write_string (APPEND (out, "\"name\":"), name.data, (gssize) name.length);
  APPEND (out, "}}");
}

void
sl_emitter_name_process (SlEmitter *self, SlEmittedId pid, SlSlice name)
{
  add_name (self, "process_name", pid, pid, name);
}

void
sl_emitter_sort_process (SlEmitter *self, SlEmittedId pid, int index)
{
  g_string_append_printf (begin_metadata (self, "process_sort_index", pid, pid),
                          "\"sort_index\":%d}}", index);
}

/* Returns whether the key is new. */
static gboolean
number_key (SlInterner *keys, const char *key, gsize length, SlEmittedId *id)
{
  guint32 count = sl_interner_get_count (keys);

  *id = sl_interner_add (keys, key, length)->id;
  return *id == count;
}

SlEmittedId
sl_emitter_get_pid (SlEmitter *self, SlSlice process)
{
  SlEmittedId pid;

  if (number_key (self->processes, process.data, process.length, &pid) && process.length > 0)
    sl_emitter_name_process (self, pid, process);
  return pid;
}

SlEmittedId
sl_emitter_get_tid (SlEmitter *self, SlEmittedId pid, SlSlice lane)
{
  GString *key = g_string_truncate (self->key, 0);
  SlEmittedId tid;

  g_string_append_len (key, (const char *) &pid, sizeof pid);
  g_string_append_len (key, lane.data, (gssize) lane.length);
  if (number_key (self->lanes, key->str, key->len, &tid) && lane.length > 0)
    add_name (self, "thread_name", pid, tid, lane);
  return tid;
}

void
sl_emitter_name_lane (SlEmitter *self, SlEmittedId tid, const char *prefix)
{
  SlEmittedId number;

  if (number_key (self->lanes, (const char *) &tid, sizeof tid, &number))
    {
      sl_decimal_write (g_string_assign (self->key, prefix), tid, 0);
      add_name (self, "thread_name", 0, tid, (SlSlice){ self->key->str, self->key->len });
    }
}

void
sl_emitter_add_interval (SlEmitter *self, const SlEmittedInterval *interval)
{
  GString *out = begin_event (self, 'X', interval->name, interval->pid, interval->tid);

  sl_decimal_write (APPEND (out, ",\"ts\":"), interval->start, TICKS_SCALE);
  sl_decimal_write (APPEND (out, ",\"dur\":"), (SlTimeSum) interval->end - interval->start,
                    TICKS_SCALE);
  if (interval->args.length > 0)
    g_string_append_len (APPEND (out, ",\"args\":"), interval->args.data,
                         (gssize) interval->args.length);
  g_string_append_c (out, '}');
  self->count++;
}

void
sl_emitter_add_sample (SlEmitter *self,
                       SlEmittedId pid,
                       SlSlice name,
                       SlSlice id,
                       gint64 time,
                       SlSlice value)
{
  GString *out = begin_event (self, 'C', name, pid, pid);

  if (id.length > 0)
    sl_json_write_string (APPEND (out, ",\"id\":"), id.data, (gssize) id.length);
  sl_decimal_write (APPEND (out, ",\"ts\":"), time, TICKS_SCALE);
  g_string_append_len (APPEND (out, ",\"args\":{\"Value\":"), value.data, (gssize) value.length);
  APPEND (out, "}}");
  self->count++;
}

guint64
sl_emitter_get_count (SlEmitter *self)
{
  return self->count;
}

gboolean
sl_emitter_check (SlEmitter *self, GError **error)
{
  return sl_memory_check (self->memory, self->memory_limit, self->document->name, error);
}

gboolean
sl_emitter_finish (SlEmitter *self, const char *display_unit, GError **error)
{
  APPEND (self->out, "\n]");
  if (display_unit != NULL)
    g_string_append_printf (self->out, ",\"displayTimeUnit\":\"%s\"", display_unit);
  APPEND (self->out, "}\n");
  flush (self);
  return sl_emitter_check (self, error);
}

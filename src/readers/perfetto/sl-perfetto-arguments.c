#include "base/sl-decimal.h"
#include "readers/perfetto/sl-annotations.h"
#include "readers/perfetto/sl-ftrace.h"

/* Finds an event again in the kept packets. An offset is that of a packet, of an event in a bundle,
 * or of a TrackEvent for its counter values, which have no arguments. */

#define MAX_ARGUMENTS_SIZE ((gsize) 64 << 20)
#define FTRACE_EVENT_TAG (SL_FTRACE_BUNDLE_EVENT << 3 | SL_WIRE_BYTES)

enum
{
  LOCATION_FILE = 2,
  LOCATION_FUNCTION = 3,
  LOCATION_LINE = 4,
  N_LOCATION_FIELDS
};

enum
{
  TASK_LOCATION = 1,
  LOG_LOCATION = 1,
  LOG_BODY = 2,
  INLINE_FRAMES = 1,
  INLINE_FUNCTION = 1,
};

typedef struct
{
  SlPacket packet;
  SlSlice ftrace_event;
} Found;

static gboolean
parse (SlSlice bytes, gboolean is_all, gpointer data)
{
  Found *found = data;
  SlPacketState state;
  SlProtoField field;

  found->ftrace_event = (SlSlice){ 0 };
  if (bytes.length > 0 && *bytes.data == FTRACE_EVENT_TAG)
    {
      found->packet = (SlPacket){ 0 };
      if (!sl_proto_next (&bytes, &field))
        return FALSE;
      found->ftrace_event = field.bytes;
      return TRUE;
    }
  if ((state = sl_packet_parse (&found->packet, bytes)) != SL_PACKET_WHOLE ||
      found->packet.kind != SL_PACKET_EVENT)
    found->packet = (SlPacket){ 0 };
  return state != SL_PACKET_CUT;
}

typedef struct
{
  SlLookup *lookup;
  SlValueWriter writer;
} Visit;

/* Gives what the writer holds. */
static void
give (Visit *self, SlSlice key)
{
  GString *out = self->writer.out;
  g_autofree char *name = g_utf8_make_valid (key.data != NULL ? key.data : "", (gssize) key.length);
  SlSlice value = sl_json_check (sl_json_pad_string (g_string_append_c (out, '\n')));

  if (value.data != NULL)
    sl_lookup_give (self->lookup, sl_slice_of (name), SL_ARGUMENT_JSON, value);
  else
    sl_lookup_give (self->lookup, sl_slice_of (name), SL_ARGUMENT_TEXT,
                    (SlSlice){ out->str, out->len - 1 });
  self->writer.limit -= MIN (self->writer.limit, out->len + key.length);
  g_string_truncate (out, 0);
}

static void
give_text (Visit *self, const char *key, SlSlice text)
{
  if (text.length == 0)
    return;
  sl_value_writer_add_text (&self->writer, text);
  give (self, sl_slice_of (key));
}

static void
give_location (Visit *self, const char *key, SlSlice location)
{
  g_autoptr (GString) text = g_string_new (NULL);
  SlProtoField fields[N_LOCATION_FIELDS];
  SlSlice function;

  sl_proto_index (location, fields, N_LOCATION_FIELDS);
  function = fields[LOCATION_FUNCTION].bytes;
  g_string_append_len (text, function.data, (gssize) function.length);
  if (function.length > 0 && fields[LOCATION_FILE].bytes.length > 0)
    g_string_append (text, ", ");
  g_string_append_len (text, fields[LOCATION_FILE].bytes.data,
                       (gssize) fields[LOCATION_FILE].bytes.length);
  if (fields[LOCATION_LINE].value != 0)
    g_string_append_printf (text, ":%u", (guint) fields[LOCATION_LINE].value);
  give_text (self, key, (SlSlice){ text->str, text->len });
}

static SlSlice
find_location (const Visit *self, guint64 id)
{
  return sl_generation_get (self->writer.generation, SL_INTERNED_LOCATION, id);
}

static void
append_call (GString *text, SlSlice function, guint64 address)
{
  g_string_append (text, text->len > 0 ? " › " : "");
  if (function.length > 0)
    g_string_append_len (text, function.data, (gssize) function.length);
  else
    g_string_append_printf (text, "0x%" G_GINT64_MODIFIER "x", address);
}

/* The outermost function first. */
static void
give_stack (Visit *self, const SlProtoField *field)
{
  const SlGeneration *generation = self->writer.generation;
  g_autoptr (GString) text = g_string_new (NULL);
  SlSlice rest = field->bytes;
  SlProtoList ids =
      sl_proto_list (field->number == SL_TRACK_EVENT_STACK_ID
                         ? sl_generation_get (generation, SL_INTERNED_STACK, field->value)
                         : (SlSlice){ 0 },
                     SL_STACK_FRAMES, SL_WIRE_VARINT);

  for (SlProtoField frame; sl_proto_find (&rest, INLINE_FRAMES, &frame);)
    append_call (text, sl_proto_get (frame.bytes, INLINE_FUNCTION).bytes, 0);
  for (guint64 id; text->len < self->writer.limit && sl_proto_list_next (&ids, &id);)
    {
      SlSlice frame = sl_generation_get (generation, SL_INTERNED_FRAME, id);

      append_call (text,
                   sl_generation_get_text (generation, SL_INTERNED_FUNCTION,
                                           sl_proto_get (frame, SL_FRAME_FUNCTION).value),
                   sl_proto_get (frame, SL_FRAME_ADDRESS).value);
    }
  give_text (self, "callstack", (SlSlice){ text->str, text->len });
}

/* These are in the event's record already. */
static gboolean
is_argument (const SlProtoField *field)
{
  switch (field->number)
    {
    case SL_TRACK_EVENT_CATEGORY_IDS:
    case SL_TRACK_EVENT_LEGACY:
    case SL_TRACK_EVENT_EXTRA_VALUES:
    case SL_TRACK_EVENT_CATEGORIES:
    case SL_TRACK_EVENT_NAME:
    case SL_TRACK_EVENT_EXTRA_TRACKS:
    case SL_TRACK_EVENT_OLD_FLOWS:
    case SL_TRACK_EVENT_OLD_LAST_FLOWS:
      return FALSE;
    default:
      return field->number > SL_TRACK_EVENT_LAST_FLOWS ||
             (field->wire == SL_WIRE_BYTES && field->number < SL_TRACK_EVENT_DOUBLE);
    }
}

static void
give_typed (Visit *self, const SlProtoField *field)
{
  SlSchemaMember member = sl_schema_find (self->writer.schema, SL_TYPE_OF_EVENTS, field->number);
  g_autofree char *unknown = g_strdup_printf ("field_%u", field->number);

  sl_value_writer_add_field (&self->writer, field, member);
  give (self, sl_slice_of (member.name != NULL ? member.name : unknown));
}

static void
visit_event (Visit *self, SlSlice event)
{
  const SlGeneration *generation = self->writer.generation;

  for (SlProtoField field; self->writer.limit > 0 && sl_proto_next (&event, &field);)
    if (field.number == SL_TRACK_EVENT_ANNOTATIONS)
      {
        sl_value_writer_add_annotation (&self->writer, field.bytes);
        give (self, sl_annotation_get_name (field.bytes, generation));
      }
    else if (field.number == SL_TRACK_EVENT_LOCATION || field.number == SL_TRACK_EVENT_LOCATION_ID)
      give_location (self, "source",
                     field.wire == SL_WIRE_BYTES ? field.bytes : find_location (self, field.value));
    else if (field.number == SL_TRACK_EVENT_TASK)
      give_location (self, "posted_from",
                     find_location (self, sl_proto_get (field.bytes, TASK_LOCATION).value));
    else if (field.number == SL_TRACK_EVENT_LOG)
      {
        give_text (self, "message",
                   sl_generation_get_text (generation, SL_INTERNED_LOG_BODY,
                                           sl_proto_get (field.bytes, LOG_BODY).value));
        give_location (self, "logged_at",
                       find_location (self, sl_proto_get (field.bytes, LOG_LOCATION).value));
      }
    else if (field.number == SL_TRACK_EVENT_STACK || field.number == SL_TRACK_EVENT_STACK_ID)
      give_stack (self, &field);
    else if (is_argument (&field))
      give_typed (self, &field);
}

static void
visit_ftrace_event (Visit *self, SlSlice event)
{
  SlProtoField print = sl_proto_get (event, SL_FTRACE_PRINT);
  SlKernelLine line;

  if (print.number == 0)
    return;
  sl_ftrace_parse_print (print.bytes, &line);
  if (line.kind == SL_LINE_BAD || line.kind == SL_LINE_OTHER)
    give_text (self, "message", line.details);
  else
    sl_kernel_line_visit_marker (&line, self->lookup);
}

void
sl_perfetto_visit_arguments (SlLookup *lookup)
{
  const SlPerfettoLayout *layout = lookup->part->layout.data;
  Visit self = { lookup,
                 { g_string_truncate (lookup->scratch[0], 0), .schema = layout->schema,
                   .limit = MAX_ARGUMENTS_SIZE } };
  Found found;

  if (!sl_lookup_parse (lookup, lookup->offset, parse, &found))
    return;
  self.writer.generation =
      sl_sequences_recall (layout->sequences, found.packet.sequence, lookup->offset);
  visit_event (&self, found.packet.payload);
  visit_ftrace_event (&self, found.ftrace_event);
}

/* The first at or after @offset, or NULL. */
static const SlThreadTime *
find_thread_time (const SlVector *times, guint64 offset)
{
  const SlThreadTime *first = times->data;
  gsize count = times->len;

  for (; count > 1; count -= count / 2)
    first += first[count / 2 - 1].offset < (gint64) offset ? count / 2 : 0;
  return count > 0 && first->offset >= (gint64) offset ? first : NULL;
}

gboolean
sl_perfetto_read_fact (SlLookup *lookup, SlEventFact fact, GString *out)
{
  const SlPerfettoLayout *layout = lookup->part->layout.data;
  const SlThreadTime *time = find_thread_time (&layout->thread_times, lookup->offset);
  SlProtoField duration;
  Found found;

  if (!sl_lookup_parse (lookup, lookup->offset, parse, &found))
    return FALSE;
  duration = sl_proto_get (sl_proto_get (found.packet.payload, SL_TRACK_EVENT_LEGACY).bytes,
                           SL_LEGACY_THREAD_DURATION);
  if (fact == SL_FACT_TID && found.ftrace_event.data != NULL)
    sl_decimal_write (out, (guint32) sl_proto_get (found.ftrace_event, SL_FTRACE_TID).value, 0);
  else if (fact == SL_FACT_THREAD_DURATION && duration.number != 0)
    sl_decimal_write (out, (SlTimeSum) (gint64) duration.value * SL_NS_PER_US, 0);
  else if (fact == SL_FACT_THREAD_TIME && time != NULL &&
           (guint64) time->offset < lookup->offset + found.packet.size)
    sl_decimal_write (out, time->time, 0);
  else if (fact == SL_FACT_WRITER && found.packet.size > 0)
    sl_decimal_write (out, found.packet.sequence, 0);
  return out->len > 0;
}

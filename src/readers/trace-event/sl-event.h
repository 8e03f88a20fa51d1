#pragma once

#include "readers/trace-event/sl-joints.h"
#include "readers/trace-event/sl-repair.h"

/* One Trace Event object, as slices of its text. */

typedef enum
{
  SL_FIELD_OTHER,
  SL_FIELD_PH,
  SL_FIELD_NAME,
  SL_FIELD_CAT,
  SL_FIELD_PID,
  SL_FIELD_TID,
  SL_FIELD_TS,
  SL_FIELD_DUR,
  SL_FIELD_ARGS,
  SL_FIELD_ID,
  SL_FIELD_ID2,
  SL_FIELD_SCOPE,
  SL_FIELD_S,
  SL_FIELD_BP,
  SL_FIELD_BIND_ID,
  SL_FIELD_FLOW_IN,
  SL_FIELD_FLOW_OUT,
  SL_FIELD_CNAME,
  SL_FIELD_TTS,
  SL_FIELD_TDUR,
  SL_FIELD_SF,
  SL_FIELD_ESF,
  SL_FIELD_TRACE_EVENTS,
  SL_FIELD_DETAIL, /* these three are arguments */
  SL_FIELD_CORRELATION,
  SL_FIELD_PEERS,
  SL_N_FIELDS,
} SlField;

typedef struct
{
  SlSlice text;
  SlSlice written;   /* what the file has, which differs from the text if that was repaired */
  SlJsonLexer lexer; /* its flaw, or why it could not be read */
  guint32 present;   /* a bit for each field */
  SlSlice fields[SL_N_FIELDS];
} SlEvent;

typedef enum
{
  SL_EVENT_OK,
  SL_EVENT_BROKEN,
  SL_EVENT_WRAPPER, /* the object has traceEvents, so it holds events and is not one */
} SlEventResult;

/* Reads the JSON value at @p, in padded text that stops at @end. Only an object has fields. */
SlEventResult sl_event_parse (SlEvent *event, const char *p, const char *end);

/* How earlier events were written. All zeros is a start. */
typedef struct
{
  SlJoints of_events;
  SlJoints of_arguments;
} SlHabits;

/* The same, and quicker for many events. @habits changes no result. */
__attribute__ ((nonnull)) SlEventResult sl_event_parse_next (SlEvent *event,
                                                             SlHabits *habits,
                                                             const char *p,
                                                             const char *end);

/* The same for an object that is broken. If it is repaired, its fields lie in the repair's text. */
SlRepairResult sl_event_repair (SlEvent *event,
                                SlRepair *repair,
                                const char *p,
                                gboolean may_be_wrapper);

static inline gboolean
sl_event_is_repaired (const SlEvent *event)
{
  return event->text.data != event->written.data;
}

/* The field that a key token stands for. */
SlField sl_event_field_for_key (SlSlice key);

static inline gboolean
sl_event_has (const SlEvent *event, SlField field)
{
  return (event->present >> field & 1) != 0;
}

/* A null value counts as missing. */
static inline SlSlice
sl_event_get (const SlEvent *event, SlField field)
{
  if (!sl_event_has (event, field) ||
      (*event->fields[field].data == 'n' && sl_slice_equal (event->fields[field], "null")))
    return (SlSlice){ 0 };
  return event->fields[field];
}

/* clang's "Total" records are sums, and not intervals. */
gboolean sl_event_is_total (const SlEvent *event);

/* Whether it is a Profile or ProfileChunk of V8. */
gboolean sl_event_is_profile (const SlEvent *event);

char sl_event_decode_phase (const SlEvent *event);

/* The letter in `ph`, or NUL if there is none. */
static inline char
sl_event_get_phase (const SlEvent *event)
{
  SlSlice value = sl_event_get (event, SL_FIELD_PH);

  if (G_LIKELY (value.length == 3 && *value.data == '"' && g_ascii_isgraph (value.data[1])))
    return value.data[1];
  return sl_event_decode_phase (event);
}

/* As "traceEvents" does, it shows that an object is no event. */
static inline gboolean
sl_key_is_system_events (SlSlice key)
{
  static const char quoted[] = "\"systemTraceEvents\"";

  return key.length == strlen (quoted) && memcmp (key.data, quoted, key.length) == 0;
}

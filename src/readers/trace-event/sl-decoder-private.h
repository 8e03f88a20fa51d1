#pragma once

#include "base/sl-decimal.h"
#include "readers/trace-event/sl-color-names.h"
#include "readers/trace-event/sl-decoder.h"
#include "readers/trace-event/sl-findings.h"

/* What the decoder's files share: its state, and how it reads the fields of the event in hand.
 * Those readers are inline because they run for every event. */

#define MAX_WAITING_NAMES 192
#define N_KNOWN_CATEGORIES 64

/* The names of the latest spans or marks, which are looked up together. */
typedef struct
{
  SlInternRequest requests[MAX_WAITING_NAMES];
  guint32 records[MAX_WAITING_NAMES];
  guint count;
} WaitingNames;

typedef struct
{
  SlId pid;
  SlId tid;
  guint32 lane_plus_one;
} KnownLane;

/* The traits of events that have none but a short category, by its text. */
typedef struct
{
  char text[SL_BYTES_WIDTH];
  gsize length_plus_one;
  guint32 category;
  guint32 traits;
} KnownCategory;

struct _SlDecoder
{
  SlDecodeContext *context;
  SlInternCache strings;
  SlInternCache traits;
  KnownLane *lanes;
  KnownLane *spelled_lanes; /* by the abridged text of their ids */
  gsize lane_mask;
  SlInternCache series;
  SlInternCache spaces;
  GString *scratch;
  KnownCategory categories[N_KNOWN_CATEGORIES];
  guint32 category; /* of the traits that were read last */
  guint32 instruction_category;
  WaitingNames span_names;
  WaitingNames mark_names;

  /* The stretch and the event in hand. */
  SlBatch *batch;
  SlFindings findings;
  guint64 first_source;
  const SlEvent *event;
  guint64 source;
  gint64 time;
};

SlId sl_decoder_read_unusual_id (SlDecoder *self, SlSlice value);
guint32 sl_decoder_find_lane (SlDecoder *self);

/* The number of @traits with the event's category, detail and colour. It sets `category`. */
guint32 sl_decoder_find_traits (SlDecoder *self, SlTraits traits);

/* Each adds the event in hand to the batch. */
void sl_decode_async (SlDecoder *self, SlMarkKind kind);
void sl_decode_flow (SlDecoder *self, SlPointKind kind);
void sl_decode_counter (SlDecoder *self);
void sl_decode_metadata (SlDecoder *self);
void sl_decode_correlation (SlDecoder *self);
void sl_decode_instruction (SlDecoder *self);
void sl_decode_undrawn (SlDecoder *self, char phase);

/* These two return whether the event was of their kind. */
gboolean sl_decode_link (SlDecoder *self);
gboolean sl_decode_total (SlDecoder *self, gint64 duration);

/* For SlScanVisitor. */
void sl_decode_member (SlSlice key, SlSlice value, gpointer data);

static inline SlSlice
field (const SlDecoder *self, SlField which)
{
  return sl_event_get (self->event, which);
}

/* The result lasts until the next call, and ends with a NUL. */
static inline SlSlice
decode (SlDecoder *self, SlSlice value)
{
  sl_json_decode (value, g_string_truncate (self->scratch, 0));
  return (SlSlice){ self->scratch->str, self->scratch->len };
}

static inline SlSlice
text_of (SlDecoder *self, SlSlice value)
{
  if (G_UNLIKELY (self->event->lexer.needs_decoding))
    return decode (self, value);
  return sl_json_unquote (value);
}

static inline guint32
intern_text (SlDecoder *self, SlSlice value)
{
  if (value.data == NULL)
    return 0;
  value = text_of (self, value);
  return sl_intern (&self->strings, value.data, value.length);
}

static inline SlId
read_id (SlDecoder *self, SlSlice value)
{
  if (value.data == NULL)
    return 0;
  if (G_LIKELY ((gsize) __builtin_ctz (~sl_bytes_digits (value.data)) == value.length &&
                (*value.data != '0' || value.length == 1)))
    return sl_decimal_read_digits (value.data, (guint) value.length);
  return sl_decoder_read_unusual_id (self, value);
}

/* Text of up to seven bytes, as a number that no other text has, and that is never 0. Else 0. */
static inline guint64
abridge (SlSlice value)
{
  if (value.data == NULL)
    return G_MAXUINT64;
  return value.length < 8 ? sl_load_word (value.data) << 8 << (56 - 8 * value.length) | value.length
                          : 0;
}

G_ALWAYS_INLINE static inline guint32
read_lane (SlDecoder *self)
{
  guint64 pid = abridge (field (self, SL_FIELD_PID));
  guint64 tid = abridge (field (self, SL_FIELD_TID));
  KnownLane *known = &self->spelled_lanes[sl_hash_mix (pid, tid) & self->lane_mask];

  if (G_UNLIKELY (pid == 0 || tid == 0))
    return sl_decoder_find_lane (self);
  if (G_UNLIKELY (known->pid != pid || known->tid != tid))
    *known = (KnownLane){ pid, tid, sl_decoder_find_lane (self) + 1 };
  return known->lane_plus_one - 1;
}

G_ALWAYS_INLINE static inline guint32
read_traits (SlDecoder *self)
{
  static const char none[SL_BYTES_WIDTH];
  SlSlice text = sl_event_has (self->event, SL_FIELD_CAT) ? self->event->fields[SL_FIELD_CAT]
                                                          : (SlSlice){ none, 0 };
  KnownCategory *known;

  if (text.length > SL_BYTES_WIDTH || sl_event_has (self->event, SL_FIELD_DETAIL) ||
      sl_event_has (self->event, SL_FIELD_CNAME))
    return sl_decoder_find_traits (self, (SlTraits){ 0 });
  known = &self->categories[(text.length * 5 + (guint8) text.data[1]) % N_KNOWN_CATEGORIES];
  if (G_UNLIKELY (known->length_plus_one != text.length + 1 ||
                  (guint) __builtin_ctz (~sl_bytes_agree (text.data, known->text)) < text.length))
    {
      memcpy (known->text, text.data, sizeof known->text);
      known->length_plus_one = text.length + 1;
      known->traits = sl_decoder_find_traits (self, (SlTraits){ 0 });
      known->category = self->category;
    }
  self->category = known->category;
  return known->traits;
}

static inline guint32
read_name (SlDecoder *self)
{
  return intern_text (self, field (self, SL_FIELD_NAME));
}

static inline void
find (SlDecoder *self, SlFinding finding, SlSlice value)
{
  SlSlice written = self->event->written;

  sl_findings_add (&self->findings, finding,
                   value.data != NULL && !sl_event_is_repaired (self->event) ? value.data
                                                                             : written.data,
                   written);
}

G_ALWAYS_INLINE static inline SlDecimalResult
read_number (SlSlice value, guint scale, gint64 *number)
{
  if (value.data == NULL)
    return SL_DECIMAL_INVALID;
  value = sl_json_unquote (value);
  return sl_decimal_parse_padded (value.data, value.length, scale, number);
}

/* Records are filled in place, because copying bit fields that were just stored stalls. */
static inline void
read_mark (SlDecoder *self, SlMarkKind kind, guint32 name, SlMark *mark)
{
  gboolean ends = kind == SL_MARK_END;
  guint32 traits = ends ? 0 : read_traits (self);
  guint64 line = ends ? sl_findings_get_line (&self->findings, self->event->written.data) : 0;

  mark->time = self->time;
  mark->source = self->source;
  mark->traits = traits;
  mark->name = name;
  mark->kind = kind;
  mark->linked = FALSE;
  mark->line = (guint32) line;
}

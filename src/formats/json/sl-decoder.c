#include "formats/json/sl-decoder.h"

#include <math.h>

#include "base/sl-decimal.h"
#include "formats/json/sl-findings.h"
#include "formats/json/sl-producers.h"
#include "formats/json/sl-stored-settings.h"

#define MAX_WAITING_NAMES 32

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

struct _SlDecoder
{
  SlDecodeContext *context;
  SlInternCache strings;
  SlInternCache traits;
  KnownLane *lanes;
  gsize lane_mask;
  SlInternCache series;
  SlInternCache spaces;
  GString *scratch;
  SlTraits last_traits;
  guint32 last_traits_number;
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

SlDecoder *
sl_decoder_new (SlDecodeContext *context, gboolean small)
{
  SlDecoder *self = g_new0 (SlDecoder, 1);
  const SlTables *tables = context->tables;

  self->context = context;
  self->scratch = g_string_new (NULL);
  sl_intern_cache_init (&self->strings, tables->strings, small ? 10 : 16);
  sl_intern_cache_init (&self->traits, tables->traits, small ? 6 : 12);
  self->lane_mask = (1U << (small ? 6 : 14)) - 1;
  self->lanes = g_new0 (KnownLane, self->lane_mask + 1);
  sl_intern_cache_init (&self->series, tables->series, small ? 6 : 12);
  sl_intern_cache_init (&self->spaces, tables->spaces, 6);
  return self;
}

void
sl_decoder_free (SlDecoder *self)
{
  sl_intern_cache_clear (&self->strings);
  sl_intern_cache_clear (&self->traits);
  g_free (self->lanes);
  sl_intern_cache_clear (&self->series);
  sl_intern_cache_clear (&self->spaces);
  g_string_free (self->scratch, TRUE);
  g_free (self);
}

static inline SlSlice
field (const SlDecoder *self, SlField which)
{
  return sl_event_get (self->event, which);
}

/* The result lasts until the next call, and ends with a NUL. */
static SlSlice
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

/* 7.0 and 7e0 are the id 7. */
static SlId
read_unusual_id (SlDecoder *self, SlSlice value)
{
  SlSlice text;
  gint64 thousandths;

  if (sl_json_is_number (value.data, value.length) &&
      sl_decimal_parse (value.data, value.length, 3, &thousandths) == SL_DECIMAL_OK &&
      thousandths >= 0 && thousandths % 1000 == 0)
    return (SlId) thousandths / 1000;
  text = text_of (self, value);
  return sl_id_from_text (&self->strings, text.data, text.length);
}

static inline SlId
read_id (SlDecoder *self, SlSlice value)
{
  if (value.data == NULL)
    return 0;
  if (G_LIKELY ((gsize) __builtin_ctz (~sl_bytes_digits (value.data)) == value.length &&
                (*value.data != '0' || value.length == 1)))
    return sl_decimal_read_digits (value.data, (guint) value.length);
  return read_unusual_id (self, value);
}

static inline guint32
read_lane (SlDecoder *self)
{
  SlId pid = read_id (self, field (self, SL_FIELD_PID));
  SlId tid = read_id (self, field (self, SL_FIELD_TID));
  KnownLane *known = &self->lanes[sl_hash_mix (pid, tid) & self->lane_mask];

  if (G_UNLIKELY (known->pid != pid || known->tid != tid || known->lane_plus_one == 0))
    {
      SlLaneKey key = { .pid = pid, .tid = tid, .group = self->context->group };

      *known =
          (KnownLane){ pid, tid,
                       sl_interner_add (self->context->tables->lanes, &key, sizeof key)->id + 1 };
    }
  return known->lane_plus_one - 1;
}

static inline guint32
read_traits (SlDecoder *self, SlScope scope)
{
  SlTraits traits = { .category = intern_text (self, field (self, SL_FIELD_CAT)), .scope = scope };
  const SlTraits *last = &self->last_traits;

  if (sl_json_is_string (field (self, SL_FIELD_DETAIL)))
    traits.detail = intern_text (self, field (self, SL_FIELD_DETAIL));
  if (sl_event_has (self->event, SL_FIELD_CNAME))
    traits.color = sl_color_from_cname (decode (self, field (self, SL_FIELD_CNAME)).data);
  if (traits.category != last->category || traits.detail != last->detail ||
      traits.color != last->color || traits.scope != last->scope)
    {
      self->last_traits = traits;
      self->last_traits_number = sl_intern (&self->traits, &traits, sizeof traits);
    }
  return self->last_traits_number;
}

static inline guint32
read_name (SlDecoder *self)
{
  return intern_text (self, field (self, SL_FIELD_NAME));
}

static void
look_up_names (SlDecoder *self, WaitingNames *names)
{
  sl_intern_all (&self->strings, names->requests, names->count);
  for (guint i = 0; i < names->count; i++)
    if (names == &self->span_names)
      sl_vector_at (&self->batch->spans, SlRawSpan, names->records[i]).name =
          names->requests[i].result->id;
    else
      sl_vector_at (&self->batch->marks, SlLaneMark, names->records[i]).mark.name =
          names->requests[i].result->id;
  names->count = 0;
}

/* As read_name(), but it may return 0 and set the name of the @record later. */
static inline guint32
request_name (SlDecoder *self, WaitingNames *names, gsize record)
{
  SlSlice name = sl_json_unquote (field (self, SL_FIELD_NAME));

  if (G_UNLIKELY (name.data == NULL || self->event->lexer.needs_decoding))
    return read_name (self);
  if (names->count == MAX_WAITING_NAMES)
    look_up_names (self, names);
  names->requests[names->count].bytes = name.data;
  names->requests[names->count].length = name.length;
  names->records[names->count++] = (guint32) record;
  return 0;
}

static void
find (SlDecoder *self, SlFinding finding, SlSlice value)
{
  sl_findings_add (&self->findings, finding,
                   value.data != NULL ? value.data : self->event->text.data, self->event->text);
}

static inline SlDecimalResult
read_number (SlSlice value, guint scale, gint64 *number)
{
  if (value.data == NULL)
    return SL_DECIMAL_INVALID;
  value = sl_json_unquote (value);
  return sl_decimal_parse_padded (value.data, value.length, scale, number);
}

static inline gboolean
read_time (SlDecoder *self)
{
  SlSlice value = field (self, SL_FIELD_TS);
  SlDecimalResult result = read_number (value, self->context->scale, &self->time);

  if (G_LIKELY (result == SL_DECIMAL_OK && self->time != SL_OPEN_END))
    {
      sl_range_include (&self->batch->extent, self->time, self->time);
      return TRUE;
    }
  if (result != SL_DECIMAL_INVALID)
    find (self, SL_FINDING_TIME_OVERFLOW, value);
  else
    find (self, value.data == NULL ? SL_FINDING_NO_TIME : SL_FINDING_BAD_TIME, value);
  return FALSE;
}

static gboolean
is_true (SlSlice value)
{
  return sl_json_text_equal (value, "true") || sl_json_text_equal (value, "1");
}

static void
add_point (SlDecoder *self, SlPointKind kind, SlId id, const SlIdSpace *space, guint32 name)
{
  *sl_vector_push (&self->batch->points, SlFlowPoint) = (SlFlowPoint){
    .time = self->time,
    .id = id,
    .source = self->source,
    .space = sl_intern (&self->spaces, space, sizeof *space),
    .name = name,
    .kind = kind,
    .place = read_lane (self),
  };
}

static gboolean
add_link (SlDecoder *self)
{
  SlIdSpace space = { .group = self->context->group };
  gboolean in = is_true (field (self, SL_FIELD_FLOW_IN));
  gboolean out = is_true (field (self, SL_FIELD_FLOW_OUT));
  SlPointKind kind = in ? SL_POINT_LINK_IN : SL_POINT_LINK_OUT;

  if (in || out)
    add_point (self, in && out ? SL_POINT_LINK_THROUGH : kind,
               read_id (self, field (self, SL_FIELD_BIND_ID)), &space, 0);
  return in || out;
}

static inline gboolean
add_link_if_any (SlDecoder *self)
{
  return G_UNLIKELY (sl_event_has (self->event, SL_FIELD_BIND_ID)) && add_link (self);
}

/* Records are filled in place, because copying bit fields that were just stored stalls. */
static inline void
read_mark (SlDecoder *self, SlMarkKind kind, guint32 name, SlMark *mark)
{
  gboolean ends = kind == SL_MARK_END;
  guint32 traits = ends ? 0 : read_traits (self, SL_SCOPE_THREAD);
  guint64 line = ends ? sl_findings_get_line (&self->findings, self->event->text.data) : 0;

  mark->time = self->time;
  mark->source = self->source;
  mark->traits = traits;
  mark->name = name;
  mark->kind = kind;
  mark->linked = FALSE;
  mark->line = (guint32) line;
}

static inline void
add_mark (SlDecoder *self, SlMarkKind kind)
{
  guint32 name = request_name (self, &self->mark_names, self->batch->marks.len);
  SlLaneMark *entry = sl_vector_push (&self->batch->marks, SlLaneMark);

  read_mark (self, kind, name, &entry->mark);
  if (kind != SL_MARK_END && add_link_if_any (self))
    entry->mark.linked = TRUE;
  entry->lane = read_lane (self);
}

static inline void
add_span (SlDecoder *self, gint64 end, guint flags, SlScope scope)
{
  guint32 name = request_name (self, &self->span_names, self->batch->spans.len);
  guint32 traits = read_traits (self, scope);
  guint32 lane = read_lane (self);

  *sl_vector_push (&self->batch->spans, SlRawSpan) =
      (SlRawSpan){ self->time, end, self->source, traits, name, flags, lane };
}

/* Notes the signs of clang, and takes its "Total" records, which are sums and not intervals. */
static gboolean
take_clang_total (SlDecoder *self, gint64 duration)
{
  SlSlice name = sl_json_unquote (field (self, SL_FIELD_NAME));
  SlSlice args = field (self, SL_FIELD_ARGS);
  SlTotal total = { .duration = duration };

  if (sl_slice_equal (name, "ExecuteCompiler"))
    self->batch->is_clang = TRUE;
  else if (!self->batch->is_clang && sl_event_has (self->event, SL_FIELD_DETAIL))
    self->batch->is_clang =
        sl_slice_equal (name, "Source") || sl_slice_equal (name, "ParseClass") ||
        sl_slice_equal (name, "InstantiateClass") || sl_slice_equal (name, "InstantiateFunction");
  if (name.length < strlen ("Total ") || memcmp (name.data, "Total ", strlen ("Total ")) != 0 ||
      sl_json_get_member (args, "avg ms").data == NULL)
    return FALSE;

  if (read_number (sl_json_get_member (args, "count"), 0, &total.count) != SL_DECIMAL_OK)
    total.count = 0;
  total.name = read_name (self);
  *sl_vector_push (&self->batch->totals, SlTotal) = total;
  self->batch->is_clang = TRUE;
  return TRUE;
}

static inline gboolean
may_be_clang (const SlDecoder *self)
{
  return !sl_event_has (self->event, SL_FIELD_CAT) || sl_event_has (self->event, SL_FIELD_DETAIL) ||
         (sl_event_has (self->event, SL_FIELD_NAME) &&
          self->event->fields[SL_FIELD_NAME].data[1] == 'T');
}

static inline void
decode_complete (SlDecoder *self)
{
  SlSlice value = field (self, SL_FIELD_DUR);
  gint64 duration = -1;
  SlDecimalResult result = read_number (value, self->context->scale, &duration);
  gint64 end;

  if (G_UNLIKELY (result == SL_DECIMAL_INVALID && value.data != NULL))
    find (self, SL_FINDING_BAD_DURATION, value);
  if (G_UNLIKELY (result != SL_DECIMAL_OVERFLOW && duration < 0))
    add_mark (self, SL_MARK_ENDLESS);
  else if (G_UNLIKELY (result == SL_DECIMAL_OVERFLOW ||
                       __builtin_add_overflow (self->time, duration, &end) || end == SL_OPEN_END))
    find (self, SL_FINDING_TIME_OVERFLOW, value);
  else if (!may_be_clang (self) || !take_clang_total (self, duration))
    {
      self->batch->extent.end = MAX (self->batch->extent.end, end);
      add_span (self, end, add_link_if_any (self) ? SL_SPAN_LINKED : 0, SL_SCOPE_THREAD);
    }
}

static void
decode_instant (SlDecoder *self)
{
  SlSlice letter = field (self, SL_FIELD_S);
  SlScope scope = sl_json_text_equal (letter, "p") ? SL_SCOPE_PROCESS : SL_SCOPE_THREAD;

  add_span (self, self->time, SL_SPAN_INSTANT,
            sl_json_text_equal (letter, "g") ? SL_SCOPE_GLOBAL : scope);
}

static SlId
read_scoped_id (SlDecoder *self, SlIdSpace *space)
{
  SlSlice id = field (self, SL_FIELD_ID);

  *space = (SlIdSpace){ .group = self->context->group,
                        .category = intern_text (self, field (self, SL_FIELD_CAT)) };
  if (id.data == NULL)
    id = sl_json_get_member (field (self, SL_FIELD_ID2), "global");
  if (id.data == NULL &&
      (id = sl_json_get_member (field (self, SL_FIELD_ID2), "local")).data != NULL)
    {
      space->is_local = TRUE;
      space->pid = read_id (self, field (self, SL_FIELD_PID));
    }
  return read_id (self, id);
}

static void
decode_async (SlDecoder *self, SlMarkKind kind)
{
  SlAsyncMark *async = sl_vector_push (&self->batch->asyncs, SlAsyncMark);
  SlIdSpace space;

  read_mark (self, kind, read_name (self), &async->mark);
  async->id = read_scoped_id (self, &space);
  space.scope = intern_text (self, field (self, SL_FIELD_SCOPE));
  async->space = sl_intern (&self->spaces, &space, sizeof space);
  async->lane = read_lane (self);
  async->ordinal = (guint32) self->batch->n_events;

  /* clang writes headers as async pairs, but they are part of the thread's own work. */
  async->on_thread = async->id == 0 && sl_json_text_equal (field (self, SL_FIELD_CAT), "Source") &&
                     sl_json_text_equal (field (self, SL_FIELD_NAME), "Source");
  self->batch->is_clang |= (gboolean) async->on_thread;
}

static void
decode_flow (SlDecoder *self, SlPointKind kind)
{
  SlIdSpace space;
  SlId id = read_scoped_id (self, &space);

  if (kind == SL_POINT_FINISH && !sl_json_text_equal (field (self, SL_FIELD_BP), "e"))
    kind = SL_POINT_FINISH_AT_NEXT;
  add_point (self, kind, id, &space, read_name (self));
}

/* Up to 15 digits fit a double, so one division rounds them as strtod() does. */
static gboolean
read_short_decimal (SlSlice text, double *number)
{
  static const double powers[] = { 1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6 };
  gsize whole = (gsize) __builtin_ctz (~sl_bytes_digits (text.data));
  gsize fraction = whole < text.length ? text.length - whole - 1 : 0;
  gint64 digits;

  if (text.length >= SL_BYTES_WIDTH || fraction >= G_N_ELEMENTS (powers) ||
      (whole < text.length &&
       (text.data[whole] != '.' ||
        sl_json_skip_digits (text.data + whole + 1) != text.data + text.length)) ||
      sl_decimal_parse_padded (text.data, text.length, (guint) fraction, &digits) != SL_DECIMAL_OK)
    return FALSE;
  *number = (double) digits / powers[fraction];
  return TRUE;
}

/* Null and the infinities are gaps too. */
static gboolean
read_counter_value (SlSlice value, double *number)
{
  SlSlice text = sl_json_unquote (value);
  char *end;

  if (read_short_decimal (text, number))
    return TRUE;
  *number = g_ascii_strtod (text.data, &end);
  if (!isfinite (*number) || end == text.data)
    *number = NAN;
  return (text.length > 0 && end == text.data + text.length) || sl_slice_equal (value, "null");
}

static void
decode_counter (SlDecoder *self)
{
  SlSlice args = field (self, SL_FIELD_ARGS);
  SlSeriesKey key = { .pid = read_id (self, field (self, SL_FIELD_PID)),
                      .group = self->context->group,
                      .has_id = field (self, SL_FIELD_ID).data != NULL };
  gsize n_before = self->batch->samples.len;
  SlSample sample = { .time = self->time, .source = self->source };
  SlJsonIter iter;
  SlSlice name;
  SlSlice value;

  key.id = read_id (self, field (self, SL_FIELD_ID));
  key.name = read_name (self);
  sl_json_iter_init (&iter, sl_json_is_object (args) ? args : (SlSlice){ 0 });
  while (sl_json_iter_next (&iter, &name, &value))
    if (read_counter_value (value, &sample.value))
      {
        key.series = intern_text (self, name);
        *sl_vector_push (&self->batch->samples, SlSeriesSample) =
            (SlSeriesSample){ sample, sl_intern (&self->series, &key, sizeof key) };
      }
  self->batch->undrawn['C'] += self->batch->samples.len == n_before;
}

static void
decode_metadata (SlDecoder *self)
{
  static const char *const kinds[][2] = {
    [SL_META_PROCESS_NAME] = { "process_name", "name" },
    [SL_META_PROCESS_LABELS] = { "process_labels", "labels" },
    [SL_META_PROCESS_SORT_INDEX] = { "process_sort_index", "sort_index" },
    [SL_META_THREAD_NAME] = { "thread_name", "name" },
    [SL_META_THREAD_SORT_INDEX] = { "thread_sort_index", "sort_index" },
  };
  SlMeta meta = { 0 };
  SlSlice value;

  while (!sl_json_text_equal (field (self, SL_FIELD_NAME), kinds[meta.kind][0]))
    if (++meta.kind == G_N_ELEMENTS (kinds))
      return;
  value = sl_json_get_member (field (self, SL_FIELD_ARGS), kinds[meta.kind][1]);
  if (value.data == NULL || sl_slice_equal (value, "null"))
    return;
  if (meta.kind != SL_META_PROCESS_SORT_INDEX && meta.kind != SL_META_THREAD_SORT_INDEX)
    meta.value = intern_text (self, value);
  else if (read_number (value, 0, &meta.value) != SL_DECIMAL_OK)
    return;
  if (meta.kind == SL_META_PROCESS_NAME)
    self->batch->is_ai_engine |= sl_is_ai_engine_process (decode (self, value).data);
  meta.lane = read_lane (self);
  *sl_vector_push (&self->batch->metas, SlMeta) = meta;
}

static inline void
decode_timed (SlDecoder *self, char phase)
{
  switch (phase)
    {
    case 'X':
      decode_complete (self);
      break;
    case 'B':
    case 'E':
      add_mark (self, phase == 'B' ? SL_MARK_BEGIN : SL_MARK_END);
      break;
    case 'b':
    case 'S':
      decode_async (self, SL_MARK_BEGIN);
      break;
    case 'e':
    case 'F':
      decode_async (self, SL_MARK_END);
      break;
    case 'n':
    case 'T':
    case 'p':
      decode_async (self, SL_MARK_STEP);
      break;
    case 's':
      decode_flow (self, SL_POINT_START);
      break;
    case 't':
    case 'f':
      decode_flow (self, phase == 't' ? SL_POINT_STEP : SL_POINT_FINISH);
      break;
    case 'C':
      decode_counter (self);
      break;
    default:
      decode_instant (self);
    }
}

static void
note_undrawn (SlDecoder *self, char phase)
{
  gint64 time;

  self->batch->undrawn[(guint8) phase]++;
  if (read_number (field (self, SL_FIELD_TS), self->context->scale, &time) == SL_DECIMAL_OK &&
      time != SL_OPEN_END)
    sl_range_include (&self->batch->undrawn_extent, time, time);
}

static void
on_event (const SlEvent *event, gpointer data)
{
  static const gboolean is_drawn[SL_N_PHASES] = {
    ['X'] = TRUE, ['B'] = TRUE, ['E'] = TRUE, ['b'] = TRUE, ['e'] = TRUE, ['S'] = TRUE,
    ['F'] = TRUE, ['n'] = TRUE, ['T'] = TRUE, ['p'] = TRUE, ['s'] = TRUE, ['t'] = TRUE,
    ['f'] = TRUE, ['C'] = TRUE, ['i'] = TRUE, ['I'] = TRUE, ['R'] = TRUE,
  };
  SlDecoder *self = data;
  char phase = sl_event_get_phase (event);

  self->event = event;
  self->source = self->first_source + (guint64) (event->text.data - self->findings.text);
  if (G_UNLIKELY (event->lexer.flaw != SL_JSON_FLAW_NONE))
    sl_findings_add (&self->findings, SL_FINDING_FLAW + event->lexer.flaw, event->lexer.flaw_at,
                     event->text);

  if (G_LIKELY (is_drawn[(guint8) phase]))
    {
      if (read_time (self))
        decode_timed (self, phase);
    }
  else if (phase == 'M')
    decode_metadata (self);
  else if (phase != '\0')
    note_undrawn (self, phase);
  else if (event->present != 0 || !sl_json_is_object (event->text))
    find (self, SL_FINDING_NO_PHASE, (SlSlice){ 0 });
  self->batch->n_events += phase != '\0';
}

static void
on_member (SlSlice key, SlSlice value, const SlJsonLexer *lexer, gpointer data)
{
  SlDecoder *self = data;
  SlMember member = { .key = sl_json_dup_text (key), .size = value.length };
  SlTimeBase stored;

  if (lexer->flaw != SL_JSON_FLAW_NONE)
    sl_findings_add (&self->findings, SL_FINDING_FLAW + lexer->flaw, lexer->flaw_at,
                     (SlSlice){ key.data, (gsize) (value.data + value.length - key.data) });
  if (value.length <= SL_MEMBER_MAX_SIZE)
    member.value = (SlSlice){ sl_json_pad (value.data, value.length), value.length };
  *sl_vector_push (&self->batch->members, SlMember) = member;

  if (!self->context->scale_is_fixed && self->batch->n_events == 0 &&
      g_str_equal (member.key, SL_SETTINGS_KEY))
    {
      sl_stored_settings_read (value, &stored);
      self->context->scale = sl_unit_get_scale (stored.unit);
      self->context->scale_is_fixed = TRUE;
    }
}

static void
on_wrapper (gpointer data)
{
  ((SlDecoder *) data)->batch->is_wrapped = TRUE;
}

static void
on_damage (SlDamage damage, const char *at, SlSlice context, gpointer data)
{
  sl_findings_add (&((SlDecoder *) data)->findings, SL_FINDING_DAMAGE + damage, at, context);
}

gsize
sl_decoder_run (SlDecoder *self,
                SlScanState *state,
                SlSlice text,
                gboolean last,
                guint64 source,
                SlBatch *batch)
{
  static const SlScanVisitor visitor = { on_event, on_member, on_wrapper, on_damage };
  gsize used;

  sl_batch_reset (batch);
  self->batch = batch;
  self->first_source = source;
  sl_findings_begin (&self->findings, self->context->file, batch, text.data);
  used = sl_scan (state, text, last, &visitor, self);
  look_up_names (self, &self->span_names);
  look_up_names (self, &self->mark_names);
  sl_findings_end (&self->findings, text.data + used);
  return used;
}

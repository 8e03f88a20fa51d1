#include "readers/trace-event/sl-decoder-private.h"

/* Intervals and instants, and the dispatch of every other kind of event. */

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
  self->spelled_lanes = g_new0 (KnownLane, self->lane_mask + 1);
  sl_intern_cache_init (&self->series, tables->series, small ? 6 : 12);
  sl_intern_cache_init (&self->spaces, tables->spaces, 6);
  self->instruction_category = sl_intern (&self->strings, "instr", strlen ("instr"));
  return self;
}

void
sl_decoder_free (SlDecoder *self)
{
  sl_intern_cache_clear (&self->strings);
  sl_intern_cache_clear (&self->traits);
  g_free (self->lanes);
  g_free (self->spelled_lanes);
  sl_intern_cache_clear (&self->series);
  sl_intern_cache_clear (&self->spaces);
  g_string_free (self->scratch, TRUE);
  g_free (self);
}

/* 7.0 and 7e0 are the id 7. */
SlId
sl_decoder_read_unusual_id (SlDecoder *self, SlSlice value)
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

guint32
sl_decoder_find_lane (SlDecoder *self)
{
  SlId pid = read_id (self, field (self, SL_FIELD_PID));
  SlId tid = read_id (self, field (self, SL_FIELD_TID));
  KnownLane *known = &self->lanes[sl_hash_mix (pid, tid) & self->lane_mask];

  if (known->pid != pid || known->tid != tid || known->lane_plus_one == 0)
    {
      guint host = self->context->host;
      SlLaneKey key = { host != 0 ? 0 : pid, host != 0 ? host : tid,
                        .group = self->context->group };

      *known =
          (KnownLane){ pid, tid,
                       sl_interner_add (self->context->tables->lanes, &key, sizeof key)->id + 1 };
    }
  return known->lane_plus_one - 1;
}

guint32
sl_decoder_find_traits (SlDecoder *self, SlTraits traits)
{
  self->category = traits.category = intern_text (self, field (self, SL_FIELD_CAT));
  if (sl_json_is_string (field (self, SL_FIELD_DETAIL)))
    traits.detail = intern_text (self, field (self, SL_FIELD_DETAIL));
  if (sl_event_has (self->event, SL_FIELD_CNAME))
    traits.color = sl_color_from_cname (decode (self, field (self, SL_FIELD_CNAME)).data);
  return sl_intern (&self->traits, &traits, sizeof traits);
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
G_ALWAYS_INLINE static inline guint32
request_name (SlDecoder *self, WaitingNames *names, gsize record)
{
  SlSlice name = sl_json_unquote (field (self, SL_FIELD_NAME));

  if (G_UNLIKELY (name.data == NULL || self->event->lexer.needs_decoding ||
                  sl_event_is_repaired (self->event)))
    return read_name (self);
  if (names->count == MAX_WAITING_NAMES)
    look_up_names (self, names);
  names->requests[names->count].bytes = name.data;
  names->requests[names->count].length = name.length;
  names->records[names->count++] = (guint32) record;
  return 0;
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

static inline gboolean
add_link_if_any (SlDecoder *self)
{
  return G_UNLIKELY (sl_event_has (self->event, SL_FIELD_BIND_ID)) && sl_decode_link (self);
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
  if (kind != SL_MARK_END && G_UNLIKELY (sl_event_has (self->event, SL_FIELD_CORRELATION)))
    sl_decode_correlation (self);
}

G_ALWAYS_INLINE static inline void
add_span (SlDecoder *self, gint64 end, guint flags, guint32 traits)
{
  guint32 name = request_name (self, &self->span_names, self->batch->spans.len);
  guint32 lane = read_lane (self);

  *sl_vector_push (&self->batch->spans, SlRawSpan) =
      (SlRawSpan){ self->time, end, self->source, traits, name, flags, lane };
}

static inline gboolean
may_be_total (const SlDecoder *self)
{
  return sl_event_has (self->event, SL_FIELD_NAME) &&
         self->event->fields[SL_FIELD_NAME].data[1] == 'T';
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
  else if (!may_be_total (self) || !sl_decode_total (self, duration))
    {
      self->batch->extent.end = MAX (self->batch->extent.end, end);
      add_span (self, end, add_link_if_any (self) ? SL_SPAN_LINKED : 0, read_traits (self));
      if (sl_event_has (self->event, SL_FIELD_CORRELATION))
        sl_decode_correlation (self);
      if (G_UNLIKELY (self->category == self->instruction_category))
        sl_decode_instruction (self);
    }
}

static void
decode_instant (SlDecoder *self)
{
  SlSlice letter = field (self, SL_FIELD_S);
  SlReach scope = sl_json_text_equal (letter, "p") ? SL_REACH_PROCESS : SL_REACH_THREAD;
  SlSlice args = field (self, SL_FIELD_ARGS);
  SlTraits traits = {
    .scope = sl_json_text_equal (letter, "g") ? SL_REACH_GLOBAL : scope,
    .has_pc = args.data != NULL && memmem (args.data, args.length, "pc", 2) != NULL &&
              sl_json_get_member (args, "pc").data != NULL,
  };

  add_span (self, self->time, SL_SPAN_INSTANT | (add_link_if_any (self) ? SL_SPAN_LINKED : 0),
            sl_decoder_find_traits (self, traits));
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
      sl_decode_async (self, SL_MARK_BEGIN);
      break;
    case 'e':
    case 'F':
      sl_decode_async (self, SL_MARK_END);
      break;
    case 'n':
    case 'T':
    case 'p':
      sl_decode_async (self, SL_MARK_STEP);
      break;
    case 's':
      sl_decode_flow (self, SL_POINT_START);
      break;
    case 't':
    case 'f':
      sl_decode_flow (self, phase == 't' ? SL_POINT_STEP : SL_POINT_FINISH);
      break;
    case 'C':
      sl_decode_counter (self);
      break;
    default:
      decode_instant (self);
    }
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
  self->source = self->first_source + (guint64) (event->written.data - self->findings.text);
  if (G_LIKELY (is_drawn[(guint8) phase]))
    {
      self->batch->has_arguments |= sl_event_has (event, SL_FIELD_ARGS) &&
                                    !sl_slice_equal (event->fields[SL_FIELD_ARGS], "{}");
      if (read_time (self))
        decode_timed (self, phase);
    }
  else if (phase == 'M')
    sl_decode_metadata (self);
  else if (phase != '\0')
    sl_decode_undrawn (self, phase);
  else if (event->present != 0 || !sl_json_is_object (event->text))
    find (self, SL_FINDING_NO_PHASE, (SlSlice){ 0 });
  self->batch->n_events += phase != '\0';
}

static void
on_wrapper (gpointer data)
{
  ((SlDecoder *) data)->batch->is_wrapped = TRUE;
}

static void
on_damage (SlDamage damage, const char *at, SlSlice context, gpointer data)
{
  SlDecoder *self = data;

  sl_findings_add (&self->findings, SL_FINDING_DAMAGE + damage, at, context);
}

static void
on_flaw (SlJsonFlaw flaw, const char *at, SlSlice context, gpointer data)
{
  sl_findings_add (&((SlDecoder *) data)->findings, SL_FINDING_FLAW + flaw, at, context);
}

gsize
sl_decoder_run (SlDecoder *self,
                SlScanState *state,
                SlSlice text,
                gboolean last,
                guint64 source,
                SlBatch *batch)
{
  static const SlScanVisitor visitor = { on_event, sl_decode_member, on_wrapper, on_damage,
                                         on_flaw };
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

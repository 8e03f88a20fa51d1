#include "readers/stacks/sl-stack-readers.h"
#include "readers/trace-event/sl-decoder-private.h"
#include "readers/trace-event/sl-stored-settings.h"

/* What describes a trace without being drawn in it. */

gboolean
sl_decode_total (SlDecoder *self, gint64 duration)
{
  SlSlice args = field (self, SL_FIELD_ARGS);
  SlTotal total = { .duration = duration, .source = self->source };

  if (!sl_event_is_total (self->event))
    return FALSE;
  if (self->context->host != 0)
    return TRUE;

  if (read_number (sl_json_get_member (args, "count"), 0, &total.count) != SL_DECIMAL_OK)
    total.count = 0;
  total.name = read_name (self);
  *sl_vector_push (&self->batch->totals, SlTotal) = total;
  return TRUE;
}

void
sl_decode_metadata (SlDecoder *self)
{
  static const char *const kinds[][2] = {
    [SL_META_PROCESS_NAME] = { "process_name", "name" },
    [SL_META_PROCESS_LABELS] = { "process_labels", "labels" },
    [SL_META_PROCESS_SORT_INDEX] = { "process_sort_index", "sort_index" },
    [SL_META_THREAD_NAME] = { "thread_name", "name" },
    [SL_META_THREAD_SORT_INDEX] = { "thread_sort_index", "sort_index" },
  };
  SlMeta meta = { .lane = read_lane (self) };
  SlSlice value;

  while (!sl_json_text_equal (field (self, SL_FIELD_NAME), kinds[meta.kind][0]))
    if (++meta.kind == G_N_ELEMENTS (kinds))
      return;
  value = sl_json_get_member (field (self, SL_FIELD_ARGS), kinds[meta.kind][1]);
  if (value.data == NULL || sl_slice_equal (value, "null") || self->context->host != 0)
    return;
  if (meta.kind != SL_META_PROCESS_SORT_INDEX && meta.kind != SL_META_THREAD_SORT_INDEX)
    meta.value = intern_text (self, value);
  else if (read_number (value, 0, &meta.value) != SL_DECIMAL_OK)
    return;
  *sl_vector_push (&self->batch->metas, SlMeta) = meta;
}

void
sl_decode_instruction (SlDecoder *self)
{
  SlSlice value = sl_json_get_member (field (self, SL_FIELD_ARGS), "cycle");
  gint64 cycle;

  if (read_number (value, self->context->scale, &cycle) != SL_DECIMAL_OK)
    return;
  self->batch->n_instructions++;
  self->batch->n_at_their_cycle += cycle == self->time;
}

/* Who asks another clock knows only that its answer came between the question and now. */
static void
add_sync_point (SlDecoder *self, gint64 time)
{
  SlSlice args = field (self, SL_FIELD_ARGS);
  guint32 id = intern_text (self, sl_json_get_member (args, "sync_id"));
  gint64 issued;

  if (read_number (sl_json_get_member (args, "issue_ts"), self->context->scale, &issued) ==
      SL_DECIMAL_OK)
    time = (gint64) (((SlTimeSum) issued + time) / 2);
  if (id != 0)
    *sl_vector_push (&self->batch->sync_points, SlSyncPoint) = (SlSyncPoint){ time, id };
}

static void
add_profile_event (SlDecoder *self)
{
  SlSlice data = sl_json_get_member (field (self, SL_FIELD_ARGS), "data");
  SlSlice id = field (self, SL_FIELD_ID);
  SlProfileEvent event = {
    .id = read_id (self,
                   id.data != NULL ? id : sl_json_get_member (field (self, SL_FIELD_ID2), "local")),
    .data = { data.data != NULL ? sl_json_pad (data.data, data.length) : NULL, data.length },
    .lane = read_lane (self),
    .is_start = sl_json_text_equal (field (self, SL_FIELD_NAME), SL_PROFILE_EVENT),
  };

  if (read_number (field (self, SL_FIELD_TS), self->context->scale, &event.time) != SL_DECIMAL_OK)
    event.time = 0;
  *sl_vector_push (&self->batch->profile_events, SlProfileEvent) = event;
}

void
sl_decode_undrawn (SlDecoder *self, char phase)
{
  gint64 time;

  read_lane (self); /* its ids are taken too */
  if (sl_event_is_profile (self->event))
    add_profile_event (self);
  else
    self->batch->undrawn[(guint8) phase]++;
  if (read_number (field (self, SL_FIELD_TS), self->context->scale, &time) == SL_DECIMAL_OK &&
      time != SL_OPEN_END)
    {
      sl_range_include (&self->batch->undrawn_extent, time, time);
      if (phase == 'c')
        add_sync_point (self, time);
    }
}

void
sl_decode_member (SlSlice key, SlSlice value, gpointer data)
{
  SlDecoder *self = data;
  SlMember member = { .key = sl_json_dup_text (key), .size = value.length };

  if (value.length <= SL_MEMBER_MAX_SIZE || g_str_equal (member.key, SL_SYSTEM_EVENTS_KEY) ||
      sl_json_stacks_need_member (member.key))
    member.value = (SlSlice){ sl_json_pad (value.data, value.length), value.length };
  *sl_vector_push (&self->batch->members, SlMember) = member;

  if (!self->context->scale_is_fixed && self->batch->n_events == 0 &&
      g_str_equal (member.key, SL_SETTINGS_KEY))
    {
      self->context->scale = sl_stored_settings_read_scale (value);
      self->context->scale_is_fixed = TRUE;
    }
}

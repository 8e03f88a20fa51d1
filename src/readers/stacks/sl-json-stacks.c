#include "base/sl-decimal.h"
#include "readers/stacks/sl-stack-readers.h"

gboolean
sl_json_read_ticks (SlSlice value, guint scale, gint64 *ticks)
{
  value = sl_json_unquote (value);
  return value.data != NULL &&
         sl_decimal_parse (value.data, value.length, (int) scale, ticks) == SL_DECIMAL_OK &&
         *ticks > SL_FOR_ONE_PERIOD && *ticks < SL_OPEN_END;
}

gboolean
sl_json_stacks_need_member (const char *key)
{
  return sl_v8_is_member (key) || g_str_equal (key, SL_FRAMES_KEY);
}

gboolean
sl_json_stacks_add (const SlReading *reading, GError **error)
{
  SlPart *part = reading->part;
  g_auto (SlVector) samples = { 0 };
  gsize n_of_events;

  sl_v8_read_events (reading, &part->profile_events, part->scale, &samples);
  sl_profile_events_clear (&part->profile_events);
  n_of_events = samples.len;
  sl_v8_read_members (reading, &samples);
  sl_sample_list_read (reading, &samples);
  part->n_listed_samples = samples.len - n_of_events;
  for (guint i = 0; i < part->members->len; i++)
    {
      SlMember *member = &g_array_index (part->members, SlMember, i);

      if (member->size > SL_MEMBER_MAX_SIZE && sl_json_stacks_need_member (member->key))
        {
          g_free ((char *) member->value.data);
          member->value = (SlSlice){ 0 };
        }
    }
  return sl_builder_add_stack_samples (reading->builder, &samples, error);
}

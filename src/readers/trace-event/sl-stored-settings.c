#include "readers/trace-event/sl-stored-settings.h"

#include "base/sl-decimal.h"

#define LATEST_VERSION 2

static gboolean
read_positive (SlSlice value, gint64 *number)
{
  return value.data != NULL &&
         sl_decimal_parse (value.data, value.length, 0, number) == SL_DECIMAL_OK && *number > 0;
}

gboolean
sl_stored_settings_read (SlSlice value, SlTimeBase *time_base)
{
  g_autofree char *unit = sl_json_dup_text (sl_json_get_member (value, "unit"));
  SlSlice clock = sl_json_get_member (value, "clock_hz");
  gboolean understood;
  gint64 number;

  *time_base = (SlTimeBase){ 0 };
  understood = *unit == '\0' ||
               (sl_unit_parse (unit, &time_base->unit) && time_base->unit <= SL_UNIT_CYCLES);
  time_base->unit = understood ? time_base->unit : SL_UNIT_AUTO;
  if (read_positive (clock, &number) && number <= SL_MAX_CLOCK_HZ)
    time_base->clock_hz = (guint64) number;
  else if (clock.data != NULL)
    understood = FALSE;
  return understood && read_positive (sl_json_get_member (value, "version"), &number) &&
         number <= LATEST_VERSION;
}

guint
sl_stored_settings_read_scale (SlSlice value)
{
  SlTimeBase time_base;
  gint64 decimals;
  guint usual;

  sl_stored_settings_read (value, &time_base);
  usual = sl_unit_get_scale (time_base.unit);
  if (time_base.unit == SL_UNIT_US &&
      read_positive (sl_json_get_member (value, "decimals"), &decimals))
    return (guint) CLAMP (decimals, usual, usual + SL_AXIS_MAX_DIGITS);
  return usual;
}

SlPresentation
sl_stored_settings_read_presentation (SlSlice value)
{
  g_autofree char *calendar = sl_json_dup_text (sl_json_get_member (value, "calendar"));

  return (
      SlPresentation){ sl_calendar_for_id (calendar),
                       sl_json_text_equal (sl_json_get_member (value, "lanes"), "tasks"),
                       sl_json_text_equal (sl_json_get_member (value, "color_by"), "category") };
}

static gboolean
read_end (SlSlice number, SlPart *part, gint64 *end)
{
  gboolean has_events = !sl_range_is_empty (part->extent) ||
                        sl_json_is_string (sl_part_get_member (part, SL_SYSTEM_EVENTS_KEY));

  if (number.data == NULL || !has_events ||
      sl_decimal_parse (number.data, number.length, (int) part->scale, end) != SL_DECIMAL_OK ||
      *end == G_MAXINT64)
    return FALSE;
  sl_range_include (&part->extent, *end, *end);
  return TRUE;
}

void
sl_stored_settings_read_ends (SlSlice value, SlPart *part)
{
  SlSlice ends = sl_json_get_member (value, "ends");
  SlJsonIter iter;
  SlSlice pid;
  SlSlice number;
  gint64 end;

  part->has_end = read_end (sl_json_get_member (value, "end"), part, &part->end);
  if (!sl_json_is_object (ends))
    return;
  part->process_ends = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (sl_json_iter_init (&iter, ends); sl_json_iter_next (&iter, &pid, &number);)
    if (read_end (number, part, &end))
      g_hash_table_insert (part->process_ends, sl_json_dup_text (pid),
                           g_memdup2 (&end, sizeof end));
}

void
sl_stored_settings_write (const SlStoredSettings *self, GString *out)
{
  gboolean is_finer = self->scale > sl_unit_get_scale (self->time_base.unit);

  g_string_append_printf (
      out, "{\"version\":%d,\"unit\":\"%s\"",
      is_finer || self->process_ends != NULL || !sl_presentation_is_plain (self->presentation) ? 2
                                                                                               : 1,
      sl_unit_get_id (self->time_base.unit));
  if (self->time_base.clock_hz != 0)
    g_string_append_printf (out, ",\"clock_hz\":%" G_GUINT64_FORMAT, self->time_base.clock_hz);
  if (is_finer)
    g_string_append_printf (out, ",\"decimals\":%u", self->scale);
  if (self->presentation.calendar != SL_CALENDAR_NONE)
    g_string_append_printf (out, ",\"calendar\":\"%s\"",
                            sl_calendar_get_id (self->presentation.calendar));
  g_string_append (out, self->presentation.lists_tasks ? ",\"lanes\":\"tasks\"" : "");
  g_string_append (out, self->presentation.colors_by_category ? ",\"color_by\":\"category\"" : "");
  if (self->end != NULL)
    g_string_append_printf (out, ",\"end\":%s", self->end);
  if (self->process_ends != NULL)
    g_string_append_printf (out, ",\"ends\":%s", self->process_ends);
  g_string_append_c (out, '}');
}

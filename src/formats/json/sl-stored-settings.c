#include "formats/json/sl-stored-settings.h"

#include "base/sl-decimal.h"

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
  understood = *unit == '\0' || sl_unit_parse (unit, &time_base->unit);
  if (read_positive (clock, &number))
    time_base->clock_hz = (guint64) number;
  else if (clock.data != NULL)
    understood = FALSE;
  return understood && read_positive (sl_json_get_member (value, "version"), &number) &&
         number <= SL_SETTINGS_VERSION;
}

gboolean
sl_stored_settings_read_end (SlSlice value, guint scale, gint64 *end)
{
  SlSlice number = sl_json_get_member (value, "end");

  return number.data != NULL &&
         sl_decimal_parse (number.data, number.length, (int) scale, end) == SL_DECIMAL_OK &&
         *end != G_MAXINT64;
}

void
sl_stored_settings_write (SlTimeBase time_base, const char *end, GString *out)
{
  g_string_append_printf (out, "{\"version\":%d,\"unit\":\"%s\"", SL_SETTINGS_VERSION,
                          sl_unit_get_id (time_base.unit));
  if (time_base.clock_hz != 0)
    g_string_append_printf (out, ",\"clock_hz\":%" G_GUINT64_FORMAT, time_base.clock_hz);
  if (end != NULL)
    g_string_append_printf (out, ",\"end\":%s", end);
  g_string_append_c (out, '}');
}

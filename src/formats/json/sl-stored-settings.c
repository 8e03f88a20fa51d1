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

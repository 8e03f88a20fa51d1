#include <math.h>

#include "readers/trace-event/sl-decoder-private.h"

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

void
sl_decode_counter (SlDecoder *self)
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

  read_lane (self); /* its ids are taken too */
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

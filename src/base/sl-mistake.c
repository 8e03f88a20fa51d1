#include "base/sl-mistake.h"

typedef SlPassage SlMistakePrivate;

static void
sl_mistake_private_init (SlMistakePrivate *place)
{
}

static void
sl_mistake_private_copy (const SlMistakePrivate *place, SlMistakePrivate *copy)
{
  *copy = *place;
}

static void
sl_mistake_private_clear (SlMistakePrivate *place)
{
}

G_DEFINE_EXTENDED_ERROR (SlMistake, sl_mistake)

void
sl_mistake_set (GError **error, SlPassage place, const char *format, ...)
{
  va_list arguments;
  GError *mistake;

  va_start (arguments, format);
  mistake = g_error_new_valist (SL_MISTAKE, 0, format, arguments);
  va_end (arguments);
  *sl_mistake_get_private (mistake) = place;
  g_propagate_error (error, mistake);
}

gboolean
sl_mistake_get_place (const GError *error, SlPassage *place)
{
  if (error == NULL || error->domain != SL_MISTAKE)
    return FALSE;
  *place = *sl_mistake_get_private (error);
  return TRUE;
}

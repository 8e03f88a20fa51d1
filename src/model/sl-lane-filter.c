#include "model/sl-lane-filter.h"

struct _SlLaneFilter
{
  GRegex *regex;
};

SlLaneFilter *
sl_lane_filter_new (const char *pattern)
{
  g_autofree char *valid = NULL;
  g_autofree char *literal = NULL;
  g_autofree char *either = NULL;
  g_autoptr (GRegex) alone = NULL;
  SlLaneFilter *self;

  if (pattern == NULL || *pattern == '\0')
    return NULL;

  /* A name such as "python (GPU 0)" must find itself, although it is also an expression. */
  valid = g_utf8_make_valid (pattern, -1);
  literal = g_regex_escape_string (valid, -1);
  either = g_strdup_printf ("%s|%s", literal, valid);
  alone = g_regex_new (valid, 0, 0, NULL);
  self = g_new0 (SlLaneFilter, 1);
  if (alone != NULL)
    self->regex = g_regex_new (either, G_REGEX_CASELESS, 0, NULL);
  if (self->regex == NULL)
    self->regex = g_regex_new (literal, G_REGEX_CASELESS, 0, NULL);
  return self;
}

void
sl_lane_filter_free (SlLaneFilter *self)
{
  g_clear_pointer (&self->regex, g_regex_unref);
  g_free (self);
}

gboolean
sl_lane_filter_has (const SlLaneFilter *self, SlLane *lane)
{
  const char *name = sl_lane_get_name (lane);
  g_autofree char *title = NULL;
  g_autofree char *path = NULL;

  if (self == NULL || self->regex == NULL)
    return self == NULL;
  title = sl_process_dup_title (sl_lane_get_process (lane));
  path = g_strconcat (title, "/", name, NULL);
  return g_regex_match (self->regex, name, 0, NULL) || g_regex_match (self->regex, path, 0, NULL);
}

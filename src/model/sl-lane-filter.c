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

static gboolean
has_lane (const SlLaneFilter *self, SlProcess *process, const char *name)
{
  g_autofree char *title = sl_process_dup_title (process);
  g_autofree char *path = g_strconcat (title, "/", name, NULL);

  return self->regex != NULL &&
         (g_regex_match (self->regex, name, 0, NULL) || g_regex_match (self->regex, path, 0, NULL));
}

gboolean
sl_lane_filter_has_thread (const SlLaneFilter *self, SlThread *thread)
{
  return self == NULL ||
         has_lane (self, sl_thread_get_process (thread), sl_thread_get_name (thread));
}

gboolean
sl_lane_filter_has_counter (const SlLaneFilter *self, SlCounter *counter)
{
  return self == NULL ||
         has_lane (self, sl_counter_get_process (counter), sl_counter_get_title (counter));
}

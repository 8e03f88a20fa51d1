#include <glib/gi18n.h>

#include "readers/sl-format.h"

static gboolean
has_key (SlSlice head, const char *quoted)
{
  const char *end = head.data + head.length;
  gsize length = strlen (quoted);

  for (const char *p = head.data; (p = memmem (p, (gsize) (end - p), quoted, length)) != NULL; p++)
    if (*sl_json_skip_space (p + length) == ':')
      return TRUE;
  return FALSE;
}

/* A program's log may come before the JSON, and a table's title may start with a bracket. */
static gboolean
matches (SlSlice head)
{
  const char *first = sl_json_skip_space (head.data);
  const char *second = *first != '\0' ? sl_json_skip_space (first + 1) : first;

  return (*first == '{' && (*second == '"' || *second == '}')) ||
         (*first == '[' && (*second == '{' || *second == ']')) || has_key (head, "\"ph\"") ||
         has_key (head, "\"traceEvents\"");
}

static gboolean
open_json (SlLoader *loader, SlInput *input, const SlPlacement *placement, GError **error)
{
  return sl_loader_add_json (loader, input, placement, error) != NULL;
}

const SlFormat sl_format_json = {
  .id = "json",
  .title = N_ ("Trace Event JSON"),
  .description = N_ ("Events as chrome://tracing and Perfetto read them."),
  .matches = matches,
  .open = open_json,
};

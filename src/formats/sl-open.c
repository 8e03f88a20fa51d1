#include "formats/sl-open.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"

#define BINARY_TEST_SIZE 1024

void
sl_read_options_copy (SlReadOptions *copy, const SlReadOptions *options)
{
  *copy = *options;
  copy->encoding = g_strdup (options->encoding);
}

void
sl_read_options_clear (SlReadOptions *options)
{
  g_free (options->encoding);
  *options = (SlReadOptions){ 0 };
}

static gboolean
looks_binary (SlSlice head)
{
  gsize length = MIN (head.length, BINARY_TEST_SIZE);
  gsize controls = 0;

  for (gsize i = 0; i < length; i++)
    controls +=
        (guint8) head.data[i] < ' ' && !g_ascii_isspace (head.data[i]) && head.data[i] != '\033';
  return controls > length / 16;
}

static gboolean
check_is_text (SlInput *input, GError **error)
{
  g_autoptr (SlProblems) damage = sl_problems_new ();
  SlSlice head = sl_input_get_head (input);
  const char *reason = NULL;

  sl_input_report (input, damage);
  if (head.length == 0 && sl_problems_get_length (damage) > 0)
    reason = _("the compressed data is cut off or damaged, and none of it can be read");
  else if (head.length < SL_INPUT_HEAD_SIZE / 2 &&
           sl_json_skip_space (head.data) == head.data + head.length)
    reason = _("the file is empty");
  else if (g_str_has_prefix (head.data, "\xff\xfe") || g_str_has_prefix (head.data, "\xfe\xff"))
    reason =
        _("the file is not UTF-8. It starts like UTF-16; to read it so, use --encoding UTF-16");
  else if (looks_binary (head) && memmem (head.data, head.length, "\"ph\"", 4) == NULL)
    reason = _("this is a binary file, not a trace in JSON or a table. A Perfetto protobuf trace must first be converted to JSON");
  if (reason != NULL)
    g_set_error (error, SL_ERROR, SL_ERROR_NOT_A_TRACE, "%s: %s", sl_input_get_name (input),
                 reason);
  return reason == NULL;
}

gboolean
sl_open_input (SlLoader *loader, SlInput *input, const SlReadOptions *options, GError **error)
{
  SlPlacement placement = { .time_base = options->time_base, .group = options->group };

  return check_is_text (input, error) &&
         sl_loader_add_json (loader, input, &placement, error) != NULL;
}

SlTrace *
sl_open_file (GFile *file,
              const char *name,
              const SlReadOptions *options,
              SlLoadFlags flags,
              SlJob *job,
              GError **error)
{
  g_autoptr (SlInput) input = sl_input_open (file, name, options->encoding, job, error);
  g_autoptr (SlLoader) loader = sl_loader_new (flags, job);

  if (input == NULL || !sl_open_input (loader, input, options, error))
    return NULL;
  return sl_loader_finish (loader, error);
}

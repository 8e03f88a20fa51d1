#include "formats/sl-open.h"

#include "formats/sl-conversion.h"

static gboolean
add_converted (SlLoader *loader,
               SlInput *input,
               const SlFormat *format,
               const SlReadOptions *options,
               GError **error)
{
  g_autoptr (SlDocument) document =
      sl_convert (input, format, options, sl_loader_get_job (loader), error);
  /* The converter has applied the unit. */
  SlPlacement placement = { .time_base.clock_hz = options->time_base.clock_hz,
                            .group = options->group };

  return document != NULL && sl_loader_add_document (loader, document, &placement, error) != NULL;
}

gboolean
sl_open_input (SlLoader *loader, SlInput *input, const SlReadOptions *options, GError **error)
{
  const SlFormat *format = sl_format_choose (input, options, error);
  SlPlacement placement = { .time_base = options->time_base, .group = options->group };

  if (format == NULL)
    return FALSE;
  if (format->open != NULL)
    return format->open (loader, input, &placement, error);
  return add_converted (loader, input, format, options, error);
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

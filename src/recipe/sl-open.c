#include "recipe/sl-open.h"

#include "io/sl-archive.h"
#include "readers/tables/sl-conversion.h"
#include "recipe/sl-open-archive.h"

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
  SlReadOptions own = *options;

  if (format == NULL)
    return FALSE;
  if (format == &sl_format_archive)
    return sl_open_archive (loader, input, options, error);
  if (options->is_for_tables && format->starts_table == NULL)
    own.time_base.unit = SL_UNIT_AUTO;
  if (format->open != NULL)
    return format->open (loader, input,
                         &(SlPlacement){ .time_base = own.time_base, .group = own.group }, error);
  return add_converted (loader, input, format, &own, error);
}

typedef struct
{
  const SlReadOptions *options;
  gboolean is_found;
} TableSearch;

static gboolean
seek_table (SlInput *input, gboolean *is_used, gpointer data, GError **error)
{
  TableSearch *search = data;
  const SlFormat *format = sl_format_choose (input, search->options, NULL);

  search->is_found = format != NULL && format->starts_table != NULL && !format->is_refused &&
                     format->propose_columns == NULL;
  return !search->is_found;
}

gboolean
sl_open_finds_known_table (SlInput *input, const SlReadOptions *options, SlJob *job)
{
  g_autoptr (SlProblems) ignored = sl_problems_new ();
  TableSearch search = { options, FALSE };

  if (sl_input_is_archive (input))
    sl_archive_walk (input, options->encoding, seek_table, &search, ignored, job, NULL);
  else
    seek_table (input, NULL, &search, NULL);
  return search.is_found;
}

#include "recipe/sl-open.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "io/sl-archive.h"
#include "readers/sl-clocks.h"
#include "readers/tables/sl-mapping.h"
#include "recipe/sl-open-archive.h"

static gboolean
open_documents (const SlFormat *format,
                SlLoader *loader,
                SlInput *input,
                const SlPlacement *placement,
                GError **error)
{
  guint first = sl_loader_get_parts (loader)->len;

  if (!format->open (loader, input, placement, error))
    return FALSE;
  sl_clocks_join (sl_loader_get_parts (loader), first);
  return TRUE;
}

gboolean
sl_open_input (SlLoader *loader, SlInput *input, const SlReadOptions *options, GError **error)
{
  const SlFormat *format = sl_format_choose (input, options, error);
  SlPlacement placement = { .time_base = options->time_base, .group = options->group };
  g_autoptr (SlDocument) document = NULL;

  if (format == NULL)
    return FALSE;
  if (format == &sl_format_archive)
    return sl_open_archive (loader, input, options, error);
  if (options->is_for_tables && format->starts_table == NULL)
    placement.time_base.unit = SL_UNIT_AUTO;
  if (placement.time_base.unit > SL_UNIT_CYCLES && format->propose_columns == NULL)
    {
      g_set_error (
          error, SL_ERROR, SL_ERROR_INVALID,
          _ ("%s: minutes, hours and days are units for a table of tasks, and not for “%s”"),
          sl_input_get_name (input), _ (format->title));
      return FALSE;
    }
  if ((format->starts_table != NULL || format->is_of_lines) &&
      !sl_input_keep_to_lines (input, error))
    return FALSE;
  if (format->open != NULL)
    return open_documents (format, loader, input, &placement, error);
  document = sl_converted_document_new (input, format, options, error);
  return document != NULL &&
         sl_loader_add_input (loader, document, input, &placement, error) != NULL;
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
  g_autoptr (SlTableHead) head =
      format == &sl_format_table ? sl_format_find_table (format, input, search->options) : NULL;

  search->is_found =
      format != NULL && format->starts_table != NULL && !format->is_refused &&
      (format->propose_columns == NULL || (head != NULL && sl_table_head_names_roles (head)));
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

#include "export/sl-save.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "export/save/sl-html.h"
#include "readers/sl-format.h"

#define OWN_PAGE_MARK "<meta name=\"generator\" content=\"Spanlane "

static gboolean
find_compression (const char *extension, SlCompression *compression)
{
  static const struct
  {
    const char *extension;
    SlCompression compression;
  } containers[] = {
    { ".json", SL_COMPRESSION_NONE },       { ".gz", SL_COMPRESSION_GZIP },
    { ".zst", SL_COMPRESSION_ZSTD },        { ".html", SL_COMPRESSION_GZIP_BASE64 },
    { ".htm", SL_COMPRESSION_GZIP_BASE64 },
  };

  for (gsize i = 0; extension != NULL && i < G_N_ELEMENTS (containers); i++)
    if (g_ascii_strcasecmp (extension, containers[i].extension) == 0)
      {
        *compression = containers[i].compression;
        return TRUE;
      }
  return FALSE;
}

static SlCompression
choose_compression (const char *path, const char *kind, SlProblems *warnings)
{
  g_autofree char *name = g_filename_display_basename (path);
  const char *extension = strrchr (name, '.');
  SlCompression compression = SL_COMPRESSION_NONE;

  if (find_compression (extension, &compression))
    return compression;
  if (kind != NULL)
    find_compression (strrchr (kind, '.'), &compression);
  else if (extension != NULL)
    sl_problems_add (warnings, name,
                     _ ("saved as plain JSON, since the name does not end in .gz, .zst or .html"),
                     NULL, 1);
  return compression;
}

gboolean
sl_save_makes_page (const char *path)
{
  g_autoptr (SlProblems) ignored = sl_problems_new ();

  return choose_compression (path, NULL, ignored) == SL_COMPRESSION_GZIP_BASE64;
}

gboolean
sl_save_makes_view (const char *path, const char *kind)
{
  const char *extension = strrchr (path, '.');

  return (extension != NULL && g_ascii_strcasecmp (extension, SL_VIEW_EXTENSION) == 0) ||
         g_strcmp0 (kind, SL_VIEW_EXTENSION) == 0;
}

SlSaveLoss
sl_save_find_loss (const char *path, const char *kind, SlJob *job)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (SlInput) input = g_file_test (path, G_FILE_TEST_IS_REGULAR)
                                  ? sl_input_open (file, path, NULL, job, NULL)
                                  : NULL;
  const SlFormat *format =
      input != NULL ? sl_format_choose (input, &(SlReadOptions){ 0 }, NULL) : NULL;

  if (input != NULL && sl_input_get_head (input).length > 0 &&
      sl_save_makes_view (path, kind) != sl_path_is_view (path))
    return sl_path_is_view (path) ? SL_LOSES_NOTES : SL_LOSES_TRACE;
  if (input != NULL && sl_path_is_view (path))
    return SL_LOSES_NOTHING;
  if (format == &sl_format_catapult_html)
    return strstr (sl_input_get_head (input).data, OWN_PAGE_MARK) == NULL ? SL_LOSES_VIEWER
                                                                          : SL_LOSES_NOTHING;
  return format == NULL || format == &sl_format_json ? SL_LOSES_NOTHING : SL_LOSES_OTHER_FORMAT;
}

static gboolean
write_file (SlWriteSetup *setup, const char *path, const char *kind, GError **error)
{
  SlCompression compression = choose_compression (path, kind, setup->warnings);
  gboolean is_page = compression == SL_COMPRESSION_GZIP_BASE64;
  g_autoptr (SlOutput) output = sl_output_open (path, setup->job, error);

  setup->holds_foreign_blocks = !is_page;
  return output != NULL &&
         (is_page ? sl_html_write (setup, output, error)
                  : sl_trace_write (setup, output, compression, error)) &&
         sl_output_commit (output, error);
}

/* A view cuts nothing: it shows the range and hides the other lanes. */
static gboolean
write_view (SlTrace *trace,
            const SlSaveOptions *options,
            const char *path,
            SlProblems *warnings,
            SlJob *job,
            GError **error)
{
  g_autoptr (SlViewState) state =
      options->view != NULL ? sl_view_state_copy (options->view) : sl_view_state_new ();

  if (options->scope != NULL && !sl_range_is_all (options->scope->range))
    state->zoom = options->scope->range;
  sl_chart_settings_show_only (&state->settings, trace,
                               options->scope != NULL ? options->scope->lanes : NULL);
  sl_view_state_fit (state, trace);
  return sl_view_file_write (trace, state, options->copy, path, warnings, job, error);
}

gboolean
sl_save (SlTrace *trace,
         const SlSaveOptions *options,
         const char *path,
         SlProblems *warnings,
         SlJob *job,
         GError **error)
{
  gboolean is_view = sl_save_makes_view (path, options->kind);
  SlScope scope = options->scope != NULL ? *options->scope : SL_SCOPE_ALL;
  g_autoptr (SlExcerpt) excerpt =
      options->scope != NULL && !is_view ? sl_excerpt_new (trace, scope) : NULL;
  SlWriteSetup setup = { trace,     scope, excerpt, .view = options->view, .warnings = warnings,
                         .job = job };
  g_autofree char *name = g_filename_display_name (path);

  if (is_view)
    return write_view (trace, options, path, warnings, job, error);
  if (options->scope == NULL || excerpt != NULL)
    return write_file (&setup, path, options->kind, error);
  g_set_error (
      error, SL_ERROR, SL_ERROR_INVALID,
      scope.items != NULL
          ? _ ("%s: nothing was saved, because no interval or instant there passes the filter")
          : _ ("%s: nothing was saved, because the range holds no interval, instant or counter "
               "value"),
      name);
  return FALSE;
}

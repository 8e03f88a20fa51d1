#include "export/sl-save.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "export/save/sl-page.h"

static SlEncoding
choose_encoding (const char *path, SlProblems *warnings)
{
  static const struct
  {
    const char *extension;
    SlEncoding encoding;
  } containers[] = {
    { ".json", SL_ENCODING_PLAIN },      { ".gz", SL_ENCODING_GZIP },
    { ".zst", SL_ENCODING_ZSTD },        { ".html", SL_ENCODING_GZIP_BASE64 },
    { ".htm", SL_ENCODING_GZIP_BASE64 },
  };
  g_autofree char *name = g_filename_display_basename (path);
  const char *extension = strrchr (name, '.');

  if (extension == NULL)
    return SL_ENCODING_PLAIN;
  for (gsize i = 0; i < G_N_ELEMENTS (containers); i++)
    if (g_ascii_strcasecmp (extension, containers[i].extension) == 0)
      return containers[i].encoding;
  sl_problems_add (warnings, name,
                   _ ("saved as plain JSON, since the name does not end in .gz, .zst or .html"),
                   NULL, 1);
  return SL_ENCODING_PLAIN;
}

gboolean
sl_save_makes_page (const char *path)
{
  g_autoptr (SlProblems) ignored = sl_problems_new ();

  return choose_encoding (path, ignored) == SL_ENCODING_GZIP_BASE64;
}

static gboolean
write_file (SlWriteSetup *setup, const char *path, GError **error)
{
  SlEncoding encoding = choose_encoding (path, setup->warnings);
  gboolean is_page = encoding == SL_ENCODING_GZIP_BASE64;
  g_autoptr (SlOutput) output = sl_output_open (path, setup->job, error);

  setup->holds_foreign_blocks = !is_page;
  return output != NULL &&
         (is_page ? sl_page_write (setup, output, error)
                  : sl_trace_write (setup, output, encoding, error)) &&
         sl_output_commit (output, error);
}

gboolean
sl_save (SlTrace *trace, const char *path, SlProblems *warnings, SlJob *job, GError **error)
{
  SlWriteSetup setup = { .trace = trace, .range = SL_RANGE_ALL, .warnings = warnings, .job = job };

  return write_file (&setup, path, error);
}

gboolean
sl_save_range (SlTrace *trace,
               SlRange range,
               SlLaneSet *lanes,
               const char *path,
               SlProblems *warnings,
               SlJob *job,
               GError **error)
{
  g_autoptr (SlExcerpt) excerpt = sl_excerpt_new (trace, range, lanes);
  SlWriteSetup setup = { trace, range, lanes, excerpt, .warnings = warnings, .job = job };
  g_autofree char *name = g_filename_display_name (path);

  if (excerpt != NULL)
    return write_file (&setup, path, error);
  g_set_error (
      error, SL_ERROR, SL_ERROR_INVALID,
      _ ("%s: nothing was saved, because the range holds no interval, instant or counter value"),
      name);
  return FALSE;
}

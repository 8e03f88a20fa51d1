#include "export/sl-save.h"

#include <glib/gi18n.h>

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
sl_save (SlTrace *trace, const char *path, SlProblems *warnings, SlJob *job, GError **error)
{
  SlEncoding encoding = choose_encoding (path, warnings);
  gboolean is_page = encoding == SL_ENCODING_GZIP_BASE64;
  SlWriteSetup setup = { trace, !is_page, warnings, job };
  g_autoptr (SlOutput) output = sl_output_open (path, job, error);

  return output != NULL &&
         (is_page ? sl_page_write (&setup, output, error)
                  : sl_trace_write (&setup, output, encoding, error)) &&
         sl_output_commit (output, error);
}

#include "export/save/sl-html.h"

#include "export/save/sl-html-report.h"

/* Readers match these as whole lines. */
#define BLOCK_START "<script id=\"viewer-data\" type=\"application/json\">\n"
#define BLOCK_END "\n</script>\n"

static gboolean
write_text (SlOutput *output, const char *text, GError **error)
{
  return sl_output_write (output, text, strlen (text), error);
}

static gboolean
write_foreign_block (SlOutput *output, GBytes *block, GError **error)
{
  g_autoptr (SlCompressor) compressor = sl_compressor_new (output, SL_COMPRESSION_GZIP_BASE64);

  return write_text (output, BLOCK_START, error) &&
         sl_compressor_write (compressor, g_bytes_get_data (block, NULL), g_bytes_get_size (block),
                              error) &&
         sl_compressor_finish (compressor, error) && write_text (output, BLOCK_END, error);
}

static gboolean
write_foreign_blocks (SlTrace *trace, SlOutput *output, GError **error)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);

  for (guint i = 0; i < parts->len; i++)
    {
      const GPtrArray *blocks = ((const SlPart *) parts->pdata[i])->document->foreign_blocks;

      for (guint k = 0; blocks != NULL && k < blocks->len; k++)
        if (!write_foreign_block (output, blocks->pdata[k], error))
          return FALSE;
    }
  return TRUE;
}

gboolean
sl_html_write (const SlWriteSetup *setup, SlOutput *output, GError **error)
{
  g_autoptr (GString) report = g_string_new (NULL);

  return sl_html_report_write (setup, report, error) &&
         sl_output_write (output, report->str, report->len, error) &&
         write_text (output, BLOCK_START, error) &&
         sl_trace_write (setup, output, SL_COMPRESSION_GZIP_BASE64, error) &&
         write_text (output, BLOCK_END, error) &&
         write_foreign_blocks (setup->trace, output, error) &&
         write_text (output, "</body>\n</html>\n", error);
}

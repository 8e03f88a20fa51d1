#include "producers/sl-producers.h"

/* The jobs of a ninja build. */

static gboolean
recognizes (const SlBatch *batch, const SlTables *tables)
{
  const SlInterned *name =
      sl_interner_find (tables->strings, SL_NINJA_COUNTER, strlen (SL_NINJA_COUNTER));

  return name != NULL && batch->samples.len > 0 &&
         sl_table_get (tables->series, SlSeriesKey,
                       sl_vector_at (&batch->samples, SlSeriesSample, 0).series)
                 ->name == name->id;
}

const char *
sl_ninja_label (const char *name, const char *category, GString *buffer)
{
  const char *slash = g_str_equal (category, SL_NINJA_JOB) ? strrchr (name, '/') : NULL;

  return slash != NULL && slash[1] != '\0' ? slash + 1 : name;
}

char *
sl_ninja_dup_trace_name (const char *output)
{
  static const char *const compiled[] = {
    ".o", ".obj", ".pch", ".gch", ".pcm", ".dwo", ".bc", NULL
  };
  const char *extension = strrchr (output, '.');

  return extension != NULL && g_strv_contains (compiled, extension)
             ? g_strdup_printf ("%.*s.json", (int) (extension - output), output)
             : NULL;
}

const SlProducer sl_producer_ninja = {
  .recognizes = recognizes,
  .label = sl_ninja_label,
};

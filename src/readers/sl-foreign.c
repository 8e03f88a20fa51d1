#include "readers/sl-foreign.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"

#define BINARY_TEST_SIZE 1024

typedef struct
{
  const char *pattern; /* over bytes */
  SlError code;
  const char *message;
} Kind;

/* clang-format off */
static const Kind by_start[] = {
  { "NVIDIA Tegra Profiler Report", SL_ERROR_INVALID,
    N_ ("this is an Nsight Systems report. Export it with “nsys export --type sqlite”, and open "
        "that") },
  { "\\s*{\\s*\"spanlane_view\"", SL_ERROR_NOT_A_TRACE,
    N_ ("this is a saved view, which only names its traces. Open it on its own, as a local file") },
  { "PERFILE2", SL_ERROR_INVALID,
    N_ ("this is perf.data, which holds sampled stacks. Open it with “perf report” or Hotspot") },
  { "\\x17\\x08Dtracing", SL_ERROR_INVALID,
    N_ ("this is a trace.dat from trace-cmd. Turn it into text with “trace-cmd report”") },
  { "tlZ\\x04|tZst|tr\\xfdP", SL_ERROR_INVALID,
    N_ ("this is a Tracy capture. Export it with “tracy-csvexport -u”, and map the columns with "
        "--columns") },
  { "go 1\\.\\d+ trace\\x00", SL_ERROR_INVALID,
    N_ ("this is an execution trace of a Go program. Open it with “go tool trace”") },
  { "PK\\x03\\x04[\\s\\S]{26}(\\[Content_Types\\]\\.xml|_rels/|docProps/|xl/|mimetype)|"
    "\\xd0\\xcf\\x11\\xe0", SL_ERROR_NOT_A_TRACE,
    N_ ("this is a spreadsheet or another office document. Save the sheet as CSV") },
  { "PAR1[\\x00-\\x1f]|ARROW1\\x00", SL_ERROR_NOT_A_TRACE,
    N_ ("this is a Parquet or Arrow table. Save it as CSV") },
  { "7z\\xbc\\xaf|Rar!\\x1a|\\x04\\x22\\x4d\\x18|LZIP\\x01", SL_ERROR_INVALID,
    N_ ("this is packed with 7-Zip, RAR, LZ4 or lzip. Unpack it first") },
  { "\\x89PNG|\\xff\\xd8\\xff|GIF8[79]a|%PDF-|(<\\?xml[^>]*>\\s*)?<(!DOCTYPE )?svg\\s",
    SL_ERROR_NOT_A_TRACE,
    N_ ("this is a picture or a PDF. Open the trace that it was made from") },
  { "\\x7fELF", SL_ERROR_NOT_A_TRACE,
    N_ ("this is a program or an object file. Open the trace that it wrote, or the .json that "
        "-ftime-trace leaves beside it") },
};

/* None of these is tried on text that shows trace events. */
static const Kind by_text[] = {
  { "\\s*\\{[\\s\\S]*?speedscope\\.app/file-format-schema", SL_ERROR_INVALID,
    N_ ("this is a speedscope profile. Open it in speedscope, or record again in the Chrome trace "
        "format (py-spy record --format chrometrace)") },
  { "\\s*\\{\\s*\"(meta|libs)\"(?=[\\s\\S]*?\"interval\")[\\s\\S]*?\"stackwalk\"", SL_ERROR_INVALID,
    N_ ("this is a Firefox Profiler recording. Open it in the Firefox Profiler") },
  { "\\s*\\{\\s*\"(resourceSpans\"|data\"\\s*:\\s*\\[\\s*\\{\\s*\"traceID\")", SL_ERROR_INVALID,
    N_ ("this is an OpenTelemetry or Jaeger trace. Open it in Jaeger") },
  { "((0x)?[0-9a-fA-F]{8}[ \\t]*(\\s+|\\z)){8}", SL_ERROR_INVALID,
    N_ ("these are raw AI Engine trace words. Turn them into JSON with mlir-aie's parse.py "
        "(parse_trace.py in older releases)") },
  { "(#.*\\n|\\r?\\n)*+.{1,40} -?\\d+(/\\d+)? +(\\[\\d+\\] +)?\\d+\\.\\d+: +(\\d+ +)?\\S+:\\s",
    SL_ERROR_INVALID,
    N_ ("this is the output of perf script, which holds sampled stacks. Open it in speedscope or "
        "the Firefox Profiler") },
  { "(?=.*;|.*\\n.*;)((?![^;\\n]*\\t)([^;\\n]*[^-+;.,\\d\\n][^;\\n]*;)*+[^;\\n]+ \\d+\\r?(\\n|\\z))"
    "{1,20}+(?=\\z|.* \\d+\\r?(\\n|\\z))", SL_ERROR_INVALID,
    N_ ("these are folded stacks, which have no times. Open them in speedscope or with "
        "flamegraph.pl") },
  { " *\\d+ +\\d+ +\\w+ +0x[0-9a-fz]{8} +\\S", SL_ERROR_INVALID,
    N_ ("this is a Snitch instruction trace. Turn it into JSON with tracevis.py, or open "
        "perf.json") },
  { "\\s*\\$(date|version|timescale|comment)\\s[\\s\\S]*?\\$end", SL_ERROR_INVALID,
    N_ ("this is a VCD waveform. Open it in GTKWave") },
  { "# callgrind format|version: 1\\r?\\ncreator: ", SL_ERROR_INVALID,
    N_ ("this is a Callgrind profile, which has no times. Open it in KCachegrind") },
};
/* clang-format on */

static gboolean
refuse (SlInput *input, SlError code, const char *reason, GError **error)
{
  g_set_error (error, SL_ERROR, (int) code, "%s: %s", sl_input_get_name (input), reason);
  return FALSE;
}

static GRegex *
get_regex (const Kind *kind, GRegex **kept)
{
  if (g_once_init_enter (kept))
    g_once_init_leave (kept, g_regex_new (kind->pattern,
                                          G_REGEX_RAW | G_REGEX_ANCHORED | G_REGEX_NEWLINE_LF,
                                          G_REGEX_MATCH_NEWLINE_LF, NULL));
  return *kept;
}

/* @regexes keeps the compiled patterns, since an archive may hold thousands of files. */
static gboolean
check_kinds (SlInput *input,
             SlSlice text,
             const Kind *kinds,
             GRegex **regexes,
             gsize count,
             GError **error)
{
  for (gsize i = 0; i < count; i++)
    if (g_regex_match_full (get_regex (&kinds[i], &regexes[i]), text.data, (gssize) text.length, 0,
                            0, NULL, NULL))
      return refuse (input, kinds[i].code, _ (kinds[i].message), error);
  return TRUE;
}

static gboolean
shows_events (SlSlice head)
{
  return memmem (head.data, head.length, "\"ph\"", strlen ("\"ph\"")) != NULL ||
         memmem (head.data, head.length, "\"traceEvents\"", strlen ("\"traceEvents\"")) != NULL;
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

gboolean
sl_foreign_check_start (SlInput *input, GError **error)
{
  static GRegex *regexes[G_N_ELEMENTS (by_start)];
  SlSlice head = sl_input_get_head (input);
  SlSlice start = { head.data, MIN (head.length, BINARY_TEST_SIZE) };

  if ((*head.data == '{' || *head.data == '[') && shows_events (head))
    return TRUE;
  if (!check_kinds (input, start, by_start, regexes, G_N_ELEMENTS (by_start), error))
    return FALSE;
  return sl_input_is_archive (input) || !looks_binary (head) || shows_events (head) ||
         refuse (input, SL_ERROR_NOT_A_TRACE, _ ("this is a binary file, not a trace or a table"),
                 error);
}

gboolean
sl_foreign_check_text (SlInput *input, GError **error)
{
  static GRegex *regexes[G_N_ELEMENTS (by_text)];
  SlSlice text = sl_input_get_head_lines (input);

  text.length = MIN (text.length, SL_INPUT_HEAD_SIZE);
  return shows_events (sl_input_get_head (input)) ||
         check_kinds (input, text, by_text, regexes, G_N_ELEMENTS (by_text), error);
}

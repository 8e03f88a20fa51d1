#include <glib/gi18n.h>

#include "base/sl-decimal.h"
#include "base/sl-error.h"
#include "base/sl-sort.h"
#include "model/builder/sl-row-planner.h"
#include "producers/sl-producers.h"
#include "readers/ninja/sl-ninja-lines.h"
#include "readers/sl-conversion.h"

/* The last build of a .ninja_log: its jobs, and how many ran at once. */

#define HEADER "# ninja log v"
#define FIRST_VERSION 5
#define LAST_VERSION 7
#define N_FIELDS 5
#define NO_SAMPLE G_MAXUINT

/* The offsets of its interval and its two samples are the first three bytes of a line. */
typedef struct
{
  gint64 offset;
  const SlNinjaLine *lines; /* the first names it */
  gsize n_lines;
  guint lane;
  guint n_running[2]; /* from its start and its end on, unless another job says that */
} Job;

typedef struct
{
  GStringChunk *strings;
  SlVector lines;
  SlVector jobs;
} Log;

typedef struct
{
  gint64 time;
  guint *sample;
  int step;
} Change;

static void
log_free (gpointer data)
{
  Log *log = data;

  g_string_chunk_free (log->strings);
  sl_vector_clear (&log->lines);
  sl_vector_clear (&log->jobs);
  g_free (log);
}

static gboolean
matches (SlSlice head)
{
  return g_str_has_prefix (sl_json_skip_space (head.data), HEADER);
}

static gboolean
parse_line (Log *log, SlSlice text, guint64 offset)
{
  g_autofree char *copy = g_utf8_make_valid (text.data, (gssize) text.length);
  g_auto (GStrv) fields = g_strsplit (copy, "\t", N_FIELDS + 1);
  SlNinjaLine line = { .offset = offset };

  if (g_strv_length (fields) != N_FIELDS ||
      !g_ascii_string_to_signed (fields[0], 10, 0, G_MAXINT32, &line.start, NULL) ||
      !g_ascii_string_to_signed (fields[1], 10, line.start, G_MAXINT32, &line.end, NULL) ||
      !g_ascii_string_to_signed (fields[2], 10, G_MININT64, G_MAXINT64, &line.mtime, NULL) ||
      *fields[3] == '\0' || fields[4][strspn (fields[4], "0123456789abcdefABCDEF")] != '\0')
    return FALSE;
  line.output = g_string_chunk_insert (log->strings, fields[3]);
  line.hash = g_string_chunk_insert (log->strings, fields[4]);
  *sl_vector_push (&log->lines, SlNinjaLine) = line;
  return TRUE;
}

static void
parse_lines (SlConversion *conversion, Log *log, const GString *text)
{
  const char *end = text->str + text->len;
  guint64 number = 1;

  for (const char *p = text->str; p < end && sl_conversion_is_running (conversion); number++)
    {
      const char *line_end = memchr (p, '\n', (gsize) (end - p));
      SlSlice line = { p, (gsize) ((line_end != NULL ? line_end : end) - p) };

      p += line.length + 1;
      while (line.length > 0 && g_ascii_isspace (line.data[line.length - 1]))
        line.length--;
      if (line.length > 0 && *line.data != '#' &&
          !parse_line (log, line, (guint64) (line.data - text->str)))
        sl_conversion_warn (conversion, number, line,
                            _ ("skipped a line that is not a start, an end, an mtime, an output "
                               "and a hash"));
    }
}

static gboolean
is_absolute (const char *path)
{
  return *path == '/' || (g_ascii_isalpha (*path) && path[1] == ':');
}

static int
compare_lines (const void *a, const void *b)
{
  const SlNinjaLine *one = a;
  const SlNinjaLine *other = b;
  int order = one->start != other->start ? SL_COMPARE (one->start, other->start)
                                         : SL_COMPARE (one->end, other->end);

  if (order == 0)
    order = strcmp (one->hash, other->hash);
  if (order == 0)
    order = SL_COMPARE (is_absolute (one->output), is_absolute (other->output));
  return order != 0 ? order : strcmp (one->output, other->output);
}

static void
make_jobs (Log *log)
{
  g_auto (SlRowPlanner) lanes = { 0 };
  const SlNinjaLine *lines = log->lines.data;

  qsort (log->lines.data, log->lines.len, sizeof *lines, compare_lines);
  for (gsize i = 0; i < log->lines.len; i++)
    if (i > 0 && sl_ninja_lines_share_job (&lines[i - 1], &lines[i]))
      sl_vector_last (&log->jobs, Job).n_lines++;
    else
      *sl_vector_push (&log->jobs, Job) =
          (Job){ (gint64) lines[i].offset,
                 &lines[i],
                 1,
                 1 + sl_row_planner_place (&lanes, 0, lines[i].start, lines[i].end),
                 { NO_SAMPLE, NO_SAMPLE } };
  sl_sort_records (log->jobs.data, log->jobs.len, sizeof (Job), NULL);
}

static void
count_running (Log *log)
{
  g_auto (SlVector) changes = { 0 };
  int count = 0;

  for (gsize i = 0; i < log->jobs.len; i++)
    {
      Job *job = &sl_vector_at (&log->jobs, Job, i);

      *sl_vector_push (&changes, Change) = (Change){ job->lines->start, &job->n_running[0], 1 };
      *sl_vector_push (&changes, Change) = (Change){ job->lines->end, &job->n_running[1], -1 };
    }
  sl_sort_records (changes.data, changes.len, sizeof (Change), NULL);
  for (gsize i = 0; i < changes.len; i++)
    {
      const Change *change = &sl_vector_at (&changes, Change, i);

      count += change->step;
      if (i + 1 == changes.len || change[1].time != change->time)
        *change->sample = (guint) count;
    }
}

static void
emit_job (SlConversion *conversion, const Job *job, gint64 tick)
{
  const gint64 times[] = { job->lines->start * tick, job->lines->end * tick };

  sl_emitter_name_lane (conversion->emitter, job->lane, "Slot ");
  sl_emitter_add_interval (
      conversion->emitter,
      &(SlEmittedInterval){ (guint64) job->offset, 0, job->lane, sl_slice_of (job->lines->output),
                            times[0], times[1], .category = sl_slice_of (SL_NINJA_JOB) });
  for (guint i = 0; i < G_N_ELEMENTS (times); i++)
    if (job->n_running[i] != NO_SAMPLE)
      sl_emitter_add_sample (conversion->emitter,
                             &(SlEmittedSample){ (guint64) job->offset + 1 + i, 0,
                                                 sl_slice_of (SL_NINJA_COUNTER), .time = times[i],
                                                 .value = job->n_running[i] });
}

static void
emit_build (SlConversion *conversion, Log *log, guint version)
{
  SlNinjaBuild build = sl_ninja_keep_last_build (&log->lines, version);
  SlPart *part = sl_emitter_get_part (conversion->emitter);
  gint64 tick = 0;

  part->n_earlier_runs = build.n_earlier;
  part->has_origin = build.has_epoch;
  part->origin = build.epoch;
  sl_decimal_parse ("1", 1, (int) sl_unit_get_scale (conversion->unit), &tick);
  make_jobs (log);
  count_running (log);
  sl_emitter_name_process (conversion->emitter, 0, sl_slice_of (SL_NINJA_PROCESS));
  for (gsize i = 0; i < log->jobs.len; i++)
    emit_job (conversion, &sl_vector_at (&log->jobs, Job, i), tick);
}

/* Without its first line, a log is taken for the oldest that is read. */
static guint
read_version (SlConversion *conversion, SlSlice head)
{
  guint64 version =
      matches (head) ? g_ascii_strtoull (sl_json_skip_space (head.data) + strlen (HEADER), NULL, 10)
                     : FIRST_VERSION;

  if (version < FIRST_VERSION || version > LAST_VERSION)
    sl_conversion_fail (conversion, SL_ERROR_INVALID, 1,
                        _ ("only ninja logs of versions %d to %d can be read"), FIRST_VERSION,
                        LAST_VERSION);
  return (guint) version;
}

static void
convert (SlConversion *conversion)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Log *log = g_new0 (Log, 1);
  guint version;

  log->strings = g_string_chunk_new (1 << 16);
  conversion->layout = (SlReaderData){ log, log_free };
  if (!sl_input_read_all (conversion->input, text, conversion->memory_limit / 8, conversion->job,
                          &conversion->error))
    return;
  version = read_version (conversion, sl_json_pad_string (text));
  parse_lines (conversion, log, text);
  if (conversion->error == NULL && log->lines.len > 0)
    emit_build (conversion, log, version);
}

static int
compare_offset (const void *key, const void *element)
{
  gint64 distance = *(const gint64 *) key - ((const Job *) element)->offset;

  return distance < 0 ? -1 : distance > 2;
}

static void
give_outputs (SlLookup *lookup, const Job *job)
{
  GString *list = g_string_assign (lookup->scratch[0], "[");

  for (gsize i = 0; i < job->n_lines; i++)
    sl_json_write_string (g_string_append (list, i > 0 ? "," : ""), job->lines[i].output, -1);
  sl_lookup_give (lookup, sl_slice_of ("outputs"), SL_ARGUMENT_JSON,
                  sl_json_pad_string (g_string_append_c (list, ']')));
}

static void
visit_arguments (SlLookup *lookup)
{
  const Log *log = lookup->part->layout.data;
  gint64 offset = (gint64) lookup->offset;
  const Job *job = bsearch (&offset, log->jobs.data, log->jobs.len, sizeof (Job), compare_offset);

  if (job != NULL && offset > job->offset)
    {
      g_string_printf (lookup->scratch[0], "%u", job->n_running[offset - job->offset - 1]);
      sl_lookup_give (lookup, sl_slice_of (SL_EMITTED_SERIES), SL_ARGUMENT_LITERAL,
                      sl_slice_of (lookup->scratch[0]->str));
    }
  else if (job != NULL && job->n_lines > 1)
    give_outputs (lookup, job);
}

const SlFormat sl_format_ninja = {
  .id = "ninja",
  .is_of_lines = TRUE,
  .title = N_ ("Ninja Log"),
  .description = N_ ("The .ninja_log of a build folder, with the jobs of its last build."),
  .unit = SL_UNIT_MS,
  .matches = matches,
  .convert = convert,
  .visit_arguments = visit_arguments,
};

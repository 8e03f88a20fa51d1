#include <glib/gi18n.h>
#include <unistd.h>

#include "base/sl-strings.h"
#include "cli/sl-output-guard.h"
#include "cli/sl-terminal.h"
#include "recipe/sl-merge.h"

enum
{
  CSV,
  TRACE,
  OUTPUT,
  N_FILES,
};

typedef struct
{
  SlInvocation *invocation;
  char **paths;
  gboolean has_offset;
  gint64 offset;
  gboolean align_start;
  gint64 nudge;
} Request;

static SlReadings *
read_csv (SlInvocation *invocation, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_str_equal (path, "-") ? NULL : g_file_new_for_path (path);
  g_autofree char *name =
      file == NULL ? g_strdup (_ ("standard input")) : g_filename_display_name (path);
  SlMeter *meter = sl_meter_start (_ ("Reading"));
  SlReadings *readings =
      sl_readings_open (file, name, &invocation->read, sl_meter_get_job (meter), error);

  sl_meter_stop (meter);
  return readings;
}

static gboolean
make_plan (const Request *request, SlTrace *trace, const SlReadings *readings, SlMergePlan *plan)
{
  g_autofree char *name = g_filename_display_name (request->paths[TRACE]);

  if (request->has_offset)
    *plan = sl_merge_plan_with_offset (trace, request->offset);
  else if (request->align_start)
    *plan = sl_merge_plan_aligned (trace, readings);
  else if (!sl_merge_plan_from_trace (plan, trace))
    {
      sl_terminal_say (_ ("%s: it states no clock offset; Chrome writes one only on Android. Give "
                          "one with --offset, or use --align-start"),
                       name);
      return FALSE;
    }
  plan->filter.offset -= request->nudge;
  return TRUE;
}

static SlExit
report (guint64 n_read, guint64 n_kept, guint64 n_added, const char *output)
{
  g_autofree char *added = sl_format_count (n_added);
  g_autofree char *present = sl_format_count (n_kept - n_added);
  g_autofree char *outside = sl_format_count (n_read - n_kept);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text,
                   ngettext ("Added %s sample; %s lay outside the trace.",
                             "Added %s samples; %s lay outside the trace.", n_added),
                   added, outside);
  if (n_added < n_kept)
    g_string_append_printf (g_string_append_c (text, ' '),
                            ngettext ("%s was in the trace already.",
                                      "%s were in the trace already.", n_kept - n_added),
                            present);
  if (sl_output_find_descriptor (output) != STDOUT_FILENO)
    return sl_terminal_flush (g_string_append_c (text, '\n'));
  sl_terminal_say ("%s", text->str);
  return SL_EXIT_DONE;
}

static SlTrace *
merge (SlTrace *trace, const SlReadings *readings, const SlMergePlan *plan, guint64 *n_added)
{
  g_autoptr (GError) error = NULL;
  SlMeter *meter = sl_meter_start (_ ("Merging"));
  SlTrace *merged = sl_merge (trace, readings, plan, n_added, sl_meter_get_job (meter), &error);
  const GPtrArray *parts = merged != NULL ? sl_trace_get_parts (merged) : NULL;

  sl_meter_stop (meter);
  if (merged == NULL)
    sl_terminal_fail (error);
  else if (*n_added == 0)
    sl_terminal_warn (sl_readings_get_problems (readings));
  else
    sl_terminal_warn (((const SlPart *) parts->pdata[parts->len - 1])->document->problems);
  return merged;
}

static SlExit
serve (const Request *request)
{
  SlInvocation *invocation = request->invocation;
  g_autoptr (GError) error = NULL;
  g_autoptr (SlReadings) readings = read_csv (invocation, request->paths[CSV], &error);
  g_autoptr (SlTrace) trace = NULL;
  g_autoptr (SlTrace) merged = NULL;
  SlMergePlan plan;
  guint64 n_read;
  guint64 n_kept;
  guint64 n_added;
  SlExit status;

  if (readings == NULL)
    return sl_terminal_fail (error);
  /* The encoding was the CSV's. */
  g_clear_pointer (&invocation->read.encoding, g_free);
  if (!sl_output_guard_save (request->paths[OUTPUT], invocation->files, &invocation->read))
    return SL_EXIT_FAILED;
  trace = sl_invocation_load (invocation, invocation->files, SL_LOAD_KEEP_TEXT);
  if (trace == NULL || !make_plan (request, trace, readings, &plan) ||
      (merged = merge (trace, readings, &plan, &n_added)) == NULL)
    return SL_EXIT_FAILED;
  n_read = sl_readings_get_count (readings);
  n_kept = sl_readings_count (readings, &plan.filter, NULL);
  /* Saving takes the most memory, and the merged trace has its own samples. */
  g_clear_pointer (&readings, sl_readings_unref);
  status = sl_invocation_save (invocation, merged, request->paths[OUTPUT]);
  return status == SL_EXIT_DONE ? report (n_read, n_kept, n_added, request->paths[OUTPUT]) : status;
}

static SlExit
run (SlInvocation *invocation)
{
  g_autofree char *offset = NULL;
  g_autofree char *nudge = NULL;
  g_auto (GStrv) paths = NULL;
  Request request = { .invocation = invocation };
  const GOptionEntry entries[] = {
    { "offset", 0, 0, G_OPTION_ARG_STRING, &offset,
      N_ ("The microseconds to take from each TimestampRaw"), N_ ("US") },
    { "align-start", 0, 0, G_OPTION_ARG_NONE, &request.align_start,
      N_ ("Put the first sample at the start of the trace"), NULL },
    { "nudge", 0, 0, G_OPTION_ARG_STRING, &nudge,
      N_ ("Then move the counters later or earlier, such as +20ms"), N_ ("TIME") },
    G_OPTION_ENTRY_NULL,
  };

  if (!sl_invocation_parse (invocation, entries))
    return SL_EXIT_USAGE;
  request.has_offset = offset != NULL;
  if (g_strv_length (invocation->files) != N_FILES)
    return sl_invocation_refuse (invocation,
                                 _ ("name the Snapdragon CSV, the trace and the output"));
  if (g_str_equal (invocation->files[CSV], "-") && g_str_equal (invocation->files[TRACE], "-"))
    return sl_invocation_refuse (invocation,
                                 _ ("only one of the two inputs can be standard input"));
  if (request.has_offset && request.align_start)
    return sl_invocation_refuse (invocation, _ ("give --offset or --align-start, not both"));
  if (request.has_offset && !sl_merge_parse_offset (offset, &request.offset))
    return sl_invocation_refuse (invocation,
                                 _ ("--offset takes a number of microseconds, not “%s”"), offset);
  if (nudge != NULL && !sl_merge_parse_nudge (nudge, &request.nudge))
    return sl_invocation_refuse (
        invocation, _ ("--nudge takes a number and a unit, such as +20ms, not “%s”"), nudge);
  if (!sl_output_guard_all (invocation->files[OUTPUT], (char *[]){ invocation->files[CSV], NULL }))
    return SL_EXIT_FAILED;

  /* The options for reading a trace are about that file alone. */
  request.paths = paths = invocation->files;
  invocation->files = g_strdupv ((char *[]){ paths[TRACE], NULL });
  return serve (&request);
}

const SlCommand sl_command_merge = {
  "merge",
  N_ ("SNAPDRAGON_CSV TRACE OUTPUT"),
  N_ ("Add Snapdragon Profiler counters to a trace"),
  run,
};

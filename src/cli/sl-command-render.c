#include <glib/gi18n.h>
#include <unistd.h>

#include "analysis/reports/sl-summary-report.h"
#include "base/sl-strings.h"
#include "cli/sl-output-guard.h"
#include "cli/sl-terminal.h"
#include "export/sl-picture.h"

#define DEFAULT_INPUT "trace_mlir.json"
#define DEFAULT_OUTPUT "trace_timeline.png"
#define N_FREQUENT 10

typedef struct
{
  char *input;
  char *output;
  char *title;
  char *legend;
  char *scale;
  int width;
  SlChartSettings settings;
  SlPictureOptions picture;
} Request;

static void
request_clear (Request *request)
{
  g_free (request->input);
  g_free (request->output);
  g_free (request->title);
  g_free (request->legend);
  g_free (request->scale);
  sl_chart_settings_clear (&request->settings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

/* Returns what is wrong with the options, or NULL. */
static const char *
complete_request (Request *request, char **files)
{
  SlPictureOptions *picture = &request->picture;
  guint64 n_names = SL_LEGEND_ALL;
  char *rest = NULL;

  if (request->input != NULL && files[0] != NULL)
    return _ ("name the input either with -i or without it");
  if (request->input == NULL)
    request->input = g_strdup (DEFAULT_INPUT);
  if (request->output == NULL)
    request->output = g_strdup (DEFAULT_OUTPUT);
  if (!g_str_equal (request->output, "-") &&
      !sl_picture_format_from_path (request->output, &picture->format))
    return _ ("the output's name must end in .png, .svg or .pdf");
  if (request->width < SL_FIGURE_MIN_WIDTH)
    return _ ("--width must be 400 or more");
  picture->figure.width = request->width;
  if (request->scale != NULL)
    picture->scale = g_ascii_strtod (request->scale, &rest);
  if ((rest != NULL && *rest != '\0') ||
      !(picture->scale >= SL_PICTURE_MIN_SCALE && picture->scale <= SL_PICTURE_MAX_SCALE))
    return _ ("--scale takes a number from 0.25 to 8");
  if (request->legend == NULL)
    return NULL;
  if (!g_str_equal (request->legend, "all") &&
      !g_ascii_string_to_unsigned (request->legend, 10, 0, SL_LEGEND_ALL, &n_names, NULL))
    return _ ("--legend takes a number of names, or all");
  picture->figure.n_legend_names = (guint) n_names;
  return NULL;
}

static void
fill_frequent (gpointer context, gconstpointer data, SlValueList *values)
{
  const SlPaletteEntry *entry = data;

  sl_value_list_add_amount (values, entry->count);
  sl_value_list_add_text (values, entry->label);
}

static SlExit
print_summary (const SlChart *chart, const Request *request)
{
  static const SlReportColumn columns[] = {
    { NULL, N_ ("Count"), .type = SL_VALUE_COUNT },
    { NULL, N_ ("Name"), .type = SL_VALUE_TEXT },
  };
  static const SlTableKind kind = { NULL, N_ ("Most frequent events"), SL_COLUMNS (columns),
                                    .fill = fill_frequent };
  SlTrace *trace = chart->trace;
  g_autofree char *title = sl_trace_dup_name (trace);
  g_autofree char *output = sl_printable (request->output, -1);
  g_autoptr (SlReport) report =
      sl_report_new (title, (SlTimeContext){ sl_trace_get_axis (trace), trace });
  g_autoptr (SlLaneSet) lanes = sl_lane_set_new_matching (trace, request->settings.lane_pattern);
  SlRange range = sl_figure_choose_range (trace, request->picture.figure.range);
  g_autoptr (GArray) legend = sl_chart_dup_legend (chart, range);
  g_autoptr (GString) last_line = g_string_new ("\n");
  SlExit status;

  while (legend->len > 0 && g_array_index (legend, SlPaletteEntry, 0).is_state)
    g_array_remove_index (legend, 0);
  sl_report_add_summary (report, trace, (SlScope){ range, lanes }, SL_ANYWHERE);
  sl_report_take_table (report, sl_report_table_new (&kind, report->times, legend, NULL, NULL));
  g_string_append_printf (last_line, _ ("Wrote %s"), output);
  status = sl_terminal_print (report, FALSE, N_FREQUENT);
  return status == SL_EXIT_DONE ? sl_terminal_flush (g_string_append_c (last_line, '\n')) : status;
}

static SlExit
render (SlInvocation *invocation, Request *request, SlTrace *trace)
{
  g_autoptr (SlChart) chart = sl_chart_new (trace, &request->settings, NULL);
  g_autoptr (GError) error = NULL;
  SlMeter *meter;
  gboolean saved;

  if (chart->layout.n_tracks == 0)
    return sl_invocation_refuse (invocation, _ ("no lane matches “%s”"),
                                 request->settings.lane_pattern);
  if (request->title == NULL)
    request->title = sl_figure_dup_default_title (trace);
  request->picture.figure.title = request->title;

  meter = sl_meter_start (_ ("Drawing"));
  saved =
      sl_picture_save (chart, &request->picture, request->output, sl_meter_get_job (meter), &error);
  sl_meter_stop (meter);
  if (!saved)
    return sl_terminal_fail (error);

  /* Standard output may be carrying the picture. */
  return sl_output_find_descriptor (request->output) == STDOUT_FILENO
             ? SL_EXIT_DONE
             : print_summary (chart, request);
}

static SlExit
run (SlInvocation *invocation)
{
  g_auto (Request) request = { .width = (int) SL_FIGURE_OPTIONS_DEFAULT.width,
                               .picture = SL_PICTURE_OPTIONS_DEFAULT };
  SlFigureOptions *figure = &request.picture.figure;
  const GOptionEntry entries[] = {
    { "input", 'i', 0, G_OPTION_ARG_FILENAME, &request.input,
      N_ ("The trace (default: trace_mlir.json)"), N_ ("FILE") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output,
      N_ ("The picture: .png, .svg or .pdf (default: trace_timeline.png)"), N_ ("FILE") },
    { "title", 't', 0, G_OPTION_ARG_STRING, &request.title, N_ ("The picture's title"),
      N_ ("TEXT") },
    { "width", 0, 0, G_OPTION_ARG_INT, &request.width,
      N_ ("The width in pixels, before scaling (default: 1600)"), "N" },
    { "scale", 0, 0, G_OPTION_ARG_STRING, &request.scale,
      N_ ("Multiply the pixels, such as 2 for print"), N_ ("FACTOR") },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &figure->dark, N_ ("Use a dark background"), NULL },
    { "lanes", 0, 0, G_OPTION_ARG_STRING, &request.settings.lane_pattern,
      N_ ("Only the lanes whose process or name matches"), N_ ("PATTERN") },
    { "legend", 0, 0, G_OPTION_ARG_STRING, &request.legend,
      N_ ("Names in the legend (default: 15; 0 for none)"), "N|all" },
    { "flows", 0, 0, G_OPTION_ARG_NONE, &figure->shows_flows, N_ ("Draw flows as arrows"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (SlTrace) trace = NULL;
  const char *problem;

  if (!sl_invocation_parse_files (invocation, entries, FALSE))
    return SL_EXIT_USAGE;
  if ((problem = complete_request (&request, invocation->files)) != NULL)
    return sl_invocation_refuse (invocation, "%s", problem);
  if (invocation->files[0] == NULL)
    {
      g_strfreev (invocation->files);
      invocation->files = g_strdupv ((char *[]){ request.input, NULL });
    }
  if (!sl_output_guard_all (request.output, invocation->files) ||
      (trace = sl_invocation_load (invocation, invocation->files, SL_LOAD_DEFAULT)) == NULL)
    return SL_EXIT_FAILED;
  if (!sl_invocation_get_range (invocation, trace, &figure->range))
    return SL_EXIT_USAGE;
  return render (invocation, &request, trace);
}

const SlCommand sl_command_render = { "render", N_ ("[FILE…]"),
                                      N_ ("Draw the timeline as PNG, SVG or PDF"), run };

#include <glib/gi18n.h>
#include <unistd.h>

#include "analysis/reports/sl-summary-report.h"
#include "base/sl-strings.h"
#include "cli/sl-output-guard.h"
#include "cli/sl-picture-options.h"
#include "cli/sl-terminal.h"

#define DEFAULT_INPUT "trace_mlir.json"
#define DEFAULT_OUTPUT "trace_timeline.png"
#define N_FREQUENT 10

typedef struct
{
  char *input;
  char *output;
  char *title;
  gboolean compares;
  SlViewState *views[2]; /* of the runs that are compared; each may be NULL */
  SlPictureArguments arguments;
} Request;

static void
request_clear (Request *request)
{
  g_free (request->input);
  g_free (request->output);
  g_free (request->title);
  g_clear_pointer (&request->views[0], sl_view_state_free);
  g_clear_pointer (&request->views[1], sl_view_state_free);
  sl_picture_arguments_clear (&request->arguments);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

/* Returns what is wrong with the options, or NULL. */
static char *
complete_request (Request *request, const SlInvocation *invocation)
{
  if (request->input != NULL && invocation->files[0] != NULL)
    return g_strdup (_ ("name the input either with -i or without it"));
  if (request->compares && (g_strv_length (invocation->files) != 2 || invocation->align_start ||
                            invocation->offsets != NULL))
    return g_strdup (
        _ ("--compare takes two files, before and after, and aligns their starts itself"));
  if (request->input == NULL)
    request->input = g_strdup (DEFAULT_INPUT);
  if (request->output == NULL)
    request->output = g_strdup (DEFAULT_OUTPUT);
  if (!g_str_equal (request->output, "-") &&
      !sl_picture_format_from_path (request->output, &request->arguments.picture.format))
    return g_strdup (_ ("the output's name must end in .png, .svg or .pdf"));
  return sl_picture_arguments_settle (&request->arguments);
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
  SlRange range = sl_figure_choose_range (trace, request->arguments.picture.figure.range);
  g_autoptr (GArray) legend = sl_chart_dup_legend (chart, range);
  g_autoptr (GString) last_line = g_string_new ("\n");
  SlExit status;

  while (legend->len > 0 && g_array_index (legend, SlPaletteEntry, 0).is_state)
    g_array_remove_index (legend, 0);
  sl_report_add_filter (report, sl_chart_get_scope (chart, range).filter);
  sl_report_add_summary (report, trace, sl_chart_get_scope (chart, range), SL_ANYWHERE);
  sl_report_take_table (report, sl_report_table_new (&kind, report->times, legend, NULL, NULL));
  g_string_append_printf (last_line, _ ("Wrote %s"), output);
  status = sl_terminal_print (report, FALSE, N_FREQUENT);
  return status == SL_EXIT_DONE ? sl_terminal_flush (g_string_append_c (last_line, '\n')) : status;
}

static SlExit
save (SlChart *chart, Request *request)
{
  const SlPictureOptions *picture = &request->arguments.picture;
  SlMeter *meter = sl_meter_start (_ ("Drawing"));
  g_autoptr (SlFigure) figure = sl_figure_new (chart, &picture->figure);
  g_autoptr (GError) error = NULL;
  gboolean saved =
      sl_picture_save (figure, picture, request->output, sl_meter_get_job (meter), &error);

  sl_meter_stop (meter);
  if (!saved)
    return sl_terminal_fail (error);
  if (sl_figure_get_remark (figure) != NULL)
    sl_terminal_say ("%s %s", sl_figure_get_remark (figure),
                     picture->figure.height > 0 ? _ ("A larger --size or fewer --lanes show more.")
                                                : _ ("--all-rows draws every row."));

  /* Standard output may be carrying the picture. */
  return sl_output_find_descriptor (request->output) == STDOUT_FILENO || request->compares
             ? SL_EXIT_DONE
             : print_summary (chart, request);
}

static SlLoadFlags
choose_flags (const Request *request)
{
  const char *key = request->arguments.color_by;

  return key != NULL && sl_key_get_kind (key) == SL_KEY_ARGUMENT ? SL_LOAD_KEEP_TEXT
                                                                 : SL_LOAD_DEFAULT;
}

/* The options override the view that came with the trace. */
static void
apply_options (const SlInvocation *invocation,
               const Request *request,
               SlScope scope,
               SlChartSettings *settings)
{
  const char *color_by = request->arguments.color_by;

  if (color_by != NULL || request->compares)
    sl_chart_settings_set_color_by (settings, color_by != NULL ? color_by : "name");
  if (request->arguments.picture.figure.keeps_all_rows)
    sl_chart_settings_reset_flags (settings, SL_TRACK_FOLDED);
  if (invocation->lanes != NULL)
    {
      sl_chart_settings_reset_flags (settings, SL_TRACK_HIDDEN);
      g_free (settings->lane_pattern);
      settings->lane_pattern = g_strdup (invocation->lanes);
    }
  if (invocation->filter_text != NULL)
    sl_chart_settings_set_filter (settings, invocation->filter, scope.items);
  if (invocation->filter_text != NULL || request->arguments.dims)
    settings->hides_others = !request->arguments.dims;
}

/* A chart would pass over what does not fit the trace. */
static SlExit
check_settings (SlInvocation *invocation, SlTrace *trace, SlChartSettings *settings)
{
  const char *key = sl_chart_settings_get_color_by (settings);
  g_autoptr (SlColumn) column = NULL;
  g_autoptr (GError) error = NULL;

  if (settings->filter != NULL && settings->matches == NULL &&
      (settings->matches = sl_filter_apply (settings->filter, trace, NULL, &error)) == NULL)
    return sl_invocation_point_out (invocation, settings->filter->text, error);
  if (sl_key_get_kind (key) == SL_KEY_ARGUMENT &&
      ((column = sl_trace_dup_column (trace, key, NULL, &error)) == NULL ||
       !sl_column_check_presence (column, &error)))
    return sl_terminal_fail (error);
  return SL_EXIT_DONE;
}

/* The first chart, which has none to be @like, also sets the picture's range. */
static SlExit
make_chart (SlInvocation *invocation,
            Request *request,
            SlTrace *trace,
            SlPalette *like,
            SlChart **chart)
{
  g_autoptr (SlViewState) view =
      invocation->view != NULL ? sl_view_state_copy (invocation->view) : sl_view_state_new ();
  SlChartSettings *settings = &view->settings;
  SlScope scope;
  SlExit status = sl_invocation_get_scope (invocation, trace, &scope);

  if (status != SL_EXIT_DONE)
    return status;
  if (like == NULL)
    request->arguments.picture.figure.range = scope.range;
  g_clear_pointer (&invocation->from, g_free);
  g_clear_pointer (&invocation->to, g_free);
  sl_view_state_fit (view, trace);
  sl_view_state_use_colors (view, NULL);
  settings->colors_like = like != NULL ? sl_palette_ref (like) : NULL;
  apply_options (invocation, request, scope, settings);
  if ((status = check_settings (invocation, trace, settings)) != SL_EXIT_DONE)
    return status;
  *chart = sl_chart_new (trace, settings, NULL);
  if ((*chart)->layout.n_tracks > 0)
    return SL_EXIT_DONE;
  if (sl_chart_settings_get_unhidden (settings) != NULL)
    return sl_invocation_refuse (invocation, _ ("the filter leaves nothing to draw"));
  if (settings->lane_pattern != NULL)
    return sl_invocation_refuse (invocation, _ ("no lane matches “%s”"), settings->lane_pattern);
  return sl_invocation_refuse (invocation,
                               _ ("the view hides every lane. Choose some with --lanes"));
}

static SlExit
render (SlInvocation *invocation, Request *request)
{
  SlFigureOptions *figure = &request->arguments.picture.figure;
  g_autoptr (SlTrace) trace =
      sl_invocation_load (invocation, invocation->files, choose_flags (request));
  const SlViewState *view = invocation->view;
  g_autoptr (SlChart) chart = NULL;
  SlExit status =
      trace != NULL ? make_chart (invocation, request, trace, NULL, &chart) : SL_EXIT_FAILED;

  if (status != SL_EXIT_DONE)
    return status;
  if (view != NULL)
    {
      if (sl_range_is_all (figure->range) && !sl_range_is_empty (view->zoom))
        figure->range = view->zoom;
      figure->notes = view->notes;
      figure->shows_flows |= view->shows_all_flows;
    }
  if (request->title == NULL)
    request->title = sl_figure_dup_default_title (trace);
  figure->title = request->title;
  return save (chart, request);
}

static SlExit
add_side (SlInvocation *invocation, Request *request, guint side, GPtrArray *charts)
{
  SlFigureOptions *figure = &request->arguments.picture.figure;
  g_autoptr (SlTrace) trace = sl_invocation_load (
      invocation, (char *[]){ invocation->files[side], NULL }, choose_flags (request));
  const SlChart *first = side > 0 ? charts->pdata[0] : NULL;
  g_autoptr (SlChart) chart = NULL;
  SlExit status;

  if (trace == NULL)
    return SL_EXIT_FAILED;
  if (first != NULL && sl_axis_get_plain (sl_trace_get_axis (trace)) !=
                           sl_axis_get_plain (sl_trace_get_axis (first->trace)))
    return sl_invocation_refuse (
        invocation, _ ("one run counts cycles and the other time. Give a clock rate with --clock"));
  status = make_chart (invocation, request, trace, first != NULL ? first->palette : NULL, &chart);
  if (status != SL_EXIT_DONE)
    return status;
  g_ptr_array_add (charts, g_steal_pointer (&chart));
  if ((request->views[side] = g_steal_pointer (&invocation->view)) != NULL)
    *(side == 0 ? &figure->notes : &figure->comparison.notes) = request->views[side]->notes;
  figure->comparison.names[side] = invocation->files[side];
  figure->comparison.zeros[side] = sl_trace_get_main_range (trace).start;
  return SL_EXIT_DONE;
}

static SlExit
render_comparison (SlInvocation *invocation, Request *request)
{
  SlFigureOptions *figure = &request->arguments.picture.figure;
  g_autoptr (GPtrArray) charts = g_ptr_array_new_with_free_func ((GDestroyNotify) sl_chart_unref);
  SlExit status = add_side (invocation, request, 0, charts);

  if (status != SL_EXIT_DONE ||
      (status = add_side (invocation, request, 1, charts)) != SL_EXIT_DONE)
    return status;
  figure->comparison.chart = charts->pdata[1];
  if (request->title == NULL)
    request->title = sl_figure_dup_comparison_title (figure->comparison.names);
  figure->title = request->title;
  return save (charts->pdata[0], request);
}

static SlExit
run (SlInvocation *invocation)
{
  g_auto (Request) request = { 0 };
  const GOptionEntry own[] = {
    { "input", 'i', 0, G_OPTION_ARG_FILENAME, &request.input,
      N_ ("The trace (default: trace_mlir.json)"), N_ ("FILE") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output,
      N_ ("The picture: .png, .svg or .pdf (default: trace_timeline.png)"), N_ ("FILE") },
    { "title", 't', 0, G_OPTION_ARG_STRING, &request.title, N_ ("The picture's title"),
      N_ ("TEXT") },
    { "compare", 0, 0, G_OPTION_ARG_NONE, &request.compares,
      N_ ("Draw two runs, one above the other"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autofree GOptionEntry *entries = sl_picture_arguments_init (&request.arguments, own);
  g_autofree char *problem = NULL;

  if (!sl_invocation_parse_files (invocation, entries, FALSE))
    return SL_EXIT_USAGE;
  if ((problem = complete_request (&request, invocation)) != NULL)
    return sl_invocation_refuse (invocation, "%s", problem);
  if (invocation->files[0] == NULL)
    {
      g_strfreev (invocation->files);
      invocation->files = g_strdupv ((char *[]){ request.input, NULL });
    }
  if (!sl_output_guard_all (request.output, invocation->files))
    return SL_EXIT_FAILED;
  return request.compares ? render_comparison (invocation, &request)
                          : render (invocation, &request);
}

const SlCommand sl_command_render = { "render", N_ ("[FILE…]"),
                                      N_ ("Draw the timeline as PNG, SVG or PDF"), run };

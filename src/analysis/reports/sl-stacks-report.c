#include <glib/gi18n.h>

#include "analysis/sl-analyses.h"
#include "analysis/sl-functions.h"
#include "base/sl-strings.h"
#include "model/sl-stacks.h"

/* Which functions the samples found running. */

#define FUNCTIONS "sampled_functions"
#define COUNTED_FUNCTIONS "counted_functions"

static gboolean
applies (const SlRun *run)
{
  return run->trace != NULL && sl_trace_get_counts (run->trace)->stack_samples > 0;
}

typedef struct
{
  SlTrace *trace;
  SlTimeSum busy;
} Context;

static void
fill (gpointer data, gconstpointer row, SlValueList *values)
{
  const SlFunction *function = row;

  sl_value_list_add_amount (values, function->self);
  sl_value_list_add_share (values, function->self, ((const Context *) data)->busy);
  sl_value_list_add_amount (values, function->total);
  sl_value_list_add_amount (values, function->n_samples);
  sl_value_list_add_text (values, function->name);
  sl_value_list_add_text (values, function->place);
}

static void
fill_counted (gpointer data, gconstpointer row, SlValueList *values)
{
  const SlFunction *function = row;

  sl_value_list_add_amount (values, function->n_samples);
  sl_value_list_add_share (values, function->self, ((const Context *) data)->busy);
  sl_value_list_add_share (values, function->total, ((const Context *) data)->busy);
  sl_value_list_add_text (values, function->name);
  sl_value_list_add_text (values, function->place);
}

static SlTarget
aim (SlTrace *trace, const SlFunction *function)
{
  const SlSpan *span = &sl_trace_get_spans (trace)[function->longest];

  return (SlTarget){ { span->start, span->end }, .item = function->longest };
}

static void
locate (gpointer data, gconstpointer row, SlTarget *target)
{
  *target = aim (((const Context *) data)->trace, row);
}

/* Without idling, which is no function. @busy gets the time of the others. */
static GArray *
list_functions (const SlRun *run, SlTimeSum *busy, SlJob *job)
{
  g_autoptr (SlFlame) flame = sl_flame_new_for_stacks (run->trace, run->scope, job);
  GArray *functions = flame != NULL ? sl_functions_list (flame) : NULL;

  *busy = 0;
  for (guint i = functions != NULL ? functions->len : 0; i-- > 0;)
    if (g_str_equal (g_array_index (functions, SlFunction, i).name, SL_IDLE_FRAME))
      g_array_remove_index (functions, i);
    else
      *busy += g_array_index (functions, SlFunction, i).self;
  return functions;
}

static void
add_table (SlReport *report, const GArray *functions, SlTimeSum busy)
{
  static const SlReportColumn columns[] = {
    { "self", N_ ("Self"), SL_VALUE_DURATION, .role = SL_COMPARISON_FIGURE },
    { "share", N_ ("Share"), .type = SL_VALUE_SHARE },
    { "total", N_ ("Total"), SL_VALUE_DURATION, .role = SL_COMPARISON_FIGURE },
    { "samples", N_ ("Samples"), .type = SL_VALUE_COUNT },
    { "function", N_ ("Function"), SL_VALUE_TEXT, .role = SL_COMPARISON_KEY },
    /* Translators: a column: a function's file and line, or its library. */
    { "place", N_ ("Place"), SL_VALUE_TEXT, .role = SL_COMPARISON_LABEL },
  };
  static const SlTableKind kind = { FUNCTIONS,
                                    N_ ("Sampled functions"),
                                    N_ ("Times are estimates from samples, and leave out idle "
                                        "time. Do not trust a row with few samples."),
                                    SL_COLUMNS (columns),
                                    .fill = fill,
                                    .order = "self",
                                    .locate = locate };
  static const SlReportColumn counted_columns[] = {
    { "samples", N_ ("Samples"), SL_VALUE_COUNT, .role = SL_COMPARISON_FIGURE },
    { "share", N_ ("Share"), .type = SL_VALUE_SHARE },
    { "total_share", N_ ("With callees"), .type = SL_VALUE_SHARE },
    { "function", N_ ("Function"), SL_VALUE_TEXT, .role = SL_COMPARISON_KEY },
    { "place", N_ ("Place"), SL_VALUE_TEXT, .role = SL_COMPARISON_LABEL },
  };
  static const SlTableKind counted = {
    COUNTED_FUNCTIONS,
    N_ ("Sampled functions"),
    N_ ("The sampler counted events, so these figures say nothing of time."),
    SL_COLUMNS (counted_columns),
    .fill = fill_counted,
    .order = "samples",
    .locate = locate
  };
  const Context context = { report->times.trace, busy };

  sl_report_take_table (
      report,
      sl_report_table_new (sl_trace_get_sampled_event (context.trace) != NULL ? &counted : &kind,
                           report->times, functions, g_memdup2 (&context, sizeof context), g_free));
}

/* V8's “(program)” is all that is not JavaScript, and so no function. */
static const SlFunction *
find_hottest (const GArray *functions)
{
  const SlFunction *first = &g_array_index (functions, SlFunction, 0);

  return functions->len > 1 && g_str_equal (first->name, "(program)") ? first + 1 : first;
}

static void
report_stacks (SlReport *report, const SlRun *run, SlJob *job)
{
  SlTimeSum busy;
  g_autoptr (GArray) functions = list_functions (run, &busy, job);
  const SlFunction *first = busy > 0 ? find_hottest (functions) : NULL;
  const char *event = sl_trace_get_sampled_event (run->trace);

  if (first != NULL && event != NULL)
    sl_report_add_finding (
        report, COUNTED_FUNCTIONS, aim (run->trace, first),
        _ ("The samples count %s events, not time. The most are in %s: %s of all."),
        sl_report_spell_name (report, event), sl_report_spell_name (report, first->name),
        sl_report_spell_share (report, first->self, busy));
  else if (first != NULL)
    sl_report_add_finding (report, FUNCTIONS, aim (run->trace, first),
                           _ ("Samples find %s running more than any other function: about %s, "
                              "which is %s of the sampled work."),
                           sl_report_spell_name (report, first->name),
                           sl_report_spell_time (report, first->self),
                           sl_report_spell_share (report, first->self, busy));
  if (functions != NULL)
    add_table (report, functions, busy);
}

static void
measure_stacks (SlReport *report, const SlRun *run, SlJob *job)
{
  SlTimeSum busy;
  g_autoptr (GArray) functions = list_functions (run, &busy, job);

  if (functions == NULL)
    return;
  if (sl_trace_get_sampled_event (run->trace) == NULL)
    sl_report_add_key_figure (
      report, (SlKeyFigure){ "sampled_time", N_ ("Sampled work"), "", .amount = busy });
  add_table (report, functions, busy);
}

static void
explain_frame (SlExplanation *explanation)
{
  SlThread *thread = sl_trace_get_thread_of (explanation->trace, explanation->item);
  const SlSpan *span = &sl_trace_get_spans (explanation->trace)[explanation->item];
  const char *place = sl_trace_get_category (explanation->trace, span);
  const char *event = sl_trace_get_sampled_event (explanation->trace);
  gsize count;

  if (sl_lane_get_kind (SL_LANE (thread)) != SL_LANE_STACKS)
    return;
  sl_thread_find_stack_samples (thread, (SlRange){ span->start, MAX (span->end - 1, span->start) },
                                &count);
  if (event != NULL)
    sl_explanation_add (explanation, _ ("Counted"),
                        g_strdup_printf (_ ("%s events, so the duration means nothing"), event),
                        SL_NO_ITEM);
  else
    sl_explanation_add (explanation, _ ("Self time"),
                        sl_time_format_exact (sl_trace_get_axis (explanation->trace), span->self),
                        SL_NO_ITEM);
  sl_explanation_add (explanation, _ ("Samples"), sl_format_count (count), SL_NO_ITEM);
  if (*place != '\0')
    sl_explanation_add (explanation, _ ("Place"), g_strdup (place), SL_NO_ITEM);
  if (span->parent != SL_NO_ITEM)
    sl_explanation_add (
        explanation, _ ("Caller"),
        g_strdup (sl_trace_get_string (explanation->trace,
                                       sl_trace_get_spans (explanation->trace)[span->parent].name)),
        span->parent);
}

const SlAnalysis sl_analysis_stacks = { applies, report_stacks, measure_stacks, explain_frame };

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
  gboolean is_compared;
  SlTimeSum busy;
  const char *event; /* these two as in SlFlame */
  const char *other_event;
} Context;

static void
add_place (const Context *context, const SlFunction *function, SlValueList *values)
{
  SlSlice place =
      context->is_compared ? sl_place_get_file (function->place) : sl_slice_of (function->place);

  sl_value_list_take_text (values, g_strndup (place.data, place.length));
}

static void
fill (gpointer data, gconstpointer row, SlValueList *values)
{
  const SlFunction *function = row;

  sl_value_list_add_amount (values, function->self);
  sl_value_list_add_share (values, function->self, ((const Context *) data)->busy);
  sl_value_list_add_amount (values, function->total);
  sl_value_list_add_amount (values, function->n_samples);
  sl_value_list_add_text (values, function->name);
  add_place (data, function, values);
}

static void
fill_counted (gpointer data, gconstpointer row, SlValueList *values)
{
  const SlFunction *function = row;

  sl_value_list_add_amount (values, function->n_samples);
  sl_value_list_add_share (values, function->self, ((const Context *) data)->busy);
  sl_value_list_add_share (values, function->total, ((const Context *) data)->busy);
  sl_value_list_add_text (values, function->name);
  add_place (data, function, values);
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

/* It completes @context. */
static GArray *
list_functions (const SlRun *run, Context *context, SlJob *job)
{
  g_autoptr (SlFlame) flame = sl_flame_new_for_stacks (run->trace, run->scope, job);
  GArray *functions;
  guint n_kept = 0;

  if (flame == NULL)
    return NULL;
  functions = sl_functions_list (flame, context->is_compared);
  context->event = flame->sampled_event;
  context->other_event = flame->other_event;
  for (guint i = 0; i < functions->len; i++)
    {
      SlFunction function = g_array_index (functions, SlFunction, i);

      /* Counts are compared only where they are innermost. */
      if (context->is_compared && context->event != NULL && function.n_samples == 0)
        continue;
      context->busy += function.self;
      g_array_index (functions, SlFunction, n_kept++) = function;
    }
  return g_array_set_size (functions, n_kept);
}

static void
add_table (SlReport *report, const GArray *functions, const Context *context)
{
  static const SlReportColumn columns[] = {
    { "self", N_ ("Self"), SL_VALUE_DURATION, .role = SL_COMPARISON_FIGURE },
    { "share", N_ ("Share"), .type = SL_VALUE_SHARE },
    { "total", N_ ("Total"), SL_VALUE_DURATION, .role = SL_COMPARISON_FIGURE },
    { "samples", N_ ("Samples"), .type = SL_VALUE_COUNT },
    { "function", N_ ("Function"), SL_VALUE_TEXT, .role = SL_COMPARISON_KEY },
    /* Translators: a column: a function's file and line, or its library. */
    { "place", N_ ("Place"), SL_VALUE_TEXT, .role = SL_COMPARISON_KEY },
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
    { "place", N_ ("Place"), SL_VALUE_TEXT, .role = SL_COMPARISON_KEY },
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

  sl_report_take_table (report, sl_report_table_new (context->event != NULL ? &counted : &kind,
                                                     report->times, functions,
                                                     g_memdup2 (context, sizeof *context), g_free));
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
  Context context = { run->trace, .is_compared = FALSE };
  g_autoptr (GArray) functions = list_functions (run, &context, job);
  const SlFunction *first = context.busy > 0 ? find_hottest (functions) : NULL;
  const char *event = context.event;
  SlTimeSum busy = context.busy;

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
  if (first != NULL && context.other_event != NULL)
    sl_report_add_finding (report, event != NULL ? COUNTED_FUNCTIONS : FUNCTIONS, SL_NO_TARGET,
                           _ ("Samples of another kind, %s, are left out of these figures. Choose "
                              "only their lanes to see them."),
                           sl_report_spell_name (report, context.other_event));
  if (functions != NULL)
    add_table (report, functions, &context);
}

static void
measure_stacks (SlReport *report, const SlRun *run, SlJob *job)
{
  Context context = { run->trace, .is_compared = TRUE };
  g_autoptr (GArray) functions = list_functions (run, &context, job);

  if (functions == NULL)
    return;
  if (context.event == NULL)
    sl_report_add_key_figure (
        report, (SlKeyFigure){ "sampled_time", N_ ("Sampled work"), "", .amount = context.busy });
  add_table (report, functions, &context);
}

static void
explain_frame (SlExplanation *explanation)
{
  SlThread *thread = sl_trace_get_thread_of (explanation->trace, explanation->item);
  const SlSpan *span = &sl_trace_get_spans (explanation->trace)[explanation->item];
  const char *place = sl_trace_get_category (explanation->trace, span);
  const char *event = sl_thread_get_sampled_event (thread);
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

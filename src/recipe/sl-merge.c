#include "recipe/sl-merge.h"

#include <glib/gi18n.h>

#include "base/sl-decimal.h"
#include "base/sl-error.h"
#include "readers/kernel/sl-kernel.h"
#include "recipe/sl-earlier-merge.h"
#include "recipe/sl-recipe.h"

gboolean
sl_merge_parse_offset (const char *text, gint64 *ticks)
{
  g_autofree char *number = g_strstrip (g_strdup (text));

  return sl_decimal_parse (number, strlen (number), (int) sl_unit_get_scale (SL_UNIT_US), ticks) ==
         SL_DECIMAL_OK;
}

gboolean
sl_merge_parse_nudge (const char *text, gint64 *ticks)
{
  return sl_time_parse (text, SL_AXIS_TIME, ticks, NULL) &&
         (*ticks == 0 || g_ascii_isalpha (text[strlen (text) - 1]));
}

SlMergePlan
sl_merge_plan_with_offset (SlTrace *trace, SlTimeSum offset)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);
  SlMergePlan plan = { .filter = { .offset = offset, .window = SL_RANGE_EMPTY } };

  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];

      sl_range_include (&plan.filter.window, part->extent.start, part->extent.end);
    }
  return plan;
}

SlMergePlan
sl_merge_plan_aligned (SlTrace *trace, const SlReadings *readings)
{
  SlMergePlan plan = sl_merge_plan_with_offset (trace, sl_readings_get_range (readings).start);

  plan.filter.offset -= plan.filter.window.start;
  return plan;
}

/* The kernel's wall time is only good to the millisecond. */
static gboolean
is_overruled (const GPtrArray *parts, const SlPart *part)
{
  for (guint i = 0; sl_part_is_kernel_text (part) && i < parts->len; i++)
    {
      const SlPart *other = parts->pdata[i];

      if (other->has_clock_offset && !sl_part_is_kernel_text (other) &&
          other->placement.group == part->placement.group)
        return TRUE;
    }
  return FALSE;
}

gboolean
sl_merge_plan_from_trace (SlMergePlan *plan, SlTrace *trace)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);
  gboolean found = FALSE;

  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];

      if (!part->has_clock_offset || is_overruled (parts, part))
        continue;
      if (found)
        {
          plan->rival = part;
          break;
        }
      found = TRUE;
      *plan = sl_merge_plan_with_offset (trace, (SlTimeSum) part->clock_offset -
                                                    sl_part_get_offset (part));
      if (!sl_range_is_empty (part->extent))
        plan->filter.window = part->extent;
    }
  return found;
}

gboolean
sl_merge_check_trace (SlTrace *trace, GError **error)
{
  g_autofree char *name = sl_trace_dup_name (trace);

  if (sl_trace_get_axis (trace) != SL_AXIS_CYCLES)
    return TRUE;
  g_set_error (
      error, SL_ERROR, SL_ERROR_INVALID,
      _ ("%s counts cycles, and the counters are in time. Give it a clock rate (--clock) first"),
      name);
  return FALSE;
}

static void
explain_no_overlap (const SlReadings *readings, const SlReadingsFilter *filter, GError **error)
{
  SlRange range = sl_readings_get_range (readings);
  g_autofree char *first = sl_time_format_reading (SL_AXIS_TIME, range.start - filter->offset);
  g_autofree char *last = sl_time_format_reading (SL_AXIS_TIME, range.end - filter->offset);
  g_autofree char *start = sl_time_format_reading (SL_AXIS_TIME, filter->window.start);
  g_autofree char *end = sl_time_format_reading (SL_AXIS_TIME, filter->window.end);

  g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
               _ ("%s: no sample lies inside the trace. After the offset, the samples run from %s "
                  "to %s, and the trace from %s to %s. Try --offset or --align-start"),
               sl_readings_get_name (readings), first, last, start, end);
}

static gboolean
check_same_offset (const SlPresentMetric *present,
                   const SlReadings *readings,
                   const SlReadingsFilter *filter,
                   GError **error)
{
  g_autoptr (GString) shown = g_string_new (NULL);
  SlTimeSum offset;

  if (!sl_earlier_merge_find_other_offset (present, readings, filter, &offset))
    return TRUE;
  sl_decimal_write (shown, offset, sl_unit_get_scale (SL_UNIT_US));
  g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
               _ ("%s: the trace has these counters already, at the offset %s. To move them, add "
                  "them to the trace as it was before"),
               sl_readings_get_name (readings), shown->str);
  return FALSE;
}

/* The first group's processes stand at the top. */
static guint
choose_group (SlTrace *trace)
{
  return ((const SlPart *) sl_trace_get_parts (trace)->pdata[0])->placement.group;
}

static SlDocument *
make_document (SlTrace *trace,
               const SlReadings *readings,
               const SlMergePlan *plan,
               guint64 *n_added,
               SlJob *job,
               GError **error)
{
  g_autoptr (SlReadings) chosen = NULL;
  SlDocument *document;
  g_autofree SlPresentMetric *present =
      sl_earlier_merge_find (trace, readings, choose_group (trace));

  if (sl_readings_count (readings, &plan->filter, NULL) == 0)
    {
      explain_no_overlap (readings, &plan->filter, error);
      return NULL;
    }
  if (!check_same_offset (present, readings, &plan->filter, error) ||
      (chosen = sl_readings_select (readings, &plan->filter, present,
                                    sl_trace_find_largest_id (trace) + 1, job, error)) == NULL)
    return NULL;
  *n_added = sl_readings_get_count (chosen);
  document = sl_readings_make_document (chosen);
  if (plan->rival != NULL)
    sl_problems_add (document->problems, plan->rival->document->name,
                     _ ("there are several clock offsets; the counters follow the first"), NULL, 1);
  return document;
}

SlTrace *
sl_merge (SlTrace *trace,
          const SlReadings *readings,
          const SlMergePlan *plan,
          guint64 *n_added,
          SlJob *job,
          GError **error)
{
  g_autoptr (SlDocument) document = NULL;
  g_autoptr (SlRecipe) recipe = sl_recipe_new ();

  if (!sl_merge_check_trace (trace, error) ||
      (document = make_document (trace, readings, plan, n_added, job, error)) == NULL)
    return NULL;
  if (*n_added == 0)
    return g_object_ref (trace);
  sl_recipe_add_trace (recipe, trace, 0, 0);
  sl_recipe_add_document (recipe, document,
                          (SlPlacement){ .time_base = plan->placement.time_base,
                                         plan->placement.offset,
                                         .group = choose_group (trace) });
  return sl_recipe_load (recipe, SL_LOAD_KEEP_TEXT, job, error);
}

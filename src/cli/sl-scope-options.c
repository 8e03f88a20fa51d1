#include <glib/gi18n.h>

#include "cli/sl-terminal.h"
#include "model/sl-moments.h"

/* Turns --from, --to, --lanes and --filter into a scope. */

static gboolean
get_range (SlInvocation *self, SlTrace *trace, SlRange *range)
{
  SlRange whole = sl_trace_get_range (trace);
  g_autoptr (GError) error = NULL;

  *range = SL_RANGE_ALL;
  if ((self->from != NULL && !sl_trace_parse_time (trace, self->from, &range->start, &error)) ||
      (self->to != NULL && !sl_trace_parse_time (trace, self->to, &range->end, &error)))
    sl_invocation_refuse (self, "%s", error->message);
  else if (range->start >= range->end)
    sl_invocation_refuse (self, _ ("--from must come before --to"));
  else if (range->start > whole.end || range->end < whole.start)
    {
      g_autofree char *start = sl_trace_format_time (trace, whole.start);
      g_autofree char *end = sl_trace_format_time (trace, whole.end);

      sl_invocation_refuse (self, _ ("the range lies outside the trace, which runs from %s to %s"),
                            start, end);
    }
  else
    return TRUE;
  return FALSE;
}

static void
hold (GPtrArray **held, gpointer set, GDestroyNotify unref)
{
  if (*held == NULL)
    *held = g_ptr_array_new_with_free_func (unref);
  g_ptr_array_add (*held, set);
}

SlExit
sl_invocation_get_scope (SlInvocation *self, SlTrace *trace, SlScope *scope)
{
  g_autoptr (GError) error = NULL;
  SlMeter *meter;

  *scope = SL_SCOPE_ALL;
  if (!get_range (self, trace, &scope->range))
    return SL_EXIT_USAGE;
  if ((scope->lanes = sl_lane_set_new_matching (trace, self->lanes)) != NULL)
    hold (&self->held_lanes, scope->lanes, (GDestroyNotify) g_hash_table_unref);
  if (scope->lanes != NULL && g_hash_table_size (scope->lanes) == 0)
    return sl_invocation_refuse (self, _ ("no lane matches “%s”"), self->lanes);
  if (self->filter == NULL)
    return SL_EXIT_DONE;
  meter = sl_meter_start (_ ("Filtering"));
  scope->items = sl_filter_apply (self->filter, trace, sl_meter_get_job (meter), &error);
  scope->filter = self->filter->text;
  sl_meter_stop (meter);
  if (scope->items == NULL)
    return sl_invocation_point_out (self, scope->filter, error);
  hold (&self->held_items, scope->items, (GDestroyNotify) sl_item_set_unref);
  if (sl_item_set_count (scope->items) == 0)
    {
      g_autofree char *name = sl_trace_dup_name (trace);

      sl_terminal_say (_ ("%s: nothing passes the filter"), name);
    }
  return SL_EXIT_DONE;
}

#include <glib/gi18n.h>

#include "analysis/reports/sl-gpu-tables.h"

static void
fill_arrivals (gpointer run, gconstpointer data, SlValueList *values)
{
  const SlArrivals *row = data;
  const SlDevice *device = sl_gpu_run_get_device (run, row->device);

  sl_value_list_add_rank (values, device->has_rank, device->rank);
  sl_value_list_add_text (values, device->title);
  sl_value_list_add_amount (values, row->n_matched);
  sl_value_list_add_amount (values, row->n_unmatched);
  sl_value_list_add_amount (values, row->n_last);
  sl_value_list_add_amount (values, row->delay);
  sl_value_list_add_amount (values, row->waited);
}

static void
fill_collective (gpointer context, gconstpointer data, SlValueList *values)
{
  const SlGpuRun *run = context;
  const SlCollective *row = data;
  const SlDevice *last = sl_gpu_run_get_device (run, row->last);
  guint32 name = sl_trace_get_spans (run->trace)[row->item].name;

  sl_value_list_add_amount (values, row->waiting.end - row->waiting.start);
  sl_value_list_add_amount (values, row->waiting.start);
  sl_value_list_add_amount (values, row->n_devices);
  sl_value_list_add_rank (values, last->has_rank, last->rank);
  sl_value_list_add_text (values, last->title);
  sl_value_list_add_text (values,
                          sl_trace_get_string (run->trace, sl_trace_get_family (run->trace, name)));
}

static void
locate_collective (gpointer run, gconstpointer data, SlTarget *target)
{
  const SlCollective *row = data;

  *target = sl_target_of_item (((SlGpuRun *) run)->trace, row->item);
  target->range.start = row->waiting.start;
}

static void
tell_latest (SlReport *report, SlGpuRun *run, const GArray *arrivals, const GArray *collectives)
{
  const SlArrivals *latest = (gconstpointer) arrivals->data;
  SlTarget target = SL_NO_TARGET;

  for (guint i = 0; i < arrivals->len; i++)
    if (g_array_index (arrivals, SlArrivals, i).delay > latest->delay)
      latest = &g_array_index (arrivals, SlArrivals, i);
  for (guint i = collectives->len; i-- > 0;)
    if (g_array_index (collectives, SlCollective, i).last == latest->device)
      locate_collective (run, &g_array_index (collectives, SlCollective, i), &target);
  if (latest->delay > 0)
    sl_report_add_finding (
        report, "ranks", target,
        _ ("%s arrives last at %s of its %s matched collectives, and keeps others waiting for %s."),
        sl_report_spell_name (report, sl_gpu_run_get_device (run, latest->device)->title),
        sl_report_spell_count (report, latest->n_last),
        sl_report_spell_count (report, latest->n_matched),
        sl_report_spell_time (report, latest->delay));
}

static guint
count_communicating (const GArray *arrivals)
{
  guint count = 0;

  for (guint i = 0; i < arrivals->len; i++)
    count += g_array_index (arrivals, SlArrivals, i).n_unmatched > 0;
  return count;
}

void
sl_report_add_ranks (SlReport *report, SlGpuRun *run)
{
  static const SlReportColumn rank_columns[] = {
    { "rank", .type = SL_VALUE_JSON },
    { "device", N_ ("Device"), .type = SL_VALUE_TEXT },
    { "matched", N_ ("Matched"), .type = SL_VALUE_COUNT },
    { "unmatched", N_ ("Unmatched"), .type = SL_VALUE_COUNT },
    { "last", N_ ("Last to arrive"), .type = SL_VALUE_COUNT },
    { "delay", N_ ("Late by"), .type = SL_VALUE_DURATION },
    { "waited", N_ ("Waited"), .type = SL_VALUE_DURATION },
  };
  static const SlReportColumn collective_columns[] = {
    { "delay", N_ ("Late by"), .type = SL_VALUE_DURATION },
    { "start", N_ ("Start"), .type = SL_VALUE_MOMENT },
    { "devices", N_ ("Devices"), .type = SL_VALUE_COUNT },
    { "last_rank", .type = SL_VALUE_JSON },
    { "last_device", N_ ("Last to arrive"), SL_VALUE_TEXT, .is_short = TRUE },
    { "name", N_ ("Name"), .type = SL_VALUE_TEXT },
  };
  static const SlTableKind ranks = {
    "ranks",
    N_ ("Ranks"),
    N_ ("Collectives match if they have one name and group, and end together. Ranks that are not "
        "in these files may arrive later still."),
    SL_COLUMNS (rank_columns),
    .fill = fill_arrivals,
    .is_never_cut = TRUE
  };
  static const SlTableKind matches = { "collectives",
                                       N_ ("Collectives"),
                                       N_ ("How long after the first device the last one arrives."),
                                       SL_COLUMNS (collective_columns),
                                       .fill = fill_collective,
                                       .order = "delay",
                                       .locate = locate_collective };
  g_autoptr (GArray) arrivals = NULL;
  g_autoptr (GArray) collectives =
      run->devices->len > 1 ? sl_gpu_match_collectives (run, &arrivals) : NULL;

  if (collectives != NULL && collectives->len == 0 && count_communicating (arrivals) > 1)
    sl_report_add_finding (report, NULL, SL_NO_TARGET, "%s",
                           _ ("No collective ends together on two devices, so none can be named as "
                              "late. Their clocks may differ."));
  if (collectives == NULL || collectives->len == 0)
    return;
  sl_report_add_gpu_table (report, &ranks, arrivals, run);
  sl_report_add_gpu_table (report, &matches, collectives, run);
  tell_latest (report, run, arrivals, collectives);
}

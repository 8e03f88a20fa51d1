#include <glib/gi18n.h>

#include "analysis/reports/sl-gpu-tables.h"

void
sl_value_list_add_gpu_times (SlValueList *values, const SlGpuTimes *times)
{
  sl_value_list_add_amount (values, times->busy);
  sl_value_list_add_amount (values, times->by_kind[SL_WORK_COMPUTE]);
  sl_value_list_add_amount (values, times->by_kind[SL_WORK_COMMUNICATION]);
  sl_value_list_add_amount (values, times->exposed);
  sl_value_list_add_amount (values, times->by_kind[SL_WORK_MEMORY]);
}

void
sl_value_list_add_rank (SlValueList *values, gboolean has_rank, gint64 rank)
{
  sl_value_list_take_text (values, has_rank ? g_strdup_printf ("%" G_GINT64_FORMAT, rank)
                                            : g_strdup ("null"));
}

SlTarget
sl_target_of_item (SlTrace *trace, SlItem item)
{
  const SlSpan *spans = sl_trace_get_spans (trace);

  return item != SL_NO_ITEM ? (SlTarget){ { spans[item].start, spans[item].end }, .item = item }
                            : SL_NO_TARGET;
}

static void
fill_device (gpointer run, gconstpointer data, SlValueList *values)
{
  const SlDevice *row = data;
  GString *pid = g_string_new (NULL);

  sl_id_text_write_json (pid, sl_process_get_id (row->process));
  sl_value_list_add_rank (values, row->has_rank, row->rank);
  sl_value_list_take_text (values, g_string_free (pid, FALSE));
  sl_value_list_add_text (values, sl_process_get_name (row->process));
  sl_value_list_add_text (values, row->title);
  sl_value_list_add_amount (values, row->range.start);
  sl_value_list_add_amount (values, row->range.end);
  sl_value_list_add_gpu_times (values, &row->times);
  sl_value_list_add_amount (values, row->idle);
  *sl_value_list_add (values) =
      (SlValue){ row->waiting, .is_absent = row->n_launched == 0 && row->waiting == 0 };
}

static void
locate_longest_gap (gpointer run, gconstpointer data, SlTarget *target)
{
  const SlDevice *row = data;

  target->range = row->longest_gap != NULL ? row->longest_gap->range : row->range;
  target->item = row->longest_gap != NULL ? row->longest_gap->next->item : SL_NO_ITEM;
}

static void
tell_idleness (SlReport *report, SlGpuRun *run, const SlDevice *device)
{
  const char *title = sl_report_spell_name (report, device->title);
  const char *share =
      sl_report_spell_share (report, device->times.busy, device->range.end - device->range.start);
  SlTarget target = SL_NO_TARGET;

  locate_longest_gap (run, device, &target);
  if (device->waiting > 0)
    sl_report_add_finding (report, "devices", target,
                           _ ("%s works %s of the time. It is idle for %s, and for %s of that the "
                              "host has not yet launched the next work."),
                           title, share, sl_report_spell_time (report, device->idle),
                           sl_report_spell_share (report, device->waiting, device->idle));
  else
    sl_report_add_finding (report, "devices", target,
                           _ ("%s works %s of the time. It is idle for %s."), title, share,
                           sl_report_spell_time (report, device->idle));
}

void
sl_report_add_devices (SlReport *report, SlGpuRun *run)
{
  static const SlReportColumn columns[] = {
    { "rank", .type = SL_VALUE_JSON },
    { "pid", .type = SL_VALUE_JSON },
    { "process", .type = SL_VALUE_TEXT },
    { "device", N_ ("Device"), .type = SL_VALUE_TEXT },
    { "start", .type = SL_VALUE_MOMENT },
    { "end", .type = SL_VALUE_MOMENT },
    SL_GPU_TIMES_COLUMNS,
    { "idle", N_ ("Idle"), .type = SL_VALUE_DURATION },
    /* Translators: a column: how much of its idle time a GPU waits for the host. */
    { "waiting_for_host", N_ ("For host"), .type = SL_VALUE_DURATION },
  };
  static const SlTableKind kind = {
    "devices",
    N_ ("Devices"),
    N_ ("From a device’s first work to its last. Communication is exposed where nothing computes "
        "beside it. “For host” is idle time before the next launch."),
    SL_COLUMNS (columns),
    .fill = fill_device,
    .is_never_cut = TRUE,
    .locate = locate_longest_gap
  };
  const SlDevice *idlest = NULL;
  const SlDevice *most_exposed = NULL;

  sl_report_add_gpu_table (report, &kind, run->devices, run);
  if (run->scope.items != NULL)
    {
      sl_report_add_finding (report, "devices", SL_NO_TARGET, "%s",
                             _ ("A device’s work is that which matches. Its idle time is that "
                                "without any work at all."));
      return;
    }
  for (guint i = 0; i < run->devices->len; i++)
    {
      const SlDevice *device = sl_gpu_run_get_device (run, i);

      idlest = idlest == NULL || device->idle > idlest->idle ? device : idlest;
      if (device->times.exposed > (most_exposed != NULL ? most_exposed->times.exposed : 0))
        most_exposed = device;
    }
  if (idlest != NULL && idlest->range.start < idlest->range.end)
    tell_idleness (report, run, idlest);
  sl_report_add_idle_time (report, run);
  if (most_exposed != NULL)
    sl_report_add_finding (
        report, "devices", sl_target_of_item (run->trace, most_exposed->longest_communication),
        _ ("%s communicates for %s. For %s of that, nothing computes beside it."),
        sl_report_spell_name (report, most_exposed->title),
        sl_report_spell_time (report, most_exposed->times.by_kind[SL_WORK_COMMUNICATION]),
        sl_report_spell_time (report, most_exposed->times.exposed));
}

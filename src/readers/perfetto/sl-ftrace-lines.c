#include "readers/perfetto/sl-perfetto-private.h"
#include "readers/perfetto/sl-perfetto.h"

/* Spells out what the kernel would have written. */

static const SlVector *
get_events (const SlPart *part)
{
  return &((const SlPerfettoLayout *) part->layout.data)->kernel_events;
}

gsize
sl_perfetto_count_kernel_lines (const SlPart *part)
{
  return get_events (part)->len;
}

/* A name must not end the line, or pass for a further field. */
static char *
dup_name (SlTrace *trace, guint32 name)
{
  GString *text = g_string_new (name != 0 ? sl_trace_get_string (trace, name) : "<...>");

  g_string_replace (text, " pid=", " pid ", 0);
  g_string_replace (text, " prev_pid=", " prev_pid ", 0);
  g_string_replace (text, " next_pid=", " next_pid ", 0);
  return g_strdelimit (g_string_free (text, FALSE), "\r\n", ' ');
}

guint64
sl_perfetto_write_kernel_line (const SlPart *part, gsize index, SlTrace *trace, GString *out)
{
  const SlFtraceEvent *event = &sl_vector_at (get_events (part), SlFtraceEvent, index);
  const SlKernelRecord *record = &event->record;
  g_autofree char *name = dup_name (trace, record->name);
  g_autofree char *previous =
      record->kind == SL_LINE_SWITCH ? dup_name (trace, record->previous_name) : NULL;

  g_string_append_printf (out, "<...>-%u [%03u] %s %s%" G_GINT64_FORMAT ".%09d: ", record->tid,
                          record->cpu,
                          record->kind == SL_LINE_WAKEUP && record->detail ? "d.h." : "....",
                          record->time < 0 ? "-" : "", ABS (record->time) / SL_SECOND,
                          (int) (ABS (record->time) % SL_SECOND));
  if (record->kind == SL_LINE_SWITCH)
    g_string_append_printf (
        out,
        "sched_switch: prev_comm=%s prev_pid=%u prev_prio=120 prev_state=%c ==> "
        "next_comm=%s next_pid=%u next_prio=120",
        previous, record->previous, sl_thread_state_get_letter (record->detail), name,
        record->subject);
  else if (record->kind == SL_LINE_WAKEUP)
    g_string_append_printf (out, "sched_waking: comm=%s pid=%u prio=120 target_cpu=%03u", name,
                            record->subject, record->cpu);
  else
    g_string_append_printf (out, "%s: state=%u cpu_id=%u", name, (guint32) (gint64) record->number,
                            record->subject);
  return part->source + event->offset;
}

#include "export/save/sl-tid-shifts.h"

#include "model/sl-schedule.h"
#include "readers/kernel/sl-kernel.h"
#include "readers/perfetto/sl-perfetto.h"

/* Linux has no tid as large, and a shifted one still ends in the digits that it had. */
#define STEP 10000000

typedef struct
{
  guint32 shift;
  guint32 highest_tid;
  gboolean has_kernel;
} Machine;

struct _SlTidShifts
{
  Machine *by_group;
  char moved[sizeof "4294967295"];
};

SlTidShifts *
sl_tid_shifts_new (SlTrace *trace)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);
  guint n_groups = sl_parts_count_groups (parts);
  SlTidShifts *self = g_new (SlTidShifts, 1);
  Machine *machines = self->by_group = g_new0 (Machine, n_groups);
  gsize n_tasks;
  const SlTask *tasks = sl_trace_get_tasks (trace, &n_tasks);
  guint32 shift = 0;

  for (gsize i = 0; i < n_tasks; i++)
    machines[tasks[i].group].highest_tid = MAX (machines[tasks[i].group].highest_tid, tasks[i].tid);
  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];

      machines[part->placement.group].has_kernel |=
          sl_part_is_kernel_text (part) || (sl_part_is_protobuf (part) && part->has_end);
    }
  for (guint i = 0; i < n_groups; i++)
    if (machines[i].has_kernel)
      {
        machines[i].shift = shift;
        shift += (machines[i].highest_tid / STEP + 1) * STEP;
      }
  return self;
}

void
sl_tid_shifts_free (SlTidShifts *self)
{
  g_free (self->by_group);
  g_free (self);
}

guint32
sl_tid_shifts_get (const SlTidShifts *self, guint group)
{
  return self->by_group[group].shift;
}

const char *
sl_tid_shifts_move (SlTidShifts *self, guint group, const char *tid)
{
  guint32 shift = sl_tid_shifts_get (self, group);
  guint64 number;

  if (shift == 0 || !g_ascii_string_to_unsigned (tid, 10, 1, G_MAXUINT32, &number, NULL))
    return NULL;
  g_snprintf (self->moved, sizeof self->moved, "%u", (guint32) number + shift);
  return self->moved;
}

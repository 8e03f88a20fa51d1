#include "readers/kernel/sl-kernel-tasks.h"

void
sl_kernel_tasks_init (SlKernelTasks *self)
{
  *self = (SlKernelTasks){ .numbers = g_hash_table_new (NULL, NULL),
                           .process_names = g_hash_table_new (NULL, NULL) };
}

void
sl_kernel_tasks_clear (SlKernelTasks *self)
{
  sl_vector_clear (&self->all);
  g_hash_table_unref (self->numbers);
  g_hash_table_unref (self->process_names);
}

static guint32
look_up (GHashTable *table, guint32 key)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (table, GUINT_TO_POINTER (key)));
}

guint32
sl_kernel_tasks_find_slowly (SlKernelTasks *self, guint32 tid)
{
  guint32 number = look_up (self->numbers, tid);

  if (number > 0)
    return number - 1;
  *sl_vector_push (&self->all, SlKernelTask) = (SlKernelTask){ tid, SL_NO_PID, .lane = SL_NO_LANE };
  g_hash_table_insert (self->numbers, GUINT_TO_POINTER (tid), GUINT_TO_POINTER (self->all.len));
  return (guint32) self->all.len - 1;
}

static guint32
name_process (const SlKernelTasks *self, guint32 pid)
{
  guint32 name = look_up (self->process_names, pid);
  guint32 first = look_up (self->numbers, pid);

  return name != 0 || first == 0 ? name : sl_vector_at (&self->all, SlKernelTask, first - 1).name;
}

void
sl_kernel_tasks_hand_over (SlKernelTasks *self, const SlTables *tables, guint group, SlBatch *batch)
{
  /* No line marks a kernel thread, but most have such a name, or brackets in a list of processes.
   */
  g_autoptr (GRegex) kernel_name =
      g_regex_new ("^\\[.*\\]$|^[\\w-]+/"
                   "(u?\\d|R-)|^(kthreadd|kswapd|kcompactd|khugepaged|khungtaskd|kauditd|ksmd|"
                   "kworker|rcu[_a-z]|jbd2/|f2fs_|oom_reaper|flush-)",
                   0, 0, NULL);

  for (gsize i = 0; i < self->all.len; i++)
    {
      const SlKernelTask *task = &sl_vector_at (&self->all, SlKernelTask, i);
      guint32 pid = task->pid != SL_NO_PID ? task->pid : task->tid;
      SlLaneKey key = { pid, task->tid, .group = group };
      guint32 process_name = name_process (self, pid);

      *sl_vector_push (&batch->tasks, SlRawTask) = (SlRawTask){
        sl_interner_add (tables->lanes, &key, sizeof key)->id,
        task->name,
        process_name,
        .is_scheduled = task->is_scheduled,
        .has_process = task->pid != SL_NO_PID,
        .is_kernel =
            pid == task->tid &&
            g_regex_match (kernel_name, sl_interner_get_string (tables->strings, process_name), 0,
                           NULL),
      };
    }
}

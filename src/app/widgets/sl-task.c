#include "app/widgets/sl-task.h"

typedef struct
{
  const SlTaskType *type;
  gpointer data;
  GWeakRef owner;
  SlJob **slot;
  SlJob *job;
  GError *error;
} Task;

static guint n_running;

static void
run_work (GTask *thread_task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Task *task = data;

  task->type->work (task->data, task->job, &task->error);
  g_task_return_boolean (thread_task, TRUE);
}

static void
on_work_done (GObject *source, GAsyncResult *result, gpointer data)
{
  Task *task = data;
  g_autoptr (GObject) owner = g_weak_ref_get (&task->owner);

  if (owner != NULL && *task->slot == task->job)
    {
      g_clear_object (task->slot);
      task->type->done (owner, task->data, task->error);
    }
  task->type->free_data (task->data);
  g_weak_ref_clear (&task->owner);
  g_clear_error (&task->error);
  g_object_unref (task->job);
  g_free (task);
  n_running--;
}

void
sl_task_start (SlJob **slot, gpointer owner, const SlTaskType *type, gpointer data)
{
  Task *task = g_new (Task, 1);
  g_autoptr (GTask) thread_task = g_task_new (NULL, NULL, on_work_done, task);

  sl_task_abandon (slot);
  *task = (Task){ type, data, .slot = slot, .job = sl_job_new () };
  *slot = g_object_ref (task->job);
  g_weak_ref_init (&task->owner, owner);
  n_running++;
  g_task_set_task_data (thread_task, task, NULL);
  g_task_run_in_thread (thread_task, run_work);
}

void
sl_task_abandon (SlJob **slot)
{
  sl_job_cancel (*slot);
  g_clear_object (slot);
}

guint
sl_task_count_running (void)
{
  return n_running;
}

typedef struct
{
  guint *slot;
  void (*callback) (gpointer owner);
  gpointer owner;
} Delay;

static gboolean
on_delay_over (gpointer data)
{
  Delay *delay = data;

  *delay->slot = 0;
  delay->callback (delay->owner);
  return G_SOURCE_REMOVE;
}

static void
delay_free (gpointer data)
{
  g_free (data);
  n_running--;
}

void
sl_delay_start (guint *slot, guint milliseconds, GCallback callback, gpointer owner)
{
  Delay delay = { slot, (void (*) (gpointer)) callback, owner };

  sl_delay_abandon (slot);
  n_running++;
  *slot = g_timeout_add_full (G_PRIORITY_DEFAULT, milliseconds, on_delay_over,
                              g_memdup2 (&delay, sizeof delay), delay_free);
}

void
sl_delay_abandon (guint *slot)
{
  g_clear_handle_id (slot, g_source_remove);
}

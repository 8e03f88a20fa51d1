#include "base/sl-job.h"

#include <stdatomic.h>

struct _SlJob
{
  GObject parent_instance;

  GCancellable *cancellable;
  _Atomic double progress;
  guint stage;
  guint n_stages;
};

G_DEFINE_FINAL_TYPE (SlJob, sl_job, G_TYPE_OBJECT)

static void
sl_job_finalize (GObject *object)
{
  g_object_unref (SL_JOB (object)->cancellable);
  G_OBJECT_CLASS (sl_job_parent_class)->finalize (object);
}

static void
sl_job_class_init (SlJobClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_job_finalize;
}

static void
sl_job_init (SlJob *self)
{
  self->cancellable = g_cancellable_new ();
  self->progress = -1;
  self->n_stages = 1;
}

SlJob *
sl_job_new (void)
{
  return g_object_new (SL_TYPE_JOB, NULL);
}

GCancellable *
sl_job_get_cancellable (SlJob *self)
{
  return self != NULL ? self->cancellable : NULL;
}

void
sl_job_cancel (SlJob *self)
{
  g_cancellable_cancel (sl_job_get_cancellable (self));
}

gboolean
sl_job_is_cancelled (SlJob *self)
{
  return g_cancellable_is_cancelled (sl_job_get_cancellable (self));
}

gboolean
sl_job_check (SlJob *self, GError **error)
{
  return !g_cancellable_set_error_if_cancelled (sl_job_get_cancellable (self), error);
}

double
sl_job_get_progress (SlJob *self)
{
  return self != NULL ? self->progress : -1;
}

void
sl_job_set_progress (SlJob *self, double fraction)
{
  if (self != NULL)
    self->progress = fraction < 0 ? fraction : (self->stage + fraction) / self->n_stages;
}

void
sl_job_set_stage (SlJob *self, guint index, guint count)
{
  if (self == NULL)
    return;
  self->stage = index;
  self->n_stages = count;
}

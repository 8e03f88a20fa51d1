#include "model/sl-model-private.h"

G_DEFINE_FINAL_TYPE (SlThread, sl_thread, SL_TYPE_LANE)

static void
sl_thread_finalize (GObject *object)
{
  SlThread *self = SL_THREAD (object);

  g_free (self->id);
  g_free (self->own_name);
  g_free (self->rows.row_starts);
  sl_vector_clear (&self->closers);
  sl_vector_clear (&self->samples);
  G_OBJECT_CLASS (sl_thread_parent_class)->finalize (object);
}

static void
sl_thread_class_init (SlThreadClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_thread_finalize;
}

static void
sl_thread_init (SlThread *self)
{
}

SlProcess *
sl_thread_get_process (SlThread *self)
{
  return self->process;
}

const char *
sl_thread_get_id (SlThread *self)
{
  return self->id;
}

const char *
sl_thread_get_name (SlThread *self)
{
  return self->own_name != NULL ? self->own_name : self->lane.name;
}

char *
sl_thread_dup_title (SlThread *self)
{
  g_autofree char *process = NULL;

  if (self->lane.trace->processes->len == 1)
    return g_strdup (self->lane.name);
  process = sl_process_dup_title (self->process);
  return g_strdup_printf ("%s / %s", process, self->lane.name);
}

gboolean
sl_thread_is_async (SlThread *self)
{
  return self->is_async;
}

guint
sl_thread_get_index (SlThread *self)
{
  return self->index;
}

const SlRows *
sl_thread_get_rows (SlThread *self)
{
  return &self->rows;
}

const SlVector *
sl_thread_get_closers (SlThread *self)
{
  return &self->closers;
}

#include "model/sl-interval.h"
#include "model/sl-model-private.h"

static GType
sl_thread_get_item_type (GListModel *model)
{
  return SL_TYPE_INTERVAL;
}

static guint
sl_thread_get_n_items (GListModel *model)
{
  return SL_THREAD (model)->lane.n_intervals;
}

static gpointer
sl_thread_get_item (GListModel *model, guint position)
{
  SlThread *self = SL_THREAD (model);

  if (position >= self->lane.n_intervals)
    return NULL;
  return sl_interval_new (self->process->trace, self->lane.first + position);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = sl_thread_get_item_type;
  iface->get_n_items = sl_thread_get_n_items;
  iface->get_item = sl_thread_get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (SlThread,
                               sl_thread,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
sl_thread_finalize (GObject *object)
{
  SlThread *self = SL_THREAD (object);

  g_free (self->id);
  g_free (self->name);
  g_free (self->lane.row_starts);
  sl_vector_clear (&self->closers);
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
  return self->name;
}

char *
sl_thread_dup_title (SlThread *self)
{
  g_autofree char *process = NULL;

  if (self->process->trace->processes->len == 1)
    return g_strdup (self->name);
  process = sl_process_dup_title (self->process);
  return g_strdup_printf ("%s / %s", process, self->name);
}

gboolean
sl_thread_is_async (SlThread *self)
{
  return self->id == NULL;
}

guint
sl_thread_get_index (SlThread *self)
{
  return self->index;
}

const SlLane *
sl_thread_get_lane (SlThread *self)
{
  return &self->lane;
}

const SlPart *
sl_thread_get_named_by (SlThread *self)
{
  return self->named_by;
}

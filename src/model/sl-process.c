#include <glib/gi18n.h>

#include "model/sl-model-private.h"

G_DEFINE_FINAL_TYPE (SlProcess, sl_process, SL_TYPE_LANE)

static void
sl_process_finalize (GObject *object)
{
  SlProcess *self = SL_PROCESS (object);

  g_free (self->id);
  g_ptr_array_unref (self->threads);
  g_ptr_array_unref (self->counters);
  G_OBJECT_CLASS (sl_process_parent_class)->finalize (object);
}

static void
sl_process_class_init (SlProcessClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_process_finalize;
}

static void
sl_process_init (SlProcess *self)
{
  self->lane.kind = SL_LANE_GROUP;
  self->lane.children = g_ptr_array_new_with_free_func (g_object_unref);
  self->labels = "";
  self->open_end = G_MININT64;
  self->threads = g_ptr_array_new ();
  self->counters = g_ptr_array_new ();
}

const char *
sl_process_get_id (SlProcess *self)
{
  return self->id;
}

guint
sl_process_get_group (SlProcess *self)
{
  return self->group;
}

gint64
sl_process_get_sort_index (SlProcess *self)
{
  return self->sort_index;
}

const char *
sl_process_get_name (SlProcess *self)
{
  return self->lane.name;
}

const char *
sl_process_get_labels (SlProcess *self)
{
  return self->labels;
}

char *
sl_process_dup_title (SlProcess *self)
{
  GString *title = g_string_new (self->lane.name);

  if (self->is_in_capture_order)
    g_string_append_printf (title, " (%s)", _ ("capture order, not time"));
  if (*self->labels != '\0')
    g_string_append_printf (title, " (%s)", self->labels);
  return g_string_free (title, FALSE);
}

gboolean
sl_process_is_in_capture_order (SlProcess *self)
{
  return self->is_in_capture_order;
}

gboolean
sl_process_get_open_end (SlProcess *self, gint64 *end)
{
  *end = self->open_end;
  return self->open_end != G_MININT64;
}

const GPtrArray *
sl_process_get_threads (SlProcess *self)
{
  return self->threads;
}

const GPtrArray *
sl_process_get_counters (SlProcess *self)
{
  return self->counters;
}

gboolean
sl_process_holds_results (SlProcess *self)
{
  return g_str_equal (sl_process_get_id (self), SL_RESULTS_PID);
}

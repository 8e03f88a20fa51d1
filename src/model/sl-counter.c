#include "model/sl-model-private.h"

G_DEFINE_FINAL_TYPE (SlCounter, sl_counter, SL_TYPE_LANE)

static void
sl_counter_finalize (GObject *object)
{
  SlCounter *self = SL_COUNTER (object);

  sl_vector_clear (&self->samples);
  G_OBJECT_CLASS (sl_counter_parent_class)->finalize (object);
}

static void
sl_counter_class_init (SlCounterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_counter_finalize;
}

static void
sl_counter_init (SlCounter *self)
{
  self->lane.kind = SL_LANE_COUNTER;
}

SlProcess *
sl_counter_get_process (SlCounter *self)
{
  return self->process;
}

const char *
sl_counter_get_name (SlCounter *self)
{
  return self->name;
}

const char *
sl_counter_get_series (SlCounter *self)
{
  return self->series;
}

char *
sl_counter_dup_id (SlCounter *self)
{
  return self->key->has_id ? sl_id_to_text (self->lane.trace->tables.strings, self->key->id) : NULL;
}

const char *
sl_counter_get_title (SlCounter *self)
{
  return self->lane.name;
}

guint
sl_counter_get_index (SlCounter *self)
{
  return self->index;
}

const SlSample *
sl_counter_get_samples (SlCounter *self, gsize *count)
{
  *count = self->samples.len;
  return self->samples.data;
}

double
sl_counter_get_min (SlCounter *self)
{
  return self->min;
}

double
sl_counter_get_max (SlCounter *self)
{
  return self->max;
}

gsize
sl_counter_count_until (SlCounter *self, gint64 time)
{
  gsize low = 0;
  gsize high = self->samples.len;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (sl_vector_at (&self->samples, SlSample, middle).time <= time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

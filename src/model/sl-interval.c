#include "model/sl-interval.h"

#include "model/sl-trace.h"

struct _SlInterval
{
  GObject parent_instance;

  SlTrace *trace;
  SlItem item;
};

enum
{
  PROP_NAME = 1,
  PROP_CATEGORY,
  PROP_START,
  PROP_DURATION,
  PROP_SELF,
  PROP_DEPTH,
  PROP_UNFINISHED,
  PROP_INSTANT,
  PROP_LANE,
  N_PROPS
};

G_DEFINE_FINAL_TYPE (SlInterval, sl_interval, G_TYPE_OBJECT)

static void
sl_interval_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  SlInterval *self = SL_INTERVAL (object);
  const SlSpan *span = &sl_trace_get_spans (self->trace)[self->item];
  SlThread *thread = sl_trace_get_thread_of (self->trace, self->item);

  switch (id)
    {
    case PROP_NAME:
      g_value_set_string (value, sl_trace_get_string (self->trace, span->name));
      break;
    case PROP_CATEGORY:
      g_value_set_string (value, sl_trace_get_category (self->trace, span));
      break;
    case PROP_START:
      g_value_set_int64 (value, span->start);
      break;
    case PROP_DURATION:
      g_value_set_int64 (value, span->end - span->start);
      break;
    case PROP_SELF:
      g_value_set_int64 (value, span->self);
      break;
    case PROP_DEPTH:
      g_value_set_uint (value, sl_rows_locate (sl_thread_get_rows (thread), self->item));
      break;
    case PROP_UNFINISHED:
      g_value_set_boolean (value, (span->flags & SL_SPAN_UNFINISHED) != 0);
      break;
    case PROP_INSTANT:
      g_value_set_boolean (value, (span->flags & SL_SPAN_INSTANT) != 0);
      break;
    case PROP_LANE:
      g_value_set_object (value, thread);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
sl_interval_finalize (GObject *object)
{
  g_object_unref (SL_INTERVAL (object)->trace);
  G_OBJECT_CLASS (sl_interval_parent_class)->finalize (object);
}

static void
sl_interval_class_init (SlIntervalClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GParamSpec *properties[N_PROPS] = {
    [PROP_NAME] = g_param_spec_string ("name", NULL, NULL, NULL, flags),
    [PROP_CATEGORY] = g_param_spec_string ("category", NULL, NULL, NULL, flags),
    [PROP_START] = g_param_spec_int64 ("start", NULL, NULL, G_MININT64, G_MAXINT64, 0, flags),
    [PROP_DURATION] = g_param_spec_int64 ("duration", NULL, NULL, 0, G_MAXINT64, 0, flags),
    [PROP_SELF] = g_param_spec_int64 ("self", NULL, NULL, 0, G_MAXINT64, 0, flags),
    [PROP_DEPTH] = g_param_spec_uint ("depth", NULL, NULL, 0, G_MAXUINT, 0, flags),
    [PROP_UNFINISHED] = g_param_spec_boolean ("unfinished", NULL, NULL, FALSE, flags),
    [PROP_INSTANT] = g_param_spec_boolean ("instant", NULL, NULL, FALSE, flags),
    [PROP_LANE] = g_param_spec_object ("lane", NULL, NULL, SL_TYPE_LANE, flags),
  };

  object_class->get_property = sl_interval_get_property;
  object_class->finalize = sl_interval_finalize;
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
sl_interval_init (SlInterval *self)
{
}

SlInterval *
sl_interval_new (SlTrace *trace, SlItem item)
{
  SlInterval *self = g_object_new (SL_TYPE_INTERVAL, NULL);

  self->trace = g_object_ref (trace);
  self->item = item;
  return self;
}

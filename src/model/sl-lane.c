#include "model/sl-model-private.h"

enum
{
  PROP_NAME = 1,
  PROP_KEY,
  PROP_PARENT,
  N_PROPS
};

G_DEFINE_ABSTRACT_TYPE (SlLane, sl_lane, G_TYPE_OBJECT)

static void
sl_lane_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  SlLane *self = SL_LANE (object);

  if (id == PROP_NAME)
    g_value_take_string (value, sl_lane_dup_title (self));
  else if (id == PROP_KEY)
    g_value_take_string (value, sl_lane_dup_key (self));
  else
    g_value_set_object (value, self->parent);
}

static void
sl_lane_finalize (GObject *object)
{
  SlLane *self = SL_LANE (object);

  g_free (self->name);
  g_clear_pointer (&self->children, g_ptr_array_unref);
  G_OBJECT_CLASS (sl_lane_parent_class)->finalize (object);
}

static void
sl_lane_class_init (SlLaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GParamSpec *properties[N_PROPS] = {
    [PROP_NAME] = g_param_spec_string ("name", NULL, NULL, NULL, flags),
    [PROP_KEY] = g_param_spec_string ("key", NULL, NULL, NULL, flags),
    [PROP_PARENT] = g_param_spec_object ("parent", NULL, NULL, SL_TYPE_LANE, flags),
  };

  object_class->get_property = sl_lane_get_property;
  object_class->finalize = sl_lane_finalize;
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
sl_lane_init (SlLane *self)
{
}

void
sl_lane_adopt (SlLane *self, SlLane *child)
{
  child->trace = self->trace;
  child->parent = self;
  g_ptr_array_add (self->children, child);
}

SlLaneKind
sl_lane_get_kind (SlLane *self)
{
  return self->kind;
}

const SlLaneRole *
sl_lane_get_role (SlLane *self)
{
  return self->role;
}

gboolean
sl_lane_holds_work (SlLane *self)
{
  return self->kind == SL_LANE_INTERVALS && self->role == NULL &&
         !sl_process_holds_results (sl_lane_get_process (self));
}

gboolean
sl_lane_is_listed (SlLane *self)
{
  return self->kind != SL_LANE_STATES || self->role->listed_as != NULL;
}

const char *
sl_lane_get_name (SlLane *self)
{
  return self->name;
}

char *
sl_lane_dup_title (SlLane *self)
{
  return SL_IS_PROCESS (self) ? sl_process_dup_title (SL_PROCESS (self)) : g_strdup (self->name);
}

const SlPart *
sl_lane_get_named_by (SlLane *self)
{
  return self->named_by;
}

char *
sl_lane_dup_key (SlLane *self)
{
  const char *pid = sl_lane_get_process (self)->id;
  const char *tid = SL_IS_THREAD (self) ? SL_THREAD (self)->id : NULL;

  if (self->role != NULL)
    return g_strconcat ("r", pid, "\n", self->role->id, "\n", tid, NULL);
  if (self->kind == SL_LANE_GROUP)
    return g_strconcat ("p", pid, NULL);
  if (self->kind == SL_LANE_COUNTER)
    return g_strconcat ("c", pid, "\n", self->name, NULL);
  return g_strconcat (tid != NULL ? "t" : "a", pid, "\n", tid != NULL ? tid : self->name, NULL);
}

SlLane *
sl_lane_get_parent (SlLane *self)
{
  return self->parent;
}

SlProcess *
sl_lane_get_process (SlLane *self)
{
  while (self->parent != NULL)
    self = self->parent;
  return SL_PROCESS (self);
}

const GPtrArray *
sl_lane_get_children (SlLane *self)
{
  return self->children;
}

static void
release_trace (gpointer trace, GObject *list)
{
  g_object_unref (trace);
}

GListModel *
sl_lane_list_new (SlTrace *trace, const GPtrArray *lanes)
{
  GListStore *list = g_list_store_new (SL_TYPE_LANE);

  g_list_store_splice (list, 0, 0, lanes->pdata, lanes->len);
  g_object_weak_ref (G_OBJECT (list), release_trace, g_object_ref (trace));
  return G_LIST_MODEL (list);
}

GListModel *
sl_lane_list_children (SlLane *self)
{
  return self->children != NULL ? sl_lane_list_new (self->trace, self->children) : NULL;
}

SlTrace *
sl_lane_get_trace (SlLane *self)
{
  return self->trace;
}

#include "app/tabs/sl-arrangement.h"

enum
{
  PROP_SHOW_LEGEND = 1,
  PROP_SHOW_PANES,
  PROP_LEGEND_WIDTH,
  PROP_PANES_HEIGHT,
  PROP_WINDOW_HEIGHT,
  N_PROPS
};

struct _SlArrangement
{
  GObject parent_instance;

  int values[N_PROPS];
  SlColorBook *color_book;
};

G_DEFINE_FINAL_TYPE (SlArrangement, sl_arrangement, G_TYPE_OBJECT)

static void
sl_arrangement_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  int stored = SL_ARRANGEMENT (object)->values[id];

  if (G_VALUE_HOLDS_INT (value))
    g_value_set_int (value, stored);
  else
    g_value_set_boolean (value, stored);
}

static void
sl_arrangement_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SL_ARRANGEMENT (object)->values[id] =
      G_VALUE_HOLDS_INT (value) ? g_value_get_int (value) : g_value_get_boolean (value);
}

static void
sl_arrangement_finalize (GObject *object)
{
  sl_color_book_unref (SL_ARRANGEMENT (object)->color_book);
  G_OBJECT_CLASS (sl_arrangement_parent_class)->finalize (object);
}

static void
sl_arrangement_class_init (SlArrangementClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  static GParamSpec *properties[N_PROPS];

  object_class->finalize = sl_arrangement_finalize;
  object_class->get_property = sl_arrangement_get_property;
  object_class->set_property = sl_arrangement_set_property;
  properties[PROP_SHOW_LEGEND] = g_param_spec_boolean ("show-legend", NULL, NULL, TRUE, flags);
  properties[PROP_SHOW_PANES] = g_param_spec_boolean ("show-panes", NULL, NULL, TRUE, flags);
  properties[PROP_LEGEND_WIDTH] =
      g_param_spec_int ("legend-width", NULL, NULL, 0, G_MAXINT, 260, flags);
  properties[PROP_PANES_HEIGHT] =
      g_param_spec_int ("panes-height", NULL, NULL, 0, G_MAXINT, 270, flags);
  properties[PROP_WINDOW_HEIGHT] =
      g_param_spec_int ("window-height", NULL, NULL, 0, G_MAXINT, 0, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
sl_arrangement_init (SlArrangement *self)
{
  self->color_book = sl_color_book_new ();
}

SlArrangement *
sl_arrangement_new (void)
{
  return g_object_new (SL_TYPE_ARRANGEMENT, NULL);
}

SlColorBook *
sl_arrangement_get_color_book (SlArrangement *self)
{
  return self->color_book;
}

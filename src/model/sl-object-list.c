#include "model/sl-object-list.h"

struct _SlObjectList
{
  GObject parent_instance;

  GType item_type;
  GPtrArray *items;
};

static GType
sl_object_list_get_item_type (GListModel *model)
{
  return SL_OBJECT_LIST (model)->item_type;
}

static guint
sl_object_list_get_n_items (GListModel *model)
{
  return SL_OBJECT_LIST (model)->items->len;
}

static gpointer
sl_object_list_get_item (GListModel *model, guint position)
{
  GPtrArray *items = SL_OBJECT_LIST (model)->items;

  return position < items->len ? g_object_ref (items->pdata[position]) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = sl_object_list_get_item_type;
  iface->get_n_items = sl_object_list_get_n_items;
  iface->get_item = sl_object_list_get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (SlObjectList,
                               sl_object_list,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
sl_object_list_finalize (GObject *object)
{
  g_ptr_array_unref (SL_OBJECT_LIST (object)->items);
  G_OBJECT_CLASS (sl_object_list_parent_class)->finalize (object);
}

static void
sl_object_list_class_init (SlObjectListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_object_list_finalize;
}

static void
sl_object_list_init (SlObjectList *self)
{
}

GListModel *
sl_object_list_new (GType item_type, GPtrArray *items)
{
  SlObjectList *self = g_object_new (SL_TYPE_OBJECT_LIST, NULL);

  self->item_type = item_type;
  self->items = g_ptr_array_ref (items);
  return G_LIST_MODEL (self);
}

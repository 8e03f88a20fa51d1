#include "app/widgets/sl-row-list.h"

struct _SlRowList
{
  GObject parent_instance;

  guint n_rows;
};

static GType
sl_row_list_get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
sl_row_list_get_n_items (GListModel *model)
{
  return SL_ROW_LIST (model)->n_rows;
}

static gpointer
sl_row_list_get_item (GListModel *model, guint position)
{
  return position < SL_ROW_LIST (model)->n_rows ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = sl_row_list_get_item_type;
  iface->get_n_items = sl_row_list_get_n_items;
  iface->get_item = sl_row_list_get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (SlRowList,
                               sl_row_list,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
sl_row_list_class_init (SlRowListClass *klass)
{
}

static void
sl_row_list_init (SlRowList *self)
{
}

SlRowList *
sl_row_list_new (void)
{
  return g_object_new (SL_TYPE_ROW_LIST, NULL);
}

/* In two steps, or GTK would search all new rows for the ones that it was showing. */
void
sl_row_list_reset (SlRowList *self, guint n_rows)
{
  guint removed = self->n_rows;

  self->n_rows = 0;
  if (removed > 0)
    g_list_model_items_changed (G_LIST_MODEL (self), 0, removed, 0);
  self->n_rows = MIN (n_rows, SL_ROW_LIST_MAX);
  if (n_rows > 0)
    g_list_model_items_changed (G_LIST_MODEL (self), 0, 0, self->n_rows);
}

GtkWidget *
sl_row_list_make_view (SlRowList *self, GCallback set_up, GCallback bind, gpointer owner)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkWidget *view;

  g_signal_connect_swapped (factory, "setup", set_up, owner);
  g_signal_connect_swapped (factory, "bind", bind, owner);
  view =
      gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (self))), factory);
  gtk_list_view_set_single_click_activate (GTK_LIST_VIEW (view), TRUE);
  return view;
}

#include "app/panes/sl-json-tree.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

#define MAX_SHOWN_LENGTH 2000

/* Beyond this a container's rows are not listed, but it can still be copied whole. */
#define MAX_CHILDREN 10000

#define SL_TYPE_JSON_NODE (sl_json_node_get_type ())
G_DECLARE_FINAL_TYPE (SlJsonNode, sl_json_node, SL, JSON_NODE, GObject)

struct _SlJsonNode
{
  GObject parent_instance;

  char *key;
  char *path;
  SlSlice value;
  GBytes *text; /* that the value lies in */
};

struct _SlJsonTree
{
  AdwBin parent_instance;

  GBytes *text;
  GtkWidget *placeholder;
  GListStore *roots;
  GtkSingleSelection *selection;
  SlJsonMenuFunc make_menu;
  GtkWidget *menu;   /* not in a row, where the list would take its arrow keys */
  GWeakRef menu_row; /* the expander that it was opened for */
};

G_DEFINE_FINAL_TYPE (SlJsonNode, sl_json_node, G_TYPE_OBJECT)
G_DEFINE_FINAL_TYPE (SlJsonTree, sl_json_tree, ADW_TYPE_BIN)

static void
sl_json_node_finalize (GObject *object)
{
  g_free (SL_JSON_NODE (object)->key);
  g_free (SL_JSON_NODE (object)->path);
  g_bytes_unref (SL_JSON_NODE (object)->text);
  G_OBJECT_CLASS (sl_json_node_parent_class)->finalize (object);
}

static void
sl_json_node_class_init (SlJsonNodeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_json_node_finalize;
}

static void
sl_json_node_init (SlJsonNode *self)
{
}

static void
fill_store (GListStore *store, const char *path, SlSlice container, GBytes *text)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func (g_object_unref);
  SlJsonIter iter;
  SlSlice key;
  SlSlice value;

  sl_json_iter_init (&iter, container);
  while (nodes->len < MAX_CHILDREN && sl_json_iter_next (&iter, &key, &value))
    {
      SlJsonNode *node = g_object_new (SL_TYPE_JSON_NODE, NULL);

      node->key = key.data != NULL ? sl_json_dup_text (key) : g_strdup_printf ("[%u]", nodes->len);
      node->path =
          g_strconcat (path, *path != '\0' && key.data != NULL ? "." : "", node->key, NULL);
      node->value = value;
      node->text = g_bytes_ref (text);
      g_ptr_array_add (nodes, node);
    }
  g_list_store_remove_all (store);
  g_list_store_splice (store, 0, 0, nodes->pdata, nodes->len);
}

static GListModel *
list_children (gpointer item, gpointer data)
{
  SlJsonNode *node = item;
  GListStore *store;

  if ((!sl_json_is_object (node->value) && !sl_json_is_array (node->value)) ||
      node->value.length == 2)
    return NULL;
  store = g_list_store_new (SL_TYPE_JSON_NODE);
  fill_store (store, node->path, node->value, node->text);
  return G_LIST_MODEL (store);
}

static GtkWidget *
get_menu_button (GtkWidget *expander)
{
  return gtk_widget_get_last_child (gtk_tree_expander_get_child (GTK_TREE_EXPANDER (expander)));
}

static void
on_menu_closed (SlJsonTree *self)
{
  g_autoptr (GtkWidget) expander = g_weak_ref_get (&self->menu_row);

  if (expander != NULL)
    gtk_widget_grab_focus (expander);
}

/* A row that is out of sight comes to the nearer edge. */
static void
scroll_to_row (GtkWidget *expander)
{
  GtkTreeListRow *row = gtk_tree_expander_get_list_row (GTK_TREE_EXPANDER (expander));
  GtkWidget *scrolled = gtk_widget_get_ancestor (expander, GTK_TYPE_SCROLLED_WINDOW);

  if (row == NULL || scrolled == NULL)
    return;
  /* This ends a glide. */
  gtk_scrolled_window_set_kinetic_scrolling (GTK_SCROLLED_WINDOW (scrolled), FALSE);
  gtk_scrolled_window_set_kinetic_scrolling (GTK_SCROLLED_WINDOW (scrolled), TRUE);
  gtk_widget_activate_action (expander, "list.scroll-to-item", "u",
                              gtk_tree_list_row_get_position (row));
}

/* A row that was out of sight has its place only after a layout, and a glide may start late. */
static void
keep_menu_at_button (GtkPopover *menu)
{
  GtkWidget *tree = gtk_widget_get_parent (GTK_WIDGET (menu));
  g_autoptr (GtkWidget) expander =
      tree != NULL ? g_weak_ref_get (&SL_JSON_TREE (tree)->menu_row) : NULL;
  graphene_rect_t button;
  GdkRectangle old;

  if (expander == NULL || !gtk_widget_get_mapped (GTK_WIDGET (menu)))
    return;
  if (!gtk_widget_get_mapped (expander) ||
      !gtk_widget_compute_bounds (get_menu_button (expander), tree, &button) ||
      button.origin.y < 0 || button.origin.y >= (float) gtk_widget_get_height (tree))
    scroll_to_row (expander);
  else if (gtk_popover_get_pointing_to (menu, &old) && old.y != (int) button.origin.y)
    sl_popover_point_at (menu, &button);
}

/* Below @point of the row, or without one below its button. */
static void
open_menu (GtkWidget *expander, const graphene_point_t *point)
{
  SlJsonTree *self = SL_JSON_TREE (gtk_widget_get_ancestor (expander, SL_TYPE_JSON_TREE));
  GtkTreeListRow *row = gtk_tree_expander_get_list_row (GTK_TREE_EXPANDER (expander));
  guint position = gtk_tree_list_row_get_position (row);
  GtkWidget *button = get_menu_button (expander);
  g_autoptr (SlJsonNode) node = gtk_tree_list_row_get_item (row);
  g_autoptr (GMenuModel) model = NULL;
  graphene_rect_t target = GRAPHENE_RECT_INIT (0, 0, 1, 1);

  if (!gtk_widget_get_visible (button) ||
      !(point != NULL
            ? gtk_widget_compute_point (expander, GTK_WIDGET (self), point, &target.origin)
            : gtk_widget_compute_bounds (button, GTK_WIDGET (self), &target)))
    return;
  gtk_single_selection_set_selected (self->selection, position);
  scroll_to_row (expander);
  target.origin.y = CLAMP (target.origin.y, 0,
                           (float) gtk_widget_get_height (GTK_WIDGET (self)) - target.size.height);
  g_weak_ref_set (&self->menu_row, expander);
  model = self->make_menu (node->path, node->value);
  g_clear_pointer (&self->menu, gtk_widget_unparent);
  self->menu = gtk_popover_menu_new_from_model (model);
  g_signal_connect_swapped (self->menu, "closed", G_CALLBACK (on_menu_closed), self);
  sl_popover_open_at (self->menu, self, &target);
  if (point == NULL)
    g_signal_connect_object (gtk_widget_get_frame_clock (GTK_WIDGET (self)), "after-paint",
                             G_CALLBACK (keep_menu_at_button), self->menu, G_CONNECT_SWAPPED);
}

static void
open_menu_at_pointer (GtkWidget *expander, int n_presses, double x, double y)
{
  open_menu (expander, &GRAPHENE_POINT_INIT ((float) x, (float) y));
}

static void
open_menu_at_button (GtkWidget *expander)
{
  open_menu (expander, NULL);
}

/* The focus is in a row's expander, or on the list's own row widget around that. */
static gboolean
open_focused_menu (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));
  GtkWidget *expander = gtk_widget_get_ancestor (focus, GTK_TYPE_TREE_EXPANDER);

  if (expander == NULL)
    expander = gtk_widget_get_first_child (focus);
  if (!GTK_IS_TREE_EXPANDER (expander))
    return GDK_EVENT_PROPAGATE;
  open_menu_at_button (expander);
  return GDK_EVENT_STOP;
}

static void
add_menu_button (GtkWidget *expander)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "view-more-symbolic", "has-frame", FALSE, NULL);
  GtkGesture *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);

  sl_widget_set_tip (button, _ ("Filter, Group or Colour by This"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_HAS_POPUP, TRUE,
                                  -1);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (open_menu_at_button), expander);
  gtk_box_append (GTK_BOX (gtk_tree_expander_get_child (GTK_TREE_EXPANDER (expander))), button);
  g_signal_connect_swapped (click, "released", G_CALLBACK (open_menu_at_pointer), expander);
  gtk_widget_add_controller (expander, GTK_EVENT_CONTROLLER (click));
}

static void
set_up_row (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *expander = gtk_tree_expander_new ();
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *key = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                 "width-chars", 14, "max-width-chars", 30, NULL);

  gtk_widget_add_css_class (key, "dim-label");
  gtk_box_append (GTK_BOX (box), key);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL));
  gtk_tree_expander_set_child (GTK_TREE_EXPANDER (expander), box);
  add_menu_button (expander);
  gtk_list_item_set_child (item, expander);
}

static void
bind_row (SlJsonTree *self, GtkListItem *item)
{
  GtkTreeExpander *expander = GTK_TREE_EXPANDER (gtk_list_item_get_child (item));
  GtkTreeListRow *row = gtk_list_item_get_item (item);
  g_autoptr (SlJsonNode) node = gtk_tree_list_row_get_item (row);
  GtkWidget *box = gtk_tree_expander_get_child (expander);
  g_autofree char *whole = sl_json_dup_text (node->value);
  g_autofree char *key = sl_shorten (node->key, MAX_SHOWN_LENGTH);
  g_autofree char *value = sl_shorten (whole, MAX_SHOWN_LENGTH);

  gtk_tree_expander_set_list_row (expander, row);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (box)), key);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (gtk_widget_get_first_child (box))),
                      value);
  gtk_widget_set_visible (get_menu_button (GTK_WIDGET (expander)),
                          self->make_menu != NULL && *node->path != '\0');
  gtk_widget_set_tooltip_text (box, value);
}

static void
toggle_row (SlJsonTree *self, guint position)
{
  g_autoptr (GtkTreeListRow) row = g_list_model_get_item (G_LIST_MODEL (self->selection), position);

  gtk_tree_list_row_set_expanded (row, !gtk_tree_list_row_get_expanded (row));
}

static gboolean
copy_row (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  GtkTreeListRow *row = gtk_single_selection_get_selected_item (SL_JSON_TREE (widget)->selection);
  g_autoptr (SlJsonNode) node = row != NULL ? gtk_tree_list_row_get_item (row) : NULL;
  g_autofree char *text = node != NULL ? sl_json_dup_text (node->value) : NULL;

  if (text == NULL)
    return GDK_EVENT_PROPAGATE;
  sl_widget_copy_text (widget, text);
  return GDK_EVENT_STOP;
}

static void
sl_json_tree_dispose (GObject *object)
{
  g_weak_ref_set (&SL_JSON_TREE (object)->menu_row, NULL);
  g_clear_pointer (&SL_JSON_TREE (object)->menu, gtk_widget_unparent);
  G_OBJECT_CLASS (sl_json_tree_parent_class)->dispose (object);
}

static void
sl_json_tree_finalize (GObject *object)
{
  g_clear_pointer (&SL_JSON_TREE (object)->text, g_bytes_unref);
  G_OBJECT_CLASS (sl_json_tree_parent_class)->finalize (object);
}

static void
sl_json_tree_class_init (SlJsonTreeClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_json_tree_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_json_tree_finalize;
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_c, GDK_CONTROL_MASK, copy_row,
                                NULL);
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_Menu, 0, open_focused_menu, NULL);
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_F10, GDK_SHIFT_MASK,
                                open_focused_menu, NULL);
}

static void
sl_json_tree_init (SlJsonTree *self)
{
}

SlJsonTree *
sl_json_tree_new (const char *name)
{
  SlJsonTree *self = g_object_new (SL_TYPE_JSON_TREE, "hexpand", TRUE, "vexpand", TRUE, NULL);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkTreeListModel) tree = NULL;
  GtkOverlay *overlay = GTK_OVERLAY (gtk_overlay_new ());
  GtkWidget *list;

  self->roots = g_list_store_new (SL_TYPE_JSON_NODE);
  tree =
      gtk_tree_list_model_new (G_LIST_MODEL (self->roots), FALSE, FALSE, list_children, NULL, NULL);
  self->selection =
      g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "model", tree, NULL);
  g_signal_connect (factory, "setup", G_CALLBACK (set_up_row), NULL);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_row), self);
  list = gtk_list_view_new (GTK_SELECTION_MODEL (self->selection), factory);
  g_signal_connect_swapped (list, "activate", G_CALLBACK (toggle_row), self);
  sl_widget_set_name (list, name);
  gtk_widget_add_css_class (list, "json");
  self->placeholder = sl_placeholder_new (_ ("There are none here"));
  gtk_overlay_set_child (overlay, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, NULL));
  gtk_overlay_add_overlay (overlay, self->placeholder);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (overlay));
  return self;
}

void
sl_json_tree_show (SlJsonTree *self, const char *json, SlJsonMenuFunc make_menu)
{
  gsize length = strlen (json);

  /* New rows would take the focus away, and close what is expanded. */
  if (self->text != NULL && self->make_menu == make_menu &&
      g_bytes_get_size (self->text) == length + SL_JSON_PADDING &&
      memcmp (sl_json_tree_get_json (self), json, length) == 0)
    return;
  self->make_menu = make_menu;
  if (self->menu != NULL)
    gtk_popover_popdown (GTK_POPOVER (self->menu));
  g_clear_pointer (&self->text, g_bytes_unref);
  self->text = g_bytes_new_take (sl_json_pad (json, length), length + SL_JSON_PADDING);
  fill_store (self->roots, "", (SlSlice){ sl_json_tree_get_json (self), length }, self->text);
  gtk_widget_set_visible (self->placeholder,
                          g_list_model_get_n_items (G_LIST_MODEL (self->roots)) == 0);
}

const char *
sl_json_tree_get_json (SlJsonTree *self)
{
  return g_bytes_get_data (self->text, NULL);
}

#include "app/timeline/sl-lane-chooser.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

#define MAX_NAME_LENGTH 200
#define MAX_EXPANDED_LANES 100

struct _SlLaneChooser
{
  AdwBin parent_instance;

  SlView *view;
  GtkPopover *popover;
  GtkListView *list;
  gboolean is_syncing;
};

G_DEFINE_FINAL_TYPE (SlLaneChooser, sl_lane_chooser, ADW_TYPE_BIN)

static gboolean
is_hidden (SlLaneChooser *self, SlLane *lane)
{
  return lane != NULL &&
         (sl_chart_settings_get_flags (sl_view_get_settings (self->view), lane) & SL_TRACK_HIDDEN);
}

static void
show_state (SlLaneChooser *self, GtkTreeExpander *expander)
{
  g_autoptr (SlLane) lane = gtk_tree_expander_get_item (expander);
  GtkWidget *check = gtk_tree_expander_get_child (expander);

  if (lane == NULL)
    return;
  self->is_syncing = TRUE;
  gtk_check_button_set_active (GTK_CHECK_BUTTON (check), !is_hidden (self, lane));
  gtk_widget_set_sensitive (check, !is_hidden (self, sl_lane_get_parent (lane)));
  self->is_syncing = FALSE;
}

static void
on_settings_changed (GtkWidget *expander)
{
  GtkWidget *self = gtk_widget_get_ancestor (expander, SL_TYPE_LANE_CHOOSER);

  if (self != NULL)
    show_state (SL_LANE_CHOOSER (self), GTK_TREE_EXPANDER (expander));
}

static void
toggle (SlLaneChooser *self, GtkTreeListRow *row)
{
  g_autoptr (SlLane) lane = gtk_tree_list_row_get_item (row);

  if (is_hidden (self, sl_lane_get_parent (lane)))
    return;
  sl_chart_settings_change_flags (sl_view_get_settings (self->view), &lane, 1, SL_TRACK_HIDDEN,
                                  !is_hidden (self, lane));
  sl_view_apply_settings (self->view);
}

static void
on_toggled (SlLaneChooser *self, GtkWidget *check)
{
  if (!self->is_syncing)
    toggle (self,
            gtk_tree_expander_get_list_row (GTK_TREE_EXPANDER (gtk_widget_get_parent (check))));
}

static void
on_activated (SlLaneChooser *self, guint position)
{
  g_autoptr (GtkTreeListRow) row =
      g_list_model_get_item (G_LIST_MODEL (gtk_list_view_get_model (self->list)), position);

  toggle (self, row);
}

/* The focus is on a row, which would keep these keys from its expander and check box. */
static gboolean
on_key_pressed (SlLaneChooser *self, guint key)
{
  GtkWidget *focus = gtk_widget_get_focus_child (GTK_WIDGET (self->list));
  GtkTreeListRow *row;

  if (focus == NULL)
    return FALSE;
  row = gtk_tree_expander_get_list_row (GTK_TREE_EXPANDER (gtk_widget_get_first_child (focus)));
  if (key == GDK_KEY_space)
    toggle (self, row);
  else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    gtk_tree_list_row_set_expanded (row, key == GDK_KEY_Right);
  else
    return FALSE;
  return TRUE;
}

static void
set_up_row (SlLaneChooser *self, GtkListItem *item)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, "margin-start", 4, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, "hexpand", TRUE,
                                   "focusable", FALSE, NULL);
  GtkWidget *expander =
      g_object_new (GTK_TYPE_TREE_EXPANDER, "child", check, "focusable", FALSE, NULL);

  g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_toggled), self);
  sl_view_watch (self->view, "settings", G_CALLBACK (on_settings_changed), expander);
  gtk_list_item_set_child (item, expander);
}

static void
bind_row (SlLaneChooser *self, GtkListItem *item)
{
  GtkTreeExpander *expander = GTK_TREE_EXPANDER (gtk_list_item_get_child (item));
  GtkCheckButton *check = GTK_CHECK_BUTTON (gtk_tree_expander_get_child (expander));
  g_autoptr (SlLane) lane = gtk_tree_list_row_get_item (gtk_list_item_get_item (item));
  g_autofree char *name =
      g_strdup (sl_chart_settings_get_title (sl_view_get_settings (self->view), lane));
  g_autofree char *shown = NULL;

  if (name == NULL)
    g_object_get (lane, "name", &name, NULL);
  shown = *name != '\0' ? sl_shorten (name, MAX_NAME_LENGTH) : g_strdup (_ ("(unnamed)"));
  gtk_tree_expander_set_list_row (expander, gtk_list_item_get_item (item));
  gtk_label_set_text (GTK_LABEL (gtk_check_button_get_child (check)), shown);
  sl_widget_set_name (check, shown);
  show_state (self, expander);
}

static void
unbind_row (SlLaneChooser *self, GtkListItem *item)
{
  gtk_tree_expander_set_list_row (GTK_TREE_EXPANDER (gtk_list_item_get_child (item)), NULL);
}

static GListModel *
list_children (gpointer lane, gpointer data)
{
  return sl_lane_list_children (lane);
}

/* This comes before the popover shows, which is when it takes its size. */
static void
fill_list (GtkMenuButton *button, gpointer data)
{
  SlLaneChooser *self = data;
  SlTrace *trace = sl_view_get_trace (self->view);
  guint n_lanes = sl_trace_get_threads (trace)->len + sl_trace_get_counters (trace)->len;
  GtkTreeListModel *tree = gtk_tree_list_model_new (sl_trace_list_lanes (trace), FALSE, FALSE,
                                                    list_children, NULL, NULL);
  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (tree));

  for (guint i = sl_trace_get_processes (trace)->len; n_lanes <= MAX_EXPANDED_LANES && i-- > 0;)
    {
      g_autoptr (GtkTreeListRow) row = gtk_tree_list_model_get_child_row (tree, i);

      gtk_tree_list_row_set_expanded (row, TRUE);
    }
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (model));
}

/* The popover finds nothing to focus, since rows are mapped only with the first frame. */
static void
on_shown (SlLaneChooser *self)
{
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->list));

  if (row != NULL)
    gtk_widget_grab_focus (row);
}

/* The model holds its trace, which may be large and no longer shown. */
static void
on_closed (SlLaneChooser *self)
{
  gtk_list_view_set_model (self->list, NULL);
}

static void
sl_lane_chooser_finalize (GObject *object)
{
  g_object_unref (SL_LANE_CHOOSER (object)->view);
  G_OBJECT_CLASS (sl_lane_chooser_parent_class)->finalize (object);
}

static void
sl_lane_chooser_class_init (SlLaneChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_lane_chooser_finalize;
}

static void
sl_lane_chooser_init (SlLaneChooser *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-list-symbolic",
                                    "has-frame", FALSE, NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkWidget *scroller;

  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_row), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_row), self);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (unbind_row), self);
  self->list = GTK_LIST_VIEW (gtk_list_view_new (NULL, factory));
  g_signal_connect_swapped (self->list, "activate", G_CALLBACK (on_activated), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self->list), keys);
  sl_widget_set_name (self->list, _ ("Lanes"));
  scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                           GTK_POLICY_NEVER, "width-request", 300, "max-content-height", 400,
                           "propagate-natural-height", TRUE, NULL);
  self->popover = g_object_new (GTK_TYPE_POPOVER, "child", scroller, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->popover), "lanes");
  g_signal_connect_swapped (self->popover, "show", G_CALLBACK (on_shown), self);
  g_signal_connect_swapped (self->popover, "closed", G_CALLBACK (on_closed), self);
  gtk_menu_button_set_popover (GTK_MENU_BUTTON (button), GTK_WIDGET (self->popover));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), fill_list, self, NULL);
  sl_widget_set_tip (button, _ ("Choose Lanes"));
  adw_bin_set_child (ADW_BIN (self), button);
}

GtkWidget *
sl_lane_chooser_new (SlView *view)
{
  SlLaneChooser *self = g_object_new (SL_TYPE_LANE_CHOOSER, NULL);

  self->view = g_object_ref (view);
  sl_view_watch (view, "trace", G_CALLBACK (gtk_popover_popdown), self->popover);
  return GTK_WIDGET (self);
}

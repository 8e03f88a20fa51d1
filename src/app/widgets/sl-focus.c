#include "app/widgets/sl-focus.h"

gboolean
sl_focus_children_in_order (GtkWidget *widget, GtkDirectionType direction)
{
  gboolean forward =
      direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_DOWN || direction == GTK_DIR_RIGHT;
  GtkWidget *child = gtk_widget_get_focus_child (widget);

  if (child == NULL)
    child = forward ? gtk_widget_get_first_child (widget) : gtk_widget_get_last_child (widget);
  while (child != NULL &&
         !(gtk_widget_get_mapped (child) && gtk_widget_child_focus (child, direction)))
    child = forward ? gtk_widget_get_next_sibling (child) : gtk_widget_get_prev_sibling (child);
  return child != NULL;
}

gboolean
sl_focus_as_one_stop (GtkWidget *widget, GtkDirectionType direction)
{
  gboolean is_tab = direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_TAB_BACKWARD;

  if (is_tab && gtk_widget_get_focus_child (widget) != NULL)
    return FALSE;
  return sl_focus_children_in_order (widget, direction);
}

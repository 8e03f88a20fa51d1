#include "app/tabs/sl-filter-help.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-widgets.h"

static const char *const examples[][2] = {
  { "copy gemm", N_ ("The name has both words") },
  { "copy OR gemm", N_ ("It has either") },
  { "-copy", N_ ("It lacks the word") },
  { "\"copy to device\"", N_ ("It has this very text") },
  { "name~^aten::", N_ ("It matches a regular expression") },
  { "category:kernel", N_ ("Also lane, process and file") },
  { "duration>1ms", N_ ("Also self, start, end and depth") },
  { "args.stream:7", N_ ("An argument has this value") },
  { "args.grid[0]>=64", N_ ("Also =, !=, <, <= and >") },
};

static void
make_popover (GtkMenuButton *button, gpointer data)
{
  GtkGrid *grid;

  if (gtk_menu_button_get_popover (button) != NULL)
    return;
  grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 24, "row-spacing", 6, "margin-start", 6,
                       "margin-end", 6, "margin-top", 6, "margin-bottom", 6, NULL);
  for (int i = 0; i < (int) G_N_ELEMENTS (examples); i++)
    {
      GtkWidget *example =
          g_object_new (GTK_TYPE_LABEL, "label", examples[i][0], "xalign", 0.0, NULL);

      gtk_widget_add_css_class (example, "monospace");
      gtk_grid_attach (grid, example, 0, i, 1, 1);
      gtk_grid_attach (
          grid, g_object_new (GTK_TYPE_LABEL, "label", _ (examples[i][1]), "xalign", 0.0, NULL), 1,
          i, 1, 1);
    }
  gtk_menu_button_set_popover (button, g_object_new (GTK_TYPE_POPOVER, "child", grid, NULL));
}

GtkWidget *
sl_filter_help_new (void)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "child", gtk_label_new ("?"), "has-frame", FALSE, NULL);

  sl_widget_set_tip (button, _ ("How to Write a Filter"));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), make_popover, NULL, NULL);
  return button;
}

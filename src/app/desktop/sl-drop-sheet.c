#include "app/desktop/sl-drop-sheet.h"

#include <glib/gi18n.h>

#define ADD_ZONE_HEIGHT 132
#define PADDING 18

struct _SlDropSheet
{
  GtkBox parent_instance;

  GtkWidget *open_zone;
  GtkWidget *add_zone;
  gboolean is_adding;
};

G_DEFINE_FINAL_TYPE (SlDropSheet, sl_drop_sheet, GTK_TYPE_BOX)

static void
sl_drop_sheet_class_init (SlDropSheetClass *klass)
{
}

static GtkWidget *
append_zone (SlDropSheet *self, const char *icon, int icon_size, const char *title)
{
  GtkBox *content = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                  12, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *zone = g_object_new (ADW_TYPE_BIN, "child", content, NULL);
  GtkWidget *label = gtk_label_new (title);

  gtk_widget_add_css_class (label, "title-2");
  gtk_widget_add_css_class (zone, "zone");
  gtk_box_append (content,
                  g_object_new (GTK_TYPE_IMAGE, "icon-name", icon, "pixel-size", icon_size, NULL));
  gtk_box_append (content, label);
  gtk_box_append (GTK_BOX (self), zone);
  return zone;
}

static void
sl_drop_sheet_init (SlDropSheet *self)
{
  self->open_zone = append_zone (self, APP_ID "-symbolic", 96, _ ("Drop to Open"));
  self->add_zone = append_zone (self, "list-add-symbolic", 32, _ ("Add to This Trace"));
  gtk_widget_set_vexpand (self->open_zone, TRUE);
  gtk_widget_set_size_request (self->add_zone, -1, ADD_ZONE_HEIGHT);
  gtk_widget_add_css_class (GTK_WIDGET (self), "drop-sheet");
}

SlDropSheet *
sl_drop_sheet_new (void)
{
  return g_object_new (SL_TYPE_DROP_SHEET, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12,
                       "can-target", FALSE, "visible", FALSE, NULL);
}

void
sl_drop_sheet_show (SlDropSheet *self, gboolean can_add, double y)
{
  int height = gtk_widget_get_height (gtk_widget_get_parent (GTK_WIDGET (self)));

  self->is_adding = can_add && y >= height - PADDING - ADD_ZONE_HEIGHT;
  gtk_widget_add_css_class (self->is_adding ? self->add_zone : self->open_zone, "aimed");
  gtk_widget_remove_css_class (self->is_adding ? self->open_zone : self->add_zone, "aimed");
  gtk_widget_set_visible (self->add_zone, can_add);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

gboolean
sl_drop_sheet_is_adding (SlDropSheet *self)
{
  return self->is_adding;
}

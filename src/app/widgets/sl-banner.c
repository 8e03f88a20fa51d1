#include "app/widgets/sl-banner.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-widgets.h"

struct _SlBanner
{
  AdwBin parent_instance;

  GtkLabel *message;
  GtkWidget *button;
};

G_DEFINE_FINAL_TYPE (SlBanner, sl_banner, ADW_TYPE_BIN)

static void
sl_banner_class_init (SlBannerClass *klass)
{
}

static void
hide (SlBanner *self)
{
  sl_banner_show (self, NULL);
}

static void
sl_banner_init (SlBanner *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *dismiss = gtk_button_new_from_icon_name ("window-close-symbolic");

  self->message =
      g_object_new (GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                    PANGO_WRAP_WORD_CHAR, "lines", 2, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  self->button =
      g_object_new (GTK_TYPE_BUTTON, "use-underline", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  sl_widget_set_tip (dismiss, _ ("Dismiss"));
  gtk_widget_set_valign (dismiss, GTK_ALIGN_CENTER);
  gtk_widget_add_css_class (dismiss, "flat");
  gtk_widget_add_css_class (box, "strip");
  gtk_widget_add_css_class (box, "notice");
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->message));
  gtk_box_append (GTK_BOX (box), self->button);
  gtk_box_append (GTK_BOX (box), dismiss);
  adw_bin_set_child (ADW_BIN (self), box);
  g_signal_connect_swapped (dismiss, "clicked", G_CALLBACK (hide), self);
  g_signal_connect_object (self->button, "clicked", G_CALLBACK (hide), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  hide (self);
}

SlBanner *
sl_banner_new (const char *button_label, const char *action)
{
  SlBanner *self = g_object_new (SL_TYPE_BANNER, NULL);

  gtk_button_set_label (GTK_BUTTON (self->button), button_label);
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (self->button), action);
  return self;
}

void
sl_banner_show (SlBanner *self, const char *message)
{
  if (message != NULL)
    gtk_label_set_text (self->message, message);
  gtk_widget_set_visible (GTK_WIDGET (self), message != NULL);
}

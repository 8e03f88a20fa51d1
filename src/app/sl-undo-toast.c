#include "app/sl-undo-toast.h"

#include <glib/gi18n.h>

#include "app/sl-window.h"

void
sl_page_offer_undo (SlPage *page, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);
  AdwToast *toast = adw_toast_new (markup);

  adw_toast_set_button_label (toast, _ ("_Undo"));
  g_signal_connect_object (toast, "button-clicked", G_CALLBACK (sl_page_undo), page,
                           G_CONNECT_SWAPPED);

  /* After any further change, Undo would take back that one. */
  g_signal_connect_object (page, "changed", G_CALLBACK (adw_toast_dismiss), toast,
                           G_CONNECT_SWAPPED);
  sl_window_add_toast (SL_WINDOW (gtk_widget_get_root (GTK_WIDGET (page))), toast);
}

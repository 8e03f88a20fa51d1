#include "app/window/sl-undo-toast.h"

#include <glib/gi18n.h>

#include "app/window/sl-window.h"

void
sl_trace_tab_offer_undo (SlTraceTab *tab, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);
  AdwToast *toast = adw_toast_new (markup);

  adw_toast_set_button_label (toast, _ ("_Undo"));
  g_signal_connect_object (toast, "button-clicked", G_CALLBACK (sl_trace_tab_undo), tab,
                           G_CONNECT_SWAPPED);

  /* After any further change, Undo would take back that one. */
  g_signal_connect_object (tab, "changed", G_CALLBACK (adw_toast_dismiss), toast,
                           G_CONNECT_SWAPPED);
  sl_window_add_toast (SL_WINDOW (gtk_widget_get_root (GTK_WIDGET (tab))), toast);
}

#include "app/tabs/sl-pane-stack.h"

#include <glib/gi18n.h>

#include "app/panes/sl-analysis-pane.h"
#include "app/panes/sl-events-pane.h"
#include "app/panes/sl-notes-pane.h"
#include "app/panes/sl-problems-pane.h"
#include "app/panes/sl-query-pane.h"
#include "app/panes/sl-selection-pane.h"
#include "app/panes/sl-statistics-pane.h"
#include "app/widgets/sl-widgets.h"

/* A new pane is one row here. It should work only while mapped. */
static const struct
{
  const char *name;
  const char *title;
  GtkWidget *(*create) (SlView *view);
} pane_types[] = {
  { "selection", N_ ("Selection"), sl_selection_pane_new },
  { "statistics", N_ ("Statistics"), sl_statistics_pane_new },
  { "events", N_ ("Events"), sl_events_pane_new },
  { "analysis", N_ ("Analysis"), sl_analysis_pane_new },
  { "problems", N_ ("Problems"), sl_problems_pane_new },
  { "notes", N_ ("Notes"), sl_notes_pane_new },
  { "query", N_ ("Query"), sl_query_pane_new },
};

static void
make_pane (AdwBin *holder, SlView *view)
{
  for (gsize i = 0; i < G_N_ELEMENTS (pane_types) && adw_bin_get_child (holder) == NULL; i++)
    if (g_str_equal (pane_types[i].name, gtk_widget_get_name (GTK_WIDGET (holder))))
      adw_bin_set_child (holder, pane_types[i].create (view));
}

GtkNotebook *
sl_pane_stack_new (SlView *view)
{
  GtkNotebook *panes = g_object_new (GTK_TYPE_NOTEBOOK, "show-border", FALSE, "scrollable", TRUE,
                                     "height-request", 150, NULL);
  GtkWidget *close =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "pan-down-symbolic", "has-frame", FALSE,
                    "action-name", "workspace.close-panes", "valign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (panes), "panes");
  sl_widget_set_tip (close, _ ("Close the Pane"));
  gtk_notebook_set_action_widget (panes, close, GTK_PACK_END);
  for (gsize i = 0; i < G_N_ELEMENTS (pane_types); i++)
    {
      GtkWidget *holder = g_object_new (ADW_TYPE_BIN, "name", pane_types[i].name, NULL);

      g_signal_connect_object (holder, "map", G_CALLBACK (make_pane), view, 0);
      gtk_notebook_append_page (panes, holder, gtk_label_new (_ (pane_types[i].title)));
    }
  return panes;
}

gboolean
sl_pane_stack_choose (GtkNotebook *panes, const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (pane_types); i++)
    if (g_str_equal (name, pane_types[i].name))
      {
        gtk_notebook_set_current_page (panes, (int) i);
        return TRUE;
      }
  return FALSE;
}

const char *
sl_pane_stack_get_chosen (GtkNotebook *panes)
{
  return pane_types[gtk_notebook_get_current_page (panes)].name;
}

GtkWidget *
sl_pane_strip_new (void)
{
  GtkWidget *strip = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_widget_add_css_class (strip, "pane-strip");
  for (gsize i = 0; i < G_N_ELEMENTS (pane_types); i++)
    {
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", _ (pane_types[i].title),
                                       "ellipsize", PANGO_ELLIPSIZE_END, NULL);
      GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE,
                                        "focus-on-click", FALSE, NULL);

      sl_widget_set_name (button, _ (pane_types[i].title));
      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", pane_types[i].name);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.show-pane");
      gtk_box_append (GTK_BOX (strip), button);
    }
  return strip;
}

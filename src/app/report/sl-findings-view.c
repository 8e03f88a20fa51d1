#include "app/report/sl-findings-view.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-widgets.h"

struct _SlFindingsView
{
  AdwBin parent_instance;

  SlReport *report;
};

enum
{
  TARGET_CHOSEN,
  TABLE_CHOSEN,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (SlFindingsView, sl_findings_view, ADW_TYPE_BIN)

static const SlReportFinding *
get_finding (SlFindingsView *self, GtkWidget *inside)
{
  GtkWidget *row = gtk_widget_get_ancestor (inside, GTK_TYPE_LIST_BOX_ROW);

  return &g_array_index (self->report->findings, SlReportFinding,
                         gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row)));
}

static void
on_row_activated (SlFindingsView *self, GtkWidget *row)
{
  g_signal_emit (self, signals[TARGET_CHOSEN], 0, &get_finding (self, row)->target);
}

static void
on_table_clicked (SlFindingsView *self, GtkWidget *button)
{
  g_signal_emit (self, signals[TABLE_CHOSEN], 0, get_finding (self, button)->table);
}

static GtkWidget *
make_row (SlFindingsView *self, const SlReportFinding *finding)
{
  gboolean leads = finding->target.item != SL_NO_ITEM || !sl_range_is_empty (finding->target.range);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 9));
  GtkWidget *text = g_object_new (GTK_TYPE_LABEL, "label", finding->text, "xalign", 0.0, "hexpand",
                                  TRUE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", leads, NULL);

  gtk_box_append (
      box, g_object_new (GTK_TYPE_IMAGE, "icon-name",
                         leads ? "find-location-symbolic" : "dialog-information-symbolic",
                         "css-classes", (const char *[]){ leads ? "accent" : "dim-label", NULL },
                         "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (box, text);
  sl_widget_set_name (row, finding->text);
  if (leads)
    gtk_widget_set_tooltip_text (row, _ ("Show on the Timeline"));
  if (finding->table != NULL)
    {
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "label", _ ("Table"), "has-frame", FALSE, "valign",
                        GTK_ALIGN_CENTER, "tooltip-text", _ ("Show the Figures Behind This"), NULL);

      g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_table_clicked), self);
      gtk_box_append (box, button);
    }
  return row;
}

static void
sl_findings_view_finalize (GObject *object)
{
  sl_report_unref (SL_FINDINGS_VIEW (object)->report);
  G_OBJECT_CLASS (sl_findings_view_parent_class)->finalize (object);
}

static void
sl_findings_view_class_init (SlFindingsViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_findings_view_finalize;
  signals[TARGET_CHOSEN] = g_signal_new ("target-chosen", SL_TYPE_FINDINGS_VIEW, G_SIGNAL_RUN_LAST,
                                         0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[TABLE_CHOSEN] = g_signal_new ("table-chosen", SL_TYPE_FINDINGS_VIEW, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
sl_findings_view_init (SlFindingsView *self)
{
}

GtkWidget *
sl_findings_view_new (SlReport *report)
{
  SlFindingsView *self = g_object_new (SL_TYPE_FINDINGS_VIEW, NULL);
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                  "show-separators", TRUE, NULL);

  self->report = sl_report_ref (report);
  gtk_widget_add_css_class (list, "findings");
  sl_widget_set_name (list, _ ("Findings"));
  for (guint i = 0; i < report->findings->len; i++)
    gtk_list_box_append (GTK_LIST_BOX (list),
                         make_row (self, &g_array_index (report->findings, SlReportFinding, i)));
  g_signal_connect_swapped (list, "row-activated", G_CALLBACK (on_row_activated), self);
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list,
                                                   "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  return GTK_WIDGET (self);
}

#include "app/report/sl-report-view.h"

#include <glib/gi18n.h>

#include "app/report/sl-facts-view.h"
#include "app/report/sl-table-section.h"

struct _SlReportView
{
  AdwBin parent_instance;

  SlSections *sections;
};

enum
{
  ROW_SELECTED,
  ROW_ACTIVATED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (SlReportView, sl_report_view, ADW_TYPE_BIN)

static void
sl_report_view_class_init (SlReportViewClass *klass)
{
  signals[ROW_SELECTED] = g_signal_new ("row-selected", SL_TYPE_REPORT_VIEW, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 1, SL_TYPE_REPORT_ROW);
  signals[ROW_ACTIVATED] = g_signal_new ("row-activated", SL_TYPE_REPORT_VIEW, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 1, SL_TYPE_REPORT_ROW);
}

static void
sl_report_view_init (SlReportView *self)
{
  self->sections = sl_sections_new ();
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->sections));
}

SlReportView *
sl_report_view_new (void)
{
  return g_object_new (SL_TYPE_REPORT_VIEW, NULL);
}

static void
pass_on_selected (SlReportView *self, SlReportRow *row)
{
  g_signal_emit (self, signals[ROW_SELECTED], 0, row);
}

static void
pass_on_activated (SlReportView *self, SlReportRow *row)
{
  g_signal_emit (self, signals[ROW_ACTIVATED], 0, row);
}

static GtkWidget *
make_section (SlReportView *self)
{
  SlTableSection *section = sl_table_section_new ();

  g_signal_connect_swapped (section, "row-selected", G_CALLBACK (pass_on_selected), self);
  g_signal_connect_swapped (section, "row-activated", G_CALLBACK (pass_on_activated), self);
  return GTK_WIDGET (section);
}

static void
put_table (SlReportView *self, const SlReport *report, SlReportTable *table)
{
  const SlTableKind *kind = sl_report_table_get_kind (table);
  GtkWidget *section = sl_sections_get (self->sections, kind->id);

  if (section == NULL)
    sl_sections_put (self->sections, kind->id, _ (kind->title), section = make_section (self));
  sl_table_section_show (SL_TABLE_SECTION (section), report, table);
}

/* A report of several files fills a tab, which has room for its first table below the facts. */
static void
put_facts_with_table (SlReportView *self,
                      const SlReport *report,
                      GtkWidget *facts,
                      SlReportTable *table)
{
  GtkBox *column = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkWidget *section = make_section (self);

  gtk_box_append (column, facts);
  gtk_box_append (column, section);
  sl_table_section_show (SL_TABLE_SECTION (section), report, table);
  sl_sections_put (self->sections, "summary", _ ("Summary"), GTK_WIDGET (column));
}

void
sl_report_view_show (SlReportView *self, const SlReport *report)
{
  GtkWidget *facts = sl_facts_view_new (report);

  if (facts != NULL && report->times.trace != NULL)
    sl_sections_put (self->sections, "summary", _ ("Summary"),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", g_steal_pointer (&facts),
                                   "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  for (guint i = 0; i < report->tables->len; i++)
    {
      SlReportTable *table = report->tables->pdata[i];

      if (!sl_report_table_is_shown (table, SL_IN_WINDOW))
        continue;
      if (facts != NULL)
        put_facts_with_table (self, report, g_steal_pointer (&facts), table);
      else
        put_table (self, report, table);
    }
}

SlSections *
sl_report_view_get_sections (SlReportView *self)
{
  return self->sections;
}

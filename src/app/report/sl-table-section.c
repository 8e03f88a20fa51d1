#include "app/report/sl-table-section.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-job-bar.h"
#include "app/widgets/sl-task.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

#define MAX_TITLE 200

struct _SlTableSection
{
  AdwBin parent_instance;

  GtkStack *stack;
  SlTableView *rows;
  GtkWidget *forward;
  char *subject;
  SlJob *search;

  /* NULL until a row is opened. */
  SlTableView *occurrences;
  GtkWidget *back;
  GtkLabel *extent;
  SlJobBar *progress;
};

typedef struct
{
  SlReportRow *row;
  SlReportTable *found;
} Search;

enum
{
  ROW_SELECTED,
  ROW_ACTIVATED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (SlTableSection, sl_table_section, ADW_TYPE_BIN)

static void
pass_on_selected (SlTableSection *self, SlReportRow *row)
{
  if (row != NULL)
    g_signal_emit (self, signals[ROW_SELECTED], 0, row);
}

static void
pass_on_activated (SlTableSection *self, SlReportRow *row)
{
  g_signal_emit (self, signals[ROW_ACTIVATED], 0, row);
}

static void
go_back (SlTableSection *self)
{
  sl_task_abandon (&self->search);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->rows));
  if (self->occurrences != NULL)
    gtk_stack_remove (self->stack, GTK_WIDGET (g_steal_pointer (&self->occurrences)));
}

static void
run_search (gpointer data, SlJob *job, GError **error)
{
  Search *search = data;

  search->found = sl_report_table_open (sl_report_row_get_table (search->row),
                                        sl_report_row_get_position (search->row), job);
}

static void
search_free (gpointer data)
{
  Search *search = data;

  g_object_unref (search->row);
  g_clear_object (&search->found);
  g_free (search);
}

static char *
describe_extent (SlReportTable *found)
{
  guint64 count = sl_report_table_get_length (found) + sl_report_table_get_n_omitted (found);
  g_autofree char *number = sl_format_count (count);

  return g_strdup_printf (ngettext ("%s occurrence", "%s occurrences", count), number);
}

static void
show_found (SlTableSection *self, const Search *search, const GError *error)
{
  SlReportTable *found = search->found;
  g_autofree char *extent = found != NULL ? describe_extent (found) : NULL;

  if (found == NULL)
    {
      go_back (self);
      return;
    }
  gtk_label_set_text (self->extent, extent);
  sl_table_view_set_table (self->occurrences, found, self->subject);
}

static GtkWidget *
make_details (SlReportRow *row)
{
  g_autoptr (GPtrArray) lines = sl_report_table_dup_nested_lines (sl_report_row_get_table (row),
                                                                  sl_report_row_get_position (row));
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < lines->len; i++)
    {
      g_autofree char *line = sl_printable (lines->pdata[i], -1);

      g_string_append (g_string_append (text, i > 0 ? "\n" : ""), line);
    }
  return g_object_new (GTK_TYPE_LABEL, "label", text->str, "tooltip-text", text->str, "xalign", 0.0,
                       "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "margin-start", 12, "margin-end", 12,
                       "margin-bottom", 6, "visible", lines->len > 0, NULL);
}

static void
make_occurrences (SlTableSection *self, SlReportRow *row)
{
  const SlValue *name = sl_report_row_get_value (row, "name");
  g_autofree char *title = sl_shorten (name != NULL ? name->text : "", MAX_TITLE);
  SlTableView *view = self->occurrences = sl_table_view_new (FALSE);

  self->back = gtk_button_new_from_icon_name ("go-previous-symbolic");
  self->extent =
      g_object_new (GTK_TYPE_LABEL, "margin-end", 6, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  self->progress = g_object_new (SL_TYPE_JOB_BAR, NULL);
  g_object_set (sl_table_view_get_caption (view), "label", title, "ellipsize",
                PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (sl_table_view_get_caption (view)), "heading");
  gtk_widget_add_css_class (GTK_WIDGET (self->extent), "dim-label");
  gtk_widget_add_css_class (GTK_WIDGET (self->progress), "strip");
  sl_widget_set_tip (self->back, _ ("Back"));
  sl_table_view_add_start (view, self->back);
  sl_table_view_add_end (view, GTK_WIDGET (self->extent));
  sl_table_view_add_above (view, GTK_WIDGET (self->progress));
  sl_table_view_add_above (view, make_details (row));
  g_signal_connect_swapped (self->back, "clicked", G_CALLBACK (go_back), self);
  g_signal_connect_swapped (view, "row-selected", G_CALLBACK (pass_on_selected), self);
  g_signal_connect_swapped (view, "row-activated", G_CALLBACK (pass_on_activated), self);
}

static void
open_row (SlTableSection *self, SlReportRow *row)
{
  static const SlTaskType type = { run_search, (SlDoneFunc) show_found, search_free };
  Search *search = g_new (Search, 1);

  *search = (Search){ g_object_ref (row), NULL };
  go_back (self);
  make_occurrences (self, row);
  gtk_stack_add_child (self->stack, GTK_WIDGET (self->occurrences));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->occurrences));
  gtk_widget_grab_focus (self->back);
  sl_task_start (&self->search, self, &type, search);
  sl_job_bar_follow (self->progress, &self->search, _ ("Searching…"));
}

static void
open_selected (SlTableSection *self)
{
  g_autoptr (SlReportRow) row = sl_table_view_dup_selected (self->rows);

  open_row (self, row);
}

static void
on_row_selected (SlTableSection *self, SlReportRow *row)
{
  gtk_widget_set_sensitive (self->forward, row != NULL);
  pass_on_selected (self, row);
}

static void
on_row_activated (SlTableSection *self, SlReportRow *row)
{
  if (gtk_widget_get_visible (self->forward))
    open_row (self, row);
  else
    pass_on_activated (self, row);
}

static void
sl_table_section_dispose (GObject *object)
{
  sl_task_abandon (&SL_TABLE_SECTION (object)->search);
  g_clear_pointer (&SL_TABLE_SECTION (object)->subject, g_free);
  G_OBJECT_CLASS (sl_table_section_parent_class)->dispose (object);
}

static void
sl_table_section_class_init (SlTableSectionClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_table_section_dispose;
  signals[ROW_SELECTED] = g_signal_new ("row-selected", SL_TYPE_TABLE_SECTION, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 1, SL_TYPE_REPORT_ROW);
  signals[ROW_ACTIVATED] = g_signal_new ("row-activated", SL_TYPE_TABLE_SECTION, G_SIGNAL_RUN_LAST,
                                         0, NULL, NULL, NULL, G_TYPE_NONE, 1, SL_TYPE_REPORT_ROW);
}

static void
sl_table_section_init (SlTableSection *self)
{
  self->stack = g_object_new (GTK_TYPE_STACK, "vhomogeneous", FALSE, NULL);
  self->rows = sl_table_view_new (FALSE);
  self->forward =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Occurrences"), "sensitive", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (sl_table_view_get_caption (self->rows)), "dim-label");
  sl_table_view_add_end (self->rows, self->forward);
  g_signal_connect_swapped (self->forward, "clicked", G_CALLBACK (open_selected), self);
  g_signal_connect_swapped (self->rows, "row-selected", G_CALLBACK (on_row_selected), self);
  g_signal_connect_swapped (self->rows, "row-activated", G_CALLBACK (on_row_activated), self);
  gtk_stack_add_child (self->stack, GTK_WIDGET (self->rows));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
}

SlTableSection *
sl_table_section_new (void)
{
  return g_object_new (SL_TYPE_TABLE_SECTION, NULL);
}

void
sl_table_section_show (SlTableSection *self, const SlReport *report, SlReportTable *table)
{
  const SlTableKind *kind = sl_report_table_get_kind (table);
  const char *advice = kind->advice != NULL ? _ (kind->advice) : "";
  g_autofree char *caption =
      report->summary != NULL ? g_strjoin (" ", report->summary, advice, NULL) : g_strdup (advice);

  go_back (self);
  g_free (self->subject);
  self->subject = g_strdup (report->title);
  gtk_label_set_text (sl_table_view_get_caption (self->rows), caption);
  gtk_widget_set_visible (self->forward, kind->open != NULL);
  sl_table_view_set_summary (self->rows, report->summary);
  sl_table_view_set_table (self->rows, table, self->subject);
}

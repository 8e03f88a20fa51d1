#include "app/dialogs/sl-import-result.h"

#include <glib/gi18n.h>

#include "app/dialogs/sl-chart-thumbnail.h"
#include "app/view/sl-describe.h"

#include "base/sl-error.h"
#include "base/sl-strings.h"

#define MAX_COLUMNS_SHOWN 40

struct _SlImportResult
{
  AdwBin parent_instance;

  GtkStack *stack;
  AdwStatusPage *error_page;
  GtkLabel *summary;
  GtkLabel *extent;
  SlChartThumbnail *thumbnail;
  GtkGrid *entries;
  GtkGrid *columns;
  GtkWidget *columns_box;
  GtkWidget *problems_box;
  GtkLabel *problems;
};

G_DEFINE_FINAL_TYPE (SlImportResult, sl_import_result, ADW_TYPE_BIN)

static void
clear_grid (GtkGrid *grid)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (grid))) != NULL;)
    gtk_grid_remove (grid, child);
}

/* Cells wrap, so that none is cut off. */
static GtkWidget *
make_cell (const char *text, const char *style)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "xalign", 0.0, "yalign", 0.0, "hexpand", TRUE, "max-width-chars", 30, NULL);
  g_auto (GStrv) classes = g_strsplit (style, " ", -1);

  gtk_widget_set_css_classes (label, (const char **) classes);
  return label;
}

static void
add_cell (GtkGrid *grid, int column, int row, const char *text, const char *style)
{
  gtk_grid_attach (grid, make_cell (text, style), column, row, 1, 1);
}

static void
add_rule (GtkGrid *grid, int row, int n_columns)
{
  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_SEPARATOR, "margin-top", 3, "margin-bottom", 3, NULL), 0,
                   row, n_columns, 1);
}

static void
add_reading (GtkGrid *grid, int row, const char *title, const char *written, const char *understood)
{
  add_cell (grid, 0, row, title, "caption dim-label");
  add_cell (grid, 1, row, written != NULL ? written : "", "caption numeric");
  add_cell (grid, 2, row, understood, "caption numeric accent");
}

static void
show_entries (SlImportResult *self, const GArray *entries)
{
  static const char *const amounts[] = {
    [SL_ROLE_END] = N_ ("End"), [SL_ROLE_DURATION] = N_ ("Duration"), [SL_ROLE_VALUE] = N_ ("Value")
  };
  gboolean has_cells =
      entries->len > 0 && g_array_index (entries, SlPreviewEntry, 0).written_start != NULL;

  clear_grid (self->entries);
  add_cell (self->entries, 1, 0, has_cells ? _ ("In the file") : "", "caption dim-label");
  add_cell (self->entries, 2, 0, _ ("Understood as"), "caption dim-label");
  for (int i = 0, row = 1; i < (int) entries->len; i++, row += 4)
    {
      const SlPreviewEntry *entry = &g_array_index (entries, SlPreviewEntry, i);
      g_autofree char *title = g_str_equal (entry->lane, entry->name)
                                   ? g_strdup (entry->name)
                                   : g_strdup_printf ("%s  ·  %s", entry->name, entry->lane);

      add_rule (self->entries, row, 3);
      gtk_grid_attach (self->entries, make_cell (title, "caption-heading"), 0, row + 1, 3, 1);
      add_reading (self->entries, row + 2, _ ("Start"), entry->written_start, entry->start);
      add_reading (self->entries, row + 3, _ (amounts[entry->role]), entry->written_amount,
                   entry->amount);
    }
}

static void
show_columns (SlImportResult *self, const SlPreview *preview)
{
  clear_grid (self->columns);
  for (int i = 0; i < (int) MIN (preview->column_names->len, MAX_COLUMNS_SHOWN); i++)
    {
      if (i > 0)
        add_rule (self->columns, 2 * i - 1, 2);
      add_cell (self->columns, 0, 2 * i, preview->column_names->pdata[i], "caption-heading");
      add_cell (self->columns, 1, 2 * i, preview->column_cells->pdata[i], "caption monospace");
    }
  gtk_widget_set_visible (self->columns_box, preview->column_names->len > 0);
}

static void
show_error (SlImportResult *self, const SlPreview *preview)
{
  const GError *error = preview->error;
  gboolean is_ambiguous = g_error_matches (error, SL_ERROR, SL_ERROR_AMBIGUOUS);
  g_autofree char *markup = sl_error_dup_markup (error);

  adw_status_page_set_icon_name (self->error_page, is_ambiguous ? "dialog-question-symbolic"
                                                                : "dialog-warning-symbolic");
  adw_status_page_set_title (self->error_page, is_ambiguous ? _ ("A Choice Is Needed")
                                                            : _ ("Cannot Read It This Way"));
  adw_status_page_set_description (self->error_page, markup);
  show_columns (self, preview);
  gtk_stack_set_visible_child_name (self->stack, "error");
}

static void
append_place (GString *markup, const SlPlace *place)
{
  g_autofree char *number = sl_format_count (place->line);
  g_autofree char *text = place->excerpt != NULL
                              ? g_strdup_printf (_ ("Line %s: %s"), number, place->excerpt)
                              : g_strdup_printf (_ ("Line %s"), number);
  g_autofree char *escaped = g_markup_escape_text (text, -1);

  if (place->line > 0)
    g_string_append_printf (markup, "\n<span alpha='65%%' size='smaller'>%s</span>", escaped);
}

static void
append_problem (GString *markup, const SlProblem *problem)
{
  g_autofree char *count = sl_format_count (problem->count);
  g_autofree char *heading = g_markup_printf_escaped ("<b>%s ×</b> %s", count, problem->message);

  g_string_append (g_string_append (markup, markup->len > 0 ? "\n" : ""), heading);
  for (guint i = 0; i < problem->n_places; i++)
    append_place (markup, &problem->places[i]);
}

static void
show_problems (SlImportResult *self, const SlProblems *problems)
{
  g_autoptr (GString) markup = g_string_new (NULL);

  for (guint i = 0; i < sl_problems_get_length (problems); i++)
    append_problem (markup, sl_problems_get (problems, i));
  gtk_label_set_markup (self->problems, markup->str);
  gtk_widget_set_visible (self->problems_box, markup->len > 0);
}

static void
show_trace (SlImportResult *self, const SlPreview *preview, SlChart *chart)
{
  g_autofree char *summary = sl_describe_trace (preview->trace);
  g_autofree char *limit = sl_format_count (SL_PREVIEW_MAX_ROWS);
  g_autofree char *extent = g_strdup_printf (
      ngettext ("in the first %s row", "in the first %s rows", SL_PREVIEW_MAX_ROWS), limit);

  gtk_label_set_text (self->summary, summary);
  gtk_label_set_text (self->extent, extent);
  gtk_widget_set_visible (GTK_WIDGET (self->extent), preview->is_partial);
  sl_chart_thumbnail_set_chart (self->thumbnail, chart);
  show_entries (self, preview->entries);
  show_problems (self, sl_trace_get_problems (preview->trace));
  gtk_stack_set_visible_child_name (self->stack, "trace");
}

void
sl_import_result_show (SlImportResult *self, const SlPreview *preview, SlChart *chart)
{
  if (preview->error != NULL)
    show_error (self, preview);
  else
    show_trace (self, preview, chart);
}

static void
sl_import_result_class_init (SlImportResultClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (SL_TYPE_CHART_THUMBNAIL);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/spanlane/Spanlane/dialogs/sl-import-result.ui");
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, stack);
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, error_page);
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, summary);
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, extent);
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, thumbnail);
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, entries);
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, columns);
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, columns_box);
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, problems_box);
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, problems);
}

static void
sl_import_result_init (SlImportResult *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

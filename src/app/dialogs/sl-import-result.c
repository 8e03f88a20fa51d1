#include "app/dialogs/sl-import-result.h"

#include <glib/gi18n.h>

#include "app/dialogs/sl-chart-thumbnail.h"
#include "app/view/sl-describe.h"
#include "app/widgets/sl-table.h"
#include "base/sl-error.h"
#include "base/sl-strings.h"

struct _SlImportResult
{
  AdwBin parent_instance;

  GtkStack *stack;
  AdwStatusPage *error_page;
  GtkLabel *summary;
  GtkLabel *extent;
  SlChartThumbnail *thumbnail;
  GtkFrame *entries_frame;
  GtkWidget *problems_box;
  GtkLabel *problems;

  SlTable *entries;
  SlPreview *preview;
};

G_DEFINE_FINAL_TYPE (SlImportResult, sl_import_result, ADW_TYPE_BIN)

static char *
dup_cell (gpointer owner, GtkListItem *list_item, guint column)
{
  guint row = gtk_list_item_get_position (list_item);
  const SlPreviewEntry *entry =
      &g_array_index (SL_IMPORT_RESULT (owner)->preview->entries, SlPreviewEntry, row);
  const char *const cells[] = { entry->lane, entry->name, entry->start, entry->amount };

  return g_strdup (cells[column]);
}

static void
show_error (SlImportResult *self, const GError *error)
{
  gboolean is_ambiguous = g_error_matches (error, SL_ERROR, SL_ERROR_AMBIGUOUS);
  g_autofree char *markup = sl_error_dup_markup (error);

  adw_status_page_set_icon_name (self->error_page, is_ambiguous ? "dialog-question-symbolic"
                                                                : "dialog-warning-symbolic");
  adw_status_page_set_title (self->error_page, is_ambiguous ? _ ("A Choice Is Needed")
                                                            : _ ("Cannot Read It This Way"));
  adw_status_page_set_description (self->error_page, markup);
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
show_trace (SlImportResult *self, SlChart *chart)
{
  const SlPreview *preview = self->preview;
  g_autofree char *summary = sl_describe_trace (preview->trace);
  g_autofree char *limit = sl_format_count (SL_PREVIEW_MAX_ROWS);
  g_autofree char *extent = g_strdup_printf (
      ngettext ("in the first %s row", "in the first %s rows", SL_PREVIEW_MAX_ROWS), limit);

  gtk_label_set_text (self->summary, summary);
  gtk_label_set_text (self->extent, preview->is_partial ? extent : "");
  sl_chart_thumbnail_set_chart (self->thumbnail, chart);
  sl_table_reset (self->entries, preview->entries->len);
  show_problems (self, sl_trace_get_problems (preview->trace));
  gtk_stack_set_visible_child_name (self->stack, "trace");
}

void
sl_import_result_show (SlImportResult *self, SlPreview *preview, SlChart *chart)
{
  sl_table_reset (self->entries, 0);
  g_clear_pointer (&self->preview, sl_preview_free);
  self->preview = preview;
  if (preview->error != NULL)
    show_error (self, preview->error);
  else
    show_trace (self, chart);
}

static void
sl_import_result_dispose (GObject *object)
{
  SlImportResult *self = SL_IMPORT_RESULT (object);

  if (self->preview != NULL)
    sl_table_reset (self->entries, 0);
  g_clear_pointer (&self->preview, sl_preview_free);
  G_OBJECT_CLASS (sl_import_result_parent_class)->dispose (object);
}

static void
sl_import_result_class_init (SlImportResultClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sl_import_result_dispose;
  g_type_ensure (SL_TYPE_CHART_THUMBNAIL);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/spanlane/Spanlane/dialogs/sl-import-result.ui");
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, stack);
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, error_page);
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, summary);
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, extent);
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, thumbnail);
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, entries_frame);
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, problems_box);
  gtk_widget_class_bind_template_child (widget_class, SlImportResult, problems);
}

static void
sl_import_result_init (SlImportResult *self)
{
  static const SlTableColumn columns[] = {
    { N_ ("Lane"), SL_COLUMN_MAIN, 60 },
    { N_ ("Name"), SL_COLUMN_MAIN, 60 },
    { N_ ("Start"), SL_COLUMN_FIGURE, 185 },
    { N_ ("Duration or Value"), SL_COLUMN_FIGURE, 120 },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->entries = sl_table_new (_ ("The first rows, as understood"), columns,
                                G_N_ELEMENTS (columns), dup_cell, self);
  gtk_frame_set_child (self->entries_frame, GTK_WIDGET (self->entries));
}

#include "app/analysis/sl-build-sections.h"

#include "analysis/sl-advice.h"
#include "analysis/sl-figures.h"
#include "app/analysis/sl-subject-section.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

static void
add_line (GtkBox *tile, const char *text, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class (label, style);
  gtk_box_append (tile, label);
}

static GtkWidget *
make_tile (const SlBuildSource *source, const char *title, SlTimeSum time)
{
  SlTimeSum whole = sl_build_get_sums (source->build)->compile;
  g_autofree char *amount = sl_time_format (source->axis, time);
  g_autofree char *share = sl_format_share (time, whole);
  GtkBox *tile = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 3));
  GtkWidget *bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "fraction",
                                 whole > 0 ? MIN ((double) time / (double) whole, 1) : 0, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (tile), "card");
  gtk_widget_add_css_class (GTK_WIDGET (tile), "tile");
  sl_widget_set_name (bar, title);
  add_line (tile, title, "dim-label");
  add_line (tile, amount, "title-3");
  gtk_box_append (tile, bar);
  add_line (tile, share, "caption");
  return GTK_WIDGET (tile);
}

static GtkWidget *
make_tiles (const SlBuildSource *source)
{
  const SlCompile *sums = sl_build_get_sums (source->build);
  GtkBox *tiles = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 9, "margin-start", 9,
                                "margin-end", 9, "margin-top", 9, "margin-bottom", 9, NULL);

  gtk_box_append (tiles, make_tile (source, _ ("Compile time"), sums->compile));
  gtk_box_append (tiles, make_tile (source, _ ("Frontend"), sums->frontend));
  gtk_box_append (tiles, make_tile (source, _ ("Backend"), sums->backend));
  gtk_box_append (tiles, make_tile (source, _ ("In headers"), sums->headers));
  gtk_box_append (tiles, make_tile (source, _ ("In templates"), sums->templates));
  return GTK_WIDGET (tiles);
}

static char *
dup_counts (SlBuild *build)
{
  const SlCompile *sums = sl_build_get_sums (build);
  guint n_files = sl_build_get_compiles (build)->len;
  g_autofree char *files = sl_format_count (n_files);
  g_autofree char *size = g_format_size (sums->size);
  g_autofree char *events = sl_format_count (sums->events);
  g_autofree char *templates = sl_format_count (sums->template_count);
  g_autofree char *format =
      g_strjoin (" · ", ngettext ("%s time trace", "%s time traces", n_files), "%s",
                 ngettext ("%s event", "%s events", sums->events),
                 ngettext ("%s instantiation", "%s instantiations", sums->template_count), NULL);

  return g_strdup_printf (format, files, size, events, templates);
}

static SlValue
get_file_value (gpointer context, gconstpointer row, guint column)
{
  const SlCompile *file = row;
  const SlTimeSum times[] = { file->compile, file->frontend, file->backend, file->headers,
                              file->templates };

  return column < G_N_ELEMENTS (times)
             ? sl_value_time (((SlBuildSource *) context)->axis, times[column])
             : sl_value_text (file->name);
}

static void
open_file (gpointer source, gconstpointer row)
{
  sl_build_source_show (source, ((const SlCompile *) row)->file, NULL);
}

static GtkWidget *
make_files (SlBuildSource *source)
{
  static const SlTableColumn columns[] = {
    /* Translators: a column: the time that compiling a file took. */
    { N_ ("Compile"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Frontend"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Backend"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Headers"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Templates"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("File"), SL_COLUMN_PATH, SL_NAME_WIDTH },
  };
  static const SlDataTableType type = {
    N_ ("Slowest files"), columns, G_N_ELEMENTS (columns), 0, get_file_value, NULL, open_file
  };

  return sl_advised_new (_ (SL_ADVICE_FILES),
                         sl_data_table_new (&type, sl_build_get_compiles (source->build),
                                            sl_build_source_ref (source),
                                            (GDestroyNotify) sl_build_source_unref),
                         NULL);
}

static void
put_summary (SlSections *sections, SlBuildSource *source)
{
  g_autofree char *counts = dup_counts (source->build);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_box_append (GTK_BOX (content), make_tiles (source));
  if (source->folder != NULL)
    gtk_box_append (GTK_BOX (content), make_files (source));
  else
    content = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", content, "vexpand", TRUE,
                            "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  sl_sections_put_advised (sections, "summary", _ ("Summary"), counts, content);
}

static void
put_subject (SlSections *sections, SlBuildSource *source, SlSubject subject)
{
  sl_sections_put (sections, sl_subject_get_list_id (subject), sl_subject_get_title (subject),
                   sl_subject_section_new (source, subject));
}

void
sl_build_sections_put (SlSections *sections, SlBuildSource *source)
{
  put_summary (sections, source);
  put_subject (sections, source, SL_SUBJECT_HEADER);
  put_subject (sections, source, SL_SUBJECT_TEMPLATE_FAMILY);
  put_subject (sections, source, SL_SUBJECT_TEMPLATE);
  sl_sections_put_advised (
      sections, "instantiations", _ ("Instantiations"),
      _ ("The slowest single ones. Each leads to its place in the timeline."),
      sl_occurrence_table_new (source, sl_build_get_slowest_instantiations (source->build)));
  put_subject (sections, source, SL_SUBJECT_FUNCTION);
  put_subject (sections, source, SL_SUBJECT_FUNCTION_FAMILY);
  put_subject (sections, source, SL_SUBJECT_EVENT);
}

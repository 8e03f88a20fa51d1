#include "app/analysis/sl-subject-section.h"

#include <glib/gi18n.h>

#include "analysis/sl-figures.h"
#include "app/analysis/sl-sections.h"
#include "app/sl-task.h"
#include "app/widgets/sl-job-bar.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

#define MAX_TITLE 200

struct _SlSubjectSection
{
  AdwBin parent_instance;

  SlBuildSource *source;
  SlSubject subject;
  const SlBuildRow *selected;
  SlJob *search;

  GtkStack *stack;
  GtkWidget *rows;
  GtkWidget *forward;
  GtkWidget *back;
  GtkWidget *title;
  GtkLabel *extent;
  GtkLabel *chains;
  SlJobBar *progress;
  AdwBin *occurrences;
};

typedef struct
{
  SlBuildSource *source;
  SlSubject subject;
  const SlBuildRow *row;
  GArray *found;
} Search;

G_DEFINE_FINAL_TYPE (SlSubjectSection, sl_subject_section, ADW_TYPE_BIN)

static SlValue
get_occurrence_value (gpointer context, gconstpointer row, guint column)
{
  const SlBuildSource *source = context;
  const SlOccurrence *one = row;

  if (column < 2)
    return sl_value_time (source->axis,
                          column == 0 ? one->range.end - one->range.start : one->self);
  return sl_value_text (column == 2 ? one->name
                                    : sl_build_get_file_name (source->build, one->file));
}

static void
show_occurrence (gpointer source, gconstpointer row)
{
  sl_build_source_show (source, ((const SlOccurrence *) row)->file, row);
}

GtkWidget *
sl_occurrence_table_new (SlBuildSource *source, const GArray *occurrences)
{
  static const SlTableColumn columns[] = {
    { N_ ("Duration"), SL_COLUMN_FIGURE, SL_WIDE_FIGURE_WIDTH },
    { N_ ("Self"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Name"), SL_COLUMN_PATH, SL_NAME_WIDTH },
    { N_ ("File"), SL_COLUMN_PATH, SL_NAME_WIDTH },
  };
  static const SlDataTableType in_folder = {
    N_ ("Occurrences"), columns, 4, 0, get_occurrence_value, NULL, show_occurrence
  };
  static const SlDataTableType in_view = {
    N_ ("Occurrences"), columns, 3, 0, get_occurrence_value, show_occurrence, show_occurrence
  };

  return sl_data_table_new (source->folder != NULL ? &in_folder : &in_view, occurrences,
                            sl_build_source_ref (source), (GDestroyNotify) sl_build_source_unref);
}

static void
run_search (gpointer data, SlJob *job, GError **error)
{
  Search *search = data;

  search->found = sl_build_source_find (search->source, search->subject, search->row, job);
}

static void
search_free (gpointer data)
{
  Search *search = data;

  g_clear_pointer (&search->found, g_array_unref);
  sl_build_source_unref (search->source);
  g_free (search);
}

static void
go_back (SlSubjectSection *self)
{
  sl_task_abandon (&self->search);
  gtk_stack_set_visible_child (self->stack, self->rows);
}

static void
show_found (gpointer owner, gpointer data, const GError *error)
{
  SlSubjectSection *self = owner;
  const Search *search = data;
  g_autofree char *shown = NULL;
  g_autofree char *all = NULL;
  g_autofree char *extent = NULL;

  if (search->found == NULL)
    {
      go_back (self);
      return;
    }
  shown = sl_format_count (search->found->len);
  all = sl_format_count (search->row->cost.count);
  if (search->found->len < search->row->cost.count)
    extent = g_strdup_printf (
        ngettext ("%s of %s occurrence", "%s of %s occurrences", search->row->cost.count), shown,
        all);
  else
    extent =
        g_strdup_printf (ngettext ("%s occurrence", "%s occurrences", search->found->len), shown);
  gtk_label_set_text (self->extent, extent);
  adw_bin_set_child (self->occurrences, sl_occurrence_table_new (self->source, search->found));
}

static void
show_chains (SlSubjectSection *self)
{
  const GPtrArray *chains = sl_build_get_chains (self->source->build, self->selected);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < chains->len; i++)
    {
      const SlChain *chain = chains->pdata[i];
      g_autofree char *count = sl_format_count (chain->count);
      g_autofree char *path = sl_chain_describe (chain);
      g_autofree char *line = sl_printable (path, -1);

      g_string_append_printf (text, "%s%s× %s", i > 0 ? "\n" : "", count, line);
    }
  gtk_label_set_text (self->chains, text->str);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->chains), text->str);
}

static void
go_forward (SlSubjectSection *self)
{
  static const SlTaskType type = { run_search, show_found, search_free };
  g_autofree char *title = sl_shorten (self->selected->name, MAX_TITLE);
  Search *search = g_new (Search, 1);

  *search = (Search){ sl_build_source_ref (self->source), self->subject, self->selected, NULL };
  gtk_label_set_text (GTK_LABEL (self->title), title);
  gtk_label_set_text (self->extent, "");
  if (self->subject == SL_SUBJECT_HEADER)
    show_chains (self);
  adw_bin_set_child (self->occurrences, NULL);
  gtk_stack_set_visible_child_name (self->stack, "occurrences");
  gtk_widget_grab_focus (self->back);
  sl_task_start (&self->search, self, &type, search);
  sl_job_bar_follow (self->progress, &self->search, _ ("Searching…"));
}

/* A table that is being sorted may outlast its section. */
typedef struct
{
  SlSubjectSection *section;
  SlBuildSource *source;
} RowContext;

static void
row_context_free (gpointer context)
{
  sl_build_source_unref (((RowContext *) context)->source);
  g_free (context);
}

static SlValue
get_row_value (gpointer context, gconstpointer data, guint column)
{
  const SlBuildRow *row = data;
  SlAxis axis = ((RowContext *) context)->source->axis;

  switch (column)
    {
    case 0:
      return sl_value_time (axis, row->cost.total);
    case 1:
      return sl_value_time (axis, row->cost.self);
    case 2:
      return sl_value_count (row->cost.count);
    case 3:
      return sl_value_time (axis, sl_mean (axis, row->cost.total, row->cost.count));
    default:
      return sl_value_text (row->name);
    }
}

static void
select_row (gpointer context, gconstpointer row)
{
  SlSubjectSection *self = ((RowContext *) context)->section;

  self->selected = row;
  gtk_widget_set_sensitive (self->forward, TRUE);
}

static void
activate_row (gpointer context, gconstpointer row)
{
  select_row (context, row);
  go_forward (((RowContext *) context)->section);
}

static GtkWidget *
make_rows (SlSubjectSection *self)
{
  static const SlTableColumn columns[] = {
    { N_ ("Total"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Self"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Count"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Mean"), SL_COLUMN_FIGURE, SL_FIGURE_WIDTH },
    { N_ ("Name"), SL_COLUMN_PATH, SL_NAME_WIDTH },
  };
  static const SlDataTableType type = {
    N_ ("Build costs"), columns, G_N_ELEMENTS (columns), 0, get_row_value, select_row, activate_row
  };
  RowContext context = { self, sl_build_source_ref (self->source) };
  GtkWidget *table =
      sl_data_table_new (&type, sl_build_get_rows (self->source->build, self->subject),
                         g_memdup2 (&context, sizeof context), row_context_free);
  GtkBox *bar;
  GtkWidget *page = sl_advised_new (sl_subject_get_advice (self->subject), table, &bar);

  self->forward = gtk_button_new_with_label (_ ("Occurrences"));
  gtk_widget_set_sensitive (self->forward, FALSE);
  g_signal_connect_swapped (self->forward, "clicked", G_CALLBACK (go_forward), self);
  gtk_box_append (bar, self->forward);
  return page;
}

static GtkWidget *
make_occurrences_bar (SlSubjectSection *self)
{
  GtkWidget *bar = sl_pane_bar_new ();

  self->back = gtk_button_new_from_icon_name ("go-previous-symbolic");
  self->title = sl_heading_new ("");
  self->extent = g_object_new (GTK_TYPE_LABEL, "margin-end", 6, NULL);
  gtk_label_set_ellipsize (GTK_LABEL (self->title), PANGO_ELLIPSIZE_MIDDLE);
  gtk_widget_add_css_class (GTK_WIDGET (self->extent), "dim-label");
  sl_widget_set_tip (self->back, _ ("Back"));
  g_signal_connect_swapped (self->back, "clicked", G_CALLBACK (go_back), self);
  gtk_box_append (GTK_BOX (bar), self->back);
  gtk_box_append (GTK_BOX (bar), self->title);
  gtk_box_append (GTK_BOX (bar), GTK_WIDGET (self->extent));
  return bar;
}

static GtkWidget *
make_occurrences (SlSubjectSection *self)
{
  GtkBox *page = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  self->chains = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                               "margin-start", 12, "margin-end", 12, "margin-bottom", 6, "visible",
                               self->subject == SL_SUBJECT_HEADER, NULL);
  self->progress = g_object_new (SL_TYPE_JOB_BAR, NULL);
  self->occurrences = g_object_new (ADW_TYPE_BIN, "vexpand", TRUE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->progress), "strip");
  gtk_box_append (page, make_occurrences_bar (self));
  gtk_box_append (page, GTK_WIDGET (self->chains));
  gtk_box_append (page, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  gtk_box_append (page, GTK_WIDGET (self->progress));
  gtk_box_append (page, GTK_WIDGET (self->occurrences));
  return GTK_WIDGET (page);
}

static void
sl_subject_section_dispose (GObject *object)
{
  sl_task_abandon (&SL_SUBJECT_SECTION (object)->search);
  G_OBJECT_CLASS (sl_subject_section_parent_class)->dispose (object);
}

static void
sl_subject_section_finalize (GObject *object)
{
  sl_build_source_unref (SL_SUBJECT_SECTION (object)->source);
  G_OBJECT_CLASS (sl_subject_section_parent_class)->finalize (object);
}

static void
sl_subject_section_class_init (SlSubjectSectionClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_subject_section_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_subject_section_finalize;
}

static void
sl_subject_section_init (SlSubjectSection *self)
{
  self->stack = g_object_new (GTK_TYPE_STACK, "vhomogeneous", FALSE, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
}

GtkWidget *
sl_subject_section_new (SlBuildSource *source, SlSubject subject)
{
  SlSubjectSection *self = g_object_new (SL_TYPE_SUBJECT_SECTION, NULL);

  self->source = sl_build_source_ref (source);
  self->subject = subject;
  self->rows = make_rows (self);
  gtk_stack_add_child (self->stack, self->rows);
  gtk_stack_add_named (self->stack, make_occurrences (self), "occurrences");
  return GTK_WIDGET (self);
}

#include "app/dialogs/sl-merge-dialog.h"

#include <glib/gi18n.h>

#include "app/dialogs/sl-merge-task.h"
#include "app/dialogs/sl-metric-list.h"
#include "app/dialogs/sl-ranges-view.h"
#include "app/widgets/sl-entries.h"
#include "app/widgets/sl-files.h"
#include "app/widgets/sl-job-bar.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-decimal.h"
#include "base/sl-error.h"
#include "base/sl-strings.h"

struct _SlMergeDialog
{
  AdwWindow parent_instance;

  GtkWidget *add_button;
  GtkStack *stack;
  AdwStatusPage *status;
  GtkWidget *decimal_buttons;
  GtkDropDown *other_encoding; /* the same choice, for a file that could not be read */
  AdwComboRow *encoding;
  SlJobBar *job_bar;
  AdwActionRow *file_row;
  AdwActionRow *stated_row;
  GtkCheckButton *use_stated;
  GtkCheckButton *use_starts;
  GtkCheckButton *use_typed;
  GtkEditable *offset;
  GtkEditable *nudge;
  SlRangesView *ranges;
  GtkLabel *verdict;
  SlMetricList *metrics;

  SlTraceTab *tab;
  GFile *file;
  char decimal_mark;
  SlJob *job;
  SlReadings *readings;
  gboolean is_filling;
};

G_DEFINE_FINAL_TYPE (SlMergeDialog, sl_merge_dialog, ADW_TYPE_WINDOW)

static char *
spell_offset (SlTimeSum ticks)
{
  GString *text = g_string_new (NULL);

  sl_decimal_write (text, ticks, sl_unit_get_scale (SL_UNIT_US));
  return g_string_free (text, FALSE);
}

static gboolean
place_counters (SlMergeDialog *self, SlMergePlan *plan)
{
  SlTrace *trace = sl_trace_tab_get_trace (self->tab);
  g_autofree char *typed = sl_entry_dup_quantity (self->offset);
  gint64 offset;

  if (gtk_check_button_get_active (self->use_stated))
    return sl_merge_plan_from_trace (plan, trace);
  if (gtk_check_button_get_active (self->use_starts))
    *plan = sl_merge_plan_aligned (trace, self->readings);
  else if (sl_merge_parse_offset (typed, &offset))
    *plan = sl_merge_plan_with_offset (trace, offset);
  else
    return FALSE;
  return TRUE;
}

static gboolean
read_nudge (SlMergeDialog *self, gint64 *ticks)
{
  g_autofree char *typed = sl_entry_dup_quantity (self->nudge);

  *ticks = 0;
  return *typed == '\0' || sl_merge_parse_nudge (typed, ticks);
}

static gboolean
make_plan (SlMergeDialog *self, SlMergePlan *plan)
{
  gint64 nudge;

  if (!place_counters (self, plan) || !read_nudge (self, &nudge))
    return FALSE;
  plan->filter.offset -= nudge;
  return TRUE;
}

static void
on_metrics_changed (SlMergeDialog *self)
{
  SlMergePlan plan;

  gtk_widget_set_sensitive (self->add_button, make_plan (self, &plan) &&
                                                  sl_metric_list_count_wanted (self->metrics) > 0);
}

static void
show_ranges (SlMergeDialog *self, const SlReadingsFilter *filter)
{
  SlRange raw = sl_readings_get_range (self->readings);
  const SlLabelledRange ranges[] = {
    { _ ("Trace"), filter->window.start, filter->window.end },
    { _ ("Counters"), raw.start - filter->offset, raw.end - filter->offset },
  };

  sl_ranges_view_set_ranges (self->ranges, SL_AXIS_TIME, ranges, G_N_ELEMENTS (ranges));
}

static void
show_verdict (SlMergeDialog *self, const char *text, gboolean is_bad)
{
  gtk_label_set_text (self->verdict, text);
  (is_bad ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self->verdict),
                                                                     "error");
}

static void
show_plan (SlMergeDialog *self, const SlMergePlan *plan)
{
  guint64 n_inside = sl_metric_list_apply (self->metrics, &plan->filter);
  g_autofree char *inside = sl_format_count (n_inside);
  g_autofree char *all = sl_format_count (sl_readings_get_count (self->readings));
  g_autofree char *text =
      g_strdup_printf (ngettext ("%s of %s samples falls inside the trace",
                                 "%s of %s samples fall inside the trace", n_inside),
                       inside, all);

  show_ranges (self, &plan->filter);
  show_verdict (self, text, n_inside == 0);
}

/* The offset in force is a good start for typing another. */
static void
show_offset (SlMergeDialog *self, const SlMergePlan *plan)
{
  g_autofree char *offset = spell_offset (plan->filter.offset);

  self->is_filling = TRUE;
  if (!gtk_check_button_get_active (self->use_typed))
    gtk_editable_set_text (self->offset, offset);
  self->is_filling = FALSE;
}

static void
refresh (SlMergeDialog *self)
{
  SlMergePlan plan;
  gboolean is_placed;
  gint64 nudge;

  if (self->readings == NULL)
    return;
  (read_nudge (self, &nudge) ? gtk_widget_remove_css_class
                             : gtk_widget_add_css_class) (GTK_WIDGET (self->nudge), "error");
  if ((is_placed = place_counters (self, &plan)))
    show_offset (self, &plan);
  if (make_plan (self, &plan))
    show_plan (self, &plan);
  else
    show_verdict (self,
                  is_placed ? _ ("The nudge needs a number and a unit, such as +20ms or -1.5s")
                            : _ ("The offset must be a number of microseconds"),
                  TRUE);
  on_metrics_changed (self);
}

static void
on_way_toggled (SlMergeDialog *self, GtkCheckButton *button)
{
  if (gtk_check_button_get_active (button))
    refresh (self);
}

static void
on_offset_typed (SlMergeDialog *self)
{
  if (self->is_filling)
    return;
  if (gtk_check_button_get_active (self->use_typed))
    refresh (self);
  else
    gtk_check_button_set_active (self->use_typed, TRUE);
}

static void
follow_trace (SlMergeDialog *self)
{
  SlMergePlan plan;
  gboolean is_stated = sl_merge_plan_from_trace (&plan, sl_trace_tab_get_trace (self->tab));
  g_autofree char *offset = is_stated ? spell_offset (plan.filter.offset) : NULL;
  g_autofree char *text = NULL;

  if (is_stated)
    text = g_strdup_printf (plan.rival != NULL ? _ ("%s µs, the first of several") : _ ("%s µs"),
                            offset);
  adw_action_row_set_subtitle (
      self->stated_row, is_stated ? text : _ ("It states none; Chrome writes one only on Android"));
  gtk_widget_set_sensitive (GTK_WIDGET (self->use_stated), is_stated);
  if (!is_stated && gtk_check_button_get_active (self->use_stated))
    gtk_check_button_set_active (self->use_starts, TRUE);
  refresh (self);
}

typedef struct
{
  GFile *file;
  SlReadOptions options;
  SlReadings *readings;
} Reading;

static void
read_csv (gpointer data, SlJob *job, GError **error)
{
  Reading *reading = data;
  g_autofree char *name = sl_file_dup_title (reading->file);

  reading->readings = sl_readings_open (reading->file, name, &reading->options, job, error);
}

static void
show_error (SlMergeDialog *self, const GError *error)
{
  g_autofree char *markup = sl_error_dup_markup (error);

  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_object_set (self->status, "icon-name", "dialog-warning-symbolic", "title",
                  _ ("Cannot Read This File"), "description", markup, NULL);
  gtk_widget_set_visible (self->decimal_buttons,
                          g_error_matches (error, SL_ERROR, SL_ERROR_AMBIGUOUS));
  gtk_widget_set_visible (GTK_WIDGET (self->other_encoding),
                          error->domain == SL_ERROR && error->code != SL_ERROR_AMBIGUOUS);
  gtk_stack_set_visible_child_name (self->stack, "status");
}

static void
show_file (SlMergeDialog *self)
{
  const SlProblems *problems = sl_readings_get_problems (self->readings);
  g_autofree char *first = sl_problems_get_length (problems) > 0
                               ? sl_problem_to_string (sl_problems_get (problems, 0))
                               : g_strdup ("");

  g_object_set (self->file_row, "title", sl_readings_get_name (self->readings), "subtitle", first,
                NULL);
}

static void
on_read (SlMergeDialog *self, Reading *reading, const GError *error)
{
  if (error != NULL)
    {
      show_error (self, error);
      return;
    }
  self->readings = g_steal_pointer (&reading->readings);
  sl_metric_list_set_readings (self->metrics, self->readings);
  show_file (self);
  refresh (self);
  gtk_stack_set_visible_child_name (self->stack, "settings");
  gtk_widget_grab_focus (self->add_button);
}

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  g_object_unref (reading->file);
  sl_read_options_clear (&reading->options);
  g_clear_pointer (&reading->readings, sl_readings_unref);
  g_free (reading);
}

static void
start_reading (SlMergeDialog *self, GFile *file, char decimal_mark)
{
  static const SlTaskType type = { read_csv, (SlDoneFunc) on_read, reading_free };
  Reading *reading = g_new0 (Reading, 1);

  reading->file = g_object_ref (file);
  reading->options.decimal_mark = self->decimal_mark = decimal_mark;
  reading->options.encoding =
      g_strdup (sl_encodings_get_name (adw_combo_row_get_selected (self->encoding)));
  g_set_object (&self->file, file);
  g_clear_pointer (&self->readings, sl_readings_unref);
  gtk_widget_set_sensitive (self->add_button, FALSE);
  gtk_stack_set_visible_child_name (self->stack, "reading");
  sl_task_start (&self->job, self, &type, reading);
  sl_job_bar_follow (self->job_bar, &self->job, _ ("Reading the counters…"));
}

static void
on_decimal_point (SlMergeDialog *self)
{
  start_reading (self, self->file, '.');
}

static void
on_decimal_comma (SlMergeDialog *self)
{
  start_reading (self, self->file, ',');
}

static void
on_encoding_chosen (SlMergeDialog *self)
{
  if (self->file != NULL)
    start_reading (self, self->file, self->decimal_mark);
}

static void
on_chosen (SlMergeDialog *self, GListModel *files, gpointer data)
{
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);

  start_reading (self, file, '\0');
}

static void
on_choose (SlMergeDialog *self)
{
  static const char *const patterns[] = { "*.csv", "*.CSV", "*.tsv", "*.gz", "*.zst", NULL };
  GFile *beside = self->file != NULL ? self->file : sl_trace_tab_get_file (self->tab);
  SlFileChoice choice = { _ ("Choose Snapdragon Counters"), GTK_FILE_CHOOSER_ACTION_OPEN,
                          .filter_name = _ ("Tables"), .beside = beside, .patterns = patterns };

  sl_widget_choose_files (GTK_WIDGET (self), &choice, (SlChosenFunc) on_chosen);
}

static void
on_add (SlMergeDialog *self)
{
  SlMergePlan plan;

  if (make_plan (self, &plan) && sl_merge_task_start (self->tab, self->readings, &plan,
                                                      sl_metric_list_dup_wanted (self->metrics)))
    gtk_window_destroy (GTK_WINDOW (self));
}

static void
sl_merge_dialog_dispose (GObject *object)
{
  SlMergeDialog *self = SL_MERGE_DIALOG (object);

  sl_task_abandon (&self->job);
  g_clear_pointer (&self->readings, sl_readings_unref);
  g_clear_object (&self->file);
  g_clear_object (&self->tab);
  G_OBJECT_CLASS (sl_merge_dialog_parent_class)->dispose (object);
}

static void
sl_merge_dialog_class_init (SlMergeDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sl_merge_dialog_dispose;
  g_type_ensure (SL_TYPE_JOB_BAR);
  g_type_ensure (SL_TYPE_METRIC_LIST);
  g_type_ensure (SL_TYPE_RANGES_VIEW);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/spanlane/Spanlane/dialogs/sl-merge-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, add_button);
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, stack);
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, status);
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, decimal_buttons);
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, other_encoding);
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, encoding);
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, job_bar);
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, file_row);
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, stated_row);
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, use_stated);
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, use_starts);
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, use_typed);
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, offset);
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, nudge);
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, ranges);
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, verdict);
  gtk_widget_class_bind_template_child (widget_class, SlMergeDialog, metrics);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
  gtk_widget_class_bind_template_callback (widget_class, on_choose);
  gtk_widget_class_bind_template_callback (widget_class, on_decimal_point);
  gtk_widget_class_bind_template_callback (widget_class, on_decimal_comma);
  gtk_widget_class_bind_template_callback (widget_class, on_encoding_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_way_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_offset_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_metrics_changed);
}

static void
sl_merge_dialog_init (SlMergeDialog *self)
{
  g_autoptr (GListModel) encodings = G_LIST_MODEL (sl_encodings_list ());

  gtk_widget_init_template (GTK_WIDGET (self));
  adw_combo_row_set_model (self->encoding, encodings);
  gtk_drop_down_set_model (self->other_encoding, encodings);
  g_object_bind_property (self->encoding, "selected", self->other_encoding, "selected",
                          G_BINDING_BIDIRECTIONAL);
}

SlMergeDialog *
sl_merge_dialog_present (SlTraceTab *tab, GFile *file)
{
  g_autoptr (GError) error = NULL;
  SlMergeDialog *self;

  if (!sl_merge_check_trace (sl_trace_tab_get_trace (tab), &error))
    {
      sl_widget_report (tab, _ ("Cannot Add Counters"), error);
      return NULL;
    }
  self = g_object_new (SL_TYPE_MERGE_DIALOG, "transient-for",
                       gtk_widget_get_root (GTK_WIDGET (tab)), NULL);
  self->tab = g_object_ref (tab);
  g_signal_connect_object (tab, "changed", G_CALLBACK (follow_trace), self, G_CONNECT_SWAPPED);
  follow_trace (self);
  if (file != NULL)
    start_reading (self, file, '\0');
  gtk_window_present (GTK_WINDOW (self));
  return self;
}

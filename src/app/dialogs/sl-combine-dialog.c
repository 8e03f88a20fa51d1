#include "app/dialogs/sl-combine-dialog.h"

#include <glib/gi18n.h>

#include "app/dialogs/sl-combine-task.h"
#include "app/dialogs/sl-import-dialog.h"
#include "app/dialogs/sl-ranges-view.h"
#include "app/widgets/sl-entries.h"
#include "app/widgets/sl-job-bar.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-error.h"
#include "base/sl-strings.h"

struct _SlCombineDialog
{
  AdwWindow parent_instance;

  GtkWidget *add_button;
  GtkStack *stack;
  SlJobBar *job_bar;
  AdwStatusPage *failure;
  GtkWidget *options_button;
  SlRangesView *ranges;
  GtkLabel *complaint;
  GtkWidget *clock_group;
  GtkEditable *clock;
  GtkWidget *origins_row;
  GtkCheckButton *by_origins;
  GtkCheckButton *by_starts;
  AdwPreferencesGroup *offsets_group;

  SlTraceTab *tab;
  SlJob *job;
  GPtrArray *files;
  GPtrArray *others;  /* the traces of the files that are read so far */
  GPtrArray *traces;  /* the tab's first; NULL until the others are read */
  GPtrArray *offsets; /* a GtkEntry for each of the others */
  gboolean asks_only_if_needed;
};

G_DEFINE_FINAL_TYPE (SlCombineDialog, sl_combine_dialog, ADW_TYPE_WINDOW)

static gboolean
has_axis (SlCombineDialog *self, SlAxis axis)
{
  for (guint i = 0; i < self->traces->len; i++)
    if (sl_axis_get_plain (sl_trace_get_axis (self->traces->pdata[i])) == axis)
      return TRUE;
  return FALSE;
}

static SlAxis
get_axis (SlCombineDialog *self)
{
  return has_axis (self, SL_AXIS_TIME) ? SL_AXIS_TIME : SL_AXIS_CYCLES;
}

static gboolean
needs_clock (SlCombineDialog *self)
{
  return has_axis (self, SL_AXIS_TIME) && has_axis (self, SL_AXIS_CYCLES);
}

/* 0 if there is none. */
static guint64
read_clock (SlCombineDialog *self)
{
  guint64 hz;

  sl_entry_read_clock (self->clock, &hz);
  return hz;
}

static SlAlignment
get_alignment (SlCombineDialog *self)
{
  if (gtk_check_button_get_active (self->by_origins))
    return SL_ALIGN_ORIGINS;
  return gtk_check_button_get_active (self->by_starts) ? SL_ALIGN_STARTS : SL_ALIGN_NONE;
}

static SlFootprint *
dup_footprints (SlCombineDialog *self)
{
  SlFootprint *footprints = g_new (SlFootprint, self->traces->len);

  for (guint i = 0; i < self->traces->len; i++)
    footprints[i] = sl_footprint_of_trace (self->traces->pdata[i], read_clock (self));
  sl_footprints_align (footprints, self->traces->len, get_alignment (self));
  return footprints;
}

/* Adds those that are sound. @error tells of the first that is not. */
static void
add_offsets (SlCombineDialog *self, SlFootprint *footprints, GError **error)
{
  gboolean all_sound = TRUE;

  for (guint i = 0; i < self->offsets->len; i++)
    {
      g_autofree char *text = sl_entry_dup_quantity (self->offsets->pdata[i]);
      gint64 offset = 0;
      gboolean is_sound =
          *text == '\0' || sl_time_parse (text, get_axis (self), &offset, all_sound ? error : NULL);

      sl_widget_mark_error (self->offsets->pdata[i], !is_sound);
      footprints[i + 1].shift += is_sound ? offset : 0;
      all_sound &= is_sound;
    }
}

static void
show_ranges (SlCombineDialog *self, const SlFootprint *footprints)
{
  g_autofree SlLabelledRange *ranges = g_new (SlLabelledRange, self->traces->len);

  for (guint i = 0; i < self->traces->len; i++)
    {
      const SlPart *part = sl_trace_get_parts (self->traces->pdata[i])->pdata[0];

      ranges[i] = (SlLabelledRange){ i == 0 ? _ ("This trace") : part->document->name,
                                     footprints[i].extent.start + footprints[i].shift,
                                     footprints[i].extent.end + footprints[i].shift };
    }
  sl_ranges_view_set_ranges (self->ranges, get_axis (self), ranges, self->traces->len);
}

static void
update (SlCombineDialog *self)
{
  g_autofree SlFootprint *footprints = NULL;
  g_autoptr (GError) error = NULL;
  const char *complaint = NULL;
  gboolean lacks_clock;

  if (self->traces == NULL)
    return;
  footprints = dup_footprints (self);
  add_offsets (self, footprints, &error);
  show_ranges (self, footprints);
  lacks_clock = needs_clock (self) && read_clock (self) == 0;
  if (lacks_clock)
    complaint = _ ("Cycles and time can share an axis only with a clock rate, such as 1.8 GHz.");
  else if (error != NULL)
    complaint = error->message;
  gtk_label_set_text (self->complaint, complaint != NULL ? complaint : "");
  gtk_widget_set_visible (GTK_WIDGET (self->complaint), complaint != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->ranges), !lacks_clock);
  gtk_widget_set_sensitive (self->add_button, complaint == NULL);
}

static void
on_add (SlCombineDialog *self)
{
  SlFootprint *footprints = dup_footprints (self);

  add_offsets (self, footprints, NULL);
  if (sl_combine_task_start (self->tab, self->traces, footprints, read_clock (self)))
    gtk_window_close (GTK_WINDOW (self));
}

static void
add_offset_row (SlCombineDialog *self, SlTrace *trace)
{
  const SlPart *part = sl_trace_get_parts (trace)->pdata[0];
  g_autofree char *name = sl_printable (part->document->name, -1);
  g_autofree char *label = g_strdup_printf (_ ("Offset of %s"), name);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "valign", GTK_ALIGN_CENTER, "activates-default",
                                   TRUE, "width-chars", 14, "placeholder-text",
                                   get_axis (self) == SL_AXIS_TIME ? "0 µs" : "0", NULL);
  AdwActionRow *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title-lines", 1, NULL);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), name);
  sl_widget_set_name (entry, label);
  adw_action_row_add_suffix (row, entry);
  adw_preferences_group_add (self->offsets_group, GTK_WIDGET (row));
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (update), self);
  g_ptr_array_add (self->offsets, entry);
}

static void
show_settings (SlCombineDialog *self)
{
  const GPtrArray *others = self->others;
  g_autofree SlFootprint *footprints = NULL;
  gboolean has_origins;

  self->traces = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (self->traces, g_object_ref (sl_trace_tab_get_trace (self->tab)));
  for (guint i = 0; i < others->len; i++)
    g_ptr_array_add (self->traces, g_object_ref (others->pdata[i]));
  for (guint i = 0; i < others->len; i++)
    add_offset_row (self, others->pdata[i]);

  footprints = dup_footprints (self);
  has_origins = sl_footprints_have_origins (footprints, self->traces->len);
  gtk_widget_set_sensitive (self->origins_row, has_origins);
  if (has_origins)
    gtk_check_button_set_active (self->by_origins, TRUE);
  gtk_widget_set_visible (self->clock_group, needs_clock (self));
  gtk_stack_set_visible_child_name (self->stack, "settings");
  update (self);
  gtk_widget_grab_focus (needs_clock (self) ? GTK_WIDGET (self->clock) : self->add_button);
  if (self->asks_only_if_needed && !needs_clock (self))
    on_add (self);
}

static void on_read (SlCombineDialog *self, GPtrArray *traces, const GError *error);

static void
read_on (SlCombineDialog *self, GFile *next, const SlReadOptions *options)
{
  gtk_stack_set_visible_child_name (self->stack, "reading");
  sl_combine_task_read (&self->job, self, self->files, self->others->len, options,
                        (SlTracesReadFunc) on_read);
  sl_job_bar_follow (self->job_bar, &self->job, _ ("Reading…"));
}

static void
ask_for_options (SlCombineDialog *self)
{
  sl_import_dialog_present (GTK_WIDGET (self), self->files->pdata[self->others->len], NULL,
                            (SlImportFunc) read_on);
}

static void
show_failure (SlCombineDialog *self, const GError *error)
{
  g_autofree char *markup = sl_error_dup_markup (error);

  adw_status_page_set_description (self->failure, markup);
  gtk_widget_set_visible (self->options_button, error->domain == SL_ERROR);
  gtk_stack_set_visible_child_name (self->stack, "failure");
  if (g_error_matches (error, SL_ERROR, SL_ERROR_AMBIGUOUS))
    ask_for_options (self);
}

static void
on_read (SlCombineDialog *self, GPtrArray *traces, const GError *error)
{
  for (guint i = 0; i < traces->len; i++)
    g_ptr_array_add (self->others, g_object_ref (traces->pdata[i]));
  if (error == NULL)
    show_settings (self);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    gtk_window_close (GTK_WINDOW (self));
  else
    show_failure (self, error);
}

/* A task that was still running may replace the trace that the alignment is about. */
static void
on_tab_changed (SlCombineDialog *self)
{
  if (self->traces == NULL || self->traces->pdata[0] == sl_trace_tab_get_trace (self->tab))
    return;
  gtk_window_close (GTK_WINDOW (self));
}

static void
sl_combine_dialog_dispose (GObject *object)
{
  SlCombineDialog *self = SL_COMBINE_DIALOG (object);

  sl_task_abandon (&self->job);
  g_clear_pointer (&self->files, g_ptr_array_unref);
  g_clear_pointer (&self->others, g_ptr_array_unref);
  g_clear_pointer (&self->traces, g_ptr_array_unref);
  g_clear_pointer (&self->offsets, g_ptr_array_unref);
  g_clear_object (&self->tab);
  G_OBJECT_CLASS (sl_combine_dialog_parent_class)->dispose (object);
}

static void
sl_combine_dialog_class_init (SlCombineDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sl_combine_dialog_dispose;
  g_type_ensure (SL_TYPE_JOB_BAR);
  g_type_ensure (SL_TYPE_RANGES_VIEW);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/spanlane/Spanlane/dialogs/sl-combine-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, SlCombineDialog, add_button);
  gtk_widget_class_bind_template_child (widget_class, SlCombineDialog, stack);
  gtk_widget_class_bind_template_child (widget_class, SlCombineDialog, job_bar);
  gtk_widget_class_bind_template_child (widget_class, SlCombineDialog, failure);
  gtk_widget_class_bind_template_child (widget_class, SlCombineDialog, options_button);
  gtk_widget_class_bind_template_child (widget_class, SlCombineDialog, ranges);
  gtk_widget_class_bind_template_child (widget_class, SlCombineDialog, complaint);
  gtk_widget_class_bind_template_child (widget_class, SlCombineDialog, clock_group);
  gtk_widget_class_bind_template_child (widget_class, SlCombineDialog, clock);
  gtk_widget_class_bind_template_child (widget_class, SlCombineDialog, origins_row);
  gtk_widget_class_bind_template_child (widget_class, SlCombineDialog, by_origins);
  gtk_widget_class_bind_template_child (widget_class, SlCombineDialog, by_starts);
  gtk_widget_class_bind_template_child (widget_class, SlCombineDialog, offsets_group);
  gtk_widget_class_bind_template_callback (widget_class, ask_for_options);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
  gtk_widget_class_bind_template_callback (widget_class, update);
}

static void
sl_combine_dialog_init (SlCombineDialog *self)
{
  self->files = g_ptr_array_new_with_free_func (g_object_unref);
  self->others = g_ptr_array_new_with_free_func (g_object_unref);
  self->offsets = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

static SlCombineDialog *
present (SlTraceTab *tab, GListModel *files)
{
  SlCombineDialog *self = g_object_new (SL_TYPE_COMBINE_DIALOG, "transient-for",
                                        gtk_widget_get_root (GTK_WIDGET (tab)), NULL);

  self->tab = g_object_ref (tab);
  g_signal_connect_object (tab, "changed", G_CALLBACK (on_tab_changed), self, G_CONNECT_SWAPPED);
  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    g_ptr_array_add (self->files, g_list_model_get_item (files, i));
  read_on (self, NULL, &(SlReadOptions){ 0 });
  gtk_window_present (GTK_WINDOW (self));
  return self;
}

void
sl_combine_dialog_present (SlTraceTab *tab, GListModel *files)
{
  present (tab, files);
}

#define WAITING "files-to-combine"

static void
start_if_whole (SlTraceTab *tab)
{
  GListModel *files = g_object_get_data (G_OBJECT (tab), WAITING);

  if (files == NULL || !sl_trace_tab_is_whole (tab))
    return;
  present (tab, files)->asks_only_if_needed = TRUE;
  g_object_set_data (G_OBJECT (tab), WAITING, NULL);
}

void
sl_combine_when_loaded (SlTraceTab *tab, GListModel *files)
{
  g_object_set_data_full (G_OBJECT (tab), WAITING, g_object_ref (files), g_object_unref);
  g_signal_connect (tab, "changed", G_CALLBACK (start_if_whole), NULL);
  start_if_whole (tab);
}

GListModel *
sl_combine_steal_waiting (SlTraceTab *tab)
{
  return g_object_steal_data (G_OBJECT (tab), WAITING);
}

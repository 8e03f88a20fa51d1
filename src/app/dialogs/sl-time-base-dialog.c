#include "app/dialogs/sl-time-base-dialog.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-entries.h"
#include "app/widgets/sl-widgets.h"
#include "app/window/sl-undo-toast.h"
#include "base/sl-strings.h"
#include "recipe/sl-recipe.h"

#define MAX_NAME_LENGTH 32

struct _SlTimeBaseDialog
{
  AdwWindow parent_instance;

  GtkWidget *apply_button;
  AdwComboRow *file_row;
  AdwComboRow *unit_row; /* in the order of SlUnit */
  GtkWidget *clock_row;
  GtkEditable *clock;
  GtkLabel *outcome;

  SlTraceTab *tab;
  SlTrace *trace;
};

G_DEFINE_FINAL_TYPE (SlTimeBaseDialog, sl_time_base_dialog, ADW_TYPE_WINDOW)

typedef struct
{
  SlTrace *trace;
  const SlPart *only;
  SlTimeBase time_base;
  SlTrace *result;
} Retiming;

static void
retime (gpointer data, SlJob *job, GError **error)
{
  Retiming *retiming = data;

  retiming->result =
      sl_load_with_time_base (retiming->trace, retiming->only, retiming->time_base, job, error);
}

static void
on_retimed (gpointer tab, gpointer data, const GError *error)
{
  if (gtk_widget_get_root (tab) == NULL)
    return;
  if (error != NULL)
    {
      sl_widget_report (tab, _ ("Could Not Change the Unit"), error);
      return;
    }
  sl_trace_tab_change_trace (tab, ((Retiming *) data)->result);
  sl_trace_tab_offer_undo (tab, _ ("Changed the time axis"));
}

static void
retiming_free (gpointer data)
{
  Retiming *retiming = data;

  g_object_unref (retiming->trace);
  g_clear_object (&retiming->result);
  g_free (retiming);
}

/* NULL for all of them. */
static const SlPart *
get_chosen_part (SlTimeBaseDialog *self)
{
  guint position = adw_combo_row_get_selected (self->file_row);

  return position > 0 ? sl_trace_get_parts (self->trace)->pdata[position - 1] : NULL;
}

static gboolean
read_time_base (SlTimeBaseDialog *self, SlTimeBase *time_base)
{
  *time_base = (SlTimeBase){ .unit = SL_UNIT_NS + adw_combo_row_get_selected (self->unit_row) };
  return time_base->unit != SL_UNIT_CYCLES ||
         sl_entry_read_clock (self->clock, &time_base->clock_hz);
}

static gboolean
would_change (SlTimeBaseDialog *self, SlTimeBase time_base)
{
  const GPtrArray *parts = sl_trace_get_parts (self->trace);
  const SlPart *only = get_chosen_part (self);

  for (guint i = 0; i < parts->len; i++)
    if ((only == NULL || only == parts->pdata[i]) &&
        !sl_time_base_equal (((const SlPart *) parts->pdata[i])->time_base, time_base))
      return TRUE;
  return FALSE;
}

static const SlPart *
get_example_part (SlTimeBaseDialog *self)
{
  const SlPart *only = get_chosen_part (self);

  return only != NULL ? only : sl_trace_get_parts (self->trace)->pdata[0];
}

static char *
describe_outcome (const SlPart *part, SlTimeBase time_base)
{
  g_autofree char *name = sl_shorten (part->document->name, MAX_NAME_LENGTH);
  g_autofree char *length =
      sl_time_format (sl_time_base_get_axis (time_base), sl_part_measure (part, time_base));

  /* Translators: a file's name and a duration. */
  return g_strdup_printf (_ ("Read this way, %s lasts %s."), name, length);
}

static void
update (SlTimeBaseDialog *self)
{
  g_autofree char *outcome = NULL;
  SlTimeBase time_base;
  gboolean is_valid;

  if (self->trace == NULL)
    return;
  is_valid = read_time_base (self, &time_base);
  outcome = is_valid ? describe_outcome (get_example_part (self), time_base)
                     : g_strdup (_ ("Write the clock rate like 1.8 GHz or 800 MHz."));
  gtk_label_set_text (self->outcome, outcome);
  sl_widget_mark_error (self->clock, !is_valid);
  gtk_widget_set_sensitive (self->clock_row, time_base.unit == SL_UNIT_CYCLES);
  gtk_widget_set_sensitive (self->apply_button, is_valid && would_change (self, time_base));
}

static void
show_current (SlTimeBaseDialog *self)
{
  g_autofree char *clock = NULL;
  SlTimeBase time_base;

  if (self->trace == NULL)
    return;
  time_base = get_example_part (self)->time_base;
  clock = time_base.clock_hz != 0 ? sl_clock_to_string (time_base.clock_hz) : g_strdup ("");
  adw_combo_row_set_selected (
      self->unit_row, (time_base.unit > SL_UNIT_CYCLES ? SL_UNIT_S : time_base.unit) - SL_UNIT_NS);
  gtk_editable_set_text (self->clock, clock);
  update (self);
}

static void
on_apply (SlTimeBaseDialog *self)
{
  static const SlTaskType type = { retime, on_retimed, retiming_free };
  Retiming *retiming = g_new0 (Retiming, 1);

  retiming->trace = g_object_ref (self->trace);
  retiming->only = get_chosen_part (self);
  read_time_base (self, &retiming->time_base);
  if (sl_trace_tab_start_task (self->tab, _ ("Changing the time axis…"), &type, retiming))
    gtk_window_close (GTK_WINDOW (self));
}

static void
sl_time_base_dialog_dispose (GObject *object)
{
  SlTimeBaseDialog *self = SL_TIME_BASE_DIALOG (object);

  g_clear_object (&self->tab);
  g_clear_object (&self->trace);
  G_OBJECT_CLASS (sl_time_base_dialog_parent_class)->dispose (object);
}

static void
sl_time_base_dialog_class_init (SlTimeBaseDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sl_time_base_dialog_dispose;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/spanlane/Spanlane/dialogs/sl-time-base-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, SlTimeBaseDialog, apply_button);
  gtk_widget_class_bind_template_child (widget_class, SlTimeBaseDialog, file_row);
  gtk_widget_class_bind_template_child (widget_class, SlTimeBaseDialog, unit_row);
  gtk_widget_class_bind_template_child (widget_class, SlTimeBaseDialog, clock_row);
  gtk_widget_class_bind_template_child (widget_class, SlTimeBaseDialog, clock);
  gtk_widget_class_bind_template_child (widget_class, SlTimeBaseDialog, outcome);
  gtk_widget_class_bind_template_callback (widget_class, on_apply);
  gtk_widget_class_bind_template_callback (widget_class, show_current);
  gtk_widget_class_bind_template_callback (widget_class, update);
}

static void
sl_time_base_dialog_init (SlTimeBaseDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
list_files (SlTimeBaseDialog *self, const GPtrArray *parts)
{
  GtkStringList *names = GTK_STRING_LIST (adw_combo_row_get_model (self->file_row));

  for (guint i = 0; i < parts->len; i++)
    gtk_string_list_take (
        names, sl_shorten (((const SlPart *) parts->pdata[i])->document->name, MAX_NAME_LENGTH));
  gtk_widget_set_visible (GTK_WIDGET (self->file_row), parts->len > 1);
}

void
sl_time_base_dialog_present (SlTraceTab *tab)
{
  SlTimeBaseDialog *self = g_object_new (SL_TYPE_TIME_BASE_DIALOG, "transient-for",
                                         gtk_widget_get_root (GTK_WIDGET (tab)), NULL);

  list_files (self, sl_trace_get_parts (sl_trace_tab_get_trace (tab)));
  self->tab = g_object_ref (tab);
  self->trace = g_object_ref (sl_trace_tab_get_trace (tab));
  show_current (self);

  /* Files that differ are not made alike unless the user asks for that. */
  if (would_change (self, get_example_part (self)->time_base))
    adw_combo_row_set_selected (self->file_row, 1);

  /* Its choices are about this trace, which a task that is still running may replace. */
  sl_view_watch (sl_trace_tab_get_view (tab), "trace", G_CALLBACK (gtk_window_close), self);
  gtk_widget_grab_focus (gtk_widget_get_sensitive (self->clock_row) ? GTK_WIDGET (self->clock)
                                                                    : GTK_WIDGET (self->unit_row));
  gtk_window_present (GTK_WINDOW (self));
}

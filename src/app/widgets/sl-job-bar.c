#include "app/widgets/sl-job-bar.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-widgets.h"

#define UPDATE_INTERVAL_MS 100

struct _SlJobBar
{
  GtkBox parent_instance;

  GtkLabel *activity;
  GtkProgressBar *progress;
  SlJob **slot;
  SlJob *watched; /* weak */
  guint timer;
};

G_DEFINE_FINAL_TYPE (SlJobBar, sl_job_bar, GTK_TYPE_BOX)

/* The bar goes as the result arrives. Any later, it would move what the user is about to click. */
static void
on_job_freed (gpointer data, GObject *job)
{
  SlJobBar *self = data;

  self->watched = NULL;
  if (*self->slot == NULL)
    gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
watch (SlJobBar *self, SlJob *job)
{
  if (self->watched != NULL)
    g_object_weak_unref (G_OBJECT (self->watched), on_job_freed, self);
  self->watched = job;
  if (job != NULL)
    g_object_weak_ref (G_OBJECT (job), on_job_freed, self);
}

static void
sl_job_bar_dispose (GObject *object)
{
  watch (SL_JOB_BAR (object), NULL);
  g_clear_handle_id (&SL_JOB_BAR (object)->timer, g_source_remove);
  G_OBJECT_CLASS (sl_job_bar_parent_class)->dispose (object);
}

static void
sl_job_bar_class_init (SlJobBarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_job_bar_dispose;
}

static void
cancel (SlJobBar *self)
{
  sl_job_cancel (*self->slot);
}

static void
sl_job_bar_init (SlJobBar *self)
{
  GtkWidget *button = gtk_button_new_with_mnemonic (_ ("_Cancel"));

  self->activity = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  self->progress =
      g_object_new (GTK_TYPE_PROGRESS_BAR, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_set_halign (button, GTK_ALIGN_CENTER);
  gtk_box_set_spacing (GTK_BOX (self), 18);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->activity));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->progress));
  gtk_box_append (GTK_BOX (self), button);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (cancel), self);
}

static gboolean
update (gpointer data)
{
  SlJobBar *self = data;
  double progress = sl_job_get_progress (*self->slot);

  gtk_widget_set_visible (GTK_WIDGET (self), *self->slot != NULL);
  if (progress < 0 || progress >= 1)
    gtk_progress_bar_pulse (self->progress);
  else
    gtk_progress_bar_set_fraction (self->progress, progress);
  if (*self->slot == NULL)
    self->timer = 0;
  return *self->slot != NULL;
}

void
sl_job_bar_follow (SlJobBar *self, SlJob **slot, const char *activity)
{
  self->slot = slot;
  watch (self, *slot);
  gtk_label_set_text (self->activity, activity);
  sl_widget_set_name (self->progress, activity);
  if (self->timer == 0)
    self->timer = g_timeout_add (UPDATE_INTERVAL_MS, update, self);
}

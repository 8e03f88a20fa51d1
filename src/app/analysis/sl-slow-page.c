#include "app/analysis/sl-slow-page.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-job-bar.h"

#define PROGRESS_WIDTH 420

struct _SlSlowPage
{
  AdwBin parent_instance;

  SlJob *job;
  SlReportView *report;
};

G_DEFINE_FINAL_TYPE (SlSlowPage, sl_slow_page, ADW_TYPE_BIN)

static void
sl_slow_page_dispose (GObject *object)
{
  sl_task_abandon (&SL_SLOW_PAGE (object)->job);
  G_OBJECT_CLASS (sl_slow_page_parent_class)->dispose (object);
}

static void
sl_slow_page_class_init (SlSlowPageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_slow_page_dispose;
}

static void
sl_slow_page_init (SlSlowPage *self)
{
}

SlSlowPage *
sl_slow_page_new (void)
{
  return g_object_new (SL_TYPE_SLOW_PAGE, NULL);
}

void
sl_slow_page_start (SlSlowPage *self, const char *activity, const SlTaskType *type, gpointer data)
{
  SlJobBar *bar = g_object_new (SL_TYPE_JOB_BAR, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  sl_slow_page_show (self,
                     g_object_new (ADW_TYPE_CLAMP, "maximum-size", PROGRESS_WIDTH, "valign",
                                   GTK_ALIGN_CENTER, "child", bar, NULL),
                     NULL);
  sl_task_start (&self->job, self, type, data);
  sl_job_bar_follow (bar, &self->job, activity);
}

void
sl_slow_page_show (SlSlowPage *self, GtkWidget *content, SlReportView *report)
{
  self->report = report;
  adw_bin_set_child (ADW_BIN (self), content);
}

void
sl_slow_page_fail (SlSlowPage *self, const char *title, const GError *error)
{
  gboolean cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autofree char *markup = g_markup_escape_text (error->message, -1);

  sl_slow_page_show (self,
                     g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name", "dialog-warning-symbolic",
                                   "title", cancelled ? _ ("Loading Was Cancelled") : title,
                                   "description", cancelled ? NULL : markup, NULL),
                     NULL);
}

SlReportView *
sl_slow_page_get_report (SlSlowPage *self)
{
  return adw_bin_get_child (ADW_BIN (self)) != NULL ? self->report : NULL;
}

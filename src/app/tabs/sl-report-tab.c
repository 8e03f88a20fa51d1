#include "app/tabs/sl-report-tab.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-job-bar.h"

#define PROGRESS_WIDTH 420

struct _SlReportTab
{
  AdwBin parent_instance;

  GFile *folder;
  SlJob *job;
  SlReportView *report;
};

G_DEFINE_FINAL_TYPE (SlReportTab, sl_report_tab, ADW_TYPE_BIN)

static void
sl_report_tab_dispose (GObject *object)
{
  sl_task_abandon (&SL_REPORT_TAB (object)->job);
  g_clear_object (&SL_REPORT_TAB (object)->folder);
  G_OBJECT_CLASS (sl_report_tab_parent_class)->dispose (object);
}

static void
sl_report_tab_class_init (SlReportTabClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_report_tab_dispose;
}

static void
sl_report_tab_init (SlReportTab *self)
{
}

SlReportTab *
sl_report_tab_new (GFile *folder)
{
  SlReportTab *self = g_object_new (SL_TYPE_REPORT_TAB, NULL);

  g_set_object (&self->folder, folder);
  return self;
}

GFile *
sl_report_tab_get_folder (SlReportTab *self)
{
  return self->folder;
}

void
sl_report_tab_start (SlReportTab *self, const char *activity, const SlTaskType *type, gpointer data)
{
  SlJobBar *bar = g_object_new (SL_TYPE_JOB_BAR, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  sl_report_tab_show (self,
                      g_object_new (ADW_TYPE_CLAMP, "maximum-size", PROGRESS_WIDTH, "valign",
                                    GTK_ALIGN_CENTER, "child", bar, NULL),
                      NULL);
  sl_task_start (&self->job, self, type, data);
  sl_job_bar_follow (bar, &self->job, activity);
}

gboolean
sl_report_tab_start_again (SlReportTab *self, const SlTaskType *type, gpointer data)
{
  if (self->job != NULL)
    {
      type->free_data (data);
      return FALSE;
    }
  sl_task_start (&self->job, self, type, data);
  return TRUE;
}

void
sl_report_tab_show (SlReportTab *self, GtkWidget *content, SlReportView *report)
{
  self->report = report;
  adw_bin_set_child (ADW_BIN (self), content);
}

void
sl_report_tab_fail (SlReportTab *self, const char *title, const GError *error)
{
  gboolean cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autofree char *markup = g_markup_escape_text (error->message, -1);

  sl_report_tab_show (self,
                      g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name", "dialog-warning-symbolic",
                                    "title", cancelled ? _ ("Loading Was Cancelled") : title,
                                    "description", cancelled ? NULL : markup, NULL),
                      NULL);
}

SlReportView *
sl_report_tab_get_report (SlReportTab *self)
{
  return adw_bin_get_child (ADW_BIN (self)) != NULL ? self->report : NULL;
}

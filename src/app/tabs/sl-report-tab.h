#pragma once

#include <adwaita.h>

#include "app/report/sl-report-view.h"
#include "app/widgets/sl-task.h"

/* A tab whose content takes a task to make: progress with Cancel, then the content or an error. */
#define SL_TYPE_REPORT_TAB (sl_report_tab_get_type ())
G_DECLARE_FINAL_TYPE (SlReportTab, sl_report_tab, SL, REPORT_TAB, AdwBin)

/* @folder is that of a build, or NULL. */
SlReportTab *sl_report_tab_new (GFile *folder);
GFile *sl_report_tab_get_folder (SlReportTab *tab);

/* The tab is the task's owner. The task's `done` calls one of the two functions below. */
void sl_report_tab_start (SlReportTab *tab,
                          const char *activity,
                          const SlTaskType *type,
                          gpointer data);

/* The same, but what it shows stays meanwhile. If it is busy, it frees @data and returns FALSE. */
gboolean sl_report_tab_start_again (SlReportTab *tab, const SlTaskType *type, gpointer data);
void sl_report_tab_show (SlReportTab *tab, GtkWidget *content, SlReportView *report);
void sl_report_tab_fail (SlReportTab *tab, const char *title, const GError *error);

/* The report in its content, or NULL. It changes with the property "child". */
SlReportView *sl_report_tab_get_report (SlReportTab *tab);

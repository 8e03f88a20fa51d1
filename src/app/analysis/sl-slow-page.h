#pragma once

#include <adwaita.h>

#include "app/report/sl-report-view.h"
#include "app/sl-task.h"

/* A tab whose content takes a task to make: progress with Cancel, then the content or an error. */
#define SL_TYPE_SLOW_PAGE (sl_slow_page_get_type ())
G_DECLARE_FINAL_TYPE (SlSlowPage, sl_slow_page, SL, SLOW_PAGE, AdwBin)

SlSlowPage *sl_slow_page_new (void);

/* The page is the task's owner. The task's `done` calls one of the two functions below. */
void sl_slow_page_start (SlSlowPage *page,
                         const char *activity,
                         const SlTaskType *type,
                         gpointer data);
void sl_slow_page_show (SlSlowPage *page, GtkWidget *content, SlReportView *report);
void sl_slow_page_fail (SlSlowPage *page, const char *title, const GError *error);

/* The report in its content, or NULL. It changes with the property "child". */
SlReportView *sl_slow_page_get_report (SlSlowPage *page);

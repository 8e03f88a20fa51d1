#pragma once

#include "app/tabs/sl-trace-tab.h"

/* Writes a file for a widget, as the task of its tab. Outside one, it runs to its end, even if the
 * window closes. Every file that the window writes goes this way, so that closing can wait for it,
 * and so that tabs learn when the file behind them is replaced. */

typedef enum
{
  SL_WRITES_TRACE,
  SL_WRITES_EXPORT,
} SlWriteKind;

typedef struct
{
  SlWriteKind kind;

  /* On a thread. It must write @path and no other: a portal grants only the name that was chosen.
   */
  void (*write) (gpointer data, const char *path, SlJob *job, GError **error);
  void (*done) (gpointer tab_or_window, gpointer data, GFile *file, const GError *error);
  GDestroyNotify free_data;
} SlWriteType;

/* Takes @data. */
void sl_write_task_start (gpointer widget, GFile *file, const SlWriteType *type, gpointer data);

/* What @tab is writing, or NULL. */
const SlWriteType *sl_write_task_get_running (SlTraceTab *tab);

/* The `done` of an export: it says that the file was written, or why not. */
void sl_write_task_report_export (gpointer widget, gpointer data, GFile *file, const GError *error);

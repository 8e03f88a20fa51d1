#pragma once

#include "base/sl-problems.h"
#include "cli/sl-command.h"
#include "report/sl-report.h"

/* Prints lines on standard error, with control characters made harmless. */
void sl_terminal_say (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* Prints the line of @text that holds @place, and marks that below it. */
void sl_terminal_mark (const char *text, SlPassage place);

guint sl_terminal_get_width (void);

void sl_terminal_warn (const SlProblems *problems);

/* Prints the error, unless it is only that the reader of a pipe left, and returns SL_EXIT_FAILED.
 */
SlExit sl_terminal_fail (const GError *error);

/* Writes @text to standard output and empties it. */
SlExit sl_terminal_flush (GString *text);

/* Writes a report there, as JSON or as text that fits the terminal, with at most @limit rows a
 * table. */
SlExit sl_terminal_print (const SlReport *report, gboolean as_json, guint limit);

/* Shows a job's progress on standard error, if that is a terminal and the job takes a while. */
typedef struct _SlMeter SlMeter;

SlMeter *sl_meter_start (const char *activity);
SlJob *sl_meter_get_job (SlMeter *meter);
void sl_meter_stop (SlMeter *meter);

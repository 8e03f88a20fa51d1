#pragma once

#include "model/sl-types.h"

/* Combining ends the name of each process with this and the name of its file. */
#define SL_FILE_MARK " · "

/* The pid as text. */
const char *sl_process_get_id (SlProcess *process);

/* That of its documents' SlPlacement. Processes are ordered by it. */
guint sl_process_get_group (SlProcess *process);

gint64 sl_process_get_sort_index (SlProcess *process);

/* From metadata, else "Process N" or the pid's own text. */
const char *sl_process_get_name (SlProcess *process);

/* Such as "GPU 0"; or empty. */
const char *sl_process_get_labels (SlProcess *process);

/* The name with the process's labels, for display. */
char *sl_process_dup_title (SlProcess *process);

/* The lanes that were made of queries' results stand in a process with this pid, also once saved.
 * They repeat what other lanes have, so no figure counts them. */
#define SL_RESULTS_PID "spanlane-queries"
gboolean sl_process_holds_results (SlProcess *process);

/* Whether its times only number its events. */
gboolean sl_process_is_in_capture_order (SlProcess *process);

/* Where its intervals end that neither an event nor a pair around them ends. FALSE if it has none.
 */
gboolean sl_process_get_open_end (SlProcess *process, gint64 *end);

/* In display order. */
const GPtrArray *sl_process_get_threads (SlProcess *process);
const GPtrArray *sl_process_get_counters (SlProcess *process);

#pragma once

#include "model/sl-types.h"

/* The pid as text. */
const char *sl_process_get_id (SlProcess *process);

/* From metadata, else "Process N" or the pid's own text. */
const char *sl_process_get_name (SlProcess *process);

/* The name with the process's labels, for display. */
char *sl_process_dup_title (SlProcess *process);

/* In display order. */
const GPtrArray *sl_process_get_threads (SlProcess *process);
const GPtrArray *sl_process_get_counters (SlProcess *process);
GListModel *sl_process_list_threads (SlProcess *process);
GListModel *sl_process_list_counters (SlProcess *process);

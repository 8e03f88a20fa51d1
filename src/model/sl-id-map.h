#pragma once

#include "model/sl-types.h"

/* Keeps the ids of several groups of documents apart. An id stays with the first group that uses
 * it; any other group gets a free number in its place. */
typedef struct _SlIdMap SlIdMap;

SlIdMap *sl_id_map_new (guint64 first_free);
void sl_id_map_free (SlIdMap *map);

/* A map in which the processes of @trace have the pids that they show. */
SlIdMap *sl_id_map_new_for_processes (SlTrace *trace);

/* The text that stands for @id of @group, which lasts as long as the map. NULL if it is @id. */
const char *sl_id_map_rename (SlIdMap *map, guint group, const char *id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlIdMap, sl_id_map_free)

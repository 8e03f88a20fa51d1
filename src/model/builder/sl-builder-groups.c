#include "base/sl-strings.h"
#include "model/builder/sl-builder-private.h"
#include "model/sl-id-map.h"

/* Tells the processes of several files apart, by pid and by name. */

/* The name of each group's first document, or NULL for a group that has none. */
static GPtrArray *
list_paths (SlTrace *trace)
{
  GPtrArray *paths = g_ptr_array_new ();

  g_ptr_array_set_size (paths, (int) sl_parts_count_groups (trace->parts));
  for (guint i = trace->parts->len; i-- > 0;)
    {
      const SlPart *part = trace->parts->pdata[i];

      paths->pdata[part->placement.group] = part->document->name;
    }
  return paths;
}

/* Each group's file name, with as many folders as tell it from the others, or else a number. */
static GPtrArray *
make_labels (SlTrace *trace)
{
  g_autoptr (GPtrArray) paths = list_paths (trace);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *labels = g_ptr_array_new_with_free_func (g_free);
  guint count = sl_paths_count_telling_components (paths);

  for (guint i = 0; i < paths->len; i++)
    {
      const char *tail = paths->pdata[i] != NULL ? sl_path_get_tail (paths->pdata[i], count) : "";

      g_ptr_array_add (labels, g_hash_table_add (taken, (gpointer) tail)
                                   ? g_strdup (tail)
                                   : g_strdup_printf ("%s #%u", tail, i + 1));
    }
  return labels;
}

void
sl_builder_separate_groups (SlBuilder *self)
{
  SlTrace *trace = self->trace;
  g_autoptr (GPtrArray) labels = NULL;
  g_autoptr (SlIdMap) pids = NULL;

  if (sl_parts_count_groups (trace->parts) == 1)
    return;
  labels = make_labels (trace);
  pids = sl_id_map_new_for_processes (trace);
  for (guint i = 0; i < trace->processes->len; i++)
    {
      SlProcess *process = trace->processes->pdata[i];
      g_autofree char *name = process->lane.name;
      g_autofree char *id = process->id;
      const char *new_id = sl_id_map_rename (pids, process->group, id);

      /* The file comes last, because an AI Engine process is known by the start of its name. */
      process->lane.name = g_strconcat (name, *name != '\0' ? SL_FILE_MARK : "",
                                        labels->pdata[process->group], NULL);
      process->id = g_strdup (new_id != NULL ? new_id : id);
    }
}

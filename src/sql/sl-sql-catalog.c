#include "sql/sl-sql-catalog.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-memory.h"
#include "model/sl-stacks.h"
#include "readers/trace-event/sl-trace-json.h"

/* Takes @key. */
static guint32
number_actor (GHashTable *numbers, char *key, GArray *actors, SlSqlActor actor)
{
  guint32 number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, key));

  if (number == 0)
    number = g_array_append_val (actors, actor)->len;
  g_hash_table_insert (numbers, key, GUINT_TO_POINTER (number));
  return number;
}

static guint32
number_process (SlSqlCatalog *self, GHashTable *numbers, guint group, SlSqlActor process)
{
  return number_actor (numbers, g_strdup_printf ("p%u/%s", group, process.id), self->processes,
                       process);
}

static guint32
number_thread (SlSqlCatalog *self, GHashTable *numbers, guint group, SlSqlActor thread)
{
  return number_actor (numbers, g_strdup_printf ("t%u/%u/%s", group, thread.upid, thread.id),
                       self->threads, thread);
}

static void
add_tasks (SlSqlCatalog *self, GHashTable *numbers)
{
  gsize count;
  const SlTask *tasks = sl_trace_get_tasks (self->trace, &count);

  self->task_utids = g_new0 (guint32, count + 1);
  for (gsize i = 0; i < count; i++)
    {
      const SlTask *task = &tasks[i];
      g_autofree char *tid = g_strdup_printf ("%u", task->tid);
      SlSqlActor thread = { g_string_chunk_insert (self->texts, tid), task->name, 0 };

      if (task->has_process)
        thread.upid = number_process (self, numbers, task->group,
                                      (SlSqlActor){ task->pid, task->process_name, 0 });
      self->task_utids[i] = number_thread (self, numbers, task->group, thread);
    }
}

/* As Perfetto names it. */
static char *
dup_counter_name (SlTrace *trace, SlCounter *counter)
{
  const char *name = sl_counter_get_name (counter);
  gsize count;
  const SlSample *samples = sl_counter_get_samples (counter, &count);

  if (sl_process_get_system_group (sl_counter_get_process (counter)) == SL_GROUP_CPU_COUNTERS &&
      (g_str_equal (name, SL_CPU_FREQUENCY) || g_str_equal (name, SL_CPU_IDLE)))
    return g_strdup (g_str_equal (name, SL_CPU_IDLE) ? "cpuidle" : "cpufreq");
  if (count > 0 && sl_parts_find (sl_trace_get_parts (trace), samples->source)->document->reader ==
                       &sl_reader_json)
    return g_strjoin (" ", name, sl_counter_get_series (counter), NULL);
  return g_strdup (name);
}

static void
add_track (SlSqlCatalog *self, GHashTable *numbers, SlLane *lane)
{
  SlProcess *process = sl_lane_get_process (lane);
  guint group = sl_process_get_group (process);
  SlThread *thread = SL_IS_THREAD (lane) ? SL_THREAD (lane) : NULL;
  g_autofree char *title = sl_process_dup_title (process);
  g_autofree char *name = thread != NULL ? g_strdup (sl_lane_get_name (lane))
                                         : dup_counter_name (self->trace, SL_COUNTER (lane));
  SlSqlTrack track = { lane, g_string_chunk_insert (self->texts, name),
                       g_string_chunk_insert_const (self->texts, title), 0, 0 };

  if (sl_process_get_system_group (process) == SL_GROUP_NONE && !sl_process_holds_results (process))
    track.upid = number_process (
        self, numbers, group,
        (SlSqlActor){ sl_process_get_id (process), sl_process_get_name (process), 0 });
  if (thread != NULL && sl_thread_get_task (thread) != NULL)
    track.utid = (guint32) sl_sql_catalog_get_utid (self, sl_thread_get_task (thread)).integer;
  else if (thread != NULL && sl_thread_get_id (thread) != NULL && track.upid != 0)
    track.utid = number_thread (
        self, numbers, group,
        (SlSqlActor){ sl_thread_get_id (thread), sl_thread_get_own_name (thread), track.upid });
  g_array_append_val (self->tracks, track);
}

static void
choose_items (SlSqlCatalog *self)
{
  const GPtrArray *threads = sl_trace_get_threads (self->trace);

  if (sl_scope_is_all (self->scope) && sl_trace_find_results (self->trace) == NULL)
    return;
  self->items = sl_item_set_new (sl_trace_get_n_items (self->trace));
  for (guint i = 0; i < threads->len; i++)
    {
      const SlRows *rows = sl_thread_get_rows (threads->pdata[i]);

      if (!sl_lane_set_has (self->scope.lanes, threads->pdata[i]) ||
          sl_process_holds_results (sl_thread_get_process (threads->pdata[i])))
        continue;
      for (SlItem item = rows->first; item < rows->first + rows->n_intervals + rows->n_instants;
           item++)
        if (sl_item_set_has (self->scope.items, item) &&
            sl_span_reaches (&self->spans[item], self->scope.range))
          sl_item_set_add (self->items, item);
    }
}

void
sl_sql_catalog_init (SlSqlCatalog *self, SlTrace *trace, SlScope scope, SlJob *job)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const GPtrArray *threads = sl_trace_get_threads (trace);
  const GPtrArray *counters = sl_trace_get_counters (trace);
  const GPtrArray *parts = sl_trace_get_parts (trace);

  *self = (SlSqlCatalog){
    trace,
    sl_trace_get_spans (trace),
    sl_trace_get_axis (trace),
    scope,
    job,
    .limit = sl_memory_get_limit (),
    .texts = g_string_chunk_new (4096),
    .threads = g_array_new (FALSE, FALSE, sizeof (SlSqlActor)),
    .processes = g_array_new (FALSE, FALSE, sizeof (SlSqlActor)),
    .tracks = g_array_new (FALSE, FALSE, sizeof (SlSqlTrack)),
    .files = g_ptr_array_new_with_free_func (g_free),
    .first_samples = g_new0 (gsize, counters->len + 1),
    .reader = sl_sweeper_new (trace),
    .lists = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref),
    .columns =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) sl_column_unref),
  };
  add_tasks (self, numbers);
  for (guint i = 0; i < threads->len; i++)
    add_track (self, numbers, threads->pdata[i]);
  for (guint i = 0; i < counters->len; i++)
    {
      gsize count;

      add_track (self, numbers, counters->pdata[i]);
      sl_counter_get_samples (counters->pdata[i], &count);
      self->first_samples[i + 1] = self->first_samples[i] + count;
    }
  for (guint i = 0; i < parts->len; i++)
    g_ptr_array_add (self->files,
                     g_utf8_make_valid (((const SlPart *) parts->pdata[i])->document->name, -1));
  choose_items (self);
}

void
sl_sql_catalog_clear (SlSqlCatalog *self)
{
  g_clear_error (&self->error);
  g_clear_pointer (&self->items, sl_item_set_unref);
  g_string_chunk_free (self->texts);
  g_array_unref (self->threads);
  g_array_unref (self->processes);
  g_array_unref (self->tracks);
  g_free (self->task_utids);
  g_ptr_array_unref (self->files);
  g_free (self->first_samples);
  sl_sweeper_clear (&self->reader);
  g_free (self->depths);
  g_free (self->cpu_times);
  g_hash_table_unref (self->lists);
  g_hash_table_unref (self->columns);
}

void
sl_sql_catalog_run_out (SlSqlCatalog *self)
{
  g_autofree char *size = g_format_size (self->limit);

  if (self->error == NULL)
    g_set_error (&self->error, SL_ERROR, SL_ERROR_LIMIT,
                 _ ("The query needs more than %s of memory. Ask for fewer rows, or set "
                    "SPANLANE_MEMORY_LIMIT to a number of megabytes"),
                 size);
}

gboolean
sl_sql_catalog_spend (SlSqlCatalog *self, guint64 bytes)
{
  self->memory += bytes;
  if (self->memory + (guint64) sqlite3_memory_used () > self->limit)
    sl_sql_catalog_run_out (self);
  return self->error == NULL;
}

const SlSqlTrack *
sl_sql_catalog_get_track (const SlSqlCatalog *self, SlItem item)
{
  return &g_array_index (self->tracks, SlSqlTrack,
                         sl_thread_get_index (sl_trace_get_thread_of (self->trace, item)));
}

SlDatum
sl_sql_catalog_get_utid (const SlSqlCatalog *self, const SlTask *task)
{
  return sl_sql_number_or_null (
      task != NULL ? self->task_utids[task - sl_trace_get_tasks (self->trace, &(gsize){ 0 })] : 0);
}

SlDatum
sl_sql_catalog_get_time (const SlSqlCatalog *self, SlTimeSum ticks)
{
  SlTimeSum count = sl_time_count_units (self->axis, ticks);

  return sl_datum_of_integer ((gint64) CLAMP (count, -G_MAXINT64, G_MAXINT64));
}

void
sl_sql_give (sqlite3_context *context, SlDatum datum, sqlite3_destructor_type keep)
{
  if (datum.kind == SL_DATUM_INTEGER)
    sqlite3_result_int64 (context, datum.integer);
  else if (datum.kind == SL_DATUM_REAL)
    sqlite3_result_double (context, datum.real);
  else if (datum.kind == SL_DATUM_JSON && g_ascii_isalpha (*datum.text))
    sqlite3_result_int (context, *datum.text == 't');
  else if (datum.kind != SL_DATUM_NONE)
    sqlite3_result_text (context, datum.text, -1, keep);
}

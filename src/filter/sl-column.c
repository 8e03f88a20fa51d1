#include "filter/sl-column.h"

#include <glib/gi18n.h>
#include <pthread.h>

#include "base/sl-error.h"
#include "base/sl-memory.h"
#include "base/sl-parallel.h"
#include "filter/sl-argument-path.h"

#define CACHE_BITS 12
#define MAX_KEPT 12
#define KEPT_SHARE 4 /* of the memory limit */
#define ITEMS_PER_CHECK 1024

/* The dictionary holds each text after one byte for its kind. */
static guint32
encode (SlInternCache *cache, SlDatumKind kind, GString *text)
{
  if (kind == SL_DATUM_NONE)
    return 0;
  g_string_prepend_c (text, (char) kind);
  return sl_intern (cache, text->str, strlen (text->str));
}

guint64
sl_column_measure (const SlColumn *self, SlTrace *trace)
{
  return (guint64) sl_trace_get_n_items (trace) * sizeof (guint32) +
         (guint64) sl_interner_get_count (self->texts) * sizeof (SlDatum) +
         sl_interner_get_memory (self->texts);
}

typedef struct
{
  SlInternCache cache;
  GString *text;
  guint n_unchecked;
  gboolean is_full;
  char apart[64]; /* from the next one's cache line */
} Worker;

typedef struct
{
  SlColumn *column;
  Worker *workers;
  guint64 limit;
} Extraction;

static void
extract (const SlSweeper *sweeper, SlItem item, gpointer data)
{
  const Extraction *self = data;
  Worker *worker = &self->workers[sweeper->worker];
  const char *path = self->column->key + strlen (SL_ARGUMENT_PREFIX);

  if (!worker->is_full && worker->n_unchecked++ % ITEMS_PER_CHECK == 0)
    worker->is_full = sl_column_measure (self->column, sweeper->trace) > self->limit;
  if (!worker->is_full)
    self->column->codes[item] =
        encode (&worker->cache, sl_argument_find (sweeper, item, path, worker->text), worker->text);
}

static gboolean
code_arguments (SlColumn *self, SlTrace *trace, SlJob *job, GError **error)
{
  guint width = sl_parallel_get_width ();
  g_autofree Worker *workers = g_new0 (Worker, width);
  g_autofree char *name = sl_trace_dup_name (trace);
  Extraction extraction = { self, workers, sl_memory_get_limit () };
  gboolean is_done;

  for (guint i = 0; i < width; i++)
    {
      sl_intern_cache_init (&workers[i].cache, self->texts, CACHE_BITS);
      workers[i].text = g_string_new (NULL);
    }
  is_done = sl_sweep (trace, NULL, extract, &extraction, job, error);
  for (guint i = 0; i < width; i++)
    {
      sl_intern_cache_clear (&workers[i].cache);
      g_string_free (workers[i].text, TRUE);
    }
  return is_done &&
         sl_memory_check (sl_column_measure (self, trace), extraction.limit, name, error);
}

/* A number that items of one label share. */
static guint32
get_origin (SlTrace *trace, SlKeyKind kind, const SlSpan *span, guint thread)
{
  if (kind == SL_KEY_NAME)
    return span->name;
  if (kind == SL_KEY_CATEGORY)
    return span->traits;
  return kind == SL_KEY_FILE ? sl_parts_find_index (sl_trace_get_parts (trace), span->source)
                             : thread;
}

static char *
dup_label (SlTrace *trace, SlKeyKind kind, const SlSpan *span, SlLane *lane)
{
  if (kind == SL_KEY_NAME)
    return g_strdup (sl_trace_get_string (trace, span->name));
  if (kind == SL_KEY_CATEGORY)
    return g_strdup (sl_trace_get_category (trace, span));
  if (kind == SL_KEY_FILE)
    return g_utf8_make_valid (
        sl_parts_find (sl_trace_get_parts (trace), span->source)->document->name, -1);
  return kind == SL_KEY_LANE ? g_strdup (sl_lane_get_name (lane))
                             : sl_process_dup_title (sl_lane_get_process (lane));
}

static void
code_labels (SlColumn *self, SlTrace *trace, SlKeyKind kind)
{
  const GPtrArray *threads = sl_trace_get_threads (trace);
  const SlSpan *spans = sl_trace_get_spans (trace);
  g_autofree guint32 *known =
      g_new0 (guint32, MAX (MAX (sl_trace_get_n_strings (trace), sl_trace_get_n_traits (trace)),
                            MAX (threads->len, sl_trace_get_parts (trace)->len)));

  for (guint i = 0; i < threads->len; i++)
    {
      const SlRows *rows = sl_thread_get_rows (threads->pdata[i]);

      for (SlItem item = rows->first; item < rows->first + rows->n_intervals + rows->n_instants;
           item++)
        {
          guint32 *code = &known[get_origin (trace, kind, &spans[item], i)];

          if (*code == 0)
            {
              g_autofree char *label = dup_label (trace, kind, &spans[item], threads->pdata[i]);
              g_autofree char *entry = g_strdup_printf ("%c%s", SL_DATUM_TEXT, label);

              *code = sl_interner_add (self->texts, entry, strlen (entry))->id;
            }
          self->codes[item] = *code;
        }
    }
}

static SlColumn *
column_new (SlTrace *trace, const char *key, SlJob *job, GError **error)
{
  g_autoptr (SlColumn) self = g_atomic_rc_box_new0 (SlColumn);

  self->key = g_strdup (key);
  self->codes = g_new0 (guint32, (gsize) sl_trace_get_n_items (trace) + 1);
  self->texts = sl_interner_new ();
  sl_interner_add (self->texts, "", 0);
  if (sl_key_get_kind (key) != SL_KEY_ARGUMENT)
    code_labels (self, trace, sl_key_get_kind (key));
  else if (!code_arguments (self, trace, job, error))
    return NULL;
  self->n_values = sl_interner_get_count (self->texts);
  self->values = g_new0 (SlDatum, self->n_values);
  for (guint32 code = 1; code < self->n_values; code++)
    {
      const char *entry = sl_interner_get_string (self->texts, code);

      self->values[code] = sl_argument_get_datum ((SlDatumKind) *entry, entry + 1);
    }
  return g_steal_pointer (&self);
}

/* Guards each trace's array of columns, in which the latest comes last. */
static pthread_mutex_t kept_lock = PTHREAD_MUTEX_INITIALIZER;

static GPtrArray *
get_kept (SlTrace *trace)
{
  GPtrArray *kept = g_object_get_data (G_OBJECT (trace), "columns");

  if (kept == NULL)
    g_object_set_data_full (G_OBJECT (trace), "columns",
                            kept =
                                g_ptr_array_new_with_free_func ((GDestroyNotify) sl_column_unref),
                            (GDestroyNotify) g_ptr_array_unref);
  return kept;
}

/* Takes the kept column of @key, or else @fresh, and keeps it as the latest. Either may be NULL. */
static SlColumn *
renew (SlTrace *trace, const char *key, SlColumn *fresh)
{
  guint64 room = sl_memory_get_limit () / KEPT_SHARE;
  SlColumn *column = NULL;
  guint64 size = 0;
  GPtrArray *kept;

  pthread_mutex_lock (&kept_lock);
  kept = get_kept (trace);
  for (guint i = 0; column == NULL && i < kept->len; i++)
    if (g_str_equal (((SlColumn *) kept->pdata[i])->key, key))
      column = g_ptr_array_steal_index (kept, i);
  if (column == NULL && fresh != NULL)
    column = sl_column_ref (fresh);
  if (column != NULL)
    g_ptr_array_add (kept, sl_column_ref (column));
  for (guint i = kept->len; i-- > 0;)
    if ((size += sl_column_measure (kept->pdata[i], trace)) > room || kept->len - i > MAX_KEPT)
      g_ptr_array_remove_index (kept, i);
  pthread_mutex_unlock (&kept_lock);
  return column;
}

SlColumn *
sl_trace_dup_column (SlTrace *trace, const char *key, SlJob *job, GError **error)
{
  g_autoptr (SlColumn) fresh = NULL;
  SlColumn *known;

  g_return_val_if_fail (sl_key_get_kind (key) != SL_KEY_UNKNOWN, NULL);
  if ((known = renew (trace, key, NULL)) != NULL)
    return known;
  fresh = column_new (trace, key, job, error);
  return fresh != NULL ? renew (trace, key, fresh) : NULL;
}

SlColumn *
sl_column_ref (SlColumn *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
column_clear (gpointer data)
{
  SlColumn *self = data;

  g_free (self->key);
  g_free (self->codes);
  g_free (self->values);
  sl_interner_free (self->texts);
}

void
sl_column_unref (SlColumn *self)
{
  g_atomic_rc_box_release_full (self, column_clear);
}

gboolean
sl_column_check_presence (const SlColumn *self, GError **error)
{
  if (self->n_values > 1 || sl_key_get_kind (self->key) != SL_KEY_ARGUMENT)
    return TRUE;
  g_set_error (error, SL_ERROR, SL_ERROR_INVALID, _ ("No event has the argument “%s”"),
               sl_key_get_title (self->key));
  return FALSE;
}

#include "filter/sl-argument-path.h"

#include <stdlib.h>

#include "base/sl-sort.h"
#include "base/sl-strings.h"
#include "filter/sl-key.h"
#include "model/sl-item-set.h"

#define MAX_SAMPLED 2000
#define MAX_KEYS_LISTED 500

SlDatumKind
sl_argument_decode (SlSlice value, GString *text)
{
  SlDatum number;

  g_string_truncate (text, 0);
  if (sl_slice_equal (value, "null"))
    return SL_DATUM_NONE;
  if (sl_json_is_object (value) || sl_json_is_array (value) || sl_slice_equal (value, "true") ||
      sl_slice_equal (value, "false"))
    {
      sl_json_write_strict (text, value);
      return SL_DATUM_JSON;
    }
  sl_json_decode (value, text);
  if (sl_json_is_string (value))
    return SL_DATUM_TEXT;
  number = sl_datum_parse (text->str);
  if (number.text == NULL || number.kind == SL_DATUM_INTEGER)
    sl_datum_write_text (number, g_string_truncate (text, 0));
  return number.kind;
}

SlDatum
sl_argument_get_datum (SlDatumKind kind, const char *text)
{
  SlDatum datum = { kind, .text = kind != SL_DATUM_NONE ? text : NULL };

  if (sl_datum_is_number (datum))
    datum = sl_datum_parse (text);
  datum.text = kind != SL_DATUM_NONE ? text : NULL;
  return datum;
}

/* What follows @key on @path, or NULL if the path does not start with that step. */
static const char *
skip_key (const char *path, SlSlice key)
{
  if (key.length == 0 || *path != *key.data || strnlen (path, key.length) < key.length ||
      memcmp (path, key.data, key.length) != 0)
    return NULL;
  return strchr (".[", path[key.length]) != NULL ? path + key.length : NULL;
}

static const char *
skip_member (const char *path, SlSlice key)
{
  g_autofree char *plain =
      memchr (key.data, '\\', key.length) != NULL ? sl_json_dup_text (key) : NULL;

  return skip_key (path, plain != NULL ? sl_slice_of (plain) : sl_json_unquote (key));
}

/* The lexer's limit on nesting bounds the recursion. */
/* NOLINTBEGIN(misc-no-recursion) */
static SlSlice
follow (SlSlice value, const char *path)
{
  SlSlice found = { 0 };
  char *after = NULL;
  guint64 index = *path == '[' ? g_ascii_strtoull (path + 1, &after, 10) : 0;
  gboolean is_index = after != NULL && after > path + 1 && *after == ']';
  SlJsonIter iter;
  SlSlice key;
  SlSlice inner;

  if (*path == '\0')
    return value;
  if (is_index ? !sl_json_is_array (value) : *path != '.' || !sl_json_is_object (value))
    return found;
  for (sl_json_iter_init (&iter, value); sl_json_iter_next (&iter, &key, &inner);)
    {
      const char *rest = is_index ? NULL : skip_member (path + 1, key);

      if (is_index && index-- == 0)
        return follow (inner, after + 1);
      if (rest != NULL && (inner = follow (inner, rest)).data != NULL)
        found = inner;
    }
  return found;
}

void
sl_arguments_walk (SlSlice value, GString *path, SlPathVisitor visit, gpointer data)
{
  gsize length = path->len;
  guint index = 0;
  SlJsonIter iter;
  SlSlice key;
  SlSlice inner;

  for (sl_json_iter_init (&iter, value); sl_json_iter_next (&iter, &key, &inner); index++)
    {
      if (key.data != NULL)
        sl_json_decode (key, g_string_append_c (path, '.'));
      else
        g_string_append_printf (path, "[%u]", index);
      visit (path->str, inner, data);
      sl_arguments_walk (inner, path, visit, data);
      g_string_truncate (path, length);
    }
}
/* NOLINTEND(misc-no-recursion) */

typedef struct
{
  const char *path;
  GString *text;
  SlDatumKind kind;
  gboolean is_settled;
} Finding;

static void
consider (const SlArgument *argument, gpointer data)
{
  Finding *finding = data;
  const char *rest = skip_key (finding->path, argument->key);
  SlSlice value = argument->value;

  if (rest == NULL)
    return;
  finding->is_settled = TRUE;
  if (*rest != '\0' &&
      (argument->kind != SL_ARGUMENT_JSON || (value = follow (value, rest)).data == NULL))
    return;
  if (argument->kind == SL_ARGUMENT_TEXT)
    {
      g_string_append_len (g_string_truncate (finding->text, 0), value.data, (gssize) value.length);
      finding->kind = SL_DATUM_TEXT;
    }
  else if (argument->kind == SL_ARGUMENT_LITERAL)
    {
      g_autofree char *padded = sl_json_pad (value.data, value.length);

      finding->kind = sl_argument_decode ((SlSlice){ padded, value.length }, finding->text);
    }
  else
    finding->kind = sl_argument_decode (value, finding->text);
}

SlDatumKind
sl_argument_find (const SlSweeper *sweeper, SlItem item, const char *path, GString *text)
{
  Finding finding = { path, text, SL_DATUM_NONE, FALSE };
  guint64 end_source;

  if (sl_trace_get_end_source (sweeper->trace, item, &end_source))
    sl_event_reader_visit (sweeper->ends, end_source, consider, &finding);
  if (!finding.is_settled)
    sl_event_reader_visit (sweeper->begins, sl_trace_get_spans (sweeper->trace)[item].source,
                           consider, &finding);
  return finding.kind;
}

typedef struct
{
  gint64 source;
  SlItem item;
} Sampled;

/* The first interval of each name, for up to a share of the sample in each lane. */
static SlVector
sample_sources (SlTrace *trace)
{
  const GPtrArray *threads = sl_trace_get_threads (trace);
  const SlSpan *spans = sl_trace_get_spans (trace);
  g_autoptr (SlItemSet) seen = sl_item_set_new (sl_trace_get_n_strings (trace));
  SlVector sample = { 0 };

  for (guint i = 0; i < threads->len; i++)
    {
      const SlRows *rows = sl_thread_get_rows (threads->pdata[i]);
      SlItem last = MIN (rows->first + rows->n_intervals, sl_trace_get_first_state (trace));
      gsize limit = MIN (sample.len + MAX_SAMPLED / MIN (threads->len, 20), MAX_SAMPLED);

      for (SlItem item = rows->first; item < last && sample.len < limit; item++)
        if (!sl_item_set_has (seen, spans[item].name))
          {
            sl_item_set_add (seen, spans[item].name);
            *sl_vector_push (&sample, Sampled) = (Sampled){ (gint64) spans[item].source, item };
          }
    }
  sl_sort_records (sample.data, sample.len, sizeof (Sampled), NULL);
  return sample;
}

static void
note_key (const char *path, SlSlice value, gpointer keys)
{
  if (strchr (path, '[') == NULL && !sl_json_is_object (value) &&
      g_hash_table_size (keys) < MAX_KEYS_LISTED && sl_key_get_kind (path) == SL_KEY_ARGUMENT)
    g_hash_table_add (keys, g_strdup (path));
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer data)
{
  g_autofree char *one = g_ascii_strdown (*(const char *const *) a, -1);
  g_autofree char *other = g_ascii_strdown (*(const char *const *) b, -1);

  return sl_natural_compare (one, other);
}

GStrv
sl_trace_dup_argument_keys (SlTrace *trace, SlJob *job)
{
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (SlEventReader) reader = sl_event_reader_new (trace);
  g_autoptr (GString) path = g_string_new ("args");
  g_autoptr (GString) json = g_string_new (NULL);
  g_auto (SlVector) sample = sample_sources (trace);
  g_autofree gpointer *all = NULL;
  guint count;

  for (gsize i = 0; i < sample.len && !sl_job_is_cancelled (job); i++)
    {
      sl_event_reader_write_args (reader, sl_vector_at (&sample, Sampled, i).item,
                                  g_string_truncate (json, 0));
      sl_arguments_walk (sl_json_pad_string (json), path, note_key, keys);
    }
  all = g_hash_table_get_keys_as_array (keys, &count);
  qsort_r (all, count, sizeof *all, compare_keys, NULL);
  return g_strdupv ((char **) all);
}

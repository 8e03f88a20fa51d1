#include "model/sl-event-reader.h"

#include "base/sl-decimal.h"

struct _SlEventReader
{
  SlTrace *trace;
  SlLookup lookup;
  GString *text;

  /* The numbers of one counter event by series, since each of its samples asks for one. */
  GHashTable *numbers;
  guint64 numbers_source;
};

SlEventReader *
sl_event_reader_new (SlTrace *trace)
{
  SlEventReader *self = g_new0 (SlEventReader, 1);

  self->trace = g_object_ref (trace);
  self->lookup = (SlLookup){ .cache = sl_text_cache_new (),
                             .scratch = { g_string_new (NULL), g_string_new (NULL) } };
  self->text = g_string_new (NULL);
  self->numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->numbers_source = SL_MAX_SOURCE;
  return self;
}

void
sl_event_reader_free (SlEventReader *self)
{
  sl_text_cache_free (self->lookup.cache);
  g_string_free (self->lookup.scratch[0], TRUE);
  g_string_free (self->lookup.scratch[1], TRUE);
  g_string_free (self->text, TRUE);
  g_hash_table_unref (self->numbers);
  g_object_unref (self->trace);
  g_free (self);
}

/* NULL if the document did not keep its text. */
static const SlReader *
aim (SlEventReader *self, guint64 source)
{
  const SlPart *part = sl_parts_find (sl_trace_get_parts (self->trace), source);

  self->lookup.part = part;
  self->lookup.offset = source - part->source;
  return part->document->text != NULL ? part->document->reader : NULL;
}

void
sl_event_reader_visit (SlEventReader *self,
                       guint64 source,
                       SlArgumentVisitor visitor,
                       gpointer data)
{
  const SlReader *reader = aim (self, source);

  self->lookup.visitor = visitor;
  self->lookup.visitor_data = data;
  if (reader != NULL)
    reader->visit_arguments (&self->lookup);
}

/* It lasts until the next call. */
static const char *
read_fact (SlEventReader *self, guint64 source, SlEventFact fact)
{
  const SlReader *reader = aim (self, source);

  return reader != NULL && reader->read_fact != NULL &&
                 reader->read_fact (&self->lookup, fact, g_string_truncate (self->text, 0))
             ? self->text->str
             : NULL;
}

char *
sl_event_reader_dup_fact (SlEventReader *self, guint64 source, SlEventFact fact)
{
  return g_strdup (read_fact (self, source, fact));
}

typedef struct
{
  GString *text;
  SlTextTest test;
  gconstpointer data;
  gboolean is_found;
} TextSearch;

static gboolean
test_text (const TextSearch *search, SlSlice text)
{
  g_string_append_len (g_string_truncate (search->text, 0), text.data, (gssize) text.length);
  return text.data != NULL && search->test (search->text->str, search->data);
}

/* The lexer's limit on nesting bounds the recursion. */
/* NOLINTBEGIN(misc-no-recursion) */
static gboolean
test_json (const TextSearch *search, SlSlice value)
{
  SlJsonIter iter;
  SlSlice key;
  SlSlice inner;

  if (!sl_json_is_object (value) && !sl_json_is_array (value))
    {
      sl_json_decode (value, g_string_truncate (search->text, 0));
      return value.data != NULL && search->test (search->text->str, search->data);
    }
  for (sl_json_iter_init (&iter, value); sl_json_iter_next (&iter, &key, &inner);)
    if (test_json (search, key) || test_json (search, inner))
      return TRUE;
  return FALSE;
}
/* NOLINTEND(misc-no-recursion) */

static void
test_argument (const SlArgument *argument, gpointer data)
{
  TextSearch *search = data;

  search->is_found =
      search->is_found || test_text (search, argument->key) ||
      (argument->kind == SL_ARGUMENT_JSON ? test_json : test_text) (search, argument->value);
}

gboolean
sl_event_reader_find_text (SlEventReader *self, guint64 source, SlTextTest test, gconstpointer data)
{
  TextSearch search = { self->text, test, data, FALSE };

  sl_event_reader_visit (self, source, test_argument, &search);
  return search.is_found;
}

typedef struct
{
  GString *out;
  GHashTable *end_keys; /* NULL unless the end event's arguments are still to come */
  gboolean has_members;
  gboolean is_bare;
} Writing;

static void
note_key (const SlArgument *argument, gpointer data)
{
  Writing *writing = data;

  if (argument->key.data == NULL)
    return;
  if (writing->end_keys == NULL)
    writing->end_keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_add (writing->end_keys, g_strndup (argument->key.data, argument->key.length));
}

static gboolean
gives_way (const Writing *writing, SlSlice key)
{
  g_autofree char *name = writing->end_keys != NULL ? g_strndup (key.data, key.length) : NULL;

  return writing->end_keys != NULL &&
         (name == NULL || g_hash_table_contains (writing->end_keys, name));
}

static void
write_argument (const SlArgument *argument, gpointer data)
{
  Writing *writing = data;
  GString *out = writing->out;
  SlSlice value = argument->value;

  if (gives_way (writing, argument->key))
    return;
  writing->is_bare = argument->key.data == NULL;
  if (!writing->is_bare)
    {
      g_string_append_c (out, writing->has_members ? ',' : '{');
      sl_json_write_string (out, argument->key.data, (gssize) argument->key.length);
      g_string_append_c (out, ':');
      writing->has_members = TRUE;
    }
  if (argument->kind == SL_ARGUMENT_JSON)
    sl_json_write_strict (out, value);
  else if (argument->kind == SL_ARGUMENT_TEXT)
    sl_json_write_string (out, value.data, (gssize) value.length);
  else
    g_string_append_len (out, value.data, (gssize) value.length);
}

/* @end_source is NULL if no event ended the one at @source. */
static void
write_args (SlEventReader *self, guint64 source, const guint64 *end_source, GString *out)
{
  Writing writing = { .out = out };

  if (end_source != NULL)
    sl_event_reader_visit (self, *end_source, note_key, &writing);
  sl_event_reader_visit (self, source, write_argument, &writing);
  if (end_source != NULL && writing.end_keys != NULL)
    {
      g_clear_pointer (&writing.end_keys, g_hash_table_unref);
      sl_event_reader_visit (self, *end_source, write_argument, &writing);
    }
  if (!writing.is_bare)
    g_string_append (out, writing.has_members ? "}" : "{}");
}

void
sl_event_reader_write_event_args (SlEventReader *self, guint64 source, GString *out)
{
  write_args (self, source, NULL, out);
}

void
sl_event_reader_write_args (SlEventReader *self, SlItem item, GString *out)
{
  guint64 end_source;

  write_args (self, sl_trace_get_spans (self->trace)[item].source,
              sl_trace_get_end_source (self->trace, item, &end_source) ? &end_source : NULL, out);
}

static gboolean
read_thread_time (SlEventReader *self, guint64 source, SlEventFact fact, SlTimeSum *time)
{
  const char *text = read_fact (self, source, fact);
  const SlPart *part = self->lookup.part;
  gint64 ticks;

  if (text == NULL ||
      sl_decimal_parse (text, strlen (text), (int) part->scale, &ticks) != SL_DECIMAL_OK)
    return FALSE;
  *time = sl_axis_convert (ticks, sl_part_get_axis (part), sl_trace_get_axis (self->trace));
  return TRUE;
}

static gboolean
agree (SlEventReader *self, guint64 one, guint64 other, SlEventFact fact)
{
  g_autofree char *first = sl_event_reader_dup_fact (self, one, fact);

  return g_strcmp0 (first, read_fact (self, other, fact)) == 0;
}

gboolean
sl_event_reader_read_cpu_time (SlEventReader *self, SlItem item, SlTimeSum *time)
{
  guint64 source = sl_trace_get_spans (self->trace)[item].source;
  guint64 end_source;
  SlTimeSum start;

  if (read_thread_time (self, source, SL_FACT_THREAD_DURATION, time))
    return *time >= 0;
  if (!sl_trace_get_end_source (self->trace, item, &end_source) ||
      !read_thread_time (self, source, SL_FACT_THREAD_TIME, &start) ||
      !read_thread_time (self, end_source, SL_FACT_THREAD_TIME, time))
    return FALSE;
  *time -= start;

  /* An async interval may end on another thread, whose clock is not comparable. */
  return *time >= 0 && (!sl_thread_is_async (sl_trace_get_thread_of (self->trace, item)) ||
                        (agree (self, source, end_source, SL_FACT_PID) &&
                         agree (self, source, end_source, SL_FACT_TID) &&
                         agree (self, source, end_source, SL_FACT_WRITER)));
}

static void
note_number (const SlArgument *argument, gpointer numbers)
{
  SlSlice digits = sl_json_unquote (argument->value);

  if (argument->key.data != NULL && argument->kind != SL_ARGUMENT_TEXT &&
      sl_json_is_number (digits.data, digits.length))
    g_hash_table_insert (numbers, g_strndup (argument->key.data, argument->key.length),
                         g_strndup (digits.data, digits.length));
}

void
sl_event_reader_write_value (SlEventReader *self,
                             SlCounter *counter,
                             const SlSample *sample,
                             GString *out)
{
  const char *digits;

  if (sample->source != self->numbers_source)
    {
      self->numbers_source = sample->source;
      g_hash_table_remove_all (self->numbers);
      sl_event_reader_visit (self, sample->source, note_number, self->numbers);
    }
  digits = g_hash_table_lookup (self->numbers, sl_counter_get_series (counter));
  if (digits != NULL)
    g_string_append (out, digits);
  else
    sl_json_write_double (out, sample->value);
}

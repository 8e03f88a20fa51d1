#include "readers/trace-event/sl-event-reader.h"

#include "base/sl-decimal.h"

#define N_CACHED 8

/* Unpacked text of one block, and of the following ones if an event ran on into them. */
typedef struct
{
  SlText *text;
  guint first_block;
  guint n_blocks;
  guint64 last_use;
  GString *bytes;
} Window;

struct _SlEventReader
{
  SlTrace *trace;
  Window windows[N_CACHED];
  guint64 uses;
  SlEvent event;
  GString *repaired;

  /* The numbers of one counter event by series, since each of its samples asks for one. */
  GHashTable *numbers;
  guint64 numbers_source;
};

SlEventReader *
sl_event_reader_new (SlTrace *trace)
{
  SlEventReader *self = g_new0 (SlEventReader, 1);

  self->trace = g_object_ref (trace);
  self->numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->numbers_source = SL_MAX_SOURCE;
  self->repaired = g_string_new (NULL);
  for (guint i = 0; i < N_CACHED; i++)
    self->windows[i].bytes = g_string_new (NULL);
  return self;
}

void
sl_event_reader_free (SlEventReader *self)
{
  for (guint i = 0; i < N_CACHED; i++)
    g_string_free (self->windows[i].bytes, TRUE);
  g_hash_table_unref (self->numbers);
  g_string_free (self->repaired, TRUE);
  g_object_unref (self->trace);
  g_free (self);
}

/* Doubles the window, so that a huge event is not parsed again for each of its blocks. */
static gboolean
extend (Window *window)
{
  guint left = sl_text_get_n_blocks (window->text) - window->first_block - window->n_blocks;

  for (guint more = MIN (MAX (window->n_blocks, 1), left); more > 0; more--)
    sl_text_append_block_to (window->text, window->first_block + window->n_blocks++, window->bytes);
  sl_json_pad_string (window->bytes);
  return left > 0;
}

static Window *
get_window (SlEventReader *self, SlText *text, guint block)
{
  Window *chosen = &self->windows[0];

  for (Window *window = self->windows; window < self->windows + N_CACHED; window++)
    {
      if (window->text == text && window->first_block == block)
        return window;
      if (window->last_use < chosen->last_use)
        chosen = window;
    }
  *chosen = (Window){ text, block, .bytes = g_string_truncate (chosen->bytes, 0) };
  extend (chosen);
  return chosen;
}

static gboolean
parse_event (SlEventReader *self, const Window *window, gsize offset)
{
  const char *start = window->bytes->str + offset;
  SlRepair repair = {
    window->bytes->str + window->bytes->len,
    window->first_block + window->n_blocks == sl_text_get_n_blocks (window->text),
    .out = self->repaired,
  };

  return sl_event_parse (&self->event, start, repair.end) == SL_EVENT_OK ||
         sl_event_repair (&self->event, &repair, start, FALSE) == SL_REPAIR_DONE;
}

const SlEvent *
sl_event_reader_read (SlEventReader *self, guint64 source)
{
  const SlPart *part = sl_parts_find (sl_trace_get_parts (self->trace), source);
  SlText *text = part->document->text;
  guint64 offset = source - part->source;
  Window *window;

  if (text == NULL)
    return NULL;
  window = get_window (self, text, sl_text_find_block (text, offset));
  window->last_use = ++self->uses;
  offset -= sl_text_get_block_offset (text, window->first_block);
  while (!parse_event (self, window, offset))
    if (!extend (window))
      return NULL;
  return &self->event;
}

static SlSlice
read_args (SlEventReader *self, guint64 source)
{
  const SlEvent *event = sl_event_reader_read (self, source);

  return event != NULL ? sl_event_get (event, SL_FIELD_ARGS) : (SlSlice){ 0 };
}

static gboolean
has_members (SlSlice value)
{
  return sl_json_is_object (value) && *sl_json_skip_space (value.data + 1) != '}';
}

/* Writes each member whose key is not in @excluded, and a comma. */
static void
write_members (GString *out, SlSlice object, GHashTable *excluded)
{
  SlJsonIter iter;
  SlSlice key;
  SlSlice value;

  sl_json_iter_init (&iter, sl_json_is_object (object) ? object : (SlSlice){ 0 });
  while (sl_json_iter_next (&iter, &key, &value))
    {
      g_autofree char *name = sl_json_dup_text (key);

      if (excluded != NULL && g_hash_table_contains (excluded, name))
        continue;
      sl_json_write_key (out, key);
      sl_json_write_strict (out, value);
      g_string_append_c (out, ',');
    }
}

static void
write_merged_args (SlEventReader *self, guint64 source, SlSlice end_args, GString *out)
{
  g_autoptr (GHashTable) end_keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *copy = sl_json_pad (end_args.data, end_args.length);
  SlJsonIter iter;
  SlSlice key;
  SlSlice value;

  end_args.data = copy;
  sl_json_iter_init (&iter, end_args);
  while (sl_json_iter_next (&iter, &key, &value))
    g_hash_table_add (end_keys, sl_json_dup_text (key));

  g_string_append_c (out, '{');
  write_members (out, read_args (self, source), end_keys);
  write_members (out, end_args, NULL);
  out->str[out->len - 1] = '}';
}

void
sl_event_reader_write_args (SlEventReader *self, SlItem item, GString *out)
{
  guint64 source = sl_trace_get_spans (self->trace)[item].source;
  guint64 end_source;
  SlSlice args;

  if (sl_trace_get_end_source (self->trace, item, &end_source) &&
      has_members (args = read_args (self, end_source)))
    write_merged_args (self, source, args, out);
  else if ((args = read_args (self, source)).data != NULL)
    sl_json_write_strict (out, args);
  else
    g_string_append (out, "{}");
}

static gboolean
read_thread_time (SlEventReader *self, guint64 source, SlField field, SlTimeSum *time)
{
  const SlPart *part = sl_parts_find (sl_trace_get_parts (self->trace), source);
  const SlEvent *event = sl_event_reader_read (self, source);
  SlSlice value = sl_json_unquote (event != NULL ? sl_event_get (event, field) : (SlSlice){ 0 });
  gint64 ticks;

  if (value.data == NULL ||
      sl_decimal_parse (value.data, value.length, (int) part->scale, &ticks) != SL_DECIMAL_OK)
    return FALSE;
  *time = sl_axis_convert (ticks, sl_part_get_axis (part), sl_trace_get_axis (self->trace));
  return TRUE;
}

static char *
dup_thread_key (SlEventReader *self, guint64 source)
{
  const SlEvent *event = sl_event_reader_read (self, source);
  g_autofree char *pid = sl_json_dup_text (sl_event_get (event, SL_FIELD_PID));
  g_autofree char *tid = sl_json_dup_text (sl_event_get (event, SL_FIELD_TID));

  return g_strconcat (pid, "/", tid, NULL);
}

/* An async interval may end on another thread, whose clock is not comparable. */
static gboolean
ends_on_its_thread (SlEventReader *self, SlItem item, guint64 end_source)
{
  g_autofree char *begun = NULL;
  g_autofree char *ended = NULL;

  if (!sl_thread_is_async (sl_trace_get_thread_of (self->trace, item)))
    return TRUE;
  begun = dup_thread_key (self, sl_trace_get_spans (self->trace)[item].source);
  ended = dup_thread_key (self, end_source);
  return g_str_equal (begun, ended);
}

gboolean
sl_event_reader_read_cpu_time (SlEventReader *self, SlItem item, SlTimeSum *time)
{
  guint64 source = sl_trace_get_spans (self->trace)[item].source;
  guint64 end_source;
  SlTimeSum start;

  if (read_thread_time (self, source, SL_FIELD_TDUR, time))
    return *time >= 0;
  if (!sl_trace_get_end_source (self->trace, item, &end_source) ||
      !read_thread_time (self, source, SL_FIELD_TTS, &start) ||
      !read_thread_time (self, end_source, SL_FIELD_TTS, time))
    return FALSE;
  *time -= start;
  return *time >= 0 && ends_on_its_thread (self, item, end_source);
}

static void
read_numbers (SlEventReader *self, guint64 source)
{
  SlJsonIter iter;
  SlSlice key;
  SlSlice value;

  self->numbers_source = source;
  g_hash_table_remove_all (self->numbers);
  for (sl_json_iter_init (&iter, read_args (self, source));
       sl_json_iter_next (&iter, &key, &value);)
    {
      SlSlice digits = sl_json_unquote (value);

      if (sl_json_is_number (digits.data, digits.length))
        g_hash_table_insert (self->numbers, sl_json_dup_text (key), sl_json_dup_text (value));
    }
}

void
sl_event_reader_write_value (SlEventReader *self,
                             SlCounter *counter,
                             const SlSample *sample,
                             GString *out)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *digits;

  if (sample->source != self->numbers_source)
    read_numbers (self, sample->source);
  digits = g_hash_table_lookup (self->numbers, sl_counter_get_series (counter));
  g_string_append (out,
                   digits != NULL ? digits : g_ascii_dtostr (buffer, sizeof buffer, sample->value));
}

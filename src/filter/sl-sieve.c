#include "filter/sl-sieve.h"

#include "base/sl-parallel.h"
#include "model/sl-reader.h"

/* Sets of places have a bit for each grain of the trace's sources. */
#define GRAIN 64
#define BLOCKS_PER_SHARE 16

typedef struct
{
  SlTrace *trace;
  SlJob *job;
  SlSlice clue;
  const SlPart *part;
  SlItemSet *places;
} Sieve;

/* The longest stretch that JSON can hide only behind \u. A point may be a mended comma. */
static SlSlice
choose_clue (const char *word)
{
  SlSlice best = { word, 0 };

  for (gsize length = 0; *word != '\0'; word += MAX (length, 1))
    {
      for (length = 0; g_ascii_isprint (word[length]) && strchr ("\"'/\\.", word[length]) == NULL;)
        length++;
      if (length > best.length)
        best = (SlSlice){ word, length };
    }
  best.length = MIN (best.length, SL_BYTES_WIDTH);
  return best;
}

static void
mark (SlItemSet *places, guint64 source)
{
  __atomic_fetch_or (&places->words[source / GRAIN / SL_ITEM_SET_WORD],
                     G_GUINT64_CONSTANT (1) << source / GRAIN % SL_ITEM_SET_WORD, __ATOMIC_RELAXED);
}

static void
search_block (const Sieve *self, SlSlice text, guint64 source)
{
  SlSlice clue = self->clue;
  char first = clue.data[0];
  char last = clue.data[clue.length - 1];

  for (const char *p = text.data; p < text.data + text.length; p += SL_BYTES_WIDTH)
    for (guint hints = (sl_bytes_like (p, first) & sl_bytes_like (p + clue.length - 1, last)) |
                       sl_bytes_equal (p, '\\');
         hints != 0; hints &= hints - 1)
      {
        const char *at = p + __builtin_ctz (hints);

        if (*at == '\\' ? at[1] == 'u' : g_ascii_strncasecmp (at, clue.data, clue.length) == 0)
          mark (self->places, source + (guint64) (at - text.data));
      }

  /* The clue may run on into the next block. */
  for (gsize length = 1; length <= MIN (clue.length, text.length); length++)
    if (text.data[text.length - 1] == '\\' ||
        g_ascii_strncasecmp (text.data + text.length - length, clue.data, length) == 0)
      mark (self->places, source + text.length - 1);
}

static void
search_share (gsize share, guint worker, gpointer data)
{
  const Sieve *self = data;
  SlText *text = self->part->document->text;
  guint last = (guint) MIN ((share + 1) * BLOCKS_PER_SHARE, sl_text_get_n_blocks (text));
  g_autoptr (GString) bytes = g_string_new (NULL);

  for (guint i = (guint) share * BLOCKS_PER_SHARE; i < last && !sl_job_is_cancelled (self->job);
       i++)
    {
      sl_text_append_block_to (text, i, g_string_truncate (bytes, 0));
      if (bytes->len > 0)
        search_block (self, sl_json_pad_string (bytes),
                      self->part->source + sl_text_get_block_offset (text, i));
    }
}

static void
mark_starts (SlItemSet *starts, SlTrace *trace, SlThread *thread)
{
  const SlRows *rows = sl_thread_get_rows (thread);
  const SlSpan *spans = sl_trace_get_spans (trace);

  for (SlItem item = rows->first; item < rows->first + rows->n_intervals + rows->n_instants; item++)
    sl_item_set_add (starts, (SlItem) (spans[item].source / GRAIN));
}

/* Marks also the grain where the event around each place may start. */
static void
reach_back (const Sieve *self)
{
  const GPtrArray *threads = sl_trace_get_threads (self->trace);
  g_autoptr (SlItemSet) starts = sl_item_set_new (self->places->n_items);
  gboolean is_open = FALSE;

  for (guint i = 0; i < threads->len; i++)
    if (sl_lane_get_kind (threads->pdata[i]) == SL_LANE_INTERVALS)
      mark_starts (starts, self->trace, threads->pdata[i]);
  for (SlItem grain = starts->n_items; grain-- > 0;)
    {
      gboolean has_clue = sl_item_set_has (self->places, grain);

      if (is_open)
        sl_item_set_add (self->places, grain);
      is_open = has_clue || (is_open && !sl_item_set_has (starts, grain));
    }
}

static gboolean
is_suspect (const Sieve *self, guint64 source)
{
  return sl_item_set_has (self->places, (SlItem) (source / GRAIN));
}

static void
pass_from_ends_to_begins (const Sieve *self)
{
  const GPtrArray *threads = sl_trace_get_threads (self->trace);
  g_autoptr (SlItemSet) begins = sl_item_set_new (self->places->n_items);

  for (guint i = 0; i < threads->len; i++)
    {
      const SlVector *closers = sl_thread_get_closers (threads->pdata[i]);

      for (gsize k = 0; k < closers->len; k++)
        if (is_suspect (self, sl_vector_at (closers, SlCloser, k).end_source))
          sl_item_set_add (begins, (SlItem) (sl_vector_at (closers, SlCloser, k).source / GRAIN));
    }
  for (gsize i = 0; i * SL_ITEM_SET_WORD < begins->n_items; i++)
    self->places->words[i] |= begins->words[i];
}

static gboolean
may_have_word (SlItem item, gpointer data)
{
  const Sieve *self = data;
  return item < sl_trace_get_first_state (self->trace) &&
         is_suspect (self, sl_trace_get_spans (self->trace)[item].source);
}

SlItemSet *
sl_sieve_items (SlTrace *trace, const char *word, SlJob *job)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);
  const SlPart *last = parts->pdata[parts->len - 1];
  guint64 n_grains = (last->source + last->length) / GRAIN + 2;
  Sieve self = { trace, job, .clue = choose_clue (word) };
  g_autoptr (SlItemSet) places = NULL;

  for (guint i = 0; i < parts->len; i++)
    {
      const SlDocument *document = ((const SlPart *) parts->pdata[i])->document;

      if (!document->reader->is_searchable || document->text == NULL)
        return NULL;
    }
  if (self.clue.length == 0 || n_grains >= SL_NO_ITEM ||
      sl_trace_get_counts (trace)->stack_samples > 0)
    return NULL;
  self.places = places = sl_item_set_new ((SlItem) n_grains);
  for (guint i = 0; i < parts->len; i++)
    {
      self.part = parts->pdata[i];
      if (self.part->has_arguments)
        sl_parallel_for (sl_text_get_n_blocks (self.part->document->text) / BLOCKS_PER_SHARE + 1,
                         search_share, &self);
    }
  reach_back (&self);
  pass_from_ends_to_begins (&self);
  return sl_item_set_new_where (sl_trace_get_n_items (trace), may_have_word, &self);
}

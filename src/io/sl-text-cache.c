#include "io/sl-text-cache.h"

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

struct _SlTextCache
{
  Window windows[N_CACHED];
  guint64 uses;
};

SlTextCache *
sl_text_cache_new (void)
{
  SlTextCache *self = g_new0 (SlTextCache, 1);

  for (guint i = 0; i < N_CACHED; i++)
    self->windows[i].bytes = g_string_new (NULL);
  return self;
}

void
sl_text_cache_free (SlTextCache *self)
{
  for (guint i = 0; i < N_CACHED; i++)
    g_string_free (self->windows[i].bytes, TRUE);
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
get_window (SlTextCache *self, SlText *text, guint block)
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
  return chosen;
}

SlSlice
sl_text_cache_read (SlTextCache *self, SlText *text, guint64 offset, gsize beyond)
{
  Window *window = get_window (self, text, sl_text_find_block (text, offset));
  gsize start = offset - sl_text_get_block_offset (text, window->first_block);

  window->last_use = ++self->uses;
  while (window->bytes->len <= start + beyond && extend (window))
    continue;
  return (SlSlice){ window->bytes->str + start, window->bytes->len - start };
}

#include "model/sl-item-set.h"

#include "base/sl-parallel.h"

#define ITEMS_PER_SHARE ((gsize) SL_ITEM_SET_WORD * 1024)

typedef struct
{
  SlItemSet *set;
  SlItemTest test;
  gpointer data;
} Filling;

static gsize
count_words (SlItem n_items)
{
  return (gsize) n_items / SL_ITEM_SET_WORD + 1;
}

SlItemSet *
sl_item_set_new (SlItem n_items)
{
  SlItemSet *self =
      g_atomic_rc_box_alloc0 (sizeof *self + count_words (n_items) * sizeof (guint64));

  self->n_items = n_items;
  return self;
}

SlItemSet *
sl_item_set_ref (SlItemSet *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
sl_item_set_unref (SlItemSet *self)
{
  g_atomic_rc_box_release (self);
}

guint64
sl_item_set_count (const SlItemSet *self)
{
  guint64 count = 0;

  for (gsize i = 0; i < count_words (self->n_items); i++)
    count += (guint64) __builtin_popcountll (self->words[i]);
  return count;
}

gboolean
sl_item_set_has_any (const SlItemSet *self, SlItem first, SlItem last)
{
  for (guint64 item = first; item < last; item += SL_ITEM_SET_WORD - item % SL_ITEM_SET_WORD)
    {
      guint64 rest = self->words[item / SL_ITEM_SET_WORD] >> item % SL_ITEM_SET_WORD;

      if (rest != 0)
        return item + (guint64) __builtin_ctzll (rest) < last;
    }
  return FALSE;
}

static void
fill_share (gsize share, guint worker, gpointer data)
{
  const Filling *filling = data;
  gsize last = MIN ((share + 1) * ITEMS_PER_SHARE, filling->set->n_items);

  for (gsize item = share * ITEMS_PER_SHARE; item < last; item++)
    if (filling->test ((SlItem) item, filling->data))
      sl_item_set_add (filling->set, (SlItem) item);
}

SlItemSet *
sl_item_set_new_where (SlItem n_items, SlItemTest test, gpointer data)
{
  Filling filling = { sl_item_set_new (n_items), test, data };

  sl_parallel_for (n_items / ITEMS_PER_SHARE + 1, fill_share, &filling);
  return filling.set;
}

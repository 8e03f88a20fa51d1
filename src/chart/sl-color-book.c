#include "chart/sl-color-book.h"

struct _SlColorBook
{
  GMutex lock;
  GHashTable *pages;
};

SlColorBook *
sl_color_book_new (void)
{
  SlColorBook *self = g_atomic_rc_box_new0 (SlColorBook);

  g_mutex_init (&self->lock);
  self->pages = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

SlColorBook *
sl_color_book_ref (SlColorBook *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
book_clear (gpointer data)
{
  SlColorBook *self = data;

  g_hash_table_unref (self->pages);
  g_mutex_clear (&self->lock);
}

void
sl_color_book_unref (SlColorBook *self)
{
  g_atomic_rc_box_release_full (self, book_clear);
}

GHashTable *
sl_color_book_lock (SlColorBook *self)
{
  g_mutex_lock (&self->lock);
  return self->pages;
}

void
sl_color_book_unlock (SlColorBook *self)
{
  g_mutex_unlock (&self->lock);
}

static void
add_page (gpointer label, gpointer number, gpointer pages)
{
  if (!g_hash_table_contains (pages, label))
    g_hash_table_insert (pages, g_strdup (label), number);
}

void
sl_color_book_add (SlColorBook *self, GHashTable *pages)
{
  g_hash_table_foreach (pages, add_page, sl_color_book_lock (self));
  sl_color_book_unlock (self);
}

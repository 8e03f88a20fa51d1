#pragma once

#include <glib.h>

/* Remembers which of the distinct colours a label was first given, so that it has the same in every
 * trace of a window. Any thread may use it. */
typedef struct _SlColorBook SlColorBook;

SlColorBook *sl_color_book_new (void);
SlColorBook *sl_color_book_ref (SlColorBook *book);
void sl_color_book_unref (SlColorBook *book);

/* From each label, which it frees, to one more than its colour's number. Give it back soon. */
GHashTable *sl_color_book_lock (SlColorBook *book);
void sl_color_book_unlock (SlColorBook *book);

/* Adds those of @pages, which are as above, that it lacks. */
void sl_color_book_add (SlColorBook *book, GHashTable *pages);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlColorBook, sl_color_book_unref)

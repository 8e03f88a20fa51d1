#pragma once

#include <glib.h>

/* A growing array for hot paths: unlike GArray it appends inline and may exceed 4 GB.
 * All zeros is an empty vector. */
typedef struct
{
  void *data;
  gsize len;
  gsize capacity;
} SlVector;

void sl_vector_reserve (SlVector *vector, gsize element_size, gsize extra);
void sl_vector_append (SlVector *vector, gsize element_size, const void *elements, gsize count);
void sl_vector_clear (SlVector *vector);

/* As sl_vector_clear(), and the process is sure to shrink by a large vector's memory. */
void sl_vector_release (SlVector *vector, gsize element_size);

/* Gives the system back the whole pages within memory that will not be read again. */
void sl_discard_pages (void *memory, gsize size);

/* Fetches the pages of memory that is about to be written, which is cheaper than a fault for each.
 */
void sl_fetch_pages (void *memory, gsize size);

/* Uninitialised memory for a large array that will be written in full. Free it with g_free(). */
void *sl_alloc_array (gsize count, gsize element_size);

/* The same, zeroed, for one that is used all over. */
void *sl_alloc_zeros (gsize count, gsize element_size);

/* Makes room for @count and keeps the first @n_used. realloc() would copy an array that has huge
 * pages in one go, and so need twice its memory. */
void *sl_grow_array (void *array, gsize n_used, gsize count, gsize element_size);

static inline void *
sl_vector_push_sized (SlVector *vector, gsize element_size)
{
  if (G_UNLIKELY (vector->len == vector->capacity))
    sl_vector_reserve (vector, element_size, 1);
  return (char *) vector->data + element_size * vector->len++;
}

/* Appends one uninitialised element and returns its address. */
#define sl_vector_push(vector, Type) ((Type *) sl_vector_push_sized ((vector), sizeof (Type)))
#define sl_vector_at(vector, Type, index) (((Type *) (vector)->data)[index])
#define sl_vector_last(vector, Type) sl_vector_at (vector, Type, (vector)->len - 1)

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlVector, sl_vector_clear)

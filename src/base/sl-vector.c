#include "base/sl-vector.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define MAX_PAGE_SIZE ((gsize) 64 << 10)
#define HUGE_PAGE_SIZE ((gsize) 2 << 20)

void *
sl_grow_array (void *array, gsize n_used, gsize count, gsize element_size)
{
  gsize used = n_used * element_size;
  char *grown;

  /* A huge page that is only begun would be too large a part of a shorter one. */
  if (used < 8 * HUGE_PAGE_SIZE)
    return g_realloc_n (array, MAX (count, 1), element_size);
  grown = sl_alloc_array (count, element_size);
  for (gsize at = 0; at < used; at += HUGE_PAGE_SIZE)
    {
      memcpy (grown + at, (char *) array + at, MIN (used - at, HUGE_PAGE_SIZE));
      sl_discard_pages ((char *) array + at, MIN (used - at, HUGE_PAGE_SIZE));
    }
  g_free (array);
  return grown;
}

void
sl_vector_reserve (SlVector *vector, gsize element_size, gsize extra)
{
  if (vector->len + extra <= vector->capacity)
    return;
  vector->capacity = MAX (vector->len + extra, vector->capacity * 2);
  vector->data = sl_grow_array (vector->data, vector->len, vector->capacity, element_size);
}

void
sl_vector_append (SlVector *vector, gsize element_size, const void *elements, gsize count)
{
  if (count == 0)
    return;
  sl_vector_reserve (vector, element_size, count);
  memcpy ((char *) vector->data + vector->len * element_size, elements, count * element_size);
  vector->len += count;
}

void
sl_discard_pages (void *memory, gsize size)
{
  gsize skip = -(guintptr) memory % MAX_PAGE_SIZE;

  if (size >= 2 * MAX_PAGE_SIZE)
    madvise ((char *) memory + skip, (size - skip) / MAX_PAGE_SIZE * MAX_PAGE_SIZE, MADV_DONTNEED);
}

void
sl_fetch_pages (void *memory, gsize size)
{
#ifdef MADV_POPULATE_WRITE
  gsize skip = -(guintptr) memory % (gsize) getpagesize ();

  if (size >= skip + MAX_PAGE_SIZE)
    madvise ((char *) memory + skip, size - skip, MADV_POPULATE_WRITE);
#endif
}

void
sl_vector_release (SlVector *vector, gsize element_size)
{
  /* Once it has freed one large block, malloc keeps the pages of others for itself. */
  sl_discard_pages (vector->data, vector->len * element_size);
  sl_vector_clear (vector);
}

void
sl_vector_clear (SlVector *vector)
{
  g_free (vector->data);
  *vector = (SlVector){ 0 };
}

void *
sl_alloc_array (gsize count, gsize element_size)
{
  gsize size;
  void *memory;

  if (!g_size_checked_mul (&size, count, element_size) || size < HUGE_PAGE_SIZE ||
      posix_memalign (&memory, HUGE_PAGE_SIZE, size) != 0)
    return g_malloc_n (MAX (count, 1), element_size);

#ifdef MADV_HUGEPAGE
  /* Faulting in small pages costs more than filling them. */
  madvise (memory, size / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE, MADV_HUGEPAGE);
#endif
  return memory;
}

void *
sl_alloc_zeros (gsize count, gsize element_size)
{
  return memset (sl_alloc_array (count, element_size), 0, count * element_size);
}

#pragma once

#include "base/sl-bytes.h"

/* Gives each distinct byte string a small number, from any thread. Which number it gets depends on
 * timing, so nothing that a user sees may be ordered by it. */
typedef struct _SlInterner SlInterner;

typedef struct
{
  guint32 id;
  guint32 length;
  char bytes[]; /* followed by a NUL */
} SlInterned;

SlInterner *sl_interner_new (void);

/* A quicker one, to which only one thread adds. Once that is done, any may read and find. */
SlInterner *sl_interner_new_unshared (void);
void sl_interner_free (SlInterner *interner);
const SlInterned *sl_interner_add (SlInterner *interner, const void *bytes, gsize length);
const SlInterned *sl_interner_get (const SlInterner *interner, guint32 id);

/* NULL if the bytes were never added. */
const SlInterned *sl_interner_find (SlInterner *interner, const void *bytes, gsize length);

/* One above the highest number. sl_intern_all() may leave some unused. */
guint32 sl_interner_get_count (const SlInterner *interner);
gsize sl_interner_get_memory (const SlInterner *interner);

static inline const char *
sl_interner_get_string (const SlInterner *interner, guint32 id)
{
  return sl_interner_get (interner, id)->bytes;
}

typedef struct
{
  char *free_space;
  gsize free_size;
} SlInternArena;

/* One thread's lock-free shortcut to the strings that it met lately. */
typedef struct
{
  SlInterner *interner;
  const SlInterned **slots;
  gsize mask;

  /* For millions of new strings: memory and numbers that no other thread touches. */
  gsize n_added;
  SlInternArena arena;
  guint32 next_id;
  guint32 end_id;
} SlInternCache;

void sl_intern_cache_init (SlInternCache *cache, SlInterner *interner, guint slot_bits);
void sl_intern_cache_clear (SlInternCache *cache);

static inline guint64
sl_hash_mix (guint64 a, guint64 b)
{
  __uint128_t product = (__uint128_t) (a ^ 0x9e3779b97f4a7c15U) * (b ^ 0xd1b54a32d192ed03U);

  return (guint64) product ^ (guint64) (product >> 64);
}

static inline guint64
sl_hash_bytes (const char *bytes, gsize length)
{
  guint64 hash = length;

  if (length < 8)
    {
      for (gsize i = 0; i < length; i++)
        hash = hash << 8 | (guint8) bytes[i];
      return sl_hash_mix (hash, length);
    }
  for (; length > 16; bytes += 16, length -= 16)
    hash = sl_hash_mix (sl_load_word (bytes), sl_load_word (bytes + 8) ^ hash);
  return sl_hash_mix (sl_load_word (bytes + MIN (length, 8) - 8),
                      sl_load_word (bytes + length - 8) + hash);
}

static inline gboolean
sl_interned_equal (const SlInterned *entry, const void *bytes, gsize length)
{
  return entry != NULL && entry->length == length && sl_bytes_same (entry->bytes, bytes, length);
}

static inline guint32
sl_intern (SlInternCache *cache, const void *bytes, gsize length)
{
  const SlInterned **slot = &cache->slots[sl_hash_bytes (bytes, length) & cache->mask];

  if (G_UNLIKELY (!sl_interned_equal (*slot, bytes, length)))
    *slot = sl_interner_add (cache->interner, bytes, length);
  return (*slot)->id;
}

guint32 sl_intern_new_text (SlInternCache *cache, const char *text, gsize length);

/* As sl_intern(), with what is not UTF-8 replaced. The cache must hold nothing else. */
static inline guint32
sl_intern_text (SlInternCache *cache, const char *text, gsize length)
{
  const SlInterned *known = cache->slots[sl_hash_bytes (text, length) & cache->mask];

  return sl_interned_equal (known, text, length) ? known->id
                                                 : sl_intern_new_text (cache, text, length);
}

typedef struct _SlInternRequest
{
  const char *bytes;
  gsize length;
  guint64 hash; /* these two are scratch */
  struct _SlInternRequest *next;
  const SlInterned *result;
} SlInternRequest;

/* As sl_intern() for each request. With many at once, they share locks and their waits for memory
 * overlap. Among very many new strings it leaves some numbers unused, which read as empty. */
void sl_intern_all (SlInternCache *cache, SlInternRequest *requests, gsize count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlInterner, sl_interner_free)

#include "base/sl-interner.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/sl-vector.h"

#define SHARD_BITS 4
#define FIRST_PAGE_BITS 6
#define SMALL_TABLE 4096
#define MAX_ARENA_SIZE ((gsize) 128 << 10)
#define OWN_ARENA_SIZE ((gsize) 2 << 20)
#define MANY_NEW_STRINGS 65536
#define IDS_PER_TURN 256

typedef struct
{
  guint32 hash;
  guint32 id_plus_one;
} Slot;

typedef struct
{
  pthread_mutex_t lock;
  Slot *slots;
  gsize capacity;
  gsize count;
  SlVector arenas; /* those of any cache too */
  SlInternArena arena;
} Shard;

struct _SlInterner
{
  guint shard_mask; /* 0 if it is unshared, and so needs no locks */

  /* Entries by id. Pages double in size and never move, so readers need no lock. */
  _Atomic (const SlInterned **) pages[33 - FIRST_PAGE_BITS];
  atomic_uint count;
  atomic_size_t memory;
  Shard shards[];
};

static SlInterner *
interner_new (guint n_shards)
{
  SlInterner *self = g_malloc0 (sizeof *self + n_shards * sizeof (Shard));

  self->shard_mask = n_shards - 1;
  for (guint i = 0; i < n_shards; i++)
    pthread_mutex_init (&self->shards[i].lock, NULL);
  return self;
}

SlInterner *
sl_interner_new (void)
{
  return interner_new (1 << SHARD_BITS);
}

SlInterner *
sl_interner_new_unshared (void)
{
  return interner_new (1);
}

void
sl_interner_free (SlInterner *self)
{
  for (gsize i = 0; i <= self->shard_mask; i++)
    {
      Shard *shard = &self->shards[i];

      for (gsize arena = 0; arena < shard->arenas.len; arena++)
        g_free (sl_vector_at (&shard->arenas, char *, arena));
      sl_vector_clear (&shard->arenas);
      g_free (shard->slots);
      pthread_mutex_destroy (&shard->lock);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (self->pages); i++)
    g_free (atomic_load (&self->pages[i]));
  g_free (self);
}

static inline guint
page_of (guint32 id, gsize *index)
{
  gsize position = (gsize) id + (1 << FIRST_PAGE_BITS);
  guint top_bit = g_bit_storage (position) - 1;

  *index = position - ((gsize) 1 << top_bit);
  return top_bit - FIRST_PAGE_BITS;
}

const SlInterned *
sl_interner_get (const SlInterner *self, guint32 id)
{
  gsize index;
  guint page = page_of (id, &index);

  return atomic_load_explicit (&self->pages[page], memory_order_acquire)[index];
}

static void
publish (SlInterner *self, guint32 id, const SlInterned *entry)
{
  gsize index;
  guint page = page_of (id, &index);
  const SlInterned **entries = atomic_load (&self->pages[page]);

  if (entries == NULL)
    {
      const SlInterned **fresh =
          sl_alloc_array ((gsize) 1 << (page + FIRST_PAGE_BITS), sizeof (SlInterned *));

      if (atomic_compare_exchange_strong (&self->pages[page], &entries, fresh))
        entries = fresh;
      else
        g_free (fresh);
    }
  entries[index] = entry;
}

static void *
allocate (SlInterner *self, Shard *shard, SlInternCache *owner, gsize size)
{
  SlInternArena *arena = owner != NULL ? &owner->arena : &shard->arena;

  if (size > arena->free_size)
    {
      gsize usual = MIN ((gsize) 512 << MIN (shard->arenas.len, 20), MAX_ARENA_SIZE);

      arena->free_size = MAX (size, owner != NULL ? OWN_ARENA_SIZE : usual);
      arena->free_space = sl_alloc_array (arena->free_size, 1);
      sl_fetch_pages (arena->free_space, arena->free_size);
      atomic_fetch_add (&self->memory, arena->free_size);
      *sl_vector_push (&shard->arenas, char *) = arena->free_space;
    }
  arena->free_space += size;
  arena->free_size -= size;
  return arena->free_space - size;
}

/* An @owner takes many numbers at once, so that cores do not fight over the count. Until it uses
 * them, they stand for an empty string. */
static guint32
take_id (SlInterner *self, const Shard *shard, SlInternCache *owner)
{
  static const union
  {
    SlInterned entry;
    char zeros[sizeof (SlInterned) + 8];
  } unused;

  if (self->shard_mask == 0)
    {
      atomic_store_explicit (&self->count, (guint) shard->count + 1, memory_order_relaxed);
      return (guint32) shard->count;
    }
  if (owner == NULL)
    return atomic_fetch_add (&self->count, 1);
  if (owner->next_id == owner->end_id)
    for (owner->next_id = owner->end_id = atomic_fetch_add (&self->count, IDS_PER_TURN);
         owner->end_id < owner->next_id + IDS_PER_TURN; owner->end_id++)
      publish (self, owner->end_id, &unused.entry);
  return owner->next_id++;
}

static void
grow_table (SlInterner *self, Shard *shard)
{
  gsize capacity = self->shard_mask == 0 && shard->capacity < SMALL_TABLE
                       ? MAX (shard->capacity * 8, 64)
                       : MAX (shard->capacity * 2, 16);
  Slot *slots = sl_alloc_array (capacity, sizeof (Slot));

  sl_fetch_pages (slots, capacity * sizeof (Slot));
  memset (slots, 0, capacity * sizeof (Slot));

  atomic_fetch_add (&self->memory, (capacity - shard->capacity) * sizeof (Slot));
  for (gsize i = 0; i < shard->capacity; i++)
    if (shard->slots[i].id_plus_one != 0)
      {
        gsize place = shard->slots[i].hash & (capacity - 1);

        while (slots[place].id_plus_one != 0)
          place = (place + 1) & (capacity - 1);
        slots[place] = shard->slots[i];
      }
  g_free (shard->slots);
  shard->slots = slots;
  shard->capacity = capacity;
}

static const SlInterned *
insert (SlInterner *self, Shard *shard, SlInternCache *owner, const void *bytes, gsize length)
{
  gsize size = (sizeof (SlInterned) + length + 8) & ~(gsize) 7;
  SlInterned *entry = allocate (self, shard, owner, size);

  entry->id = take_id (self, shard, owner);
  entry->length = (guint32) length;
  memcpy (entry->bytes, bytes, length);
  entry->bytes[length] = '\0';
  publish (self, entry->id, entry);
  shard->count++;
  return entry;
}

static inline Shard *
get_shard (SlInterner *self, guint64 hash)
{
  return &self->shards[hash >> (64 - SHARD_BITS) & self->shard_mask];
}

/* With the lock of its shard held. */
static const SlInterned *
look_up (SlInterner *self,
         SlInternCache *cache,
         const void *bytes,
         gsize length,
         guint64 hash,
         gboolean add)
{
  Shard *shard = get_shard (self, hash);
  const SlInterned *found = NULL;
  gsize place;

  if (add && shard->count * 2 >= shard->capacity)
    grow_table (self, shard);
  place = hash & (shard->capacity - 1);
  while (found == NULL && shard->count > 0 && shard->slots[place].id_plus_one != 0)
    {
      if (shard->slots[place].hash == (guint32) hash)
        {
          const SlInterned *entry = sl_interner_get (self, shard->slots[place].id_plus_one - 1);

          if (sl_interned_equal (entry, bytes, length))
            found = entry;
        }
      place = (place + 1) & (shard->capacity - 1);
    }
  if (found == NULL && add)
    {
      found =
          insert (self, shard, cache != NULL && ++cache->n_added > MANY_NEW_STRINGS ? cache : NULL,
                  bytes, length);
      shard->slots[place] = (Slot){ (guint32) hash, found->id + 1 };
    }
  return found;
}

static const SlInterned *
lock_and_look_up (SlInterner *self, const void *bytes, gsize length, gboolean add)
{
  guint64 hash = sl_hash_bytes (bytes, length);
  const SlInterned *found;

  if (self->shard_mask == 0)
    return look_up (self, NULL, bytes, length, hash, add);
  pthread_mutex_lock (&get_shard (self, hash)->lock);
  found = look_up (self, NULL, bytes, length, hash, add);
  pthread_mutex_unlock (&get_shard (self, hash)->lock);
  return found;
}

const SlInterned *
sl_interner_add (SlInterner *self, const void *bytes, gsize length)
{
  return lock_and_look_up (self, bytes, length, TRUE);
}

const SlInterned *
sl_interner_find (SlInterner *self, const void *bytes, gsize length)
{
  return lock_and_look_up (self, bytes, length, FALSE);
}

guint32
sl_interner_get_count (const SlInterner *self)
{
  return atomic_load (&self->count);
}

gsize
sl_interner_get_memory (const SlInterner *self)
{
  return atomic_load (&self->memory) + sl_interner_get_count (self) * sizeof (SlInterned *);
}

void
sl_intern_cache_init (SlInternCache *cache, SlInterner *interner, guint slot_bits)
{
  *cache = (SlInternCache){ interner, .mask = ((gsize) 1 << slot_bits) - 1 };
  cache->slots = g_new0 (const SlInterned *, cache->mask + 1);
}

void
sl_intern_cache_clear (SlInternCache *cache)
{
  g_clear_pointer (&cache->slots, g_free);
}

/* Answers a list of requests of one shard, whose lock it then gives up. */
static void
answer_and_unlock (SlInternCache *cache, Shard *shard, SlInternRequest *first)
{
  for (SlInternRequest *request = first; request != NULL && shard->count > 0;
       request = request->next)
    __builtin_prefetch (&shard->slots[request->hash & (shard->capacity - 1)]);
  for (SlInternRequest *request = first; request != NULL; request = request->next)
    request->result = cache->slots[request->hash & cache->mask] =
        look_up (cache->interner, cache, request->bytes, request->length, request->hash, TRUE);
  pthread_mutex_unlock (&shard->lock);
}

void
sl_intern_all (SlInternCache *cache, SlInternRequest *requests, gsize count)
{
  SlInternRequest *missing[1 << SHARD_BITS] = { 0 };
  SlInternRequest *end = requests + count;
  Shard *shards = cache->interner->shards;

  for (SlInternRequest *request = requests; request < end; request++)
    {
      request->hash = sl_hash_bytes (request->bytes, request->length);
      __builtin_prefetch (&cache->slots[request->hash & cache->mask]);
    }
  for (SlInternRequest *request = requests; request < end; request++)
    __builtin_prefetch (request->result = cache->slots[request->hash & cache->mask]);
  for (SlInternRequest *request = requests; request < end; request++)
    if (!sl_interned_equal (request->result, request->bytes, request->length))
      {
        SlInternRequest **first = &missing[get_shard (cache->interner, request->hash) - shards];

        request->next = *first;
        *first = request;
      }

  /* Shards that another thread holds come last. */
  for (gsize i = 0; i < G_N_ELEMENTS (missing); i++)
    if (missing[i] != NULL && pthread_mutex_trylock (&shards[i].lock) == 0)
      answer_and_unlock (cache, &shards[i], g_steal_pointer (&missing[i]));
  for (gsize i = 0; i < G_N_ELEMENTS (missing); i++)
    if (missing[i] != NULL && pthread_mutex_lock (&shards[i].lock) == 0)
      answer_and_unlock (cache, &shards[i], missing[i]);
}

guint32
sl_intern_new_text (SlInternCache *cache, const char *text, gsize length)
{
  g_autofree char *valid = NULL;

  if (g_utf8_validate_len (text, length, NULL))
    return sl_intern (cache, text, length);
  valid = g_utf8_make_valid (text, (gssize) length);
  return sl_intern (cache, valid, strlen (valid));
}

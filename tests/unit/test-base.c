#include <stdlib.h>

#include "base/sl-interner.h"
#include "base/sl-parallel.h"
#include "base/sl-sort.h"
#include "base/sl-strings.h"
#include "support/sl-test.h"

#define N_WORDS 20000
#define N_MANY_WORDS 90000

typedef struct
{
  gint64 key;
  guint32 tie;
  guint32 index;
} Record;

static int
compare_ties (gconstpointer a, gconstpointer b, gpointer data)
{
  return SL_COMPARE (((const Record *) a)->tie, ((const Record *) b)->tie);
}

static int
compare_records (const void *a, const void *b)
{
  const Record *one = a;
  const Record *other = b;

  if (one->key != other->key)
    return SL_COMPARE (one->key, other->key);
  return one->tie != other->tie ? compare_ties (a, b, NULL) : SL_COMPARE (one->index, other->index);
}

/* Keys that are all equal, few, spread over all 64 bits, in clusters, or nearly in order. */
static gint64
make_key (GRand *random, guint spread, guint index)
{
  gint64 any = (gint64) ((guint64) g_rand_int (random) << 32 | g_rand_int (random));
  const gint64 keys[] = {
    G_MAXINT64,      any % 5,        any, any >> g_rand_int_range (random, 0, 64),
    index + any % 9, -(gint64) index
  };

  return keys[spread % G_N_ELEMENTS (keys)];
}

static void
check_sorting (GRand *random, guint count, guint spread)
{
  g_autofree Record *records = g_new (Record, count);
  g_autofree Record *expected = g_new (Record, count);
  g_autofree gint64 *keys = g_new (gint64, count);
  gsize rank = (gsize) g_rand_int_range (random, 0, (int) count);

  for (guint i = 0; i < count; i++)
    {
      keys[i] = make_key (random, spread, i);
      records[i] = expected[i] = (Record){ keys[i], g_rand_int (random) % 3, i };
    }
  qsort (expected, count, sizeof *expected, compare_records);
  sl_sort_records (records, count, sizeof *records, compare_ties);
  g_assert_cmpmem (records, count * sizeof *records, expected, count * sizeof *expected);
  g_assert_cmpint (sl_select_rank (keys, count, rank), ==, expected[rank].key);
}

static void
test_sorting (void)
{
  static const guint counts[] = { 1, 2, 24, 25, 300, 5000, 70000 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize i = 0; i < G_N_ELEMENTS (counts); i++)
    for (guint spread = 0; spread < 6; spread++)
      check_sorting (random, counts[i], spread);
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return *(const int *) a - *(const int *) b;
}

static void
test_counting_from_any_hint (void)
{
  int numbers[40];

  for (int i = 0; i < 40; i++)
    numbers[i] = i / 3 * 2;
  for (int count = 0; count <= 40; count++)
    for (int wanted = 0; wanted < 30; wanted++)
      for (gsize hint = 0; hint < 44; hint++)
        g_assert_cmpuint (
            sl_count_before (&wanted, numbers, (gsize) count, sizeof wanted, compare_numbers, hint),
            ==, MIN ((wanted + 1) / 2 * 3, count));
}

static void
test_natural_order (void)
{
  static const char *const ascending[] = {
    "", "2", "10", "99999999999999999999999", "a", "a2", "a2b", "a10", "b",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (ascending); i++)
    for (gsize k = 0; k < G_N_ELEMENTS (ascending); k++)
      g_assert_cmpint (SL_COMPARE (sl_natural_compare (ascending[i], ascending[k]), 0), ==,
                       SL_COMPARE (i, k));
  g_assert_cmpint (sl_natural_compare ("a01", "a1"), !=, 0);
}

static void
intern_words (gsize index, guint worker, gpointer interner)
{
  SlInternCache cache;

  sl_intern_cache_init (&cache, interner, 4);
  for (guint i = 0; i < N_WORDS; i++)
    {
      g_autofree char *word = g_strdup_printf ("%*u", (int) (i % 40), i);

      g_assert_cmpstr (sl_interner_get_string (interner, sl_intern (&cache, word, strlen (word))),
                       ==, word);
    }
  sl_intern_cache_clear (&cache);
}

static void
test_interning_from_many_threads (void)
{
  g_autoptr (SlInterner) interner = sl_interner_new ();

  g_setenv ("SPANLANE_THREADS", "6", TRUE);
  sl_parallel_for (6, intern_words, interner);
  g_assert_cmpuint (sl_interner_get_count (interner), ==, N_WORDS);
  g_assert_nonnull (sl_interner_find (interner, " 2", 2));
  g_assert_null (sl_interner_find (interner, "2", 1));
}

/* Each thread has words of its own, and some that all have. */
static void
intern_very_many (gsize index, guint worker, gpointer interner)
{
  SlInternCache cache;

  sl_intern_cache_init (&cache, interner, 4);
  for (guint i = 0; i < N_MANY_WORDS; i++)
    {
      g_autofree char *word = g_strdup_printf ("%u.%zu", i, i % 10 == 0 ? 0 : index);
      SlInternRequest request = { word, .length = strlen (word) };

      sl_intern_all (&cache, &request, 1);
      g_assert_cmpstr (sl_interner_get_string (interner, request.result->id), ==, word);
    }
  sl_intern_cache_clear (&cache);
}

static void
test_interning_very_many (void)
{
  g_autoptr (SlInterner) interner = sl_interner_new ();
  guint n_used = 0;

  g_setenv ("SPANLANE_THREADS", "3", TRUE);
  sl_parallel_for (3, intern_very_many, interner);
  for (guint32 id = 0; id < sl_interner_get_count (interner); id++)
    n_used += *sl_interner_get_string (interner, id) != '\0';
  g_assert_cmpuint (n_used, ==, N_MANY_WORDS / 10 * (1 + 3 * 9));
}

int
main (int argc, char **argv)
{
  sl_test_init (&argc, &argv);
  g_test_add_func ("/base/sorting", test_sorting);
  g_test_add_func ("/base/counting-from-any-hint", test_counting_from_any_hint);
  g_test_add_func ("/base/natural-order", test_natural_order);
  g_test_add_func ("/base/interning-from-many-threads", test_interning_from_many_threads);
  g_test_add_func ("/base/interning-very-many", test_interning_very_many);
  return g_test_run ();
}

#include "io/sl-codec.h"
#include "support/sl-test-reader.h"

#define N_EVENTS 6
#define BLOCK_SIZE 4096

/* A bit for each of the document's events that is in the trace as it is in @sound. */
static guint
find_intact_events (SlTrace *trace, SlTrace *sound)
{
  guint found = 0;

  for (SlItem item = 0; trace != NULL && item < sl_trace_get_n_items (trace); item++)
    for (SlItem other = 0; other < N_EVENTS; other++)
      {
        const SlSpan *span = &sl_trace_get_spans (trace)[item];
        const SlSpan *wanted = &sl_trace_get_spans (sound)[other];
        const char *name = sl_trace_get_string (sound, wanted->name);

        if (span->start == wanted->start && span->end == wanted->end &&
            g_str_equal (sl_trace_get_string (trace, span->name), name))
          found |= 1U << (name[1] - '0');
      }
  return found;
}

static guint64
count_warnings (SlTrace *trace)
{
  return sl_problems_get_total (sl_trace_get_problems (trace));
}

static void
check_cut (const GString *text, const SlRange *places, SlTrace *sound, gint64 length)
{
  g_autoptr (SlTrace) trace = sl_test_read_in_blocks (text->str, (gsize) length, BLOCK_SIZE);
  guint n_whole = 0;

  while (n_whole < N_EVENTS && places[n_whole].end <= length)
    n_whole++;
  g_assert_cmpuint (trace != NULL ? sl_trace_get_n_items (trace) : 0, ==, n_whole);
  g_assert_cmphex (find_intact_events (trace, sound), ==, (1U << n_whole) - 1);
  if (trace != NULL && n_whole < N_EVENTS && places[n_whole].start < length)
    g_assert_cmpuint (count_warnings (trace), ==, 1);
}

static void
test_cut_anywhere (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 9; round++)
    {
      g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (SlRange));
      g_autoptr (GString) text = sl_test_make_document (random, "X", N_EVENTS, places);
      g_autoptr (SlTrace) sound = sl_test_read_in_blocks (text->str, text->len, BLOCK_SIZE);

      g_assert_cmpuint (count_warnings (sound), ==, 0);
      for (gsize length = 0; length <= text->len; length++)
        check_cut (text, &g_array_index (places, SlRange, 0), sound, (gint64) length);
    }
}

static void
check_corruption (GString *text, SlTrace *sound, guint event, gint64 place, char byte)
{
  char original = text->str[place];
  g_autoptr (SlTrace) trace = NULL;
  guint lost;

  text->str[place] = byte;
  trace = sl_test_read_in_blocks (text->str, text->len, BLOCK_SIZE);
  lost = ~find_intact_events (trace, sound) & ((1U << N_EVENTS) - 1) & ~(1U << event);
  if (lost != 0 && (lost != 2U << event || count_warnings (trace) == 0))
    g_error ("byte %d, in event %u, cost events %x:\n%s", (int) place, event, lost, text->str);
  text->str[place] = original;
}

static void
test_one_corrupted_byte (void)
{
  static const char bytes[] = "{}[]\",:\\ \nx1\xff";
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint round = 0; round < (g_test_thorough () ? 600U : 12U); round++)
    {
      g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (SlRange));
      g_autoptr (GString) text = sl_test_make_document (random, "X", N_EVENTS, places);
      g_autoptr (SlTrace) sound = sl_test_read_in_blocks (text->str, text->len, BLOCK_SIZE);
      SlRange event = g_array_index (places, SlRange, round % N_EVENTS);

      for (gint64 place = event.start; place < event.end; place++)
        for (gsize i = 0; i < sizeof bytes; i++)
          if (!g_ascii_isalnum (text->str[place]) || g_rand_int_range (random, 0, 4) == 0)
            check_corruption (text, sound, round % N_EVENTS, place, bytes[i]);
    }
}

static void
test_whatever_loads_saves (void)
{
  static const char bytes[] = "{}[]\",:\\ \nx1\xff";
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint round = 0; round < 150; round++)
    {
      g_autoptr (GString) text = sl_test_make_document (random, "XXBEbestfiC", 60, NULL);
      g_autoptr (SlTrace) trace = NULL;

      for (guint i = 0; i < round; i++)
        text->str[g_rand_int_range (random, 0, (int) text->len)] =
            bytes[g_rand_int_range (random, 0, sizeof bytes)];
      trace = sl_test_read_in_blocks (text->str, text->len - round % 3 * 70, BLOCK_SIZE);
      sl_test_assert_saves_alike (trace);
    }
}

static void
test_damage_at_the_end_of_deflate (void)
{
  guint8 packed[] =
      "\x78\x9c\xe3\xe2\x21\x90\x0b\x60\x8c\x62\xf1\x60\x8a\x60\x02\x00\x0b\x0f\x01\xc6";
  g_autofree guint8 *out = g_malloc (G_MAXUINT16);
  SlCodecBuffers buffers = { packed, sizeof packed - 1, out, G_MAXUINT16 };
  gpointer state = sl_codec_zlib.begin ();

  g_assert_cmpint (sl_codec_zlib.step (state, &buffers), ==, SL_CODEC_DAMAGED);
  g_assert_cmpuint (buffers.in_left, <, sizeof packed);
  g_assert_true (buffers.in + buffers.in_left == packed + sizeof packed - 1);
  sl_codec_zlib.end (state);
}

int
main (int argc, char **argv)
{
  /* Asking the system for these would take most of each small load's time. */
  g_setenv ("SPANLANE_THREADS", "1", TRUE);
  g_setenv ("SPANLANE_MEMORY_LIMIT", "1000", TRUE);
  sl_test_init (&argc, &argv);
  g_test_add_func ("/damage/cut-anywhere", test_cut_anywhere);
  g_test_add_func ("/damage/one-corrupted-byte", test_one_corrupted_byte);
  g_test_add_func ("/damage/whatever-loads-saves", test_whatever_loads_saves);
  g_test_add_func ("/damage/at-the-end-of-deflate", test_damage_at_the_end_of_deflate);
  return g_test_run ();
}

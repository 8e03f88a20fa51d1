#include "base/sl-parallel.h"
#include "chart/sl-palette-private.h"

/* Which label gets which colour. */

/* From the colour-blind-safe sets of Okabe and Ito and of Paul Tol, ordered so that neighbours also
 * differ in lightness. */
static const SlColor hues[] = {
  0xff3072b8, 0xffe69f00, 0xff009e73, 0xffcc6677, 0xff56b4e9, 0xffaa4499,
  0xffd55e00, 0xffddcc77, 0xff6f63bb, 0xff44aa99, 0xff999933, 0xff9c2f63,
};

/* Hues of one letter are easily confused: blue, yellow, green and red. */
static const char kinships[] = "bygrbryybgyr";

#define N_HUES G_N_ELEMENTS (hues)
#define N_DISTINCT SL_N_DISTINCT_COLORS
#define N_CANDIDATES (2 * N_DISTINCT)
#define MAX_SPANS_SAMPLED 50000
#define MAX_LABELS_LOOKED_UP 2000
#define LEAST_DISTANCE 60 /* in steps of red, green and blue together */

typedef struct
{
  SlPalette *palette;
  gboolean taken[N_DISTINCT];
  guint tiers[N_DISTINCT]; /* lower ones are given out first */

  /* The prominent entries, and for how long each two lie side by side. */
  const SlPaletteEntry *candidates[N_CANDIDATES];
  guint n_candidates;
  float contact[N_CANDIDATES][N_CANDIDATES];
} Choice;

SlColor
sl_palette_get_nth (guint index)
{
  SlColor hue = hues[index % N_HUES];

  if (index / N_HUES % 3 == 1)
    return sl_color_mix (hue, 0xffffffff, 120);
  return index / N_HUES % 3 == 2 ? sl_color_mix (hue, 0xff000000, 72) : hue;
}

/* The rest are greyer, so that none is taken for a name in the legend. */
static SlColor
get_muted (const char *label)
{
  guint64 hash = sl_hash_bytes (label, strlen (label));

  return sl_color_mix (hues[hash % N_HUES], hash / N_HUES % 2 ? 0xffc4c4c8 : 0xff98989e, 132);
}

/* The largest totals that have no colour yet, largest first. */
static guint
find_longest (SlPalette *self, SlPaletteEntry **longest)
{
  guint count = 0;

  for (gsize i = 0; i < self->entries.len; i++)
    {
      SlPaletteEntry *entry = &sl_vector_at (&self->entries, SlPaletteEntry, i);
      guint place = count;

      for (; place > 0 && longest[place - 1]->total < entry->total; place--)
        longest[place] = longest[place - 1];
      longest[place] = entry;
      count = MIN (count + 1, N_DISTINCT);
    }
  return count;
}

static void
borrow_colors (SlPalette *self, const SlPalette *like, gboolean *taken)
{
  g_autoptr (GHashTable) colors = g_hash_table_new (g_str_hash, g_str_equal);

  for (gsize i = 0; i < like->entries.len; i++)
    {
      const SlPaletteEntry *entry = &sl_vector_at (&like->entries, SlPaletteEntry, i);

      g_hash_table_insert (colors, (char *) entry->label,
                           GUINT_TO_POINTER (like->colors[entry->key]));
      for (guint k = 0; k < N_DISTINCT; k++)
        taken[k] |= like->colors[entry->key] == sl_palette_get_nth (k);
    }
  for (gsize i = 0; i < self->entries.len; i++)
    {
      const SlPaletteEntry *entry = &sl_vector_at (&self->entries, SlPaletteEntry, i);

      if (self->colors[entry->key] == 0)
        self->colors[entry->key] = GPOINTER_TO_UINT (g_hash_table_lookup (colors, entry->label));
    }
}

/* Threads of one name are told apart by their keys. */
static char *
dup_page_name (const SlPalette *self, const SlPaletteEntry *entry)
{
  g_autofree char *key =
      self->color_by == SL_KEY_LANE
          ? sl_lane_dup_key (sl_trace_get_threads (self->trace)->pdata[entry->key])
          : NULL;

  return g_strjoin ("\n",
                    self->column != NULL ? self->column->key : sl_key_for_kind (self->color_by),
                    entry->label, key, NULL);
}

static gboolean
needs_color (const Choice *choice, const SlPaletteEntry *entry)
{
  return choice->palette->colors[entry->key] == 0 && entry->color == 0;
}

static void
give_color (Choice *choice, const SlPaletteEntry *entry, guint index)
{
  choice->palette->colors[entry->key] = sl_palette_get_nth (index);
  choice->palette->owners[index] = entry;
  choice->taken[index] = TRUE;
}

static void
look_up_color (Choice *choice, const SlPaletteEntry *entry, GHashTable *pages)
{
  g_autofree char *name = dup_page_name (choice->palette, entry);
  guint index = GPOINTER_TO_UINT (g_hash_table_lookup (pages, name)) - 1;

  if (index < N_DISTINCT && !choice->taken[index] && needs_color (choice, entry))
    give_color (choice, entry, index);
}

/* In turn the longest, which fill the picture, and the most frequent, which a figure lists. */
static void
find_candidates (Choice *choice, guint8 *places)
{
  const SlPaletteEntry *entries = choice->palette->entries.data;
  SlPaletteEntry *longest[N_DISTINCT + 1];
  guint count = find_longest (choice->palette, longest);

  for (guint turn = 0; turn < 2 * count; turn++)
    {
      const SlPaletteEntry *entry = turn % 2 == 0 ? longest[turn / 2] : &entries[turn / 2];

      if (places[entry->key] != 0)
        continue;
      choice->candidates[choice->n_candidates++] = entry;
      places[entry->key] = (guint8) choice->n_candidates;
    }
}

static void
add_contact (Choice *choice,
             const guint8 *places,
             const SlSpan *one,
             const SlSpan *other,
             guint thread)
{
  guint a = places[sl_palette_get_key (choice->palette, one, thread)];
  guint b = places[sl_palette_get_key (choice->palette, other, thread)];
  float length = (float) MIN (one->end - one->start, other->end - other->start);

  if (a == 0 || b == 0 || a == b)
    return;
  choice->contact[a - 1][b - 1] += length;
  choice->contact[b - 1][a - 1] += length;
}

/* The start of each row stands for all of it. */
static void
measure_contact (Choice *choice, const guint8 *places)
{
  const GPtrArray *threads = sl_trace_get_threads (choice->palette->trace);
  const SlSpan *spans = sl_trace_get_spans (choice->palette->trace);

  for (guint i = 0; i < threads->len; i++)
    {
      const SlRows *rows = sl_thread_get_rows (threads->pdata[i]);
      guint share = MAX_SPANS_SAMPLED / threads->len / MAX (rows->n_rows, 1) + 1;

      for (guint row = 0; row < rows->n_rows; row++)
        for (SlItem first = rows->row_starts[row], item = first;
             item < rows->row_starts[row + 1] && item - first < share; item++)
          {
            if (item > first)
              add_contact (choice, places, &spans[item], &spans[item - 1], i);
            if (spans[item].parent != SL_NO_ITEM)
              add_contact (choice, places, &spans[item], &spans[spans[item].parent], i);
          }
    }
}

static gboolean
are_alike (guint one, guint other)
{
  return kinships[one % N_HUES] == kinships[other % N_HUES];
}

static int
measure_distance (SlColor one, SlColor other)
{
  int distance = 0;

  for (guint shift = 0; shift < 24; shift += 8)
    distance += ABS ((int) (one >> shift & 0xff) - (int) (other >> shift & 0xff));
  return distance;
}

/* Strong shades come first, and last those that could be taken for a state of this trace. */
static void
rank_colors (Choice *choice)
{
  const SlPaletteEntry *entries = choice->palette->entries.data;

  for (guint i = 0; i < N_DISTINCT; i++)
    {
      choice->tiers[i] = i / N_HUES;
      for (gsize k = 0; k < choice->palette->entries.len && entries[k].is_state; k++)
        if (measure_distance (sl_palette_get_nth (i), entries[k].color) < LEAST_DISTANCE)
          choice->tiers[i] = N_DISTINCT;
    }
}

/* Of the free colours of the first tier, the one that touches its like least. */
static void
choose_color (Choice *choice, guint candidate)
{
  float touching[N_DISTINCT] = { 0 };
  guint best = N_DISTINCT;

  for (guint other = 0; other < choice->n_candidates; other++)
    for (guint owned = 0; owned < N_DISTINCT; owned++)
      for (guint i = 0;
           choice->palette->owners[owned] == choice->candidates[other] && i < N_DISTINCT; i++)
        touching[i] += are_alike (i, owned) ? choice->contact[candidate][other] : 0;
  for (guint i = 0; i < N_DISTINCT; i++)
    if (!choice->taken[i] &&
        (best == N_DISTINCT || choice->tiers[i] < choice->tiers[best] ||
         (choice->tiers[i] == choice->tiers[best] && touching[i] < touching[best])))
      best = i;
  if (best < N_DISTINCT)
    give_color (choice, choice->candidates[candidate], best);
}

static void
write_pages (const SlPalette *self, GHashTable *pages)
{
  for (guint i = 0; i < N_DISTINCT; i++)
    {
      g_autofree char *name =
          self->owners[i] != NULL ? dup_page_name (self, self->owners[i]) : NULL;

      if (name != NULL && !g_hash_table_contains (pages, name))
        g_hash_table_insert (pages, g_steal_pointer (&name), GUINT_TO_POINTER (i + 1));
    }
}

GHashTable *
sl_palette_dup_pages (const SlPalette *self)
{
  GHashTable *pages = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  write_pages (self, pages);
  return pages;
}

/* It holds the book throughout, so that two traces that load at once agree. */
static void
choose_colors (Choice *choice, SlColorBook *book)
{
  const SlVector *entries = &choice->palette->entries;
  GHashTable *pages = book != NULL ? sl_color_book_lock (book) : NULL;
  gboolean knows_any = pages != NULL && g_hash_table_size (pages) > 0;

  for (guint i = 0; knows_any && i < choice->n_candidates; i++)
    look_up_color (choice, choice->candidates[i], pages);
  for (gsize i = 0; knows_any && i < MIN (entries->len, MAX_LABELS_LOOKED_UP); i++)
    look_up_color (choice, &sl_vector_at (entries, SlPaletteEntry, i), pages);
  for (guint i = 0; i < choice->n_candidates; i++)
    if (needs_color (choice, choice->candidates[i]))
      choose_color (choice, i);
  if (pages == NULL)
    return;
  write_pages (choice->palette, pages);
  sl_color_book_unlock (book);
}

/* By key, since that is nearly the order in which the labels lie in memory. */
static void
mute_the_rest (gsize stretch, guint worker, gpointer data)
{
  SlPalette *self = data;
  gsize last = MIN ((stretch + 1) * ENTRIES_PER_STRETCH, self->n_keys);

  for (gsize key = stretch * ENTRIES_PER_STRETCH; key < last; key++)
    if (self->colors[key] == 0)
      self->colors[key] = get_muted (sl_palette_get_label (self, (guint32) key));
}

static void
color_entries (gsize stretch, guint worker, gpointer data)
{
  SlPalette *self = data;
  SlPaletteEntry *entries = self->entries.data;
  gsize last = MIN ((stretch + 1) * ENTRIES_PER_STRETCH, self->entries.len);

  for (gsize i = stretch * ENTRIES_PER_STRETCH; i < last; i++)
    if (entries[i].color == 0)
      entries[i].color = self->colors[entries[i].key];
}

void
sl_palette_assign_colors (SlPalette *self, const SlPalette *like, SlColorBook *book)
{
  g_autofree Choice *choice = g_new0 (Choice, 1);
  g_autofree guint8 *places = g_new0 (guint8, self->n_keys);

  choice->palette = self;
  if (like != NULL)
    borrow_colors (self, like, choice->taken);
  rank_colors (choice);
  find_candidates (choice, places);
  measure_contact (choice, places);
  choose_colors (choice, book);
  sl_parallel_for (self->n_keys / ENTRIES_PER_STRETCH + 1, mute_the_rest, self);
  sl_parallel_for (self->entries.len / ENTRIES_PER_STRETCH + 1, color_entries, self);
}

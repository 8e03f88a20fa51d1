#include "chart/sl-palette.h"

#include "base/sl-parallel.h"
#include "base/sl-sort.h"

/* From the colour-blind-safe sets of Okabe and Ito and of Paul Tol, ordered so that neighbours also
 * differ in lightness. */
static const SlColor hues[] = {
  0xff3072b8, 0xffe69f00, 0xff009e73, 0xffcc6677, 0xff56b4e9, 0xffaa4499,
  0xffd55e00, 0xffddcc77, 0xff6f63bb, 0xff44aa99, 0xff999933, 0xff9c2f63,
};

#define N_HUES G_N_ELEMENTS (hues)
#define N_DISTINCT (3 * N_HUES)

/* In a longer legend, ties stay in the order of the chart: comparing labels would take seconds. */
#define MAX_ALPHABETICAL 100000
#define ENTRIES_PER_STRETCH 65536
#define LOOK_AHEAD 16

struct _SlPalette
{
  SlTrace *trace;
  SlColorBy color_by;
  SlVector entries;
  guint32 n_keys;
  SlColor *colors; /* by key */
  SlColor *cnames; /* by traits */
  SlColor *counters;
  guint32 *families;                        /* by name; NULL if each is its own */
  guint32 *categories;                      /* by traits */
  const SlPaletteEntry *owners[N_DISTINCT]; /* of the distinct colours that were not borrowed */
};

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

guint32
sl_palette_get_key (const SlPalette *self, const SlSpan *span, guint thread)
{
  if (self->color_by == SL_COLOR_BY_NAME)
    return self->families != NULL ? self->families[span->name] : span->name;
  return self->color_by == SL_COLOR_BY_LANE ? thread : self->categories[span->traits];
}

SlColor
sl_palette_get_color (const SlPalette *self, const SlSpan *span, guint thread)
{
  if (self->cnames[span->traits] != 0)
    return self->cnames[span->traits];
  return self->colors[sl_palette_get_key (self, span, thread)];
}

static void
read_traits (SlPalette *self)
{
  guint32 count = sl_trace_get_n_traits (self->trace);

  self->cnames = g_new0 (SlColor, count);
  self->categories = g_new (guint32, count);
  for (guint32 i = 0; i < count; i++)
    {
      self->categories[i] = sl_trace_get_traits (self->trace, i)->category;
      if (self->color_by == SL_COLOR_BY_NAME)
        self->cnames[i] = sl_trace_get_traits (self->trace, i)->color;
    }
}

static void
read_families (SlPalette *self)
{
  if (self->color_by != SL_COLOR_BY_NAME || !sl_trace_has_families (self->trace))
    return;
  self->families = g_new (guint32, self->n_keys);
  for (guint32 name = 0; name < self->n_keys; name++)
    self->families[name] = sl_trace_get_family (self->trace, name);
}

static SlColor
get_fixed_color (const SlPalette *self, const SlSpan *span)
{
  const SlProducer *producer = sl_trace_get_producer (self->trace, span);

  return self->color_by == SL_COLOR_BY_NAME && producer->color != NULL &&
                 self->cnames[span->traits] == 0
             ? producer->color (sl_trace_get_string (self->trace, span->name))
             : 0;
}

/* An entry's colour is for now the cname that all its spans share, if they do. */
static void
count_spans (SlPalette *self)
{
  const GPtrArray *threads = sl_trace_get_threads (self->trace);
  const SlSpan *spans = sl_trace_get_spans (self->trace);
  g_autofree guint32 *places = g_new0 (guint32, self->n_keys);

  for (guint i = 0; i < threads->len; i++)
    {
      const SlRows *rows = sl_thread_get_rows (threads->pdata[i]);
      const SlSpan *end = spans + rows->first + rows->n_intervals + rows->n_instants;

      for (const SlSpan *span = spans + rows->first; span < end; span++)
        {
          guint32 key = sl_palette_get_key (self, span, i);
          SlPaletteEntry *entry;

          if (places[key] == 0)
            {
              *sl_vector_push (&self->entries, SlPaletteEntry) = (SlPaletteEntry){
                self->color_by == SL_COLOR_BY_LANE ? sl_lane_get_name (threads->pdata[i])
                                                   : sl_trace_get_string (self->trace, key),
                .key = key, .color = self->cnames[span->traits],
                .is_state = sl_lane_get_kind (threads->pdata[i]) == SL_LANE_STATES
              };
              places[key] = (guint32) self->entries.len;
              self->colors[key] = get_fixed_color (self, span);
            }
          entry = &sl_vector_at (&self->entries, SlPaletteEntry, places[key] - 1);
          entry->count++;
          entry->total += (double) (span->end - span->start);
          entry->color = entry->color == self->cnames[span->traits] ? entry->color : 0;
        }
    }
}

typedef struct
{
  gint64 rank;
  const SlPaletteEntry *entry;
} Ranked;

/* Lower for a state, a larger count, then for a larger total. Floats are ordered as their bits are.
 */
static gint64
get_rank (const SlPaletteEntry *entry)
{
  float total = (float) entry->total;
  guint32 bits;

  memcpy (&bits, &total, sizeof bits);
  return -(gint64) ((guint64) entry->is_state << 62 | MIN (entry->count, G_MAXINT32) << 31 | bits);
}

static int
break_tie (gconstpointer a, gconstpointer b, gpointer data)
{
  const SlPaletteEntry *one = ((const Ranked *) a)->entry;
  const SlPaletteEntry *other = ((const Ranked *) b)->entry;
  int order = SL_COMPARE (other->total, one->total);

  return order != 0 ? order : strcmp (one->label, other->label);
}

static void
sort_entries (SlPaletteEntry *entries, gsize count)
{
  Ranked *ranked = sl_alloc_array (count, sizeof *ranked);
  g_autofree guint64 *order = NULL;

  for (gsize i = 0; i < count; i++)
    ranked[i] = (Ranked){ get_rank (&entries[i]), &entries[i] };
  order = sl_sort_order (ranked, count, sizeof *ranked,
                         count <= MAX_ALPHABETICAL ? break_tie : NULL, NULL);
  g_free (ranked);
  sl_sort_apply (entries, count, sizeof *entries, order);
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

static void
give_color (SlPalette *self, const SlPaletteEntry *entry, guint index)
{
  self->colors[entry->key] = sl_palette_get_nth (index);
  self->owners[index] = entry;
}

/* Threads of one name are told apart by their ids. */
static const char *
identify (const SlPalette *self, const SlPaletteEntry *entry, GStringChunk *storage)
{
  g_autofree char *identity = NULL;
  SlThread *thread;

  if (self->color_by != SL_COLOR_BY_LANE)
    return entry->label;
  thread = sl_trace_get_threads (self->trace)->pdata[entry->key];
  identity = g_strjoin ("\n", sl_process_get_id (sl_thread_get_process (thread)), entry->label,
                        sl_thread_get_id (thread), NULL);
  return g_string_chunk_insert (storage, identity);
}

/* The muted colours follow from the labels, and the colour of a label that is gone is free again.
 */
static void
keep_colors (SlPalette *self, const SlPalette *earlier, gboolean *taken)
{
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStringChunk) storage = g_string_chunk_new (1024);

  for (guint i = 0; i < N_DISTINCT; i++)
    if (earlier->owners[i] != NULL)
      g_hash_table_insert (places, (char *) identify (earlier, earlier->owners[i], storage),
                           GUINT_TO_POINTER (i));
  for (gsize i = 0; i < self->entries.len && g_hash_table_size (places) > 0; i++)
    {
      const SlPaletteEntry *entry = &sl_vector_at (&self->entries, SlPaletteEntry, i);
      gpointer place;

      if (g_hash_table_steal_extended (places, identify (self, entry, storage), NULL, &place))
        {
          give_color (self, entry, GPOINTER_TO_UINT (place));
          taken[GPOINTER_TO_UINT (place)] = TRUE;
        }
    }
}

static void
color_the_rest (gsize stretch, guint worker, gpointer data)
{
  SlPalette *self = data;
  SlPaletteEntry *entries = self->entries.data;
  gsize last = MIN ((stretch + 1) * ENTRIES_PER_STRETCH, self->entries.len);

  for (gsize i = stretch * ENTRIES_PER_STRETCH; i < last; i++)
    {
      SlColor *color = &self->colors[entries[i].key];

      if (i + LOOK_AHEAD < last)
        {
          __builtin_prefetch (entries[i + LOOK_AHEAD].label);
          __builtin_prefetch (&self->colors[entries[i + LOOK_AHEAD].key]);
        }
      if (*color == 0)
        *color = get_muted (entries[i].label);
      if (entries[i].color == 0)
        entries[i].color = *color;
    }
}

/* The distinct colours go in turn to the most frequent, which the legend lists, and to the longest,
 * which fill the picture. */
static void
assign_colors (SlPalette *self, const SlPalette *like, const SlPalette *earlier)
{
  SlPaletteEntry *entries = self->entries.data;
  SlPaletteEntry *longest[N_DISTINCT + 1];
  guint n_prominent = find_longest (self, longest);
  gboolean taken[N_DISTINCT] = { FALSE };
  guint next = 0;

  if (like != NULL)
    borrow_colors (self, like, taken);
  else if (earlier != NULL && earlier->color_by == self->color_by)
    keep_colors (self, earlier, taken);
  for (guint turn = 0; turn < 2 * n_prominent; turn++)
    {
      const SlPaletteEntry *entry = turn % 2 == 0 ? &entries[turn / 2] : longest[turn / 2];

      while (next < N_DISTINCT && taken[next])
        next++;
      if (next < N_DISTINCT && self->colors[entry->key] == 0 && entry->color == 0)
        give_color (self, entry, next++);
    }
  sl_parallel_for (self->entries.len / ENTRIES_PER_STRETCH + 1, color_the_rest, self);
}

static char *
identify_counter (SlCounter *counter)
{
  return g_strjoin ("\n", sl_process_get_id (sl_counter_get_process (counter)),
                    sl_counter_get_title (counter), NULL);
}

static void
color_counters (SlPalette *self, const SlPalette *earlier)
{
  g_autoptr (GHashTable) kept = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const GPtrArray *old = earlier != NULL ? sl_trace_get_counters (earlier->trace) : NULL;
  const GPtrArray *counters = sl_trace_get_counters (self->trace);
  guint next = old != NULL ? old->len : 0;

  for (guint i = 0; i < next; i++)
    g_hash_table_insert (kept, identify_counter (old->pdata[i]),
                         GUINT_TO_POINTER (earlier->counters[i]));
  self->counters = g_new (SlColor, counters->len);
  for (guint i = 0; i < counters->len; i++)
    {
      g_autofree char *identity = old != NULL ? identify_counter (counters->pdata[i]) : NULL;
      SlColor color = old != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (kept, identity)) : 0;

      self->counters[i] = color != 0 ? color : hues[next++ % N_HUES];
    }
}

SlColor
sl_palette_get_counter_color (const SlPalette *self, SlCounter *counter)
{
  return self->counters[sl_counter_get_index (counter)];
}

SlPalette *
sl_palette_new (SlTrace *trace, SlColorBy color_by, const SlPalette *like, const SlPalette *earlier)
{
  SlPalette *self = g_atomic_rc_box_new0 (SlPalette);

  self->trace = g_object_ref (trace);
  self->color_by = color_by;
  self->n_keys = color_by == SL_COLOR_BY_LANE ? sl_trace_get_threads (trace)->len
                                              : sl_trace_get_n_strings (trace);
  self->colors = g_new0 (SlColor, self->n_keys);
  read_traits (self);
  read_families (self);
  color_counters (self, earlier);
  count_spans (self);
  if (self->entries.len > 0)
    {
      sort_entries (self->entries.data, self->entries.len);
      assign_colors (self, like, earlier);
    }
  return self;
}

SlPalette *
sl_palette_ref (SlPalette *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
palette_clear (gpointer data)
{
  SlPalette *self = data;

  g_object_unref (self->trace);
  sl_vector_clear (&self->entries);
  g_free (self->colors);
  g_free (self->cnames);
  g_free (self->counters);
  g_free (self->categories);
  g_free (self->families);
}

void
sl_palette_unref (SlPalette *self)
{
  g_atomic_rc_box_release_full (self, palette_clear);
}

const SlPaletteEntry *
sl_palette_get_entries (const SlPalette *self, guint *count)
{
  *count = (guint) self->entries.len;
  return self->entries.data;
}

guint32
sl_palette_get_n_keys (const SlPalette *self)
{
  return self->n_keys;
}

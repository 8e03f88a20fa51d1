#include <glib/gi18n.h>

#include "base/sl-parallel.h"
#include "base/sl-sort.h"
#include "chart/sl-palette-private.h"
#include "model/sl-schedule.h"

#define MAX_SORTED 100000
#define LOOK_AHEAD 16

#define NO_VALUE_COLOR 0xffb4b4b9

static void
read_traits (SlPalette *self)
{
  guint32 count = sl_trace_get_n_traits (self->trace);

  self->cnames = g_new0 (SlColor, count);
  self->categories = g_new (guint32, count);
  for (guint32 i = 0; i < count; i++)
    {
      self->categories[i] = sl_trace_get_traits (self->trace, i)->category;
      if (self->color_by == SL_KEY_NAME)
        self->cnames[i] = sl_trace_get_traits (self->trace, i)->color;
    }
}

static void
read_families (SlPalette *self)
{
  if (self->color_by != SL_KEY_NAME || !sl_trace_has_families (self->trace))
    return;
  self->families = g_new (guint32, self->n_keys);
  for (guint32 name = 0; name < self->n_keys; name++)
    self->families[name] = sl_trace_get_family (self->trace, name);
}

static gboolean
has_fixed_colors (const SlPalette *self)
{
  const GPtrArray *parts = sl_trace_get_parts (self->trace);

  for (guint i = 0; self->color_by == SL_KEY_NAME && i < parts->len; i++)
    if (((const SlPart *) parts->pdata[i])->producer->color != NULL)
      return TRUE;
  return FALSE;
}

static SlColor
get_fixed_color (const SlPalette *self, const SlSpan *span)
{
  const SlProducer *producer = sl_trace_get_producer (self->trace, span);

  return producer->color != NULL && self->cnames[span->traits] == 0
             ? producer->color (sl_trace_get_string (self->trace, span->name))
             : 0;
}

const char *
sl_palette_get_label (const SlPalette *self, guint32 key)
{
  if (self->column != NULL)
    /* Translators: in the legend, the intervals that lack the argument which gives the colours. */
    return key != 0 ? self->column->values[key].text : _ ("(no value)");
  return self->color_by == SL_KEY_LANE
             ? sl_lane_get_name (sl_trace_get_threads (self->trace)->pdata[key])
             : sl_trace_get_string (self->trace, key);
}

/* An entry's colour is for now the cname that all its spans share, if they do. @places has one more
 * than the place of each key's entry. */
static void
count_spans (SlPalette *self, SlThread *thread, gboolean may_be_fixed, guint32 *places)
{
  const SlRows *rows = sl_thread_get_rows (thread);
  const SlSpan *end = self->spans + rows->first + rows->n_intervals + rows->n_instants;
  SlPaletteEntry *entries = self->entries.data;
  guint index = sl_thread_get_index (thread);
  gboolean is_state = self->column == NULL &&
                      sl_lane_get_kind (SL_LANE (thread)) == SL_LANE_STATES &&
                      sl_lane_get_role (SL_LANE (thread)) != &sl_role_cpu;

  for (const SlSpan *span = self->spans + rows->first; span < end; span++)
    {
      guint32 key = sl_palette_get_key (self, span, index);
      SlColor cname = self->cnames[span->traits];
      SlPaletteEntry *entry;

      if (end - span > LOOK_AHEAD)
        __builtin_prefetch (&places[sl_palette_get_key (self, span + LOOK_AHEAD, index)]);
      if (places[key] == 0)
        {
          entries[self->entries.len++] =
              (SlPaletteEntry){ .key = key, .color = cname, .is_state = is_state };
          places[key] = (guint32) self->entries.len;
          if (may_be_fixed)
            self->colors[key] = get_fixed_color (self, span);
        }
      entry = &entries[places[key] - 1];
      entry->count++;
      entry->total += (double) (span->end - span->start);
      entry->color = entry->color == cname ? cname : 0;
    }
}

static void
label_entries (gsize stretch, guint worker, gpointer data)
{
  SlPalette *self = data;
  SlPaletteEntry *entries = self->entries.data;
  gsize last = MIN ((stretch + 1) * ENTRIES_PER_STRETCH, self->entries.len);

  for (gsize i = stretch * ENTRIES_PER_STRETCH; i < last; i++)
    entries[i].label = sl_palette_get_label (self, entries[i].key);
}

static void
make_entries (SlPalette *self)
{
  const GPtrArray *threads = sl_trace_get_threads (self->trace);
  g_autofree guint32 *places = sl_alloc_zeros (self->n_keys, sizeof *places);
  gboolean may_be_fixed = has_fixed_colors (self);

  self->entries =
      (SlVector){ sl_alloc_array (self->n_keys, sizeof (SlPaletteEntry)), 0, self->n_keys };
  for (guint i = 0; i < threads->len; i++)
    count_spans (self, threads->pdata[i], may_be_fixed, places);
  if (self->column != NULL && places[0] != 0)
    self->colors[0] = NO_VALUE_COLOR;
  sl_parallel_for (self->entries.len / ENTRIES_PER_STRETCH + 1, label_entries, self);
}

typedef struct
{
  gint64 rank;
  const SlPaletteEntry *entry;
} Ranked;

/* Lower for a state, a larger count, then for a larger total. */
static gint64
get_rank (const SlPaletteEntry *entry)
{
  return -(gint64) ((guint64) entry->is_state << 62 |
                    (guint64) MIN (entry->count, G_MAXINT32) << 31 |
                    sl_float_get_order ((float) entry->total));
}

static int
break_tie (gconstpointer a, gconstpointer b, gpointer data)
{
  const SlPaletteEntry *one = ((const Ranked *) a)->entry;
  const SlPaletteEntry *other = ((const Ranked *) b)->entry;
  int order = SL_COMPARE (other->total, one->total);

  return order != 0 ? order : strcmp (one->label, other->label);
}

/* Moves the best MAX_SORTED to the front. Both they and the rest keep their order. */
static void
advance_best (SlPaletteEntry *entries, gsize count)
{
  g_autofree SlPaletteEntry *best = sl_alloc_array (MAX_SORTED, sizeof *best);
  g_autofree gint64 *ranks = sl_alloc_array (count, sizeof *ranks);
  gsize n_missing = MAX_SORTED;
  gsize n_spare_ties = 0;
  gint64 worst;

  for (gsize i = 0; i < count; i++)
    ranks[i] = get_rank (&entries[i]);
  worst = sl_select_rank (ranks, count, MAX_SORTED - 1);
  for (gsize i = MAX_SORTED; i < count; i++)
    n_spare_ties += ranks[i] == worst;
  for (gsize i = count; i-- > 0;)
    {
      gint64 rank = get_rank (&entries[i]);
      gboolean is_spare = rank == worst && n_spare_ties > 0;

      n_spare_ties -= is_spare;
      if (rank <= worst && !is_spare)
        best[--n_missing] = entries[i];
      else
        entries[i + MAX_SORTED - n_missing] = entries[i];
    }
  memcpy (entries, best, MAX_SORTED * sizeof *best);
}

static void
sort_entries (SlPaletteEntry *entries, gsize count)
{
  Ranked *ranked = sl_alloc_array (count, sizeof *ranked);
  g_autofree guint64 *order = NULL;

  for (gsize i = 0; i < count; i++)
    ranked[i] = (Ranked){ get_rank (&entries[i]), &entries[i] };
  order = sl_sort_order (ranked, count, sizeof *ranked, break_tie, NULL);
  g_free (ranked);
  sl_sort_apply (entries, count, sizeof *entries, order);
}

SlPalette *
sl_palette_new (SlTrace *trace, const char *color_by, const SlPalette *like, SlColorBook *book)
{
  SlPalette *self = g_atomic_rc_box_new0 (SlPalette);

  self->trace = g_object_ref (trace);
  self->spans = sl_trace_get_spans (trace);
  self->color_by = color_by != NULL ? sl_key_get_kind (color_by) : SL_KEY_NAME;
  if (self->color_by > SL_KEY_LANE &&
      (self->column = sl_trace_dup_column (trace, color_by, NULL, NULL)) == NULL)
    self->color_by = SL_KEY_NAME;
  if (self->column != NULL)
    self->n_keys = self->column->n_values;
  else
    self->n_keys = self->color_by == SL_KEY_LANE ? sl_trace_get_threads (trace)->len
                                                 : sl_trace_get_n_strings (trace);
  self->colors = sl_alloc_zeros (self->n_keys, sizeof (SlColor));
  read_traits (self);
  read_families (self);
  make_entries (self);
  if (self->entries.len > MAX_SORTED)
    advance_best (self->entries.data, self->entries.len);
  if (self->entries.len > 0)
    {
      sort_entries (self->entries.data, MIN (self->entries.len, MAX_SORTED));
      sl_palette_assign_colors (self, like, book);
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
  g_clear_pointer (&self->column, sl_column_unref);
  sl_vector_clear (&self->entries);
  g_free (self->colors);
  g_free (self->cnames);
  g_free (self->categories);
  g_free (self->families);
}

void
sl_palette_unref (SlPalette *self)
{
  g_atomic_rc_box_release_full (self, palette_clear);
}

SlKeyKind
sl_palette_get_kind (const SlPalette *self)
{
  return self->color_by;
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

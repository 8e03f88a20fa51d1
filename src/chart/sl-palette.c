#include <glib/gi18n.h>

#include "base/sl-sort.h"
#include "chart/sl-palette-private.h"
#include "model/sl-schedule.h"

/* In a longer legend, ties stay in the order of the chart: comparing labels would take seconds. */
#define MAX_ALPHABETICAL 100000

#define NO_VALUE_COLOR 0xffb4b4b9

guint32
sl_palette_get_key (const SlPalette *self, const SlSpan *span, guint thread)
{
  if (self->color_by == SL_KEY_NAME)
    return self->families != NULL ? self->families[span->name] : span->name;
  if (self->column != NULL)
    return self->column->codes[span - self->spans];
  return self->color_by == SL_KEY_LANE ? thread : self->categories[span->traits];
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

static SlColor
get_fixed_color (const SlPalette *self, const SlSpan *span)
{
  const SlProducer *producer = sl_trace_get_producer (self->trace, span);

  return self->color_by == SL_KEY_NAME && producer->color != NULL && self->cnames[span->traits] == 0
             ? producer->color (sl_trace_get_string (self->trace, span->name))
             : 0;
}

static const char *
get_label (const SlPalette *self, guint32 key)
{
  if (self->column != NULL)
    /* Translators: in the legend, the intervals that lack the argument which gives the colours. */
    return key != 0 ? self->column->values[key].text : _ ("(no value)");
  return self->color_by == SL_KEY_LANE
             ? sl_lane_get_name (sl_trace_get_threads (self->trace)->pdata[key])
             : sl_trace_get_string (self->trace, key);
}

/* An entry's colour is for now the cname that all its spans share, if they do. */
static void
count_spans (SlPalette *self)
{
  const GPtrArray *threads = sl_trace_get_threads (self->trace);
  const SlSpan *spans = sl_trace_get_spans (self->trace);
  g_autofree guint32 *places = g_new0 (guint32, self->n_keys);

  self->entries =
      (SlVector){ sl_alloc_array (self->n_keys, sizeof (SlPaletteEntry)), 0, self->n_keys };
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
                get_label (self, key), .key = key, .color = self->cnames[span->traits],
                .is_state = self->column == NULL &&
                            sl_lane_get_kind (threads->pdata[i]) == SL_LANE_STATES &&
                            sl_lane_get_role (threads->pdata[i]) != &sl_role_cpu
              };
              places[key] = (guint32) self->entries.len;
              self->colors[key] =
                  self->column != NULL && key == 0 ? NO_VALUE_COLOR : get_fixed_color (self, span);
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
  self->colors = g_new0 (SlColor, self->n_keys);
  read_traits (self);
  read_families (self);
  count_spans (self);
  if (self->entries.len > 0)
    {
      sort_entries (self->entries.data, self->entries.len);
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

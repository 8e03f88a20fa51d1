#include "analysis/sl-ranking.h"

void
sl_ranking_init (SlRanking *self, guint element_size, guint limit, GCompareFunc compare)
{
  *self = (SlRanking){ g_array_new (FALSE, FALSE, element_size), compare, limit, FALSE };
}

static gconstpointer
get_last_place (SlRanking *self)
{
  return self->kept->data + (gsize) (self->limit - 1) * g_array_get_element_size (self->kept);
}

void
sl_ranking_offer (SlRanking *self, gconstpointer element)
{
  if (self->limit == 0 || (self->is_full && self->compare (element, get_last_place (self)) >= 0))
    return;
  g_array_append_vals (self->kept, element, 1);
  if (self->kept->len / 2 >= self->limit)
    sl_ranking_settle (self);
}

GArray *
sl_ranking_settle (SlRanking *self)
{
  g_array_sort (self->kept, self->compare);
  self->is_full = self->kept->len >= self->limit;
  return g_array_set_size (self->kept, MIN (self->kept->len, self->limit));
}

void
sl_ranking_clear (SlRanking *self)
{
  g_clear_pointer (&self->kept, g_array_unref);
}

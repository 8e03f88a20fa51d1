#pragma once

#include <glib.h>

/* Keeps the first few, in some order, of any number of elements. */
typedef struct
{
  GArray *kept;
  GCompareFunc compare;
  guint limit;
  gboolean is_full;
} SlRanking;

void sl_ranking_init (SlRanking *ranking, guint element_size, guint limit, GCompareFunc compare);
void sl_ranking_offer (SlRanking *ranking, gconstpointer element);

/* Sorts and returns what was kept, which still belongs to the ranking. */
GArray *sl_ranking_settle (SlRanking *ranking);
void sl_ranking_clear (SlRanking *ranking);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlRanking, sl_ranking_clear)

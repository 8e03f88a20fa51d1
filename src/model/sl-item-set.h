#pragma once

#include "model/sl-span.h"

/* Some of a trace's items, one bit each. It does not change once it is shared. Threads may fill it
 * together if each takes whole words of SL_ITEM_SET_WORD items. */
typedef struct
{
  SlItem n_items;
  guint64 words[];
} SlItemSet;

#define SL_ITEM_SET_WORD 64

SlItemSet *sl_item_set_new (SlItem n_items);
SlItemSet *sl_item_set_ref (SlItemSet *set);
void sl_item_set_unref (SlItemSet *set);
guint64 sl_item_set_count (const SlItemSet *set);

/* Whether it has any item from @first up to but not including @last. */
gboolean sl_item_set_has_any (const SlItemSet *set, SlItem first, SlItem last);

typedef gboolean (*SlItemTest) (SlItem item, gpointer data);

/* The items that pass @test, which runs on every core. */
SlItemSet *sl_item_set_new_where (SlItem n_items, SlItemTest test, gpointer data);

static inline void
sl_item_set_add (SlItemSet *set, SlItem item)
{
  set->words[item / SL_ITEM_SET_WORD] |= G_GUINT64_CONSTANT (1) << item % SL_ITEM_SET_WORD;
}

/* A NULL set has every item. */
static inline gboolean
sl_item_set_has (const SlItemSet *set, SlItem item)
{
  return set == NULL || (set->words[item / SL_ITEM_SET_WORD] >> item % SL_ITEM_SET_WORD & 1) != 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlItemSet, sl_item_set_unref)

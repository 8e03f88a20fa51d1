#include <glib/gi18n.h>

#include "analysis/build/sl-build-private.h"
#include "base/sl-sort.h"

static int
compare_paths (const SlChain *one, const SlChain *other)
{
  for (; one != NULL && other != NULL; one = one->includer, other = other->includer)
    if (one->header != other->header)
      return strcmp (one->header, other->header);
  return SL_COMPARE (one != NULL, other != NULL);
}

static int
commoner_first (gconstpointer a, gconstpointer b)
{
  const SlChain *one = *(const SlChain *const *) a;
  const SlChain *other = *(const SlChain *const *) b;

  if (one->count != other->count)
    return SL_COMPARE (other->count, one->count);
  if (one->total != other->total)
    return SL_COMPARE (other->total, one->total);
  return compare_paths (one, other);
}

static void
keep_commonest (gpointer header, gpointer value, gpointer data)
{
  GPtrArray *chains = value;

  g_ptr_array_sort (chains, commoner_first);
  g_ptr_array_set_size (chains, (int) MIN (chains->len, SL_BUILD_MAX_CHAINS));
}

static void
link_chain (SlBuild *self, guint32 number)
{
  const SlChainKey *key = sl_table_get (self->chain_keys, SlChainKey, number);
  SlChain *chain = &g_array_index (self->chains, SlChain, number);
  GPtrArray *others;

  chain->header = sl_build_spell_header (self, key->header);
  if (key->includer != SL_NO_CHAIN)
    chain->includer = &g_array_index (self->chains, SlChain, key->includer);
  if (chain->count == 0)
    return;
  if ((others = g_hash_table_lookup (self->chains_by_header, chain->header)) == NULL)
    {
      others = g_ptr_array_new ();
      g_hash_table_insert (self->chains_by_header, (gpointer) chain->header, others);
    }
  g_ptr_array_add (others, chain);
}

void
sl_build_rank_chains (SlBuild *self)
{
  for (guint32 i = 0; i < self->chains->len; i++)
    link_chain (self, i);
  g_hash_table_foreach (self->chains_by_header, keep_commonest, NULL);
}

const GPtrArray *
sl_build_get_chains (SlBuild *self, const SlBuildRow *header)
{
  return g_hash_table_lookup (self->chains_by_header, header->name);
}

const char **
sl_chain_dup_includers (const SlChain *self)
{
  const char **includers;
  gsize count = 0;

  for (const SlChain *link = self->includer; link != NULL; link = link->includer)
    count++;
  includers = g_new0 (const char *, count + 1);
  for (const SlChain *link = self->includer; link != NULL; link = link->includer)
    includers[--count] = link->header;
  return includers;
}

char *
sl_chain_describe (const SlChain *self, SlBuild *build)
{
  g_autofree const char **includers = sl_chain_dup_includers (self);
  g_autofree char *path = NULL;

  if (self->includer == NULL)
    return g_strdup (_ ("included by the source file"));
  for (gsize i = 0; includers[i] != NULL; i++)
    includers[i] = sl_build_get_label (build, includers[i]);
  path = g_strjoinv (" → ", (char **) includers);
  /* Translators: %s is a chain of headers, such as “a.h → b.h”. */
  return g_strdup_printf (_ ("included through %s"), path);
}

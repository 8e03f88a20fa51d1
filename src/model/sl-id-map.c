#include "model/sl-id-map.h"

#include "model/sl-model-private.h"

/* The owner of a number that the map handed out. */
#define NO_GROUP G_MAXUINT

struct _SlIdMap
{
  SlInterner *ids;
  GArray *owners; /* guint, for each of the ids */
  SlInterner *clashes;
  GPtrArray *substitutes; /* the text for each of the clashes */
  guint64 next_free;
};

SlIdMap *
sl_id_map_new (guint64 first_free)
{
  SlIdMap *self = g_new0 (SlIdMap, 1);

  self->ids = sl_interner_new ();
  self->clashes = sl_interner_new ();
  self->owners = g_array_new (FALSE, FALSE, sizeof (guint));
  self->substitutes = g_ptr_array_new ();
  self->next_free = first_free;
  return self;
}

void
sl_id_map_free (SlIdMap *self)
{
  sl_interner_free (self->ids);
  sl_interner_free (self->clashes);
  g_array_unref (self->owners);
  g_ptr_array_unref (self->substitutes);
  g_free (self);
}

static const SlInterned *
claim (SlIdMap *self, guint group, const char *id)
{
  const SlInterned *entry = sl_interner_add (self->ids, id, strlen (id));

  if (entry->id == self->owners->len)
    g_array_append_val (self->owners, group);
  return entry;
}

static const char *
take_free_number (SlIdMap *self)
{
  char digits[24];

  do
    g_snprintf (digits, sizeof digits, "%" G_GUINT64_FORMAT, self->next_free++);
  while (sl_interner_find (self->ids, digits, strlen (digits)) != NULL);
  return claim (self, NO_GROUP, digits)->bytes;
}

const char *
sl_id_map_rename (SlIdMap *self, guint group, const char *id)
{
  const guint32 key[] = { group, claim (self, group, id)->id };
  guint32 clash;

  if (g_array_index (self->owners, guint, key[1]) == group)
    return NULL;
  clash = sl_interner_add (self->clashes, key, sizeof key)->id;
  if (clash == self->substitutes->len)
    g_ptr_array_add (self->substitutes, (gpointer) take_free_number (self));
  return self->substitutes->pdata[clash];
}

SlIdMap *
sl_id_map_new_for_processes (SlTrace *trace)
{
  SlProcess **processes = (SlProcess **) trace->processes->pdata;
  SlIdMap *self = sl_id_map_new (0);

  /* Other viewers hold a pid in 32 bits. */
  for (guint i = 0; i < trace->processes->len; i++)
    if (processes[i]->pid < G_MAXINT32 / 2)
      self->next_free = MAX (self->next_free, processes[i]->pid + 1);
  for (guint i = 0; i < trace->processes->len; i++)
    {
      g_autofree char *pid = sl_id_to_text (trace->tables.strings, processes[i]->pid);

      sl_id_map_rename (self, processes[i]->group, pid);
    }
  return self;
}

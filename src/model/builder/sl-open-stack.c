#include "model/builder/sl-open-stack.h"

/* Positions count from 1, so that 0 is none. A closed entry stays until it is on top. */
typedef struct
{
  guint32 name;
  guint32 value;
  guint32 next_of_name;
} Entry;

static Entry *
entry_at (const SlOpenStack *self, gsize position)
{
  return &sl_vector_at (&self->entries, Entry, position - 1);
}

static guint32
find_innermost (const SlOpenStack *self, guint32 name)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->innermost, GUINT_TO_POINTER (name)));
}

static void
index_entry (SlOpenStack *self, gsize position)
{
  Entry *entry = entry_at (self, position);

  entry->next_of_name = find_innermost (self, entry->name);
  g_hash_table_insert (self->innermost, GUINT_TO_POINTER (entry->name),
                       GSIZE_TO_POINTER (position));
}

static guint32
close_entry (SlOpenStack *self, gsize position)
{
  Entry *entry = entry_at (self, position);
  guint32 value = entry->value;

  entry->value = SL_NOTHING_OPEN;
  if (self->innermost != NULL)
    g_hash_table_insert (self->innermost, GUINT_TO_POINTER (entry->name),
                         GUINT_TO_POINTER (entry->next_of_name));
  while (self->entries.len > 0 && entry_at (self, self->entries.len)->value == SL_NOTHING_OPEN)
    self->entries.len--;
  return value;
}

void
sl_open_stack_clear (SlOpenStack *self)
{
  sl_vector_clear (&self->entries);
  g_clear_pointer (&self->innermost, g_hash_table_unref);
}

void
sl_open_stack_push (SlOpenStack *self, guint32 name, guint32 value)
{
  *sl_vector_push (&self->entries, Entry) = (Entry){ name, value, 0 };
  if (self->innermost != NULL)
    index_entry (self, self->entries.len);
}

guint32
sl_open_stack_close_innermost (SlOpenStack *self)
{
  return self->entries.len > 0 ? close_entry (self, self->entries.len) : SL_NOTHING_OPEN;
}

guint32
sl_open_stack_close_named (SlOpenStack *self, guint32 name)
{
  guint32 position;

  if (self->entries.len == 0 || entry_at (self, self->entries.len)->name == name)
    return sl_open_stack_close_innermost (self);
  if (self->innermost == NULL)
    {
      self->innermost = g_hash_table_new (NULL, NULL);
      for (gsize i = 1; i <= self->entries.len; i++)
        index_entry (self, i);
    }
  position = find_innermost (self, name);
  return position != 0 ? close_entry (self, position) : SL_NOTHING_OPEN;
}

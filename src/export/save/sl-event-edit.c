#include "export/save/sl-event-edit.h"

/* The fields that an event may lack and still need. */
static const char *const keys[SL_N_FIELDS] = {
  [SL_FIELD_PID] = "pid", [SL_FIELD_TID] = "tid",         [SL_FIELD_ID] = "id",
  [SL_FIELD_BP] = "bp",   [SL_FIELD_BIND_ID] = "bind_id",
};

void
sl_event_edit_begin (SlEventEdit *self, const SlEvent *event)
{
  self->event = event;
  self->changed = 0;
}

void
sl_event_edit_clear (SlEventEdit *self)
{
  for (SlField field = 0; field < SL_N_FIELDS; field++)
    if (self->values[field] != NULL)
      g_string_free (self->values[field], TRUE);
}

GString *
sl_event_edit_set (SlEventEdit *self, SlField field)
{
  if (self->values[field] == NULL)
    self->values[field] = g_string_new (NULL);
  self->changed |= 1U << field;
  return g_string_truncate (self->values[field], 0);
}

/* Of the fields with a bit in @fields, the one that comes first in the text. */
static SlField
find_first (const SlEvent *event, guint32 fields)
{
  SlField first = (SlField) __builtin_ctz (fields);

  for (; fields != 0; fields &= fields - 1)
    if (event->fields[__builtin_ctz (fields)].data < event->fields[first].data)
      first = (SlField) __builtin_ctz (fields);
  return first;
}

void
sl_event_edit_write (const SlEventEdit *self, GString *out)
{
  const SlEvent *event = self->event;
  const char *last = event->text.data + event->text.length - 1;
  const char *p = event->text.data;

  for (guint32 rest = self->changed & event->present; rest != 0;)
    {
      SlField field = find_first (event, rest);

      g_string_append_len (out, p, event->fields[field].data - p);
      g_string_append_len (out, self->values[field]->str, (gssize) self->values[field]->len);
      p = event->fields[field].data + event->fields[field].length;
      rest &= ~(1U << field);
    }
  g_string_append_len (out, p, last - p);
  for (guint32 rest = self->changed & ~event->present; rest != 0; rest &= rest - 1)
    g_string_append_printf (out, ",\"%s\":%s", keys[__builtin_ctz (rest)],
                            self->values[__builtin_ctz (rest)]->str);
  g_string_append_c (out, *last);
}

#include "model/sl-reader.h"

void
sl_lookup_give_member (SlLookup *self, SlSlice key, SlSlice value)
{
  GString *name = g_string_truncate (self->scratch[1], 0);

  sl_json_decode (key, name);
  sl_lookup_give (self, (SlSlice){ name->str, name->len }, SL_ARGUMENT_JSON, value);
}

gboolean
sl_lookup_parse (SlLookup *self, guint64 offset, SlLookupParser parse, gpointer data)
{
  SlText *text = self->part->document->text;
  SlSlice rest = { 0 };
  gboolean is_all;

  do
    {
      rest = sl_text_cache_read (self->cache, text, offset, rest.length);
      is_all = offset + rest.length == sl_text_get_length (text);
      if (parse (rest, is_all, data))
        return TRUE;
    }
  while (!is_all);
  return FALSE;
}

#include "filter/sl-key.h"

#include <glib/gi18n.h>

#include "base/sl-mistake.h"

static const struct
{
  const char *key;
  const char *title;
} kinds[SL_KEY_ARGUMENT] = {
  { "name", N_ ("Name") },       { "category", N_ ("Category") }, { "lane", N_ ("Lane") },
  { "process", N_ ("Process") }, { "file", N_ ("File") },
};

SlKeyKind
sl_key_get_kind (const char *key)
{
  for (SlKeyKind kind = 0; kind < SL_KEY_ARGUMENT; kind++)
    if (g_str_equal (key, kinds[kind].key))
      return kind;
  return g_str_has_prefix (key, SL_ARGUMENT_PREFIX) && !g_str_equal (key, SL_ARGUMENT_PREFIX)
             ? SL_KEY_ARGUMENT
             : SL_KEY_UNKNOWN;
}

const char *
sl_key_for_kind (SlKeyKind kind)
{
  return kinds[kind].key;
}

const char *
sl_key_get_title (const char *key)
{
  SlKeyKind kind = sl_key_get_kind (key);

  return kind < SL_KEY_ARGUMENT ? _ (kinds[kind].title) : key + strlen (SL_ARGUMENT_PREFIX);
}

static char *
read_key (const char *text, SlPassage *place)
{
  GString *key = g_string_new (NULL);
  gboolean is_quoted = FALSE;

  for (place->end = place->start;
       text[place->end] != '\0' && (is_quoted || text[place->end] != ','); place->end++)
    if (text[place->end] == '"')
      is_quoted = !is_quoted;
    else
      g_string_append_c (key, text[place->end]);
  return g_strstrip (g_string_free (key, FALSE));
}

GStrv
sl_keys_parse (const char *text, GError **error)
{
  g_autoptr (GStrvBuilder) keys = g_strv_builder_new ();
  SlPassage place = { 0 };

  for (guint count = 0; count < SL_MAX_GROUP_KEYS; count++, place.start = place.end + 1)
    {
      g_autofree char *key = read_key (text, &place);

      if (sl_key_get_kind (key) == SL_KEY_UNKNOWN)
        {
          sl_mistake_set (error, place,
                          _ ("“%s” is no key. Use name, category, lane, process, file, or an "
                             "argument as in args.stream"),
                          key);
          return NULL;
        }
      g_strv_builder_add (keys, key);
      if (text[place.end] == '\0')
        return g_strv_builder_end (keys);
    }
  sl_mistake_set (error, (SlPassage){ place.start, strlen (text) },
                  _ ("Intervals can be grouped by at most %u keys"), SL_MAX_GROUP_KEYS);
  return NULL;
}

#include <glib/gi18n.h>

#include "base/sl-json.h"
#include "views/sl-fields.h"

/* json-glib gives nothing of a damaged text, and its depth has no limit. So our lexer finds the
 * values that are whole, and json-glib reads those. */

#define MAX_SALVAGED_DEPTH 8

/* json-glib refuses half a surrogate pair, and leaks on it. Decoding each string replaces those. */
static JsonNode *
parse_strict (SlSlice strict)
{
  SlJsonLexer lexer = { .end = strict.data + strict.length };
  g_autoptr (GString) sound = g_string_new (NULL);

  for (const char *p = strict.data, *end; p < lexer.end; p = end)
    {
      g_autofree char *text = NULL;

      end = *p == '"' ? sl_json_skip_string (&lexer, p) : p + 1;
      if (*p == '"')
        sl_json_write_string (sound, text = sl_json_dup_text ((SlSlice){ p, (gsize) (end - p) }),
                              -1);
      else
        g_string_append_c (sound, *p);
    }
  return json_from_string (sound->str, NULL);
}

/* NULL if no whole value starts at @p. Else *@end is where it ends, and otherwise where it fails.
 */
static JsonNode *
parse_value (SlSlice text, const char *p, const char **end)
{
  SlJsonLexer lexer = { .end = text.data + text.length };
  g_autoptr (GString) strict = g_string_new (NULL);

  if ((*end = sl_json_skip_value (&lexer, p)) == NULL)
    {
      *end = lexer.error_at;
      return NULL;
    }
  sl_json_write_strict (strict, (SlSlice){ p, (gsize) (*end - p) });
  return parse_strict (sl_json_pad_string (strict));
}

/* Returns whether @node is something that a view is made of. */
static gboolean
adopt (JsonObject *root, JsonNode *node)
{
  JsonObject *object = json_node_get_object (node);
  const char *list = json_object_has_member (object, "path") ? "inputs" : "notes";

  if (json_object_has_member (object, "color_by"))
    json_object_set_object_member (root, "view", json_object_ref (object));
  else if (json_object_has_member (object, "path") || json_object_has_member (object, "text"))
    json_array_add_object_element (json_object_get_array_member (root, list),
                                   json_object_ref (object));
  else
    return FALSE;
  return TRUE;
}

/* Of an input or a note that is itself damaged, its path or its words may still be whole. */
static void
adopt_member (JsonObject *root, SlSlice text, const char *p, const char *key, const char *list)
{
  gsize length = strlen (key);
  g_autoptr (JsonNode) value = NULL;

  if (*p != '"' || strncmp (p + 1, key, length) != 0 || p[length + 1] != '"' ||
      *(p = sl_json_skip_space (p + length + 2)) != ':' ||
      *(p = sl_json_skip_space (p + 1)) != '"' || (value = parse_value (text, p, &p)) == NULL)
    return;
  sl_field_put_text (sl_field_append_object (root, list), key, json_node_get_string (value));
}

/* Anything that cannot be used is looked into, so only a limit keeps deep nests from costing their
 * size for each level. */
static JsonObject *
collect (SlSlice text)
{
  JsonObject *root = json_object_new ();
  const char *end = text.data + text.length;
  gsize budget = MAX_SALVAGED_DEPTH * text.length;

  json_object_set_array_member (root, "inputs", json_array_new ());
  json_object_set_array_member (root, "notes", json_array_new ());
  for (const char *p = text.data; p < end; p++)
    {
      const char *after = p;
      g_autoptr (JsonNode) node = *p == '{' && budget > 0 ? parse_value (text, p, &after) : NULL;

      budget -= MIN (budget, (gsize) (after - p));
      if (node != NULL && adopt (root, node))
        p = after - 1;
      adopt_member (root, text, p, "path", "inputs");
      adopt_member (root, text, p, "text", "notes");
    }
  return root;
}

JsonObject *
sl_salvage (GString *written, const char *file, SlProblems *problems)
{
  SlSlice text = sl_json_pad_string (written);
  const char *end;
  g_autoptr (JsonNode) whole = parse_value (text, sl_json_skip_space (text.data), &end);
  SlPlace place = { .line = 1 };

  if (whole != NULL && JSON_NODE_HOLDS_OBJECT (whole) &&
      sl_json_skip_space (end) == text.data + text.length)
    return json_node_dup_object (whole);
  for (const char *p = text.data; p < end; p++)
    place.line += *p == '\n';
  sl_problems_add (problems, file,
                   g_utf8_validate_len (text.data, text.length, NULL)
                       ? _ ("the view is damaged here; kept what could be read")
                       : _ ("the view is damaged, or is not saved as UTF-8"),
                   &place, 1);
  return collect (text);
}

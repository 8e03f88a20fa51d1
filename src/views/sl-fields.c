#include "views/sl-fields.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/sl-strings.h"

void
sl_fields_refuse (SlFields self, const char *key)
{
  g_autofree char *excerpt = sl_shorten (key, 80);

  sl_problems_add (self.problems, self.file, _ ("ignored a value of the view that cannot be used"),
                   &(SlPlace){ .excerpt = excerpt }, 1);
}

gboolean
sl_fields_has (SlFields self, const char *key)
{
  return self.object != NULL && json_object_has_member (self.object, key);
}

static JsonNode *
check (SlFields self, const char *key, JsonNode *node, GType type)
{
  if (node == NULL || JSON_NODE_HOLDS_NULL (node))
    return NULL;
  if (json_node_get_value_type (node) == type)
    return node;
  sl_fields_refuse (self, key);
  return NULL;
}

static JsonNode *
get (SlFields self, const char *key, GType type)
{
  return self.object != NULL ? check (self, key, json_object_get_member (self.object, key), type)
                             : NULL;
}

const char *
sl_fields_get_text (SlFields self, const char *key, const char *fallback)
{
  JsonNode *node = get (self, key, G_TYPE_STRING);

  return node != NULL ? json_node_get_string (node) : fallback;
}

gint64
sl_fields_get_number (SlFields self, const char *key, gint64 least, gint64 most, gint64 fallback)
{
  JsonNode *node = self.object != NULL ? json_object_get_member (self.object, key) : NULL;
  double real;
  gint64 number;

  /* Other tools rewrite a long whole number with an exponent. */
  if (node != NULL && JSON_NODE_HOLDS_VALUE (node) &&
      json_node_get_value_type (node) == G_TYPE_DOUBLE &&
      fabs (real = json_node_get_double (node)) < (double) G_MAXINT64)
    number = llround (real);
  else if (check (self, key, node, G_TYPE_INT64) != NULL)
    number = json_node_get_int (node);
  else
    return fallback;
  if (number >= least && number <= most)
    return number;
  sl_fields_refuse (self, key);
  return fallback;
}

gboolean
sl_fields_get_switch (SlFields self, const char *key)
{
  JsonNode *node = get (self, key, G_TYPE_BOOLEAN);

  return node != NULL && json_node_get_boolean (node);
}

SlFields
sl_fields_enter (SlFields self, const char *key)
{
  JsonNode *node = get (self, key, JSON_TYPE_OBJECT);

  self.object = node != NULL ? json_node_get_object (node) : NULL;
  return self;
}

static GPtrArray *
dup_elements (SlFields self, const char *key, GType type)
{
  JsonNode *node = get (self, key, JSON_TYPE_ARRAY);
  JsonArray *array = node != NULL ? json_node_get_array (node) : NULL;
  GPtrArray *elements = g_ptr_array_new ();

  for (guint i = 0; array != NULL && i < json_array_get_length (array); i++)
    if ((node = check (self, key, json_array_get_element (array, i), type)) != NULL)
      g_ptr_array_add (elements, node);
  return elements;
}

GArray *
sl_fields_dup_objects (SlFields self, const char *key)
{
  g_autoptr (GPtrArray) nodes = dup_elements (self, key, JSON_TYPE_OBJECT);
  GArray *objects = g_array_new (FALSE, FALSE, sizeof (SlFields));

  for (guint i = 0; i < nodes->len; i++)
    g_array_append_vals (
        objects, &(SlFields){ json_node_get_object (nodes->pdata[i]), self.file, self.problems },
        1);
  return objects;
}

GPtrArray *
sl_fields_dup_texts (SlFields self, const char *key)
{
  g_autoptr (GPtrArray) nodes = dup_elements (self, key, G_TYPE_STRING);
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < nodes->len; i++)
    g_ptr_array_add (texts, json_node_dup_string (nodes->pdata[i]));
  return texts;
}

SlRange
sl_fields_get_range (SlFields self)
{
  gint64 start = sl_fields_get_number (self, "start", -G_MAXINT64, G_MAXINT64, G_MININT64);

  return start == G_MININT64
             ? SL_RANGE_EMPTY
             : (SlRange){ start, sl_fields_get_number (self, "end", start, G_MAXINT64, start) };
}

void
sl_field_put_text (JsonObject *object, const char *key, const char *text)
{
  if (text != NULL)
    json_object_set_string_member (object, key, text);
}

void
sl_field_put_number (JsonObject *object, const char *key, gint64 number)
{
  if (number != 0)
    json_object_set_int_member (object, key, number);
}

void
sl_field_put_switch (JsonObject *object, const char *key, gboolean is_on)
{
  if (is_on)
    json_object_set_boolean_member (object, key, TRUE);
}

void
sl_field_put_range (JsonObject *object, SlRange range)
{
  if (!sl_range_is_empty (range))
    json_object_set_int_member (object, "start", range.start);
  if (range.start < range.end)
    json_object_set_int_member (object, "end", range.end);
}

JsonObject *
sl_field_put_object (JsonObject *object, const char *key)
{
  if (!json_object_has_member (object, key))
    json_object_set_object_member (object, key, json_object_new ());
  return json_object_get_object_member (object, key);
}

static JsonArray *
put_list (JsonObject *object, const char *key)
{
  if (!json_object_has_member (object, key))
    json_object_set_array_member (object, key, json_array_new ());
  return json_object_get_array_member (object, key);
}

JsonObject *
sl_field_append_object (JsonObject *object, const char *key)
{
  JsonObject *element = json_object_new ();

  json_array_add_object_element (put_list (object, key), element);
  return element;
}

void
sl_field_append_text (JsonObject *object, const char *key, const char *text)
{
  json_array_add_string_element (put_list (object, key), text);
}

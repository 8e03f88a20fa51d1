/* Built twice, with vector instructions and without. */

#include <json-glib/json-glib.h>

#include "readers/trace-event/sl-scanner.h"
#include "support/sl-test-reader.h"

static void
test_byte_searches (void)
{
  char bytes[SL_BYTES_WIDTH];

  for (guint value = 0; value < 256; value++)
    for (guint place = 0; place < SL_BYTES_WIDTH; place++)
      {
        gboolean stops = value == '"' || value == '\\' || value < ' ' || value >= 0x80;

        memset (bytes, 'x', sizeof bytes);
        bytes[place] = (char) value;
        g_assert_cmpuint (sl_bytes_equal (bytes, ' '), ==, (guint) (value == ' ') << place);
        g_assert_cmpuint (sl_bytes_agree (bytes, "xxxxxxxxxxxxxxxx"), ==,
                          0xffff ^ (guint) (value != 'x') << place);
        g_assert_cmpuint (sl_bytes_string_stops (bytes), ==, (guint) stops << place);
        g_assert_cmpuint (sl_bytes_digits (bytes), ==, (guint) g_ascii_isdigit (value) << place);
      }
}

static void
test_count_lines (void)
{
  g_autofree char *feeds = g_strnfill (10000, '\n');

  feeds[4100] = 'x';
  for (gsize length = 0; length <= 10000; length += 37)
    g_assert_cmpuint (sl_bytes_count_lines (feeds, feeds + length), ==, length - (length > 4100));
}

static JsonNode *
parse_with_json_glib (const char *text)
{
  g_autoptr (GError) error = NULL;
  JsonNode *node = json_from_string (text, &error);

  g_assert_no_error (error);
  return node;
}

static void assert_same_value (SlSlice value, JsonNode *node);

static void
assert_same_container (SlSlice container, JsonNode *node)
{
  gboolean is_object = JSON_NODE_HOLDS_OBJECT (node);
  guint count = 0;
  SlJsonIter iter;
  SlSlice key;
  SlSlice value;

  g_assert (container.data != NULL);
  g_assert_cmpint (*container.data, ==, is_object ? '{' : '[');
  for (sl_json_iter_init (&iter, container); sl_json_iter_next (&iter, &key, &value); count++)
    {
      g_autofree char *name = sl_json_dup_text (key);

      assert_same_value (value, is_object
                                    ? json_object_get_member (json_node_get_object (node), name)
                                    : json_array_get_element (json_node_get_array (node), count));
    }
  g_assert_cmpuint (count, ==,
                    is_object ? json_object_get_size (json_node_get_object (node))
                              : json_array_get_length (json_node_get_array (node)));
}

static void
assert_same_value (SlSlice value, JsonNode *node)
{
  g_autofree char *text = sl_json_dup_text (value);

  if (JSON_NODE_HOLDS_NULL (node))
    g_assert_cmpstr (text, ==, "null");
  else if (!JSON_NODE_HOLDS_VALUE (node))
    assert_same_container (value, node);
  else if (json_node_get_value_type (node) == G_TYPE_STRING)
    g_assert_cmpstr (text, ==, json_node_get_string (node));
  else if (json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    g_assert_cmpstr (text, ==, json_node_get_boolean (node) ? "true" : "false");
  else
    g_assert_cmpfloat (g_ascii_strtod (text, NULL), ==, json_node_get_double (node));
}

typedef struct
{
  JsonArray *events;
  guint n_seen;
} Oracle;

static void
compare_event (const SlEvent *event, gpointer data)
{
  static const char *const keys[SL_N_FIELDS] = {
    [SL_FIELD_PH] = "ph",   [SL_FIELD_NAME] = "name", [SL_FIELD_CAT] = "cat",
    [SL_FIELD_PID] = "pid", [SL_FIELD_TID] = "tid",   [SL_FIELD_TS] = "ts",
    [SL_FIELD_DUR] = "dur", [SL_FIELD_ARGS] = "args", [SL_FIELD_ID] = "id",
  };
  Oracle *oracle = data;
  JsonNode *node = json_array_get_element (oracle->events, oracle->n_seen++);

  g_assert_cmpint (event->lexer.flaw, ==, SL_JSON_FLAW_NONE);
  assert_same_value (event->text, node);
  for (SlField field = SL_FIELD_PH; field < SL_N_FIELDS && sl_json_is_object (event->text); field++)
    if (keys[field] != NULL && json_object_has_member (json_node_get_object (node), keys[field]))
      assert_same_value (sl_event_get (event, field),
                         json_object_get_member (json_node_get_object (node), keys[field]));
    else
      g_assert_false (sl_event_has (event, field));
}

static void
refuse_damage (SlDamage damage, const char *at, SlSlice context, gpointer data)
{
  g_error ("damage %u in sound JSON at %.40s", damage, at);
}

static void
test_against_json_glib (void)
{
  static const SlScanVisitor visitor = { .event = compare_event, .damage = refuse_damage };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 300; round++)
    {
      g_autoptr (GString) text = g_string_new ("[");
      g_autoptr (JsonNode) root = NULL;
      SlScanState state = { 0 };
      Oracle oracle = { 0 };

      for (guint i = 0; i < 20; i++)
        {
          sl_test_append_random_event (text, random, 'X', i);
          g_string_append (text, ",{\"other\":");
          sl_test_append_random_value (text, random, 5);
          g_string_append (text, i < 19 ? "}," : "}]");
        }
      root = parse_with_json_glib (text->str);
      oracle.events = json_node_get_array (root);
      sl_scan (&state, sl_json_pad_string (text), TRUE, &visitor, &oracle);
      g_assert_cmpuint (oracle.n_seen, ==, 40);
    }
}

static void
log_event (const SlEvent *event, gpointer log)
{
  g_string_append_printf (log, "event %x %u ", event->present, event->lexer.flaw);
  g_string_append_len (log, event->text.data, (gssize) event->text.length);
}

static void
log_member (SlSlice key, SlSlice value, gpointer log)
{
  g_string_append_len (g_string_append (log, "member "), key.data,
                       value.data + value.length - key.data);
}

static void
log_damage (SlDamage damage, const char *at, SlSlice context, gpointer log)
{
  g_string_append_printf (log, "damage %u %d ", damage, (int) (at - context.data));
  g_string_append_len (log, context.data, (gssize) context.length);
}

static GString *
scan_in_two (const GString *text, gsize split)
{
  static const SlScanVisitor visitor = { log_event, log_member, NULL, log_damage, NULL };
  g_autofree char *first = sl_json_pad (text->str, split);
  GString *log = g_string_new (NULL);
  SlScanState state = { 0 };
  gsize used = sl_scan (&state, (SlSlice){ first, split }, FALSE, &visitor, log);
  g_autofree char *rest = sl_json_pad (text->str + used, text->len - used);

  sl_scan (&state, (SlSlice){ rest, text->len - used }, TRUE, &visitor, log);
  return log;
}

static void
test_split_anywhere (void)
{
  static const char damage[] = "{}[]\",:\\ x1\xc3";
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint round = 0; round < (g_test_thorough () ? 20000U : 300U); round++)
    {
      g_autoptr (GString) text = sl_test_make_document (random, "X", 4, NULL);
      g_autoptr (GString) whole = NULL;

      for (guint i = 0; i < round % 5; i++)
        text->str[g_rand_int_range (random, 0, (int) text->len)] =
            damage[g_rand_int_range (random, 0, sizeof damage - 1)];
      whole = scan_in_two (text, 0);
      for (gsize split = 1; split <= text->len; split++)
        {
          g_autoptr (GString) parts = scan_in_two (text, split);

          g_assert_cmpstr (parts->str, ==, whole->str);
        }
    }
}

/* Events that repeat, so that there are habits, and a few changes that break them. */
static void
test_habits (void)
{
  static const char changes[] = "{}[]\",:\\ \n0a\xc3";
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint round = 0; round < 400; round++)
    {
      g_autoptr (GString) some = sl_test_make_document (random, "XBi", 1 + round % 3, NULL);
      g_autoptr (GString) text = g_string_new (NULL);

      for (guint i = 0; i < 12; i++)
        g_string_append (text, some->str);
      for (guint i = 0; i < round % 20; i++)
        g_string_insert_c (text, g_rand_int_range (random, 0, (int) text->len),
                           changes[g_rand_int_range (random, 0, sizeof changes - 1)]);
      sl_test_assert_habits_change_nothing (text->str, text->len - round % 50);
    }
}

static void
test_strict_rewriting (void)
{
  static const char *const cases[][2] = {
    { "{ a : nan, \"b\" : [ 1, 2, ], }", "{\"a\":\"nan\",\"b\":[1,2]}" },
    { "[\"C:\\new\\dir\"]", "[\"C:\\\\new\\\\dir\"]" },
    { "[\"a\tb\xff\"]", "[\"a\\u0009b\xef\xbf\xbd\"]" },
    { "[01,1.,1e5,-0.10,18446744073709551616]", "[\"01\",\"1.\",1e5,-0.10,18446744073709551616]" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) text = g_string_new (cases[i][0]);
      g_autoptr (GString) out = g_string_new (NULL);

      sl_json_write_strict (out, sl_json_pad_string (text));
      g_assert_cmpstr (out->str, ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  sl_test_init (&argc, &argv);
  g_test_add_func ("/scanner/byte-searches", test_byte_searches);
  g_test_add_func ("/scanner/count-lines", test_count_lines);
  g_test_add_func ("/scanner/against-json-glib", test_against_json_glib);
  g_test_add_func ("/scanner/split-anywhere", test_split_anywhere);
  g_test_add_func ("/scanner/habits", test_habits);
  g_test_add_func ("/scanner/strict-rewriting", test_strict_rewriting);
  return g_test_run ();
}

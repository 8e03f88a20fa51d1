#include "model/sl-identity.h"
#include "model/sl-interval.h"
#include "support/sl-test.h"

static void
test_list_models (void)
{
  SlTrace *trace =
      sl_test_load ("[{'ph':'X','name':'outer','cat':'c','pid':10,'tid':1,'ts':1,'dur':9},"
                    " {'ph':'X','name':'inner','pid':10,'tid':1,'ts':2,'dur':3},"
                    " {'ph':'C','name':'heap','pid':10,'ts':2,'args':{'bytes':7}}]");
  GListModel *processes = sl_trace_list_lanes (trace);
  SlLane *process = g_list_model_get_item (processes, 0);
  GListModel *lanes = sl_lane_list_children (process);
  SlLane *counter = g_list_model_get_item (lanes, 0);
  SlLane *thread = g_list_model_get_item (lanes, 1);
  SlInterval *outer = sl_interval_new (trace, 0);
  g_autofree char *name = NULL;
  g_autofree char *key = NULL;
  gint64 self;

  g_object_add_weak_pointer (G_OBJECT (trace), (gpointer *) &trace);
  g_object_get (outer, "self", &self, NULL);
  g_assert_cmpint (self, ==, 6000);
  g_object_unref (outer);
  g_object_unref (trace);
  g_object_unref (process);
  g_object_unref (processes);

  /* One list is left, and holds the trace. */
  g_assert_nonnull (trace);
  g_assert_cmpint (sl_lane_get_kind (counter), ==, SL_LANE_COUNTER);
  g_assert_cmpint (sl_lane_get_kind (thread), ==, SL_LANE_INTERVALS);
  g_assert_null (sl_lane_list_children (thread));
  g_object_get (sl_lane_get_parent (thread), "name", &name, NULL);
  g_object_get (thread, "key", &key, NULL);
  g_assert_cmpstr (name, ==, "Process 10");
  g_assert_cmpstr (key, ==, "t10\n1");
  g_object_unref (counter);
  g_object_unref (thread);
  g_object_unref (lanes);
  g_assert_null (trace);
}

static void
test_counter_values (void)
{
  static const char *const values[] = {
    "7",    "0.1",    "1234567.891", "99999999.999999",  "0.0000001",
    "-2.5", "1.5e-3", "1.e2",        "12345678901234567"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_autofree char *json = g_strdup_printf ("{'ph':'C','ts':0,'args':{'v':%s}}", values[i]);
      g_autoptr (SlTrace) trace = sl_test_load (json);

      g_assert_cmpfloat (sl_counter_get_max (sl_trace_get_counters (trace)->pdata[0]), ==,
                         g_ascii_strtod (values[i], NULL));
    }
}

static SlTrace *
combine (const char *first, const char *second)
{
  g_autoptr (SlRecipe) recipe = sl_recipe_new ();
  g_autoptr (SlTrace) one = sl_test_load (first);
  g_autoptr (SlTrace) other = sl_test_load (second);

  sl_recipe_add_trace (recipe, one, 0, 0);
  sl_recipe_add_trace (recipe, other, 0, 0);
  return sl_recipe_load (recipe, SL_LOAD_DEFAULT, NULL, NULL);
}

static void
test_identity (void)
{
  static const char later[] = "[{'ph':'X','name':'b','pid':2,'ts':5,'dur':1},"
                              " {'ph':'C','name':'heap','pid':2,'ts':2,'args':{'x':7,'y':8}}]";
  g_autoptr (SlTrace) before = combine ("[{'ph':'i','name':'a','ts':1}]", later);
  g_autoptr (SlTrace) grown =
      combine ("[{'ph':'i','name':'a','ts':1},{'ph':'i','name':'new','ts':0}]", later);
  g_autoptr (SlTrace) rewritten = sl_test_load ("[{'ph':'i','name':'z','ts':1}]");
  g_auto (SlIdentity) a =
      sl_identity_of (before, (SlSelection){ .item = sl_test_find (before, "a") });
  g_auto (SlIdentity) b =
      sl_identity_of (before, (SlSelection){ .item = sl_test_find (before, "b") });
  g_auto (SlIdentity) y = sl_identity_of (
      before, (SlSelection){ SL_NO_ITEM, sl_trace_get_counters (before)->pdata[1], 0 });

  g_assert_cmpuint (sl_identity_find (&a, grown).item, ==, sl_test_find (grown, "a"));
  g_assert_cmpuint (sl_identity_find (&b, grown).item, ==, sl_test_find (grown, "b"));
  g_assert_cmpstr (sl_counter_get_series (sl_identity_find (&y, grown).counter), ==, "y");
  g_assert_true (sl_selection_is_empty (sl_identity_find (&a, rewritten)));
  g_assert_true (sl_selection_is_empty (sl_identity_find (&b, rewritten)));
}

static void
test_table_in_another_unit (void)
{
  g_autoptr (SlTrace) table =
      sl_test_try_load ("q\t1000\t3000\tk\nq\t4000\t4500\tl\n", -1, NULL, NULL);
  g_autoptr (SlTrace) slower =
      sl_load_with_time_base (table, NULL, (SlTimeBase){ .unit = SL_UNIT_MS }, NULL, NULL);
  const SlPart *part = sl_trace_get_parts (table)->pdata[0];

  g_assert_cmpint (part->time_base.unit, ==, SL_UNIT_NS);
  g_assert_cmpint (sl_trace_get_range (table).end, ==, 4500);
  g_assert_cmpint (sl_trace_get_range (slower).end, ==, 4500000000);
}

int
main (int argc, char **argv)
{
  sl_test_init (&argc, &argv);
  g_test_add_func ("/model/list-models", test_list_models);
  g_test_add_func ("/model/counter-values", test_counter_values);
  g_test_add_func ("/model/identity", test_identity);
  g_test_add_func ("/model/table-in-another-unit", test_table_in_another_unit);
  return g_test_run ();
}

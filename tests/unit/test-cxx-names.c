#include "analysis/build/sl-cxx-names.h"
#include "analysis/build/sl-subject.h"
#include "support/sl-test.h"

static void
test_fold (void)
{
  static const char *const cases[][2] = {
    { "main", "main" },
    { "std::map<int, std::vector<char> >::at", "std::map<$>::at" },
    { "a<b<c>>::d<e>", "a<$>::d<$>" },
    { "std::less<>", "std::less<$>" },
    { "A<int>::operator<", "A<$>::operator<" },
    { "A<int>::operator<<", "A<$>::operator<<" },
    { "A<int>::operator<<(int)", "A<$>::operator<<(int)" },
    { "operator<<int>", "operator<<$>" },
    { "operator<<>", "operator<<$>" },
    { "operator<<(lambda at a.cc:1:2)>", "operator<<$>" },
    { "operator<<<char>", "operator<<<$>" },
    { "bool operator< <int>(A<int>)", "bool operator< <$>(A<$>)" },
    { "operator<=<T>", "operator<=<$>" },
    { "operator<=><T>", "operator<=><$>" },
    { "operator<<=<T>", "operator<<=<$>" },
    { "operator><T>", "operator><$>" },
    { "operator>><T>", "operator>><$>" },
    { "P<T>::operator->", "P<$>::operator->" },
    { "F::operator()<int>", "F::operator()<$>" },
    { "Call<&A::operator<, int>::run", "Call<$>::run" },
    { "Call<&A::operator<<>::run", "Call<$>::run" },
    { "my_operator<int>", "my_operator<$>" },
    { "If<(1 > 2), auto () -> int>::type", "If<$>::type" },
    { "Text<'<', '(', '>'>::size", "Text<$>::size" },
    { "<unknown>", "<unknown>" },
    { "f::<lambda_1>::operator()<int>", "f::<lambda_1>::operator()<$>" },
    { "a<int>::cut<off", "a<$>::cut<off" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *folded = sl_cxx_fold_arguments (cases[i][0]);

      g_assert_cmpstr (folded, ==, cases[i][1]);
    }
}

static void
test_demangle (void)
{
  static const char *const cases[][2] = {
    { "_ZN1a1bEi", "a::b(int)" },     { "__ZN1a1bEi", "a::b(int)" }, { "f", "f" },
    { "_Znonsense!", "_Znonsense!" }, { "?f@@YAXXZ", "?f@@YAXXZ" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = sl_cxx_demangle (cases[i][0]);

      g_assert_cmpstr (name, ==, cases[i][1]);
    }
}

static guint
count_items (SlTrace *trace, SlSubject subject, const char *name)
{
  g_autoptr (GArray) items = sl_subject_find_items (subject, name, trace);

  return items->len;
}

static void
test_rows_lead_to_their_items (void)
{
  g_autoptr (SlTrace) trace = sl_test_load (
      "[{'ph':'X','name':'InstantiateClass','ts':0,'dur':1,'args':{'detail':'A<int>'}},"
      "{'ph':'X','name':'InstantiateClass','ts':2,'dur':1,'args':{'detail':'A<char>'}},"
      "{'ph':'X','name':'ParseClass','ts':4,'dur':1,'args':{'detail':'A<int>'}},"
      "{'ph':'X','name':'OptFunction','ts':6,'dur':1,'args':{'detail':'_Z1fIiEvv'}}]");

  g_assert_cmpuint (count_items (trace, SL_SUBJECT_TEMPLATE, "A<int>"), ==, 1);
  g_assert_cmpuint (count_items (trace, SL_SUBJECT_TEMPLATE_FAMILY, "A<$>"), ==, 2);
  g_assert_cmpuint (count_items (trace, SL_SUBJECT_HEADER, "A<int>"), ==, 0);
  g_assert_cmpuint (count_items (trace, SL_SUBJECT_FUNCTION, "void f<int>()"), ==, 1);
  g_assert_cmpuint (count_items (trace, SL_SUBJECT_FUNCTION_FAMILY, "void f<$>()"), ==, 1);
  g_assert_cmpuint (count_items (trace, SL_SUBJECT_EVENT, "InstantiateClass"), ==, 2);
}

int
main (int argc, char **argv)
{
  sl_test_init (&argc, &argv);
  g_test_add_func ("/cxx-names/fold", test_fold);
  g_test_add_func ("/cxx-names/demangle", test_demangle);
  g_test_add_func ("/cxx-names/rows-lead-to-their-items", test_rows_lead_to_their_items);
  return g_test_run ();
}

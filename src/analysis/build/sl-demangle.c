#if __has_include(<libiberty/demangle.h>)
#include <libiberty/demangle.h>
#else
#include <demangle.h>
#endif
#include <setjmp.h>

#include "analysis/build/sl-cxx-names.h"

/* Back references let a name double with every few bytes of its symbol. Real ones stay far below.
 */
#define MAX_GROWTH 512

typedef struct
{
  GString *name;
  gsize limit;
  jmp_buf escape;
} Demangling;

typedef enum
{
  DEMANGLED,
  NOT_UNDERSTOOD,
  TOO_LONG,
} Outcome;

/* This form of the demangler allocates only on the stack, so it can be left at any point. */
static void
append (const char *text, size_t length, void *data)
{
  Demangling *self = data;

  if (g_string_append_len (self->name, text, (gssize) length)->len > self->limit)
    longjmp (self->escape, 1);
}

static Outcome
demangle (const char *symbol, GString *name)
{
  Demangling self = { .name = g_string_truncate (name, 0), .limit = strlen (symbol) * MAX_GROWTH };

  if (setjmp (self.escape) != 0)
    return TOO_LONG;
  return cplus_demangle_v3_callback (symbol, DMGL_PARAMS | DMGL_TYPES, append, &self)
             ? DEMANGLED
             : NOT_UNDERSTOOD;
}

/* The demangler searches the whole pattern of a pack expansion before it prints any of it, and
 * cannot be stopped meanwhile. So a copy is tried first, with other operators in place of those. */
static gboolean
has_endless_pack (const char *symbol, GString *scratch)
{
  g_autoptr (GString) copy = g_string_new (symbol);
  guint n_packs = g_string_replace (copy, "Dp", "VK", 0) + g_string_replace (copy, "sp", "ng", 0);

  return n_packs > 0 && demangle (copy->str, scratch) == TOO_LONG;
}

char *
sl_cxx_demangle (const char *symbol)
{
  const char *start = g_str_has_prefix (symbol, "__Z") ? symbol + 1 : symbol;
  g_autoptr (GString) name = g_string_new (NULL);

  /* The demangler also reads types, and would turn a function "f" into "float". */
  if (g_str_has_prefix (start, "_Z") && !has_endless_pack (start, name) &&
      demangle (start, name) == DEMANGLED)
    return g_strdup (name->str);
  return g_strdup (symbol);
}

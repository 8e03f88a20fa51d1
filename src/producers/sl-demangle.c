#if __has_include(<libiberty/demangle.h>)
#include <libiberty/demangle.h>
#else
#include <demangle.h>
#endif
#include <pthread.h>
#include <setjmp.h>

#include "producers/sl-demangle.h"

/* Back references let a name double with every few bytes of its symbol. Real ones stay far below.
 */
#define MAX_GROWTH 512
#define MAX_NAME_LENGTH ((gsize) 1 << 20)

/* libiberty refuses a long symbol unless it is told that the stack will do. */
#define MAX_SYMBOL_LENGTH 65536
#define STACK_PER_BYTE 2048
#define STACK_PER_PAIR 64
#define MIN_STACK ((gsize) 8 << 20)
#define MAX_STACK ((gsize) 1 << 30)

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
  Demangling self = { .name = g_string_truncate (name, 0),
                      .limit = MIN (strlen (symbol) * MAX_GROWTH, MAX_NAME_LENGTH) };

  if (setjmp (self.escape) != 0)
    return TOO_LONG;
  return cplus_demangle_v3_callback (symbol, DMGL_PARAMS | DMGL_TYPES | DMGL_NO_RECURSE_LIMIT,
                                     append, &self)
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

/* Returns the name, or NULL. */
static void *
dup_name (void *symbol)
{
  g_autoptr (GString) name = g_string_new (NULL);

  return !has_endless_pack (symbol, name) && demangle (symbol, name) == DEMANGLED
             ? g_strdup (name->str)
             : NULL;
}

/* Besides its recursion, it sets room aside for each template times each reference to a parameter.
 * Little of that is ever touched. */
static gsize
measure_stack (const char *symbol, gsize length)
{
  gsize n_templates = 0;
  gsize n_references = 0;

  for (const char *p = symbol; *p != '\0'; p++)
    {
      n_templates += *p == 'I';
      n_references += (*p == 'R' || *p == 'O') && (p[1] == 'T' || p[1] == 'S');
    }
  return MIN_STACK + length * STACK_PER_BYTE + n_templates * n_references * STACK_PER_PAIR;
}

static char *
dup_name_on_large_stack (const char *symbol, gsize length)
{
  gsize size = length <= MAX_SYMBOL_LENGTH ? measure_stack (symbol, length) : G_MAXSIZE;
  pthread_attr_t attributes;
  pthread_t thread;
  void *name = NULL;

  pthread_attr_init (&attributes);
  if (size <= MAX_STACK && pthread_attr_setstacksize (&attributes, size) == 0 &&
      pthread_create (&thread, &attributes, dup_name, (void *) symbol) == 0)
    pthread_join (thread, &name);
  pthread_attr_destroy (&attributes);
  return name;
}

char *
sl_cxx_demangle (const char *symbol)
{
  const char *start = g_str_has_prefix (symbol, "__Z") ? symbol + 1 : symbol;
  gsize length = strlen (start);
  char *name = NULL;

  /* The demangler also reads types, and would turn a function "f" into "float". */
  if (g_str_has_prefix (start, "_Z"))
    name = length <= SL_SHORT_SYMBOL_LENGTH ? dup_name ((void *) start)
                                            : dup_name_on_large_stack (start, length);
  return name != NULL ? name : g_strdup (symbol);
}

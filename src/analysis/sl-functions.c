#include "analysis/sl-functions.h"

#include "base/sl-sort.h"
#include "base/sl-strings.h"

typedef struct
{
  const SlFlameNode *node;
  guint32 function;
  guint32 n_visited; /* of its children */
} Step;

typedef struct
{
  const SlFlame *flame;
  SlInterner *keys;
  SlInterner *files; /* NULL if whole places tell functions apart */
  GArray *functions;
  SlVector depths; /* guint32, by function: how often it is on the path */
  SlVector path;
} Walk;

static gint64
measure (const Walk *self, SlItem item)
{
  const SlSpan *span = &sl_trace_get_spans (self->flame->trace)[item];

  return span->end - span->start;
}

SlSlice
sl_place_get_file (const char *place)
{
  const char *name = sl_path_get_tail (place, 1);
  const char *colon = strrchr (name, ':');

  return colon != NULL && g_ascii_isdigit (colon[1]) ? (SlSlice){ name, (gsize) (colon - name) }
                                                     : sl_slice_of (name);
}

static guint32
find_file (const Walk *self, const SlFlameNode *node)
{
  SlSlice file = sl_place_get_file (sl_flame_get_place (self->flame, node));

  return sl_interner_add (self->files, file.data, file.length)->id;
}

static void
enter (Walk *self, const SlFlameNode *node)
{
  const guint32 key[] = { node->name, self->files != NULL ? find_file (self, node) : node->place };
  guint32 number = sl_interner_add (self->keys, key, sizeof key)->id;
  SlFunction *function;

  if (number == self->functions->len)
    {
      SlFunction first = { .name = sl_flame_get_label (self->flame, node),
                           .place = sl_flame_get_place (self->flame, node),
                           .longest = node->longest };

      g_array_append_val (self->functions, first);
      *sl_vector_push (&self->depths, guint32) = 0;
    }
  function = &g_array_index (self->functions, SlFunction, number);
  function->self += node->self;
  function->n_samples += node->own_count;
  function->total += sl_vector_at (&self->depths, guint32, number)++ == 0 ? node->total : 0;
  if (measure (self, node->longest) > measure (self, function->longest))
    function->longest = node->longest;
  *sl_vector_push (&self->path, Step) = (Step){ node, number, 0 };
}

static int
compare_functions (gconstpointer a, gconstpointer b)
{
  const SlFunction *one = a;
  const SlFunction *other = b;

  if (one->self != other->self)
    return SL_COMPARE (other->self, one->self);
  return one->total != other->total ? SL_COMPARE (other->total, one->total)
                                    : SL_COMPARE (one->longest, other->longest);
}

GArray *
sl_functions_list (const SlFlame *flame, gboolean by_file)
{
  g_autoptr (SlInterner) keys = sl_interner_new_unshared ();
  g_autoptr (SlInterner) files = by_file ? sl_interner_new_unshared () : NULL;
  Walk self = { flame, keys, files, .functions = g_array_new (FALSE, FALSE, sizeof (SlFunction)) };

  *sl_vector_push (&self.path, Step) = (Step){ .node = flame->nodes };
  while (self.path.len > 0)
    {
      Step *step = &sl_vector_last (&self.path, Step);

      if (step->n_visited < step->node->n_children)
        enter (&self, &flame->nodes[step->node->first_child + step->n_visited++]);
      else if (--self.path.len > 0)
        sl_vector_at (&self.depths, guint32, step->function)--;
    }
  sl_vector_clear (&self.path);
  sl_vector_clear (&self.depths);
  g_array_sort (self.functions, compare_functions);
  return self.functions;
}

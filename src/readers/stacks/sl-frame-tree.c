#include "readers/stacks/sl-frame-tree.h"

#include <glib/gi18n.h>

#define NO_NODE G_MAXUINT32

typedef struct
{
  guint32 caller;
  guint32 name;
  guint32 place;
  guint32 stack;
  gboolean is_described;
  gboolean is_root;
  gboolean is_visited;
} Node;

struct _SlFrameTree
{
  SlBuilder *builder;
  SlInterner *ids;
  SlVector nodes;
  SlVector path;
};

SlFrameTree *
sl_frame_tree_new (const SlReading *reading)
{
  SlFrameTree *self = g_new0 (SlFrameTree, 1);

  self->builder = reading->builder;
  self->ids = sl_interner_new_unshared ();
  return self;
}

void
sl_frame_tree_free (SlFrameTree *self)
{
  sl_interner_free (self->ids);
  sl_vector_clear (&self->nodes);
  sl_vector_clear (&self->path);
  g_free (self);
}

static Node *
get_node (SlFrameTree *self, guint32 node)
{
  return &sl_vector_at (&self->nodes, Node, node);
}

static guint32
intern (SlFrameTree *self, const char *text)
{
  return sl_interner_add (sl_builder_get_tables (self->builder)->strings, text, strlen (text))->id;
}

guint32
sl_frame_tree_find (SlFrameTree *self, SlSlice id)
{
  SlSlice text = id.data != NULL ? sl_json_unquote (id) : sl_slice_of ("");
  guint32 node = sl_interner_add (self->ids, text.data, text.length)->id;

  if (node == self->nodes.len)
    *sl_vector_push (&self->nodes, Node) = (Node){ .caller = NO_NODE };
  return node;
}

void
sl_frame_tree_describe (SlFrameTree *self,
                        guint32 node,
                        const char *name,
                        const char *place,
                        gboolean is_root)
{
  Node *own = get_node (self, node);

  *own = (Node){ own->caller, intern (self, name), intern (self, place), .is_described = TRUE,
                 .is_root = is_root };
}

void
sl_frame_tree_set_caller (SlFrameTree *self, guint32 node, guint32 caller)
{
  get_node (self, node)->caller = caller;
}

guint32
sl_frame_tree_get_stack (SlFrameTree *self, guint32 node)
{
  guint32 stack = SL_EMPTY_STACK;
  guint32 next = node;

  for (; next != NO_NODE && !get_node (self, next)->is_visited;
       next = get_node (self, next)->caller)
    {
      get_node (self, next)->is_visited = TRUE;
      *sl_vector_push (&self->path, guint32) = next;
    }
  if (next != NO_NODE && get_node (self, next)->stack == SL_EMPTY_STACK)
    sl_builder_add_problem (self->builder,
                            _ ("stack frames name each other as callers, so the circle was cut"));
  else if (next != NO_NODE && !get_node (self, next)->is_root)
    stack = get_node (self, next)->stack;
  for (; self->path.len > 0; self->path.len--)
    {
      Node *own = get_node (self, sl_vector_last (&self->path, guint32));

      if (!own->is_described)
        {
          sl_builder_add_problem (self->builder, _ ("a stack names a frame that the file lacks"));
          own->name = intern (self, "(unknown)");
        }
      own->stack = sl_builder_add_frame (self->builder, stack, own->name, own->place);
      stack = own->is_root ? SL_EMPTY_STACK : own->stack;
    }
  return get_node (self, node)->stack;
}

#pragma once

#include "model/builder/sl-sampling.h"
#include "model/sl-reader.h"

/* Frames that name each other by ids, in any order. An id is a JSON number or string. */
typedef struct _SlFrameTree SlFrameTree;

SlFrameTree *sl_frame_tree_new (const SlReading *reading);
void sl_frame_tree_free (SlFrameTree *tree);

/* The node that has @id, whether or not it is described yet. */
guint32 sl_frame_tree_find (SlFrameTree *tree, SlSlice id);

/* A node that @is_root is no function, so only a sample of its own shows it. */
void sl_frame_tree_describe (SlFrameTree *tree,
                             guint32 node,
                             const char *name,
                             const char *place,
                             gboolean is_root);
void sl_frame_tree_set_caller (SlFrameTree *tree, guint32 node, guint32 caller);

/* Ask once all nodes are described. It warns of missing nodes and of circles. */
guint32 sl_frame_tree_get_stack (SlFrameTree *tree, guint32 node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlFrameTree, sl_frame_tree_free)

#pragma once

#include "readers/sl-loader.h"

/* Makes documents of the blocks that one HTML page holds. */
typedef struct
{
  SlLoader *loader;
  const char *name;
  const SlPlacement *placement;
  guint64 memory_limit;
  SlProblems *problems;

  SlDocument *first;
  GPtrArray *foreign_blocks;
  GString *process_names;
  GArray *kernel_blocks; /* they wait for the names, which any block may give */
  guint64 memory;
} SlPageBlocks;

SlPageBlocks sl_page_blocks_new (SlLoader *loader, const char *name, const SlPlacement *placement);
void sl_page_blocks_clear (SlPageBlocks *blocks);

/* Takes @bytes, which may be packed. The block opens on @line, and with @is_plain its lines are the
 * page's next ones. */
gboolean sl_page_blocks_add (SlPageBlocks *blocks,
                             GString *bytes,
                             guint64 line,
                             gboolean is_plain,
                             GError **error);

/* Afterwards, the first document is NULL if there was no trace. */
gboolean sl_page_blocks_finish (SlPageBlocks *blocks, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlPageBlocks, sl_page_blocks_clear)

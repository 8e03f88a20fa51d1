#include "readers/trace-event/sl-page-blocks.h"

#include <glib/gi18n.h>

#include "base/sl-memory.h"
#include "readers/kernel/sl-kernel.h"
#include "readers/sl-format.h"

typedef struct
{
  GString *text;
  guint64 first_line;
} KernelBlock;

static void
kernel_block_clear (gpointer data)
{
  g_string_free (((KernelBlock *) data)->text, TRUE);
}

SlPageBlocks
sl_page_blocks_new (SlLoader *loader, const char *name, const SlPlacement *placement)
{
  SlPageBlocks self = { loader,
                        name,
                        placement,
                        sl_memory_get_limit () / 2,
                        sl_problems_new (),
                        .foreign_blocks =
                            g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref),
                        .process_names = g_string_new (NULL),
                        .kernel_blocks = g_array_new (FALSE, FALSE, sizeof (KernelBlock)) };

  g_array_set_clear_func (self.kernel_blocks, kernel_block_clear);
  return self;
}

void
sl_page_blocks_clear (SlPageBlocks *self)
{
  sl_problems_free (self->problems);
  g_ptr_array_unref (self->foreign_blocks);
  g_string_free (self->process_names, TRUE);
  g_array_unref (self->kernel_blocks);
}

static SlInput *
open_text (SlPageBlocks *self, const GString *text, GError **error)
{
  g_autoptr (GInputStream) stream =
      g_memory_input_stream_new_from_data (text->str, (gssize) text->len, NULL);

  return sl_input_new (stream, text->len, self->name, NULL, sl_loader_get_job (self->loader),
                       error);
}

static gboolean
note_part (SlPageBlocks *self, const SlPart *part)
{
  if (part != NULL && self->first == NULL)
    self->first = part->document;
  return part != NULL;
}

static gboolean
keep_other (SlPageBlocks *self, SlInput *input, guint64 line, gboolean is_plain, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  SlSlice all;

  if (!sl_input_read_all (input, text, self->memory_limit - MIN (self->memory, self->memory_limit),
                          sl_loader_get_job (self->loader), error))
    return FALSE;
  sl_input_report (input, self->problems);
  all = (SlSlice){ text->str, text->len };
  self->memory += text->allocated_len;
  if (sl_json_skip_space (all.data) == all.data + all.length ||
      sl_process_dump_convert (all, self->process_names))
    return TRUE;
  if (sl_kernel_text_matches (all))
    {
      g_array_append_vals (self->kernel_blocks,
                           &(KernelBlock){ g_steal_pointer (&text), is_plain ? line + 1 : 1 }, 1);
      return TRUE;
    }
  g_ptr_array_add (self->foreign_blocks, g_string_free_to_bytes (g_steal_pointer (&text)));
  sl_problems_add (self->problems, self->name,
                   _ ("this block is not JSON and is not shown; it is kept when saving as HTML"),
                   &(SlPlace){ .line = line }, 1);
  return TRUE;
}

gboolean
sl_page_blocks_add (SlPageBlocks *self,
                    GString *bytes,
                    guint64 line,
                    gboolean is_plain,
                    GError **error)
{
  G_GNUC_UNUSED g_autoptr (GString) taken = bytes;
  g_autoptr (SlInput) input = open_text (self, bytes, error);

  if (input == NULL)
    return FALSE;
  if (!sl_format_json.matches (sl_input_get_head (input)) ||
      sl_kernel_text_matches (sl_input_get_head (input)))
    return keep_other (self, input, line, is_plain, error);
  return note_part (self, sl_loader_add_json (self->loader, input, self->placement, error));
}

gboolean
sl_page_blocks_finish (SlPageBlocks *self, GError **error)
{
  for (guint i = 0; i < self->kernel_blocks->len; i++)
    {
      const KernelBlock *block = &g_array_index (self->kernel_blocks, KernelBlock, i);
      g_autoptr (SlInput) input = NULL;

      g_string_append_len (g_string_append_c (block->text, '\n'), self->process_names->str,
                           (gssize) self->process_names->len);
      if ((input = open_text (self, block->text, error)) == NULL ||
          !note_part (self, sl_loader_add_kernel_text (self->loader, input, block->first_line,
                                                       self->placement, error)))
        return FALSE;
    }
  if (self->first != NULL)
    sl_problems_add_all (self->first->problems, self->problems, 0, 0);
  if (self->first != NULL && self->foreign_blocks->len > 0)
    self->first->foreign_blocks = g_ptr_array_ref (self->foreign_blocks);
  return TRUE;
}

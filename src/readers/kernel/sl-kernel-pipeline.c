#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-parallel.h"
#include "io/sl-packer.h"
#include "readers/kernel/sl-kernel-block.h"

/* Blocks go in rounds. While one round is parsed, the next is read and the one before is added. */

#define N_STAGES 3
#define BLOCKS_PER_WORKER 3
#define MAX_LINE_SIZE ((gsize) 16 * 1000 * 1000)

enum
{
  READING,
  ADDING,
  N_SERIAL_TASKS
};

typedef struct
{
  SlKernelBlock *blocks;
  guint n_filled;
} Round;

typedef struct
{
  SlInternCache strings;
  SlPacker *packer;
} Tools;

typedef struct
{
  const SlReading *reading;
  SlKernelEvents *events;
  guint blocks_per_round;
  Round rounds[N_STAGES];
  Round *to_read;
  Round *to_parse;
  Round *to_add;
  Tools *tools;
  GError *errors[N_SERIAL_TASKS];

  GString *tail;
  guint64 offset;
  gboolean at_end;
} Pipeline;

static gboolean
read_more (Pipeline *self, GString *text, GError **error)
{
  gsize size = self->reading->block_size;
  gsize kept = text->len;
  gsize count;

  if (kept > MAX_LINE_SIZE)
    {
      g_set_error (error, SL_ERROR, SL_ERROR_LIMIT, _ ("%s: a line is over the limit of 16 MB"),
                   self->reading->part->document->name);
      return FALSE;
    }
  g_string_set_size (text, kept + size);
  if (!sl_input_read (self->reading->input, text->str + kept, size, &count, self->reading->job,
                      error))
    return FALSE;
  g_string_truncate (text, kept + count);
  self->at_end = count < size;
  return TRUE;
}

static gboolean
read_block (Pipeline *self, SlKernelBlock *block, GError **error)
{
  GString *text = block->text != NULL ? block->text : g_string_new (NULL);
  const char *last = NULL;
  gsize length;

  block->text =
      g_string_append_len (g_string_truncate (text, 0), self->tail->str, (gssize) self->tail->len);
  while (last == NULL && !self->at_end)
    {
      length = text->len;
      if (!read_more (self, text, error))
        return FALSE;
      last = memrchr (text->str + length, '\n', text->len - length);
    }
  length = self->at_end ? text->len : (gsize) (last + 1 - text->str);
  g_string_append_len (g_string_truncate (self->tail, 0), text->str + length,
                       (gssize) (text->len - length));
  g_string_truncate (text, length);
  block->offset = self->offset;
  self->offset += length;
  return TRUE;
}

static void
read_round (Pipeline *self, Round *round, GError **error)
{
  round->n_filled = 0;
  while (round->n_filled < self->blocks_per_round && !self->at_end &&
         read_block (self, &round->blocks[round->n_filled], error))
    round->n_filled += round->blocks[round->n_filled].text->len > 0;
}

static void
add_round (Pipeline *self, const Round *round, GError **error)
{
  for (SlKernelBlock *block = round->blocks; block < round->blocks + round->n_filled; block++)
    {
      if (block->packed != NULL)
        sl_text_append (self->reading->kept_text, g_steal_pointer (&block->packed),
                        block->text->len);
      self->reading->part->length += block->text->len;
      if (!sl_kernel_events_add (self->events, block, error))
        return;
    }
}

static void
parse_block (const Pipeline *self, SlKernelBlock *block, Tools *tools)
{
  if (tools->packer == NULL)
    {
      sl_intern_cache_init (&tools->strings,
                            sl_builder_get_tables (self->reading->builder)->strings, 13);
      tools->packer = sl_packer_new ();
    }
  sl_kernel_block_parse (block, &tools->strings);
  if (self->reading->kept_text != NULL)
    block->packed = sl_packer_pack (tools->packer, block->text->str, block->text->len);
}

static void
run_task (gsize index, guint worker, gpointer data)
{
  Pipeline *self = data;

  if (index == READING)
    read_round (self, self->to_read, &self->errors[READING]);
  else if (index == ADDING)
    add_round (self, self->to_add, &self->errors[ADDING]);
  else
    parse_block (self, &self->to_parse->blocks[index - N_SERIAL_TASKS], &self->tools[worker]);
}

static gboolean
run_rounds (Pipeline *self, GError **error)
{
  for (guint turn = 0; turn == 0 || self->to_read->n_filled + self->to_parse->n_filled > 0; turn++)
    {
      self->to_add = &self->rounds[turn % N_STAGES];
      self->to_parse = &self->rounds[(turn + 1) % N_STAGES];
      self->to_read = &self->rounds[(turn + 2) % N_STAGES];
      sl_parallel_for (N_SERIAL_TASKS + self->to_parse->n_filled, run_task, self);
      for (guint i = 0; i < N_SERIAL_TASKS; i++)
        if (self->errors[i] != NULL)
          {
            g_propagate_error (error, g_steal_pointer (&self->errors[i]));
            return FALSE;
          }
    }
  return sl_kernel_events_finish (self->events, error);
}

static void
round_clear (Round *round, guint count)
{
  for (SlKernelBlock *block = round->blocks; block < round->blocks + count; block++)
    if (block->text != NULL)
      {
        g_string_free (block->text, TRUE);
        sl_vector_clear (&block->records);
        g_clear_pointer (&block->packed, g_bytes_unref);
      }
  g_free (round->blocks);
}

gboolean
sl_kernel_pipeline_run (const SlReading *reading, guint64 first_line, GError **error)
{
  guint width = sl_parallel_get_width ();
  g_autoptr (SlKernelEvents) events = sl_kernel_events_new (reading, first_line);
  g_autoptr (GString) tail = g_string_new (NULL);
  g_autofree Tools *tools = g_new0 (Tools, width);
  Pipeline self = { reading, events, width * BLOCKS_PER_WORKER, .tools = tools, .tail = tail };
  gboolean succeeded;

  for (guint i = 0; i < N_STAGES; i++)
    self.rounds[i].blocks = g_new0 (SlKernelBlock, self.blocks_per_round);
  succeeded = run_rounds (&self, error);
  g_clear_error (&self.errors[ADDING]);
  for (guint i = 0; i < N_STAGES; i++)
    round_clear (&self.rounds[i], self.blocks_per_round);
  for (guint i = 0; i < width; i++)
    if (tools[i].packer != NULL)
      {
        sl_intern_cache_clear (&tools[i].strings);
        sl_packer_free (tools[i].packer);
      }
  return succeeded;
}

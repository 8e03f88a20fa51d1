#include "readers/trace-event/sl-pipeline.h"

#include <glib/gi18n.h>
#include <pthread.h>

#include "base/sl-error.h"
#include "base/sl-memory.h"
#include "base/sl-parallel.h"
#include "io/sl-packer.h"
#include "readers/trace-event/sl-decoder.h"
#include "readers/trace-event/sl-stored-settings.h"

#define BLOCKS_PER_WORKER 2

typedef struct
{
  GString *text;
  guint64 offset;
  gboolean is_last;
  gboolean is_ready;
  GBytes *packed;

  gboolean is_guessed; /* decoded as if the scanner stood at `guess` */
  SlScanState guess;
  SlScanState state_after;
  gsize used;
  SlBatch batch;
} Block;

typedef struct
{
  SlDecoder *decoder;
  SlPacker *packer;
} Tools;

typedef struct
{
  SlReading reading;
  SlDecodeContext context;
  Block *blocks;
  guint n_blocks;
  gsize max_idle;

  /* For whoever holds read_lock. */
  pthread_mutex_t read_lock;
  GString *tail;
  guint64 read_offset;
  guint64 n_read;
  gboolean at_end;

  /* For whoever set is_adding. */
  SlScanState state;
  GString *leftover;
  gsize retry_at;
  gsize idle;

  pthread_mutex_t lock;
  pthread_cond_t block_added;
  guint64 n_added;
  gboolean is_adding;
  SlScanState latest_state;
  GError *error;
} Pipeline;

static gboolean
read_block (Pipeline *self, Block *block, GError **error)
{
  gsize kept = self->tail->len;
  gsize count;
  gsize boundary = 0;

  block->is_guessed = kept > 0;
  g_string_append_len (g_string_truncate (block->text, 0), self->tail->str, (gssize) kept);
  g_string_set_size (block->text, kept + self->reading.block_size);
  if (!sl_input_read (self->reading.input, block->text->str + kept, self->reading.block_size,
                      &count, self->reading.job, error))
    return FALSE;
  g_string_truncate (block->text, kept + count);
  block->is_last = self->at_end = count < self->reading.block_size;

  if (!block->is_last)
    boundary = sl_scan_guess_boundary (sl_json_pad_string (block->text));
  if (boundary == 0)
    boundary = block->text->len;
  g_string_append_len (g_string_truncate (self->tail, 0), block->text->str + boundary,
                       (gssize) (block->text->len - boundary));
  g_string_truncate (block->text, boundary);
  block->offset = self->read_offset;
  self->read_offset += boundary;
  return TRUE;
}

/* What is left over of a partial document has yet to be written, and is no damage. */
static gboolean
ends_file (const Pipeline *self, const Block *block)
{
  return block->is_last && !self->reading.part->document->is_partial;
}

static void
prepare_block (Pipeline *self, Block *block, Tools *tools)
{
  SlSlice text = sl_json_pad_string (block->text);

  if (block->is_guessed)
    {
      block->state_after = block->guess;
      block->used =
          sl_decoder_run (tools->decoder, &block->state_after, text, ends_file (self, block),
                          self->reading.part->source + block->offset, &block->batch);
    }
  if (self->reading.kept_text != NULL)
    block->packed = sl_packer_pack (tools->packer, text.data, text.length);
}

/* Returns whether the block's batch is now valid. */
static gboolean
join_block (Pipeline *self, Block *block, Tools *tools)
{
  GString *leftover = self->leftover;
  guint64 source = self->reading.part->source + block->offset - leftover->len;
  gsize used;

  if (block->is_guessed && leftover->len == 0 && sl_scan_state_equal (self->state, block->guess))
    {
      self->state = block->state_after;
      g_string_append_len (leftover, block->text->str + block->used,
                           (gssize) (block->text->len - block->used));
      return TRUE;
    }

  g_string_append_len (leftover, block->text->str, (gssize) block->text->len);
  if (leftover->len < self->retry_at && !block->is_last)
    return FALSE;
  used = sl_decoder_run (tools->decoder, &self->state, sl_json_pad_string (leftover),
                         ends_file (self, block), source, &block->batch);
  g_string_erase (leftover, 0, (gssize) used);

  /* Waiting for twice the text keeps a huge event from being scanned once for each block. */
  self->retry_at = MIN (2 * leftover->len, self->max_idle);
  return TRUE;
}

static gboolean
refuse_endless_event (Pipeline *self, GError **error)
{
  g_autofree char *size = g_format_size (self->max_idle);
  g_autofree char *line =
      g_strdup_printf ("%" G_GUINT64_FORMAT, sl_builder_get_line (self->reading.builder));

  g_set_error (error, SL_ERROR, SL_ERROR_LIMIT,
               _ ("%s:%s: no event ends within %s, which is the limit for the size of one event"),
               self->context.file, line, size);
  return FALSE;
}

static gboolean
add_block (Pipeline *self, Block *block, Tools *tools, GError **error)
{
  gboolean has_batch = join_block (self, block, tools);

  if (block->packed != NULL)
    sl_text_append (self->reading.kept_text, g_steal_pointer (&block->packed), block->text->len);
  self->reading.part->length += block->text->len;
  self->idle += block->text->len;
  if (has_batch && (block->batch.n_events > 0 || block->batch.members.len > 0))
    self->idle = self->leftover->len;
  if (has_batch && !sl_builder_add_batch (self->reading.builder, &block->batch, error))
    return FALSE;
  return self->idle <= self->max_idle || refuse_endless_event (self, error);
}

/* With the lock held. */
static void
keep_error (Pipeline *self, GError *error)
{
  if (self->error == NULL)
    self->error = error;
  else
    g_clear_error (&error);
  pthread_cond_broadcast (&self->block_added);
}

static Block *
take_block (Pipeline *self)
{
  GError *error = NULL;
  Block *block = NULL;

  pthread_mutex_lock (&self->read_lock);
  pthread_mutex_lock (&self->lock);
  while (self->error == NULL && !self->at_end && self->n_read - self->n_added == self->n_blocks)
    pthread_cond_wait (&self->block_added, &self->lock);
  if (self->error == NULL && !self->at_end)
    {
      block = &self->blocks[self->n_read++ % self->n_blocks];
      block->guess = self->latest_state;
      block->guess.needs_comma = FALSE;
    }
  pthread_mutex_unlock (&self->lock);

  if (block != NULL && block->text == NULL)
    block->text = g_string_new (NULL);
  if (block != NULL && !read_block (self, block, &error))
    {
      pthread_mutex_lock (&self->lock);
      keep_error (self, error);
      pthread_mutex_unlock (&self->lock);
      block = NULL;
    }
  pthread_mutex_unlock (&self->read_lock);
  return block;
}

/* Adds every block whose turn has come, unless another worker is already doing that. */
static void
hand_in_block (Pipeline *self, Block *block, Tools *tools)
{
  pthread_mutex_lock (&self->lock);
  block->is_ready = TRUE;
  while (!self->is_adding && self->error == NULL &&
         (block = &self->blocks[self->n_added % self->n_blocks])->is_ready)
    {
      GError *error = NULL;

      self->is_adding = TRUE;
      pthread_mutex_unlock (&self->lock);
      add_block (self, block, tools, &error);
      pthread_mutex_lock (&self->lock);
      self->is_adding = block->is_ready = FALSE;
      self->latest_state = self->state;
      self->n_added++;
      keep_error (self, error);
    }
  pthread_mutex_unlock (&self->lock);
}

static void
work (Pipeline *self, gboolean until_first_event)
{
  Tools tools = { sl_decoder_new (&self->context, until_first_event), sl_packer_new () };
  Block *block;

  while ((!until_first_event || self->reading.part->n_events == 0) &&
         (block = take_block (self)) != NULL)
    {
      block->is_guessed &= !until_first_event;
      prepare_block (self, block, &tools);
      hand_in_block (self, block, &tools);
    }
  sl_decoder_free (tools.decoder);
  sl_packer_free (tools.packer);
}

static void
run_worker (gsize index, guint worker, gpointer data)
{
  work (data, FALSE);
}

static void
read_stored_settings (Pipeline *self)
{
  SlPart *part = self->reading.part;
  SlSlice value = sl_part_get_member (part, SL_SETTINGS_KEY);
  const char *problem = NULL;

  part->scale = self->context.scale;
  if (value.data == NULL)
    return;
  if (!sl_stored_settings_read (value, &part->stored))
    problem = _ ("its Spanlane settings are from a later version or damaged; check the time unit");
  if (part->placement.time_base.unit == SL_UNIT_AUTO && part->stored.unit != SL_UNIT_US &&
      sl_unit_get_scale (part->stored.unit) != part->scale)
    {
      problem =
          _ ("its time unit is stored after the events and was not used; give it with --unit");
      part->stored = (SlTimeBase){ 0 };
    }
  sl_stored_settings_read_ends (value, part);
  sl_part_present (part, sl_stored_settings_read_presentation (value));
  if (problem != NULL)
    sl_builder_add_problem (self->reading.builder, problem);
}

static void
pipeline_clear (Pipeline *self)
{
  for (guint i = 0; i < self->n_blocks; i++)
    if (self->blocks[i].text != NULL)
      {
        g_string_free (self->blocks[i].text, TRUE);
        g_clear_pointer (&self->blocks[i].packed, g_bytes_unref);
        sl_batch_clear (&self->blocks[i].batch);
      }
  g_free (self->blocks);
  g_string_free (self->tail, TRUE);
  g_string_free (self->leftover, TRUE);
  pthread_mutex_destroy (&self->read_lock);
  pthread_mutex_destroy (&self->lock);
  pthread_cond_destroy (&self->block_added);
}

gboolean
sl_pipeline_run (const SlReading *reading, GError **error)
{
  const SlPlacement *placement = &reading->part->placement;
  guint64 memory_limit = sl_memory_get_limit ();
  guint width = sl_parallel_get_width ();
  Pipeline self = {
    .reading = *reading,
    .context = { sl_builder_get_tables (reading->builder), reading->part->document->name,
                 placement->group, sl_unit_get_scale (placement->time_base.unit),
                 placement->time_base.unit != SL_UNIT_AUTO, placement->host },
    .n_blocks = width * BLOCKS_PER_WORKER,
    .max_idle = MIN (SL_MAX_EVENT_SIZE, memory_limit / 2),
    .read_lock = PTHREAD_MUTEX_INITIALIZER,
    .lock = PTHREAD_MUTEX_INITIALIZER,
    .block_added = PTHREAD_COND_INITIALIZER,
    .tail = g_string_new (NULL),
    .leftover = g_string_new (NULL),
  };

  self.blocks = g_new0 (Block, self.n_blocks);

  /* What comes before the events can set the unit, so one thread reads that far. */
  work (&self, TRUE);
  self.context.scale_is_fixed = TRUE;
  if (!self.at_end)
    sl_parallel_for (width, run_worker, &self);

  if (self.error == NULL)
    read_stored_settings (&self);
  else
    g_propagate_error (error, self.error);
  pipeline_clear (&self);
  return self.error == NULL;
}

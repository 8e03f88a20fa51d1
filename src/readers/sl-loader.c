#include "readers/sl-loader.h"

#include "producers/sl-producers.h"
#include "readers/kernel/sl-kernel.h"
#include "readers/trace-event/sl-trace-json.h"

#define DEFAULT_BLOCK_SIZE ((gsize) 512 << 10)

struct _SlLoader
{
  SlBuilder *builder;
  SlLoadFlags flags;
  SlJob *job;
  gsize block_size;
  const GArray *presets;
  guint n_preset;
};

SlLoader *
sl_loader_new (SlLoadFlags flags, SlJob *job)
{
  SlLoader *self = g_new0 (SlLoader, 1);

  self->builder = sl_builder_new (sl_producers, (flags & SL_LOAD_NO_STATES) != 0);
  self->flags = flags;
  self->block_size = DEFAULT_BLOCK_SIZE;
  g_set_object (&self->job, job);
  return self;
}

void
sl_loader_free (SlLoader *self)
{
  sl_builder_free (self->builder);
  g_clear_object (&self->job);
  g_free (self);
}

SlJob *
sl_loader_get_job (SlLoader *self)
{
  return self->job;
}

gboolean
sl_loader_keeps_text (SlLoader *self)
{
  return (self->flags & SL_LOAD_KEEP_TEXT) != 0;
}

void
sl_loader_set_block_size (SlLoader *self, gsize size)
{
  self->block_size = size;
}

void
sl_loader_preset (SlLoader *self, const GArray *placements)
{
  self->presets = placements;
  self->n_preset = 0;
}

static SlPlacement
place (SlLoader *self, const SlPlacement *placement)
{
  SlPlacement preset;

  if (self->presets == NULL)
    return *placement;
  preset = g_array_index (self->presets, SlPlacement, MIN (self->n_preset, self->presets->len - 1));
  preset.group = placement->group;
  self->n_preset++;
  return preset;
}

static SlPart *
read_part (SlLoader *self,
           SlDocument *document,
           const SlPlacement *placement,
           SlInput *input,
           SlText *kept_text,
           GError **error)
{
  SlPlacement placed = place (self, placement);
  SlReading reading = {
    .input = input,
    .builder = self->builder,
    .part = sl_builder_begin_part (self->builder, document, &placed),
    .kept_text = kept_text,
    .job = self->job,
    .block_size = self->block_size,
  };
  gboolean succeeded = document->reader->read (&reading, error);

  if (document->gave_kernel_text)
    sl_part_drop_member (reading.part, SL_SYSTEM_EVENTS_KEY);
  if (document->text == NULL)
    sl_reader_data_clear (&reading.part->layout);
  return succeeded ? reading.part : NULL;
}

SlPart *
sl_loader_add_input (SlLoader *self,
                     SlDocument *document,
                     SlInput *input,
                     const SlPlacement *placement,
                     GError **error)
{
  SlPart *part;

  if (sl_loader_keeps_text (self))
    document->text = sl_text_new ();
  document->is_partial = sl_input_is_partial (input);
  part = read_part (self, document, placement, input, document->text, error);
  sl_input_report (input, document->problems);
  return part;
}

SlPart *
sl_loader_add_json (SlLoader *self, SlInput *input, const SlPlacement *placement, GError **error)
{
  g_autoptr (SlDocument) document = sl_document_new (sl_input_get_name (input), &sl_reader_json);
  SlPart *part = sl_loader_add_input (self, document, input, placement, error);

  return part != NULL && sl_loader_add_system_events (self, part, placement, error) ? part : NULL;
}

SlPart *
sl_loader_add_document (SlLoader *self,
                        SlDocument *document,
                        const SlPlacement *placement,
                        GError **error)
{
  g_autoptr (SlInput) input = sl_input_new_for_text (document->text, document->name);

  return read_part (self, document, placement, input, NULL, error);
}

SlGuest *
sl_loader_decode_guest (SlLoader *self, SlInput *input, SlPlacement placement, GError **error)
{
  return sl_guest_decode (input, sl_builder_get_tables (self->builder), placement,
                          sl_loader_keeps_text (self), error);
}

gboolean
sl_loader_add_guest (SlLoader *self, SlGuest *guest, GError **error)
{
  return sl_guest_add (guest, self->builder, error);
}

const GPtrArray *
sl_loader_get_parts (SlLoader *self)
{
  return sl_builder_get_parts (self->builder);
}

SlTrace *
sl_loader_finish (SlLoader *self, GError **error)
{
  return sl_builder_finish (self->builder, self->job, error);
}
